//! The parts that screens are made of. They know no game.

mod ascii;
mod calendar;
pub mod canvas;
pub mod charts;
pub mod chrome;
pub mod commands;
pub mod context;
pub mod days;
pub mod draft;
pub mod editor;
pub mod effect;
pub mod environment;
pub mod frame;
pub mod game_screen;
pub mod glyphs;
pub mod intent;
pub mod menu;
pub mod message;
pub mod page;
pub mod picture;
pub mod pieces;
pub mod preferences;
pub mod prompt;
pub mod qr;
pub mod rim;
pub mod screen;
pub mod theme;
