//! Choosing a board.

use std::cell::OnceCell;

use ratatui_core::layout::Rect;

use super::board;
use super::holes::HolePicker;
use crate::engine::game::Game;
use crate::engine::pairs::Pairs;
use crate::engine::start::{self, Chance, Start as _};
use crate::engine::stats::Stats;
use crate::games::peg::catalog::{self, NAMED};
use crate::games::peg::grid;
use crate::games::peg::position::Position;
use crate::games::peg::start::{BoardName, Start};
use crate::ui::kit::canvas::{Canvas, Hit, is_narrow, split_left, split_top};
use crate::ui::kit::commands::Words;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme;
use crate::ui::play::view::{About, Catalogue, Drawing, Marks, Variant};

impl Catalogue for Position {
    const ABOUT: About = About {
        title: "Peg solitaire",
        item: ("More peg boards", "English, triangle and more"),
        left: "Pegs",
        is_blank_if_unsaved: false,
    };

    fn menu(_: &Start, stats: &Stats, cx: &Context) -> Menu {
        let mut boards: Vec<_> = NAMED.iter().map(BoardName::Named).collect();
        let first_level = NAMED.len() - catalog::levels().count();
        boards.splice(first_level..first_level, [BoardName::Today, BoardName::Random]);

        let mut chance = Chance { date: cx.now.date, rng: &mut cx.rng.clone() };
        let starts: Vec<_> = boards.iter().map(|board| Start::on(board.clone()).settled(&mut chance)).collect();
        let items = boards.iter().zip(&starts).map(|(board, start)| item(board.title(), start, stats)).collect();
        // A puzzle takes milliseconds to make, which is too long to spend on every frame.
        let previews = vec![OnceCell::new(); starts.len()];
        let decor = Box::new(move |menu: &Menu, canvas: &mut Canvas, area| {
            let game = previews[menu.at].get_or_init(|| Position::begin(&starts[menu.at]).ok());
            game.as_ref().map_or(area, |game| preview(game, menu, canvas, area))
        });
        Menu::new("Peg boards", items).with_decor(decor).with_extra("empty", "picks a hole")
    }

    fn featured(stats: &Stats) -> Vec<Item> {
        let wins = |variant: &str| stats.row(Start::GAME, variant).wins() as usize;
        let (levels, climbed) =
            (catalog::levels().count(), catalog::levels().filter(|level| wins(level.name) > 0).count());
        let next = catalog::levels().find(|level| wins(level.name) == 0).unwrap_or(catalog::SOLITERM_BOARD);
        let (label, detail) = match climbed {
            0 if !stats.has_win() => {
                ("New here? Start easy".to_owned(), "a ladder of boards, from 3 pegs up".to_owned())
            }
            _ => (format!("Climb to {}", next.title), format!("{climbed} of {levels} levels won")),
        };
        let ladder =
            (climbed < levels).then(|| Item::new(label, detail, Intent::start(Start::on(BoardName::Named(next)))));
        let today = Start::on(BoardName::Today);
        let solved = match wins(&today.variant()) {
            0 => "a new one each day".to_owned(),
            wins => format!("{wins} solved so far"),
        };
        let soliterm = Item::new("Play Soliterm", "the big cross of 125 holes", Intent::start(Start::default()));
        [Some(soliterm), ladder, Some(Item::new("Daily puzzle", solved, Intent::Follow(today.into())))]
            .into_iter()
            .flatten()
            .collect()
    }

    /// `boards`, `empty BOARD`, or a board's name.
    fn shorthand(words: &Words) -> Option<Intent> {
        let read = |text| start::from_pairs::<Start>(&Pairs::typed(Start::KEYS.main(), text)?);
        match words.first.as_str() {
            "boards" => Some(Intent::menu(Start::GAME)),
            "empty" if !words.rest.is_empty() => Some(Intent::or_refuse(read(words.rest).map(Intent::editor))),
            name => BoardName::is_one(name).then(|| Intent::or_refuse(read(words.whole).map(Intent::start))),
        }
    }

    fn start_in(text: &str, _: &Start) -> Option<Result<Start, String>> {
        grid::looks_like_board(text).then(|| grid::read(text).map(|board| Start::on(BoardName::Drawn(board.into()))))
    }

    fn classic() -> Option<Start> {
        Some(Start::on(BoardName::Named(catalog::ENGLISH_BOARD)))
    }

    fn variant(name: &str) -> Variant {
        match (catalog::find(name), name) {
            (Some(named), _) => Variant { record: named.record, ..Variant::called(named.title) },
            (_, "daily") => Variant::called("Daily puzzles"),
            (_, "random") => Variant::called("Random puzzles"),
            (_, "custom") => Variant::called("Custom boards"),
            _ => Variant::called(name),
        }
    }

    fn editor(start: &Start) -> Result<Box<dyn Screen>, String> {
        Ok(Box::new(HolePicker::new(start.board.clone())?))
    }
}

fn item(label: String, start: &Start, stats: &Stats) -> Item {
    let best = stats.row(Start::GAME, &start.variant()).left.show();
    let detail = best.map_or("not finished yet".to_owned(), |best| format!("your best: {best}"));
    Item { extra: Some(Intent::editor(start.clone())), ..Item::new(label, detail, Intent::start(start.clone())) }
}

/// Draws the marked board, and returns the room left for the list.
fn preview(game: &Position, menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    let (list, side) = if is_narrow(area) {
        let (side, list) = split_top(area, area.height.saturating_sub(if canvas.look.touch { 9 } else { 6 }).min(20));
        (list, side)
    } else {
        split_left(area, 24)
    };
    let (picture, caption) = split_top(side, side.height - 1);
    if picture.height >= game.board().size().1 as u16 + 2 {
        game.draw(&Marks::default(), canvas, picture);
        canvas.clickable(picture, || Hit::Intent(menu.go()));
    } else {
        board::draw_outline(game, canvas, picture);
    }
    let text = format!("Goal: {}; {}", game.board().goal_text(), menu.items[menu.at].detail);
    canvas.centred(caption, caption.y, &text, theme::TEXT);
    Rect { width: list.width.min(38), ..list }
}
