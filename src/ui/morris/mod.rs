//! Six Men's Morris on screen. A spot is a point's index.

mod board;
mod catalogue;
mod controls;
mod cursor;
mod drawing;
mod editor;
mod lesson;
mod speech;
mod words;
