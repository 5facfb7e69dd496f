//! Adds an export's records to the player's folder.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::export::MAX_EXPORT;
use super::files::{self, FileError};
use super::store::{MAX_RECORD_FILE, Store};
use crate::engine::record::merge::{Merger, Records};
use crate::engine::record::query::Imported;
use crate::engine::record::{Kind, VERSION, is_key};
use crate::engine::text::from_bytes;

/// It borrows from the file's text, so that an import holds no second copy of it.
#[derive(Deserialize)]
struct Export<'a> {
    soliterm: u32,
    #[serde(default, borrow)]
    records: BTreeMap<&'a str, &'a RawValue>,
}

/// Why a file cannot be imported.
#[derive(Debug, thiserror::Error)]
enum BadExport {
    #[error("it is not a Soliterm export (line {line})")]
    Malformed { line: usize },
    #[error("it is from a newer version of Soliterm")]
    Newer,
    #[error("a record in it has a bad name")]
    BadKey,
    #[error("its record {key} is not text")]
    NotText { key: String },
    #[error("its record {key} is larger than {} MiB", MAX_RECORD_FILE >> 20)]
    TooLarge { key: String },
}

/// The folder, written with no wait for the disk. Until the import has ended, its file still has every record.
struct Unsynced<'a>(&'a Store);

/// A file with any fault adds nothing.
pub fn import(store: &Store, path: &Path) -> Result<Imported, FileError> {
    let bytes = files::read(path, MAX_EXPORT)?;
    let text = from_bytes(&bytes);
    let export = parse(&text).map_err(|cause| FileError::content(path, cause))?;

    let mut added = 0;
    let merged = merge(store, &export, &mut added);
    if added > 0 {
        store.sync();
    }
    Ok(Imported { added, failure: merged.err().map(|error| FileError::save(store.home(), &error).to_string()) })
}

fn parse(text: &str) -> Result<Export<'_>, BadExport> {
    let export: Export = serde_json::from_str(text).map_err(|error| BadExport::Malformed { line: error.line() })?;
    if export.soliterm > VERSION {
        return Err(BadExport::Newer);
    }
    for (&key, &value) in &export.records {
        if !is_key(key) {
            return Err(BadExport::BadKey);
        }
        let text = unquote(value).map_err(|_| BadExport::NotText { key: key.to_owned() })?;
        if text.len() > MAX_RECORD_FILE {
            return Err(BadExport::TooLarge { key: key.to_owned() });
        }
    }
    Ok(export)
}

fn unquote(value: &RawValue) -> serde_json::Result<String> {
    serde_json::from_str(value.get())
}

fn merge(store: &Store, export: &Export, added: &mut usize) -> io::Result<()> {
    let mut merger = Merger::default();
    for key in store.keys()?.filter(|key| Kind::of(key) == Some(Kind::Game)) {
        merger.note(&key, &store.read(&key).unwrap_or_default());
    }
    for (key, value) in &export.records {
        let is_new = merger.add(&mut Unsynced(store), key, &unquote(value)?)?;
        *added += usize::from(is_new);
    }
    Ok(())
}

impl Records for Unsynced<'_> {
    type Error = io::Error;

    fn read(&self, key: &str) -> Option<String> {
        self.0.read(key)
    }

    fn write(&mut self, key: &str, text: &str) -> io::Result<()> {
        self.0.write_unsynced(key, text)
    }

    fn delete(&mut self, key: &str) -> io::Result<()> {
        self.0.delete(key)
    }
}
