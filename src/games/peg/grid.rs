//! A board drawn in text, with a mark for each hole.

use super::board::{Board, MAX_HOLES, MAX_SIDE, Pegs};
use super::hole::Hole;
use super::lattice::Lattice;
use crate::engine::text::quote;

/// A hole: its line of the text, its column, and whether it has a peg.
type Cell = (usize, usize, bool);

/// `rows` are the lines of the drawing, each with its number.
pub fn read(rows: &[(&str, usize)], lattice: Lattice) -> Result<Board, String> {
    if let Some(&(_, number)) = rows.get(4 * MAX_SIDE) {
        return Err(format!("line {number}: a board has at most {MAX_SIDE} rows"));
    }
    let rows = columns(rows, lattice)?;
    let mut cells = Vec::new();
    for (row, (marks, number)) in rows.iter().enumerate() {
        for (col, &mark) in marks.iter().enumerate() {
            match mark {
                'o' | 'O' | '*' => cells.push((row, col, true)),
                '.' => cells.push((row, col, false)),
                '_' | ' ' | '\u{a0}' => {}
                _ => {
                    let mark = quote(&mark.to_string());
                    let key = "o or * is a peg, . an empty hole, _ or a space off the board";
                    return Err(format!("line {number}: {mark} is not part of a board ({key})"));
                }
            }
        }
    }
    if lattice == Lattice::Triangle {
        unstagger(&mut cells);
    }
    assemble(lattice, &cells).map_err(|(row, why)| match row {
        Some(row) => format!("line {}: {why}", rows[row].1),
        None => why,
    })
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

/// If each row is drawn half a hole from the one above, gives the cells the columns of a triangular lattice.
fn unstagger(cells: &mut [Cell]) {
    let shade = |&(row, col, _): &Cell| (row + col) % 2;
    if cells.iter().all(|cell| shade(cell) == shade(&cells[0])) {
        cells.iter_mut().for_each(|(row, col, _)| *col = (*col + *row) / 2);
    }
}

pub fn is_mark(c: char) -> bool {
    "oO*._".contains(c)
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|')
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_separator(c) || c == '"'
}

/// One mark for each column, whether the marks stand side by side, spaced out, or in CSV cells.
fn columns(rows: &[(&str, usize)], lattice: Lattice) -> Result<Vec<(Vec<char>, usize)>, String> {
    let unquoted = |line: &str| line.replace('"', "");
    let celled = rows.iter().any(|(line, _)| line.trim_matches(is_padding).contains(is_separator));
    let mut marked = Vec::new();
    for &(line, number) in rows {
        let line = unquoted(line);
        let marks: Vec<char> = if celled {
            let cell = |cell: &str| match cell.trim().chars().collect::<Vec<_>>()[..] {
                [] => Ok(' '),
                [mark] => Ok(mark),
                _ => Err(format!("line {number}: the cell {} should hold one mark", quote(cell))),
            };
            line.split(is_separator).map(cell).collect::<Result<_, _>>()?
        } else {
            line.trim_end_matches(is_padding).trim_start_matches(is_separator).chars().collect()
        };
        marked.push((marks, number));
    }
    // If every other column is blank, no jump could go sideways, so the blanks are only spacing.
    for parity in [0, 1].into_iter().filter(|_| lattice != Lattice::Triangle) {
        let spaced = |marks: &[char]| marks.iter().skip(parity).step_by(2).all(|&mark| mark == ' ');
        if marked.iter().all(|(marks, _)| spaced(marks)) {
            for (marks, _) in &mut marked {
                *marks = marks.iter().copied().skip(1 - parity).step_by(2).collect();
            }
            break;
        }
    }
    Ok(marked)
}

/// Crops the cells to their bounding box. An error may name the row at fault.
pub fn assemble(lattice: Lattice, cells: &[Cell]) -> Result<Board, (Option<usize>, String)> {
    let top = cells.first().ok_or((None, "there is no board in it".to_owned()))?.0;
    let left = cells.iter().map(|&(_, col, _)| col).min().unwrap_or(0);
    let mut holes = Vec::new();
    for &(row, col, filled) in cells {
        let limit = match () {
            () if row - top >= MAX_SIDE => format!("{MAX_SIDE} rows"),
            () if col - left >= MAX_SIDE => format!("{MAX_SIDE} columns"),
            () if holes.len() >= MAX_HOLES => format!("{MAX_HOLES} holes"),
            () => {
                holes.push((Hole::new((col - left) as i8, (row - top) as i8), filled));
                continue;
            }
        };
        return Err((Some(row), format!("a board has at most {limit}")));
    }
    Ok(Board::new(lattice, &holes))
}
