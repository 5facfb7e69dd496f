//! Which steps look best. This looks at no face-down card, so the players can use it too.

use super::model::{KINGS, Model, State, Step, parents, with_twins};
use crate::games::klondike::card::{Cards, cards};

/// Steps below this are only worth trying when all else has failed.
pub const USEFUL: i16 = 0;

/// Calls `visit` with each step among `home` and `pile`, and how good it looks.
#[inline]
pub fn appraise(model: &Model, state: &State, (home, pile): (Cards, Cards), mut visit: impl FnMut(Step, i16)) {
    let bare = state.bare();
    // Cards that would let a base move: at once, or after a chain of others from the talon.
    let covering: Cards =
        cards(state.bases).filter(|&base| model.hidden_under(state, base) > 0).map(|base| base.bit()).sum();
    let king_waits = (covering | state.talon) & KINGS != 0 && !state.has_empty_pile();
    let stuck = if king_waits { state.bases } else { covering };
    let near = (parents(stuck) | with_twins(stuck & state.wanted)) & !bare;
    let (mut far, mut link) = (near, near);
    while link != 0 {
        link = parents(link & state.talon) & !bare & !far;
        far |= link;
    }
    let uncovers = |card| match model.hidden_under(state, card) {
        0 if king_waits => 400,
        0 => 20,
        hidden => 500 + 10 * i16::from(hidden),
    };
    // Lower cards of a suit that stand between a base and its foundation.
    let (mut path, mut below) = (0, stuck >> 4);
    while below != 0 {
        path |= below;
        below = (below & (state.talon | state.up)) >> 4;
    }
    let safe = state.safe();
    for card in cards(home) {
        let (bit, rank) = (card.bit(), i16::from(card.rank()));
        let merit = match () {
            () if bit & state.bases != 0 => uncovers(card).max(100) + if bit & safe != 0 { 5 } else { -5 },
            () if bit & safe != 0 => 250,
            () if bit & path != 0 => 200 - rank,
            () => 100 - rank,
        };
        visit(Step { card, goes_home: true }, merit);
    }
    for card in cards(pile) {
        let (bit, rank) = (card.bit(), i16::from(card.rank()));
        let merit = match (bit & state.talon != 0, bit & near != 0) {
            _ if bit & state.bases != 0 => uncovers(card),
            (true, true) => 350,
            (true, false) if bit & far != 0 => 320 - rank,
            (true, false) if model.is_talon_free() => -10,
            (true, false) => 50 + rank,
            (false, true) if parents(stuck) & bit != 0 && bit & safe == 0 => 150,
            (false, _) => -100 - rank,
        };
        visit(Step { card, goes_home: false }, merit);
    }
}

/// A step that can only help, if there is one. Taking a card from the talon changes which others
/// can be reached, unless all can.
#[inline]
pub fn forced(model: &Model, state: &State, home: Cards) -> Option<Step> {
    let harmless = if model.is_talon_free() { home } else { home & !state.talon };
    cards(harmless & state.safe()).next().map(|card| Step { card, goes_home: true })
}
