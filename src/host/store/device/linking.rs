//! `link`, `unlink` and `erase`.
//!
//! Linking hands one player's secret to the other device, so linked devices stay linked even if the database is lost.

use super::Device;
use super::source::StoredRecords;
use crate::engine::device::{Clearing, DeviceReply, DeviceRequest, LinkCode, PlayerChange};
use crate::engine::record::Kind;
use crate::engine::record::entry::Entry;
use crate::host::lock;
use crate::host::records::import::Importer;
use crate::host::records::mailbox::ToPage;
use crate::host::records::{Failure, Source, StoreProblem};
use crate::host::store::codes::{self, CodeError};
use crate::host::store::players;
use crate::host::store::secret::Secret;
use crate::host::store::watchers::{ShownCode, SyncDue, SyncStatus};
use crate::ui::app::Report;

/// A merge is done again if another tab has written during it.
const MERGE_TRIES: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error(transparent)]
    Records(#[from] Failure),
    #[error(transparent)]
    Store(#[from] StoreProblem),
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("this device has those games already. Use the code on the other one")]
    SamePlayer,
    #[error(
        "this device was not linked, because its games kept changing. Stop playing in its other tabs, and try a new code"
    )]
    StillChanging,
    #[error("this device was not cleared, because it has the only whole copy: {0}")]
    OnlyCopy(Failure),
}

/// A player's records, up to `revision`, have been added to those of `successor`, who showed `code`.
#[derive(Clone, Copy)]
struct Merged {
    code: LinkCode,
    successor: Secret,
    revision: u64,
}

impl Device {
    pub(super) async fn manage(&self, request: DeviceRequest) -> Option<DeviceReply> {
        let outcome = match request {
            DeviceRequest::NewCode => self.new_code().await.map(DeviceReply::Code),
            DeviceRequest::Change(change) => self.change_player(change).await.map(|()| DeviceReply::Changed(change)),
            DeviceRequest::WatchCode(code) => {
                // While the database is away, nobody can use the code.
                _ = self.watch_code(code).await;
                return None;
            }
        };
        Some(outcome.unwrap_or_else(|why| DeviceReply::Refused(why.to_string())))
    }

    async fn change_player(&self, change: PlayerChange) -> Result<(), DeviceError> {
        self.check_key().await?;
        match change {
            PlayerChange::Link(code) => self.link(code).await?,
            PlayerChange::Unlink => {
                self.compare_now().await.map_err(DeviceError::OnlyCopy)?;
                self.become_player(Secret::random()).await?;
            }
            PlayerChange::Erase => {
                self.retire(None).await?;
                self.become_player(self.successor_of_erased()).await?;
            }
        }
        Ok(())
    }

    /// The other device would get only what the database has, so there is no code until that is everything.
    async fn new_code(&self) -> Result<LinkCode, DeviceError> {
        self.check_key().await?;
        self.compare_now().await?;
        let mut db = self.store.database.for_session().await?;
        db.begin().await?;
        let player = self.store.lock_players(&mut db, vec![(self.player(), self.address)]).await?[&self.player()];
        let code = match player {
            Ok(_) => Ok(codes::create(&mut db, &self.secret()).await?),
            Err(refusal) => Err(refusal.into()),
        };
        db.commit().await?;
        code
    }

    /// It may have been used already, while the page was not connected.
    async fn watch_code(&self, code: LinkCode) -> Result<(), StoreProblem> {
        lock(&self.watcher).shown_code = ShownCode::Unused(code);
        let used = codes::last_used(&mut self.store.database.for_session().await?, self.player()).await?;
        if let Some(used) = used {
            self.store.watchers.note_used_code(self.player(), used);
        }
        Ok(())
    }

    /// Tells, once, that another device has linked by the code that this session showed.
    pub(super) fn tell_of_used_code(&self) -> Option<Report> {
        let mut status = lock(&self.watcher);
        let ShownCode::Used(code) = status.shown_code else { return None };
        status.shown_code = ShownCode::None;
        Some(Report::CodeUsed(code))
    }

    async fn link(&self, code: LinkCode) -> Result<(), DeviceError> {
        let mut db = self.store.database.for_session().await?;
        let secret = codes::redeem(&mut db, code, self.address).await?;
        let (successor, _) = players::resolve(&mut db, secret).await?.ok_or(CodeError::Unknown)?;
        drop(db);
        if successor == self.secret() {
            return Err(DeviceError::SamePlayer);
        }
        // Either copy may have something that the other lacks.
        _ = self.flush().await;
        self.merge_into(&self.copy, successor).await?;
        for _ in 0..MERGE_TRIES {
            let revision = self.merge_into(&StoredRecords::of(self), successor).await?;
            if self.retire(Some(Merged { code, successor, revision })).await? {
                self.become_player(successor).await?;
                return Ok(());
            }
        }
        Err(DeviceError::StillChanging)
    }

    /// Becomes the player that another device has linked this one's to, or a new one if they have been erased.
    pub(super) async fn follow_player(&self) -> Result<Option<Report>, Failure> {
        lock(&self.watcher).due = SyncDue::Nothing;
        self.noting_problem(self.become_successor().await)
    }

