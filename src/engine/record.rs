//! What is stored for a player: small JSON records under keys. See docs/formats.md.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;
pub const SAVE_PREFIX: &str = "game-";
pub const TALLY_PREFIX: &str = "tally-";
/// The longest game, with its earlier attempts, fits in this many bytes.
pub const MAX_RECORD: usize = 110_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadRecord {
    #[error("it is from a newer version of Soliterm")]
    Newer,
    #[error("it is damaged")]
    Damaged,
}

/// Moves from the start, of which the first `at` are played.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedLine {
    pub moves: String,
    pub at: usize,
}

/// What has been counted in the statistics for a game, so that nothing counts twice.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counted {
    pub played: bool,
    pub won: bool,
    /// A hint, a solver or a loaded file had a part in it.
    pub helped: bool,
}

/// One game: a start and its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub version: u32,
    pub start: String,
    pub line: SavedLine,
    /// The attempts that a restart ended, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<SavedLine>,
    /// The attempts that redo leads back to, after a restart was undone. The next is last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<SavedLine>,
    /// The rest of the line that hints are following, from the undo point.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub plan: String,
    #[serde(default)]
    pub marks: Counted,
    /// A copy made by `save`. Playing on from it leaves it as it is.
    #[serde(default)]
    pub kept: bool,
    #[serde(default)]
    pub over: bool,
    /// How the list of saved games names it.
    pub summary: String,
    /// Milliseconds since 1970.
    pub updated: u64,
}

/// Whether `key` is safe as a file name and in a message.
pub fn is_key(key: &str) -> bool {
    (1..=80).contains(&key.len()) && key.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-')
}

pub fn encode(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("records hold only strings, numbers and lists")
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, BadRecord> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if text.len() > MAX_RECORD {
        return Err(BadRecord::Damaged);
    }
    match serde_json::from_str(text) {
        Ok(Versioned { version: VERSION }) => serde_json::from_str(text).map_err(|_| BadRecord::Damaged),
        Ok(Versioned { version }) if version > VERSION => Err(BadRecord::Newer),
        _ => Err(BadRecord::Damaged),
    }
}
