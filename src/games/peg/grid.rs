//! A board as rows of marks: `o` for a peg, `.` for an empty hole, and `_` or a space off the board.

use super::board::{Board, MAX_HOLES, MAX_SIDE, Pegs};
use super::error::BoardError;
use super::hole::Hole;
use super::lattice::Lattice;

/// A hole: its row, its column, and whether it has a peg.
pub type Cell = (usize, usize, bool);

/// Reads one of our own boards, whose rows are split by `/`.
pub fn read(rows: &str, lattice: Lattice) -> Result<Board, BoardError> {
    let mut cells = Vec::new();
    for (row, marks) in rows.split('/').enumerate() {
        cells.extend(marks.char_indices().filter(|&(_, mark)| mark != '_').map(|(col, mark)| (row, col, mark == 'o')));
    }
    assemble(lattice, &cells).map_err(|(_, why)| why)
}

/// Draws the board with `pegs` on it.
pub fn write(board: &Board, pegs: Pegs) -> String {
    let (left, _) = board.edges();
    let mut rows = vec![String::new(); board.size().1 as usize];
    for &hole in board.holes() {
        let (row, column) = (&mut rows[hole.row as usize], (board.lattice.across(hole) - left) as usize);
        *row = format!("{row:column$}{}", if pegs & board.bit(hole) != 0 { 'o' } else { '.' });
    }
    // A blank line would be passed over.
    rows.iter().map(|row| if row.is_empty() { "_\n".to_owned() } else { format!("{row}\n") }).collect()
}

/// Whether the words are numbers or letters in order, up or down, as the labels of a grid are.
pub fn is_counting(words: &[&str]) -> bool {
    let rank = |word: &&str| match *word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(1000 + i32::from(letter)),
        _ => word.parse::<u8>().ok().map(i32::from),
    };
    let ranks: Option<Vec<_>> = words.iter().map(rank).collect();
    ranks.is_some_and(|ranks| [1, -1].iter().any(|&step| ranks.windows(2).all(|pair| pair[1] - pair[0] == step)))
}

/// Crops the cells to their bounding box. An error may name the row at fault.
pub fn assemble(lattice: Lattice, cells: &[Cell]) -> Result<Board, (Option<usize>, BoardError)> {
    let &(top, ..) = cells.first().ok_or((None, BoardError::NothingDrawn))?;
    let left = cells.iter().map(|&(_, col, _)| col).min().unwrap_or(0);
    let mut holes = Vec::new();
    for &(row, col, filled) in cells {
        if row - top >= MAX_SIDE {
            return Err((Some(row), BoardError::TooManyRows));
        } else if col - left >= MAX_SIDE {
            return Err((Some(row), BoardError::TooManyColumns));
        } else if holes.len() >= MAX_HOLES {
            return Err((Some(row), BoardError::TooManyHoles));
        }
        holes.push((Hole::new((col - left) as i8, (row - top) as i8), filled));
    }
    Ok(Board::new(lattice, &holes))
}
