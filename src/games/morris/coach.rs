//! The computer's replies, and hints and reviews from the table.

use super::opponent::{Level, OPPONENTS};
use super::position::{End, Position};
use super::state::Move;
use super::table::{Table, Value};
use crate::engine::coach::{Advice, Ask, Coach, Question};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::rng::Rng;
use crate::engine::search::{Search, Verdict};

/// A drawn game could go on for ever, so `solve` shows this many plies of it.
const DRAW_PLIES: usize = 24;

/// "wins in 7", counting both players' turns.
pub fn in_words(value: Value) -> String {
    match (value.verdict(), value.plies()) {
        (_, Some(0)) => "has lost".to_owned(),
        (Verdict::Win, Some(plies)) => format!("wins in {plies}"),
        (_, Some(plies)) => format!("loses in {plies}"),
        (_, None) => "draws".to_owned(),
    }
}

pub fn value(table: &Table, position: &Position) -> Value {
    if position.end() == Some(End::Repetition) { Value::DRAW } else { table.value(position.state()) }
}

/// A best move, or none if the game is over.
pub fn best_move(table: &Table, position: &Position, rng: &mut Rng) -> Option<Move> {
    Level::Perfect.choose(table, position.state(), rng).filter(|_| position.end().is_none())
}

impl Coach for Position {
    fn advise(Question { ask, options, history, mut rng }: Question<Self>, search: &mut Search) -> Advice {
        let position = history.now();
        let table = Table::get(position.rules, search);
        let value = value(table, position);
        let text = format!("With best play, {} {}.", position.turn(), in_words(value));
        let line = match ask {
            Ask::Review => return review(table, &history, &mut rng),
            Ask::Reply => {
                let level = options.choice("opponent", &OPPONENTS).ok().flatten().unwrap_or(Level::Perfect);
                Vec::from_iter(level.choose(table, position.state(), &mut rng))
            }
            Ask::Hint => Vec::from_iter(best_move(table, position, &mut rng)),
            Ask::Solve => {
                let mut position = position.clone();
                let next = || best_move(table, &position, &mut rng).filter(|&mv| position.play(mv).is_ok());
                std::iter::from_fn(next).take(value.plies().map_or(DRAW_PLIES, usize::from)).collect()
            }
            Ask::Verdict | Ask::Deal => Vec::new(),
        };
        Advice { line: position.write_line(&line), ..Advice::saying(text) }
    }
}

/// Finds the last move that changed the result: after it, the game went the way it stands now.
fn review(table: &Table, history: &History<Position>, rng: &mut Rng) -> Advice {
    let (mut position, mut found) = (history.start().clone(), None);
    for (at, &mv) in history.played().iter().enumerate() {
        let before = position.clone();
        if position.play(mv).is_ok() && value(table, &before).verdict() != value(table, &position).back().verdict() {
            found = Some((at, mv, before, value(table, &position).back()));
        }
    }
    let Some((at, played, before, result)) = found else {
        return Advice::saying("No move changed the result: both sides kept what they had.");
    };
    let better = best_move(table, &before, rng).map(|mv| mv.to_string()).unwrap_or_default();
    let (result, could) = (in_words(result), in_words(value(table, &before)));
    let text =
        format!("Turn {} changed the result: {}'s {played} {result}, but {better} {could}.", at + 1, before.turn());
    Advice { line: better, rewind: Some(at), ..Advice::saying(text) }
}
