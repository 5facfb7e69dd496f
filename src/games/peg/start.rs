//! Which board a game of peg solitaire is played on, and from which holes to which.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use super::board::{Board, Goal};
use super::catalog::{self, Named};
use super::notation::HoleName;
use super::{grid, puzzle};
use crate::engine::pairs::Pairs;
use crate::engine::start::{self, Chance, Keys};
use crate::engine::text::quote;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Start {
    pub board: BoardName,
    /// The holes that start empty, in place of the board's own.
    pub empty: Vec<HoleName>,
    pub finish: Option<Finish>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardName {
    Named(&'static Named),
    Puzzle(u64),
    Daily(Date),
    Drawn(Arc<Board>),
    /// A puzzle that chance has yet to choose.
    Random,
    /// The daily puzzle, before the date is known.
    Today,
}

/// Where the last peg must be, in place of the board's own goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Anywhere,
    On(HoleName),
}

impl Start {
    pub fn on(board: BoardName) -> Self {
        Self { board, ..Self::default() }
    }

    /// The rung above this one, if it is on the ladder of levels.
    pub fn next_level(&self) -> Option<Self> {
        let BoardName::Named(level) = self.board else { return None };
        catalog::next_level(level).map(|next| Self::on(BoardName::Named(next)))
    }

    pub fn board(&self) -> Result<Board, String> {
        let mut board = self.board.build()?;
        if !self.empty.is_empty() {
            board.start = board.all();
            for name in &self.empty {
                board.start &= !board.bit(name.on(&board)?);
            }
            board.goal = Goal::Pegs(1);
        }
        match self.finish {
            Some(Finish::Anywhere) => board.goal = Goal::Pegs(1),
            Some(Finish::On(name)) => board.goal = Goal::Finish(name.on(&board)?),
            None => {}
        }
        match board.start {
            0 => Err("the board has no pegs".to_owned()),
            full if full == board.all() => Err("the board has no empty hole to jump into".to_owned()),
            _ => Ok(board),
        }
    }
}

impl start::Start for Start {
    const GAME: &'static str = "peg";
    const KEYS: Keys = Keys { choices: &["board", "empty", "finish"], notes: &["day"] };

    fn read(pairs: &Pairs) -> Result<Self, String> {
        let day = pairs.get("day").and_then(|day| day.parse().ok());
        let board = match (pairs.parsed("board")?.unwrap_or_default(), day) {
            (BoardName::Puzzle(number), Some(day)) if number == puzzle_number(day) => BoardName::Daily(day),
            (board, _) => board,
        };
        let empty = pairs.get("empty").into_iter().flat_map(|holes| holes.split(',')).map(str::parse);
        Ok(Self { board, empty: empty.collect::<Result<_, _>>()?, finish: pairs.parsed("finish")? })
    }

    fn write(&self, pairs: Pairs) -> Pairs {
        let empty: Vec<_> = self.empty.iter().map(HoleName::to_string).collect();
        let day = if let BoardName::Daily(day) = self.board { Some(day) } else { None };
        let pairs = pairs.with("board", &self.board).with_any("empty", (!empty.is_empty()).then(|| empty.join(",")));
        pairs.with_any("finish", self.finish).with_any("day", day)
    }

    fn variant(&self) -> String {
        let variant = match &self.board {
            _ if !self.empty.is_empty() || self.finish.is_some() => "custom",
            BoardName::Named(named) => named.name,
            BoardName::Daily(_) | BoardName::Today => "daily",
            BoardName::Puzzle(_) | BoardName::Random => "random",
            BoardName::Drawn(_) => "custom",
        };
        variant.to_owned()
    }

    fn settled(self, chance: &mut Chance) -> Self {
        let board = match self.board {
            BoardName::Random => BoardName::Puzzle(1 + chance.rng.below(999_999) as u64),
            BoardName::Today => {
                let now = Timestamp::from_millisecond(chance.date as i64).unwrap_or_default();
                BoardName::Daily(Offset::UTC.to_datetime(now).date())
            }
            board => board,
        };
        Self { board, ..self }
    }

    fn is_handmade(&self) -> bool {
        matches!(self.board, BoardName::Drawn(_))
    }

    fn again(&self) -> Self {
        match self.board {
            BoardName::Puzzle(_) | BoardName::Daily(_) => Self::on(BoardName::Random),
            _ => self.clone(),
        }
    }
}

/// A day's puzzle has its date for a number, as YYYYMMDD.
fn puzzle_number(day: Date) -> u64 {
    u64::from(day.year().unsigned_abs()) * 10_000 + day.month() as u64 * 100 + day.day() as u64
}

impl BoardName {
    /// Whether `text` is meant to pick a board by itself, so is not the name of a file.
    pub fn is_one(text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        catalog::find(&text).is_some()
            || grid::is_id(&text)
            || text == "daily"
            || text.split(':').next() == Some("random")
    }

    /// The same board, but not as any day's puzzle.
    pub fn undated(self) -> Self {
        if let Self::Daily(day) = self { Self::Puzzle(puzzle_number(day)) } else { self }
    }

    /// What the screen calls the board.
    pub fn title(&self) -> String {
        match self {
            Self::Named(named) => named.title.to_owned(),
            Self::Puzzle(number) => format!("Puzzle {number}"),
            Self::Daily(day) => format!("Daily puzzle {day}"),
            Self::Drawn(_) => "Custom board".to_owned(),
            Self::Random => "Random puzzle".to_owned(),
            Self::Today => "Daily puzzle".to_owned(),
        }
    }

    fn build(&self) -> Result<Board, String> {
        match self {
            Self::Named(named) => named.board(),
            Self::Puzzle(number) => Ok(puzzle::generate(*number)),
            Self::Daily(day) => Ok(puzzle::generate(puzzle_number(*day))),
            Self::Drawn(board) => Ok(Board::clone(board)),
            Self::Random | Self::Today => Err("it does not say which puzzle it is".to_owned()),
        }
    }
}

impl Default for BoardName {
    fn default() -> Self {
        Self::Named(catalog::SOLITERM_BOARD)
    }
}

impl FromStr for BoardName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "daily" => Ok(Self::Today),
            name if let Some(named) = catalog::find(name) => Ok(Self::Named(named)),
            name if let Some(number) = name.strip_prefix("random:") => {
                number.parse().map(Self::Puzzle).map_err(|_| format!("{} is not a puzzle number", quote(number)))
            }
            id if grid::is_id(id) => Ok(Self::Drawn(grid::read_id(&id.to_ascii_uppercase())?.into())),
            name => Err(format!("there is no board called {}", quote(name))),
        }
    }
}

impl Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(named) => f.write_str(named.name),
            Self::Puzzle(number) => write!(f, "random:{number}"),
            Self::Daily(day) => write!(f, "random:{}", puzzle_number(*day)),
            Self::Drawn(board) => f.write_str(&grid::write_id(board)),
            Self::Random => f.write_str("random"),
            Self::Today => f.write_str("daily"),
        }
    }
}

impl FromStr for Finish {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("any") { Ok(Self::Anywhere) } else { text.parse().map(Self::On) }
    }
}

impl Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("any"),
            Self::On(name) => name.fmt(f),
        }
    }
}
