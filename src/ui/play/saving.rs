//! A game's record, its log, and its part in the statistics.
//!
//! A session only ever writes to a key that it made. The first change to a game that it opened goes
//! to a new key, and the old record is deleted only if nobody has changed it since. So two tabs or
//! terminals that open the same game each keep their own.

use super::{Play, Table};
use crate::engine::game::Game;
use crate::engine::history::History;
use crate::engine::movefile::write_log;
use crate::engine::options::Options;
use crate::engine::record::{SAVE_PREFIX, Save, VERSION};
use crate::engine::stats::Tally;
use crate::ui::context::{Context, Place};
use crate::ui::effect::Effect;
use crate::ui::shelf::Saved;
use crate::ui::view::View;

impl<V: View> Play<V> {
    pub fn restore(saved: Saved) -> Result<Self, String> {
        let Save { start, line, earlier, later, plan, marks, .. } = &saved.save;
        let options: Options = start.parse()?;
        let mut play = Self::new(History::restore(V::Game::start(&options)?, line, [earlier, later])?, options)?;
        play.plan = play.game().parse_line(plan).unwrap_or_default();
        play.marks = *marks;
        play.saved = Some(saved);
        play.unsaved = false;
        Ok(play)
    }

    fn record(&self, kept: bool, now: u64) -> Save {
        let (line, [earlier, later]) = self.history.save();
        Save {
            version: VERSION,
            start: self.options.to_string(),
            line,
            earlier,
            later,
            plan: self.game().write_line(&self.plan),
            marks: self.marks,
            kept,
            over: self.ending.is_some(),
            summary: self.summary(),
            updated: now,
        }
    }

    pub(super) fn save_if_changed(&mut self, cx: &mut Context) {
        if !std::mem::take(&mut self.unsaved) {
            return;
        }
        let (own, opened) = if self.owns_key { (self.saved.take(), None) } else { (None, self.saved.take()) };
        let key = own.map_or_else(|| cx.new_key(SAVE_PREFIX), |saved| saved.key);
        let saved = Saved::write(key, self.record(false, cx.now));
        cx.effects.push(Effect::Save {
            key: saved.key.clone(),
            value: saved.text.clone(),
            durable: !self.history.is_blank(),
        });
        if let Some(Saved { key, text, .. }) = opened.filter(|opened| !opened.save.kept) {
            cx.effects.push(Effect::Forget { key, value: text });
        }
        self.saved = Some(saved);
        self.owns_key = true;
    }

    /// Tells the host which game is on screen, although it has not changed.
    pub(super) fn claim(&self, cx: &mut Context) {
        if let Some(Saved { key, text, .. }) = self.saved.clone() {
            cx.effects.push(Effect::Save { key, value: text, durable: false });
        }
    }

    pub(super) fn put_away(&mut self, cx: &mut Context) {
        // Another session may have opened the same record, played on, and deleted it.
        self.unsaved |= self.saved.as_ref().is_some_and(|saved| !saved.save.kept);
        self.save_if_changed(cx);
        if let Some(saved) = self.saved.take().filter(|_| !self.history.is_blank()) {
            cx.shelf.put(saved);
        }
        if self.unlogged && self.history.at() > 0 && cx.place == Place::Local {
            self.log(cx);
        }
    }

    /// Keeps a copy that `load` can return to, and hands out the log.
    pub(super) fn keep_copy(&mut self, cx: &mut Context) {
        let copy = Saved::write(cx.new_key(SAVE_PREFIX), self.record(true, cx.now));
        cx.effects.push(Effect::Store { key: copy.key.clone(), value: copy.text.clone() });
        cx.shelf.put(copy);
        cx.say("Kept a copy, which load brings back.");
        self.log(cx);
    }

    fn log(&mut self, cx: &mut Context) {
        self.unlogged = false;
        let stem = format!("{}-{}", V::Game::NAME, V::variant(&self.options));
        let text = write_log(&self.options, self.history.start(), self.history.played());
        cx.effects.push(Effect::File { stem, text });
    }

    /// Notes a win that was finished by redo, as after a reload in the middle of a playback.
    pub(super) fn count_redone(&mut self, cx: &mut Context) {
        if self.marks.played && !self.marks.won && self.ending.as_ref().is_some_and(|ending| ending.won) {
            self.count(cx);
        }
    }

    /// Notes a move that was really played, not just redone or loaded.
    pub(super) fn count(&mut self, cx: &mut Context) {
        self.unlogged = true;
        let played = !std::mem::replace(&mut self.marks.played, true);
        let mut tally = Tally { played, helped: self.marks.helped, ..Tally::default() };
        if let Some(ending) = &self.ending {
            tally.won = ending.won && !std::mem::replace(&mut self.marks.won, true);
            tally.left = ending.left;
            tally.moves = ending.won.then_some(ending.moves);
        }
        if tally.played || tally.left.or(tally.moves).is_some() {
            let (game, variant) = (V::Game::NAME.to_owned(), V::variant(&self.options));
            cx.count(&Tally { version: VERSION, game, variant, ..tally });
        }
    }
}
