//! Merson's regions, which give a least number of moves.
//!
//! A region is a set of holes that no jump crosses from outside to outside: a corner, two holes along
//! an edge, a block of four. While it is full, only a move that starts inside it can take a peg from it.
//! So each of a number of full regions that do not overlap needs a move of its own. Looking back, so
//! did each that was full at the start and is not now.

use super::task::{Direction, Task};
use crate::games::peg::board::{Board, Pegs, members};
use crate::games::peg::goal::Goal;

/// A hole and its six neighbours make the smallest region in the middle of a triangular lattice.
const LARGEST: u32 = 7;

pub struct Regions {
    /// Those that can cost a move, smallest first.
    pub all: Vec<Pegs>,
    pub direction: Direction,
    goal: Goal,
}

impl Regions {
    pub fn new(board: &Board, Task { direction, goal, .. }: Task) -> Self {
        let mut crossings = vec![Vec::new(); board.holes().len()];
        for jump in board.jumps() {
            board.index(jump.over()).inspect(|&at| crossings[at].push(board.bit(jump.from) | board.bit(jump.to)));
        }
        let mut found = Vec::new();
        for most in 1..=LARGEST {
            members(board.all()).for_each(|at| grow(1 << at, most, &crossings, &mut found));
        }
        found.retain(|region| match direction {
            Direction::Forwards => region & !goal.holes() != 0,
            Direction::Backwards => region & goal.holes() == 0,
        });
        Self { all: found, direction, goal }
    }

    /// The fewest moves that are needed from `pegs`, besides one that may be under way in the hole `moving`.
    #[inline]
    pub fn least_moves(&self, pegs: Pegs, moving: Option<u8>) -> usize {
        let (mut used, mut count) = (0, 0);
        let mut tally = |region: Pegs, costs_a_move: bool| {
            let counts = costs_a_move & (used & region == 0);
            used |= if counts { region } else { 0 };
            count += usize::from(counts);
        };
        match self.direction {
            Direction::Forwards => {
                // A peg that is on the move leaves its region for nothing.
                let at_rest = pegs & !moving.map_or(0, |hole| 1 << hole);
                self.all.iter().for_each(|&region| tally(region, at_rest & region == region));
                // Where the goal names no holes, all of its pegs but the last to jump may stay as they are.
                let spared = if let Goal::Anywhere(last) = self.goal { last - 1 } else { 0 };
                if self.goal.is_met(pegs) { 0 } else { count.saturating_sub(spared) }
            }
            Direction::Backwards => {
                self.all.iter().for_each(|&region| tally(region, pegs & region != 0));
                count.saturating_sub(moving.is_some().into())
            }
        }
    }
}

/// Finds the regions of up to `most` holes that hold `set`, and hold no region that is found already.
/// `crossings` has, for each hole, the two ends of each jump over it.
fn grow(set: Pegs, most: u32, crossings: &[Vec<Pegs>], found: &mut Vec<Pegs>) {
    if found.iter().any(|&smaller| smaller & !set == 0) {
        return;
    }
    let near = members(set).flat_map(|at| &crossings[at]);
    match near.copied().find(|ends| ends & set == 0) {
        None => found.push(set),
        Some(ends) if set.count_ones() < most => {
            members(ends).for_each(|at| grow(set | 1 << at, most, crossings, found))
        }
        Some(_) => {}
    }
}
