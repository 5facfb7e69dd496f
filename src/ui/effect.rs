//! What a session asks its host to do. The page receives these as JSON; see docs/protocol.md.

use serde::Serialize;

use crate::engine::coach::Job;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Effect {
    /// The game on screen. It is `durable` unless it has no moves or is stored already, and then
    /// it is only worth keeping for a reload.
    Save {
        key: String,
        value: String,
        durable: bool,
    },
    /// Any other record.
    Store {
        key: String,
        value: String,
    },
    /// Delete a record, unless it has changed from `value` since another session holds it.
    Forget {
        key: String,
        value: String,
    },
    /// A move log to write or download, named `stem` and the date and time.
    File {
        stem: String,
        text: String,
    },
    /// Read a file and give it to `App::load`. The path is absent in a browser, which shows a chooser.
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
    /// Run this job instead of any earlier one, and give its advice to `App::answer`.
    Search {
        job: Job,
    },
    Cancel,
    /// A line for a screen reader.
    Announce {
        text: String,
    },
    /// A menu or a page has opened, and this is its text for a screen reader.
    Show {
        title: &'static str,
        text: String,
    },
    /// A link to put on the clipboard.
    Share {
        link: String,
    },
    Quit,
}
