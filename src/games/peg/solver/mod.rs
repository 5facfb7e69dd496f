//! Finds the best result from a position and the fewest moves to it, and proves them best where it
//! can. See docs/solver.md.

mod beam;
mod english;
mod objectives;
mod reach;
mod regions;
mod score;
mod shorten;
mod space;
mod task;

pub use self::reach::{OnLoss, Proof, Solution, solve};
pub use self::shorten::{Shortest, shorten};

pub const DEFAULT_BUDGET: u64 = 2_000_000;
