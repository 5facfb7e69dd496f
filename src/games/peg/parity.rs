//! What colouring the board proves.
//!
//! Colour each hole by `(col + row) mod 3`. A jump covers one hole of each colour, so it changes
//! all three colours' peg counts by one, and the parity of the sum of any two counts never
//! changes. The same holds for `(col - row) mod 3` on a square board. Those parities are the
//! position's class. A single peg can be the last only if it has the class of the start. Passing
//! this test does not prove a position solvable. A diagonal jump can stay on one colour, so where
//! those are allowed the colours prove nothing.

use super::board::{Board, Pegs, members};
use super::hole::Hole;
use super::lattice::Lattice;

/// Colours are coded 1, 2 and 3, which XOR to 0, so a jump leaves the XOR over all pegs alone.
pub fn class(board: &Board, pegs: Pegs) -> u8 {
    let code = |sum: i8| 1 + sum.rem_euclid(3) as u8;
    let colours = |Hole { col, row }| match board.lattice {
        Lattice::Square => code(col + row) | code(col - row) << 2,
        Lattice::Triangle => code(col + row),
        Lattice::Diagonal => 0,
    };
    board.holes_in(pegs).fold(0, |class, hole| class ^ colours(hole))
}

/// Whether, in some colouring, the three counts of pegs are all even or all odd.
pub fn is_balanced(board: &Board, pegs: Pegs) -> bool {
    let class = class(board, pegs);
    match board.lattice {
        Lattice::Square => class & 3 == 0 || class >> 2 == 0,
        Lattice::Triangle => class == 0,
        Lattice::Diagonal => false,
    }
}

/// The holes on which a single last peg could stand.
pub fn finishes(board: &Board, pegs: Pegs) -> Pegs {
    let wanted = class(board, pegs);
    members(board.all()).map(|at| 1 << at).filter(|&one| class(board, one) == wanted).sum()
}

/// No play leaves fewer pegs than this.
pub fn fewest(board: &Board, pegs: Pegs) -> usize {
    if finishes(board, pegs) == 0 { 2 } else { 1 }
}
