//! Sums tallies into statistics.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::attempt::{AttemptResult, AttemptTable};
use super::{MAX_ROWS, Row, Stats};
use crate::engine::record::tally::Tally;
use crate::engine::record::{Id, is_key};
use crate::engine::sorting::sorted_by_key;

/// How many of the latest attempts `archive` leaves out, since they are the likeliest to get another tally.
const RECENT_ATTEMPTS: usize = 50;

/// Takes tallies in any order, and any of them twice.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct StatsBuilder {
    /// With the bests, and the counts of format 1.
    rows: Vec<Row>,
    /// Those that are not in the archive.
    attempts: FxHashMap<Id, AttemptResult>,
    archive: Archive,
}

/// The older attempts, summed once, so that a new tally costs the same however many there are.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Archive {
    /// What they add to each row's counts, and the streaks that they leave.
    sums: Vec<Row>,
    /// The time of the latest.
    until: Option<u64>,
    #[serde(skip)]
    table: AttemptTable,
}

impl StatsBuilder {
    pub fn add(&mut self, tally: &Tally) {
        let Some(at) = self.row_for(tally) else { return };
        self.rows[at].improve(tally);
        let result = AttemptResult::of(tally, at as u8);
        let Some(id) = tally.attempt else { return result.count_in(&mut self.rows[at]) };
        if self.archive.could_change_with(id, &result) {
            self.unarchive();
        }
        let best = self.attempts.entry(id).or_insert(result);
        if result.merit() > best.merit() {
            *best = result;
        }
    }

    fn row_for(&mut self, Tally { game, variant, .. }: &Tally) -> Option<usize> {
        let known = self.rows.iter().position(|row| (&row.game, &row.variant) == (game, variant));
        if known.is_none() && self.rows.len() < MAX_ROWS && is_key(game) && is_key(variant) {
            self.rows.reserve_exact(1);
            self.rows.push(Row { game: game.clone(), variant: variant.clone(), ..Row::default() });
            return Some(self.rows.len() - 1);
        }
        known
    }

    /// About how many bytes it holds.
    pub fn heap_bytes(&self) -> usize {
        self.rows.iter().map(Row::heap_bytes).sum::<usize>()
            + self.archive.table.0.len()
            + self.attempts.capacity() * size_of::<(Id, AttemptResult)>() * 8 / 7
    }

    pub fn stats(&self) -> Stats {
        let mut rows = self.rows.clone();
        rows.iter_mut().zip(&self.archive.sums).for_each(|(row, archived)| add_counts(row, archived));
        count_all(&self.attempts_by_time(), &mut rows);
        // Format 1 could count one game's win twice.
        rows.iter_mut().for_each(|row| row.played = row.played.max(row.wins()));
        Stats(sorted_by_key(rows, |row| (row.game.clone(), row.variant.clone())))
    }

    fn attempts_by_time(&self) -> Vec<(Id, AttemptResult)> {
        sorted_by_key(self.attempts.iter().map(|(&id, &result)| (id, result)), |&(id, result)| (result.at, id))
    }

    /// Sums all but the latest attempts, if enough have gathered. It changes no statistic.
    pub fn archive(&mut self) {
        if self.attempts.len() < 2 * RECENT_ATTEMPTS {
            return;
        }
        self.unarchive();
        let mut older = self.attempts_by_time();
        self.attempts = older.drain(older.len() - RECENT_ATTEMPTS..).collect();
        let mut sums = vec![Row::default(); self.rows.len()];
        count_all(&older, &mut sums);
        self.archive = Archive { sums, until: older.last().map(|(_, last)| last.at), table: AttemptTable::of(older) };
    }

    fn unarchive(&mut self) {
        self.attempts.extend(std::mem::take(&mut self.archive).table.attempts());
    }

    /// The one part that is not serialized, because it is too long to parse at each start.
    pub fn archived_attempts(&mut self) -> &mut String {
        &mut self.archive.table.0
    }
}

impl Archive {
    fn could_change_with(&self, id: Id, result: &AttemptResult) -> bool {
        self.until.is_some_and(|until| result.at <= until || self.table.contains(id))
    }
}

fn count_all(attempts_by_time: &[(Id, AttemptResult)], rows: &mut [Row]) {
    for (_, result) in attempts_by_time {
        if let Some(row) = rows.get_mut(usize::from(result.row)) {
            result.count_in(row);
            result.extend_streak(row);
        }
    }
}

/// `row` has no streak of its own yet.
fn add_counts(row: &mut Row, sum: &Row) {
    row.played = row.played.saturating_add(sum.played);
    row.won_alone = row.won_alone.saturating_add(sum.won_alone);
    row.won_helped = row.won_helped.saturating_add(sum.won_helped);
    row.sides = [0, 1].map(|side| row.sides[side].saturating_add(sum.sides[side]));
    (row.streak, row.best_streak) = (sum.streak, sum.best_streak);
}
