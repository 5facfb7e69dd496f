//! Depth-first search of the model, with a table of the states that it has seen.

use rustc_hash::FxHashSet;

use super::model::{Model, State, Step, children, with_twins};
use super::order::{appraise, forced};
use crate::engine::coach::Finding;
use crate::engine::rng::Rng;
use crate::engine::search::Search;
use crate::games::klondike::card::{Cards, DECK};

/// At nine bytes a slot, and while it doubles, the table stays under 128 MiB.
const MAX_SEEN: usize = 7_000_000;

/// Searches to the end, or until the budget is spent. `noise` shakes the order of the steps.
pub fn search(model: &Model, noise: usize, rng: &mut Rng, search: &mut Search) -> Finding<Step> {
    let mut seen = FxHashSet::default();
    // Each state on the path, the step to it, and where its untried steps begin in `untried`.
    let mut path: Vec<(State, Option<Step>, usize)> = Vec::new();
    let mut untried: Vec<(i16, Step)> = Vec::new();
    let mut next = Some((model.start, None, DECK));
    loop {
        if let Some((state, step, allowed)) = next {
            path.push((state, step, untried.len()));
            if state.is_won() {
                return Finding::Win(path.into_iter().filter_map(|(_, step, _)| step).collect());
            } else if !search.step() || seen.len() >= MAX_SEEN {
                return Finding::Unknown;
            }
            let first = untried.len();
            steps(model, &state, allowed, |step, merit| untried.push((merit + rng.below(noise) as i16, step)));
            untried[first..].sort_unstable_by_key(|&(merit, _)| merit);
        }
        let Some(&(ref state, _, first)) = path.last() else { return Finding::Loss };
        let Some((_, step)) = (untried.len() > first).then(|| untried.pop()).flatten() else {
            path.pop();
            next = None;
            continue;
        };
        let after = model.after(state, step);
        // A card from a free talon could as well wait there until it is needed, so the next step
        // must need it. That state is not marked as seen, since not all of its steps are tried.
        next = if model.is_talon_free() && !step.goes_home && state.talon & step.card.bit() != 0 {
            Some((after, Some(step), with_twins(step.card.bit())))
        } else {
            seen.insert(model.key(&after)).then_some((after, Some(step), DECK))
        };
    }
}

/// The steps worth trying. If `needed` is a pair of twins, only those that need one to be bare.
#[inline]
fn steps(model: &Model, state: &State, needed: Cards, mut visit: impl FnMut(Step, i16)) {
    let (mut home, mut pile) = model.movable(state);
    if needed != DECK {
        (home, pile) = (home & needed & state.up, pile & children(needed));
    } else if let Some(step) = forced(model, state, home) {
        return visit(step, 0);
    }
    pile &= !(state.home_tops() & state.safe());
    if model.is_talon_free() {
        pile &= !(state.talon & state.bare());
    }
    appraise(model, state, (home, pile), visit);
}
