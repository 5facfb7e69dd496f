//! The searches that run without the player's word: for the game's par, and for the coach.

use super::Play;
use super::view::View;
use crate::engine::advice::{Ask, Judgement};
use crate::engine::matches::Phase;
use crate::engine::par::{Par, Rating};
use crate::ui::kit::context::Context;
use crate::ui::kit::message::Tone;

impl<G: View> Play<G> {
    pub(super) fn start_background_search(&mut self, cx: &mut Context) {
        if self.adviser.was_displaced(cx) {
            self.start_pending_work(cx);
        }
        let is_coached = G::JUDGES && cx.preferences.coach;
        if !is_coached {
            self.adviser.keeping = None;
            if self.adviser.is_asking(Ask::Judge) {
                self.adviser.cancel(cx);
            }
        }
        let is_to_judge = is_coached && self.adviser.keeping.is_none() && matches!(self.game.phase(), Phase::ToMove(_));
        if is_to_judge && !self.adviser.is_awaited() {
            self.adviser.ask(Ask::Judge, &self.game, cx);
        } else if self.game.rating == Rating::Unknown {
            self.adviser.ask_if_idle(Ask::Par, &self.game, cx);
        }
    }

    pub(super) fn take_par(&mut self, par: Par, cx: &mut Context) {
        self.game.rating = Rating::Rated(par);
        self.saver.changed();
        // An ending that came first has said nothing of par.
        self.tell_ending(cx);
    }

    pub(super) fn take_judgement(
        &mut self,
        Judgement { keeping, is_lost, text }: Judgement<G::Move>,
        cx: &mut Context,
    ) {
        self.adviser.keeping = Some(keeping);
        if !self.game.history().attempt().helped {
            self.game.mark_helped();
            self.saver.changed();
        }
        cx.add(&text);
        if is_lost {
            cx.message.tone = Tone::Bad;
        }
    }

    /// Notes that a search has found nothing, so that it is not asked again.
    pub(super) fn take_empty_answer(&mut self, ask: Ask, why: &str, cx: &mut Context) {
        if ask == Ask::Par {
            self.game.rating = Rating::Unrated;
        } else {
            self.adviser.keeping = Some(Vec::new());
            cx.add(why);
        }
    }
}
