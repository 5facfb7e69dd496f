//! The names of boards: as they are stored, and as the screen shows them.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::Arc;

use super::board::Board;
use super::book::{self, Problem};
use super::catalog::{self, Named};
use super::error::BoardError;
use super::start::Start;
use super::{graded, id, puzzle};
use crate::engine::daily::{self, Date};
use crate::engine::start;
use crate::engine::text::{after_title, is_same_name};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardName {
    Named(&'static Named),
    /// One from the book that is not a named board.
    Problem(&'static Problem),
    Puzzle(u64),
    /// A graded day's puzzle, played as any other.
    Graded(Date),
    /// A day's puzzle, played for that day.
    Daily(Date, Series),
    /// Holes and pegs alone: a start gives them any other lattice or goal.
    Drawn(Arc<Board>),
    /// A puzzle that chance has yet to choose.
    Random,
    /// The daily puzzle, before the date is known.
    Today,
}

/// Where a day's puzzle comes from. A day that is graded still has its numbered puzzle, which earlier releases played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Series {
    /// `random:YYYYMMDD`.
    Numbered,
    /// `daily:YYYYMMDD`.
    Graded,
}

impl Series {
    pub fn of(day: Date) -> Self {
        if day >= graded::FIRST_DAY { Self::Graded } else { Self::Numbered }
    }
}

impl BoardName {
    pub fn daily(day: Date) -> Self {
        Self::Daily(day, Series::of(day))
    }

    /// Whether `text` is meant to pick a board by itself, so is not the name of a file.
    pub fn is_one(text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        catalog::find(&text).is_some()
            || book::find(&text).is_some()
            || id::is_id(&text)
            || matches!(text.split(':').next(), Some("random" | "daily"))
    }

    /// With a day, it must name the daily puzzle or have that day's number, and is then that day's puzzle.
    pub fn dated(self, day: Option<Date>) -> Result<Self, BoardError> {
        match (self, day) {
            (board, None) => Ok(board),
            (Self::Today, Some(day)) => Ok(Self::daily(day)),
            (Self::Graded(own), Some(day)) if own == day => Ok(Self::daily(day)),
            (Self::Puzzle(number), Some(day)) if number == daily::number(day) => Ok(Self::Daily(day, Series::Numbered)),
            (other, Some(day)) => Err(BoardError::NotDailyPuzzle { board: other.to_string(), day }),
        }
    }

    /// The same board, but not as any day's puzzle.
    pub fn undated(self) -> Self {
        match self {
            Self::Daily(day, Series::Numbered) => Self::Puzzle(daily::number(day)),
            Self::Daily(day, Series::Graded) => Self::Graded(day),
            other => other,
        }
    }

    /// What the screen calls the board.
    pub fn title(&self) -> String {
        match self {
            Self::Named(named) => named.title.to_owned(),
            Self::Problem(problem) => problem.title.to_owned(),
            Self::Puzzle(number) => format!("Puzzle {number}"),
            Self::Graded(day) => format!("Puzzle for {day}"),
            Self::Daily(day, _) => format!("Daily puzzle {day}"),
            Self::Drawn(_) => "Custom board".to_owned(),
            Self::Random => "Random puzzle".to_owned(),
            Self::Today => "Daily puzzle".to_owned(),
        }
    }

    /// The board that the screen calls `title`.
    pub fn titled(title: &str) -> Option<Self> {
        let named = catalog::NAMED.iter().find(|named| is_same_name(named.title, title)).map(Self::Named);
        let problem = || book::problems().iter().find(|problem| is_same_name(problem.title, title)).map(Self::Problem);
        let unresolved = || [Self::Random, Self::Today].into_iter().find(|board| is_same_name(&board.title(), title));
        let puzzle = || after_title(title, "Puzzle")?.parse().ok().map(Self::Puzzle);
        let daily = || daily::read_day(after_title(title, "Daily puzzle")?).ok().map(Self::daily);
        let undated = || Some(Self::daily(daily::read_day(after_title(title, "Puzzle for")?).ok()?).undated());
        named.or_else(problem).or_else(unresolved).or_else(puzzle).or_else(daily).or_else(undated)
    }

    pub(super) fn build(&self) -> Result<Board, BoardError> {
        match self {
            Self::Named(named) => named.board(),
            Self::Problem(problem) => {
                start::parse::<Start>(problem.start).map_err(|_| BoardError::DamagedProblem(problem.name))?.board()
            }
            Self::Puzzle(number) => Ok(puzzle::generate(*number)),
            Self::Graded(day) => graded::puzzle(*day).ok_or(BoardError::DamagedProblem("daily")),
            Self::Daily(..) => self.clone().undated().build(),
            Self::Drawn(board) => Ok(Board::clone(board)),
            Self::Random | Self::Today => Err(BoardError::Unresolved),
        }
    }
}

impl Default for BoardName {
    fn default() -> Self {
        Self::Named(catalog::SOLITERM_BOARD)
    }
}

impl FromStr for BoardName {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "daily" => Ok(Self::Today),
            name if let Some(named) = catalog::find(name) => Ok(Self::Named(named)),
            name if let Some(problem) = book::find(name) => Ok(Self::Problem(problem)),
            name if let Some(number) = name.strip_prefix("random:") => {
                number.parse().map(Self::Puzzle).map_err(|_| BoardError::BadPuzzleNumber(number.to_owned()))
            }
            name if let Some(number) = name.strip_prefix("daily:") => {
                let day = number.parse().ok().and_then(daily::numbered);
                day.map(|day| Self::daily(day).undated()).ok_or_else(|| BoardError::BadDayNumber(number.to_owned()))
            }
            text if id::is_id(text) => Ok(Self::Drawn(id::read(&text.to_ascii_uppercase())?.into())),
            name => Err(BoardError::UnknownBoard(name.to_owned())),
        }
    }
}

impl Display for BoardName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(named) => f.write_str(named.name),
            Self::Problem(problem) => f.write_str(problem.name),
            Self::Puzzle(number) => write!(f, "random:{number}"),
            Self::Graded(day) => write!(f, "daily:{}", daily::number(*day)),
            Self::Daily(..) => self.clone().undated().fmt(f),
            Self::Drawn(board) => f.write_str(&id::write(board)),
            Self::Random => f.write_str("random"),
            Self::Today => f.write_str("daily"),
        }
    }
}
