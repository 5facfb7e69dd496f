//! The index of a large folder of records, kept in a file so that starting does not read them all.
//!
//! Every change to a record renames or removes a file, and so moves the folder's modification time.
//! An index is good for as long as that time stays what it was before the folder was read.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::store::{Store, staged};
use crate::engine::record::VERSION;
use crate::engine::record::index::Index;

/// Fewer records than this are read in a millisecond or two.
const WORTH_CACHING: usize = 100;
/// Two changes within one tick of the file system's clock leave the same time.
const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Cache {
    /// The folder's time, and the index made then.
    held: Option<(SystemTime, Index)>,
    is_large: bool,
}

impl Cache {
    /// Calls `use_index` with an index of the folder as it is now.
    pub fn with<T>(&mut self, store: &Store, use_index: impl FnOnce(&Index) -> T) -> T {
        let changed = changed(store);
        if self.held.as_ref().map(|&(time, _)| time) != changed {
            self.held = changed.and_then(|time| Some((time, read(store, time)?)));
            self.is_large |= self.held.is_some();
        }
        if let Some((_, index)) = &self.held {
            return use_index(index);
        }
        let is_settled = changed.is_some_and(|time| time.elapsed().is_ok_and(|age| age > TICK));
        let index = self.scan(store);
        let result = use_index(&index);
        self.held = changed.filter(|_| is_settled).map(|time| (time, index));
        result
    }

    /// Leaves an index for the next start, if the folder is large.
    pub fn leave(&mut self, store: &Store) {
        if !self.is_large || changed(store).is_none_or(|time| read(store, time).is_some()) {
            return;
        }
        std::thread::sleep(2 * TICK);
        self.with(store, |_| {});
        if let Some((time, index)) = &self.held {
            // Without it, the next start is only slower.
            _ = staged(store.home(), &(heading(*time) + &index.write())).map(|file| file.persist(path(store)));
        }
    }

    fn scan(&mut self, store: &Store) -> Index {
        store.clear_stale_files();
        let mut total = 0;
        let index = Index::of(store.records().inspect(|_| total += 1));
        self.is_large = total >= WORTH_CACHING;
        index
    }
}

/// A file system that keeps whole seconds cannot tell a change from the one before it, so gives no time.
fn changed(store: &Store) -> Option<SystemTime> {
    let time = fs::metadata(store.records_folder()).ok()?.modified().ok()?;
    (time.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() > 0).then_some(time)
}

fn path(store: &Store) -> PathBuf {
    store.home().join("index")
}

fn heading(time: SystemTime) -> String {
    format!("soliterm index {VERSION} {}\n", time.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos())
}

fn read(store: &Store, time: SystemTime) -> Option<Index> {
    let (text, heading) = (fs::read_to_string(path(store)).ok()?, heading(time));
    text.starts_with(&heading).then(|| Index::read(text, heading.len()))?
}
