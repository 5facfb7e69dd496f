//! A letter for each hole: `ex` on the two classic boards, or `D-A` from the alphabet on a small one.

use super::Path;
use crate::engine::game::Refusal;
use crate::games::peg::board::Board;

/// The holes in reading order.
const ENGLISH: &str = "abcdefghijklmnopxPONMLKJIHGFEDCBA";
const EUROPEAN: &str = "abcydefzghijklmnopxPONMLKJIHGZFEDYCBA";
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

pub(super) fn classic(board: &Board, token: &str) -> Option<Path> {
    let letters = if board.is_english() { ENGLISH } else { board.is_european().then_some(EUROPEAN)? };
    path(board, letters, token)
}

pub(super) fn alphabet(board: &Board, token: &str) -> Option<Path> {
    path(board, ALPHABET.get(..board.holes().len())?, &token.to_ascii_lowercase()).filter(|_| token.contains('-'))
}

fn path(board: &Board, letters: &str, token: &str) -> Option<Path> {
    let named: Vec<_> = token.chars().filter(|&c| c != '-').collect();
    let is_shaped = token.len() == 2 || token.split('-').all(|part| part.len() == 1);
    if !is_shaped || named.len() < 2 || !named.iter().all(char::is_ascii_alphabetic) {
        return None;
    }
    let hole = |letter: char| match letters.find(letter) {
        Some(at) => Ok(board.holes()[at]),
        None => Err(Refusal::Format(format!("no hole has the letter {letter}"))),
    };
    Some(named.into_iter().map(hole).collect())
}
