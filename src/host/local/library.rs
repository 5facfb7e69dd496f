//! The player's records on their own machine: those in the folder, and those that it would not take.

use std::collections::BTreeMap;
use std::io;

use super::cache::Cache;
use super::files::FileError;
use super::store::Store;
use crate::engine::record::index::{Index, ReadRecord};
use crate::engine::record::query::{Query, Reply};
use crate::engine::record::save::Save;
use crate::ui::kit::effect::Change;

pub struct Library {
    pub store: Store,
    cache: Cache,
    /// What could not be written. It is tried again with the next change, and lasts until the program ends.
    unstored: BTreeMap<String, String>,
    failure: Option<String>,
}

impl Library {
    pub fn open() -> Self {
        Self { store: Store::new(), cache: Cache::default(), unstored: BTreeMap::new(), failure: None }
    }

    pub fn change(&mut self, change: Change) -> Result<(), FileError> {
        let changed = match change {
            Change::Save { durable: false, .. } => return Ok(()),
            Change::Save { key, value, .. } | Change::Store { key, value } => self.write(key, value),
            Change::Replace { key, expected, .. } if self.holds_other_than(&key, expected.as_deref()) => return Ok(()),
            Change::Restore { key, value } if self.is_held(&key, &value) => return Ok(()),
            Change::Restore { key, value } | Change::Replace { key, value, .. } => self.write(key, value),
            Change::Forget { key, value } if self.read(&key).as_ref() != Some(&value) => return Ok(()),
            // While anything is unstored, an old record may be the only lasting copy of its game.
            Change::Forget { key, .. } | Change::Prune { key } if !self.unstored.is_empty() => {
                self.unstored.remove(&key);
                return Ok(());
            }
            Change::Forget { key, .. } | Change::Prune { key } | Change::Delete { key } => {
                self.unstored.remove(&key);
                self.store.delete(&key).and_then(|()| self.write_unstored())
            }
        };
        let changed = changed.map_err(|error| FileError::save(self.store.home(), &error));
        self.failure = changed.as_ref().err().map(FileError::to_string);
        changed
    }

    fn write(&mut self, key: String, value: String) -> io::Result<()> {
        self.unstored.insert(key, value);
        self.write_unstored()
    }

    fn write_unstored(&mut self) -> io::Result<()> {
        while let Some(record) = self.unstored.first_entry() {
            self.store.write(record.key(), record.get())?;
            record.remove();
        }
        Ok(())
    }

    fn read(&self, key: &str) -> Option<String> {
        read(&self.unstored, &self.store, key)
    }

    fn holds_other_than(&self, key: &str, expected: Option<&str>) -> bool {
        self.read(key).is_some_and(|held| Some(held.as_str()) != expected)
    }

    /// Whether a game is still under its key, or in a copy that has all of its moves.
    fn is_held(&mut self, key: &str, value: &str) -> bool {
        let Some(save) = Save::read(key, value).ok().filter(|_| self.read(key).is_none()) else { return true };
        self.with_index(|index, read| index.covers(&save, read))
    }

    pub fn answer(&mut self, query: &Query) -> Reply {
        let reply = if query.lists.is_empty() && !query.stats && !query.check {
            Index::default().answer(query, &|key| self.read(key))
        } else {
            self.with_index(|index, read| index.answer(query, read))
        };
        Reply { failure: self.failure.clone(), ..reply }
    }

    fn with_index<T>(&mut self, use_index: impl FnOnce(&Index, ReadRecord) -> T) -> T {
        let read = |key: &str| read(&self.unstored, &self.store, key);
        if self.unstored.is_empty() {
            return self.cache.with(&self.store, |index| use_index(index, &read));
        }
        let records: BTreeMap<_, _> = self.store.records().chain(self.unstored.clone()).collect();
        use_index(&Index::of(records), &read)
    }

    /// Every record that can be read whole, and the error for each that cannot.
    pub fn read_all(&self) -> Result<(BTreeMap<String, String>, Vec<FileError>), FileError> {
        let (mut records, mut errors) = (self.unstored.clone(), Vec::new());
        let keys = self.store.keys().map_err(|cause| FileError::Read { path: self.store.records_folder(), cause })?;
        for key in keys.filter(|key| !self.unstored.contains_key(key)) {
            match self.store.read_whole(&key) {
                Ok(text) => records.extend(text.map(|text| (key, text))),
                Err(error) => errors.push(error),
            }
        }
        Ok((records, errors))
    }
}

fn read(unstored: &BTreeMap<String, String>, store: &Store, key: &str) -> Option<String> {
    unstored.get(key).cloned().or_else(|| store.read(key))
}

impl Drop for Library {
    fn drop(&mut self) {
        self.cache.leave(&self.store);
    }
}
