//! What can be told about a game from the cards that have been seen.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::card::{Card, DECK, Suit, cards};
use super::deal::PILES;
use super::notation::Move;
use super::position::Position;
use super::solver::line::realise;
use super::solver::model::{Model, Step};
use super::visible::Visible;
use crate::engine::rng::Rng;

/// The search for a useful move runs as keys are handled, so it gives up after this many states.
const MAX_STATES: usize = 1000;

/// The unseen cards, shuffled into the unseen places: the face-down cards, and the whole talon.
pub(super) fn guess(seen: &Visible, rng: &mut Rng) -> ([Vec<Card>; PILES], Vec<Card>) {
    let homes =
        Suit::ALL.into_iter().flat_map(|suit| (1..=seen.homes[suit as usize]).map(move |rank| Card::new(rank, suit)));
    let known = seen.up.iter().flatten().chain(seen.talon.iter().flatten()).copied().chain(homes);
    let mut unseen: Vec<_> = cards(known.fold(DECK, |left, card| left & !card.bit())).collect();
    rng.shuffle(&mut unseen);
    let down = seen.down.map(|count| unseen.split_off(unseen.len() - count));
    (down, seen.talon.iter().filter_map(|card| card.or_else(|| unseen.pop())).collect())
}

/// A game that looks just like `seen`.
pub(super) fn imagine(seen: &Visible, rng: &mut Rng) -> Position {
    let (down, talon) = guess(seen, rng);
    Position::dealt_as(seen.clone(), down, talon)
}

pub(super) enum Way {
    /// These steps turn up a card, or bring more cards home than there are now.
    Found(Vec<Step>),
    None,
    Unknown,
}

/// The shortest way to progress. It stops at the first card turned up, so never depends on one.
pub(super) fn way_forward(model: &Model) -> Way {
    let start = model.start;
    let (mut open, mut seen) = (VecDeque::from([(start, Vec::new())]), FxHashSet::default());
    while let Some((state, steps)) = open.pop_front() {
        let (home, pile) = model.movable(&state);
        let onto = |set, goes_home| cards(set).map(move |card| Step { card, goes_home });
        for step in onto(home, true).chain(onto(pile, false)) {
            let after = model.after(&state, step);
            let steps = || [&steps[..], &[step]].concat();
            if after.face_down() < start.face_down() || after.cards_home() > start.cards_home() {
                return Way::Found(steps());
            } else if seen.len() >= MAX_STATES {
                return Way::Unknown;
            } else if seen.insert(model.key(&after)) {
                open.push_back((after, steps()));
            }
        }
    }
    Way::None
}

/// Whether it is certain that no play can turn up a card or bring one more home.
pub fn is_stuck(seen: &Visible) -> bool {
    let is_known = seen.talon.iter().all(Option::is_some);
    is_known && !seen.is_won() && matches!(way_forward(&imagine(seen, &mut Rng::new(0)).peek()), Way::None)
}

/// The moves that bring every card home, once none is hidden and none need move anywhere else.
pub fn finish(position: &Position) -> Option<Vec<Move>> {
    let model = position.peek();
    let (mut state, mut steps) = (model.start, Vec::new());
    let is_known = model.is_talon_free() || position.visible().talon.iter().all(Option::is_some);
    while is_known && state.face_down() == 0 && !state.is_won() {
        let draws = |&card: &Card| (state.talon & card.bit() != 0).then(|| model.draws_to(&state, card));
        let step = Step { card: cards(model.movable(&state).0).min_by_key(draws)?, goes_home: true };
        state = model.after(&state, step);
        steps.push(step);
    }
    state.is_won().then(|| realise(position, &steps))
}
