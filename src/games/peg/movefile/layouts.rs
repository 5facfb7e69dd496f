//! The different ways in which the loose rows of a peg solution can be made into moves.

use super::phrases::{self, GROUPINGS, Grouping, Numbers};
use super::words::{self, Word};
use crate::engine::reading::rows::{Kind, Row, has_word, is_typo};
use crate::engine::reading::tokens::{self, is_number};
use crate::engine::text::begins_with_cell_error;
use crate::games::peg::grid;
use crate::games::peg::notation::step_called;

/// A game has at most 127 jumps, so later rows are only read as lists.
pub const MAX_LOOSE_ROWS: usize = 2000;
const MAX_LOOSE_LENGTH: usize = 16 << 10;
/// What programs write in a cell that has no value.
const MISSING: [&str; 7] = ["nan", "na", "n/a", "null", "none", "nil", "undefined"];
/// In a list this long, even a word that could belong to a sentence is a typo.
const LONG_LIST: usize = 8;

pub fn of(rows: &[Row], numbers: Numbers) -> Vec<Vec<Row>> {
    let mut layouts = Vec::new();
    if !rows.iter().any(is_loose) {
        return if numbers == Numbers::Paired { layouts } else { vec![rows.to_vec()] };
    }
    for grouping in GROUPINGS {
        let tighten = |(at, row): (usize, &Row)| {
            let tight = (at < MAX_LOOSE_ROWS && is_loose(row)).then(|| tightened(row, grouping, numbers));
            tight.flatten().unwrap_or_else(|| row.clone())
        };
        let layout: Vec<_> = rows.iter().enumerate().map(tighten).collect();
        if !layouts.contains(&layout) {
            layouts.push(layout);
        }
    }
    layouts
}

fn is_loose(row: &Row) -> bool {
    !matches!(row.kind, Kind::Bare | Kind::Comment | Kind::Overrun) && row.text.len() <= MAX_LOOSE_LENGTH
}

/// None if the row is best left as its tokens.
fn tightened(row: &Row, grouping: Grouping, numbers: Numbers) -> Option<Row> {
    let made = |kind, tokens| Some(Row { kind, tokens, line: row.line, text: row.text.clone() });
    if is_drawing(&row.text) {
        return made(Kind::Prose, Vec::new());
    }
    if let Some(cell) = spoilt_cell(&row.text) {
        return made(Kind::Bare, vec![cell.to_owned()]);
    }
    let has_prose =
        row.text.split(|c: char| !c.is_alphanumeric()).any(|word| has_word(word) && step_called(word).is_none());
    let line = tokens::with_dashes(&row.text);
    let words = words::of(&line, has_prose);
    let has_sentences = has_prose || row.text.contains(". ") || row.text.trim_end().ends_with('.');
    if words.len() >= words::MAX_WORDS || is_list_with_typos(row) || !has_sentences && words.contains(&Word::Break) {
        return None;
    }
    let tokens = phrases::tokens(&words, grouping, numbers, has_prose);
    let is_only_labelled = row.kind == Kind::Mixed && !row.tokens.iter().any(|token| token.contains('-'));
    match () {
        () if tokens.is_empty() && has_prose && is_only_labelled => made(Kind::Prose, tokens),
        () if tokens.is_empty() || row.kind == Kind::Noted && tokens.len() <= row.tokens.len() => None,
        () if !has_prose => made(Kind::Bare, tokens),
        () if begins_with_a_move(&words) => made(Kind::Noted, tokens),
        () => made(Kind::Wordy, tokens),
    }
}

fn begins_with_a_move(words: &[Word]) -> bool {
    let mut words = words.iter().filter(|word| **word != Word::Lead);
    match (words.next(), words.next()) {
        (Some(Word::Move(_)), _) => true,
        (Some(Word::Number(_) | Word::Hole(_)), Some(second)) => !matches!(second, Word::Break | Word::Link(_)),
        _ => false,
    }
}

/// A word among the numbers in a row of a table. At either end, a word may be a label or a note, unless it stands for a
/// missing value.
fn spoilt_cell(line: &str) -> Option<&str> {
    let cells: Vec<_> =
        line.split([',', ';', '\t', '-']).map(|cell| cell.trim_matches([' ', '"', '[', ']', '(', ')'])).collect();
    let is_place = |cell: &str| cell.contains(|c: char| c.is_ascii_digit()) && !has_word(cell);
    let is_missing =
        |cell: &str| begins_with_cell_error(cell) || MISSING.iter().any(|own| own.eq_ignore_ascii_case(cell));
    let is_stray = |at: usize| {
        let is_between_numbers =
            at > 0 && is_number(cells[at - 1]) && cells.get(at + 1).is_some_and(|next| is_number(next));
        is_between_numbers && has_word(cells[at]) && !cells[at].contains(' ') && !words::is_known(cells[at])
    };
    let at = (0..cells.len()).find(|&at| is_missing(cells[at]) || is_stray(at))?;
    cells.iter().any(|cell| is_place(cell)).then_some(cells[at])
}

/// A row of a board or of its labels, as a program prints one between its moves. No jump is spelled so.
fn is_drawing(line: &str) -> bool {
    let words: Vec<_> = line.split([' ', ',', '\t']).filter(|word| !word.is_empty()).collect();
    let is_sign = |c: char| !c.is_alphanumeric() && !"->".contains(c);
    let is_in_marks = |words: &[&str], marks: &str| words.concat().chars().all(|c| is_sign(c) || marks.contains(c));
    match words[..] {
        [from, to] if is_number(from) && is_number(to) => false,
        _ if words.iter().any(|word| matches!(*word, "10" | "11" | "ox" | "Ox")) => false,
        [label, ref row @ ..] if is_number(label) && !row.is_empty() && is_in_marks(row, "oOxX") => true,
        _ => is_in_marks(&words, "oOxX01") || words.len() > 4 && grid::is_counting(&words),
    }
}

/// Whether it is a list of moves with a stray word or two, which are mistakes and not prose.
fn is_list_with_typos(row: &Row) -> bool {
    let is_stray = |run: &[String]| is_typo(run) && (row.tokens.len() > LONG_LIST || !words::is_known(&run[0]));
    let is_in_letters = |token: &str| token.len() > 1 && !token.contains(|c: char| c.is_ascii_digit());
    let moves = row.tokens.iter().filter(|token| !has_word(token) && (token.contains('-') || is_in_letters(token)));
    let runs = row.tokens.chunk_by(|a, b| has_word(a) == has_word(b));
    let mut wordy_runs = runs.filter(|run| has_word(&run[0])).peekable();
    row.kind == Kind::Mixed && moves.count() > 1 && wordy_runs.peek().is_some() && wordy_runs.all(is_stray)
}
