//! What every screen can reach: the time, chance, the player's records, and ways to speak and act.

use super::effect::{Change, Effect, Telling};
use super::environment::{Capabilities, Environment, Now};
use super::shelf::Shelf;
use crate::engine::record::{self, TALLY_PREFIX};
use crate::engine::rng::Rng;
use crate::engine::start::Chance;
use crate::engine::stats::{Stats, Tally};
use crate::engine::text::sentence;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// The progress of a search, which means nothing once it has ended.
    Working,
}

/// The words above the prompt.
#[derive(Debug, Clone, Default)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
    /// Whether the player has done nothing since it appeared.
    pub is_new: bool,
}

impl Message {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { tone, text: text.into(), is_new: true }
    }
}

pub struct Context {
    pub can: Capabilities,
    pub calm: bool,
    pub now: Now,
    pub rng: Rng,
    pub shelf: Shelf,
    pub stats: Stats,
    pub message: Message,
    pub effects: Vec<Effect>,
}

impl Context {
    pub fn new(Environment { can, calm, seed, .. }: Environment, now: Now) -> Self {
        let (shelf, stats, message, effects) = Default::default();
        Self { can, calm, now, rng: Rng::new(seed), shelf, stats, message, effects }
    }

    pub fn chance(&mut self) -> Chance<'_> {
        Chance { date: self.now.date, rng: &mut self.rng }
    }

    /// Puts `text` above the prompt, and reads it out.
    pub fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        self.message = Message::new(tone, text);
        self.announce(self.message.text.clone());
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.tell(Tone::Plain, text);
    }

    pub fn refuse(&mut self, text: impl ToString) {
        self.tell(Tone::Bad, sentence(&text.to_string()));
    }

    pub fn hush(&mut self) {
        self.message = Message::default();
    }

    /// Adds a sentence to what is above the prompt.
    pub fn add(&mut self, text: &str) {
        self.message = Message::new(self.message.tone, format!("{} {text}", self.message.text).trim_start());
        self.announce(text.to_owned());
    }

    pub fn announce(&mut self, text: String) {
        if !text.is_empty() {
            self.effects.push(Effect::Tell(Telling::Announce { text }));
        }
    }

    pub fn change(&mut self, change: Change) {
        self.effects.push(Effect::Record(change));
    }

    pub fn new_key(&mut self, prefix: &str) -> String {
        format!("{prefix}{:016x}", self.rng.next())
    }

    pub fn count(&mut self, tally: &Tally) {
        self.stats.add(tally);
        let key = self.new_key(TALLY_PREFIX);
        self.change(Change::Store { key, value: record::encode(tally) });
    }
}
