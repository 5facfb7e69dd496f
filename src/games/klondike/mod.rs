//! Klondike.

pub mod card;
mod coach;
pub mod deal;
pub mod dealfile;
pub mod notation;
pub mod outlook;
pub mod players;
pub mod position;
pub mod solver;
pub mod start;
#[cfg(test)]
mod tests;
pub mod visible;
pub mod words;
