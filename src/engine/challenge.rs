//! What makes a start a challenge: a title, a note, and whether the solver may be asked.

use super::pairs::Pairs;
use super::start::StartError;
use super::user_text::{Field, UserText};

pub const HELP_KEY: &str = "help";
const HELP_IS_OFF: [(&str, bool); 4] = [("off", true), ("no", true), ("on", false), ("yes", false)];

/// The default is no challenge at all.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Challenge {
    pub title: UserText,
    pub note: UserText,
    /// It is a courtesy and not a lock: anyone can take it out of the link.
    pub is_help_off: bool,
}

impl Challenge {
    /// Whether it is one of the keys that a start of any game may have.
    pub fn has_key(key: &str) -> bool {
        [Field::Title.key(), Field::Note.key(), HELP_KEY].contains(&key)
    }

    pub fn read(pairs: &Pairs) -> Result<Self, StartError> {
        let text = |field: Field| UserText::new(field, pairs.get(field.key()).unwrap_or_default());
        let is_help_off = pairs.choice(HELP_KEY, &HELP_IS_OFF)?.unwrap_or(false);
        Ok(Self { title: text(Field::Title)?, note: text(Field::Note)?, is_help_off })
    }

    /// Adds the pairs that `read` reads back.
    pub fn write(&self, pairs: Pairs) -> Pairs {
        pairs
            .with_any(Field::Title.key(), self.title.get())
            .with_any(Field::Note.key(), self.note.get())
            .with_any(HELP_KEY, self.is_help_off.then_some("off"))
    }

    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }
}
