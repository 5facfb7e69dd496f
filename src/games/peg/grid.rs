//! Square boards as text: grid files, and game IDs from Simon Tatham's Pegs.

use super::board::{Board, Lattice, MAX_HOLES, MAX_SIDE};
use super::hole::Hole;
use crate::engine::text::{quote, uncommented};

/// A hole: its line of the text, its column, and whether it has a peg.
type Cell = (usize, usize, bool);

/// Reads a board file: a grid, or a game ID on a line of its own.
pub fn read(text: &str) -> Result<Board, String> {
    let lines = text.lines().map(|line| uncommented(line).trim_end()).zip(1..);
    let lines: Vec<(&str, usize)> = lines.filter(|(line, _)| !line.chars().all(is_padding)).collect();
    if let Some(&(id, number)) = lines.iter().find(|(line, _)| is_id(line.trim())) {
        return read_id(id.trim()).map_err(|why| format!("line {number}: {why}"));
    }
    let rows: Vec<_> = lines.into_iter().skip_while(|(line, _)| is_title(line)).collect();
    if let Some(&(_, number)) = rows.get(4 * MAX_SIDE) {
        return Err(format!("line {number}: a board has at most {MAX_SIDE} rows"));
    }
    let rows = columns(&rows)?;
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
    assemble(&cells).map_err(|(row, why)| match row {
        Some(row) => format!("line {}: {why}", rows[row].1),
        None => why,
    })
}

/// Whether a file is meant as a board, good or bad, rather than as moves.
pub fn looks_like_board(text: &str) -> bool {
    let lines = text.lines().map(uncommented).skip_while(|line| is_title(line));
    let (marks, others) = lines
        .flat_map(str::chars)
        .filter(|&c| !is_padding(c))
        .fold((0, 0), |(marks, others), c| if "oO*._".contains(c) { (marks + 1, others) } else { (marks, others + 1) });
    marks > 2 * others + 2 || text.lines().any(|line| is_id(line.trim()))
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t' | '|')
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_separator(c) || c == '"'
}

/// A title has words in it. A row with one wrong mark is a mistake, and must not pass for one.
fn is_title(line: &str) -> bool {
    let foreign = line.chars().filter(|&c| c.is_alphanumeric() && !matches!(c, 'o' | 'O')).count();
    let marks = line.chars().filter(|c| "oO*._".contains(*c)).count();
    let distinct = line.chars().filter(char::is_ascii_alphabetic).fold(0u32, |set, c| set | 1 << (c as u32 % 32));
    foreign > marks && distinct.count_ones() > 2
}

/// One mark for each column, whether the marks stand side by side, spaced out, or in CSV cells.
fn columns(rows: &[(&str, usize)]) -> Result<Vec<(Vec<char>, usize)>, String> {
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
    for parity in [0, 1] {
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
fn assemble(cells: &[Cell]) -> Result<Board, (Option<usize>, String)> {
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
    Ok(Board::new(Lattice::Square, &holes))
}

/// Whether `text` starts like `7x7:`.
pub fn is_id(text: &str) -> bool {
    id_parts(text).is_some()
}

fn id_parts(text: &str) -> Option<(usize, usize, &str)> {
    let (size, marks) = text.split_once(':')?;
    let (cols, rows) = size.split_once(['x', 'X'])?;
    // Pegs may name the kind of board after its size, as in `7x7cross`.
    let rows = rows.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    Some((cols.parse().ok()?, rows.parse().ok()?, marks))
}

pub fn read_id(id: &str) -> Result<Board, String> {
    let (cols, rows, marks) = id_parts(id).ok_or("a game ID starts with its size, as in 7x7:")?;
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
    assemble(&cells).map_err(|(_, why)| why)
}

pub fn write_id(board: &Board) -> String {
    let (cols, rows) = board.size();
    let mark = |hole| match board.bit(hole) {
        0 => 'O',
        bit if board.start & bit != 0 => 'P',
        _ => 'H',
    };
    let marks = (0..rows).flat_map(|row| (0..cols).map(move |col| mark(Hole::new(col, row))));
    format!("{cols}x{rows}:{}", marks.collect::<String>())
}
