//! Looks at the database each second: whether it is back, what other replicas have changed, and which link codes
//! have been used.
//!
//! Asking works alike on PostgreSQL and on a SQLite file that two processes share, and misses nothing while a
//! connection is down.

use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::watchers::{SyncDue, SyncStatus};
use super::{Store, codes, counters, players, rooms};
use crate::host::records::StoreProblem;
use crate::host::{lock, system};

pub const INTERVAL: Duration = Duration::from_secs(1);
/// A change is dated before its commit, and by another machine's clock. So each look goes back this many milliseconds.
const OVERLAP_MILLIS: u64 = 5000;
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_secs(60);

/// Tells each of a series of looks at the database how far back to look.
pub struct Lookback {
    last_look: u64,
}

impl Lookback {
    pub fn new() -> Self {
        Self { last_look: system::now().date }
    }

    pub fn next(&mut self) -> u64 {
        std::mem::replace(&mut self.last_look, system::now().date).saturating_sub(OVERLAP_MILLIS)
    }
}

impl Store {
    pub(super) async fn run_monitor(&self) {
        let (mut lookback, mut last_housekeeping) = (Lookback::new(), Instant::now());
        loop {
            sleep(INTERVAL).await;
            if self.database.is_away() {
                self.try_to_recover().await;
                continue;
            }
            // After a failure the database is away, and on its return every session syncs anyway.
            _ = self.database.checkpoint().await;
            let since = lookback.next();
            if !self.watchers.is_empty() {
                _ = self.hear_of_other_replicas(since).await;
            }
            if last_housekeeping.elapsed() >= HOUSEKEEPING_INTERVAL && self.do_housekeeping().await.is_ok() {
                last_housekeeping = Instant::now();
                // A quota that was reached may have room again.
                self.watchers.for_all(SyncStatus::retry_if_out_of_step);
            }
        }
    }

    /// What has come back may be an older backup, or empty, so every session compares its copy with it.
    async fn try_to_recover(&self) {
        match self.connect().await {
            Ok(()) => {
                tracing::info!("the database is in reach");
                self.queue.hurry();
                self.watchers.for_all(|status| status.require(SyncDue::Compare));
            }
            Err(why) => tracing::debug!("the database is still away: {why}"),
        }
    }

    async fn hear_of_other_replicas(&self, since: u64) -> Result<(), StoreProblem> {
        let mut db = self.database.for_upkeep().await?;
        for (player, revision) in players::changed_elsewhere(&mut db, since, self.replica).await? {
            self.watchers.for_player(player, |watcher| {
                let mut status = lock(watcher);
                if revision > status.revision {
                    status.require(SyncDue::CatchUp);
                }
            });
        }
        for (player, code) in codes::used_since(&mut db, since).await? {
            self.watchers.note_used_code(player, code);
        }
        Ok(())
    }

    /// Deletes what has expired, and counts what all the replicas have stored.
    pub(super) async fn do_housekeeping(&self) -> Result<(), StoreProblem> {
        let mut db = self.database.for_upkeep().await?;
        db.take_turn_to_write().await;
        rooms::delete_expired(&mut db).await?;
        codes::delete_expired(&mut db).await?;
        counters::delete_expired(&mut db).await?;
        self.used_bytes.store(players::bytes_in_all(&mut db).await?, Ordering::Relaxed);
        Ok(())
    }
}
