//! What a page says to its session, over a websocket or within the static build.
//! See docs/protocol.md.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;

use crate::engine::options::Options;
use crate::engine::text::{MAX_FILE, escape, excerpt};
use crate::session::Session;
use crate::ui::app::{App, Opening};
use crate::ui::context::{Place, Setup};
use crate::ui::theme::Look;

const MAX_ADDRESS: usize = 200;

#[derive(Deserialize)]
struct Hello {
    cols: u32,
    rows: u32,
    /// The page's query, as `key=value` words.
    #[serde(default)]
    start: String,
    /// The page's own address, for `share`.
    #[serde(default)]
    address: String,
    /// Whether `records` and `ready` follow.
    #[serde(default)]
    records: bool,
    #[serde(default)]
    calm: bool,
    #[serde(default)]
    ascii: bool,
}

#[derive(Deserialize)]
struct Record {
    key: String,
    value: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message {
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
    Imported {
        added: usize,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, thiserror::Error)]
pub enum BadMessage {
    #[error("the first message must be hello")]
    NoHello,
    #[error("bad message: {}", escape(&.0.to_string()).chars().take(80).collect::<String>())]
    Json(#[from] serde_json::Error),
    #[error("a file's data must be base64")]
    Base64(#[from] base64::DecodeError),
}

/// A session, and the state of its talk with a page.
pub struct Link {
    pub session: Session,
    /// The start that the page asked for, until its records are in and the session has begun.
    waiting: Option<String>,
    upload: Upload,
}

/// The parts of a file that have come so far.
#[derive(Default)]
struct Upload {
    bytes: Vec<u8>,
    abandoned: bool,
}

impl Link {
    /// Takes the first message.
    pub fn open(text: &str, seed: u64, now: u64) -> Result<Self, BadMessage> {
        let Message::Hello(hello) = serde_json::from_str(text)? else {
            return Err(BadMessage::NoHello);
        };
        let address = escape(&hello.address).chars().take(MAX_ADDRESS).collect();
        let look = Look { colour: true, ascii: hello.ascii };
        let app = App::new(Setup { place: Place::Browser(address), look, calm: hello.calm, seed, now });
        let session = Session::new(app, hello.cols, hello.rows);
        let mut link = Self { session, waiting: Some(hello.start), upload: Upload::default() };
        if !hello.records {
            link.begin(None, now);
        }
        Ok(link)
    }

    /// Until then there is nothing to show, and keys have nothing to act on.
    pub fn has_begun(&self) -> bool {
        self.waiting.is_none()
    }

    fn begin(&mut self, resume: Option<Record>, now: u64) {
        let Some(start) = self.waiting.take() else { return };
        let opening = match resume {
            Some(Record { key, value }) => Ok(Opening::Record { key, value }),
            None if start.is_empty() => Ok(Opening::Title),
            None => start.parse::<Options>().map(|options| Opening::Same(options.or("game", "peg"))),
        };
        let app = self.session.app(now);
        let begun = app.begin(opening.clone().unwrap_or(Opening::Title));
        if let Err(why) = opening.and(begun) {
            app.warn(&why);
        }
    }

    pub fn handle_bytes(&mut self, bytes: &[u8], now: u64) {
        if self.has_begun() {
            self.session.handle_bytes(bytes, now);
        }
    }

    pub fn handle_text(&mut self, text: &str, now: u64) -> Result<(), BadMessage> {
        match serde_json::from_str(text)? {
            Message::Resize { cols, rows } => self.session.resize(cols, rows),
            Message::Records { records } => {
                records.iter().for_each(|(key, value)| self.session.app(now).remember(key, value));
            }
            Message::Ready { resume } => self.begin(resume, now),
            _ if !self.has_begun() => {}
            Message::Command { line } => self.session.app(now).submit(&line),
            Message::File { name, data, more } => self.receive(&name, &STANDARD.decode(data)?, more, now),
            Message::Imported { added } => self.session.app(now).imported(added),
            Message::Hello(_) | Message::Unknown => {}
        }
        Ok(())
    }

    fn receive(&mut self, name: &str, part: &[u8], more: bool, now: u64) {
        // One byte past the limit is enough for `load` to refuse the file.
        let room = if self.upload.abandoned { 0 } else { MAX_FILE + 1 - self.upload.bytes.len() };
        self.upload.bytes.extend(part.iter().take(room));
        if !more {
            let (Upload { bytes, abandoned }, app) = (std::mem::take(&mut self.upload), self.session.app(now));
            let busy = || Err(format!("the server is too busy to take {}; please try again", excerpt(name)));
            if abandoned { busy() } else { app.load(name, &bytes) }.unwrap_or_else(|why| app.warn(&why));
        }
    }

    pub fn is_uploading(&self) -> bool {
        !self.upload.bytes.is_empty()
    }

    /// Frees the part of a file that has come, and ignores the rest of it.
    pub fn abandon_upload(&mut self) {
        self.upload = Upload { bytes: Vec::new(), abandoned: true };
    }
}
