//! The lines along which pegs jump. Any outline can be laid on any lattice.

use super::hole::Hole;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// Square, and diagonal jumps count too.
    Diagonal,
    /// Each row is drawn half a hole left of the row above, so a hole has six neighbours.
    Triangle,
}

/// The columns and rows to a neighbouring hole.
pub type Step = (i8, i8);

const STEPS: [Step; 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];

impl Lattice {
    pub const NAMES: [(&str, Self); 3] =
        [("square", Self::Square), ("diagonal", Self::Diagonal), ("triangle", Self::Triangle)];

    pub fn steps(self) -> &'static [Step] {
        match self {
            Self::Square => &STEPS[..4],
            Self::Triangle => &STEPS[..6],
            Self::Diagonal => &STEPS,
        }
    }

    /// How far across a hole is drawn, in half holes.
    pub fn across(self, hole: Hole) -> i8 {
        if self == Self::Triangle { 2 * hole.col - hole.row } else { 2 * hole.col }
    }

    /// Where a hole is in the plane, with neighbours in a row one apart.
    pub fn place(self, hole: Hole) -> (f64, f64) {
        let row_height = if self == Self::Triangle { 0.866 } else { 1.0 };
        (f64::from(self.across(hole)) / 2.0, f64::from(hole.row) * row_height)
    }

    /// Where each turn and flip of the lattice about its origin takes `hole`. The first leaves it alone.
    pub fn images(self, hole: Hole) -> Vec<Hole> {
        let (turns, turn): (_, fn(Hole) -> Hole) = match self {
            Self::Triangle => (6, |Hole { col, row }| Hole::new(col - row, col)),
            Self::Square | Self::Diagonal => (4, |Hole { col, row }| Hole::new(-row, col)),
        };
        let turned = std::iter::successors(Some(hole), |&hole| Some(turn(hole))).take(turns);
        turned.flat_map(|hole| [hole, Hole::new(hole.row, hole.col)]).collect()
    }
}
