//! A hole as a player names it.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::coordinates::leading_hole;
use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::error::BoardError;
use crate::games::peg::hole::Hole;

/// A hole as a player names it, before the board is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HoleName {
    At(Hole),
    /// From 1, in reading order.
    Number(usize),
}

impl HoleName {
    /// The name that `board` gives the hole.
    pub fn of(board: &Board, hole: Hole) -> Self {
        board.number(hole).map_or(Self::At(hole), Self::Number)
    }

    pub fn on(self, board: &Board) -> Result<Hole, BoardError> {
        let found = match self {
            Self::At(hole) => board.index(hole).map(|_| hole),
            Self::Number(number) => number.checked_sub(1).and_then(|at| board.holes().get(at).copied()),
        };
        found.ok_or_else(|| BoardError::NoSuchHole(self.to_string()))
    }

    pub fn all_on(names: &[Self], board: &Board) -> Result<Pegs, BoardError> {
        names.iter().try_fold(0, |set, name| Ok(set | board.bit(name.on(board)?)))
    }

    /// Names with commas between.
    pub fn read_list(text: &str) -> Result<Vec<Self>, BoardError> {
        text.split(',').map(|name| name.trim().parse()).collect()
    }

    pub fn write_list(names: &[Self]) -> String {
        names.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }
}

impl FromStr for HoleName {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match leading_hole(text) {
            Some((hole, "")) => Ok(Self::At(hole)),
            _ => text.parse().map(Self::Number).map_err(|_| BoardError::NoSuchHole(text.to_owned())),
        }
    }
}

impl Display for HoleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(hole) => hole.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// One hole of `board`, by its coordinates or its number.
pub fn hole(board: &Board, text: &str) -> Result<Hole, BoardError> {
    text.parse::<HoleName>()?.on(board)
}
