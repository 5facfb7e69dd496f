//! The record of a board, a position or a deal that the player has made or loaded.

use serde::{Deserialize, Serialize};

use super::{BadRecord, Id, Kind, decode, version_of};
use crate::engine::rng::digest;
use crate::engine::start::AnyStart;

/// In characters. A list has room for no more.
pub const MAX_NAME: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnBoard {
    pub version: u32,
    pub name: String,
    pub start: String,
    /// When it was made or renamed, in milliseconds since 1970.
    pub updated: u64,
}

impl OwnBoard {
    pub fn read(text: &str) -> Result<Self, BadRecord> {
        version_of(text)?;
        decode(text)
    }

    /// The key comes from the start, so a board is kept once however often it is loaded.
    pub fn key(start: &AnyStart) -> String {
        Kind::Board.key(Id(digest(start.shared().to_string().bytes())))
    }
}
