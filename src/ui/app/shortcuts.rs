//! Keys that act with no Enter, such as `u` for undo, although words such as `undo` and `theme` begin with them.
//!
//! Such a letter goes to the prompt like any other, and does nothing until it is known to begin no word. That is
//! known when the player pauses, repeats it, or presses anything but a letter. Otherwise Enter decides:
//!
//! | Typed with no pause | Does |
//! |---|---|
//! | `undo`, `theme dark` | The command |
//! | `uh6d`, `usave` | Undoes, and then the move or the command |
//! | `then` | Nothing but the usual error |

use super::App;
use crate::term::event::{Event, Key};
use crate::ui::kit::commands::{self, Words};
use crate::ui::kit::intent::Intent;
use crate::ui::kit::screen::Shortcut;
use crate::ui::play::AsMove;

/// The milliseconds that a letter waits for another. It is longer than most gaps within a typed word.
const PAUSE: u64 = 400;
/// The same for a key that leaves a mark in the statistics. It allows for a slow typist too.
const LONG_PAUSE: u64 = 1000;
/// No word begins with more shortcut keys in a row than `tutorial` does.
const MAX_KEYS_IN_A_WORD: usize = 3;

/// What the prompt's line has to do with shortcuts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ShortcutState {
    /// Nothing: the line is only text.
    #[default]
    Idle,
    /// The line is only shortcut keys. They act at `due`, on the steady clock, unless other letters follow.
    Waiting { due: u64 },
    /// The line begins with a shortcut key, and goes on with other letters. Enter will tell what it is.
    Undecided,
    /// This key has acted, and since then the player has at most typed some text.
    Acted(char),
}

impl App {
    /// What `key` does with no Enter on the top screen. `?` works on every screen.
    pub(super) fn shortcut(&self, key: char) -> Option<Shortcut> {
        let on_screen = self.stack.top()?.shortcut(key, self.cx.preferences);
        let anywhere = || commands::on_key(key).filter(|_| !key.is_alphabetic());
        on_screen.or_else(|| Some(Shortcut { intent: anywhere()?.intent(), is_lasting: false }))
    }

    /// Sets the state after the player has edited the prompt. `was_empty` is whether that began the line.
    pub(super) fn note_edit(&mut self, key: Key, was_empty: bool) {
        let is_typed_letter = matches!(key, Key::Char(c) if c.is_alphabetic());
        let could_wait = is_typed_letter && (was_empty || self.shortcut_deadline().is_some());
        self.shortcuts = match self.shortcuts {
            _ if self.prompt.text().is_empty() => ShortcutState::Idle,
            _ if could_wait && let Some(pause) = self.pause_for_line() => {
                ShortcutState::Waiting { due: self.cx.now.steady + pause }
            }
            ShortcutState::Waiting { .. } => ShortcutState::Undecided,
            unchanged => unchanged,
        };
    }

    /// How long the line is to wait, if it is only shortcut keys.
    fn pause_for_line(&self) -> Option<u64> {
        let mut pause = PAUSE;
        for key in self.prompt.text().chars() {
            if self.shortcut(key)?.is_lasting {
                pause = LONG_PAUSE;
            }
        }
        Some(pause)
    }

    pub fn shortcut_deadline(&self) -> Option<u64> {
        if let ShortcutState::Waiting { due } = self.shortcuts { Some(due) } else { None }
    }

    /// Runs the keys that `event` shows to begin no word. Returns whether there were any.
    pub(super) fn run_shortcuts_before(&mut self, event: &Event) -> bool {
        let line = self.prompt.text();
        let keys = match (self.shortcuts, event) {
            (ShortcutState::Waiting { .. }, Event::Key(Key::Backspace)) => 0,
            (ShortcutState::Waiting { .. }, &Event::Key(Key::Char(next))) if next.is_alphabetic() => {
                usize::from(self.rules_out_a_word(line, next))
            }
            (ShortcutState::Waiting { .. }, _) => line.len(),
            (ShortcutState::Undecided, Event::Key(Key::Enter)) => self.keys_before_a_command(line),
            _ => 0,
        };
        self.run_leading_keys(keys);
        keys > 0
    }

    /// For a pause, or for input that is not from the terminal, such as a button on the page.
    pub fn run_waiting_shortcuts(&mut self) {
        if self.shortcut_deadline().is_some() {
            self.run_leading_keys(self.prompt.text().len());
        }
    }

    /// Whether no word begins with the waiting `keys` and then `next`. Klondike's `wf` is a move, and begins none.
    fn rules_out_a_word(&self, keys: &str, next: char) -> bool {
        let is_doubled = keys.len() == 1 && keys.starts_with(next);
        let is_too_long = keys.len() >= MAX_KEYS_IN_A_WORD && self.shortcut(next).is_some();
        is_doubled || is_too_long || self.reader().as_move(&format!("{keys}{next}")) == AsMove::Legal
    }

    /// How many shortcut keys an entered line has before a command or a move. It is 0 if the line is a word.
    fn keys_before_a_command(&self, line: &str) -> usize {
        let leading_keys = line.chars().take_while(|&key| self.shortcut(key).is_some()).count();
        // Shortcut keys are ASCII, so a count of them is a byte offset.
        (0..=leading_keys).find(|&keys| self.is_command_or_move(&line[keys..])).unwrap_or(0)
    }

    /// A move may be one that only an undo before it will make legal, so its spelling is enough.
    fn is_command_or_move(&self, line: &str) -> bool {
        let (reader, first_word) = (self.reader(), line.split_whitespace().next().unwrap_or_default());
        let names_a_place = first_word.chars().take(2).any(|c| c.is_ascii_digit());
        let is_move = names_a_place || reader.as_move(first_word) != AsMove::No;
        is_move || reader.knows(line) || reader.begins_with_command(line)
    }

    /// Takes so many keys from the front of the line, and runs each.
    fn run_leading_keys(&mut self, count: usize) {
        for _ in 0..count {
            // An earlier key may have changed what this one does. If it is now no shortcut, it stays as text.
            let first = self.prompt.text().chars().next();
            let Some((key, shortcut)) = first.and_then(|key| Some((key, self.shortcut(key)?))) else {
                self.shortcuts = ShortcutState::Idle;
                return;
            };
            self.prompt.remove_first();
            if self.prompt.text().is_empty() {
                self.shortcuts = ShortcutState::Acted(key);
            }
            self.dispatch(Some(shortcut.intent));
        }
    }

    /// Reads an entered line. If the player paused within a word for so long that its first letter has acted, the
    /// rest still gives the word, so that every word can be typed at any speed.
    pub(super) fn read_entered_line(&mut self, line: &str) -> Option<Intent> {
        let ShortcutState::Acted(key) = std::mem::take(&mut self.shortcuts) else { return self.reader().read(line) };
        let word = format!("{key}{line}");
        if self.is_command_or_move(line) || !self.reader().begins_with_command(&word) && !self.reader().knows(&word) {
            return self.reader().read(line);
        }
        // `u` has done what `undo` asks for.
        let is_done = commands::on_key(key).is_some_and(|command| command.is_called(&Words::of(&word).first));
        if is_done { None } else { self.reader().read(&word) }
    }
}
