//! Game IDs, as in Simon Tatham's Pegs: a board's holes and pegs on one line.

use percent_encoding::percent_decode_str;

use super::board::{Board, MAX_SIDE};
use super::error::BoardError;
use super::grid::assemble;
use super::hole::Hole;
use super::lattice::Lattice;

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

/// The columns, the rows and the letters.
fn parts(text: &str) -> Option<(usize, usize, String)> {
    let text = percent_decode_str(in_link(text).unwrap_or(text)).decode_utf8_lossy();
    let (size, letters) = text.split_once(':')?;
    let (cols, rows) = size.split_once(['x', 'X'])?;
    // Pegs may name the kind of board after its size, as in `7x7cross`.
    let rows = rows.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    Some((cols.parse().ok()?, rows.parse().ok()?, letters.to_owned()))
}

pub fn read(id: &str) -> Result<Board, BoardError> {
    let no_size = if is_link(id) { BoardError::LinkHasSeed } else { BoardError::IdHasNoSize };
    let (cols, rows, letters) = parts(id).ok_or(no_size)?;
    if cols > MAX_SIDE || rows > MAX_SIDE {
        return Err(BoardError::IdTooLarge { cols, rows });
    }
    let found = letters.chars().count();
    if found != cols * rows {
        return Err(BoardError::IdWrongLength { cols, rows, found });
    }
    let mut cells = Vec::new();
    for (at, letter) in letters.chars().enumerate() {
        match letter.to_ascii_uppercase() {
            letter @ ('P' | 'H') => cells.push((at / cols, at % cols, letter == 'P')),
            'O' => {}
            _ => return Err(BoardError::IdBadLetter { row: at / cols + 1, letter }),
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
