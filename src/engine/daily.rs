//! Days, which begin at midnight UTC, and a player's run of solved ones.

pub use chrono::NaiveDate as Date;
use chrono::{DateTime, Datelike};

use super::stats::{Best, MAX_ENTRIES, Row};
use super::text::{count, quote};

/// The row of the statistics for a game's daily puzzles. Its entries are their dates.
pub const VARIANT: &str = "daily";
/// How many days back a player's results are sure to be known.
pub const DAYS_KEPT: usize = 365;

const _: () = assert!(DAYS_KEPT < MAX_ENTRIES);

/// `date` is in milliseconds since 1970.
pub fn day_at(date: u64) -> Date {
    DateTime::from_timestamp_millis(date as i64).unwrap_or_default().date_naive()
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a day, such as 2026-12-25", quote(.0))]
pub struct BadDay(String);

pub fn read_day(text: &str) -> Result<Date, BadDay> {
    let day = text.parse::<Date>().ok().filter(|day| (1..=9999).contains(&day.year()));
    day.ok_or_else(|| BadDay(text.to_owned()))
}

/// 20261225 for Christmas Day of 2026.
pub fn number(day: Date) -> u64 {
    u64::from(day.year().unsigned_abs()) * 10_000 + u64::from(day.month() * 100 + day.day())
}

/// The fewest moves in which a day's puzzle has been solved, if it has.
pub fn result(row: &Row, day: Date) -> Option<Best> {
    row.entries.get(&day.to_string()).copied()
}

/// Solved days in a row. Until today's is solved, they run up to yesterday.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Streak(pub usize);

impl Streak {
    pub fn of(row: &Row, today: Date) -> Self {
        let days = std::iter::successors(Some(today), Date::pred_opt);
        let is_open = result(row, today).is_none();
        Self(days.skip(is_open.into()).take(DAYS_KEPT + 1).take_while(|&day| result(row, day).is_some()).count())
    }

    pub fn text(self) -> String {
        if self.0 > DAYS_KEPT { "over a year".to_owned() } else { count(self.0, "day") }
    }
}
