//! What a game supplies to be played on screen: five small traits, on its position.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::lesson::Lesson;
pub use super::motion::MoveAnimation;
use super::sharing::SharedResult;
use crate::engine::advice::Grade;
use crate::engine::challenge::Challenge;
use crate::engine::coach::Coach;
use crate::engine::game::Refusal;
use crate::engine::matches::Match;
use crate::engine::reading::notes::Noted;
use crate::engine::start::{Start, StartError};
use crate::engine::stats::{Stats, StatsKey};
use crate::engine::text::count;
use crate::engine::turn::{Outcome, Side};
use crate::term::event::Arrow;
use crate::ui::kit::canvas::{Canvas, Spot};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::context::Context;
use crate::ui::kit::days::Days;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::picture::Picture;
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme::Appearance;

pub trait View: Catalogue + Drawing + Wording + Speech + Controls {}

impl<G: Catalogue + Drawing + Wording + Speech + Controls> View for G {}

pub fn title_of<G: Catalogue>(start: &G::Start) -> &'static str {
    start.title().unwrap_or(G::ABOUT.title)
}

/// How a game is listed.
pub struct About {
    pub title: &'static str,
    /// The title screen's item for the game's menu, and the words beside it.
    pub item: (&'static str, &'static str),
    /// What `Score::left` counts.
    pub left: &'static str,
    /// Whether `load` with nothing saved starts a new game.
    pub is_blank_if_unsaved: bool,
}

/// How a game's editor keeps its draft.
#[derive(Clone, Copy)]
pub struct DraftInfo {
    /// The name of its record.
    pub record: &'static str,
    /// The title screen's item for it.
    pub label: &'static str,
    /// Whether `edit` before any move goes back to it. Otherwise the game on screen is edited, and undo goes back to
    /// it.
    pub is_resumed: bool,
}

/// What the statistics say of a row, besides the player's own figures.
pub struct Heading {
    pub name: String,
    /// The fewest moves known.
    pub record: Option<usize>,
    /// The names of the sides, if both are played here.
    pub sides: Option<[&'static str; 2]>,
    pub spell_points: fn(i32) -> String,
}

impl Heading {
    pub fn called(name: impl ToString) -> Self {
        Self { name: name.to_string(), record: None, sides: None, spell_points: |points| points.to_string() }
    }
}

/// The ways into a game.
pub trait Catalogue: Coach {
    const ABOUT: About;
    const DRAFT_INFO: Option<DraftInfo> = None;
    const DAYS: Option<Days> = None;

    /// The game's menu, showing the choices in `chosen`.
    fn menu(chosen: &Self::Start, stats: &Stats, cx: &Context) -> Menu;

    /// Adds a picture of a start to a menu about it.
    fn illustrate(menu: Menu, _: &Self::Start) -> Menu {
        menu
    }

    /// Items for the top of the title screen.
    fn featured(_: &Stats, _: &Context) -> Vec<Item> {
        Vec::new()
    }

    /// What a line asks for, if it picks this game without naming it.
    fn shorthand(_: &Words) -> Option<Intent> {
        None
    }

    /// What opens the game or the screen that is shown under `name`.
    fn titled(_name: &str) -> Option<Intent> {
        None
    }

    /// The start in a file that holds a board, a position or a deal rather than moves. The player's
    /// choices in `current` hold for it.
    fn start_in(_text: &str, _current: &Self::Start) -> Option<Result<Noted<Self::Start>, StartError>> {
        None
    }

    /// The starts that a list of moves may be for, if it is no log. Most that are published are for the first.
    fn usual_starts(_text: &str, _current: &Self::Start) -> Vec<Self::Start> {
        Vec::new()
    }

    fn heading(variant: <Self::Start as StatsKey>::Variant) -> Heading {
        Heading::called(variant)
    }

    /// Items for the settings that only this game heeds.
    fn switches(_: &Context) -> Vec<Item> {
        Vec::new()
    }

    /// The start that `edit` changes.
    fn to_edit(game: &Match<Self>) -> Self::Start {
        game.start().clone()
    }

