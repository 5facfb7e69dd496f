//! A line of moves in about a byte each: a move's place among the legal ones.
//!
//! They are put in the order of their spellings, so a link does not depend on the order that the rules find them in.

use super::BadResult;
use crate::engine::game::{Game, MAX_MOVES};
use crate::engine::sorting::sorted_by_key;

/// This byte adds its value to the place, and another follows it. Only the largest boards ever need it.
const CARRY: u8 = u8::MAX;

fn choices<G: Game>(position: &G) -> Vec<G::Move> {
    sorted_by_key(position.legal_moves(), |&mv| position.write(mv))
}

pub fn pack<G: Game>(first: &G, moves: &[G::Move]) -> Vec<u8> {
    let (mut position, mut bytes) = (first.clone(), Vec::new());
    for &mv in moves {
        let place = choices(&position).into_iter().take_while(|&choice| choice != mv).count();
        bytes.extend(std::iter::repeat_n(CARRY, place / usize::from(CARRY)));
        bytes.push((place % usize::from(CARRY)) as u8);
        _ = position.play(mv);
    }
    bytes
}

/// The moves, and the position after them.
pub fn unpack<G: Game>(mut position: G, bytes: &[u8]) -> Result<(Vec<G::Move>, G), BadResult> {
    let mut moves = Vec::new();
    for digits in bytes.split_inclusive(|&byte| byte != CARRY) {
        if moves.len() == MAX_MOVES {
            return Err(BadResult::TooManyMoves);
        }
        let place: usize = digits.iter().map(|&digit| usize::from(digit)).sum();
        let played = choices(&position).get(place).copied().filter(|&mv| position.play(mv).is_ok());
        moves.push(played.ok_or(BadResult::Move(moves.len() + 1))?);
    }
    Ok((moves, position))
}
