//! The copy of the records that is at the player's end: their page's, or for a client that keeps nothing, one in
//! memory.

use std::sync::Mutex;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::mailbox::{Mailbox, Question, ToPage};
use super::{Failure, Source, SourceFuture, index_entries, off_thread_if_large, read};
use crate::engine::record::entry::{Entries, Entry};
use crate::engine::record::index::{Index, Selection};
use crate::engine::record::query::Query;
use crate::host::lock;
use crate::host::message::CopyState;

/// Past this many changed keys, it is cheaper to build the index again.
const MAX_STALE_KEYS: usize = 1000;
/// An index that is being built is compacted each time that it has grown by this many bytes.
const COMPACT_EVERY: usize = 2 << 20;

pub struct OwnCopy {
    pub mailbox: Mailbox,
    state: Mutex<State>,
}

struct State {
    place: Place,
    /// There is none until a query needs one.
    index: Option<Box<Index>>,
    /// The keys that have changed since the index was last brought up to date, if there is one or one is being built.
    stale_keys: Option<Vec<String>>,
}

enum Place {
    /// `is_durable` is whether the page has stored all that it was sent. It holds the rest until it is closed.
    Page {
        is_durable: bool,
    },
    Memory(Entries),
}

/// The reply to `read` and to `scan`.
#[derive(Deserialize)]
pub struct Found {
    pub entries: Vec<Entry>,
    /// How many of the shards that were asked for it has.
    #[serde(default)]
    pub shards: usize,
}

impl OwnCopy {
    /// `page` is what the client's hello said of its copy, if it keeps one.
    pub fn of(page: Option<&CopyState>) -> Self {
        let place = page.map_or(Place::Memory(Entries::default()), |page| Place::Page { is_durable: page.durable });
        Self { mailbox: Mailbox::default(), state: Mutex::new(State { place, index: None, stale_keys: None }) }
    }

    pub fn is_in_page(&self) -> bool {
        matches!(lock(&self.state).place, Place::Page { .. })
    }

    pub fn is_durable(&self) -> bool {
        matches!(lock(&self.state).place, Place::Page { is_durable: true })
    }

    pub fn set_durable(&self, durable: bool) {
        if let Place::Page { is_durable } = &mut lock(&self.state).place {
            *is_durable = durable;
        }
    }

    /// A client that keeps no copy is sent nothing.
    pub fn tell_page(&self, message: &ToPage) {
        if self.is_in_page() {
            self.mailbox.post(message);
        }
    }

    /// Takes an entry that a page has been sent already.
    pub fn note_written(&self, entry: &Entry) {
        if let Place::Memory(entries) = &mut lock(&self.state).place {
            entries.put(entry.clone());
        }
        self.note_changed(&entry.key);
    }

    pub fn note_changed(&self, key: &str) {
        let mut state = lock(&self.state);
        match &mut state.stale_keys {
            Some(keys) if keys.iter().any(|stale| stale == key) => {}
            Some(keys) if keys.len() < MAX_STALE_KEYS => keys.push(key.to_owned()),
            _ => (state.index, state.stale_keys) = (None, None),
        }
    }

