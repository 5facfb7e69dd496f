//! Holes by number, `5-17`, or by row and column: `24-44`, `2,4-4,4` or `2,4-down`.

use super::Path;
use super::coordinates::step_called;
use crate::engine::game::Refusal;
use crate::engine::reading::tokens::is_number;
use crate::engine::text::quote;
use crate::games::peg::board::Board;
use crate::games::peg::hole::Hole;

/// What the first hole, row or column is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Zero = 0,
    One = 1,
}

pub fn is_numeric(token: &str) -> bool {
    token.contains('-') && token.split('-').all(is_number)
}

fn index(number: &str, base: Base) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(base as usize)
}

/// Numbers count `length` places, and `place` says where each is.
fn counted(token: &str, base: Base, length: usize, place: impl Fn(usize) -> Hole) -> Option<Path> {
    let (first, last) = (base as usize, length - 1 + base as usize);
    let hole = |number| match index(number, base) {
        Some(at) if at < length => Ok(place(at)),
        _ => Err(Refusal::Format(format!("holes run from {first} to {last}, not {}", quote(number)))),
    };
    is_numeric(token).then(|| token.split('-').map(hole).collect())
}

pub(super) fn numbers(board: &Board, token: &str, base: Base) -> Option<Path> {
    counted(token, base, board.holes().len(), |at| board.holes()[at])
}

/// Like `numbers`, but the places off the board are counted too.
pub(super) fn cells(board: &Board, token: &str, base: Base) -> Option<Path> {
    let (cols, rows) = (board.size().0 as usize, board.size().1 as usize);
    counted(token, base, cols * rows, |at| Hole::new((at % cols) as i8, (at / cols) as i8))
}

/// `place` takes the two numbers in the order that they are written.
pub(super) fn pairs(token: &str, base: Base, place: fn(i8, i8) -> Hole) -> Option<Path> {
    let hole = |pair: &str| {
        let (first, second) = pair.split_once(',').or(pair.split_at_checked(1).filter(|_| pair.len() == 2)).unzip();
        let line = |number: Option<&str>| i8::try_from(index(number?, base)?).ok();
        let why = || format!("{} is not a row and a column, counted from {}", quote(pair), base as usize);
        line(first).zip(line(second)).map(|(first, second)| place(first, second)).ok_or_else(|| Refusal::Format(why()))
    };
    let is_pair = |pair: &str| pair.split(',').all(is_number);
    match token.split_once('-')? {
        (from, way) if let Some(step) = step_called(way).filter(|_| is_pair(from)) => {
            Some(hole(from).map(|from| vec![from, from.offset(step, 2)]))
        }
        _ => token.split('-').all(is_pair).then(|| token.split('-').map(hole).collect()),
    }
}
