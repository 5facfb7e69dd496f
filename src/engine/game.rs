//! The interface that every game's rules offer.

use std::fmt::{Debug, Display};

use super::movefile::{self, ReadAs, Reading};
use super::start::{Start, StartError};
use super::stats::StatsKey;
use super::turn::Status;

/// The longest game. It bounds the size of a save and the cost of replaying one.
pub const MAX_MOVES: usize = 5000;

/// Why a move is turned down, worded for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Invalid format: {0}")]
    Format(String),
    #[error("Invalid move: {0}")]
    Move(String),
    #[error("Invalid move: it is not your turn")]
    NotYourTurn,
    #[error("Invalid move: the game has not begun")]
    NotBegun,
    #[error("Invalid move: the game is over")]
    Over,
}

impl Refusal {
    pub fn illegal(reason: impl Display) -> Self {
        Self::Move(reason.to_string())
    }
}

/// Why stored moves cannot be played again.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error("move {number}: {refusal}")]
    Move { number: usize, refusal: Refusal },
    #[error("it has more than {MAX_MOVES} moves")]
    LineTooLong,
    #[error("it has more than {} moves in all", 2 * MAX_MOVES)]
    TooManyMoves,
    #[error("its undo point is past its last move")]
    UndoPointPastEnd,
}

/// How a finished game is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    /// The pieces left, in a game that is about clearing them.
    pub left: Option<usize>,
    pub moves: usize,
    /// In a game that keeps score. More is better.
    pub points: Option<i32>,
}

/// A position together with its rules.
pub trait Game: Clone + Send + 'static {
    type Start: Start + StatsKey;

    type Move: Copy + Eq + Debug + Send + Sync;

    type Illegal: Display;

    /// Whether the playing time is kept.
    const IS_TIMED: bool = false;

    /// The first position of a resolved start, or what is wrong with it.
    fn begin(start: &Self::Start) -> Result<Self, StartError>;

    /// Whose turn it is, or how the game ended.
    fn status(&self) -> Status;

    /// The moves that one token spells: several for a chain of jumps.
    fn parse(&self, token: &str) -> Result<Vec<Self::Move>, Refusal>;

    /// The spelling that `parse` reads back, in any position of this game.
    fn write(&self, mv: Self::Move) -> String;

    /// The only way a position changes. A refused move changes nothing.
    fn play(&mut self, mv: Self::Move) -> Result<(), Self::Illegal>;

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The score of a game that has come here in so many turns.
    fn score(&self, turns: usize) -> Score {
        Score { moves: turns, ..Score::default() }
    }

    /// Plays a move file from this position.
    fn read(&self, text: &str, how: &ReadAs) -> Reading<Self> {
        movefile::read_plainly(self, text, how.on_fault)
    }

    /// Spells a line of moves with a space between them.
    fn write_line(&self, moves: &[Self::Move]) -> String {
        moves.iter().map(|&mv| self.write(mv)).collect::<Vec<_>>().join(" ")
    }

    /// Reads back `write_line`, checking every move against the rules.
    fn parse_line(&self, line: &str) -> Result<Vec<Self::Move>, ReplayError> {
        let mut position = self.clone();
        let mut moves = Vec::new();
        for token in line.split_whitespace() {
            if moves.len() >= MAX_MOVES {
                return Err(ReplayError::LineTooLong);
            }
            let played = movefile::play_token(&mut position, token, Self::parse);
            moves.extend(played.map_err(|refusal| ReplayError::Move { number: moves.len() + 1, refusal })?);
        }
        Ok(moves)
    }
}

/// The moves that may be made for the player, in a game that has any.
pub trait AutoPlay: Game {
    /// A move that cannot be wrong, which the player may have made for them.
    fn safe_move(&self) -> Option<Self::Move> {
        None
    }

    /// Whether safe moves may follow `mv` unasked. They may not if they would only undo it.
    fn invites_safe_moves(_: Self::Move) -> bool {
        true
    }

    /// The moves that finish the game, once nothing is left to decide.
    fn finish(&self) -> Option<Vec<Self::Move>> {
        None
    }
}
