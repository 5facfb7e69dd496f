//! A summary of a player's records that answers queries. It can always be rebuilt from them.
//! static/library.js answers by the same rules, and tests/data/queries.json holds both to the same replies.

mod games;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::games::GameList;
use super::board::OwnBoard;
use super::query::{Filter, GameSummary, List, Query, Reply, Unreadable};
use super::save::{Save, State};
use super::tally::Tally;
use super::{BadRecord, Choice, Kind, encode};
use crate::engine::stats::{Stats, StatsBuilder};

/// About how many bytes the key of an unreadable record takes.
const UNREADABLE_BYTES: usize = 150;

/// Gives the text of the record with a key.
pub type ReadRecord<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Index {
    stats: StatsBuilder,
    unreadable: BTreeMap<String, BadRecord>,
    #[serde(skip)]
    games: GameList,
}

/// An index as text, for a cache. Only `head` is parsed as it is read back.
pub struct WrittenIndex {
    /// One line.
    pub head: String,
    /// One line.
    pub attempts: String,
    pub games: String,
}

impl Index {
    pub fn of<K: AsRef<str>>(records: impl IntoIterator<Item = (K, K)>) -> Self {
        let mut index = Self::default();
        records.into_iter().for_each(|(key, text)| index.put(key.as_ref(), text.as_ref()));
        index.compact();
        index
    }

    /// Takes in a new or changed record, in any order. A tally of format 1 counts each time that it is put.
    pub fn put(&mut self, key: &str, text: &str) {
        self.remove(key);
        let read = match Kind::of(key) {
            Some(Kind::Game) => Save::read(key, text).map(|save| self.games.put(key, save)),
            Some(Kind::Tally) => Tally::read(text).map(|tally| self.stats.add(&tally)),
            Some(Kind::Choice) => Choice::read(text).map(drop),
            Some(Kind::Board) => OwnBoard::read(text).map(|board| self.games.put_board(key, board)),
            None => Err(BadRecord::Newer),
        };
        if let Err(why) = read {
            self.unreadable.insert(key.to_owned(), why);
        }
    }

    /// A tally stays counted, since one is deleted only when a later one of its attempt says more.
    pub fn remove(&mut self, key: &str) {
        self.unreadable.remove(key);
        if matches!(Kind::of(key), Some(Kind::Game | Kind::Board)) {
            self.games.remove(key);
        }
    }

    pub fn retry_unreadable(&mut self, read: ReadRecord) {
        for key in std::mem::take(&mut self.unreadable).into_keys() {
            read(&key).into_iter().for_each(|text| self.put(&key, &text));
        }
    }

    /// Makes it small, and makes the statistics quick to answer after the next change. It changes no answer.
    fn compact(&mut self) {
        self.stats.archive();
        self.games.compact();
    }

    /// About how many bytes it holds for the records that are not games, unless it has been compacted.
    pub fn heap_bytes(&self) -> usize {
        self.stats.heap_bytes() + self.unreadable.len() * UNREADABLE_BYTES
    }

    pub fn answer(&self, query: &Query, read: ReadRecord) -> Reply {
        let lists: Vec<_> = query.lists.iter().map(|filter| self.list(filter, read)).collect();
        let wanted_whole = query.lists.iter().zip(&lists).filter(|(filter, _)| filter.whole);
        let keys = wanted_whole.filter_map(|(_, list)| list.games.first()).map(|head| &head.key).chain(&query.records);
        Reply {
            records: keys.filter_map(|key| Some((key.clone(), read(key)?))).collect(),
            stats: if query.stats { self.stats.stats() } else { Stats::default() },
            unreadable: self.first_unreadable().filter(|_| query.check),
            failure: None,
            lists,
        }
    }

    fn first_unreadable(&self) -> Option<Unreadable> {
        let (key, &why) = self.unreadable.first_key_value()?;
        Some(Unreadable { key: key.clone(), why, total: self.unreadable.len() })
    }

    fn list(&self, filter: &Filter, read: ReadRecord) -> List {
        let mut list = List::default();
        for (state, key) in self.games.picked(filter) {
            let is_shown = list.total >= filter.skip && list.games.len() < filter.most;
            list.total += 1;
            if is_shown && let Some(text) = read(key) {
                list.games.extend(summarize(key, &text, state));
            }
        }
        list
    }

    /// Whether a stored copy of `save` has all of its moves.
    pub fn covers(&self, save: &Save, read: ReadRecord) -> bool {
        let same_start = Filter { starts: vec![save.start.clone()], ..Filter::default() };
        let mut copies = self.games.picked(&same_start).filter_map(|(_, key)| Save::read(key, &read(key)?).ok());
        copies.any(|copy| copy.covers(save))
    }

    pub fn write(mut self) -> WrittenIndex {
        self.compact();
        let attempts = std::mem::take(self.stats.archived_attempts());
        WrittenIndex { head: encode(&self), attempts, games: self.games.into_lines() }
    }

    pub fn read(WrittenIndex { head, attempts, games }: WrittenIndex) -> Option<Self> {
        let mut index = Self { games: GameList::of_lines(games), ..serde_json::from_str(&head).ok()? };
        *index.stats.archived_attempts() = attempts;
        Some(index)
    }
}

fn summarize(key: &str, text: &str, state: State) -> Option<GameSummary> {
    let (summary, updated) = match state {
        State::Board => OwnBoard::read(text).map(|board| (board.name, board.updated)).ok()?,
        _ => Save::read(key, text).map(|save| (save.summary, save.updated)).ok()?,
    };
    Some(GameSummary { key: key.to_owned(), summary, state, updated })
}
