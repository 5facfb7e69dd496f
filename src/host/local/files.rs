//! Reading the files that a player names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::engine::text::{Unreadable, decode, escape};

/// A path, safe to print.
pub fn show(path: &Path) -> String {
    escape(&path.display().to_string())
}

/// Does what a shell would to a leading `~/`.
pub fn expand(typed: &str) -> PathBuf {
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        // At the prompt, standard input is the keyboard.
        _ if typed == "-" => PathBuf::from("./-"),
        _ => PathBuf::from(typed),
    }
}

/// Reads a file, or standard input for `-`. It stops at `limit` bytes, so an endless one is refused.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let most = limit as u64 + 1;
    let result = if path == Path::new("-") {
        std::io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
    };
    match result {
        Ok(length) if length > limit => Err(refusal(path, Unreadable::TooLarge(limit))),
        Ok(_) => Ok(bytes),
        Err(error) => Err(refusal(path, error)),
    }
}

pub fn read_text(path: &Path, limit: usize) -> Result<String, String> {
    decode(&read(path, limit)?).map_err(|why| refusal(path, why))
}

pub fn refusal(path: &Path, why: impl std::fmt::Display) -> String {
    let why = why.to_string();
    format!("cannot read {}: {}", show(path), why.split(" (os error").next().unwrap_or_default())
}

pub fn cannot_save(folder: &Path, error: &std::io::Error) -> String {
    format!("cannot save in {} ({})", show(folder), error.kind())
}
