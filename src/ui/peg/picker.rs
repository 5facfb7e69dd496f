//! Choosing a board, and choosing its starting hole.

use ratatui_core::layout::Rect;

use super::{PegView, board, in_text, neighbour, on_board, words};
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::text::count;
use crate::games::peg::position::Position;
use crate::games::peg::{catalog, notation};
use crate::term::event::Key;
use crate::ui::canvas::{Canvas, Spot, Target, is_narrow, split_left, split_top, wrap};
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
    Menu { decor: preview, extra: Some(("empty", "another hole")), ..Menu::new("Peg boards", items) }
}

fn preview(menu: &Menu, canvas: &mut Canvas, area: Rect) -> Rect {
    let item = &menu.items[menu.at];
    let options = format!("board={}", first_word(&item.line).1).parse();
    let Ok(game) = options.and_then(|options| Position::start(&options)) else { return area };
    let (list, side) = if !is_narrow(area) {
        split_left(area, 24)
    } else {
        let (side, list) = split_top(area, area.height.saturating_sub(6).min(19));
        (list, side)
    };
    let (picture, caption) = split_top(side, side.height - 1);
    if picture.height >= game.board().size().1 as u16 + 2 {
        board::draw(&game, &Marks::default(), canvas, picture);
        canvas.clickable(picture, || Target::Line("go".to_owned()));
    } else {
        board::draw_outline(&game, canvas, picture);
    }
    canvas.centred(caption, caption.y, &format!("Goal: {}; {}", game.board().goal_text(), item.detail), theme::TEXT);
    Rect { width: list.width.min(38), ..list }
}

/// The words that start a peg game without `peg` before them: a board's name, and `empty BOARD`.
pub fn shorthand(word: &str, rest: &str) -> Option<Result<Go, String>> {
    match word {
        "boards" => Some(Ok(Go::Run("peg".to_owned()))),
        "empty" if !rest.is_empty() => Some(HolePicker::new(rest).map(|picker| Go::Open(Box::new(picker)))),
        _ => catalog::is_board(word).then(|| Ok(Go::Run(format!("peg {word} {rest}")))),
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
        if let Ok(game) = Position::start(&options) {
            *self = Self { options, game, at };
        }
    }

    fn verdict(&self) -> String {
        let hole = self.game.board().name(self.game.board().holes()[self.at]);
        let pegs = count(self.game.pegs_left(), "peg");
        format!(
            "Start with {hole} empty and {pegs}. {}",
            words::warning(&self.game).unwrap_or("Parity allows one peg.")
        )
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
            badge: None,
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &str) {
        let marks = Marks { cursor: Some(self.at), ..Marks::default() };
        let (picture, caption) =
            split_top(area, area.height.saturating_sub(if is_narrow(area) { 3 } else { 1 }).max(17));
        board::draw(&self.game, &marks, canvas, picture);
        for (line, y) in wrap(&self.verdict(), area.width).iter().zip(caption.y..) {
            canvas.text(area.x, y, line, theme::TEXT);
        }
    }

    fn text(&self) -> String {
        format!("{}{}\nType another hole, or go to play.\n", in_text(&self.game), self.verdict())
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
        cx.announce(self.verdict());
    }

    fn line(&mut self, line: &str, cx: &mut Context) -> bool {
        let board = self.game.board();
        match notation::hole(board, line).map(|hole| board.index(hole)) {
            Ok(Some(at)) => self.move_to(at),
            _ if line.eq_ignore_ascii_case("go") => cx.go(Go::Start(self.options.clone())),
            _ => return false,
        }
        true
    }
}
