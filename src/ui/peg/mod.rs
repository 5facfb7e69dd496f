//! Peg solitaire on screen. A spot is a hole's index on the board.

mod board;
mod catalogue;
mod controls;
mod holes;
mod layout;
mod words;
