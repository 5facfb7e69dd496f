//! What a game supplies to be played on screen. Everything else is written once, in `play`.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, Spot};
use super::context::Context;
use super::help::Manual;
use super::menu::Menu;
use super::screen::Button;
use crate::engine::coach::{Ask, Coach};
use crate::engine::game::{Game, Refusal};
use crate::engine::history::History;
use crate::engine::movefile::{OnFault, Reading};
use crate::engine::options::Options;
use crate::term::event::Arrow;

pub type Move<V> = <<V as View>::Game as Game>::Move;

/// What is marked on a board.
pub struct Marks<M> {
    pub last: Option<M>,
    pub hint: Option<M>,
    pub cursor: Option<Spot>,
    pub selected: Option<Spot>,
    /// The frame of a celebration, counting down.
    pub cheer: Option<u8>,
}

impl<M> Default for Marks<M> {
    fn default() -> Self {
        Self { last: None, hint: None, cursor: None, selected: None, cheer: None }
    }
}

/// What choosing a spot comes to.
pub enum Pick<M> {
    /// With what to say about it.
    Select(Spot, String),
    Play(M),
    /// The view is waiting for more, and says what.
    Prompt(String),
    Refuse(Refusal),
}

pub struct Ending {
    /// Whether the player deserves "Well done" rather than "Game over".
    pub well_done: bool,
    /// Whether the statistics count a win.
    pub won: bool,
    pub text: String,
    /// The pegs or cards left.
    pub left: Option<usize>,
    /// The length of the game, as its records count it.
    pub moves: usize,
    /// What to offer before undo, a new game and the menu.
    pub offer: Option<Button>,
}

/// A labelled figure beside the board. One with no label is a line of its own.
pub type Fact = (&'static str, String);

/// Where the facts are going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// In a column beside the board.
    Wide,
    /// Side by side in 40 columns, where `BREAK` starts a new row.
    Narrow,
    /// Into plain mode, which wants words and not shapes.
    Words,
}

/// A gap between facts.
pub const BREAK: Fact = ("", String::new());

pub trait View: Sized + Send + 'static {
    type Game: Coach;

    const TITLE: &'static str;
    /// The title screen's item for the game's menu, and the words beside it.
    const MENU_ITEM: (&'static str, &'static str);
    /// What `Ending::left` counts.
    const LEFT: &'static str;
    /// The option that a bare word after the game's name sets, as in `peg english`.
    const MAIN_OPTION: &'static str;
    /// The options that are the player's choice and not part of a position, so that they hold for
    /// the next game and for a loaded position.
    const SETTINGS: &'static [&'static str] = &[];
    /// An option that is left to chance unless it is given, and makes no other game of it.
    const INCIDENTAL: Option<&'static str> = None;
    /// Frames of celebration after a win.
    const CHEER: u8 = 0;
    /// Whether `load` with nothing saved starts a new game.
    const BLANK_IF_UNSAVED: bool = false;

    /// Settles whatever chance or the date decides, so that the options always give the same game.
    fn resolve(options: &Options, cx: &mut Context) -> Options;

    fn new(options: &Options) -> Result<Self, String>;

    /// The game's menu, showing the choices in `options`.
    fn menu(options: &Options, cx: &Context) -> Menu;

    /// The start in a file, if it holds a board, a position or a deal rather than moves.
    fn start_in(text: &str) -> Option<Result<Options, String>>;

    /// The options for `new`.
    fn again(options: &Options) -> Options;

    /// What the header calls this game.
    fn subtitle(options: &Options) -> String;

    /// The row of the statistics that this game counts in.
    fn variant(options: &Options) -> String;

    /// The fewest moves known for a variant.
    fn record(_variant: &str) -> Option<usize> {
        None
    }

    /// A search that must end before play can start.
    fn opening(_options: &Options) -> Option<Ask> {
        None
    }

    fn manual(game: &Self::Game) -> Manual;

    /// What to say as the game opens.
    fn welcome(&self, game: &Self::Game) -> String;

    /// How far along the game is, for the list of saved games.
    fn progress(history: &History<Self::Game>) -> String;

    fn facts(&self, history: &History<Self::Game>, layout: Layout) -> Vec<Fact>;

    fn draw(&self, game: &Self::Game, marks: &Marks<Move<Self>>, canvas: &mut Canvas, area: Rect);

    /// The board for plain mode.
    fn text(game: &Self::Game) -> String;

    /// A sentence about what a move did.
    fn describe(before: &Self::Game, mv: Move<Self>, after: &Self::Game) -> String;

    /// A move as a hint gives it.
    fn suggest(game: &Self::Game, mv: Move<Self>) -> String {
        game.write(mv)
    }

    /// A legal move to show the player, as they would type it.
    fn example(&self, game: &Self::Game) -> Option<String> {
        game.legal_moves().first().map(|&mv| game.write(mv))
    }

    fn ending(&self, history: &History<Self::Game>, options: &Options) -> Option<Ending>;

    /// The spot that a half-typed move starts from.
    fn named(game: &Self::Game, typed: &str) -> Option<Spot>;

    /// What is at a spot, for a screen reader.
    fn read_out(game: &Self::Game, spot: Spot) -> String;

    /// Where the cursor first appears.
    fn home(game: &Self::Game) -> Spot;

    /// Where an arrow takes the cursor.
    fn step(game: &Self::Game, from: Spot, arrow: Arrow) -> Spot;

    /// The spot that an arrow sends the selected piece to, if it sends it anywhere.
    fn push(_game: &Self::Game, _selected: Spot, _arrow: Arrow) -> Option<Spot> {
        None
    }

    /// Chooses `spot`. `None` drops the selection.
    fn pick(&mut self, game: &Self::Game, selected: Option<Spot>, spot: Spot) -> Option<Pick<Move<Self>>>;

    /// Takes a typed line that only begins or only finishes a move.
    fn pick_typed(&mut self, _game: &Self::Game, _line: &str) -> Option<Pick<Move<Self>>> {
        None
    }

    /// Forgets a half-made move. Returns whether there was one.
    fn reset(&mut self) -> bool {
        false
    }

    /// The move that the space bar makes.
    fn on_space(_game: &Self::Game) -> Option<Move<Self>> {
        None
    }

    /// Whether it is the computer's turn.
    fn is_waiting(&self, _game: &Self::Game) -> bool {
        false
    }

    /// The moves that finish the game, once nothing is left to decide.
    fn finish(_game: &Self::Game) -> Option<Vec<Move<Self>>> {
        None
    }

    /// Takes a command that only this game has. Returns whether it did.
    fn command(_word: &str, _rest: &str, _game: &Self::Game, _options: &Options, _cx: &mut Context) -> bool {
        false
    }

    /// Reads a move file, in the notation that the player named if they did.
    fn read(game: &Self::Game, text: &str, _notation: Option<&str>, on_fault: OnFault) -> Reading<Self::Game> {
        game.read(text, on_fault)
    }
}
