//! Peg solitaire.

pub mod board;
pub mod catalog;
mod coach;
pub mod grid;
pub mod hole;
pub mod movefile;
pub mod notation;
pub mod parity;
pub mod position;
mod puzzle;
pub mod solver;
pub mod start;
#[cfg(test)]
mod tests;
