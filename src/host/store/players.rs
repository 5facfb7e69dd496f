//! The `players` table.

use std::collections::BTreeMap;

use super::connection::{Connection, values};
use super::secret::{PlayerId, Sealed, Secret};
use crate::host::records::StoreProblem;
use crate::host::system;

/// What a player's own row counts for in the quotas.
pub const ROW_BYTES: u64 = 256;
/// A player who links to one who has since linked to another, and so on, is followed this far.
const MAX_LINKS: usize = 100;

#[derive(Debug, Clone, Copy)]
pub enum Player {
    Active(Totals),
    /// Their records have been merged into those of the player with this secret.
    Linked(Sealed),
    Erased,
}

/// Of all a player's records. Someone with no row has the default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Totals {
    pub revision: u64,
    pub checksum: u32,
    pub bytes: u64,
}

/// Tells this process's changes from those of other replicas.
#[derive(Debug, Clone, Copy)]
pub struct ReplicaId(pub u64);

type PlayerRow = (String, String, Option<Vec<u8>>, i64, i64, i64);
const COLUMNS: &str = "id, state, successor, revision, checksum, bytes";

fn from_row((id, state, successor, revision, checksum, bytes): PlayerRow) -> Option<(PlayerId, Player)> {
    let player = match state.as_str() {
        "active" => {
            Player::Active(Totals { revision: revision as u64, checksum: checksum as u32, bytes: bytes as u64 })
        }
        "linked" => Player::Linked(Sealed::from_bytes(&successor?)?),
        _ => Player::Erased,
    };
    Some((id.parse().ok()?, player))
}

/// The player that a secret stands for now, after any links. There is none if they have been erased.
pub async fn resolve(db: &mut Connection<'_>, mut secret: Secret) -> Result<Option<(Secret, Totals)>, StoreProblem> {
    let sql = format!("SELECT {COLUMNS} FROM players WHERE id = $1");
    for _ in 0..MAX_LINKS {
        let found = db.row(&sql, values![secret.player()]).await?.and_then(from_row);
        match found.map_or(Player::Active(Totals::default()), |(_, player)| player) {
            Player::Active(totals) => return Ok(Some((secret, totals))),
            Player::Linked(successor) => secret = successor.open(secret.as_bytes()),
            Player::Erased => return Ok(None),
        }
    }
    Err(StoreProblem::Away)
}

/// Reads those of these players who have a row, and keeps everyone else from writing them until the commit.
///
/// It is an update because that locks in both databases. It must be the first statement of its transaction: SQLite
/// waits for another writer only if the transaction has read nothing yet.
pub async fn lock(db: &mut Connection<'_>, ids: Vec<PlayerId>) -> Result<BTreeMap<PlayerId, Player>, StoreProblem> {
    let sql = format!("UPDATE players SET revision = revision WHERE id IN ({{rows}}) RETURNING {COLUMNS}");
    let rows = db.for_rows(&sql, ids.into_iter().map(|id| values![id]).collect()).await?;
    Ok(rows.into_iter().filter_map(from_row).collect())
}

/// Adds a row for each of these who has none.
pub async fn create(db: &mut Connection<'_>, ids: &[PlayerId]) -> Result<(), StoreProblem> {
    let sql = "INSERT INTO players (id, state, revision, checksum, bytes, changed_at, changed_by) {rows}
        ON CONFLICT (id) DO NOTHING";
    let rows = ids.iter().map(|&id| values![id, "active", 0, 0, ROW_BYTES, 0, 0]).collect();
    db.for_rows::<()>(sql, rows).await.map(drop)
}

/// They must be locked.
pub async fn set_totals(
    db: &mut Connection<'_>,
    players: &[(PlayerId, Totals)],
    replica: ReplicaId,
) -> Result<(), StoreProblem> {
    let sql = "INSERT INTO players (id, state, revision, checksum, bytes, changed_at, changed_by) {rows}
        ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, checksum = excluded.checksum,
        bytes = excluded.bytes, changed_at = excluded.changed_at, changed_by = excluded.changed_by";
    let now = system::now().date;
    let row = |&(id, totals): &(PlayerId, Totals)| {
        values![id, "active", totals.revision, u64::from(totals.checksum), totals.bytes, now, replica.0]
    };
    db.for_rows::<()>(sql, players.iter().map(row).collect()).await.map(drop)
}

/// Deletes all that a locked player has. The row stays, to tell their other devices what has happened.
pub async fn retire(
    db: &mut Connection<'_>,
    id: PlayerId,
    successor: Option<Sealed>,
    replica: ReplicaId,
) -> Result<(), StoreProblem> {
    for table in ["records", "indexes", "link_codes"] {
        db.run(&format!("DELETE FROM {table} WHERE player = $1"), values![id]).await?;
    }
    let sql = "UPDATE players SET state = $2, successor = $3, revision = revision + 1, checksum = 0, bytes = $4,
        used_code = '', changed_at = $5, changed_by = $6 WHERE id = $1";
    let state = if successor.is_some() { "linked" } else { "erased" };
    let successor = successor.as_ref().map(|Sealed(sealed)| &sealed[..]);
    db.run(sql, values![id, state, successor, ROW_BYTES, system::now().date, replica.0]).await
}

/// The players whom another replica has changed since `date`, each with their revision.
pub async fn changed_elsewhere(
    db: &mut Connection<'_>,
    date: u64,
    replica: ReplicaId,
) -> Result<Vec<(PlayerId, u64)>, StoreProblem> {
    let sql = "SELECT id, revision FROM players WHERE changed_at >= $1 AND changed_by <> $2";
    let rows = db.rows::<(String, i64)>(sql, values![date, replica.0]).await?;
    Ok(rows.into_iter().filter_map(|(id, revision)| Some((id.parse().ok()?, revision as u64))).collect())
}

pub async fn bytes_in_all(db: &mut Connection<'_>) -> Result<u64, StoreProblem> {
    let sum = db.row::<(i64,)>("SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM players", Vec::new()).await?;
    Ok(sum.map_or(0, |(bytes,)| bytes as u64))
}
