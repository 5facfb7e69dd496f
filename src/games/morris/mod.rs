//! Six and Nine Men's Morris.

pub mod analysis;
pub mod bitboards;
pub mod board;
pub mod coach;
pub mod colour;
mod index;
pub mod nine;
mod notation;
pub mod opponent;
mod oracle;
pub mod position;
pub mod puzzles;
pub mod record;
pub mod sanmill;
pub mod setup;
pub mod start;
pub mod state;
mod table;
#[cfg(test)]
mod tests;
mod value;
pub mod variant;
