//! One thing that a player does in a room, and the word that it is stored and sent as.

use serde::{Deserialize, Serialize};

use crate::engine::pairs::name_of;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum RoomAction {
    /// As the room's game writes it. Only that game's rules can tell whether it is one.
    Move(String),
    Command(RoomCommand),
}

/// Any action but a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoomCommand {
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

const WORDS: [(&str, RoomCommand); 9] = [
    ("join", RoomCommand::Join),
    ("resign", RoomCommand::Resign),
    ("draw?", RoomCommand::Offer(Offer::Draw)),
    ("draw!", RoomCommand::Accept(Offer::Draw)),
    ("undo?", RoomCommand::Offer(Offer::TakeBack)),
    ("undo!", RoomCommand::Accept(Offer::TakeBack)),
    ("again?", RoomCommand::Offer(Offer::Rematch)),
    ("again!", RoomCommand::Accept(Offer::Rematch)),
    ("no", RoomCommand::Decline),
];

impl RoomAction {
    pub const JOIN: Self = Self::Command(RoomCommand::Join);

    pub fn read(word: &str) -> Self {
        let command = WORDS.into_iter().find(|&(own, _)| own == word);
        command.map_or_else(|| Self::Move(word.to_owned()), |(_, command)| Self::Command(command))
    }

    pub fn word(&self) -> &str {
        match self {
            Self::Move(word) => word,
            Self::Command(command) => name_of(command, &WORDS),
        }
    }

    pub fn command(&self) -> Option<RoomCommand> {
        if let Self::Command(command) = *self { Some(command) } else { None }
    }
}

impl From<String> for RoomAction {
    fn from(word: String) -> Self {
        Self::read(&word)
    }
}

impl From<RoomAction> for String {
    fn from(action: RoomAction) -> Self {
        action.word().to_owned()
    }
}
