//! Keys that act at once, and may turn out to have been the first letters of a word.
//!
//! `u` undoes as it is pressed. If `ndo` or `p` follows, it is taken back and joins the line, so that
//! typing a word costs nothing. If a move or another command follows, it stands.

use super::reader::Reader;
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::intent::Intent;
use crate::ui::play::AsMove;

/// As many as begin `tutorial`.
const MOST_LETTERS: usize = 3;
/// After a longer pause, in milliseconds, an unknown word is not taken to go on from the key.
const PAUSE: u64 = 2000;

#[derive(Default)]
pub struct Shortcuts {
    /// Those pressed since anything else happened, the latest last.
    pressed: Vec<Pressed>,
    /// How many of them, from the latest, have been taken back and lead the prompt's line.
    taken_back: usize,
    /// When the line was begun.
    line_began: Option<u64>,
}

struct Pressed {
    key: char,
    at: u64,
    intent: Intent,
    way_back: Intent,
}

/// What must change for the line to be read as it now seems to be meant.
pub struct Rereading {
    pub line: String,
    pub intents: Vec<Intent>,
}

impl Shortcuts {
    pub fn note(&mut self, key: char, at: u64, intent: Intent, way_back: Intent) {
        // No word begins with a doubled letter.
        if self.line_began.is_some() || self.pressed.last().is_some_and(|last| last.key == key) {
            self.forget();
        }
        self.pressed.drain(..self.pressed.len().saturating_sub(MOST_LETTERS - 1));
        self.pressed.push(Pressed { key, at, intent, way_back });
    }

    /// Returns whether a shortcut was the last thing to happen.
    pub fn forget(&mut self) -> bool {
        let was = std::mem::take(self);
        !was.pressed.is_empty() && was.line_began.is_none()
    }

    /// Looks again at the prompt's `line`, which has been edited, or `is_entered`.
    pub fn reread(&mut self, line: &str, is_entered: bool, now: u64, reader: Reader) -> Option<Rereading> {
        let typed = line.strip_prefix(&self.letters(self.taken_back));
        let Some(typed) = typed.filter(|typed| !typed.is_empty() && !self.pressed.is_empty()) else {
            self.forget();
            return None;
        };
        self.line_began.get_or_insert(now);
        let in_word = self.letters_in_word(typed, is_entered, reader);
        let was_in_word = std::mem::replace(&mut self.taken_back, in_word);
        if in_word == was_in_word {
            return None;
        }
        let in_doubt = &self.pressed[self.pressed.len() - in_word.max(was_in_word)..];
        let standing = in_doubt[..in_doubt.len() - in_word].iter().map(|pressed| pressed.intent.clone());
        let intents = in_doubt.iter().rev().map(|pressed| pressed.way_back.clone()).chain(standing);
        Some(Rereading { line: self.letters(in_word) + typed, intents: intents.collect() })
    }

    /// The latest `count` keys, as text.
    fn letters(&self, count: usize) -> String {
        self.pressed[self.pressed.len() - count..].iter().map(|pressed| pressed.key).collect()
    }

    /// How many of the keys, from the latest, are letters of the word that `typed` goes on with.
    fn letters_in_word(&self, typed: &str, is_entered: bool, reader: Reader) -> usize {
        let is_word = |line: &str| reader.knows(line) || reader.as_move(line) == AsMove::Legal;
        if let Some(count) = (1..=self.pressed.len()).find(|&count| is_word(&(self.letters(count) + typed))) {
            return count;
        }
        let is_wordy = Words::of(typed).first.chars().all(|c| c.is_alphabetic() || c == '\'');
        let stands_alone = match reader.as_move(typed) {
            AsMove::Legal | AsMove::Spelled => true,
            AsMove::Beginning if !is_entered => true,
            _ => reader.knows(typed) || !is_entered && commands::could_begin_one(typed),
        };
        if is_wordy && !stands_alone { self.in_one_breath() } else { 0 }
    }

    /// How many of the keys, from the latest, ran on into the line with no pause.
    fn in_one_breath(&self) -> usize {
        let mut next = self.line_began.unwrap_or_default();
        let runs_on = |pressed: &&Pressed| std::mem::replace(&mut next, pressed.at).saturating_sub(pressed.at) <= PAUSE;
        self.pressed.iter().rev().take_while(runs_on).count()
    }
}
