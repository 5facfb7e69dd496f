//! The `rooms` table.

use std::time::Duration;

use super::connection::{Connection, Value, values};
use super::players::ReplicaId;
use super::secret::Digest;
use crate::engine::record::encode;
use crate::engine::room::RoomName;
use crate::host::records::StoreProblem;
use crate::host::rooms::store::{StoredRoom, Swap, Swapped};
use crate::host::system;

/// A room goes this long after it last changed.
const LIFE_MILLIS: u64 = Duration::from_secs(14 * 24 * 60 * 60).as_millis() as u64;

#[derive(Debug, Clone, Copy)]
pub struct RoomQuotas {
    pub in_all: u32,
    pub for_an_address: u32,
}

pub async fn read(db: &mut Connection<'_>, names: &[RoomName]) -> Result<Vec<StoredRoom>, StoreProblem> {
    let sql = "SELECT name, room, version FROM rooms WHERE name IN ({rows})";
    let rows = db.for_rows(sql, names.iter().map(|name| values![name.to_string().as_str()]).collect()).await?;
    let from_row = |(name, room, version): (String, String, i64)| {
        Some(StoredRoom {
            name: name.try_into().ok()?,
            room: serde_json::from_str(&room).ok()?,
            version: version as u64,
        })
    };
    Ok(rows.into_iter().filter_map(from_row).collect())
}

pub async fn swap(
    db: &mut Connection<'_>,
    swap: &Swap<'_>,
    quotas: RoomQuotas,
    replica: ReplicaId,
) -> Result<Swapped, StoreProblem> {
    let (name, room, now) = (swap.name.to_string(), encode(swap.room), system::now().date);
    db.take_turn_to_write().await;
    // The friend is waiting, and if a crash loses the move, either player's copy puts it back.
    let sql = format!(
        "UPDATE rooms SET room = $2, version = version + 1, changed_at = $3, changed_by = $4
        WHERE name = $1 AND room = $5 AND {} RETURNING version",
        db.address().without_flush()
    );
    let expected = encode(swap.expected);
    if let Some((version,)) = db.row::<(i64,)>(&sql, values![&*name, &*room, now, replica.0, &*expected]).await? {
        return Ok(Swapped::Done { version: version as u64 });
    }
    if let Some(stored) = read(db, std::slice::from_ref(swap.name)).await?.pop() {
        return Ok(Swapped::Found(stored));
    }

    let address = Digest::of("room", swap.address.to_string().as_bytes());
    if count(db, "", Vec::new()).await? >= quotas.in_all {
        return Ok(Swapped::Full);
    } else if !swap.address.is_loopback()
        && count(db, "WHERE address = $1", values![address]).await? >= quotas.for_an_address
    {
        return Ok(Swapped::FullForAddress);
    }
    // Versions begin from the time, so that a room that is lost and put back is newer than any that was seen before.
    let sql = "INSERT INTO rooms (name, room, version, changed_at, changed_by, address) VALUES ($1, $2, $3, $3, $4, $5)
        ON CONFLICT (name) DO NOTHING RETURNING version";
    if db.row::<(i64,)>(sql, values![&*name, &*room, now, replica.0, address]).await?.is_some() {
        return Ok(Swapped::Done { version: now });
    }
    // The friend has put it back at the same moment.
    read(db, std::slice::from_ref(swap.name)).await?.pop().map(Swapped::Found).ok_or(StoreProblem::Away)
}

async fn count(db: &mut Connection<'_>, condition: &str, values: Vec<Value>) -> Result<u32, StoreProblem> {
    let counted = db.row::<(i64,)>(&format!("SELECT COUNT(*) FROM rooms {condition}"), values).await?;
    Ok(counted.map_or(0, |(count,)| count as u32))
}

/// The rooms that another replica has changed since `date`, each with its version.
pub async fn changed_elsewhere(
    db: &mut Connection<'_>,
    date: u64,
    replica: ReplicaId,
) -> Result<Vec<(RoomName, u64)>, StoreProblem> {
    let sql = "SELECT name, version FROM rooms WHERE changed_at >= $1 AND changed_by <> $2";
    let rows = db.rows::<(String, i64)>(sql, values![date, replica.0]).await?;
    Ok(rows.into_iter().filter_map(|(name, version)| Some((name.try_into().ok()?, version as u64))).collect())
}

pub async fn delete_expired(db: &mut Connection<'_>) -> Result<(), StoreProblem> {
    db.run("DELETE FROM rooms WHERE changed_at < $1", values![system::now().date.saturating_sub(LIFE_MILLIS)]).await
}
