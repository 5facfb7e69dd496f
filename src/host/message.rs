//! The JSON messages that a page sends to its session. docs/protocol.md describes each.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::engine::record::query::{Imported, Reply};
use crate::engine::text::clipped;
use crate::ui::kit::effect::UnsavedInput;
use crate::ui::kit::preferences::Theme;

/// serde quotes the value that it refuses, so its message is cut to this many characters.
const MAX_ERROR: usize = 80;

pub enum Message {
    /// It must come first.
    Hello(Hello),
    /// Some of the records of a page that does not answer queries.
    Records(Records),
    /// The session may begin.
    Ready(Ready),
    Resize(Resize),
    /// A line from a button, to be taken as if it were typed.
    Command(Command),
    File(FilePart),
    /// The page's address has changed, as by Back.
    Link(Link),
    /// The answer to the oldest query that has had none.
    Reply(Box<Reply>),
    /// Another tab has changed the records.
    Changed,
    /// The device's own theme has changed.
    System(System),
    /// The page has merged an export into its records.
    Imported(Imported),
    /// The page has downloaded an export.
    Exported(Exported),
    /// Asks for an `idle` message as soon as the session has nothing more to show.
    Sync,
    /// A type from a later release, which is ignored.
    Unknown,
}

impl Message {
    /// Reads the `type`, and then reads the same text again as that type's fields.
    ///
    /// serde's `tag` attribute would do this in one pass, but it copies the whole message into a tree of values first,
    /// and makes the static build 10 KB larger.
    pub fn parse(text: &str) -> Result<Self, BadMessage> {
        let Envelope { kind } = fields(text)?;
        Ok(match kind.as_str() {
            "hello" => Self::Hello(fields(text)?),
            "records" => Self::Records(fields(text)?),
            "ready" => Self::Ready(fields(text)?),
            "resize" => Self::Resize(fields(text)?),
            "command" => Self::Command(fields(text)?),
            "file" => Self::File(fields(text)?),
            "link" => Self::Link(fields(text)?),
            "reply" => Self::Reply(serde_json::from_str(text).map_err(BadMessage::MalformedReply)?),
            "changed" => Self::Changed,
            "system" => Self::System(fields(text)?),
            "imported" => Self::Imported(fields(text)?),
            "exported" => Self::Exported(fields(text)?),
            "sync" => Self::Sync,
            _ => Self::Unknown,
        })
    }
}

/// Fields that `T` does not have are ignored.
fn fields<T: DeserializeOwned>(text: &str) -> Result<T, BadMessage> {
    serde_json::from_str(text).map_err(BadMessage::Malformed)
}

/// What every message has.
#[derive(Deserialize)]
struct Envelope {
    #[serde(rename = "type")]
    kind: String,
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
pub struct Records {
    /// Each record's text, by its key.
    pub records: BTreeMap<String, String>,
}

/// After a reload, the page hands back its game and any half-typed line.
#[derive(Deserialize)]
pub struct Ready {
    pub resume: Option<Record>,
    #[serde(rename = "desk")]
    pub unsaved_input: Option<UnsavedInput>,
}

#[derive(Deserialize)]
pub struct Resize {
    pub cols: u32,
    pub rows: u32,
}

#[derive(Deserialize)]
pub struct Command {
    pub line: String,
}

/// One part of a file to load.
#[derive(Deserialize)]
pub struct FilePart {
    pub name: String,
    /// In base64.
    pub data: String,
    /// Whether another part follows.
    #[serde(default)]
    pub more: bool,
}

#[derive(Deserialize)]
pub struct Link {
    /// As in `Hello`.
    pub start: String,
}

#[derive(Deserialize)]
pub struct System {
    pub theme: Theme,
}

#[derive(Deserialize)]
pub struct Exported {
    /// How many it holds.
    pub records: usize,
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
