//! Morris on screen, on either board. A spot is a point's index.

mod board;
mod catalogue;
mod controls;
mod cursor;
mod drawing;
mod editor;
mod lesson;
mod puzzles;
mod speech;
mod words;
