//! Keys that act with no Enter, such as `u` for undo, although words such as `undo` and `theme` begin with them.
//!
//! Such a letter goes to the prompt like any other, and does nothing until it is known to begin no word. That is
//! known when the player pauses, repeats it, or presses anything but a letter or Backspace. Otherwise Enter decides:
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
/// For so long after a key that acts at once, such as `?`, an Enter is taken to be habit. It would close the help
/// unread.
const HABIT: u64 = 2000;
/// No word begins with more shortcut keys in a row than `tutorial` does.
const MAX_KEYS_IN_A_WORD: usize = 3;

#[derive(Debug, Default)]
pub struct Shortcuts {
    line: LineState,
    /// The latest keys that have acted, if since then the player has done nothing but type.
    acted: String,
    /// When the last key was pressed, by the steady clock, if it was one that acts at once.
    acted_at_once: Option<u64>,
}

/// What the prompt's line has to do with shortcuts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum LineState {
    /// Nothing: the line is empty, or only text.
    #[default]
    Text,
    /// The line is only shortcut keys. They act at `due`, on the steady clock, unless other letters follow.
    Waiting { due: u64 },
    /// The line begins with a shortcut key, and goes on with other letters. Enter will tell what it is.
    Undecided,
}

impl Shortcuts {
    /// For when the player has done something other than type.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Whether an Enter now would only follow a key that needed none.
    pub fn makes_enter_needless(&self, now: u64) -> bool {
        !self.acted.is_empty() || self.acted_at_once.is_some_and(|at| now < at + HABIT)
    }

    pub fn note_acted_at_once(&mut self, now: u64) {
        self.acted_at_once = Some(now);
    }

    fn note_acted(&mut self, key: char) {
        if self.acted.len() == MAX_KEYS_IN_A_WORD {
            self.acted.remove(0);
        }
        self.acted.push(key);
    }
}

impl App {
    /// What `key` does with no Enter on the top screen. `?` works on every screen.
    pub(super) fn shortcut(&self, key: char) -> Option<Shortcut> {
        let on_screen = self.stack.top()?.shortcut(key, self.cx.preferences);
        let anywhere = || commands::on_key(key).filter(|_| !key.is_alphabetic());
        on_screen.or_else(|| Some(Shortcut { intent: anywhere()?.intent(), affects_statistics: false }))
    }

    /// Sets the state after the player has edited the prompt. `was_empty` is whether that began the line.
    pub(super) fn note_edit(&mut self, key: Key, was_empty: bool) {
        let is_typed_letter = matches!(key, Key::Char(c) if c.is_alphabetic());
        let could_wait = is_typed_letter && (was_empty || self.shortcut_deadline().is_some());
        self.shortcuts.line = match self.shortcuts.line {
            _ if self.prompt.text().is_empty() => LineState::Text,
            _ if could_wait && let Some(pause) = self.pause_for_line() => {
                LineState::Waiting { due: self.cx.now.steady + pause }
            }
            LineState::Waiting { .. } => LineState::Undecided,
            unchanged => unchanged,
        };
    }

    /// How long the line is to wait, if it is only shortcut keys.
    fn pause_for_line(&self) -> Option<u64> {
        let mut pause = PAUSE;
        for key in self.prompt.text().chars() {
            if self.shortcut(key)?.affects_statistics {
                pause = LONG_PAUSE;
            }
        }
        Some(pause)
    }

    pub fn shortcut_deadline(&self) -> Option<u64> {
        if let LineState::Waiting { due } = self.shortcuts.line { Some(due) } else { None }
    }

    /// Runs the keys that `event` shows to begin no word. Returns whether there were any.
    pub(super) fn run_shortcuts_before(&mut self, event: &Event) -> bool {
        let line = self.prompt.text();
        let keys = match self.shortcuts.line {
            LineState::Waiting { .. } => self.waiting_keys_released_by(event, line),
            LineState::Undecided if *event == Event::Key(Key::Enter) => self.keys_before_a_command(line),
            LineState::Undecided | LineState::Text => 0,
        };
        self.run_leading_keys(keys);
        keys > 0
    }

    fn waiting_keys_released_by(&self, event: &Event, keys: &str) -> usize {
        match *event {
            // Only the first key is known to begin no word. The others wait on, with `next`.
            Event::Key(Key::Char(next)) if next.is_alphabetic() && self.rules_out_a_word(keys, next) => 1,
            Event::Key(Key::Char(next)) if next.is_alphabetic() => 0,
            Event::Key(Key::Backspace | Key::TAB) => 0,
            _ => keys.len(),
        }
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
        let first_word = line.split_whitespace().next().unwrap_or_default();
        // As `h6` in `h6 d` does, or Klondike's `3`. No word has a digit so early.
        let names_a_place = first_word.chars().take(2).any(|c| c.is_ascii_digit());
        names_a_place || self.reader().as_move(first_word) != AsMove::No || self.is_command(line)
    }

    /// It counts even if what follows its first word is wrong, as in `theme blue`.
    fn is_command(&self, line: &str) -> bool {
        self.reader().knows(line) || self.reader().begins_with_command(line)
    }

    /// Takes so many keys from the front of the line, and runs each.
    fn run_leading_keys(&mut self, count: usize) {
        for _ in 0..count {
            // An earlier key may have changed what this one does. If it is now no shortcut, it stays as text.
            let first = self.prompt.text().chars().next();
            let Some((key, shortcut)) = first.and_then(|key| Some((key, self.shortcut(key)?))) else {
                self.shortcuts.line = LineState::Text;
                return;
            };
            self.prompt.remove_first();
            self.shortcuts.note_acted(key);
            if self.prompt.text().is_empty() {
                self.shortcuts.line = LineState::Text;
            }
            self.dispatch(Some(shortcut.intent));
        }
    }

    /// Reads an entered line. If the player paused within a word for so long that its first letters have acted, the
    /// rest still gives the word, so that every word can be typed at any speed.
    pub(super) fn read_entered_line(&mut self, line: &str) -> Option<Intent> {
        let acted = std::mem::take(&mut self.shortcuts).acted;
        if self.cx.preferences.vim_keys && acted.is_empty() && self.lacks_a_vim_letter(line) {
            return Some(Intent::refuse("with vim's keys, press : before a word that begins with h, j, k or l"));
        }
        if acted.is_empty() || self.is_command_or_move(line) {
            return self.reader().read(line);
        }
        let mut with_acted_keys = (0..acted.len()).rev().map(|first| format!("{}{line}", &acted[first..]));
        match with_acted_keys.find(|longer| self.is_command(longer)) {
            Some(word) if repeats_its_first_key(&word) => None,
            Some(word) => self.reader().read(&word),
            None => self.reader().read(line),
        }
    }

    /// Whether a line would mean something with first letters that have moved the cursor instead.
    fn lacks_a_vim_letter(&self, line: &str) -> bool {
        let means_something = |lost: &&str| self.is_command_or_move(&format!("{lost}{line}"));
        !self.is_command_or_move(line) && ["h", "j", "k", "l", "kl"].iter().any(means_something)
    }
}

/// Whether a command is the one that its first letter has just run, as `undo` is for `u`.
fn repeats_its_first_key(line: &str) -> bool {
    let command = line.chars().next().and_then(commands::on_key);
    command.is_some_and(|command| command.is_called(&Words::of(line).first))
}
