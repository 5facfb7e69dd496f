//! The computer's replies, and hints and reviews from the table.

use super::opponent::{Level, Opponent};
use super::position::{End, Position};
use super::start::Start;
use super::state::Move;
use super::table::{Table, Value};
use crate::engine::advice::{Advice, Ask, Suggestion};
use crate::engine::coach::{AdviceFor, Coach, Question};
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
    fn advise(question: &Question<Self>, search: &mut Search) -> AdviceFor<Self> {
        let (position, rng) = (question.history.now(), &mut question.rng());
        let table = Table::get(position.rules, search);
        let value = value(table, position);
        let text = format!("With best play, {} {}.", position.turn(), in_words(value));
        let line = match (question.ask, question.start.opponent) {
            (Ask::Review, _) => return review(table, &question.history, &question.start, rng),
            (Ask::Reply, Opponent::Computer(level)) => {
                return level.choose(table, position.state(), rng).map_or(Advice::Nothing(text), Advice::Reply);
            }
            (Ask::Hint, _) => Vec::from_iter(best_move(table, position, rng)),
            (Ask::Solve, _) => {
                let mut position = position.clone();
                let next = || best_move(table, &position, rng).filter(|&mv| position.play(mv).is_ok());
                std::iter::from_fn(next).take(value.plies().map_or(DRAW_PLIES, usize::from)).collect()
            }
            _ => Vec::new(),
        };
        Advice::to(question.ask, Suggestion::new(line, text))
    }
}

/// The number of moves before the last one that changed the result.
fn last_slip(table: &Table, history: &History<Position>) -> Option<usize> {
    let (mut position, mut found) = (history.start().clone(), None);
    for (at, &mv) in history.played().iter().enumerate() {
        let before = value(table, &position).verdict();
        if position.play(mv).is_ok() && before != value(table, &position).back().verdict() {
            found = Some(at);
        }
    }
    found
}

/// Goes to the last slip if it was the player's, and to just after it if it was the computer's.
fn review(table: &Table, history: &History<Position>, start: &Start, rng: &mut Rng) -> AdviceFor<Position> {
    let Some(at) = last_slip(table, history) else {
        return Advice::Nothing("No move changed the result: both sides kept what they had.".to_owned());
    };
    let (before, after) = (history.position_at(at), history.position_at(at + 1));
    let (played, result) = (history.played()[at], in_words(value(table, &after).back()));
    let slip = format!("Turn {} changed the result: {}'s {played} {result}", at + 1, before.turn());
    let is_computers = start.computer() == Some(before.turn());
    let (at, position) = if is_computers { (at + 1, after) } else { (at, before) };
    let Some(best) = best_move(table, &position, rng) else { return Advice::Nothing(format!("{slip}.")) };
    let promise = in_words(value(table, &position));
    let text =
        if is_computers { format!("{slip}. Your {best} {promise}.") } else { format!("{slip}, but {best} {promise}.") };
    Advice::Review { at, better: Suggestion::new(vec![best], text) }
}
