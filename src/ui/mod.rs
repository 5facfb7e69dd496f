//! Everything on screen. Each folder uses only those before it here, and the games do not use each other.

pub mod kit;

pub mod play;

pub mod klondike;
pub mod morris;
pub mod peg;

pub mod app;
