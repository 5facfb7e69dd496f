//! What a session asks its host to do. A page receives these as JSON; see docs/protocol.md.

use serde::{Deserialize, Serialize};

use super::chrome::PageButton;
use super::preferences::Theme;
use crate::engine::device::DeviceRequest;
use crate::engine::job::Job;
use crate::engine::record::query::Query;
use crate::engine::record::save::Save;
use crate::engine::room::{RoomName, RoomRequest};

#[derive(Debug)]
pub enum Effect {
    Record(Change),
    /// Reply to this, once the changes before it are made.
    Query(Query),
    /// Reply to this too, in its turn among the queries.
    Device(DeviceRequest),
    File(Transfer),
    Notify(Notification),
    /// Run this job instead of any earlier one.
    Search(Job),
    CancelSearch,
    /// Call `Session::read`, which may take long.
    Read,
    Room(RoomRequest),
    Quit,
}

/// A change to the player's records.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// The game on screen. It is `durable` unless it has no moves or is stored already, and then
    /// it is only worth keeping for a reload.
    Save { key: String, value: String, durable: bool },
    /// Any other record.
    Store { key: String, value: String },
    /// Store a record, unless its key holds something other than `expected`.
    Replace { key: String, value: String, expected: Option<String> },
    /// Delete a record, unless it has changed from `value` since another session holds it.
    Forget { key: String, value: String },
    /// Delete a record that is no longer needed. Like `Forget`, it does nothing while anything is unstored.
    Prune { key: String },
    /// Delete a record at the player's word.
    Delete { key: String },
    /// Store a game if it has gone, unless another copy has all of its moves.
    Restore { key: String, value: String },
}

impl Change {
    pub fn key(&self) -> &str {
        let (Self::Save { key, .. }
        | Self::Store { key, .. }
        | Self::Replace { key, .. }
        | Self::Forget { key, .. }
        | Self::Prune { key }
        | Self::Delete { key }
        | Self::Restore { key, .. }) = self;
        key
    }

    /// What its key is to hold, or none for a deletion.
    pub fn value(&self) -> Option<&str> {
        match self {
            Self::Save { value, .. }
            | Self::Store { value, .. }
            | Self::Replace { value, .. }
            | Self::Restore { value, .. } => Some(value),
            Self::Forget { .. } | Self::Prune { .. } | Self::Delete { .. } => None,
        }
    }

    /// Whether it is to be made when its key holds `held`. A game that is restored must pass `restored` too.
    pub fn applies_to(&self, held: Option<&str>) -> bool {
        match self {
            Self::Save { durable, .. } => *durable,
            Self::Store { .. } => true,
            Self::Replace { expected, .. } => held.is_none() || held == expected.as_deref(),
            Self::Forget { value, .. } => held == Some(value),
            Self::Prune { .. } | Self::Delete { .. } => held.is_some(),
            Self::Restore { .. } => held.is_none(),
        }
    }

    /// The game that it restores. It is not to be made if a stored copy has all the moves of that.
    pub fn restored(&self) -> Option<Save> {
        if let Self::Restore { key, value } = self { Save::read(key, value).ok() } else { None }
    }
}

/// A file to take in or hand out. There is a path only where the host takes files by path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Transfer {
    /// A move log or a board, to be named `stem` and the date and time.
    #[serde(rename = "file")]
    Text {
        stem: String,
        text: String,
        /// What to call it, if the player asked for it and so is told at once where it went.
        #[serde(skip)]
        asked_as: Option<&'static str>,
    },
    Load {
        path: Option<String>,
        has_copy: bool,
    },
    Export {
        path: Option<String>,
    },
    Import {
        path: Option<String>,
    },
}

/// Something for the player that is not on the screen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Notification {
    /// A line for a screen reader.
    Announce {
        text: String,
    },
    /// A menu or a page has opened, and this is its text for a screen reader.
    Show {
        title: &'static str,
        text: String,
    },
    /// A link for the clipboard, and perhaps a result to go before it.
    Share {
        link: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<String>,
    },
    #[serde(rename = "desk")]
    UnsavedInput(UnsavedInput),
    Address(PageAddress),
    /// A few words for the tab's title, or none.
    Title {
        text: String,
    },
    /// Those of the page's buttons that suit the screen.
    Buttons {
        commands: &'static [PageButton],
    },
    /// The theme that the player has chosen.
    Theme {
        theme: Theme,
    },
}

/// The parts of the link to what is on screen.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct PageAddress {
    pub query: String,
    /// For the fragment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomName>,
    /// The code that the player is being asked about, which also goes in the fragment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The code of a result that is being shown, which goes there too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// Whether an editor or a lesson is open, which the browser's Back is to leave.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub editor: bool,
}

/// What is half done at this terminal, for a page to hand back after a reload.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UnsavedInput {
    /// The line at the prompt.
    pub typed: String,
    /// The menus and pages that are open, from the bottom: each one's name, and where its cursor is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub screens: Vec<(String, usize)>,
}

impl UnsavedInput {
    pub fn heap_bytes(&self) -> usize {
        self.typed.len() + self.screens.iter().map(|(name, _)| name.len() + size_of::<(String, usize)>()).sum::<usize>()
    }
}
