//! Screens, the prompt and the keys. `App` is the way in; each game adds a `View`.

pub mod app;
mod canvas;
mod commands;
pub mod context;
pub mod effect;
mod frame;
mod games;
mod help;
mod klondike;
mod menu;
mod morris;
mod page;
pub mod peg;
mod pieces;
mod play;
mod prompt;
mod screen;
mod shelf;
pub mod theme;
mod title;
mod view;
