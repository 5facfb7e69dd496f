//! Splits a line of a peg solution into the holes that it names and the words that tie them together.

use crate::engine::reading::tokens::{self, is_number};
use crate::games::peg::notation::{leading_hole, step_called};

const FROM: [&str; 4] = ["from", "start", "source", "src"];
const OVER: [&str; 13] = [
    "over",
    "jumps",
    "via",
    "across",
    "through",
    "takes",
    "taking",
    "captures",
    "capturing",
    "removes",
    "removing",
    "middle",
    "jumped",
];
const TO: [&str; 11] = ["to", "into", "onto", "land", "lands", "landing", "end", "ends", "ending", "target", "dest"];
/// These stand between a hole and the word that says what it is, or between its row and its column.
const FILLERS: [&str; 21] = [
    "the", "peg", "marble", "hole", "position", "pos", "square", "cell", "spot", "number", "empty", "row", "col",
    "column", "in", "at", "on", "of", "x", "y", "moves",
];
/// A list of holes after one of these is a move.
const VERBS: [&str; 5] = ["move", "jump", "play", "hop", "then"];
/// The number after one of these only counts the moves.
const COUNTERS: [&str; 3] = ["step", "turn", "id"];
/// A larger number is a year or a count.
const MAX_DIGITS: usize = 3;
/// The longest game, spelled out in sentences on one line, has fewer than this.
pub const MAX_WORDS: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    From,
    Over,
    To,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Word<'a> {
    Number(&'a str),
    /// Coordinates, or a letter.
    Hole(&'a str),
    /// A whole move in one word, such as `h6d`, or a try at one.
    Move(&'a str),
    Direction(&'a str),
    /// It says what the next hole is to the jump.
    Link(Role),
    Dash,
    /// A verb, a colon or an opening bracket, which a bare list of holes may follow.
    Lead,
    /// Any other word, or the end of a sentence.
    Break,
}

/// `line` has had its arrows made into dashes.
pub fn of(line: &str, has_prose: bool) -> Vec<Word<'_>> {
    let (mut words, mut rest, mut depth, mut counted) = (Vec::new(), line, 0, None);
    while let Some(c) = rest.trim_start().chars().next().filter(|_| words.len() < MAX_WORDS) {
        rest = rest.trim_start();
        let (text, after) = rest.split_at(length_of_word(rest).max(c.len_utf8()));
        let is_joined = words.last() == Some(&Word::Dash) || after.trim_start().starts_with('-');
        let has_ended = after.is_empty() || after.starts_with(' ');
        rest = after;
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c) && depth > 0);
        match text {
            "-" => words.push(Word::Dash),
            "(" | "[" | "{" | ":" | "=" => words.push(Word::Lead),
            "." | "!" | "?" if has_ended => words.push(Word::Break),
            _ if c.is_control() => words.push(Word::Break),
            _ if !c.is_alphanumeric() => {}
            _ if depth == 0 && numbers_a_move(text, after, &words, counted) => counted = text.parse().ok(),
            _ if is_among(text, &COUNTERS) => {
                rest = after.trim_start_matches([' ', '"', ':']).trim_start_matches(|c: char| c.is_ascii_digit());
                words.push(Word::Lead);
            }
            _ => words.extend(classify(text, words.last().copied(), is_joined || !has_prose)),
        }
    }
    words
}

/// A decimal point is a part of its number.
fn length_of_word(text: &str) -> usize {
    let is_point = |at: usize| is_number(&text[..at]) && text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let end = text.char_indices().find(|&(at, c)| !(c.is_alphanumeric() || c == '.' && is_point(at)));
    end.map_or(text.len(), |(at, _)| at)
}

/// Whether it is a word that a sentence about a jump may have.
pub fn is_known(word: &str) -> bool {
    [&FROM[..], &OVER, &TO, &FILLERS, &VERBS, &COUNTERS].iter().any(|own| is_among(word, own))
        || step_called(word).is_some()
}

fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether it is the "3." before a move: the first number of its line, or the next after the one `counted`.
fn numbers_a_move(text: &str, after: &str, before: &[Word], counted: Option<usize>) -> bool {
    let is_punctuated = after.strip_prefix(['.', ':', ')']).is_some_and(|rest| rest.starts_with([' ', '\t', '(', '[']));
    let is_first = || before.iter().all(|word| matches!(word, Word::Lead | Word::Break | Word::Dash));
    let is_next = || counted.is_some_and(|last| text.parse() == Ok(last.saturating_add(1)));
    let is_landing = matches!(before.last(), Some(Word::Dash | Word::Link(_)));
    is_number(text) && is_punctuated && (is_first() || is_next() && !is_landing)
}

/// A lone letter or two is a hole or a move only where `letters_count`.
fn classify<'a>(text: &'a str, before: Option<Word>, letters_count: bool) -> Option<Word<'a>> {
    let follows_a_hole =
        matches!(before, Some(Word::Hole(hole)) if hole.len() > 1) || matches!(before, Some(Word::Number(_)));
    let is_spelled_out = text.len() > 1;
    let role = [(Role::From, &FROM[..]), (Role::Over, &OVER), (Role::To, &TO)]
        .into_iter()
        .find(|(_, own)| is_among(text, own));
    Some(match (tokens::whole(text), leading_hole(text)) {
        (number, _) if is_number(number) && number.len() <= MAX_DIGITS => Word::Number(number),
        (_, Some((_, ""))) => Word::Hole(text),
        (_, Some(_)) => Word::Move(text),
        _ if step_called(text).is_some() && (follows_a_hole || is_spelled_out) => Word::Direction(text),
        _ if let Some((role, _)) = role => Word::Link(role),
        _ if letters_count && text.len() == 1 => Word::Hole(text),
        _ if is_among(text, &FILLERS) => return None,
        _ if is_among(text, &VERBS) => Word::Lead,
        _ if letters_count && text.len() == 2 && text.is_ascii() => Word::Move(text),
        _ => Word::Break,
    })
}
