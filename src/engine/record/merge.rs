//! Adds records from elsewhere to a player's own. The games that result are the same in any order of arrival.
//! static/merge.js merges by the same rules.
//!
//! A record that differs from the one under its key goes beside it, with two exceptions. A choice or a
//! board's name that is there already stands. And of two copies of a game, one that the other supersedes is dropped.

use rustc_hash::FxHashMap;

use super::Kind;
use super::save::{Save, Stored};
use crate::engine::rng::digest;

/// Where the player's own records are.
pub trait Records {
    type Error;

    fn read(&self, key: &str) -> Option<String>;
    fn write(&mut self, key: &str, text: &str) -> Result<(), Self::Error>;
    fn delete(&mut self, key: &str) -> Result<(), Self::Error>;
}

#[derive(Default)]
pub struct Merger {
    /// The keys of each game's copies, by the digest of its id.
    copies: FxHashMap<u64, Vec<Box<str>>>,
}

impl Merger {
    /// Notes one of the player's own records. Every game must be noted before any record is added.
    pub fn note(&mut self, key: &str, text: &str) {
        if let Some(save) = read_game(key, text) {
            self.keys_of(&save).push(key.into());
        }
    }

    /// Returns whether the record was new.
    pub fn add<R: Records>(&mut self, records: &mut R, key: &str, text: &str) -> Result<bool, R::Error> {
        match read_game(key, text) {
            Some(save) => self.add_game(records, &Stored { key: key.to_owned(), text: text.to_owned(), save }),
            None => match free_key(records, key, text) {
                Some(key) => records.write(&key, text).map(|()| true),
                None => Ok(false),
            },
        }
    }

    fn add_game<R: Records>(&mut self, records: &mut R, game: &Stored) -> Result<bool, R::Error> {
        let keys = self.keys_of(&game.save);
        let read = |key: &str| Stored::read(key.to_owned(), records.read(key)?).ok();
        let copies: Vec<_> = keys.iter().filter_map(|key| read(key)).collect();
        if copies.iter().any(|copy| copy.text == game.text || supersedes(copy, game)) {
            return Ok(false);
        }
        let stale_keys: Vec<_> = copies.iter().filter(|copy| supersedes(game, copy)).map(|copy| &copy.key).collect();
        let own_key = stale_keys.contains(&&game.key).then(|| game.key.clone());
        let Some(new_key) = own_key.or_else(|| free_key(records, &game.key, &game.text)) else { return Ok(false) };

        records.write(&new_key, &game.text)?;
        for &key in stale_keys.iter().filter(|&&key| *key != new_key) {
            records.delete(key)?;
        }
        keys.retain(|key| !stale_keys.iter().any(|stale| **stale == **key));
        keys.reserve_exact(1);
        keys.push(new_key.into());
        Ok(true)
    }

    fn keys_of(&mut self, save: &Save) -> &mut Vec<Box<str>> {
        self.copies.entry(digest(save.id.bytes())).or_default()
    }
}

fn read_game(key: &str, text: &str) -> Option<Save> {
    if Kind::of(key) == Some(Kind::Game) { Save::read(key, text).ok() } else { None }
}

/// Whether `copy` has every move of `other`, and either has more or was played later.
///
/// A game in a room is never superseded, since it also holds a seat.
fn supersedes(copy: &Stored, other: &Stored) -> bool {
    // Setting a game aside comes after its last move, and leaves its time as it was.
    let time = |Stored { save, .. }: &Stored| (save.updated, save.set_aside);
    let is_later = (time(copy), &copy.text) > (time(other), &other.text);
    other.save.room_copy.is_none() && copy.save.covers(&other.save) && (is_later || !other.save.covers(&copy.save))
}

/// Where a record goes, unless it is there already.
fn free_key(records: &impl Records, key: &str, text: &str) -> Option<String> {
    for copy in 1.. {
        let candidate = if copy == 1 { key.to_owned() } else { format!("{key:.70}-{copy}") };
        match records.read(&candidate) {
            None => return Some(candidate),
            Some(held) if held == text || matches!(Kind::of(key), Some(Kind::Choice | Kind::Board)) => break,
            Some(_) => {}
        }
    }
    None
}

