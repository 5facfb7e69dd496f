//! Players that see only what a person would, and the loop that lets one play a game.

mod routes;
mod simple;
pub(super) mod smart;

use super::notation::Move;
use super::position::Position;
use super::visible::Visible;
use crate::engine::game::{Game, MAX_MOVES};

pub trait Player {
    /// The next moves, or none to give up.
    fn moves(&mut self, seen: &Visible) -> Vec<Move>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    Simple,
    Smart,
}

impl Strategy {
    /// Plays to the end, and returns the moves and the last position.
    pub fn play(self, start: &Position) -> (Vec<Move>, Position) {
        let mut player: Box<dyn Player> = match self {
            Self::Simple => Box::new(simple::Simple::default()),
            Self::Smart => Box::new(smart::Smart),
        };
        let (mut position, mut line) = (start.clone(), Vec::new());
        while !position.visible().is_won() && line.len() < MAX_MOVES {
            let (before, moves) = (line.len(), player.moves(position.visible()));
            line.extend(moves.into_iter().take_while(|&mv| position.play(mv).is_ok()));
            if line.len() == before {
                break;
            }
        }
        (line, position)
    }
}
