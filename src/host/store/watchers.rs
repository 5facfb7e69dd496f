//! The sessions of each player in this process, and how far each is in step with the database.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::task::Waker;

use super::codes;
use super::secret::{Digest, PlayerId};
use crate::engine::device::LinkCode;
use crate::host::lock;
use crate::host::records::StoreProblem;

/// How much a session must do to be in step again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SyncDue {
    #[default]
    Nothing,
    /// Send its page the records that are newer than its revision.
    CatchUp,
    /// Do that, and then compare the two copies, because the database may lack something.
    Compare,
    /// The player has been linked or erased. Play must wait while the device follows, or a move could be cleared with
    /// it.
    FollowPlayer,
}

/// What has become of the link code that a session last showed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ShownCode {
    /// It has shown none, or its player has been told that the code was used.
    #[default]
    None,
    Unused(LinkCode),
    Used(LinkCode),
}

/// How far one session is in step with the database. The session and the store both update it.
#[derive(Default)]
pub struct SyncStatus {
    /// Its page has been sent every record up to this revision.
    pub revision: u64,
    pub due: SyncDue,
    /// While there is one, the session writes nothing to the database, and its own copy answers its queries.
    pub problem: Option<StoreProblem>,
    /// Whether the page failed in the last sync, so that it may have something that the database lacks.
    pub has_failed_sync: bool,
    pub shown_code: ShownCode,
    pub waker: Option<Waker>,
}

pub type Watcher = Arc<Mutex<SyncStatus>>;

#[derive(Default)]
pub struct Watchers(Mutex<HashMap<PlayerId, Vec<Watcher>>>);

impl SyncStatus {
    pub fn require(&mut self, due: SyncDue) {
        self.due = self.due.max(due);
        self.waker.take().into_iter().for_each(Waker::wake);
    }

    /// A device whose player is retired is about to follow them, so there is nothing to tell of that.
    pub fn problem_to_tell(&self) -> Option<StoreProblem> {
        self.problem.filter(|&problem| problem != StoreProblem::Retired)
    }

    pub fn retry_if_out_of_step(&mut self) {
        if self.problem.is_some() || self.has_failed_sync {
            self.require(SyncDue::Compare);
        }
    }

    pub fn set_problem(&mut self, problem: StoreProblem) {
        self.problem = Some(problem);
        self.require(if problem == StoreProblem::Retired { SyncDue::FollowPlayer } else { SyncDue::Nothing });
    }
}

impl Watchers {
    pub fn add(&self, player: PlayerId, watcher: &Watcher) {
        lock(&self.0).entry(player).or_insert_with(|| Vec::with_capacity(1)).push(Arc::clone(watcher));
    }

    pub fn remove(&self, player: PlayerId, watcher: &Watcher) {
        let mut all = lock(&self.0);
        let mut others = all.remove(&player).unwrap_or_default();
        others.retain(|other| !Arc::ptr_eq(other, watcher));
        all.extend((!others.is_empty()).then_some((player, others)));
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    pub fn for_player(&self, player: PlayerId, tell: impl FnMut(&Watcher)) {
        lock(&self.0).get(&player).into_iter().flatten().for_each(tell);
    }

    /// Wakes the session that showed the link code with this id.
    pub fn note_used_code(&self, player: PlayerId, id: Digest) {
        self.for_player(player, |watcher| {
            let mut status = lock(watcher);
            if let ShownCode::Unused(code) = status.shown_code
                && codes::id(code) == id
            {
                status.shown_code = ShownCode::Used(code);
                status.require(SyncDue::CatchUp);
            }
        });
    }

    pub fn for_all(&self, tell: impl Fn(&mut SyncStatus)) {
        lock(&self.0).values().flatten().for_each(|watcher| tell(&mut lock(watcher)));
    }
}
