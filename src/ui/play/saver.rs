//! A match's record and its log.
//!
//! A session only ever writes to a key that it made. The first change to a game that it opened goes
//! to a new key, and the old record is deleted only if nobody has changed it since. So two tabs or
//! terminals that open the same game each keep their own.

use super::view::View;
use crate::engine::matches::Match;
use crate::engine::record::{SAVE_PREFIX, Save};
use crate::engine::start::Start;
use crate::ui::kit::context::Context;
use crate::ui::kit::effect::{Change, Effect, Transfer};
use crate::ui::kit::environment::Files;
use crate::ui::kit::shelf::Saved;

pub struct Saver {
    record: Record,
    is_stale: bool,
    /// Whether a move has been played since the last log.
    owes_log: bool,
}

enum Record {
    None,
    /// The one that the game was opened from, which another session may hold too.
    Opened(Saved),
    Own(Saved),
}

impl Default for Saver {
    fn default() -> Self {
        Self { record: Record::None, is_stale: true, owes_log: false }
    }
}

/// How the title screen and the list of saved games name a match.
pub fn summary<G: View>(game: &Match<G>) -> String {
    format!("{}, {}", G::subtitle(game.start()), G::progress(game))
}

impl Saver {
    pub fn of(opened: Saved) -> Self {
        Self { record: Record::Opened(opened), is_stale: false, owes_log: false }
    }

    pub fn was_opened(&self) -> bool {
        matches!(self.record, Record::Opened(_))
    }

    pub fn changed(&mut self) {
        self.is_stale = true;
    }

    /// Notes a move that was really played, not just redone or loaded.
    pub fn played(&mut self) {
        self.owes_log = true;
    }

    /// Tells the host which game is on screen, although it has not changed.
    pub fn claim(&self, cx: &mut Context) {
        if let Record::Opened(saved) = &self.record {
            cx.change(Change::Save { key: saved.key.clone(), value: saved.text.clone(), durable: false });
        }
    }

    pub fn save_if_changed<G: View>(&mut self, game: &mut Match<G>, cx: &mut Context) {
        game.take_tallies().iter().for_each(|tally| cx.count(tally));
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let before = std::mem::replace(&mut self.record, Record::None);
        let key = if let Record::Own(own) = &before { own.key.clone() } else { cx.new_key(SAVE_PREFIX) };
        let saved = Saved::write(key, game.save(summary(game), cx.now.date));
        let durable = !game.history().is_blank();
        cx.change(Change::Save { key: saved.key.clone(), value: saved.text.clone(), durable });
        if let Record::Opened(opened) = before
            && !opened.save.kept
        {
            cx.change(Change::Forget { key: opened.key, value: opened.text });
        }
        self.record = Record::Own(saved);
    }

    /// Saves for the last time, and logs the game where that needs no asking.
    pub fn put_away<G: View>(&mut self, game: &mut Match<G>, cx: &mut Context) {
        // Another session may have opened the same record, played on, and deleted it.
        self.is_stale |= !matches!(&self.record, Record::Opened(opened) if opened.save.kept);
        self.save_if_changed(game, cx);
        if let Record::Own(saved) = std::mem::replace(&mut self.record, Record::None)
            && !game.history().is_blank()
        {
            cx.shelf.put(saved);
        }
        if self.owes_log && game.history().at() > 0 && cx.can.files == Files::ByPath {
            self.log(game, cx);
        }
    }

    /// Keeps a copy that `load` can return to, and hands out the log.
    pub fn keep_copy<G: View>(&mut self, game: &Match<G>, cx: &mut Context) {
        let copy = Saved::write(cx.new_key(SAVE_PREFIX), Save { kept: true, ..game.save(summary(game), cx.now.date) });
        cx.change(Change::Store { key: copy.key.clone(), value: copy.text.clone() });
        cx.shelf.put(copy);
        cx.say("Kept a copy, which load brings back.");
        self.log(game, cx);
    }

    fn log<G: View>(&mut self, game: &Match<G>, cx: &mut Context) {
        self.owes_log = false;
        let stem = format!("{}-{}", G::Start::GAME, game.start().variant());
        cx.effects.push(Effect::File(Transfer::Log { stem, text: game.log() }));
    }
}
