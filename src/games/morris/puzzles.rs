//! The nine men's puzzles: Red is to move, and to win in so many moves against the engine.
//!
//! scripts/morris found them. A save and the statistics know a puzzle by its position, so the list may change.

use std::sync::LazyLock;

use super::opponent::{Level, Opponent};
use super::setup::Setup;
use super::start::Start;
use crate::engine::par::Par;

/// The shortest first.
pub static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let read = |(number, row): (usize, &str)| {
        let (position, moves) = row.split_once('\t')?;
        Some(Puzzle { number, position: position.parse().ok()?, moves: moves.parse().ok()? })
    };
    include_str!("puzzles.tsv").lines().enumerate().filter_map(read).collect()
});

#[derive(Debug)]
pub struct Puzzle {
    /// From 1.
    pub number: usize,
    pub position: Setup,
    /// Red's, against the best defence. Only one first move wins so soon.
    pub moves: u32,
}

impl Puzzle {
    pub fn numbered(number: usize) -> Option<&'static Self> {
        PUZZLES.get(number.checked_sub(1)?)
    }

    pub fn of(start: &Start) -> Option<&'static Self> {
        PUZZLES.iter().find(|puzzle| start.position == Some(puzzle.position)).filter(|puzzle| puzzle.start() == *start)
    }

    /// Those of each length.
    pub fn grades() -> impl Iterator<Item = &'static [Self]> {
        PUZZLES.chunk_by(|one, next| one.moves == next.moves)
    }

    pub fn start(&self) -> Start {
        Start { opponent: Opponent::Computer(Level::Top), ..Start::default().at(self.position) }
    }

    pub fn par(&self) -> Par {
        Par { moves: self.moves, is_proved: true }
    }
}
