//! A move file as lines that each stand alone, whatever it was wrapped in.

use super::{list, table};
use crate::engine::text::uncommented;

/// No more lines than this are read, nor more of one.
const MAX_LINES: usize = 30_000;
const MAX_LENGTH: usize = 1 << 17;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether words were taken out of it.
    pub was_cut: bool,
    /// Whether more follows than is read.
    pub overruns: bool,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Self {
        Self {
            number,
            text: text[..text.floor_char_boundary(MAX_LENGTH)].to_owned(),
            was_cut: false,
            overruns: text.len() > MAX_LENGTH,
        }
    }
}

/// The lines that hold anything but a comment, and then the lines that are only a comment.
pub fn of(text: &str) -> (Vec<Line>, Vec<Line>) {
    let (mut lines, mut comments) = (Vec::new(), Vec::new());
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
        let line = without_number_sign(line);
        match outside_strings(&line) {
            code if !code.trim().is_empty() && lines.len() < MAX_LINES => lines.push(Line::new(number, code)),
            code if !code.trim().is_empty() => lines[MAX_LINES - 1].overruns = true,
            code if code.trim().is_empty() && comments.len() < MAX_LINES => {
                comments.push(Line::new(number, line.trim_start_matches([' ', '\t', '#', '/'])));
            }
            _ => {}
        }
    }
    let mut lines = list::items(&lines).filter(|_| !lines.iter().any(|line| line.overruns)).unwrap_or(lines);
    table::keep_move_columns(&mut lines);
    (lines, comments)
}

/// The line without its comment. In JSON, a string may have the signs that begin one.
fn outside_strings(line: &str) -> &str {
    if line.contains("\":") && line.trim_end().ends_with(['}', ']', ',', '"']) { line } else { uncommented(line) }
}

/// In "Move #3" the sign begins no comment.
fn without_number_sign(line: &str) -> String {
    let is_label = |word: &str| word.trim().len() > 3 && word.trim().chars().all(char::is_alphabetic);
    match line.split_once('#') {
        Some((word, rest)) if is_label(word) && rest.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("{word} {rest}")
        }
        _ => line.to_owned(),
    }
}
