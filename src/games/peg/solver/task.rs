//! The position that a search starts from and what it makes for, in either direction.
//!
//! Swap pegs and holes, and the jumps of a line play in reverse order from its end to its start. So a
//! search that plays only forwards can also work back from a goal.

use crate::games::peg::board::{Board, Pegs};
use crate::games::peg::goal::Goal;
use crate::games::peg::hole::Jump;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Debug, Clone, Copy)]
pub struct Task {
    pub direction: Direction,
    pub from: Pegs,
    pub goal: Goal,
}

impl Task {
    pub fn forwards(from: Pegs, goal: Goal) -> Self {
        Self { direction: Direction::Forwards, from, goal }
    }

    /// For the lines that lead from `from` to `to`.
    pub fn backwards(board: &Board, from: Pegs, to: Pegs) -> Self {
        Self { direction: Direction::Backwards, from: board.all() & !to, goal: Goal::Pattern(board.all() & !from) }
    }

    /// The jumps that the search made, in the order of play.
    pub fn in_order(self, mut line: Vec<Jump>) -> Vec<Jump> {
        if self.direction == Direction::Backwards {
            line.reverse();
        }
        line
    }
}
