//! Moves that need no Enter, and how a move is spelled for a player who makes them so.

use super::Play;
use super::view::{Pick, View};
use crate::ui::kit::context::Context;

/// A key of a move that needs no Enter.
pub(super) struct QuickKey(pub char);

impl<G: View> Play<G> {
    /// What the player types to make a legal move.
    pub(super) fn keys_for(&self, mv: G::Move) -> String {
        let position = self.game.position();
        let quick = self.has_quick_keys.then(|| position.quick_keys(mv)).flatten();
        quick.unwrap_or_else(|| position.write(mv))
    }

    /// A legal move as a hint gives it.
    pub(super) fn suggest(&self, mv: G::Move) -> String {
        let keys = self.keys_for(mv);
        self.game.position().explain(mv).map_or(keys.clone(), |what| format!("{keys}: {what}"))
    }

    pub(super) fn take_quick_key(&mut self, &QuickKey(key): &QuickKey, cx: &mut Context) {
        // One key may stand for either of two like moves. If it is a hint's key, it makes the hint's move.
        let is_hinted = |&mv: &G::Move| self.pointer.held.piece().is_none() && self.keys_for(mv).chars().eq([key]);
        let hinted = self.adviser.hint.filter(is_hinted).map(Pick::Play);
        if let Some(pick) = hinted.or_else(|| self.game.position().pick_by_key(self.pointer.held, key))
            && self.may_move(None, cx)
        {
            self.take_pick(pick, cx);
        }
    }
}
