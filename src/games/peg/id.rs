//! Game IDs, as in Simon Tatham's Pegs: a board's holes and pegs on one line.

use super::board::{Board, MAX_SIDE};
use super::grid::assemble;
use super::hole::Hole;
use super::lattice::Lattice;
use crate::engine::text::quote;

/// Whether `text` starts like `7x7:`, or is a link to a game.
pub fn is_id(text: &str) -> bool {
    parts(text).is_some() || is_link(text)
}

pub fn is_link(text: &str) -> bool {
    in_link(text).is_some()
}

/// What follows the `#` of a link to the Pegs page.
fn in_link(text: &str) -> Option<&str> {
    let (page, id) = text.split_once('#')?;
    page.to_ascii_lowercase().ends_with("pegs.html").then_some(id)
}

fn parts(text: &str) -> Option<(usize, usize, &str)> {
    let text = in_link(text).unwrap_or(text);
    let (size, marks) = [":", "%3A", "%3a"].iter().find_map(|colon| text.split_once(colon))?;
    let (cols, rows) = size.split_once(['x', 'X'])?;
    // Pegs may name the kind of board after its size, as in `7x7cross`.
    let rows = rows.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    Some((cols.parse().ok()?, rows.parse().ok()?, marks))
}

pub fn read(id: &str) -> Result<Board, String> {
    let no_size = if is_link(id) {
        "that link has a random seed and no board; copy the link by game ID"
    } else {
        "a game ID starts with its size, as in 7x7:"
    };
    let (cols, rows, marks) = parts(id).ok_or(no_size)?;
    if cols > MAX_SIDE || rows > MAX_SIDE {
        return Err(format!("a board is at most {MAX_SIDE}x{MAX_SIDE}, not {cols}x{rows}"));
    }
    let found = marks.chars().count();
    if found != cols * rows {
        return Err(format!("a {cols}x{rows} game ID needs {} letters, but has {found}", cols * rows));
    }
    let mut cells = Vec::new();
    for (at, mark) in marks.chars().enumerate() {
        match mark.to_ascii_uppercase() {
            mark @ ('P' | 'H') => cells.push((at / cols, at % cols, mark == 'P')),
            'O' => {}
            _ => {
                return Err(format!(
                    "row {} of the game ID has {}, not P, H or O",
                    at / cols + 1,
                    quote(&mark.to_string())
                ));
            }
        }
    }
    assemble(Lattice::Square, &cells).map_err(|(_, why)| why)
}

pub fn write(board: &Board) -> String {
    let (cols, rows) = board.size();
    let mark = |hole| match board.bit(hole) {
        0 => 'O',
        bit if board.start & bit != 0 => 'P',
        _ => 'H',
    };
    let marks = (0..rows).flat_map(|row| (0..cols).map(move |col| mark(Hole::new(col, row))));
    format!("{cols}x{rows}:{}", marks.collect::<String>())
}
