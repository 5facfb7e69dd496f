//! Splits a drawing's rows into cells, and finds the column of each. Every character is in a cell, or lies between
//! cells.

use super::{BoardFileError, Line};

/// What a cell holds if it is drawn, with bars or brackets, and has no mark in it.
pub const BLANK: &str = " ";
/// It follows a sign that is to be drawn in colour.
const EMOJI_STYLE: char = '\u{fe0f}';
const WORDS: [&str; 13] =
    ["-1", "peg", "marble", "true", "hole", "empty", "false", "none", "null", "nan", "off", "wall", "invalid"];
pub const OPENING: [char; 3] = ['[', '{', '('];
pub const CLOSING: [char; 3] = [']', '}', ')'];

/// A row's cells, each with its column. A cell that is not drawn is empty.
pub type Cells<'a> = Vec<(usize, &'a str)>;

pub fn of(rows: &[Line]) -> Result<Vec<Cells<'_>>, BoardFileError> {
    let texts = || rows.iter().map(|row| row.text.as_str());
    let has_separators = texts().any(|text| text.trim_matches(is_padding).contains(is_separator));
    // A tab has no width of its own, so if rows begin with different numbers of tabs or commas, those count cells.
    let indents = texts()
        .map(|text| text.chars().take_while(|&c| is_padding(c)).filter(|&c| is_separator(c) && !is_bar(c)).count());
    if has_separators || !are_equal(indents) {
        separated(rows)
    } else if texts().any(|text| text.split_whitespace().any(is_word_for_a_mark)) {
        check_words_are_flush(rows).map(|()| texts().map(|text| words(text).enumerate().collect()).collect())
    } else {
        Ok(texts().map(characters).collect())
    }
}

/// Each character has the column that it stands in.
fn characters(text: &str) -> Cells<'_> {
    let shown = text.match_indices(|c| c != EMOJI_STYLE).enumerate();
    let cells = shown.map(|(col, (at, mark))| match mark {
        BLANK if text[..at].ends_with(OPENING) && text[at + 1..].starts_with(CLOSING) => (col, BLANK),
        _ => (col, mark.trim_matches(|c| c != '"' && is_padding(c) || is_bracket(c))),
    });
    cells.collect()
}

/// Words differ in width, so where a row stands says nothing of its columns.
fn check_words_are_flush(rows: &[Line]) -> Result<(), BoardFileError> {
    let counts: Vec<_> = rows.iter().map(|row| row.text.split_whitespace().count()).collect();
    match rows.iter().find(|row| indent(row) != indent(&rows[0])) {
        Some(row) if !are_equal(counts.iter()) && !is_staircase(&counts) => Err(row.fault(BoardFileError::OutOfLine)),
        _ => Ok(()),
    }
}

/// Cells are counted from the left, as in a table. If some rows are indented, they are placed by where they stand.
fn separated(rows: &[Line]) -> Result<Vec<Cells<'_>>, BoardFileError> {
    let is_framed = rows.iter().all(|row| row.text.trim_start().starts_with(is_bar) && row.text.ends_with(is_bar));
    let mut table: Vec<_> = rows.iter().map(|row| split(&row.text, is_framed)).collect();
    let lengths: Vec<_> = table.iter().map(Vec::len).collect();
    let marks: Vec<_> = table.iter().map(|cells| cells.iter().filter(|(_, mark)| !mark.is_empty()).count()).collect();
    let is_flush = are_equal(rows.iter().map(indent)) || are_equal(rows.iter().map(|row| separators(row).next()));
    // In a program, the first row of a list may begin anywhere.
    let is_full_list = !is_framed && are_equal(lengths.iter());
    if !is_flush && !is_full_list && !is_staircase(&marks) {
        for (cells, offset) in table.iter_mut().zip(offsets(rows)?) {
            cells.iter_mut().for_each(|(col, _)| *col = 2 * *col + offset);
        }
    }
    Ok(table)
}

fn split(text: &str, is_framed: bool) -> Cells<'_> {
    let last = text.matches(is_separator).count();
    let marks =
        text.split(is_separator).map(|cell| cell.trim_matches(|c| is_padding(c) || is_bracket(c) || c == EMOJI_STYLE));
    let is_between_bars = |col| is_framed && col > 0 && col < last;
    marks
        .enumerate()
        .map(|(col, mark)| (col, if mark.is_empty() && is_between_bars(col) { BLANK } else { mark }))
        .collect()
}

/// How far each row is indented, in half cells. All cells must be of one width.
fn offsets(rows: &[Line]) -> Result<Vec<usize>, BoardFileError> {
    let widths = |row| separators(row).zip(separators(row).skip(1)).map(|(one, next)| next - one);
    let width = rows.iter().find_map(|row| widths(row).next());
    let left = rows.iter().filter_map(|row| separators(row).next()).min().unwrap_or(0);
    let offset = |row| {
        let (width, doubled) = (width?, 2 * (separators(row).next()? - left));
        (doubled % width == 0 && widths(row).all(|own| own == width)).then_some(doubled / width)
    };
    rows.iter().map(|row| offset(row).ok_or_else(|| row.fault(BoardFileError::OutOfLine))).collect()
}

/// The columns of the text in which they stand.
fn separators(row: &Line) -> impl Iterator<Item = usize> {
    row.text.chars().filter(|&c| c != EMOJI_STYLE).enumerate().filter(|&(_, c)| is_separator(c)).map(|(col, _)| col)
}

fn indent(row: &Line) -> usize {
    row.text.len() - row.text.trim_start_matches(' ').len()
}

fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// Whether rows of these lengths make a triangle, whose shape is known wherever they stand.
fn is_staircase(lengths: &[usize]) -> bool {
    lengths.len() > 2 && lengths.iter().zip(1..).all(|(&length, row)| length == row)
}

/// What stands between the spaces, separators and quotation marks of a line.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|word| !word.is_empty())
}

pub fn is_word_for_a_mark(word: &str) -> bool {
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '║' | '┃')
}

fn is_bracket(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c)
}

pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '\t') || is_bar(c)
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || is_separator(c) || c == '"'
}
