//! All of a player's records in one file, and back.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{self, FileError};
use super::store::{Store, staged, write_dated};
use crate::engine::record::query::Imported;
use crate::engine::record::{Kind, MAX_RECORD, VERSION, is_key};
use crate::engine::text::count;

/// Room for a few hundred thousand games.
const MAX_EXPORT: usize = 256 << 20;

/// Every record, as it is stored, so that even one that this version cannot read is carried over.
#[derive(Serialize, Deserialize)]
struct Export {
    soliterm: u32,
    #[serde(default)]
    records: BTreeMap<String, String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} come to more than the {} MiB that an export may hold", count(*records, "record"), MAX_EXPORT >> 20)]
    TooLarge { records: usize },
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
}

/// Writes to `path`, which must be new, or to a dated file here. Returns what to tell the player.
pub fn export(records: BTreeMap<String, String>, path: Option<&Path>) -> Result<String, ExportError> {
    let total = records.len();
    let export = Export { soliterm: VERSION, records };
    let text = serde_json::to_string_pretty(&export).expect("an export holds only strings and a number") + "\n";
    if text.len() > MAX_EXPORT {
        return Err(ExportError::TooLarge { records: total });
    }
    match write(&text, path) {
        Ok(path) => Ok(format!("Exported {} to {}", count(total, "record"), files::show(&path))),
        // Whoever was reading, such as `head`, has what they wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(String::new()),
        Err(error) => Err(FileError::Write { path: path.unwrap_or(Path::new(".")).into(), cause: error.kind() }.into()),
    }
}

fn write(text: &str, path: Option<&Path>) -> io::Result<PathBuf> {
    let Some(path) = path else { return write_dated(Path::new("."), "soliterm", "json", text) };
    if path == Path::new("-") {
        io::stdout().write_all(text.as_bytes())?;
    } else {
        let folder = std::path::absolute(path)?.parent().map(Path::to_owned).filter(|folder| folder.is_dir());
        staged(&folder.ok_or(io::ErrorKind::NotFound)?, text)?.persist_noclobber(path)?;
    }
    Ok(path.to_owned())
}

/// Adds an export's records. One that differs from the record under its key goes beside it, but the
/// choices made here stand. static/carrying.js merges by the same rule.
pub fn import(store: &Store, path: &Path) -> Result<Imported, FileError> {
    let export = parse(&files::read_text(path, MAX_EXPORT)?).map_err(|cause| FileError::content(path, cause))?;
    let mut added = 0;
    for (key, value) in export.records {
        let Some(key) = free_key(store, &key, &value) else { continue };
        if let Err(error) = store.write(&key, &value) {
            return Ok(Imported { added, failure: Some(FileError::save(store.home(), &error).to_string()) });
        }
        added += 1;
    }
    Ok(Imported { added, failure: None })
}

fn parse(text: &str) -> Result<Export, BadExport> {
    let export: Export = serde_json::from_str(text).map_err(|error| BadExport::Malformed { line: error.line() })?;
    if export.soliterm > VERSION {
        Err(BadExport::Newer)
    } else if !export.records.keys().all(|key| is_key(key)) {
        Err(BadExport::BadKey)
    } else {
        Ok(export)
    }
}

/// Where a record goes, unless it is here already.
fn free_key(store: &Store, key: &str, value: &str) -> Option<String> {
    for copy in 1.. {
        let candidate = if copy == 1 { key.to_owned() } else { format!("{key:.70}-{copy}") };
        match store.read(&candidate) {
            None => return Some(candidate),
            // A record that is too large to read whole is known by its beginning.
            Some(held) if held == value || held.len() > MAX_RECORD && value.starts_with(&held) => break,
            Some(_) if Kind::of(key) == Some(Kind::Choice) => break,
            Some(_) => {}
        }
    }
    None
}