    /// Frees what is only needed while this copy answers the queries.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn release(&self) {
        let mut state = lock(&self.state);
        (state.index, state.stale_keys) = (None, None);
        if let Place::Memory(entries) = &mut state.place {
            *entries = Entries::default();
        }
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        let state = lock(&self.state);
        let entries = if let Place::Memory(entries) = &state.place { entries.heap_bytes() } else { 0 };
        let stale_keys = state.stale_keys.as_ref().map_or(0, |keys| keys.len() * 128);
        entries + stale_keys + state.index.as_ref().map_or(0, |index| index.heap_bytes()) + self.mailbox.heap_bytes()
    }

    pub async fn ask_page<T: DeserializeOwned>(&self, question: Question<'_>) -> Result<T, Failure> {
        let reply = self.mailbox.ask(question).await?;
        off_thread_if_large(reply.len(), || serde_json::from_slice(&reply)).await.map_err(|_| Failure::PageUnreadable)
    }

    /// The entries of the first few of `shards`.
    pub async fn scan_shards(&self, shards: Vec<u8>) -> Result<Found, Failure> {
        let from_memory = self.with_memory(|entries| {
            let entries = entries.iter().filter(|entry| shards.contains(&entry.shard)).cloned().collect();
            Found { entries, shards: shards.len() }
        });
        let possible_counts = 1..=shards.len();
        let found = match from_memory {
            Some(found) => found,
            None => self.find(Question::Scan { shards }).await?,
        };
        if possible_counts.contains(&found.shards) { Ok(found) } else { Err(Failure::PageUnreadable) }
    }

    async fn find(&self, question: Question<'_>) -> Result<Found, Failure> {
        let found: Found = self.ask_page(question).await?;
        if found.entries.iter().all(Entry::is_sound) { Ok(found) } else { Err(Failure::PageUnreadable) }
    }

    fn with_memory<T>(&self, use_entries: impl FnOnce(&Entries) -> T) -> Option<T> {
        if let Place::Memory(entries) = &lock(&self.state).place { Some(use_entries(entries)) } else { None }
    }

    async fn take_current_index(&self) -> Result<Box<Index>, Failure> {
        let (held, stale_keys) = {
            let mut state = lock(&self.state);
            (state.index.take(), state.stale_keys.replace(Vec::new()))
        };
        let Some((mut index, stale_keys)) = held.zip(stale_keys) else { return self.build_index().await };
        index_entries(&mut index, &Vec::from_iter(read(self, &stale_keys).await?)).await;
        Ok(index)
    }

    async fn build_index(&self) -> Result<Box<Index>, Failure> {
        let (mut index, mut cursor, mut compacted_bytes) = (Box::<Index>::default(), 0, 0);
        loop {
            let entries = self.scan(&mut cursor).await?;
            index_entries(&mut index, &entries).await;
            if entries.is_empty() || index.heap_bytes() > compacted_bytes + COMPACT_EVERY {
                off_thread_if_large(index.heap_bytes(), || index.compact()).await;
                compacted_bytes = index.heap_bytes();
            }
            if entries.is_empty() {
                return Ok(index);
            }
            self.mailbox.set_request_bytes(index.heap_bytes());
        }
    }
}

impl Source for OwnCopy {
    fn read_some<'a>(&'a self, keys: &'a [String]) -> SourceFuture<'a, Vec<Entry>> {
        Box::pin(async move {
            match self.with_memory(|entries| keys.iter().filter_map(|key| entries.get(key)).cloned().collect()) {
                Some(entries) => Ok(entries),
                None => Ok(self.find(Question::Read { keys }).await?.entries),
            }
        })
    }

    /// The cursor is the next shard.
    fn scan<'a>(&'a self, cursor: &'a mut u64) -> SourceFuture<'a, Vec<Entry>> {
        Box::pin(async move {
            while let Ok(next) = u8::try_from(*cursor) {
                let found = self.scan_shards((next..=u8::MAX).collect()).await?;
                *cursor += found.shards as u64;
                if !found.entries.is_empty() {
                    return Ok(found.entries);
                }
            }
            Ok(Vec::new())
        })
    }

    fn select<'a>(&'a self, query: &'a Query) -> SourceFuture<'a, Selection<'a>> {
        Box::pin(async move {
            let index = self.take_current_index().await?;
            let selection = off_thread_if_large(index.heap_bytes(), || index.select(query)).await;
            lock(&self.state).index = Some(index);
            Ok(selection)
        })
    }

    fn write(&self, entries: Vec<Entry>) -> SourceFuture<'_, ()> {
        Box::pin(async move {
            entries.iter().for_each(|entry| self.note_written(entry));
            if self.is_in_page() && !entries.is_empty() {
                self.mailbox.send(&ToPage::Put { entries: &entries }).await;
            }
            Ok(())
        })
    }
}
