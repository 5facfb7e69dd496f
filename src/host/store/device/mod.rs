//! One session's player: who they are, and which of their two copies is in use.
//!
//! While the two are in step, writes go to both and the database answers queries. When the database is away or over a
//! quota, the session goes on with its own copy alone, and a later sync brings the two together again.

mod linking;
mod source;
mod sync;
mod task;

use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::task::Context;
use std::time::Duration;

use self::source::StoredRecords;
use super::Store;
use super::secret::{PlayerId, Secret};
use super::ssh_keys::SshKey;
use super::watchers::{SyncDue, SyncStatus, Watcher};
use super::writer::Author;
use crate::engine::record::entry::Entry;
use crate::engine::text::sentence;
use crate::host::lock;
use crate::host::message::CopyState;
use crate::host::records::mailbox::ToPage;
use crate::host::records::{BoxFuture, Failure, Library, OwnCopy, Request, Source, StoreProblem};
use crate::ui::app::Report;
use crate::ui::kit::effect::Change;

/// What a connection's handshake tells.
#[derive(Clone, Copy)]
pub struct Visitor {
    /// From the cookie or the SSH key, or new if there was neither.
    pub secret: Secret,
    /// Whether the client has one of those.
    pub can_return: bool,
    pub ssh_key: Option<SshKey>,
    pub address: IpAddr,
}

pub struct Device {
    store: Arc<Store>,
    copy: OwnCopy,
    watcher: Watcher,
    address: IpAddr,
    /// A client with no cookie, key or copy has no way back to its games, so it need not wait for them to be stored.
    can_return: bool,
    /// An SSH client cannot be told which player it is, so the database remembers that for its key.
    ssh_key: Option<Box<SshKey>>,
    state: Mutex<State>,
}

struct State {
    secret: Secret,
    player: PlayerId,
    /// The first sync takes it.
    hello: Option<AtHello>,
    /// What the player was last told.
    told: Option<StoreProblem>,
    time_worked: Duration,
}

#[derive(Clone, Copy)]
struct AtHello {
    /// The sum of the page's checksums as it connected, if the client is a page.
    checksum: Option<u32>,
}

impl Device {
    /// The secret that is beside a page's copy comes before the cookie's, since it says whose the copy is.
    pub fn new(store: &Arc<Store>, visitor: Visitor, page: Option<&CopyState>) -> Arc<Self> {
        let secret = page.and_then(|page| page.secret.as_ref()?.parse().ok()).unwrap_or(visitor.secret);
        let status = SyncStatus {
            revision: page.map_or(0, |page| page.revision.into()),
            due: SyncDue::Compare,
            ..SyncStatus::default()
        };
        let hello = AtHello { checksum: page.map(|page| page.checksum) };
        let state =
            State { secret, player: secret.player(), hello: Some(hello), told: None, time_worked: Duration::ZERO };
        let device = Arc::new(Self {
            store: Arc::clone(store),
            copy: OwnCopy::of(page),
            watcher: Arc::new(Mutex::new(status)),
            address: visitor.address,
            can_return: visitor.can_return || page.is_some(),
            ssh_key: visitor.ssh_key.map(Box::new),
            state: Mutex::new(state),
        });
        store.watchers.add(device.player(), &device.watcher);
        device.copy.tell_page(&ToPage::Player { secret: secret.reveal(), clears: false });
        device
    }

    fn secret(&self) -> Secret {
        lock(&self.state).secret
    }

    fn player(&self) -> PlayerId {
        lock(&self.state).player
    }

    fn problem(&self) -> Option<StoreProblem> {
        lock(&self.watcher).problem
    }

