//! The player's folder: one file for each record, and the move logs. See docs/formats.md.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::engine::record::{MAX_RECORD, is_key};

/// What tempfile begins its names with.
const TEMPORARY: &str = ".tmp";
/// No write takes this long, so an older temporary file was left by a process that was killed.
const STALE: Duration = Duration::from_secs(600);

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

    pub fn records_folder(&self) -> PathBuf {
        self.home.join("records")
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        is_key(key).then(|| self.records_folder().join(key).with_extension("json"))
    }

    /// A record that is there but cannot be read is given as empty, so that it is reported as damaged.
    pub fn read(&self, key: &str) -> Option<String> {
        let (path, mut bytes) = (self.path(key)?, Vec::new());
        match File::open(&path).and_then(|file| file.take(2 * MAX_RECORD as u64).read_to_end(&mut bytes)) {
            Err(_) if !path.exists() => None,
            _ => Some(String::from_utf8_lossy(&bytes).into_owned()),
        }
    }

    /// Every record's key and text, in no order.
    pub fn records(&self) -> impl Iterator<Item = (String, String)> {
        let files = fs::read_dir(self.records_folder()).into_iter().flatten().flatten();
        let keys = files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
        keys.filter_map(|key| self.read(&key).map(|text| (key, text)))
    }

    pub fn write(&self, key: &str, value: &str) -> io::Result<()> {
        let path = self.path(key).ok_or(io::ErrorKind::InvalidFilename)?;
        staged(&self.records_folder(), value)?.persist(path).map(drop).map_err(|failed| failed.error)
    }

    pub fn delete(&self, key: &str) -> io::Result<()> {
        match self.path(key).map(fs::remove_file) {
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub fn write_log(&self, stem: &str, text: &str) -> io::Result<PathBuf> {
        write_dated(&self.home.join("logs"), stem, "txt", text)
    }

    pub fn clear_stale_files(&self) {
        for folder in [self.home.clone(), self.records_folder(), self.home.join("logs")] {
            for file in fs::read_dir(folder).into_iter().flatten().flatten() {
                let age = || file.metadata().ok()?.modified().ok()?.elapsed().ok();
                if file.file_name().to_string_lossy().starts_with(TEMPORARY) && age() > Some(STALE) {
                    // One that will not go is tried again next time.
                    _ = fs::remove_file(file.path());
                }
            }
        }
    }
}

/// A finished file under a temporary name. Renaming it is atomic, so a kill leaves no half of one.
pub fn staged(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Writes a file named with the date and time, never over another.
pub fn write_dated(folder: &Path, stem: &str, extension: &str, text: &str) -> io::Result<PathBuf> {
    let name = format!("{stem}-{}", chrono::Local::now().format("%Y-%m-%d-%H%M%S"));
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
