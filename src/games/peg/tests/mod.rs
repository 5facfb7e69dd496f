//! Tests of peg solitaire's rules, files and solver.

mod boards;
mod files;
mod rules;
mod solver;

use super::position::Position;
use crate::engine::game::Game;

/// `start` is a board, and perhaps more settings after it.
pub fn on_board(start: &str) -> Position {
    Position::begin(&crate::engine::start::parse(&format!("board={start}")).unwrap()).unwrap()
}

fn after(start: &str, line: &str) -> Position {
    let mut position = on_board(start);
    for jump in position.parse_line(line).unwrap() {
        position.play(jump).unwrap();
    }
    position
}
