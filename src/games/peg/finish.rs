//! A goal as a player names it, before the board is known.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::board::{Board, MAX_HOLES};
use super::error::BoardError;
use super::goal::Goal;
use super::notation::HoleName;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Finish {
    /// This many pegs: `any`, or `any:2`.
    Anywhere(usize),
    /// Pegs in just these holes: `d4,d1`.
    On(Vec<HoleName>),
}

impl Finish {
    pub fn of(board: &Board) -> Self {
        match board.goal {
            Goal::Anywhere(pegs) => Self::Anywhere(pegs),
            Goal::Pattern(pattern) => Self::On(board.holes_in(pattern).map(|hole| HoleName::of(board, hole)).collect()),
        }
    }

    pub fn on(&self, board: &Board) -> Result<Goal, BoardError> {
        match self {
            &Self::Anywhere(pegs) => Ok(Goal::Anywhere(pegs)),
            Self::On(names) => HoleName::all_on(names, board).map(Goal::Pattern),
        }
    }
}

impl FromStr for Finish {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.to_ascii_lowercase().as_str() {
            "any" => Ok(Self::Anywhere(1)),
            any if let Some(pegs) = any.strip_prefix("any:") => match pegs.parse() {
                Ok(pegs @ 1..MAX_HOLES) => Ok(Self::Anywhere(pegs)),
                _ => Err(BoardError::BadPegCount(pegs.to_owned())),
            },
            _ => HoleName::read_list(text).map(Self::On),
        }
    }
}

impl Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere(1) => f.write_str("any"),
            Self::Anywhere(pegs) => write!(f, "any:{pegs}"),
            Self::On(names) => f.write_str(&HoleName::write_list(names)),
        }
    }
}
