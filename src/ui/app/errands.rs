//! What the app is waiting to hear about the player's records, and what it does on hearing.
//!
//! Replies come in the order of asking. Until the last has come, further intents wait.

use super::opening::Fallback;
use super::{App, statistics};
use crate::engine::record::query::{Query, Reply, Unreadable};
use crate::engine::record::tally::Tally;
use crate::engine::room::Invitation;
use crate::engine::text::{clipped, count, excerpt};
use crate::ui::kit::effect::Effect;
use crate::ui::kit::intent::{Destination, Source};
use crate::ui::play::News;

pub(super) enum Errand {
    /// Build this screen.
    Show(Destination, Showing),
    /// Open the game that was asked for whole.
    Resume(Fallback),
    /// Go back to the seat that was asked for, or else into the room.
    Join(Invitation),
    /// A game has started: tell of an earlier try, and delete old finished games.
    Tidy,
    /// Delete the saved game with this key, if it is still as the player saw it when they were asked.
    Delete {
        key: String,
        seen: Option<u64>,
    },
    /// Say that the game with this label is deleted, if it is gone.
    Deleted {
        label: String,
    },
    /// Say whether the copy that `save` made is stored.
    Kept,
    /// Go on with `load`, knowing whether there is a copy.
    Load(Source),
    /// If the file that was just loaded is the player's own log, it goes on as the same attempt.
    Adopt,
    /// Say if this ending beats the statistics before it.
    Praise(Tally),
    /// Tell of records that cannot be read.
    Check,
    Preferences,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Showing {
    Anew,
    /// It is on screen already, so it neither speaks nor clears the message.
    Again,
}

impl App {
    pub(super) fn ask(&mut self, query: Query, errand: Errand) {
        self.errands.push_back(errand);
        self.cx.effects.push(Effect::Ask(query));
    }

    pub fn is_waiting(&self) -> bool {
        !self.errands.is_empty()
    }

    pub(super) fn take_reply(&mut self, mut reply: Reply) -> Result<(), String> {
        let Some(errand) = self.errands.pop_front() else { return Ok(()) };
        match errand {
            Errand::Show(destination, showing) => self.show(destination, showing, reply)?,
            Errand::Resume(fallback) => self.resume_or(reply.take_record(), fallback)?,
            Errand::Join(invitation) => self.go_on_joining(invitation, reply)?,
            Errand::Preferences => self.take_preferences(reply),
            Errand::Tidy => self.tidy(&reply),
            Errand::Delete { key, seen } => self.delete(key, seen, reply)?,
            Errand::Deleted { label } => self.tell_deleted(&label, &reply)?,
            Errand::Kept => match reply.failure {
                Some(why) => self.cx.refuse(format!("no copy could be kept: {}", excerpt_of(&why))),
                None => self.cx.say("Kept a copy, which load brings back."),
            },
            Errand::Load(source) => self.go_on_loading(source, reply)?,
            Errand::Adopt => {
                let logged = reply.take_record().and_then(|(_, text)| Tally::read(&text).ok());
                if let (Some(tally), Some(game)) = (logged, &mut self.stack.game) {
                    game.hear(News::OwnLog(tally.attempt()), &mut self.cx);
                }
            }
            Errand::Praise(tally) => {
                let praise = statistics::praise(&tally, &reply.stats.row(&tally.game, &tally.variant), self.cx.today());
                if let (Some(text), Some(game)) = (praise, self.stack.showing_game()) {
                    game.hear(News::Praise(text), &mut self.cx);
                }
            }
            Errand::Check => reply.unreadable.iter().for_each(|unreadable| self.cx.refuse(describe(unreadable))),
        }
        Ok(())
    }
}

/// A host's reason, which may have come from a page.
pub(super) fn excerpt_of(why: &str) -> String {
    clipped(why, 120)
}

fn describe(Unreadable { key, why, total }: &Unreadable) -> String {
    let others = if *total > 1 { format!(" (nor {})", count(total - 1, "other")) } else { String::new() };
    format!("The saved record {} could not be read{others}: {why}. It has been kept.", excerpt(key))
}
