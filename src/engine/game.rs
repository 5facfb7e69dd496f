//! The interface that every game's rules offer.

use std::fmt::{Debug, Display};

use super::movefile::{self, OnFault, Reading};
use super::options::Options;
use super::tokens;

/// Why a move is turned down, worded for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Invalid format: {0}")]
    Format(String),
    #[error("Invalid move: {0}")]
    Move(String),
}

impl Refusal {
    pub fn illegal(reason: impl Display) -> Self {
        Self::Move(reason.to_string())
    }
}

/// A position together with its rules.
pub trait Game: Clone + Send + 'static {
    /// The game's name in commands, links, logs and saves.
    const NAME: &'static str;

    type Move: Copy + Eq + Debug + Send;
    type Illegal: Display;

    /// The position that `options` describe, or what is wrong with them.
    fn start(options: &Options) -> Result<Self, String>;

    /// The moves that one token spells: several for a chain of jumps.
    fn parse(&self, token: &str) -> Result<Vec<Self::Move>, Refusal>;

    /// The spelling that `parse` reads back, in any position of this game.
    fn write(&self, mv: Self::Move) -> String;

    /// The only way a position changes. A refused move changes nothing.
    fn play(&mut self, mv: Self::Move) -> Result<(), Self::Illegal>;

    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays a move file from this position.
    fn read(&self, text: &str, on_fault: OnFault) -> Reading<Self> {
        movefile::read(self, &tokens::rows(text), on_fault, Self::parse)
    }

    /// Spells a line of moves with a space between them.
    fn write_line(&self, moves: &[Self::Move]) -> String {
        moves.iter().map(|&mv| self.write(mv)).collect::<Vec<_>>().join(" ")
    }

    /// Reads back `write_line`, checking every move against the rules.
    fn parse_line(&self, line: &str) -> Result<Vec<Self::Move>, String> {
        let mut position = self.clone();
        let mut moves = Vec::new();
        for token in line.split_whitespace() {
            if moves.len() >= MAX_MOVES {
                return Err(format!("it has more than {MAX_MOVES} moves"));
            }
            let played = movefile::play_token(&mut position, token, Self::parse);
            moves.extend(played.map_err(|why| format!("move {}: {why}", moves.len() + 1))?);
        }
        Ok(moves)
    }
}

/// The longest game. It bounds the size of a save and the cost of replaying one.
pub const MAX_MOVES: usize = 5000;
