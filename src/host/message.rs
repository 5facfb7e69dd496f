//! The JSON messages that a page sends to its session. docs/protocol.md describes each.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::engine::record::query::{Imported, Reply};
use crate::engine::text::clipped;
use crate::ui::kit::effect::UnsavedInput;
use crate::ui::kit::preferences::Theme;

/// serde quotes the value that it refuses, so its message is cut to this many characters.
const MAX_ERROR: usize = 80;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Message {
    /// It must come first.
    Hello(Hello),
    /// Some of the records of a page that does not answer queries, by key.
    Records {
        records: BTreeMap<String, String>,
    },
    /// The session may begin. After a reload, the page hands back its game and any half-typed line.
    Ready {
        resume: Option<Record>,
        #[serde(rename = "desk")]
        unsaved_input: Option<UnsavedInput>,
    },
    Resize {
        cols: u32,
        rows: u32,
    },
    /// A line from a button, to be taken as if it were typed.
    Command {
        line: String,
    },
    /// One part of a file, in base64. The last part has no `more`.
    File {
        name: String,
        data: String,
        #[serde(default)]
        more: bool,
    },
    /// The page's address has changed, as by Back. `start` is as in `Hello`.
    Link {
        start: String,
    },
    /// The answer to the oldest query that has had none.
    Reply(Box<Reply>),
    /// Another tab has changed the records.
    Changed,
    /// The device's own theme has changed.
    System {
        theme: Theme,
    },
    /// The page has merged an export into its records.
    Imported(Imported),
    /// The page has downloaded so many records.
    Exported {
        records: usize,
    },
    /// Asks for an `idle` message as soon as the session has nothing more to show.
    Sync,
    /// A type from a later release, which is ignored.
    #[serde(other)]
    Unknown,
}

/// What the page and its terminal are like. Only the size is required.
#[derive(Deserialize)]
pub struct Hello {
    pub cols: u32,
    pub rows: u32,
    /// The query string of the page's address, as `key=value` words.
    #[serde(default)]
    pub start: String,
    /// The page's own address, for `share`.
    #[serde(default)]
    pub address: String,
    /// Whether the session is to wait for `Ready`. It is named for the `Records` that may come before that.
    #[serde(default, rename = "records")]
    pub sends_ready: bool,
    /// Whether the page answers queries, in place of sending `Records`.
    #[serde(default, rename = "answers")]
    pub answers_queries: bool,
    #[serde(default, rename = "calm")]
    pub reduced_motion: bool,
    #[serde(default)]
    pub ascii: bool,
    /// Whether the terminal has our own font.
    #[serde(default)]
    pub font: bool,
    #[serde(default)]
    pub touch: bool,
    /// The device's own theme, which the player's settings may override.
    #[serde(default)]
    pub theme: Theme,
}

#[derive(Deserialize)]
pub struct Record {
    pub key: String,
    pub value: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BadMessage {
    #[error("the first message must be hello")]
    NoHello,
    #[error("bad message: {}", clipped(&.0.to_string(), MAX_ERROR))]
    Malformed(serde_json::Error),
    /// This is told apart because the session is waiting for that reply, so must be handed an empty one in its place.
    #[error("bad message: {}", clipped(&.0.to_string(), MAX_ERROR))]
    MalformedReply(serde_json::Error),
    #[error("a file's data must be base64")]
    Base64(#[from] base64::DecodeError),
}

impl Message {
    pub fn parse(text: &str) -> Result<Self, BadMessage> {
        serde_json::from_str(text).map_err(|error| match type_of(text).as_deref() {
            Some("reply") => BadMessage::MalformedReply(error),
            _ => BadMessage::Malformed(error),
        })
    }
}

/// The `type` of a message, whatever is wrong with its other fields.
fn type_of(text: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    serde_json::from_str(text).ok().map(|typed: Typed| typed.r#type)
}
