//! The rows of Morris's statistics.

use std::fmt::{self, Display};

use super::board::Board;
use super::opponent::Opponent;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// From the empty board.
    Against(Board, Opponent),
    SetUp(Board),
    SetUpForTwo(Board),
    Puzzles,
}

impl Variant {
    pub fn all() -> Vec<Self> {
        let on = |board| {
            let opponents = Opponent::ALL.map(|opponent| Self::Against(board, opponent));
            opponents.into_iter().chain([Self::SetUp(board), Self::SetUpForTwo(board)])
        };
        Board::BOTH.into_iter().flat_map(on).chain([Self::Puzzles]).collect()
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, kind) = match *self {
            Self::Against(board, opponent) => (board, opponent.name(board)),
            Self::SetUp(board) => (board, "set-up"),
            Self::SetUpForTwo(board) => (board, "set-up-human"),
            Self::Puzzles => (Board::Nine, "puzzles"),
        };
        write!(f, "{}{kind}", if board == Board::Nine { "nine-" } else { "" })
    }
}
