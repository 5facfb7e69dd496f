//! The `records` table.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::connection::{Connection, values};
use super::secret::PlayerId;
use crate::engine::record::entry::{Entry, ShardSums};
use crate::host::records::StoreProblem;

/// What a row counts for in the quotas, besides its key and its value.
const ROW_BYTES: usize = 128;
/// A page of records ends at whichever of these comes first.
const PAGE_ROWS: usize = 500;
const PAGE_BYTES: usize = 256 * 1024;

type EntryRow = (String, Option<Vec<u8>>, i64, i64, i64, i64);
const COLUMNS: &str = "key, value, shard, time, checksum, revision";
/// SQLite keeps the order of a cross join, so it looks up each wanted key and never scans.
const BY_KEYS: &str =
    "FROM ({rows}) AS wanted CROSS JOIN records WHERE player = wanted.column1 AND key = wanted.column2";

/// What a write needs to know of the row that it may replace.
#[derive(Debug, Clone, Copy)]
pub struct Held {
    pub time: u64,
    pub checksum: u32,
    pub bytes: u64,
}

/// Some of a player's records, in order of revision.
pub struct Page {
    pub entries: Vec<Entry>,
    /// That of the last.
    pub revision: u64,
    pub is_last: bool,
}

pub fn quota_bytes(key: &str, value_bytes: usize) -> u64 {
    (ROW_BYTES + key.len() + value_bytes) as u64
}

fn from_row((key, value, shard, time, checksum, _): EntryRow) -> Entry {
    let value = value.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Entry { key, value, shard: shard as u8, time: time as u64, checksum: checksum as u32 }
}

pub async fn read(db: &mut Connection<'_>, player: PlayerId, keys: &[String]) -> Result<Vec<Entry>, StoreProblem> {
    let wanted = keys.iter().map(|key| values![player, key.as_str()]).collect();
    Ok(db.for_rows(&format!("SELECT {COLUMNS} {BY_KEYS}"), wanted).await?.into_iter().map(from_row).collect())
}

/// The first page of those with these revisions, in these shards or with none named in any.
pub async fn page(
    db: &mut Connection<'_>,
    player: PlayerId,
    revisions: RangeInclusive<u64>,
    shards: Option<&[u8]>,
) -> Result<Page, StoreProblem> {
    let in_shards =
        shards.map(|shards| format!("AND shard IN ({})", Vec::from_iter(shards.iter().map(u8::to_string)).join(", ")));
    let sql = format!(
        "SELECT {COLUMNS} FROM records WHERE player = $1 AND revision BETWEEN $2 AND $3 {} ORDER BY revision LIMIT {PAGE_ROWS}",
        in_shards.unwrap_or_default()
    );
    let mut bytes = 0;
    let is_enough = |(_, value, ..): &EntryRow| {
        bytes += value.as_ref().map_or(0, Vec::len);
        bytes >= PAGE_BYTES
    };
    let rows = db.rows_until(&sql, values![player, *revisions.start(), *revisions.end()], is_enough).await?;
    let revision = rows.last().map_or(revisions.start().saturating_sub(1), |&(.., revision)| revision as u64);
    let is_last = rows.len() < PAGE_ROWS && bytes < PAGE_BYTES;
    Ok(Page { entries: rows.into_iter().map(from_row).collect(), revision, is_last })
}

/// Every revision after this one.
pub fn after(revision: u64) -> RangeInclusive<u64> {
    revision + 1..=i64::MAX as u64
}

pub async fn shard_sums(db: &mut Connection<'_>, player: PlayerId) -> Result<ShardSums, StoreProblem> {
    let sql = "SELECT shard, CAST(SUM(checksum) AS BIGINT) FROM records WHERE player = $1 GROUP BY shard";
    let rows = db.rows::<(i64, i64)>(sql, values![player]).await?;
    Ok(ShardSums(rows.into_iter().map(|(shard, sum)| (shard as u8, sum as u32)).collect()))
}

pub async fn held(
    db: &mut Connection<'_>,
    keys: Vec<(PlayerId, &str)>,
) -> Result<HashMap<(PlayerId, String), Held>, StoreProblem> {
    let sql = format!("SELECT player, key, time, checksum, CAST(COALESCE(LENGTH(value), 0) AS BIGINT) {BY_KEYS}");
    let rows = db.for_rows(&sql, keys.into_iter().map(|(player, key)| values![player, key]).collect()).await?;
    let from_row = |(player, key, time, checksum, length): (String, String, i64, i64, i64)| {
        let held = Held { time: time as u64, checksum: checksum as u32, bytes: quota_bytes(&key, length as usize) };
        Some(((player.parse().ok()?, key), held))
    };
    Ok(rows.into_iter().filter_map(from_row).collect())
}

/// Each entry comes with its player and its revision.
pub async fn write(db: &mut Connection<'_>, rows: &[(PlayerId, &Entry, u64)]) -> Result<(), StoreProblem> {
    let sql = format!(
        "INSERT INTO records (player, {COLUMNS}) {{rows}} ON CONFLICT (player, key) DO UPDATE SET value = excluded.value,
        shard = excluded.shard, time = excluded.time, checksum = excluded.checksum, revision = excluded.revision"
    );
    let row = |&(player, entry, revision): &(PlayerId, &Entry, u64)| {
        let (value, shard) = (entry.value.as_deref().map(str::as_bytes), u64::from(entry.shard));
        values![player, entry.key.as_str(), value, shard, entry.time, u64::from(entry.checksum), revision]
    };
    db.for_rows::<()>(&sql, rows.iter().map(row).collect()).await.map(drop)
}
