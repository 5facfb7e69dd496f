//! The one table of commands. It drives dispatch, the footer and the help.
//!
//! Typed moves begin with a-p, s, w, x or a digit, so none of those is a key that acts at once.

use super::screen::Button;

/// What the game on screen does by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Undo,
    Redo,
    Hint,
    Restart,
    Solve,
    Review,
    Verdict,
    First,
    Last,
    Replay,
    Save,
    Share,
    New,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Game(Action),
    Instructions,
    Help,
    Menu,
    Back,
    Continue,
    Saved,
    Open,
    Delete,
    Stats,
    Load,
    Export,
    Import,
    Quit,
}

pub struct Entry {
    pub command: Command,
    /// The first is the one that the help shows.
    words: &'static [&'static str],
    /// A key that acts at once when the prompt is empty.
    instant: Option<char>,
    /// Empty for a command that only buttons need.
    pub about: &'static str,
}

const fn typed(command: Command, words: &'static [&'static str], about: &'static str) -> Entry {
    Entry { command, words, instant: None, about }
}

const fn instant(key: char, command: Command, words: &'static [&'static str], about: &'static str) -> Entry {
    Entry { command, words, instant: Some(key), about }
}

use Command::Game;

pub const TABLE: [Entry; 26] = [
    instant('u', Game(Action::Undo), &["undo"], "Take back a move, or a restart"),
    instant('U', Game(Action::Redo), &["redo"], "Play it again"),
    instant('t', Game(Action::Hint), &["hint", "tip"], "Mark a good move"),
    instant('?', Command::Help, &["help"], "List the keys and commands"),
    typed(Command::Instructions, &["instructions", "i", "rules"], "Read the rules"),
    typed(Game(Action::Restart), &["restart", "r"], "Start this game again"),
    typed(Game(Action::New), &["new"], "Start another; this one stays saved"),
    typed(Game(Action::Solve), &["solve"], "Watch the solver play on; any key stops it"),
    typed(Game(Action::Review), &["review"], "Find the move that lost the game"),
    typed(Game(Action::Verdict), &["verdict", "winnable", "analyze", "analyse"], "Ask whether it can still be won"),
    typed(Game(Action::First), &["first"], "Go to the first move (Home)"),
    typed(Game(Action::Last), &["last"], "Go to the last move (End)"),
    typed(Game(Action::Replay), &["replay"], "Play the moves out, with pause, step and speed"),
    typed(Game(Action::Save), &["save"], "Keep a copy, and write the moves to a file"),
    typed(Command::Load, &["load"], "Open a file of moves, or the last copy"),
    typed(Game(Action::Share), &["share"], "Show how a friend can open this game"),
    typed(Command::Saved, &["saved", "games"], "List your saved games"),
    typed(Command::Stats, &["stats", "statistics"], "Show your results"),
    typed(Command::Export, &["export"], "Put all saves and results in one file"),
    typed(Command::Import, &["import"], "Add those from such a file"),
    typed(Command::Menu, &["menu"], "Go to the menu (Esc)"),
    typed(Command::Quit, &["quit", "q", "exit"], "Save and leave (Ctrl-C)"),
    typed(Command::Back, &["back"], ""),
    typed(Command::Continue, &["continue"], ""),
    typed(Command::Open, &["open"], ""),
    typed(Command::Delete, &["delete"], ""),
];

impl Entry {
    pub fn word(&self) -> &'static str {
        self.words[0]
    }

    /// The one letter that does the same as the word, at once or with Enter.
    pub fn key(&self) -> Option<char> {
        self.instant.or_else(|| self.words.iter().find(|word| word.len() == 1)?.chars().next())
    }
}

impl Command {
    pub fn named(word: &str) -> Option<Self> {
        let is_key = |entry: &Entry| entry.instant.is_some_and(|key| word.chars().eq([key]));
        let is_word = |entry: &Entry| entry.words.iter().any(|known| known.eq_ignore_ascii_case(word));
        TABLE.iter().find(|entry| is_key(entry) || is_word(entry)).map(|entry| entry.command)
    }

    pub fn on_key(key: char) -> Option<Self> {
        TABLE.iter().find(|entry| entry.instant == Some(key)).map(|entry| entry.command)
    }

    pub fn button(self) -> Button {
        let entry = TABLE.iter().find(|entry| entry.command == self).unwrap_or(&TABLE[0]);
        match entry.key() {
            Some(key) => Button::new(&key.to_string(), entry.word(), entry.word()),
            None => Button::word(entry.word()),
        }
    }
}
