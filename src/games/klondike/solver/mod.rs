//! Decides a deal with every card known. See docs/klondike.md.

mod dfs;
pub(super) mod line;
pub(super) mod model;
pub(super) mod order;

use self::model::{MAX_TURNS, Model, Step};
use super::notation::Move;
use super::position::Position;
use crate::engine::coach::Finding;
use crate::engine::rng::Rng;
use crate::engine::search::Search;

pub const DEFAULT_BUDGET: u64 = 20_000_000;

pub fn solve(position: &Position, search: &mut Search) -> Finding<Move> {
    let model = position.peek();
    match decide(&model, search) {
        Finding::Win(steps) => Finding::Win(line::realise(position, &line::tidy(&model, steps))),
        Finding::Loss => Finding::Loss,
        Finding::Unknown => Finding::Unknown,
    }
}

/// A win is usually found at once or buried by an early wrong step, so short searches in shaken
/// orders take turns with ever longer ones that can prove a loss.
fn decide(model: &Model, search: &mut Search) -> Finding<Step> {
    let mut rng = Rng::new(0);
    // Whatever wins under the real rules wins with a free talon, which is far quicker to search.
    let mut free = (!model.is_talon_free()).then(|| model.clone());
    if let Some(free) = &mut free {
        (free.draw, free.start.turns_left) = (1, None);
    }
    // With more turns of the waste than a key can tell apart, running out of states proves nothing.
    let is_exact = model.start.turns_left.is_none_or(|turns| turns <= MAX_TURNS);
    let mut nodes = 2000;
    while search.remaining() > 0 {
        match search.within(nodes, |search| dfs::search(model, 0, &mut rng, search)) {
            Finding::Loss if !is_exact => break,
            Finding::Unknown => {}
            found => return found,
        }
        match free.as_ref().map(|free| search.within(nodes / 2, |search| dfs::search(free, 0, &mut rng, search))) {
            Some(Finding::Loss) => return Finding::Loss,
            Some(Finding::Win(_)) => free = None,
            _ => {}
        }
        for _ in 0..(nodes / 4000).min(search.remaining() / 2000) {
            let noise = 100 + rng.below(500);
            if let win @ Finding::Win(_) = search.within(2000, |search| dfs::search(model, noise, &mut rng, search)) {
                return win;
            }
        }
        nodes = nodes.saturating_mul(6);
    }
    match free.map(|free| dfs::search(&free, 0, &mut rng, search)) {
        Some(Finding::Loss) => Finding::Loss,
        _ => Finding::Unknown,
    }
}
