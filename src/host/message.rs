//! The messages that a page sends. See docs/protocol.md.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::engine::record::encode;
use crate::engine::record::query::{Imported, Reply};
use crate::ui::kit::effect::UnsavedInput;
use crate::ui::kit::preferences::Theme;

#[derive(Deserialize)]
pub struct Hello {
    pub cols: u32,
    pub rows: u32,
    /// The page's query, as `key=value` words.
    #[serde(default)]
    pub start: String,
    /// The page's own address, for `share`.
    #[serde(default)]
    pub address: String,
    /// Whether `records` and `ready` follow.
    #[serde(default)]
    pub records: bool,
    /// Whether the page answers queries, in place of sending its records.
    #[serde(default)]
    pub answers: bool,
    #[serde(default)]
    pub calm: bool,
    #[serde(default)]
    pub ascii: bool,
    /// Whether the terminal has our own font.
    #[serde(default)]
    pub font: bool,
    #[serde(default)]
    pub touch: bool,
    /// The device's own.
    #[serde(default)]
    pub theme: Theme,
}

#[derive(Deserialize)]
pub struct Record {
    pub key: String,
    pub value: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Message {
    Hello(Hello),
    Resize {
        cols: u32,
        rows: u32,
    },
    Records {
        records: BTreeMap<String, String>,
    },
    Ready {
        resume: Option<Record>,
        #[serde(rename = "desk")]
        unsaved_input: Option<UnsavedInput>,
    },
    Reply(Box<Reply>),
    #[serde(deserialize_with = "pass_over")]
    Changed,
    #[serde(deserialize_with = "pass_over")]
    Sync,
    System {
        theme: Theme,
    },
    Link {
        start: String,
    },
    Exported {
        records: usize,
    },
    Command {
        line: String,
    },
    File {
        name: String,
        data: String,
        #[serde(default)]
        more: bool,
    },
    Imported(Imported),
    #[serde(other, deserialize_with = "pass_over")]
    Unknown,
}

#[derive(Deserialize)]
struct Tag {
    r#type: String,
}

impl Message {
    /// Even text that is not JSON may be, if it begins as the page's replies do.
    pub fn is_meant_as_reply(text: &str) -> bool {
        serde_json::from_str(text).map_or(text.starts_with(r#"{"type":"reply""#), |tag: Tag| tag.r#type == "reply")
    }

    /// The type is read first, and then the rest as that type. serde's own way with a tag builds a tree of the whole
    /// message, and doubles the code for every field.
    pub fn read(text: &str) -> serde_json::Result<Self> {
        let tag: Tag = serde_json::from_str(text)?;
        serde_json::from_str(&format!("{{{}:{text}}}", encode(&tag.r#type)))
    }
}

fn pass_over<'de, D: Deserializer<'de>>(fields: D) -> Result<(), D::Error> {
    IgnoredAny::deserialize(fields).map(drop)
}
