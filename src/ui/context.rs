//! What every screen can reach: the time, chance, the player's records, and ways to speak and act.

use super::effect::Effect;
use super::screen::Screen;
use super::shelf::Shelf;
use super::theme::Look;
use crate::engine::options::Options;
use crate::engine::record::{self, TALLY_PREFIX};
use crate::engine::rng::Rng;
use crate::engine::stats::{Stats, Tally};
use crate::engine::text::sentence;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    /// The player's own machine, where a path is theirs to name.
    Local,
    /// A page at this address.
    Browser(String),
}

/// What a host knows when a session starts.
#[derive(Debug, Clone)]
pub struct Setup {
    pub place: Place,
    pub look: Look,
    /// Whether the player wants no needless motion.
    pub calm: bool,
    pub seed: u64,
    pub now: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// The progress of a search, which means nothing once it has ended.
    Working,
}

/// Where a screen wants to go next.
pub(super) enum Go {
    /// Act as if this line were typed.
    Run(String),
    Start(Options),
    Open(Box<dyn Screen>),
    Back,
    /// Say this on arriving.
    Say(String),
}

pub(super) struct Context {
    pub place: Place,
    pub calm: bool,
    pub now: u64,
    pub rng: Rng,
    pub shelf: Shelf,
    pub stats: Stats,
    pub notice: (Tone, String),
    pub is_notice_new: bool,
    pub effects: Vec<Effect>,
    pub next: Vec<Go>,
}

impl Context {
    pub fn new(Setup { place, calm, seed, now, .. }: Setup) -> Self {
        let (shelf, stats, notice, effects, next) = Default::default();
        Self { place, calm, now, rng: Rng::new(seed), shelf, stats, notice, is_notice_new: true, effects, next }
    }

    /// Puts `text` above the prompt, and reads it out.
    pub fn tell(&mut self, tone: Tone, text: impl Into<String>) {
        (self.notice, self.is_notice_new) = ((tone, text.into()), true);
        self.announce(self.notice.1.clone());
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.tell(Tone::Plain, text);
    }

    pub fn refuse(&mut self, text: impl ToString) {
        self.tell(Tone::Bad, sentence(&text.to_string()));
    }

    /// Adds a sentence to what is above the prompt.
    pub fn add(&mut self, text: &str) {
        self.notice.1 = format!("{} {text}", self.notice.1).trim_start().to_owned();
        self.is_notice_new = true;
        self.announce(text.to_owned());
    }

    pub fn announce(&mut self, text: String) {
        if !text.is_empty() {
            self.effects.push(Effect::Announce { text });
        }
    }

    pub fn go(&mut self, go: Go) {
        self.next.push(go);
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.go(Go::Open(Box::new(screen)));
    }

    pub fn new_key(&mut self, prefix: &str) -> String {
        format!("{prefix}{:016x}", self.rng.next())
    }

    pub fn count(&mut self, tally: &Tally) {
        self.stats.add(tally);
        let key = self.new_key(TALLY_PREFIX);
        self.effects.push(Effect::Store { key, value: record::encode(tally) });
    }
}