#[cfg(test)]
pub mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::convert::Infallible;

    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::engine::record::encode;
    use crate::testing::seeded;

    type Memory = BTreeMap<String, String>;

    impl Records for Memory {
        type Error = Infallible;

        fn read(&self, key: &str) -> Option<String> {
            self.get(key).cloned()
        }

        fn write(&mut self, key: &str, text: &str) -> Result<(), Infallible> {
            self.insert(key.to_owned(), text.to_owned());
            Ok(())
        }

        fn delete(&mut self, key: &str) -> Result<(), Infallible> {
            self.remove(key);
            Ok(())
        }
    }

    /// Returns how many were new.
    pub fn merge(own: &mut Memory, incoming: impl IntoIterator<Item = (String, String)>) -> usize {
        let mut merger = Merger::default();
        own.iter().for_each(|(key, text)| merger.note(key, text));
        incoming.into_iter().filter(|(key, text)| merger.add(own, key, text) == Ok(true)).count()
    }

    fn game(key: u8, id: u8, moves: &str, updated: u64) -> (String, String) {
        let line = json!({ "moves": moves, "at": 0 });
        let id = format!("game-{id}");
        let save = json!({ "version": 2, "id": id, "start": "", "line": line, "summary": "", "updated": updated });
        (format!("game-{key}"), save.to_string())
    }

    /// There are so few keys, games and moves that most of them clash.
    fn any_game() -> impl Strategy<Value = (String, String)> {
        let moves = prop::collection::vec(prop::sample::select(&["a", "ab", "b"][..]), 0..4);
        (0..3u8, 0..2u8, moves, 0..3u64).prop_map(|(key, id, moves, updated)| game(key, id, &moves.join(" "), updated))
    }

    fn texts(records: &Memory) -> BTreeSet<&String> {
        records.values().collect()
    }

    #[test]
    fn a_line_within_another_is_dropped_and_lines_that_part_are_both_kept() {
        let (short, long, parted) = (game(1, 1, "a", 9), game(2, 1, "a b", 2), game(2, 1, "a bc", 3));
        let mut own = Memory::new();
        assert_eq!(merge(&mut own, [short.clone(), long.clone(), parted.clone(), short]), 3);
        assert_eq!(own, Memory::from([long, ("game-2-2".to_owned(), parted.1)]));
    }

    #[test]
    fn a_game_that_is_set_aside_stays_so_in_either_order() {
        let (key, text) = game(1, 1, "a", 1);
        let save = Save::read(&key, &text).unwrap();
        let [plain, aside] = [false, true].map(|set_aside| (key.clone(), encode(&Save { set_aside, ..save.clone() })));
        for order in [[plain.clone(), aside.clone()], [aside.clone(), plain]] {
            let mut own = Memory::new();
            merge(&mut own, order);
            assert_eq!(own, Memory::from([aside.clone()]));
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_order_leaves_the_same_games_with_every_move(
            (games, shuffled) in prop::collection::vec(any_game(), 1..10)
                .prop_flat_map(|games| (Just(games.clone()), Just(games).prop_shuffle())),
            split in 0..10usize,
        ) {
            let mut in_order = Memory::new();
            merge(&mut in_order, games.clone());

            // Two devices each take some of the games, and then one takes the other's.
            let (mut one, mut other) = (Memory::new(), Memory::new());
            merge(&mut one, shuffled.iter().take(split).cloned());
            merge(&mut other, shuffled.iter().skip(split).cloned());
            merge(&mut one, other);
            prop_assert_eq!(texts(&one), texts(&in_order));
            prop_assert_eq!(one.len(), in_order.len());

            let kept: Vec<_> = one.iter().map(|(key, text)| Save::read(key, text).unwrap()).collect();
            for (key, text) in &games {
                let game = Save::read(key, text).unwrap();
                prop_assert!(kept.iter().any(|copy| copy.covers(&game)), "{text} is lost");
            }
            prop_assert_eq!(merge(&mut one, games), 0);
        }
    }
}
