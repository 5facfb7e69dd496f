//! Six Men's Morris.

pub mod board;
pub mod coach;
mod index;
mod notation;
pub mod opponent;
pub mod oracle;
pub mod position;
mod record;
pub mod setup;
pub mod start;
pub mod state;
pub mod table;
#[cfg(test)]
mod tests;
pub mod variant;
