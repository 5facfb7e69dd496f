//! How promising a position looks: the lower, the better. Pegs far from the finish are hard to
//! fetch, and pegs with gaps around them are hard to jump.

use super::space::MaskedJump;
use crate::games::peg::board::{Board, Lattice, Pegs};
use crate::games::peg::hole::Hole;

/// The weights of a score. No one mix suits every board, so passes take turns with them.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    /// For each peg, times its squared distance from the finish.
    distance: i32,
    /// For each peg, times the number of its sides that face off the board.
    rim: i32,
    /// For each side of a peg that faces an empty hole.
    gap: i32,
}

impl Style {
    pub const ALL: [Self; 3] = [
        Self { distance: 1, rim: 4, gap: 4 },
        Self { distance: 1, rim: 8, gap: 2 },
        Self { distance: 1, rim: 12, gap: 8 },
    ];

    /// The score for finishing at `target`, or else in the middle.
    pub fn on(self, board: &Board, target: Option<Hole>) -> Score {
        let place = |hole: Hole| match board.lattice {
            Lattice::Square => (f64::from(hole.col), f64::from(hole.row)),
            Lattice::Triangle => (f64::from(hole.col) - f64::from(hole.row) / 2.0, f64::from(hole.row) * 0.866),
        };
        let holes = board.holes();
        let (sum_x, sum_y) = holes.iter().map(|&hole| place(hole)).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
        let middle = (sum_x / holes.len() as f64, sum_y / holes.len() as f64);
        let (x, y) = target.map_or(middle, place);
        let of_hole = |&hole: &Hole| {
            let neighbours = board.neighbours(hole);
            let inner = neighbours.count_ones() as i32;
            let (dx, dy) = (place(hole).0 - x, place(hole).1 - y);
            let distance = (f64::from(self.distance) * (dx * dx + dy * dy)).round() as i32;
            (distance + self.rim * (board.steps().len() as i32 - inner) + self.gap * inner, neighbours)
        };
        Score { holes: holes.iter().map(of_hole).collect(), gap: self.gap }
    }
}

pub struct Score {
    /// For each hole, what a peg costs there with no peg beside it, and its neighbours.
    holes: Vec<(i32, Pegs)>,
    gap: i32,
}

impl Score {
    /// What `jump` adds to the score of `pegs`.
    #[inline]
    pub fn change(&self, pegs: Pegs, jump: &MaskedJump) -> i32 {
        let others = pegs & !jump.flips;
        let [from, over, to] = jump.holes.map(|at| {
            let (alone, neighbours) = self.holes[at];
            alone - 2 * self.gap * (neighbours & others).count_ones() as i32
        });
        to - from - over + 2 * self.gap
    }
}
