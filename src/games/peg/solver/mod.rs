//! Finds the best result from a position and the fewest moves to it, and proves them best where it
//! can. See docs/solver.md.

mod aims;
mod beam;
mod course;
mod english;
mod reach;
mod regions;
mod score;
mod shorten;
mod space;

pub use self::reach::{OnLoss, Proof, Solution, solve};
pub use self::shorten::{Shortest, shorten};

pub const DEFAULT_BUDGET: u64 = 2_000_000;
