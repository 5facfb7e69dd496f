//! A board: its holes, the pegs it starts with, and its goal.

use super::hole::{Hole, Jump};
use crate::engine::text::count;

pub const MAX_SIDE: usize = 16;
pub const MAX_HOLES: usize = 128;

/// A set of holes: bit `n` is the board's `n`th hole in reading order.
pub type Pegs = u128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// Row `r` has holes in columns `0..=r`, and is drawn half a hole left of the row above.
    Triangle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// This many pegs, anywhere.
    Pegs(usize),
    /// One peg, in this hole.
    Finish(Hole),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub lattice: Lattice,
    pub start: Pegs,
    pub goal: Goal,
    holes: Vec<Hole>,
    index: [[Option<u8>; MAX_SIDE]; MAX_SIDE],
}

/// The members of a set of holes, as indices.
pub fn members(mut set: Pegs) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

impl Board {
    /// `cells` are the holes in reading order, each with whether it starts with a peg. They must
    /// be within `MAX_SIDE` and `MAX_HOLES`. The goal is one peg anywhere.
    pub fn new(lattice: Lattice, cells: &[(Hole, bool)]) -> Self {
        let mut index = [[None; MAX_SIDE]; MAX_SIDE];
        let mut start = 0;
        for (at, &(hole, filled)) in cells.iter().enumerate() {
            index[hole.row as usize][hole.col as usize] = Some(at as u8);
            start |= Pegs::from(filled) << at;
        }
        let holes = cells.iter().map(|&(hole, _)| hole).collect();
        Self { lattice, start, goal: Goal::Pegs(1), holes, index }
    }

    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }

    pub fn all(&self) -> Pegs {
        Pegs::MAX >> (MAX_HOLES - self.holes.len())
    }

    pub fn index(&self, hole: Hole) -> Option<usize> {
        let row = self.index.get(usize::try_from(hole.row).ok()?)?;
        row.get(usize::try_from(hole.col).ok()?)?.map(usize::from)
    }

    /// The set with just `hole` in it, or the empty set if it is off the board.
    pub fn bit(&self, hole: Hole) -> Pegs {
        self.index(hole).map_or(0, |at| 1 << at)
    }

    /// Columns and rows.
    pub fn size(&self) -> (i8, i8) {
        self.holes.iter().fold((0, 0), |(cols, rows), hole| (cols.max(hole.col + 1), rows.max(hole.row + 1)))
    }

    /// The ways to a neighbouring hole.
    pub fn steps(&self) -> &'static [(i8, i8)] {
        let all = &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)];
        if self.lattice == Lattice::Square { &all[..4] } else { all }
    }

    pub fn neighbours(&self, hole: Hole) -> Pegs {
        self.steps().iter().map(|&step| self.bit(hole.offset(step, 1))).sum()
    }

    /// Every jump that has three holes under it.
    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        let all = self.holes.iter().flat_map(|&from| self.steps().iter().map(move |&step| Jump::towards(from, step)));
        all.filter(|jump| self.index(jump.to).is_some() && self.index(jump.over()).is_some())
    }

    pub fn meets_goal(&self, pegs: Pegs) -> bool {
        match self.goal {
            Goal::Pegs(most) => pegs.count_ones() as usize <= most,
            Goal::Finish(hole) => pegs == self.bit(hole),
        }
    }

    /// Whether the holes are those of the 33-hole cross.
    pub fn is_english(&self) -> bool {
        let in_cross = |hole: &Hole| (2..5).contains(&hole.col) || (2..5).contains(&hole.row);
        self.holes.len() == 33 && self.size() == (7, 7) && self.holes.iter().all(in_cross)
    }

    /// A hole as files spell it: `d4`, or its number on the triangle.
    pub fn spell(&self, hole: Hole) -> String {
        match (self.lattice, self.index(hole)) {
            (Lattice::Triangle, Some(at)) => (at + 1).to_string(),
            _ => hole.to_string(),
        }
    }

    /// A hole as a sentence names it: `D4`, or `hole 4` on the triangle.
    pub fn name(&self, hole: Hole) -> String {
        match (self.lattice, self.index(hole)) {
            (Lattice::Triangle, Some(at)) => format!("hole {}", at + 1),
            _ => hole.to_string().to_ascii_uppercase(),
        }
    }

    pub fn goal_text(&self) -> String {
        match self.goal {
            Goal::Pegs(pegs) => count(pegs, "peg"),
            Goal::Finish(hole) => format!("1 peg on {}", self.name(hole)),
        }
    }
}
