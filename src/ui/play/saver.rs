//! A match's record and its log.
//!
//! A session only ever writes to a key that it made. The first change to a game that it opened goes
//! to a new key, and the old record is deleted only if nobody has changed it since. So two tabs or
//! terminals that open the same game each keep their own. A game in a room is the exception: the room
//! keeps its copies alike, so they share one key.

use super::view::View;
use crate::engine::matches::Match;
use crate::engine::record::save::Save;
use crate::engine::record::tally::Tally;
use crate::engine::record::{Id, Kind, encode};
use crate::engine::room::copy::RoomCopy;
use crate::engine::start::Start;
use crate::engine::stats::StatsKey;
use crate::ui::kit::context::Context;
use crate::ui::kit::effect::{Change, Effect, Transfer};

#[derive(Default)]
pub struct Saver {
    record: Option<Record>,
    freshness: Freshness,
    /// Whether a move has been played since the last log.
    needs_log: bool,
    /// The tally that says only that an attempt has begun, which a later one makes needless.
    begun: Option<(Id, String)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Freshness {
    Current,
    PlaybackAdvanced,
    #[default]
    Stale,
}

struct Record {
    key: String,
    text: String,
    owner: Owner,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Owner {
    ThisSession,
    /// The game was opened from it, and another session may hold it too.
    Another,
    /// It is a kept copy, which stays as it is.
    Nobody,
}

/// How the title screen and the list of saved games name a match.
pub fn summary<G: View>(game: &Match<G>) -> String {
    format!("{}, {}", G::subtitle(game.start()), G::progress(game))
}

impl Saver {
    pub fn of(key: String, text: String, is_kept: bool) -> Self {
        let owner = if is_kept { Owner::Nobody } else { Owner::Another };
        Self { record: Some(Record { key, text, owner }), freshness: Freshness::Current, ..Self::default() }
    }

    pub fn was_opened(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.owner != Owner::ThisSession)
    }

    /// The key that the game is stored under, unless that is a kept copy's.
    pub fn key(&self) -> Option<&str> {
        self.record.as_ref().filter(|record| record.owner != Owner::Nobody).map(|record| record.key.as_str())
    }

    pub fn mark_unsaved(&mut self) {
        self.freshness = Freshness::Stale;
    }

    /// Whether the record has every move of the line.
    pub fn has_line(&self) -> bool {
        self.freshness != Freshness::Stale
    }

    /// Notes that all that has changed is how far a playback has come, which is not worth a save.
    pub fn mark_playback_advanced(&mut self) {
        self.freshness = Freshness::PlaybackAdvanced;
    }

    /// Makes the next save come, if a playback has moved on since the last.
    pub fn mark_stale_if_advanced(&mut self) {
        if self.freshness == Freshness::PlaybackAdvanced {
            self.mark_unsaved();
        }
    }

    pub fn record_length(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.text.len())
    }

    /// Notes a move that was really played, not just redone or loaded.
    pub fn mark_unlogged(&mut self) {
        self.needs_log = true;
    }

    pub fn needs_log(&self) -> bool {
        self.needs_log
    }

    /// Tells the host which game is on screen, although it has not changed.
    pub fn report_current(&self, cx: &mut Context) {
        if let Some(Record { key, text, .. }) = &self.record {
            cx.change(Change::Save { key: key.clone(), value: text.clone(), durable: false });
        }
    }

    pub fn save_if_changed<G: View>(
        &mut self,
        game: &Match<G>,
        begun: Option<G::Move>,
        copy: Option<&RoomCopy>,
        cx: &mut Context,
    ) {
        if self.has_line() {
            return;
        }
        self.freshness = Freshness::Current;
        let before = self.record.take();
        let own_key = before.as_ref().filter(|record| record.owner == Owner::ThisSession).map(|own| own.key.clone());
        let room_key = copy.filter(|copy| !copy.is_past).map(|copy| copy.invitation.key());
        let key = room_key.or(own_key).unwrap_or_else(|| cx.new_key(Kind::Game));
        let durable = copy.map_or(game.is_worth_keeping() || begun.is_some(), |copy| copy.seat.is_some());
        let begun = begun.map(|mv| game.position().write(mv));
        let mut text = encode(&Save { begun, room_copy: copy.cloned(), ..game.save(summary(game), cx.stamp()) });
        text.shrink_to_fit();
        cx.change(Change::Save { key: key.clone(), value: text.clone(), durable });
        if let Some(Record { key, text, owner: Owner::Another }) = before.filter(|before| before.key != key) {
            cx.change(Change::Forget { key, value: text });
        }
        self.record = Some(Record { key, text, owner: Owner::ThisSession });
    }

    /// Another session may have opened the same record, deleted it, and played differently.
    pub fn restore_if_deleted(&mut self, cx: &mut Context) {
        if let Some(Record { key, text, owner: Owner::ThisSession | Owner::Another }) = self.record.take() {
            cx.change(Change::Restore { key, value: text });
        }
    }

    pub fn count(&mut self, tally: Tally, cx: &mut Context) {
        let key = cx.new_key(Kind::Tally);
        let only_begins = tally.attempt.filter(|_| tally.result.is_none());
        self.store_tally(key.clone(), tally, cx);
        self.begun = only_begins.map(|attempt| (attempt, key)).or(self.begun.take());
    }

    fn store_tally(&mut self, key: String, tally: Tally, cx: &mut Context) {
        let ends = tally.result.and(tally.attempt);
        let value = encode(&Tally { at: cx.stamp(), ..tally });
        cx.change(Change::Store { key, value });
        if let Some((_, key)) = self.begun.take_if(|(attempt, _)| ends == Some(*attempt)) {
            cx.change(Change::Prune { key });
        }
    }

    /// Stores a copy that `load` can return to.
    pub fn keep_copy<G: View>(game: &Match<G>, cx: &mut Context) {
        let key = cx.new_key(Kind::Game);
        // Its own name keeps it in its own place among the saved games.
        let copy = Save { id: key.clone(), kept: true, ..game.save(summary(game), cx.stamp()) };
        cx.change(Change::Store { key, value: encode(&copy) });
    }

    /// Stores a game that a rematch has followed, where every tab would.
    pub fn keep_past<G: View>(game: &Match<G>, copy: RoomCopy, cx: &mut Context) {
        let key = format!("{}-{}", copy.invitation.key(), copy.round);
        let value = encode(&Save { room_copy: Some(copy), ..game.save(summary(game), cx.stamp()) });
        cx.change(Change::Store { key, value });
    }

    /// Hands out the log, and notes whose attempt it is, for the day that it is loaded.
    pub fn log<G: View>(&mut self, game: &Match<G>, is_asked: bool, cx: &mut Context) {
        self.needs_log = false;
        if let Some(tally) = game.tally() {
            self.store_tally(Tally::key_for_log(game.log_digest()), tally, cx);
        }
        let stem = format!("{}-{}", G::Start::GAME, game.start().variant());
        cx.effects.push(Effect::File(Transfer::Text { stem, text: game.log(), asked_as: is_asked.then_some("Moves") }));
    }
}
