//! Peg solitaire, Morris and Klondike, in a terminal or served to a browser.
//!
//! The interfaces to rely on are the command line and the web protocol. The library is the program,
//! and [`run`] is all that it offers.

// The static build has no command line, which is the only user of some of the games' code.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod games;
mod host;
mod session;
mod term;
#[cfg(test)]
mod testing;
mod ui;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::run;
