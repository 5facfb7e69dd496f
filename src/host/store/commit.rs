//! Writes many players' entries in one transaction, within the quotas.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::atomic::Ordering;

use super::Store;
use super::connection::Connection;
use super::players::{self, Player, Totals};
use super::records::{self, Held};
use super::secret::PlayerId;
use crate::engine::record::entry::{Entries, Entry};
use crate::host::records::StoreProblem;

/// One player's entries. They are stored or refused together.
pub struct Write<'a> {
    pub player: PlayerId,
    pub address: IpAddr,
    pub entries: &'a Entries,
}

/// A player's revision before and after a write.
#[derive(Debug, Clone, Copy)]
pub struct Revisions {
    pub before: u64,
    pub after: u64,
}

pub type Locked = BTreeMap<PlayerId, Result<Totals, StoreProblem>>;

impl Store {
    /// Returns what came of each write, in order.
    pub(super) async fn commit(
        &self,
        writes: &[Write<'_>],
    ) -> Result<Vec<Result<Revisions, StoreProblem>>, StoreProblem> {
        let mut db = self.database.for_upkeep().await?;
        db.begin().await?;
        let locked =
            self.lock_players(&mut db, writes.iter().map(|write| (write.player, write.address)).collect()).await?;
        let mut keys = Vec::new();
        for write in writes {
            keys.extend(write.entries.iter().map(|entry| (write.player, entry.key.as_str())));
        }
        let held = records::held(&mut db, keys).await?;

        let (mut rows, mut new_totals) = (Vec::new(), Vec::new());
        let mut add_to_transaction = |write| {
            let &Write { player, .. } = write;
            let before = locked[&player]?;
            let (later, after) = later_entries(write, before, &held);
            self.reserve(before.bytes, after.bytes)?;
            rows.extend(
                later.into_iter().zip(before.revision + 1..).map(|(entry, revision)| (player, entry, revision)),
            );
            new_totals.extend((after != before).then_some((player, after)));
            Ok(Revisions { before: before.revision, after: after.revision })
        };
        let outcomes: Vec<_> = writes.iter().map(&mut add_to_transaction).collect();

        records::write(&mut db, &rows).await?;
        players::set_totals(&mut db, &new_totals, self.replica).await?;
        db.commit().await?;
        Ok(outcomes)
    }

    /// Locks each of these players, and first makes a row for any who is new, if the quotas allow.
    pub(super) async fn lock_players(
        &self,
        db: &mut Connection<'_>,
        wanted: Vec<(PlayerId, IpAddr)>,
    ) -> Result<Locked, StoreProblem> {
        let mut found = players::lock(db, wanted.iter().map(|&(player, _)| player).collect()).await?;
        let (mut locked, mut admitted) = (Locked::new(), Vec::new());
        for (player, address) in wanted {
            if found.contains_key(&player) {
                continue;
            }
            match self.admit(db, address).await? {
                Ok(()) => admitted.push(player),
                Err(refusal) => _ = locked.insert(player, Err(refusal)),
            }
        }
        players::create(db, &admitted).await?;
        found.extend(players::lock(db, admitted).await?);
        let totals = |player| if let Player::Active(totals) = player { Ok(totals) } else { Err(StoreProblem::Retired) };
        locked.extend(found.into_iter().map(|(id, player)| (id, totals(player))));
        Ok(locked)
    }

    /// The inner error is a quota that refuses a new player from this address.
    async fn admit(&self, db: &mut Connection<'_>, address: IpAddr) -> Result<Result<(), StoreProblem>, StoreProblem> {
        let is_allowed = address.is_loopback() || self.quotas.new_players().take(db, address).await?;
        Ok(if is_allowed { self.reserve(0, players::ROW_BYTES) } else { Err(StoreProblem::TooManyNewPlayers) })
    }

    /// Counts a change in a player's size, unless they would grow past a quota.
    fn reserve(&self, bytes_before: u64, bytes_after: u64) -> Result<(), StoreProblem> {
        let grows = bytes_after > bytes_before;
        if grows && bytes_after > self.quotas.player_bytes {
            return Err(StoreProblem::PlayerFull);
        }
        let within_quota = |used: u64| {
            Some((used + bytes_after).saturating_sub(bytes_before))
                .filter(|&used| !grows || used <= self.quotas.database_bytes)
        };
        let updated = self.used_bytes.fetch_update(Ordering::Relaxed, Ordering::Relaxed, within_quota);
        updated.map(drop).map_err(|_| StoreProblem::DatabaseFull)
    }
}

/// The entries that are later than what the database holds, and the player's totals with them.
fn later_entries<'a>(
    write: &Write<'a>,
    mut totals: Totals,
    held: &HashMap<(PlayerId, String), Held>,
) -> (Vec<&'a Entry>, Totals) {
    let mut later = Vec::new();
    for entry in write.entries.iter() {
        if let Some(held) = held.get(&(write.player, entry.key.clone())) {
            if (held.time, held.checksum) >= entry.version() {
                continue;
            }
            totals.checksum = totals.checksum.wrapping_sub(held.checksum);
            totals.bytes = totals.bytes.saturating_sub(held.bytes);
        }
        totals.checksum = totals.checksum.wrapping_add(entry.checksum);
        totals.bytes += records::quota_bytes(&entry.key, entry.value_bytes());
        totals.revision += 1;
        later.push(entry);
    }
    (later, totals)
}