    fn author(&self) -> Author<'_> {
        Author { player: self.player(), address: self.address, watcher: Some(&self.watcher) }
    }

    /// Notes a problem with the database, so that the session's own copy takes over.
    fn noting_problem<T>(&self, result: Result<T, Failure>) -> Result<T, Failure> {
        if let Err(Failure::Store(problem)) = result {
            lock(&self.watcher).set_problem(problem);
        }
        result
    }

    /// Returns once the database has all of the player's records.
    async fn flush(&self) -> Result<(), Failure> {
        if self.problem().is_none() {
            self.noting_problem(self.store.write(self.author(), Vec::new()).await.map_err(Failure::from))?;
            self.check_key().await?;
        }
        self.problem().map_or(Ok(()), |problem| Err(problem.into()))
    }

    /// Commits one entry, once `flush` has found that the player is still this session's. Failing that, the session's
    /// own copy keeps it.
    async fn write_checked(&self, entry: &Entry) -> Result<(), Failure> {
        let writing = async {
            self.flush().await?;
            let written = self.store.write(self.author(), vec![entry.clone()]).await;
            self.noting_problem(written.map_err(Failure::from))
        };
        writing.await.inspect_err(|_| self.copy.note_written(entry))
    }

    async fn run(&self, request: &mut Request) -> Result<Option<Report>, Failure> {
        match *request {
            Request::Sync => {
                let synced = self.sync().await;
                return self.tell_of_used_code().map_or(synced, |used| Ok(Some(used)));
            }
            Request::FollowPlayer => return self.follow_player().await,
            Request::Commit => return self.flush().await.map(|()| None),
            Request::Write(ref entry) => return self.write_checked(entry).await.map(|()| None),
            Request::Device(asked) => return Ok(self.manage(asked).await.map(Report::Device)),
            Request::Export if lock(&self.watcher).has_failed_sync => self.compare_now().await?,
            Request::Change(_) | Request::Query(_) | Request::Import { .. } | Request::Export => {}
        }
        if self.flush().await.is_ok() {
            match self.noting_problem(request.run(&StoredRecords::of(self), &self.copy.mailbox).await) {
                Err(Failure::Store(_)) => {}
                outcome => return outcome,
            }
        }
        let report = request.run_on_own_copy(&self.copy).await?;
        if let Request::Change(Change::Delete { key }) = request {
            self.free_space(key).await?;
        }
        Ok(report)
    }

    /// The player's own deletion reaches the database even past a quota, since that is how they get back under it.
    async fn free_space(&self, key: &str) -> Result<(), Failure> {
        let deletion = self.copy.read_some(&[key.to_owned()]).await?;
        self.store.write(self.author(), deletion).await?;
        lock(&self.watcher).require(SyncDue::Compare);
        Ok(())
    }

    /// Says when the database stops or starts keeping the player's games. A page shows that until it changes.
    fn tell_problem(&self) -> Option<Report> {
        let problem = lock(&self.watcher).problem_to_tell();
        if std::mem::replace(&mut lock(&self.state).told, problem) == problem {
            return None;
        }
        let why = problem.map(|problem| sentence(&problem.to_string()));
        if self.copy.is_in_page() {
            self.copy.mailbox.post(&ToPage::Backup { problem: why });
            return None;
        }
        // This session now has only its own games, so it cannot list the saved ones that take the space.
        let remedy = match problem {
            Some(StoreProblem::PlayerFull) => " To make room, connect again and delete a saved game.",
            _ => "",
        };
        Some(match why {
            Some(why) => Report::Failure(format!("{why} Play goes on, but is not being saved.{remedy}")),
            None => Report::Notice("Your games are being saved again.".to_owned()),
        })
    }
}

impl Library for Device {
    fn own_copy(&self) -> &OwnCopy {
        &self.copy
    }

    fn write_behind(&self, entry: Entry) -> Option<Request> {
        if self.problem().is_none() {
            // Another session may have unlinked the key, and then the old player must not get this entry.
            if self.ssh_key.is_some() {
                return Some(Request::Write(entry));
            }
            match self.store.write_behind(self.author(), &entry) {
                Ok(()) => return (self.can_return && !self.copy.is_durable()).then_some(Request::Commit),
                Err(problem) => lock(&self.watcher).set_problem(problem),
            }
        }
        self.copy.note_written(&entry);
        None
    }

    fn carry_out(self: Arc<Self>, mut request: Request) -> BoxFuture<'static, Vec<Report>> {
        let device = Arc::clone(&self);
        let work = Box::pin(async move {
            let report = self.run(&mut request).await.unwrap_or_else(|why| request.failure_report(&why));
            Vec::from_iter(report.into_iter().chain(self.tell_problem()))
        });
        let charge = move |time| lock(&device.state).time_worked += time;
        Box::pin(async { task::run(work, charge).await.unwrap_or_default() })
    }

    fn upkeep_due(&self, cx: &Context) -> Option<Request> {
        let told = lock(&self.state).told;
        let mut status = lock(&self.watcher);
        status.waker.get_or_insert_with(|| cx.waker().clone()).clone_from(cx.waker());
        match status.due {
            SyncDue::FollowPlayer => Some(Request::FollowPlayer),
            SyncDue::Nothing if status.problem_to_tell() == told => None,
            _ => Some(Request::Sync),
        }
    }

    fn take_time_worked(&self) -> Duration {
        std::mem::take(&mut lock(&self.state).time_worked)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.store.watchers.remove(self.player(), &self.watcher);
    }
}
