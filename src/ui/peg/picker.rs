//! Choosing a board, and choosing its starting hole.

use std::cell::OnceCell;

use ratatui_core::layout::Rect;

use super::{PegView, board, in_text, neighbour, on_board, words};
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::games::peg::board::Goal;
use crate::games::peg::position::Position;
use crate::games::peg::{catalog, notation};
use crate::term::event::Key;
use crate::ui::canvas::{Canvas, Spot, Target, is_narrow, split_left, split_top};
use crate::ui::context::{Context, Go};
use crate::ui::menu::{Item, Menu};
use crate::ui::screen::{Button, Chrome, Input, Screen, first_word};
use crate::ui::theme;
use crate::ui::view::{Marks, View};

pub fn menu(cx: &Context) -> Menu {
    let item = |label: &str, variant: &str, board: &str| {
        let best = cx.stats.row(Position::NAME, variant).left.show();
        Item::new(
            label,
            best.map_or("not finished yet".to_owned(), |best| format!("your best: {best}")),
            format!("peg {board}"),
        )
    };
    let mut rng = cx.rng.clone();
    let mut puzzle =
        |name| catalog::resolve(&on_board(name), cx.now, &mut rng).to_string().replace("game=peg board=", "");
    let mut items: Vec<_> = catalog::NAMED.iter().map(|named| item(named.title, named.name, named.name)).collect();
    let puzzles = [item("Daily puzzle", "daily", &puzzle("daily")), item("Random puzzle", "random", &puzzle("random"))];
    items.splice(8..8, puzzles);
    // A puzzle takes milliseconds to make, which is too long to spend on every frame.
    let boards: Vec<OnceCell<Option<Position>>> = vec![OnceCell::new(); items.len()];
    let decor = Box::new(move |menu: &Menu, canvas: &mut Canvas, area| {
        let item = &menu.items[menu.at];
        let start = || Position::start(&format!("board={}", first_word(&item.line).1).parse().ok()?).ok();
        boards[menu.at].get_or_init(start).as_ref().map_or(area, |game| preview(game, item, canvas, area))
    });
    Menu { decor, extra: Some(("empty", "picks a hole")), ..Menu::new("Peg boards", items) }
}

fn preview(game: &Position, item: &Item, canvas: &mut Canvas, area: Rect) -> Rect {
    let (list, side) = if !is_narrow(area) {
        split_left(area, 24)
    } else {
        let (side, list) = split_top(area, area.height.saturating_sub(6).min(19));
        (list, side)
    };
    let (picture, caption) = split_top(side, side.height - 1);
    if picture.height >= game.board().size().1 as u16 + 2 {
        board::draw(game, &Marks::default(), canvas, picture);
        canvas.clickable(picture, || Target::Line("go".to_owned()));
    } else {
        board::draw_outline(game, canvas, picture);
    }
    canvas.centred(caption, caption.y, &format!("Goal: {}; {}", game.board().goal_text(), item.detail), theme::TEXT);
    Rect { width: list.width.min(38), ..list }
}

/// The words that start a peg game without `peg` before them: a board's name, and `empty BOARD`.
pub fn shorthand(word: &str, rest: &str) -> Option<Result<Vec<Go>, String>> {
    match word {
        "boards" => Some(Ok(vec![Go::Run("peg".to_owned())])),
        "empty" if !rest.is_empty() => Some(HolePicker::new(rest).map(|picker| {
            let verdict = picker.verdict();
            vec![Go::Open(Box::new(picker)), Go::Say(verdict)]
        })),
        _ => catalog::is_board(word).then(|| Ok(vec![Go::Run(format!("peg {word} {rest}"))])),
    }
}

/// A full board with one hole, which follows the cursor.
struct HolePicker {
    options: Options,
    game: Position,
    at: Spot,
}

impl HolePicker {
    fn new(board: &str) -> Result<Self, String> {
        let options = format!("game=peg board={board}").parse::<Options>()?.without("day");
        let game = Position::start(&options)?;
        let mut picker = Self { at: PegView::home(&game), options, game };
        picker.move_to(picker.at);
        Ok(picker)
    }

    fn move_to(&mut self, at: Spot) {
        let options = self.options.clone().with("empty", self.game.board().spell(self.game.board().holes()[at]));
        let mut board = self.game.board().clone();
        (board.start, board.goal) = (board.all() & !(1 << at), Goal::Pegs(1));
        *self = Self { options, game: Position::new(board), at };
    }

    fn verdict(&self) -> String {
        let hole = self.game.board().name(self.game.board().holes()[self.at]);
        format!("Empty: {hole}. {}", words::warning(&self.game).unwrap_or("Parity allows one peg."))
    }
}

impl Screen for HolePicker {
    fn chrome(&self) -> Chrome {
        let choose = Button::new("", "arrows or click", "").rank(1);
        let buttons = vec![choose, Button::new("Enter", "play", "go"), Button::new("Esc", "back", "back")];
        Chrome {
            heading: ("Starting hole", catalog::title(&self.options)),
            prompt: "Empty hole>",
            buttons,
            ..Chrome::default()
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &str) {
        let marks = Marks { cursor: Some(self.at), ..Marks::default() };
        board::draw(&self.game, &marks, canvas, area);
    }

    fn text(&self) -> String {
        format!("{}Type another hole, or go to play.\n", in_text(&self.game))
    }

    fn input(&mut self, input: Input, _: Rect, cx: &mut Context) {
        match input {
            Input::Key(Key::Enter) => return cx.go(Go::Start(self.options.clone())),
            Input::Press(at) if at == self.at => return cx.go(Go::Start(self.options.clone())),
            Input::Key(Key::Esc) => return cx.go(Go::Back),
            Input::Key(Key::Arrow(arrow)) => self.move_to(neighbour(self.game.board(), self.at, arrow)),
            Input::Press(at) => self.move_to(at),
            _ => return,
        }
        cx.say(self.verdict());
    }

    fn line(&mut self, line: &str, cx: &mut Context) -> bool {
        let board = self.game.board();
        match notation::hole(board, line).map(|hole| board.index(hole)) {
            Ok(Some(at)) => {
                self.move_to(at);
                cx.say(self.verdict());
            }
            _ if line.eq_ignore_ascii_case("go") => cx.go(Go::Start(self.options.clone())),
            _ => return false,
        }
        true
    }
}
