//! The computer's replies, and hints, analysis and reviews from the table.

use super::opponent::{Level, Opponent};
use super::oracle::Oracle;
use super::position::Position;
use super::start::Start;
use super::state::Move;
use super::table::{Table, Value};
use crate::engine::advice::{Advice, Ask, Mistake, Remark, Suggestion};
use crate::engine::coach::{AdviceFor, Coach, Question};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::rng::Rng;
use crate::engine::search::Search;

/// A drawn game could go on for ever, so `solve` shows this many plies of it.
const DRAW_PLIES: usize = 24;

impl Coach for Position {
    fn advise(question: &Question<Self>, search: &mut Search) -> AdviceFor<Self> {
        let (position, rng) = (question.history.now(), &mut question.rng());
        let table = Table::get(position.rules, search);
        let oracle = Oracle::new(table, position);
        let text = format!("With best play, {} {}.", position.turn(), oracle.value().grade().in_words());
        let line = match (question.ask, question.start.opponent) {
            (Ask::Review, _) => return review(table, &question.history, &question.start, rng, search),
            (Ask::Reply, Opponent::Computer(level)) => {
                return level.choose(&oracle, rng).map_or(Advice::Nothing(text), Advice::Reply);
            }
            (Ask::Hint, _) => Vec::from_iter(Level::Perfect.choose(&oracle, rng)),
            (Ask::Solve, _) => {
                let mut position = position.clone();
                let next = || {
                    Level::Perfect.choose(&Oracle::new(table, &position), rng).filter(|&mv| position.play(mv).is_ok())
                };
                std::iter::from_fn(next).take(oracle.value().plies().map_or(DRAW_PLIES, usize::from)).collect()
            }
            _ => {
                let moves = oracle.moves();
                let grades = moves.iter().map(|&(mv, value)| (mv, value.grade())).collect();
                return Advice::Analysis { grades, text: format!("{text} {}", list(&moves)) };
            }
        };
        Advice::to(question.ask, Suggestion::new(line, text))
    }
}

/// "Wins in 3: a5-c5. Draws: b4-c4, d2-d3." `moves` are sorted by value.
pub fn list(moves: &[(Move, Value)]) -> String {
    let group = |alike: &[(Move, Value)]| {
        let names: Vec<_> = alike.iter().map(|(mv, _)| mv.to_string()).collect();
        let value = alike[0].1.grade().in_words();
        format!("{}{}: {}.", value[..1].to_ascii_uppercase(), &value[1..], names.join(", "))
    };
    moves.chunk_by(|a, b| a.1 == b.1).map(group).collect::<Vec<_>>().join(" ")
}

/// A remark on each move. One that changed the result is a mistake.
fn review(
    table: &Table,
    history: &History<Position>,
    start: &Start,
    rng: &mut Rng,
    search: &mut Search,
) -> AdviceFor<Position> {
    let (mut position, mut remarks) = (history.start().clone(), Vec::new());
    for (at, &played) in history.played().iter().enumerate() {
        let (before, mover) = (position.clone(), position.turn());
        let oracle = Oracle::new(table, &before);
        let Some((_, value)) = oracle.moves().into_iter().find(|&(mv, _)| mv == played) else { break };
        if position.play(played).is_err() || !search.step() {
            break;
        }
        let mistake = (value.verdict() != oracle.value().verdict()).then(|| {
            let slip = format!("Turn {} changed the result: {mover}'s {played} {}", at + 1, value.grade().in_words());
            // The computer's mistake is the player's chance, so that is where they are taken.
            if start.computer() == Some(mover) && position.end().is_none() {
                better(&Oracle::new(table, &position), at + 1, &format!("{slip}. Your"), rng)
            } else {
                better(&oracle, at, &format!("{slip}, but"), rng)
            }
        });
        remarks.push(Remark { grade: value.grade(), mistake: mistake.flatten() });
    }
    Advice::Annotated(remarks)
}

fn better(oracle: &Oracle, at: usize, lead: &str, rng: &mut Rng) -> Option<Mistake<Move>> {
    let best = Level::Perfect.choose(oracle, rng)?;
    Some(Mistake {
        at,
        better: Suggestion::new(vec![best], format!("{lead} {best} {}.", oracle.value().grade().in_words())),
    })
}
