//! What the games share: the rules' interface, history, move files, saved records and searches.

pub mod coach;
pub mod game;
pub mod history;
pub mod movefile;
pub mod options;
pub mod record;
pub mod rng;
pub mod search;
pub mod stats;
pub mod text;
pub mod tokens;
