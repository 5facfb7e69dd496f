//! Works out how a peg move file is written, by playing it in each way that it could be.

mod layouts;
mod phrases;
mod words;

use std::rc::Rc;

use self::phrases::Numbers;
use super::board::{Board, Symmetry, image};
use super::lattice::Lattice;
use super::notation::{self, Notation};
use super::position::Position;
use crate::engine::game::Game;
use crate::engine::movefile::{self, OnFault, Reading};
use crate::engine::reading::fit::{Choice, choose};
use crate::engine::reading::rows::{self, Kind, Row};

/// The rows that show whether a file is worth reading on. Those of prose do not count.
const OPENING_ROWS: usize = 12;

/// One way to read a file.
struct Candidate {
    notation: Notation,
    rows: Rc<[Row]>,
    reading: Reading<Position>,
}

/// Plays a move file from `from`, in the notation that was `told` or else in the one that fits.
pub fn read(from: &Position, text: &str, told: Option<Notation>, on_fault: OnFault) -> Reading<Position> {
    let board = from.board();
    let rows = rows::of(text, &|token| notation::is_spelled_as_move(board, token));
    let play = |rows: &[Row], notation: Notation, on_fault| {
        movefile::read(from, rows, on_fault, &|position, token| match told {
            Some(_) => notation.parse(board, token),
            None => notation::parse_with(position, token, notation),
        })
    };
    let candidates_of = |rows: &[Row]| {
        let mut candidates = Vec::new();
        for numbers in [Numbers::Single, Numbers::Paired] {
            let are_single = numbers == Numbers::Single;
            for rows in layouts::of(rows, numbers).into_iter().map(Rc::<[Row]>::from) {
                for notation in worth_trying(board, &rows, told).filter(|own| are_single || own.has_pairs()) {
                    let reading = play(&rows, notation, OnFault::Stop);
                    let signs =
                        [reading.faults.is_empty(), is_usual(board, notation) && are_single, reading.end.is_won()];
                    // Each sign outweighs all those after it.
                    let likelihood = signs.into_iter().fold(0, |sum, sign| 2 * sum + i32::from(sign));
                    candidates.push((
                        reading.fit.with_likelihood(likelihood),
                        Candidate { notation, rows: Rc::clone(&rows), reading },
                    ));
                }
            }
        }
        candidates
    };
    // A file that is no game is refused by its opening alone.
    let opening = opening_of(&rows).filter(|_| on_fault == OnFault::Stop).map(candidates_of);
    let hopeless = opening.filter(|candidates| candidates.iter().all(|(_, candidate)| candidate.reading.is_hopeless));
    let (best, rival) = match choose(hopeless.unwrap_or_else(|| candidates_of(&rows)), |a, b| are_alike(from, a, b)) {
        Some(Choice::Clear(best)) => (best, None),
        Some(Choice::Likelier(best, rival)) => (best, Some(rival.notation)),
        Some(Choice::Ambiguous(a, b)) => {
            return Reading { fit: a.reading.fit, ..Reading::refused(from, ambiguity_message(from, &a, &b)) };
        }
        None => unreachable!("the plain layout is always tried"),
    };
    let mut reading = if on_fault == OnFault::Skip { play(&best.rows, best.notation, on_fault) } else { best.reading };
    let is_guess =
        told.is_none() && !reading.moves.is_empty() && (best.notation != Notation::NUMBERS || rival.is_some());
    if is_guess {
        let doubt = rival.map_or(String::new(), |rival| format!(" It also fits --notation {}.", rival.name()));
        reading.notes.insert(0, format!("Read as {}.{doubt}", best.notation.about()));
    }
    reading
}

/// There is none if it would be all of the file.
fn opening_of(rows: &[Row]) -> Option<&[Row]> {
    let mut places = (0..rows.len()).filter(|&at| matches!(rows[at].kind, Kind::Bare | Kind::Mixed));
    places.nth(OPENING_ROWS).map(|end| &rows[..end])
}

/// Scripts rely on these being told apart by the rules alone, and on no other being taken in their place.
fn is_usual(board: &Board, notation: Notation) -> bool {
    notation == Notation::NUMBERS || notation == Notation::ROW_COLUMN && board.lattice != Lattice::Triangle
}

/// The distinct notations are read along with any of the others.
fn worth_trying(board: &Board, rows: &[Row], told: Option<Notation>) -> impl Iterator<Item = Notation> {
    let tokens = || rows.iter().filter(|row| row.kind != Kind::Prose).flat_map(|row| &row.tokens);
    let is_seen = move |own: Notation| tokens().take(layouts::MAX_LOOSE_ROWS).any(|token| own.looks_like(board, token));
    let is_wanted = move |&own: &Notation| match told {
        Some(told) => own == told,
        None => own == Notation::NUMBERS || !Notation::DISTINCT.contains(&own) && is_seen(own),
    };
    Notation::ALL.into_iter().filter(is_wanted)
}

/// Mirror images are one reading, and a faulty one is no rival.
fn are_alike(from: &Position, a: &Candidate, b: &Candidate) -> bool {
    let board = from.board();
    let is_mirrored_by = |symmetry: Symmetry| {
        let mirrored = a.reading.moves.iter().map(|&jump| board.image_of_jump(&symmetry, jump));
        image(&symmetry, from.pegs()) == from.pegs() && mirrored.eq(b.reading.moves.iter().copied())
    };
    a.notation == b.notation || !b.reading.faults.is_empty() || board.symmetries().into_iter().any(is_mirrored_by)
}

fn ambiguity_message(from: &Position, a: &Candidate, b: &Candidate) -> String {
    let differs = a.reading.moves.iter().zip(&b.reading.moves).position(|(a, b)| a != b).unwrap_or_default();
    let [a_jump, b_jump] =
        [a, b].map(|own| from.write_line(own.reading.moves.get(differs..=differs).unwrap_or_default()));
    let [a, b] = [a, b].map(|own| own.notation.name());
    format!("it is legal both as {a} ({a_jump}) and as {b} ({b_jump}): choose with --notation {a} or --notation {b}")
}
