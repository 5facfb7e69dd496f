//! The record of one game: a start and its moves.

use serde::{Deserialize, Serialize};

use super::{BadRecord, Id, decode, format1, is_default, is_key, version_of};
use crate::engine::par::Par;
use crate::engine::room::copy::RoomCopy;
use crate::engine::text::clipped;

/// How many lines besides the current one stay within reach of undo and redo.
pub const MAX_OTHER_LINES: usize = 100;
/// Room for the longest title, and how far the game has come.
const MAX_LABEL: usize = 88;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub version: u32,
    /// Names the game in every tab and export. Records that share one are copies that went different ways.
    pub id: String,
    pub start: String,
    pub line: SavedLine,
    /// The lines that were set aside, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier: Vec<SavedLine>,
    /// The lines that redo leads back to. The next is last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub later: Vec<SavedLine>,
    /// The rest of the line that hints are following, from the undo point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: String,
    /// What a search has found for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub par: Option<Par>,
    /// The seat and the copy of the room, in a game with a friend.
    #[serde(rename = "visit", default, skip_serializing_if = "is_default")]
    pub room_copy: Option<RoomCopy>,
    /// A move that needs one more choice.
    #[serde(default, skip_serializing_if = "is_default")]
    pub begun: Option<String>,
    /// Whether a review has taken back the moves ahead, which must then outlast whatever is played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reviewing: bool,
    /// Whether the moves ahead were playing themselves to the end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finishing: bool,
    /// A copy made by `save`. Playing on from it leaves it as it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub over: bool,
    /// Whether another session opened it, took moves back and played others. It is then no longer for Continue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set_aside: bool,
    /// How the list of saved games names it.
    pub summary: String,
    /// When it last changed, in milliseconds since 1970.
    pub updated: u64,
}

/// Moves from the start, of which the first `at` are played.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLine {
    pub moves: String,
    pub at: usize,
    /// The moves, counted from 0, that are undone and redone with the one before them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub joined: Vec<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempt: Attempt,
    /// Whether its last moves are a solver's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_solver: bool,
}

/// How a line came to follow the one before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    #[default]
    Restart,
    /// It parts from that line somewhere, with the player's own moves.
    Branch,
    /// It parts from that line with a solver's moves.
    Detour,
}

/// One try at a game, from its start or a restart. It has one result, in however many copies it ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// It has none until the player has moved.
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<Id>,
    /// A solver, a pasted list or someone else's file had a part in it.
    #[serde(skip_serializing_if = "is_default")]
    pub helped: bool,
    /// Whether the statistics have been told of an ending.
    #[serde(skip_serializing_if = "is_default")]
    pub ended: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub counted: Counted,
    /// The playing time, if it has been kept from the first move.
    #[serde(skip_serializing_if = "is_default")]
    pub millis: Option<u32>,
}

/// How much of an attempt was counted in format 1, whose tallies do not name their attempts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Counted {
    #[default]
    Nothing,
    Played,
    Won,
}

/// Where an entry in a list of saved games stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    UnderWay,
    Finished,
    Kept,
    /// Unfinished, but play has gone on in another copy: one that has parted from it, or been played further
    /// and finished.
    Overtaken,
    /// It is no game, but one of the player's own boards.
    Board,
}

impl Save {
    /// Reads a record of any format. `key` is where it is stored.
    pub fn read(key: &str, text: &str) -> Result<Self, BadRecord> {
        let save: Self = if version_of(text)? == 1 { format1::save(key, text)? } else { decode(text)? };
        let is_sound = is_key(&save.id) && save.earlier.len() + save.later.len() <= MAX_OTHER_LINES;
        if is_sound { Ok(save) } else { Err(BadRecord::Damaged) }
    }

    pub fn state(&self) -> State {
        match self {
            Self { kept: true, .. } => State::Kept,
            Self { over: true, .. } => State::Finished,
            Self { set_aside: true, .. } => State::Overtaken,
            _ => State::UnderWay,
        }
    }

    /// How far it has been played, over all its attempts.
    pub fn reach(&self) -> usize {
        self.earlier.iter().fold(self.line.at, |sum, line| sum.saturating_add(line.at))
    }

    /// Whether this is a copy of `other` that has every move which the player made there.
    pub fn covers(&self, other: &Self) -> bool {
        let mut players_own = other.lines().filter(|line| line.origin != Origin::Detour);
        self.id == other.id && players_own.all(|wanted| self.lines().any(|line| line.begins_with(wanted)))
    }

    fn lines(&self) -> impl Iterator<Item = &SavedLine> {
        self.earlier.iter().chain([&self.line]).chain(&self.later)
    }
}

impl SavedLine {
    fn begins_with(&self, other: &Self) -> bool {
        let rest = self.moves.strip_prefix(&other.moves);
        other.moves.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    }
}

/// A summary, which came from storage and so is not trusted, made fit to show.
pub fn label(summary: &str) -> String {
    clipped(summary, MAX_LABEL)
}

/// A save, with the key and the text that it is stored as.
#[derive(Debug, Clone)]
pub struct Stored {
    pub key: String,
    pub text: String,
    pub save: Save,
}

impl Stored {
    pub fn read(key: String, text: String) -> Result<Self, BadRecord> {
        Ok(Self { save: Save::read(&key, &text)?, key, text })
    }
}
