//! Records held in memory, for a page that uploads its own and cannot be asked about them.

use std::collections::BTreeMap;

use crate::engine::record::board::OwnBoard;
use crate::engine::record::index::Index;
use crate::engine::record::query::{Query, Reply};
use crate::engine::record::save::{Save, State};
use crate::engine::record::tally::Tally;
use crate::engine::record::{Choice, Kind, MAX_RECORD, is_key};

/// Only the newest games are held. Older ones stay in the page, and come back as these go.
const MAX_GAMES: usize = 30;
/// And the newest few of the records that are asked for by key.
const MAX_OTHERS: usize = 10;
const MAX_TEXT: usize = 2 * MAX_RECORD;
/// Room for the sum of about 20,000 attempts.
const MAX_SUM: usize = 1 << 20;

#[derive(Default)]
pub struct Shelf {
    held: BTreeMap<String, Held>,
    /// The tallies, and the records that cannot be read.
    summed: Index,
}

struct Held {
    text: Box<str>,
    /// None for a record that is not a game.
    state: Option<State>,
    updated: u64,
}

impl Shelf {
    pub fn put(&mut self, key: &str, text: &str) {
        let (state, updated) = match Kind::of(key) {
            _ if !is_key(key) => return,
            Some(Kind::Game) if let Ok(save) = Save::read(key, text) => (Some(save.state()), save.updated),
            Some(Kind::Board) if let Ok(board) = OwnBoard::read(text) => (Some(State::Board), board.updated),
            Some(Kind::Choice) if Choice::read(text).is_ok() => (None, u64::MAX),
            Some(Kind::Tally)
                if Tally::is_for_log(key)
                    && let Ok(tally) = Tally::read(text) =>
            {
                self.sum(key, text);
                (None, tally.at)
            }
            _ => return self.sum(key, text),
        };
        self.held.insert(key.to_owned(), Held { text: text.into(), state, updated });
        while let Some(key) = self.needless() {
            self.held.remove(&key);
        }
    }

    fn sum(&mut self, key: &str, text: &str) {
        if self.summed.heap_bytes() < MAX_SUM {
            self.summed.put(key, text);
        }
    }

    /// If too much is held, the oldest of the kind that there is most of.
    fn needless(&self) -> Option<String> {
        let of_kind = |state| self.held.iter().filter(move |(_, held)| held.state == state);
        let games = self.held.len() - of_kind(None).count();
        let kind = match of_kind(None).count() {
            others if others > MAX_OTHERS => None,
            _ if games <= MAX_GAMES && self.text_bytes() <= MAX_TEXT => return None,
            _ => self.held.values().map(|held| held.state).max_by_key(|&state| of_kind(state).count())?,
        };
        of_kind(kind).min_by_key(|(_, held)| held.updated).map(|(key, _)| key.clone())
    }

    fn text_bytes(&self) -> usize {
        self.held.values().map(|held| held.text.len()).sum()
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        self.text_bytes() + self.held.len() * 150 + self.summed.heap_bytes()
    }

    pub fn read(&self, key: &str) -> Option<String> {
        self.held.get(key).map(|held| held.text.to_string())
    }

    pub fn take(&mut self, key: &str) -> Option<String> {
        self.held.remove(key).map(|held| held.text.into())
    }

    pub fn answer(&self, query: &Query) -> Reply {
        let mut index = if query.stats || query.check { self.summed.clone() } else { Index::default() };
        if !query.lists.is_empty() {
            let games = self.held.iter().filter(|(_, held)| held.state.is_some());
            games.for_each(|(key, held)| index.put(key, &held.text));
        }
        index.answer(query, &|key| self.read(key))
    }
}