    /// `earlier` is the draft that it is to replace. A game need not have an editor.
    fn editor(_: &Self::Start, _earlier: Option<&Self::Start>) -> Result<Option<Box<dyn Screen>>, StartError> {
        Ok(None)
    }
}

/// What is marked on a board.
pub struct Marks<'a, M> {
    pub last: Option<M>,
    pub hint: Option<M>,
    /// The moves that are proved to keep the game, and those that are proved to lose it.
    pub keeping: &'a [M],
    pub losing: &'a [M],
    /// The moves that a lesson is teaching as one.
    pub taught: &'a [M],
    /// Every legal move, the best first, if they have been analyzed.
    pub grades: &'a [(M, Grade)],
    pub cursor: Option<Spot>,
    pub held: Held<M>,
    /// The last move, if it is still on its way.
    pub animation: Option<MoveAnimation<M>>,
    /// Whether a touch is for a move, so that one that just misses may be taken for it.
    pub is_in_play: bool,
    /// Whether the hint is the only move that will be taken, as in a lesson, so that no other is to be marked.
    pub is_guided: bool,
}

impl<M> Default for Marks<'_, M> {
    fn default() -> Self {
        Self {
            last: None,
            hint: None,
            keeping: &[],
            losing: &[],
            taught: &[],
            grades: &[],
            cursor: None,
            held: Held::Nothing,
            animation: None,
            is_in_play: false,
            is_guided: false,
        }
    }
}

/// A labelled figure beside the board. One with no label is a line of its own.
pub type Fact = (&'static str, String);

/// The label of the playing time, which the player can hide.
pub const CLOCK: &str = "Time";

/// A gap between facts.
pub const BREAK: Fact = ("", String::new());

/// Where the facts are going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    /// In a column beside the board.
    Wide,
    /// Side by side in 40 columns, where `BREAK` starts a new row.
    Narrow,
    /// Into plain mode, which wants words and not shapes.
    Words,
}

/// The board, and the facts beside it.
pub trait Drawing: Coach {
    /// The signs and words that have a colour of their own among the facts.
    const COLOURED: &'static [(&'static str, Style)] = &[];

    fn facts(game: &Match<Self>, panel: Panel) -> Vec<Fact>;

    fn draw(&self, marks: &Marks<Self::Move>, canvas: &mut Canvas, area: Rect);

    /// The columns that `draw` would use of `room`.
    fn width_in(&self, _: &Canvas, room: Rect) -> u16 {
        room.width
    }

    /// For the help.
    fn picture_of_a_move(_: Appearance) -> Option<Picture> {
        None
    }

    /// For the statistics.
    fn charts(_: &Stats) -> Vec<Picture> {
        Vec::new()
    }

    /// The fewest rows that show the whole board with its labels, if it can shrink.
    fn least_rows(&self) -> Option<u16> {
        None
    }

    /// The board for plain mode.
    fn text(&self) -> String;
}

/// What a game says about itself.
#[derive(Default)]
pub struct Manual {
    /// Enough to begin with.
    pub rules: Vec<String>,
    /// The goal, the scoring, and the like.
    pub details: Vec<String>,
    /// How to type a move.
    pub typed: String,
    /// The other ways to make one, and what each is.
    pub pointed: Vec<(&'static str, String)>,
    /// How to make one with a finger.
    pub touched: &'static str,
    /// Commands that only this game has, and what each does. What needs a keyboard is in brackets at the end.
    pub words: Vec<(&'static str, &'static str, Intent)>,
    /// Those of no use without a keyboard.
    pub words_for_keys: Vec<(&'static str, &'static str, Intent)>,
    /// That of the game in play. `Play` fills it in.
    pub challenge: Challenge,
}

pub struct Ending {
    pub text: String,
    /// What to offer before the menu. Enter takes the first.
    pub offers: Vec<Button>,
}

impl Ending {
    /// One that offers `first`, a new game and undo.
    pub fn usual(text: String, first: Option<Button>) -> Self {
        Self { text, offers: first.into_iter().chain([commands::new_game(), commands::UNDO.button()]).collect() }
    }
}

/// What the screen says.
pub trait Wording: Coach {
    /// The first teaches the rules.
    const LESSONS: &'static [Lesson<Self>] = &[];
    /// A sentence for a challenge, if `welcome` does not tell the goal.
    const GOAL: Option<&'static str> = None;

    /// What the header calls a game with this start.
    fn subtitle(start: &Self::Start) -> String;

    fn manual(&self, start: &Self::Start) -> Manual;

    /// What to say as the game opens, or while a search looks for its start.
    fn welcome(game: &Match<Self>) -> String;

    /// How far along the game is, for the list of saved games.
    fn progress(game: &Match<Self>) -> String {
        count(game.history().at(), "turn")
    }

    fn side_name(side: Side) -> &'static str {
        if side == Side::One { "The first player" } else { "The second player" }
    }

    /// A sentence about what a move from this position did.
    fn describe(&self, mv: Self::Move, after: &Self) -> String;

