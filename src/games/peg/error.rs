//! Why some settings, a game ID or an edit give no board.

use super::board::{MAX_HOLES, MAX_SIDE};
use crate::engine::daily::Date;
use crate::engine::start::StartError;
use crate::engine::text::quote;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("there is no board called {}", quote(.0))]
    UnknownBoard(String),
    #[error("{} is not a puzzle number", quote(.0))]
    BadPuzzleNumber(String),
    #[error("{} is not a day, as in daily:20270111", quote(.0))]
    BadDayNumber(String),
    #[error("{} is not the daily puzzle of {day}", quote(board))]
    NotDailyPuzzle { board: String, day: Date },
    #[error("it does not say which puzzle it is")]
    Unresolved,
    #[error("the book's problem {0} is damaged")]
    DamagedProblem(&'static str),
    #[error("{} is not a hole on this board", quote(.0))]
    NoSuchHole(String),
    #[error("{} is not a number of pegs to leave", quote(.0))]
    BadPegCount(String),

    #[error("there is no board in it")]
    NothingDrawn,
    #[error("a board needs at least one hole")]
    NoHoles,
    #[error("the board has no pegs")]
    NoPegs,
    #[error("the board has no empty hole to jump into")]
    NoEmptyHole,
    #[error("a board has at most {MAX_SIDE} rows")]
    TooManyRows,
    #[error("a board has at most {MAX_SIDE} columns")]
    TooManyColumns,
    #[error("a board has at most {MAX_HOLES} holes")]
    TooManyHoles,
    #[error("on that lattice the board would be more than {MAX_SIDE} holes wide")]
    TooWideOnLattice,
    #[error("a board is at most {MAX_SIDE}x{MAX_SIDE}")]
    CannotGrow,

    #[error("that link has a random seed and no board; copy the link by game ID")]
    LinkHasSeed,
    #[error("a game ID starts with its size, as in 7x7:")]
    IdHasNoSize,
    #[error("a board is at most {MAX_SIDE}x{MAX_SIDE}, not {cols}x{rows}")]
    IdTooLarge { cols: usize, rows: usize },
    #[error("a {cols}x{rows} game ID needs {} letters, but has {found}", cols * rows)]
    IdWrongLength { cols: usize, rows: usize, found: usize },
    #[error("row {row} of the game ID has {}, not P, H or O", quote(&letter.to_string()))]
    IdBadLetter { row: usize, letter: char },
}

impl From<BoardError> for StartError {
    fn from(error: BoardError) -> Self {
        Self::Game(error.into())
    }
}
