//! One thing that a player does in a room, and the word that it is stored and sent as.

use serde::{Deserialize, Serialize};

use crate::engine::pairs::name_of;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Deed {
    /// As the room's game writes it. Only that game's rules can tell whether it is one.
    Move(String),
    Gesture(Gesture),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Join,
    Resign,
    Offer(Offer),
    Accept(Offer),
    Decline,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Draw,
    /// To take back the asker's last move, and any reply to it.
    TakeBack,
    Rematch,
}

const WORDS: [(&str, Gesture); 9] = [
    ("join", Gesture::Join),
    ("resign", Gesture::Resign),
    ("draw?", Gesture::Offer(Offer::Draw)),
    ("draw!", Gesture::Accept(Offer::Draw)),
    ("undo?", Gesture::Offer(Offer::TakeBack)),
    ("undo!", Gesture::Accept(Offer::TakeBack)),
    ("again?", Gesture::Offer(Offer::Rematch)),
    ("again!", Gesture::Accept(Offer::Rematch)),
    ("no", Gesture::Decline),
];

impl Deed {
    pub const JOIN: Self = Self::Gesture(Gesture::Join);

    pub fn read(word: &str) -> Self {
        let gesture = WORDS.into_iter().find(|&(own, _)| own == word);
        gesture.map_or_else(|| Self::Move(word.to_owned()), |(_, gesture)| Self::Gesture(gesture))
    }

    pub fn word(&self) -> &str {
        match self {
            Self::Move(word) => word,
            Self::Gesture(gesture) => name_of(gesture, &WORDS),
        }
    }

    pub fn gesture(&self) -> Option<Gesture> {
        if let Self::Gesture(gesture) = *self { Some(gesture) } else { None }
    }
}

impl From<String> for Deed {
    fn from(word: String) -> Self {
        Self::read(&word)
    }
}

impl From<Deed> for String {
    fn from(deed: Deed) -> Self {
        deed.word().to_owned()
    }
}