    /// A sentence about so many safe moves.
    fn describe_safe_moves(made: usize) -> String {
        format!("Made {}.", count(made, "safe move"))
    }

    /// What a legal move does, if its spelling does not make that plain.
    fn explain(&self, _: Self::Move) -> Option<String> {
        None
    }

    /// A legal move as the player would type it, or the rest of the one that they have begun.
    fn example(&self, _begun: Option<Self::Move>) -> Option<String> {
        self.legal_moves().first().map(|&mv| self.write(mv))
    }

    /// A sentence to follow the game's notation, with a move that is legal now.
    fn legal_here(&self) -> String {
        self.legal_moves().first().map_or(String::new(), |&mv| format!(" Here, {} is legal.", self.write(mv)))
    }

    fn ending(game: &Match<Self>, outcome: Outcome) -> Ending;

    /// A line about how the game ended, for the player to paste with its link.
    fn result(_: &Match<Self>) -> Option<SharedResult> {
        None
    }
}

/// What is said to someone who cannot see the screen.
pub trait Speech {
    /// The size of the game, and its goal.
    fn introduce(&self) -> String;

    /// The position, briefly, or the `part` of it that the player has named in lower case.
    fn read_position(&self, part: &str) -> Result<String, String>;

    /// What is at a spot.
    fn read_out(&self, spot: Spot) -> String;
}

/// What the player has in hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Held<M> {
    Nothing,
    Piece(Spot),
    /// A move that needs one more choice.
    Begun(M),
}

impl<M> Held<M> {
    pub fn piece(self) -> Option<Spot> {
        if let Self::Piece(spot) = self { Some(spot) } else { None }
    }

    pub fn begun(self) -> Option<M> {
        if let Self::Begun(mv) = self { Some(mv) } else { None }
    }
}

/// What choosing a spot comes to.
pub enum Pick<M> {
    /// With what to say about it.
    Hold(Held<M>, String),
    Play(M),
    Refuse(Refusal),
}

impl<M> Pick<M> {
    pub const DROP: Self = Self::Hold(Held::Nothing, String::new());

    pub fn piece(spot: Spot, name: &str, targets: &str) -> Self {
        Self::Hold(Held::Piece(spot), format!("Picked {name}. Where to: {targets}?"))
    }
}

/// What the arrows, clicks and the game's own words do.
pub trait Controls: Coach {
    /// The move that the space bar makes.
    const ON_SPACE: Option<Self::Move> = None;

    /// How to make a move with no Enter, in a game that has such keys.
    const QUICK_KEYS: Option<&'static str> = None;

    /// Where the cursor first appears.
    fn initial_cursor(&self) -> Spot;

    /// Where an arrow takes the cursor.
    fn step(&self, from: Spot, arrow: Arrow, appearance: Appearance) -> Spot;

    /// The spot that an arrow sends the held piece to, if it sends it anywhere.
    fn push(&self, _held: Spot, _arrow: Arrow) -> Option<Spot> {
        None
    }

    fn pick(&self, held: Held<Self::Move>, spot: Spot) -> Pick<Self::Move>;

    /// What dropping the piece from `from` on another spot comes to. With nothing, it is put back.
    fn drop_on(&self, from: Spot, spot: Spot) -> Option<Pick<Self::Move>> {
        let pick = self.pick(Held::Piece(from), spot);
        let is_taken = match pick {
            Pick::Play(mv) => self.legal_moves().contains(&mv),
            Pick::Hold(held, _) => held.begun().is_some(),
            Pick::Refuse(_) => false,
        };
        is_taken.then_some(pick)
    }

    /// Takes a typed line that only begins or only finishes a move.
    fn pick_typed(&self, _begun: Option<Self::Move>, _line: &str) -> Option<Pick<Self::Move>> {
        None
    }

    /// What a key comes to when moves need no Enter. With nothing, it goes to the prompt.
    fn pick_by_key(&self, _held: Held<Self::Move>, _key: char) -> Option<Pick<Self::Move>> {
        None
    }

    /// What to press for a legal move when moves need no Enter, if that is not how it is written.
    fn quick_keys(&self, _: Self::Move) -> Option<String> {
        None
    }

    /// The piece that a half-typed move starts from.
    fn named(&self, _typed: &str) -> Option<Spot> {
        None
    }

    /// The commands and the names that only this game has, for the prompt to complete.
    fn words() -> Vec<&'static str> {
        Vec::new()
    }

    /// What a line asks for, if it is a command that only this game has.
    fn command(_: &Match<Self>, _: &Words) -> Option<Intent> {
        None
    }
}
