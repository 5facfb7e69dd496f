//! What one attempt adds to the statistics.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Row;
use crate::engine::record::Id;
use crate::engine::record::save::Counted;
use crate::engine::record::tally::{Ending, Tally};
use crate::engine::sorting::sorted_by_key;
use crate::engine::turn::Side;

/// An attempt's best tally.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttemptResult {
    /// Its place among the builder's rows.
    pub row: u8,
    pub at: u64,
    counted: Counted,
    ending: Option<Ending>,
    winner: Option<Side>,
    helped: bool,
}

impl AttemptResult {
    pub fn of(tally: &Tally, row: u8) -> Self {
        let Tally { at, counted, result: ending, winner, helped, .. } = *tally;
        Self { row, at, counted, ending, winner, helped }
    }

    /// The better ending wins, then the one without help, and then the earlier.
    pub fn merit(&self) -> impl Ord + use<> {
        (self.ending, !self.helped, Reverse(self.at), self.winner == Some(Side::One))
    }

    pub fn count_in(&self, row: &mut Row) {
        let is_new_win = self.ending == Some(Ending::Won) && self.counted != Counted::Won;
        let wins = match self.winner {
            Some(Side::One) => &mut row.sides[0],
            Some(Side::Two) => &mut row.sides[1],
            None if self.helped => &mut row.won_helped,
            None => &mut row.won_alone,
        };
        *wins = wins.saturating_add(is_new_win.into());
        row.played = row.played.saturating_add((self.counted == Counted::Nothing).into());
    }

    pub fn extend_streak(&self, row: &mut Row) {
        match self.ending {
            Some(Ending::Won) if self.winner.is_none() => row.streak = row.streak.saturating_add(1),
            Some(_) => row.streak = 0,
            None => {}
        }
        row.best_streak = row.best_streak.max(row.streak);
    }
}

/// Attempts as text, in order of id and each of the same width, so that one can be found with no parsing.
///
/// An entry has 16 hexadecimal digits for the id, 16 for the time and 2 for the row. Then comes a digit each for
/// `counted`, `ending`, `winner` and `helped`: its place in the list of that field's values.
#[derive(Debug, Clone, Default)]
pub struct AttemptTable(pub String);

const ENTRY_WIDTH: usize = 38;
const COUNTED: [Counted; 3] = [Counted::Nothing, Counted::Played, Counted::Won];
const ENDINGS: [Option<Ending>; 4] = [None, Some(Ending::Lost), Some(Ending::Drawn), Some(Ending::Won)];
const WINNERS: [Option<Side>; 3] = [None, Some(Side::One), Some(Side::Two)];

impl AttemptTable {
    pub fn of(attempts: Vec<(Id, AttemptResult)>) -> Self {
        Self(sorted_by_key(attempts, |&(id, _)| id).iter().map(write_entry).collect())
    }

    pub fn contains(&self, id: Id) -> bool {
        let id = id.to_string();
        self.entries().binary_search_by(|entry| entry[..id.len()].cmp(id.as_bytes())).is_ok()
    }

    pub fn attempts(&self) -> impl Iterator<Item = (Id, AttemptResult)> {
        self.entries().iter().filter_map(read_entry)
    }

    fn entries(&self) -> &[[u8; ENTRY_WIDTH]] {
        self.0.as_bytes().as_chunks().0
    }
}

fn write_entry((id, result): &(Id, AttemptResult)) -> String {
    fn place<T: PartialEq>(values: &[T], value: &T) -> usize {
        values.iter().take_while(|&other| other != value).count()
    }
    let AttemptResult { row, at, counted, ending, winner, helped } = result;
    let (counted, ending, winner) = (place(&COUNTED, counted), place(&ENDINGS, ending), place(&WINNERS, winner));
    format!("{id}{at:016x}{row:02x}{counted}{ending}{winner}{}", u8::from(*helped))
}

fn read_entry(entry: &[u8; ENTRY_WIDTH]) -> Option<(Id, AttemptResult)> {
    let mut rest = str::from_utf8(entry).ok()?;
    let mut number = |width| {
        let digits;
        (digits, rest) = rest.split_at_checked(width)?;
        u64::from_str_radix(digits, 16).ok()
    };
    let id = Id(number(16)?);
    let result = AttemptResult {
        at: number(16)?,
        row: number(2)? as u8,
        counted: *COUNTED.get(number(1)? as usize)?,
        ending: *ENDINGS.get(number(1)? as usize)?,
        winner: *WINNERS.get(number(1)? as usize)?,
        helped: number(1)? == 1,
    };
    Some((id, result))
}
