//! Tells the words in a board file from its rows.

use super::BoardFileError;
use super::drawing::{is_padding, is_word_for_a_mark};
use super::{Line, labels};
use crate::games::peg::board::MAX_SIDE;
use crate::games::peg::error::BoardError;

const MAX_ROWS: usize = 4 * MAX_SIDE;

/// Prose has more letters than a board has marks. A row with one wrong mark is a mistake, and must not pass for it.
pub fn is_prose(line: &str) -> bool {
    let has_cells = line.split(is_padding).filter(|word| !word.is_empty()).nth(2).is_some() && !line.contains('=');
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !(has_cells && is_word_for_a_mark(word)));
    let is_word = |word: &str| distinct(word.chars()) > 2 && word.contains(|c| !"oxphOXPH".contains(c));
    (words().any(is_word) || distinct(words().flat_map(str::chars)) > 3) && !labels::is_ruler(line)
}

/// It counts no further than four.
fn distinct(letters: impl Iterator<Item = char>) -> usize {
    let mut seen = Vec::new();
    for letter in letters.map(|letter| letter.to_ascii_lowercase()) {
        if seen.len() < 4 && !seen.contains(&letter) {
            seen.push(letter);
        }
    }
    seen.len()
}

/// Takes the words from beside each row that has some, and returns their lines.
pub fn cut_notes(rows: &mut [Line]) -> Vec<usize> {
    let plain = rows.iter().filter(|row| !is_prose(&row.text)).take(MAX_ROWS);
    let marks: String = plain.flat_map(|row| row.text.chars().take(4 * MAX_ROWS)).collect();
    let mut cut = Vec::new();
    for row in rows.iter_mut().filter(|row| is_prose(&row.text)).take(MAX_ROWS) {
        let is_foreign =
            |word: &str| 2 * word.chars().take(MAX_ROWS).filter(|&c| !marks.contains(c)).count() > word.chars().count();
        let is_in_note = |word: &str| ["=", "←"].contains(&word) || word.chars().count() > 1 && is_foreign(word);
        let words = row.text.split_inclusive(is_padding).take(4 * MAX_ROWS);
        let length = words.take_while(|word| !is_in_note(word.trim_end_matches(is_padding))).map(str::len).sum();
        let head = &row.text[..length];
        let head = head.rsplit_once("  ").map_or(head, |(row, _)| if row.trim().is_empty() { head } else { row });
        let is_ornament = row.text.ends_with(head.trim());
        if head.chars().filter(|&c| !is_padding(c)).count() > 2 && !is_ornament {
            row.text.truncate(head.len());
            cut.push(row.number);
        }
    }
    cut
}

/// A row with a word in one of its cells is a mistake, and no title.
fn is_mostly_cells(line: &str) -> bool {
    let cells = || line.split(is_padding).filter(|cell| !cell.is_empty());
    let marks = cells().filter(|cell| cell.chars().count() == 1).count();
    marks > 3 * (cells().count() - marks) && !line.contains('=') && marks < cells().count()
}

/// Moves the lines of prose before and after a drawing to `passed`.
pub fn trim_prose(rows: &mut Vec<Line>, passed: &mut Vec<usize>) -> Result<(), BoardFileError> {
    let is_apart = |row: &Line| is_prose(&row.text) && !is_mostly_cells(&row.text);
    let before = rows.iter().take_while(|row| is_apart(row) || is_underline(&row.text)).count();
    passed.extend(rows.drain(..before).map(|row| row.number));
    passed.extend(std::iter::from_fn(|| rows.pop_if(|row| is_apart(row))).map(|row| row.number));
    if let Some(row) = rows.iter().find(|row| is_prose(&row.text)) {
        return Err(row.fault(BoardFileError::WordsInDrawing(row.text.trim().to_owned())));
    }
    if rows.first().is_some_and(|first| is_size(&first.text, rows.len() - 1)) {
        rows.remove(0);
    }
    rows.get(MAX_ROWS).map_or(Ok(()), |row| Err(row.fault(BoardError::TooManyRows)))
}

/// The line under a title.
fn is_underline(line: &str) -> bool {
    line.len() > 2 && ['=', '-'].iter().any(|&dash| line.chars().all(|c| c == dash))
}

/// Whether a line such as `7 7` or `7x7` gives the size of the rows below it.
fn is_size(line: &str, rows: usize) -> bool {
    let words = line.split(|c| is_padding(c) || c == 'x').filter(|word| !word.is_empty());
    let numbers: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.len() <= 2 && rows > 2 && numbers.contains(&rows))
}
