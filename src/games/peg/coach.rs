//! Hints, solutions and reviews for peg solitaire.

use super::position::Position;
use super::solver::{OnLoss, solve};
use crate::engine::advice::{Advice, Ask, Suggestion};
use crate::engine::coach::{self, AdviceFor, Coach, Finding, Question};
use crate::engine::search::{Search, Verdict};
use crate::engine::text::count;

/// A hint should come within a second, even on the largest board.
const HINT_BUDGET: u64 = 200_000;
/// Once the goal is known to be lost, a hint only looks for a decent line.
const LOST_BUDGET: u64 = 4000;

const REACHABLE: &str = "The goal is still reachable.";

impl Coach for Position {
    const WINNABLE: Option<&'static str> = Some(REACHABLE);

    fn advise(question: &Question<Self>, search: &mut Search) -> AdviceFor<Self> {
        let (ask, history) = (question.ask, &question.history);
        if ask == Ask::Review {
            return coach::review(history, "jump", |position| {
                let found = search.within(HINT_BUDGET, |search| solve(position, OnLoss::Spend(0), search));
                match found.verdict {
                    Verdict::Win => Finding::Win(found.line),
                    Verdict::Loss => Finding::Loss,
                    _ => Finding::Unknown,
                }
            });
        }
        let position = history.now();
        let found = match ask {
            Ask::Solve => search.within(5 * HINT_BUDGET, |search| solve(position, OnLoss::FindFewest, search)),
            _ => search.within(HINT_BUDGET, |search| solve(position, OnLoss::Spend(LOST_BUDGET), search)),
        };
        let pegs = count(found.pegs_left, "peg");
        let text = match (found.verdict, found.proof) {
            (Verdict::Win, _) => REACHABLE.to_owned(),
            (Verdict::Loss, Some(_)) => {
                format!("The goal is out of reach; the best possible is {pegs}.")
            }
            (Verdict::Loss, None) => format!("The goal is out of reach; the best found is {pegs}."),
            _ if found.pegs_left == 1 => "The best found is 1 peg, on another hole.".to_owned(),
            _ => format!("The best found is {pegs}."),
        };
        Advice::to(ask, Suggestion { line: found.line, text, is_plan: found.verdict == Verdict::Win })
    }
}
