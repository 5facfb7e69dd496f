//! Choosing a board's starting hole: a full board with one hole, which follows the cursor.

use ratatui_core::layout::Rect;

use super::words;
use crate::engine::game::Game;
use crate::games::peg::board::Goal;
use crate::games::peg::notation::{self, HoleName};
use crate::games::peg::position::Position;
use crate::games::peg::start::{BoardName, Start};
use crate::term::event::Key;
use crate::ui::kit::canvas::{Canvas, Spot};
use crate::ui::kit::chrome::{Button, Chrome};
use crate::ui::kit::commands::Words;
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::screen::{Grids, Input, Screen};
use crate::ui::kit::theme::Look;
use crate::ui::play::view::{Controls, Drawing, Marks};

pub struct HolePicker {
    board: BoardName,
    game: Position,
    at: Spot,
}

/// Make this the empty hole.
pub struct Empty(pub Spot);

impl HolePicker {
    pub fn new(board: BoardName) -> Result<Self, String> {
        // From another hole, it is no longer the day's puzzle.
        let board = board.undated();
        let game = Position::begin(&Start::on(board.clone()))?;
        let mut picker = Self { board, at: game.home(), game };
        picker.move_to(picker.at);
        Ok(picker)
    }

    fn move_to(&mut self, at: Spot) {
        let mut board = self.game.board().clone();
        (board.start, board.goal) = (board.all() & !(1 << at), Goal::Pegs(1));
        (self.game, self.at) = (Position::new(board), at);
    }

    fn play(&self) -> Intent {
        let board = self.game.board();
        Intent::start(Start {
            empty: vec![HoleName::of(board, board.holes()[self.at])],
            ..Start::on(self.board.clone())
        })
    }

    fn verdict(&self) -> String {
        let hole = self.game.board().name(self.game.board().holes()[self.at]);
        format!("Empty: {hole}. {}", words::warning(&self.game).unwrap_or("Parity allows one peg."))
    }
}

impl Screen for HolePicker {
    fn chrome(&self) -> Chrome {
        let how = Button::note("", "arrows or click").rank(1);
        let buttons = vec![how, Button::new("Enter", "play", self.play()), Button::back()];
        Chrome {
            title: "Starting hole",
            subtitle: self.board.title(),
            prompt: "Empty hole>",
            buttons,
            ..Chrome::default()
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: Option<Spot>) {
        self.game.draw(&Marks { cursor: Some(self.at), ..Marks::default() }, canvas, area);
    }

    fn grids(&self, look: Look) -> Grids {
        // A game may draw in the frame's margins, and this screen may not.
        let grids = self.game.wishes().grids(Look { touch: false, ..look });
        Grids { upright: (grids.upright.0 + 2, grids.upright.1), ..grids }
    }

    fn text(&self) -> String {
        format!("{}Type another hole, or go to play.\n", self.game.text())
    }

    fn greeting(&self) -> Option<String> {
        Some(self.verdict())
    }

    fn input(&mut self, input: Input, _: Rect, _: &mut Context) -> Option<Intent> {
        match input {
            Input::Key(Key::Enter) => Some(self.play()),
            Input::Key(Key::Esc) => Some(Intent::Back),
            Input::Key(Key::Arrow(arrow)) => Some(Intent::own(Empty(self.game.step(self.at, arrow)))),
            Input::Press(at) if at == self.at => Some(self.play()),
            Input::Press(at) => Some(Intent::own(Empty(at))),
            _ => None,
        }
    }

    fn read(&self, words: &Words) -> Option<Intent> {
        let board = self.game.board();
        match notation::hole(board, words.whole) {
            Ok(hole) => board.index(hole).map(|at| Intent::own(Empty(at))),
            Err(_) => (words.first == "go").then(|| self.play()),
        }
    }

    fn obey(&mut self, intent: Intent, cx: &mut Context) -> Option<Intent> {
        let Some(&Empty(at)) = intent.as_own() else { return Some(intent) };
        self.move_to(at);
        cx.say(self.verdict());
        None
    }
}
