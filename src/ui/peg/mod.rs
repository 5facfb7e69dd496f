//! Peg solitaire on screen. A spot is a hole's index on the board.

mod board;
mod book;
mod catalogue;
mod controls;
mod editor;
mod ending;
mod holes;
mod labels;
mod layout;
mod preview;
mod sheet;
mod speech;
mod words;
