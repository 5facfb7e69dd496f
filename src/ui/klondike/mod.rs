//! Klondike on screen. What is drawn and said comes only from what the player has seen.

mod cards;
mod catalogue;
mod controls;
mod lesson;
mod place;
mod speech;
mod tableau;
mod words;
