//! A player that remembers the stock, guesses the face-down cards many times over, and takes the
//! step after which a quick greedy player does best across those guesses.

use super::Player;
use crate::engine::rng::{Rng, digest};
use crate::games::klondike::card::cards;
use crate::games::klondike::notation::Move;
use crate::games::klondike::outlook::{Way, guess, imagine, way_forward};
use crate::games::klondike::solver::line::realise;
use crate::games::klondike::solver::model::{Model, State, Step, children};
use crate::games::klondike::solver::order::{USEFUL, appraise, forced};
use crate::games::klondike::visible::Visible;

const GUESSES: usize = 120;
/// No greedy game that is getting anywhere takes more steps.
const MAX_STEPS: usize = 150;

pub struct Smart;

impl Player for Smart {
    fn moves(&mut self, seen: &Visible) -> Vec<Move> {
        // With unlimited passes, looking through the whole stock first costs nothing.
        let has_unseen = seen.talon.contains(&None);
        if has_unseen && seen.rules.passes.is_none() { vec![Move::Draw] } else { advise(seen) }
    }
}

/// The moves of one good step, or none if nothing is left to try.
pub fn advise(seen: &Visible) -> Vec<Move> {
    // Drawing leaves this seed alone, so the advice holds on the way to a card in the stock.
    let mut rng = Rng::new(digest(seen.up.iter().map(Vec::len).chain(seen.down).map(|n| n as u8).chain(seen.homes)));
    let position = imagine(seen, &mut rng);
    let model = position.peek();
    let mut plans = plans(&model);
    if seen.talon.contains(&None) {
        // Some of the talon is only a guess, so only what needs no draw is sound.
        let sound = plans.iter().map(|plan| realise(&position, plan)).find(|moves| !moves.contains(&Move::Draw));
        return sound.unwrap_or(vec![Move::Draw]);
    }
    if plans.is_empty()
        && let Way::Found(steps) = way_forward(&model)
    {
        plans.push(steps);
    }
    let mut scores = vec![0; plans.len()];
    for _ in (0..GUESSES).filter(|_| plans.len() > 1) {
        let (down, talon) = guess(seen, &mut rng);
        let model = Model::new(seen, &down, &talon);
        for (plan, score) in plans.iter().zip(&mut scores) {
            *score += play_greedily(&model, plan.iter().fold(model.start, |state, &step| model.after(&state, step)));
        }
    }
    let best = plans.iter().zip(scores).rev().max_by_key(|&(_, score)| score);
    best.map_or(Vec::new(), |(plan, _)| realise(&position, plan))
}

/// The useful steps, the best-looking first. Each is something that cannot be undone, so a game
/// ends: a card taken back from a foundation comes with the base that moves onto it.
fn plans(model: &Model) -> Vec<Vec<Step>> {
    let state = &model.start;
    let movable = model.movable(state);
    if let Some(step) = forced(model, state, movable.0) {
        return vec![vec![step]];
    }
    let mut steps = Vec::new();
    appraise(model, state, movable, |step, merit| steps.extend((merit >= USEFUL).then_some((-merit, step))));
    steps.sort_by_key(|&(demerit, _)| demerit);
    let plan = |(_, step): (i16, Step)| {
        if step.goes_home || state.home_tops() & step.card.bit() == 0 {
            return Some(vec![step]);
        }
        let after = model.after(state, step);
        let base =
            cards(after.bases & children(step.card.bit())).max_by_key(|&base| model.hidden_under(&after, base))?;
        Some(vec![step, Step { card: base, goes_home: false }])
    };
    steps.into_iter().filter_map(plan).collect()
}

/// How well always taking the best-looking step does: far more for a win than for getting close.
fn play_greedily(model: &Model, mut state: State) -> u32 {
    for _ in 0..MAX_STEPS {
        if state.face_down() == 0 && (model.is_talon_free() || state.talon.count_ones() < 3) {
            return 100;
        }
        let movable = model.movable(&state);
        let mut best = (USEFUL - 1, forced(model, &state, movable.0));
        if best.1.is_none() {
            appraise(model, &state, movable, |step, merit| {
                best = if merit > best.0 { (merit, Some(step)) } else { best }
            });
        }
        let Some(step) = best.1 else { break };
        state = model.after(&state, step);
    }
    21 - u32::from(state.face_down())
}
