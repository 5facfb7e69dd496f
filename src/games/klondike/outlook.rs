//! What can be told about a game from the cards that have been seen.

use super::card::{Card, DECK, cards};
use super::deal::PILES;
use super::notation::Move;
use super::position::Position;
use super::solver::dfs::{Dfs, SearchMode};
use super::solver::line::to_moves;
use super::solver::model::{Model, State, Step};
use super::visible::Visible;
use crate::engine::coach::Finding;
use crate::engine::rng::Rng;
use crate::engine::search::Search;

/// The search for a useful move runs as keys are handled, so it is bounded. No numbered deal comes near this.
const MAX_STATES: u64 = 100_000;

/// The unseen cards, shuffled into the unseen places: the face-down cards, and the whole talon.
pub(super) fn guess(seen: &Visible, rng: &mut Rng) -> ([Vec<Card>; PILES], Vec<Card>) {
    let known = seen.up.iter().flatten().chain(seen.talon.iter().flatten());
    let mut unseen: Vec<_> = cards(known.fold(DECK & !seen.home(), |left, card| left & !card.bit())).collect();
    rng.shuffle(&mut unseen);
    let down = seen.down.map(|count| unseen.split_off(unseen.len() - count));
    (down, seen.talon.iter().filter_map(|card| card.or_else(|| unseen.pop())).collect())
}

/// A game that looks just like `seen`.
pub(super) fn sample_position(seen: &Visible, rng: &mut Rng) -> Position {
    let (down, talon) = guess(seen, rng);
    Position::dealt_as(seen.clone(), down, talon)
}

/// Steps that turn up a card, or bring more cards home than there are now. They stop at the first card turned
/// up, so never depend on one.
pub(super) fn way_forward(model: &Model) -> Finding<Step> {
    let start = model.start;
    let is_progress =
        |state: &State| state.face_down < start.face_down || state.home.count_ones() > start.home.count_ones();
    Dfs::new(SearchMode::Eager).begin(model, start, 0).resume(model, is_progress, &mut Search::unmonitored(MAX_STATES))
}

/// Whether it is certain that no play can turn up a card or bring one more home.
pub fn is_stuck(seen: &Visible) -> bool {
    let is_known = seen.talon.iter().all(Option::is_some);
    is_known && !seen.is_won() && matches!(way_forward(&sample_position(seen, &mut Rng::new(0)).peek()), Finding::Loss)
}

/// The steps that bring every card home, once none is hidden and none need move anywhere else.
fn finishing_steps(position: &Position) -> Option<Vec<Step>> {
    let model = position.peek();
    let (mut state, mut steps) = (model.start, Vec::new());
    let is_known = model.is_talon_free() || position.visible().talon.iter().all(Option::is_some);
    while is_known && state.face_down == 0 && !state.is_won() {
        let draws = |&card: &Card| (state.talon & card.bit() != 0).then(|| model.draws_to(&state, card));
        let step = Step { card: cards(model.movable(&state).0).min_by_key(draws)?, goes_home: true };
        state = model.after(&state, step);
        steps.push(step);
    }
    state.is_won().then_some(steps)
}

/// Whether nothing is left to decide, so that the game finishes by itself.
pub fn is_decided(position: &Position) -> bool {
    position.visible().down == [0; PILES] && finishing_steps(position).is_some()
}

pub fn finish(position: &Position) -> Option<Vec<Move>> {
    finishing_steps(position).map(|steps| to_moves(position, &steps))
}
