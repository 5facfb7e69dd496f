//! The games' rules and solvers. They know nothing of each other, or of screens.

pub mod klondike;
pub mod morris;
pub mod peg;

use crate::engine::coach::{Advice, Job};
use crate::engine::game::Game;
use crate::engine::options::Options;
use crate::engine::search::{Progress, Search};
use crate::engine::text::sentence;

/// Runs a job within `budget` nodes. `host` hears of progress, and answers whether to go on.
pub fn advise(job: &Job, budget: u64, host: &dyn Fn(Progress) -> bool) -> Advice {
    let search = &mut Search::new(budget, host);
    let advice = job.start.parse::<Options>().and_then(|options| match options.game() {
        peg::position::Position::NAME => job.answer::<peg::position::Position>(options, search),
        morris::position::Position::NAME => job.answer::<morris::position::Position>(options, search),
        klondike::position::Position::NAME => job.answer::<klondike::position::Position>(options, search),
        _ => Err("that game has no solver".to_owned()),
    });
    advice.unwrap_or_else(|why| Advice::saying(sentence(&why)))
}
