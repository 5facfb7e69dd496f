//! What `App` needs of whatever fills the space between the header and the prompt.

use ratatui_core::layout::Rect;

use super::canvas::{Canvas, Spot};
use super::context::Context;
use crate::term::event::{Arrow, Key};

/// One item in the footer. Clicking it is the same as typing `line`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Button {
    pub key: String,
    pub label: String,
    pub line: String,
    /// If the footer is too narrow, the buttons with the highest numbers go first. There is a number
    /// for the wide layout, and one for the narrow.
    pub ranks: [u8; 2],
    pub focused: bool,
}

impl Button {
    pub fn new(key: &str, label: &str, line: &str) -> Self {
        Self { key: key.to_owned(), label: label.to_owned(), line: line.to_owned(), ranks: [0; 2], focused: false }
    }

    /// A button that shows the word to type.
    pub fn word(word: &str) -> Self {
        Self::new(word, "", word)
    }

    pub fn rank(self, rank: u8) -> Self {
        Self { ranks: [rank; 2], ..self }
    }

    pub fn when_narrow(self, rank: u8) -> Self {
        Self { ranks: [self.ranks[0], rank], ..self }
    }
}

/// What a screen puts around itself.
#[derive(Debug, Default)]
pub struct Chrome {
    /// The left and right of the header.
    pub heading: (&'static str, String),
    pub prompt: &'static str,
    pub buttons: Vec<Button>,
    /// Whether the footer is only a reminder, which a long message may take the place of.
    pub is_in_play: bool,
    /// "Well done" or "Game over", and whether it is good news.
    pub badge: Option<(&'static str, bool)>,
}

/// Input that the prompt has no use for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Press(Spot),
    Release(Spot),
    Wheel(Arrow),
}

pub trait Screen: Send {
    fn chrome(&self) -> Chrome;

    /// `typed` is the text at the prompt.
    fn draw(&self, canvas: &mut Canvas, area: Rect, typed: &str);

    /// The same, as lines of text for plain mode.
    fn text(&self) -> String;

    /// `area` is what `draw` would be given.
    fn input(&mut self, input: Input, area: Rect, cx: &mut Context);

    /// Offers a typed line to this screen before the commands. Returns whether it took it.
    fn line(&mut self, line: &str, cx: &mut Context) -> bool;

    /// A menu's place in its list, which it keeps when it is built again.
    fn cursor(&mut self) -> Option<&mut usize> {
        None
    }

    /// Whether `u` acts at once here, as it does in a game.
    fn has_undo(&self) -> bool {
        false
    }

    /// Whether it is only there to be read.
    fn is_page(&self) -> bool {
        false
    }
}

/// A line's first word in lower case, and the rest.
pub fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_lowercase(), rest.trim())
}
