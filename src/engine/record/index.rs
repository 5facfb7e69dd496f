//! A summary of a player's records that answers queries. It can always be rebuilt from them.
//! static/library.js answers by the same rules, and tests/data/queries.json holds both to the same replies.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::query::{Filter, GameSummary, List, Query, Reply, Unreadable};
use super::save::{Save, State};
use super::tally::Tally;
use super::{BadRecord, Choice, Kind, encode};
use crate::engine::start::GAME_KEY;
use crate::engine::stats::{Stats, StatsBuilder};

pub struct Index {
    totals: Totals,
    /// A line for each game, in order. Searching this text is quicker than parsing it would be.
    games: String,
}

#[derive(Serialize, Deserialize)]
struct Totals {
    stats: Stats,
    unreadable: Option<Unreadable>,
}

/// Takes records in any order.
#[derive(Default, Clone)]
pub struct Indexer {
    games: Vec<Entry>,
    stats: StatsBuilder,
    unreadable: Option<Unreadable>,
}

#[derive(Clone)]
struct Entry {
    key: String,
    id: String,
    start: String,
    state: State,
    updated: u64,
    reach: usize,
}

const STATES: [(char, State); 4] =
    [('u', State::UnderWay), ('f', State::Finished), ('k', State::Kept), ('o', State::Overtaken)];

impl Indexer {
    pub fn add(&mut self, key: &str, text: &str) {
        let read = match Kind::of(key) {
            Some(Kind::Game) => Save::read(key, text).map(|save| self.games.push(Entry::of(key, save))),
            Some(Kind::Tally) => Tally::read(text).map(|tally| self.stats.add(&tally)),
            Some(Kind::Choice) => Choice::read(text).map(drop),
            None => Err(BadRecord::Newer),
        };
        if let Err(why) = read {
            let total = self.unreadable.as_ref().map_or(1, |so_far| so_far.total + 1);
            let earlier = self.unreadable.take().filter(|so_far| so_far.key.as_str() < key);
            self.unreadable =
                Some(Unreadable { total, ..earlier.unwrap_or(Unreadable { key: key.to_owned(), why, total }) });
        }
    }

    /// The bytes that it holds for tallies.
    pub fn heap_bytes(&self) -> usize {
        self.stats.heap_bytes()
    }

    pub fn finish(self) -> Index {
        let mut copies: FxHashMap<&str, Vec<&Entry>> = FxHashMap::default();
        self.games.iter().for_each(|entry| copies.entry(&entry.id).or_default().push(entry));
        let mut lines: Vec<_> = copies.values().flat_map(|copies| lines_of(copies)).collect();
        lines.sort();
        let games = lines.into_iter().map(|(_, line)| line).collect();
        Index { totals: Totals { stats: self.stats.stats(), unreadable: self.unreadable }, games }
    }
}

/// The lines for the copies of one game, each with what it is sorted by.
fn lines_of<'a>(copies: &[&'a Entry]) -> impl Iterator<Item = (impl Ord + use<'a>, String)> {
    let last_played = copies.iter().map(|copy| copy.updated).max();
    let finished =
        copies.iter().filter(|copy| copy.state == State::Finished).max_by_key(|copy| (copy.updated, copy.reach));
    copies.iter().map(move |&copy| {
        let is_overtaken = finished.is_some_and(|end| end.updated > copy.updated && end.reach > copy.reach);
        let state = if copy.state == State::UnderWay && is_overtaken { State::Overtaken } else { copy.state };
        let letter = STATES.iter().find(|&&(_, known)| known == state).map_or('u', |&(letter, _)| letter);
        let order = (Reverse(last_played), &copy.id, Reverse(copy.reach), Reverse(copy.updated), &copy.key);
        (order, format!("{letter}{} {}\n", copy.key, copy.start))
    })
}

impl Entry {
    fn of(key: &str, save: Save) -> Self {
        let (state, reach, start) = (save.state(), save.reach(), save.start.replace('\n', " "));
        Self { key: key.to_owned(), id: save.id, start, state, updated: save.updated, reach }
    }
}

impl Index {
    pub fn of<K: AsRef<str>>(records: impl IntoIterator<Item = (K, K)>) -> Self {
        let mut indexer = Indexer::default();
        records.into_iter().for_each(|(key, text)| indexer.add(key.as_ref(), text.as_ref()));
        indexer.finish()
    }

    /// `read` gives the text of the record with a key.
    pub fn answer(&self, query: &Query, read: &dyn Fn(&str) -> Option<String>) -> Reply {
        let lists: Vec<_> = query.lists.iter().map(|filter| self.list(filter, read)).collect();
        let wanted_whole = query.lists.iter().zip(&lists).filter(|(filter, _)| filter.whole);
        let keys = wanted_whole.filter_map(|(_, list)| list.games.first()).map(|head| &head.key).chain(&query.records);
        Reply {
            records: keys.filter_map(|key| Some((key.clone(), read(key)?))).collect(),
            stats: if query.stats { self.totals.stats.clone() } else { Stats::default() },
            unreadable: self.totals.unreadable.clone().filter(|_| query.check),
            failure: None,
            lists,
        }
    }

    fn list(&self, filter: &Filter, read: &dyn Fn(&str) -> Option<String>) -> List {
        let mut list = List::default();
        for (state, key) in self.picked(filter) {
            let is_shown = list.total >= filter.skip && list.games.len() < filter.most;
            list.total += 1;
            if is_shown && let Some(Ok(save)) = read(key).map(|text| Save::read(key, &text)) {
                list.games.push(GameSummary {
                    key: key.to_owned(),
                    summary: save.summary,
                    state,
                    updated: save.updated,
                });
            }
        }
        list
    }

    /// Whether a stored copy of `save` has all of its moves.
    pub fn covers(&self, save: &Save, read: &dyn Fn(&str) -> Option<String>) -> bool {
        let same_start = Filter { starts: vec![save.start.clone()], ..Filter::default() };
        let mut copies = self.picked(&same_start).filter_map(|(_, key)| Save::read(key, &read(key)?).ok());
        copies.any(|copy| copy.covers(save))
    }

    /// The states and keys of the games that `filter` picks.
    fn picked(&self, filter: &Filter) -> impl Iterator<Item = (State, &str)> {
        self.games.lines().filter_map(move |line| {
            let &(_, state) = STATES.iter().find(|&&(letter, _)| line.starts_with(letter))?;
            let (key, start) =
                line[1..].split_once(' ').filter(|_| filter.state.is_none_or(|wanted| wanted == state))?;
            let game = || start.strip_prefix(GAME_KEY)?.strip_prefix('=')?.split(' ').next();
            let is_picked = filter.except.as_deref() != Some(key)
                && (filter.starts.is_empty() || filter.starts.iter().any(|wanted| wanted == start))
                && (filter.game.is_none() || filter.game.as_deref() == game());
            is_picked.then_some((state, key))
        })
    }

    /// The index as text, for a cache.
    pub fn write(&self) -> String {
        format!("{}\n{}", encode(&self.totals), self.games)
    }

    /// Reads back `write`. What comes before `from` is the caller's own.
    pub fn read(mut text: String, from: usize) -> Option<Self> {
        let (totals, _) = text.get(from..)?.split_once('\n')?;
        let (length, totals) = (totals.len(), serde_json::from_str(totals).ok()?);
        text.drain(..=from + length);
        Some(Self { totals, games: text })
    }
}
