//! Hints that do not peek, and answers that do and say so.

use super::deal::Deal;
use super::players::smart;
use super::position::Position;
use super::solver::solve;
use crate::engine::coach::{self, Advice, Ask, Coach, Finding, Question};
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::search::Search;

const SOLVE_BUDGET: u64 = 3_000_000;
const REVIEW_BUDGET: u64 = 400_000;
/// A deal that is not won this quickly is passed over, so that dealing stays quick.
const DEAL_BUDGET: u64 = 100_000;
const DEAL_TRIES: usize = 1000;

impl Coach for Position {
    fn advise(Question { ask, options, history, .. }: Question<Self>, search: &mut Search) -> Advice {
        let position = history.now();
        match ask {
            Ask::Hint => match &smart::advise(position.visible())[..] {
                [] => Advice::saying("No useful move was found."),
                line => Advice { line: position.write_line(line), is_plan: true, ..Advice::default() },
            },
            Ask::Deal => winnable(&options, position, search),
            Ask::Review => {
                let advice =
                    coach::review(&history, "move", |at| search.within(REVIEW_BUDGET, |search| solve(at, search)));
                // The hints after it must not follow a line that was found by looking.
                Advice { text: format!("This looks at every card. {}", advice.text), is_plan: false, ..advice }
            }
            _ => match search.within(SOLVE_BUDGET, |search| solve(position, search)) {
                Finding::Win(line) => Advice {
                    line: position.write_line(&line),
                    ..Advice::saying("Looking at every card: this game can still be won.")
                },
                Finding::Loss => Advice::saying("Looking at every card: this game cannot be won from here."),
                Finding::Unknown => Advice::saying("Looking at every card: no win was found, but there may be one."),
            },
        }
    }
}

/// The first deal that the solver wins, counting up from the one in `options`.
fn winnable(options: &Options, first: &Position, search: &mut Search) -> Advice {
    let (name, rules) = (options.get("deal").unwrap_or_default(), first.visible().rules);
    let later = name.parse::<u128>().into_iter().flat_map(|number| number + 1..).map(|number| number.to_string());
    for name in std::iter::once(name.to_owned()).chain(later).take(DEAL_TRIES) {
        let Ok(deal) = Deal::named(&name) else { break };
        if let Finding::Win(_) = search.within(DEAL_BUDGET, |search| solve(&Position::new(deal, rules), search)) {
            let start = options.clone().with("deal", name).with("winnable", "proved");
            return Advice { start: Some(start.to_string()), ..Advice::default() };
        }
    }
    Advice::saying("No winnable deal was found. Type new to try others, or menu.")
}
