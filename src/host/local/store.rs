//! The player's folder: one file for each record, and the move logs. See docs/formats.md.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::files;
use crate::engine::record::{MAX_RECORD, VERSION, is_key};
use crate::engine::text::count;

const MAX_EXPORT: usize = 32 << 20;

pub type Records = BTreeMap<String, String>;

/// Every record, as it is stored, so that even one that this version cannot read is carried over.
#[derive(Serialize, Deserialize)]
struct Export {
    soliterm: u32,
    #[serde(default)]
    records: Records,
}

pub struct Store {
    home: PathBuf,
}

impl Store {
    pub fn new() -> Self {
        let chosen = std::env::var_os("SOLITERM_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "soliterm").map(|dirs| dirs.data_dir().to_owned());
        Self { home: chosen.or_else(usual).unwrap_or_else(|| PathBuf::from(".soliterm")) }
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    fn path(&self, key: &str) -> PathBuf {
        self.home.join("records").join(key).with_extension("json")
    }

    /// A record that cannot be read is given as empty, so that it is reported as damaged.
    fn read(&self, key: &str) -> String {
        let mut bytes = Vec::new();
        _ = File::open(self.path(key)).and_then(|file| file.take(2 * MAX_RECORD as u64).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn records(&self) -> Records {
        let files = fs::read_dir(self.home.join("records")).into_iter().flatten().flatten();
        let keys = files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        let records = keys.filter(|key| is_key(key)).map(|key| (self.read(&key), key));
        // Another game may have deleted one since the folder was listed.
        records
            .filter(|(text, key)| !text.is_empty() || self.path(key).exists())
            .map(|(text, key)| (key, text))
            .collect()
    }

    pub fn write(&self, key: &str, value: &str) -> io::Result<()> {
        let file = staged(&self.home.join("records"), value)?;
        file.persist(self.path(key)).map(drop).map_err(|failed| failed.error)
    }

    pub fn forget(&self, key: &str, value: &str) {
        if self.read(key) == value {
            // A record that will not go is only listed once more.
            _ = fs::remove_file(self.path(key));
        }
    }

    pub fn write_log(&self, stem: &str, text: &str) -> io::Result<PathBuf> {
        write_dated(&self.home.join("logs"), stem, "txt", text)
    }

    /// Writes to `path`, which must be new, or to a dated file here. Returns what to tell the player.
    pub fn export(&self, path: Option<&Path>) -> Result<String, String> {
        let total = |export: &Export| count(export.records.len(), "record");
        let export = Export { soliterm: VERSION, records: self.records() };
        let text = serde_json::to_string_pretty(&export).map_err(|error| error.to_string())? + "\n";
        let written = match path {
            Some(path) if path == Path::new("-") => io::stdout().write_all(text.as_bytes()).map(|()| path.to_owned()),
            Some(path) => {
                File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())).map(|()| path.to_owned())
            }
            None => write_dated(Path::new("."), "soliterm", "json", &text),
        };
        match written {
            Ok(path) => Ok(format!("Exported {} to {}", total(&export), files::show(&path))),
            // Whoever was reading, such as `head`, has what they wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(String::new()),
            Err(error) => Err(format!("cannot write {}: {error}", files::show(path.unwrap_or(Path::new("."))))),
        }
    }

    /// Adds an export's records, and returns those that were new. One that differs from the record
    /// under its key goes beside it. static/storage.js merges by the same rule.
    pub fn import(&self, path: &Path) -> Result<Records, String> {
        let export: Export = serde_json::from_str(&files::read_text(path, MAX_EXPORT)?)
            .map_err(|error| files::refusal(path, format!("it is not a Soliterm export (line {})", error.line())))?;
        if export.soliterm > VERSION {
            return Err(files::refusal(path, "it is from a newer version of Soliterm"));
        }
        if !export.records.iter().all(|(key, value)| is_key(key) && value.len() <= 2 * MAX_RECORD) {
            return Err(files::refusal(path, "a record in it has a bad name or is too large"));
        }
        let (mut here, mut added) = (self.records(), Records::new());
        for (key, value) in export.records {
            let places = (1..).map(|copy| if copy == 1 { key.clone() } else { format!("{key:.70}-{copy}") });
            let place = places.into_iter().find(|place| here.get(place).is_none_or(|held| *held == value));
            if let Some(key) = place.filter(|place| !here.contains_key(place)) {
                self.write(&key, &value)
                    .map_err(|error| format!("cannot save in {}: {error}", files::show(&self.home)))?;
                here.insert(key.clone(), value.clone());
                added.insert(key, value);
            }
        }
        Ok(added)
    }
}

/// A finished file under a temporary name. Renaming it is atomic, so a kill leaves no half of one.
fn staged(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Writes a file named with the date and time, never over another.
fn write_dated(folder: &Path, stem: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    let name = format!("{stem}-{}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S"));
    let (mut file, mut copy) = (staged(folder, text)?, 1);
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let path = folder.join(format!("{name}{suffix}.{extension}"));
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => {
                (file, copy) = (failed.file, copy + 1)
            }
            Err(failed) => return Err(failed.error),
        }
    }
}
