//! A board as it is being drawn: a rectangle of places, each of which may have a hole.

use super::board::{Board, MAX_SIDE, Pegs};
use super::error::BoardError;
use super::goal::Goal;
use super::grid;
use super::hole::Hole;
use super::lattice::Lattice;
use super::start::Start;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Place {
    pub is_hole: bool,
    pub has_peg: bool,
    pub is_goal: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub lattice: Lattice,
    /// The pegs to leave, while no place is a part of the goal.
    pub anywhere: usize,
    /// Row by row.
    pub places: Vec<Place>,
    cols: usize,
    /// On a triangular lattice every other row is set in by half a place: 1 if the first is, or else 0.
    stagger: i8,
}

impl Sheet {
    /// The smallest sheet that holds `board`.
    pub fn of(board: &Board) -> Self {
        let (left, right) = board.edges();
        let cols = (right - left) as usize / 2 + 1;
        let mut places = vec![Place::default(); cols * board.size().1 as usize];
        for &hole in board.holes() {
            let (at, bit) = ((board.lattice.across(hole) - left) as usize / 2, board.bit(hole));
            places[hole.row as usize * cols + at] =
                Place { is_hole: true, has_peg: board.start & bit != 0, is_goal: board.goal.holes() & bit != 0 };
        }
        let anywhere = if let Goal::Anywhere(pegs) = board.goal { pegs } else { 1 };
        Self { lattice: board.lattice, anywhere, places, cols, stagger: left.rem_euclid(2) }
    }

    /// Columns and rows.
    pub fn size(&self) -> (i8, i8) {
        (self.cols as i8, (self.places.len() / self.cols) as i8)
    }

    /// The column and row that a place is labelled with.
    pub fn label(&self, at: usize) -> Hole {
        Hole::new((at % self.cols) as i8, (at / self.cols) as i8)
    }

    pub fn labelled(&self, label: Hole) -> Option<usize> {
        (0..self.places.len()).find(|&at| self.label(at) == label)
    }

    /// The labels of some of the holes of `board`, which keeps them in the same order.
    pub fn labels_of(&self, holes: Pegs) -> impl Iterator<Item = Hole> {
        let used = (0..self.places.len()).filter(|&at| self.places[at].is_hole);
        used.zip(0..).filter(move |&(_, bit)| holes >> bit & 1 == 1).map(|(at, _)| self.label(at))
    }

    /// Where a place is on the lattice.
    pub fn hole(&self, at: usize) -> Hole {
        let Hole { col, row } = self.label(at);
        let slant = if self.lattice == Lattice::Triangle { (row + 1 - self.stagger) / 2 } else { 0 };
        Hole::new(col + slant, row)
    }

    /// Adds a border of places, on each pair of sides that has room for one.
    pub fn grow(&mut self) -> Result<(), BoardError> {
        let (cols, rows) = (self.cols, self.places.len() / self.cols);
        let [(left, right), (above, below)] = [cols, rows].map(|side| match MAX_SIDE.saturating_sub(side) {
            0 => (0, 0),
            1 => (0, 1),
            _ => (1, 1),
        });
        if right + below == 0 {
            return Err(BoardError::CannotGrow);
        }
        let wider = left + cols + right;
        let mut places = vec![Place::default(); wider * (above + rows + below)];
        for (row, old) in (above..).zip(self.places.chunks(cols)) {
            places[row * wider + left..][..cols].copy_from_slice(old);
        }
        (self.places, self.cols, self.stagger) = (places, wider, self.stagger ^ above as i8);
        Ok(())
    }

    /// What is drawn, whether or not it can be played, unless it is beyond the limits of a board.
    pub fn board(&self) -> Result<Board, BoardError> {
        let used: Vec<_> = (0..self.places.len()).filter(|&at| self.places[at].is_hole).collect();
        if used.is_empty() {
            return Err(BoardError::NoHoles);
        }
        let cell = |&at: &usize| {
            let Hole { col, row } = self.hole(at);
            (row as usize, col as usize, self.places[at].has_peg)
        };
        let cells: Vec<_> = used.iter().map(cell).collect();
        let mut board = grid::assemble(self.lattice, &cells).map_err(|(_, why)| why)?;
        board.goal = match used.iter().zip(0..).map(|(&at, bit)| Pegs::from(self.places[at].is_goal) << bit).sum() {
            0 => Goal::Anywhere(self.anywhere),
            pattern => Goal::Pattern(pattern),
        };
        Start::drawn(&board).layout()
    }
}
