//! Text that a player has written for others to read: a challenge's title or note, or a name.

use std::fmt::{self, Display};

use unicode_width::UnicodeWidthChar;

/// More accents on one letter than any language needs would only spill onto the lines around it.
const MAX_MARKS: usize = 2;
/// They take up room and show nothing, but are not white space.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// One line with no character that a terminal, a page or a log would obey rather than show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct UserText(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Title,
    Note,
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a {} has at most {} characters, and this one has {length}", field.key(), field.most())]
pub struct TooLong {
    field: Field,
    length: usize,
}

impl Field {
    pub const ALL: [Self; 3] = [Self::Title, Self::Note, Self::Name];

    /// Its key in a link or a record, which is also its command.
    pub fn key(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Note => "note",
            Self::Name => "name",
        }
    }

    /// In characters.
    pub fn most(self) -> usize {
        match self {
            Self::Title => 60,
            Self::Note => 200,
            Self::Name => 32,
        }
    }
}

impl UserText {
    /// Any run of white space becomes one space. Controls, direction marks and other invisible characters are dropped.
    pub fn new(field: Field, text: &str) -> Result<Self, TooLong> {
        let words: Vec<_> = text.split_whitespace().map(visible).filter(|word| !word.is_empty()).collect();
        let text = words.join(" ");
        match text.chars().count() {
            length if length > field.most() => Err(TooLong { field, length }),
            _ => Ok(Self(text)),
        }
    }

    /// There is none if it is empty.
    pub fn get(&self) -> Option<&str> {
        Some(self.0.as_str()).filter(|text| !text.is_empty())
    }

    /// In quotation marks that it cannot close, so that no part of it can pass for the program's own words.
    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.0.replace(['"', '“', '”', '„', '＂', '″'], "'"))
    }
}

impl Display for UserText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn visible(word: &str) -> String {
    // A mark needs a letter before it.
    let mut marks_allowed = 0;
    let is_kept = |c: &char| match c.width() {
        None => false,
        _ if is_format(*c) || BLANKS.contains(c) => false,
        Some(0) if marks_allowed == 0 => false,
        Some(width) => {
            marks_allowed = if width == 0 { marks_allowed - 1 } else { MAX_MARKS };
            true
        }
    };
    word.chars().filter(is_kept).collect()
}

/// Whether it only steers the layout of other text, or is for private use, as the pieces in our own font are.
pub fn is_format(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{61c}'
            | '\u{180e}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{e000}'..='\u{f8ff}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{fff9}'..='\u{fffb}'
            | '\u{e0000}'..
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(text: &str) -> String {
        UserText::new(Field::Note, text).unwrap().to_string()
    }

    #[test]
    fn only_what_can_be_seen_is_kept() {
        assert_eq!(note(" a\r\n\tb\x1b[2J\u{9b}\u{202e}c\u{2066}\u{e001}\0 \u{200b}\u{2800} "), "a b[2Jc");
        assert_eq!(note("Zoë 王 e\u{301} 🎉 <b>"), "Zoë 王 e\u{301} 🎉 <b>");
        assert_eq!(note(&format!("\u{301}e{}", "\u{301}".repeat(500))), "e\u{301}\u{301}");
    }

    #[test]
    fn a_length_is_in_characters_and_one_too_many_is_refused() {
        assert!(UserText::new(Field::Name, &"王".repeat(32)).is_ok());
        let refusal = UserText::new(Field::Name, &"王".repeat(33)).unwrap_err();
        assert_eq!(refusal.to_string(), "a name has at most 32 characters, and this one has 33");
    }
}
