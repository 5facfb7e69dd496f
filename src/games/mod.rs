//! The games' rules and solvers. They know nothing of each other, or of screens.

pub mod klondike;
pub mod morris;
pub mod peg;
