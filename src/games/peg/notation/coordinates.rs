//! A column letter and a row number: `d2-d4`, or `h6d` with a direction.

use super::Path;
use crate::games::peg::hole::Hole;
use crate::games::peg::lattice::Step;

pub const DIRECTIONS: [(&str, Step); 4] = [("up", (0, -1)), ("down", (0, 1)), ("left", (-1, 0)), ("right", (1, 0))];

/// Splits coordinates such as `h6` from the front of `text`.
pub fn leading_hole(text: &str) -> Option<(Hole, &str)> {
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
    let row: i8 = text[1..text.len() - rest.len()].parse().ok()?;
    Some((Hole::new((letter - b'a') as i8, row - 1), rest))
}

/// A direction, or its first letter.
pub fn step_called(way: &str) -> Option<Step> {
    let is_it = |word: &str| way.eq_ignore_ascii_case(word) || way.eq_ignore_ascii_case(&word[..1]);
    DIRECTIONS.into_iter().find(|&(word, _)| is_it(word)).map(|(_, step)| step)
}

pub(super) fn with_direction(token: &str) -> Option<Path> {
    let (from, rest) = leading_hole(token)?;
    Some(Ok(vec![from, from.offset(step_called(rest.strip_prefix('-').unwrap_or(rest))?, 2)]))
}

pub(super) fn path(token: &str) -> Option<Path> {
    let (first, mut rest) = leading_hole(token)?;
    let mut path = vec![first];
    while !rest.is_empty() {
        let (hole, after) = leading_hole(rest.strip_prefix(['-', 'x']).unwrap_or(rest))?;
        path.push(hole);
        rest = after;
    }
    (path.len() > 1).then_some(Ok(path))
}