    async fn become_successor(&self) -> Result<Option<Report>, Failure> {
        let found = players::resolve(&mut self.store.database.for_session().await?, self.secret()).await?;
        let successor = found.map_or_else(|| self.successor_of_erased(), |(secret, _)| secret);
        // A key that has been unlinked keeps its new player, whatever has become of the old one since.
        if let Some(of_key) = self.other_player_of_key().await?.filter(|&of_key| of_key != successor) {
            self.become_player(of_key).await?;
            Ok(Some(Report::Cleared(Clearing::Unlinked)))
        } else if found.is_none() {
            self.become_player(successor).await?;
            Ok(Some(Report::Cleared(Clearing::Erased)))
        } else if successor == self.secret() {
            // The database has gone back to before the player was linked or erased.
            lock(&self.watcher).require(SyncDue::Compare);
            Ok(None)
        } else {
            self.merge_into(&self.copy, successor).await?;
            self.become_player(successor).await?;
            Ok(Some(Report::Changed))
        }
    }

    /// Adds the records in `source` to another player's, as an import would. Of two settings, the later stands.
    /// Returns the cursor at the end of `source`.
    async fn merge_into(&self, source: &dyn Source, successor: Secret) -> Result<u64, Failure> {
        let target = StoredRecords::of_successor(self, successor.player());
        // Writing nothing waits for the successor's queued writes, so that the merge sees them.
        target.write(Vec::new()).await?;
        let (mut importer, mut cursor) = (Importer::new(&target, &self.copy.mailbox).await?, 0);
        loop {
            let entries = source.scan(&mut cursor).await?;
            if entries.is_empty() {
                return Ok(cursor);
            }
            let (choices, others): (Vec<_>, Vec<_>) = entries
                .into_iter()
                .filter(|entry| entry.value.is_some())
                .partition(|entry| Kind::of(&entry.key) == Some(Kind::Choice));
            target.write(choices).await?;
            importer.add(others.into_iter().filter_map(Entry::into_record).collect(), &mut 0).await?;
            self.copy.mailbox.set_request_bytes(importer.heap_bytes());
        }
    }

    /// Deletes this player's records from the database, and tells their other devices to follow or to clear themselves.
    /// Returns false, and does nothing, if they have written since they were `merged`.
    async fn retire(&self, merged: Option<Merged>) -> Result<bool, StoreProblem> {
        let (secret, player) = (self.secret(), self.player());
        let successor = merged.map(|merged| merged.successor);
        let mut db = self.store.database.for_session().await?;
        db.begin().await?;
        let successor_id = successor.map(|successor| successor.player());
        let wanted = [player].into_iter().chain(successor_id).map(|player| (player, self.address));
        let locked = self.store.lock_players(&mut db, wanted.collect()).await?;
        // If two players link to each other at once, only one of them may be retired.
        if locked.values().any(|totals| *totals == Err(StoreProblem::Retired)) {
            return Err(StoreProblem::Retired);
        }
        if merged.zip(locked[&player].ok()).is_some_and(|(merged, totals)| totals.revision > merged.revision) {
            db.commit().await?;
            return Ok(false);
        }
        // A player whom a quota has kept out has no row, and nothing to delete.
        let sealed = successor.map(|successor| successor.seal(secret.as_bytes()));
        players::retire(&mut db, player, sealed, self.store.replica).await?;
        if let Some(Merged { code, successor, .. }) = merged {
            codes::note_used(&mut db, code, successor.player()).await?;
        }
        db.commit().await?;
        self.store.watchers.for_player(player, |watcher| lock(watcher).set_problem(StoreProblem::Retired));
        if let Some(Merged { code, successor, .. }) = merged {
            self.store.watchers.note_used_code(successor.player(), codes::id(code));
        }
        Ok(true)
    }

    /// The player that this session's SSH key has become in another session, if it has.
    async fn other_player_of_key(&self) -> Result<Option<Secret>, StoreProblem> {
        let Some(key) = &self.ssh_key else { return Ok(None) };
        let player = key.player(&mut self.store.database.for_session().await?).await?;
        Ok(Some(player).filter(|&player| player != self.secret()))
    }

    /// An unlinked key's old player lives on, so nothing tells the key's other sessions. They must ask.
    pub(super) async fn check_key(&self) -> Result<(), Failure> {
        if self.problem().is_none()
            && self.noting_problem(self.other_player_of_key().await.map_err(Failure::from))?.is_some()
        {
            return self.noting_problem(Err(StoreProblem::Retired.into()));
        }
        Ok(())
    }

    fn successor_of_erased(&self) -> Secret {
        self.ssh_key.as_ref().map_or_else(Secret::random, |key| key.successor_of(self.secret()))
    }

    /// Clears this device's copy, and takes up another secret. The next sync fills the copy again.
    async fn become_player(&self, secret: Secret) -> Result<(), StoreProblem> {
        if let Some(key) = &self.ssh_key {
            self.store.set_player_of(**key, secret, self.address).await?;
        }
        self.store.watchers.remove(self.player(), &self.watcher);
        *lock(&self.watcher) = SyncStatus { due: SyncDue::CatchUp, ..SyncStatus::default() };
        {
            let mut state = lock(&self.state);
            (state.secret, state.player) = (secret, secret.player());
        }
        self.store.watchers.add(self.player(), &self.watcher);
        self.copy.release();
        self.copy.tell_page(&ToPage::Player { secret: secret.reveal(), clears: true });
        Ok(())
    }
}
