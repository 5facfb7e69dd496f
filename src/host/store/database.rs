//! The pool of connections to SQLite or PostgreSQL, the migrations, and whether the database is in reach.
//!
//! Any error or timeout marks the database as away. From then on callers are refused at once, so that nobody waits
//! for it, until `reconnect` succeeds.

use std::fmt::Display;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, ConnectOptions, Executor, SqlSafeStr};
use tokio::sync::{Mutex, Semaphore, watch};
use tokio::time::timeout;

use super::address::{BadAddress, DatabaseAddress};
use super::connection::Connection;
use super::errors::ConnectError;
use crate::host::records::StoreProblem;

/// The format of the database is the number of these that it has run.
const MIGRATIONS: [&str; 3] =
    [include_str!("migrations/1.sql"), include_str!("migrations/2.sql"), include_str!("migrations/3.sql")];
/// It must really change a row, or a full disk would take it. The row has expired, so housekeeping deletes it.
const TEST_WRITE: &str =
    "INSERT INTO counters VALUES ('', 0, 0) ON CONFLICT (id) DO UPDATE SET count = counters.count + 1";
/// It copies SQLite's log into the file, and waits for nobody.
const CHECKPOINT: &str = "PRAGMA wal_checkpoint(PASSIVE)";
/// The connections that sessions share. Upkeep has two more. The sixth listens to other replicas, or while the database
/// is away tries to reach it. So three replicas stay within Heroku's 20.
const SESSION_CONNECTIONS: usize = 3;
/// For a connection, and for each statement.
pub const TIMEOUT: Duration = Duration::from_secs(3);
const MIGRATION_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Database {
    pub address: DatabaseAddress,
    pool: AnyPool,
    /// Sessions wait here, with no timeout, so that a crowd of them is not taken for a database that is away.
    session_turns: Semaphore,
    /// SQLite has one writer at a time, and would have the others sleep for longer and longer between tries.
    pub write_turns: Option<Mutex<()>>,
    is_away: watch::Sender<bool>,
    errors: AtomicU64,
}

impl Database {
    /// It is away until `reconnect` is called.
    pub fn new(address: DatabaseAddress) -> Result<Self, BadAddress> {
        sqlx::any::install_default_drivers();
        let setup = address.setup();
        let pool = AnyPoolOptions::new()
            .max_connections(SESSION_CONNECTIONS as u32 + 2)
            .acquire_timeout(TIMEOUT)
            .after_connect(move |connection, _| Box::pin(async move { connection.execute(setup).await.map(drop) }))
            .connect_lazy_with(address.connect_options()?);
        let session_turns = Semaphore::new(SESSION_CONNECTIONS);
        let write_turns = matches!(address, DatabaseAddress::Sqlite(_)).then(Mutex::default);
        Ok(Self {
            address,
            pool,
            session_turns,
            write_turns,
            is_away: watch::Sender::new(true),
            errors: AtomicU64::new(0),
        })
    }

    pub fn is_away(&self) -> bool {
        *self.is_away.borrow()
    }

    /// Whether it is away, from now on.
    pub fn watch_reach(&self) -> watch::Receiver<bool> {
        self.is_away.subscribe()
    }

    pub fn errors(&self) -> u64 {
        self.errors.load(Ordering::Relaxed)
    }

    pub fn mark_away(&self, why: impl Display) -> StoreProblem {
        self.errors.fetch_add(1, Ordering::Relaxed);
        if self.is_away.send_if_modified(|is_away| !std::mem::replace(is_away, true)) {
            tracing::warn!("lost the database at {}: {why}; play goes on from the browsers' copies", self.address);
        }
        StoreProblem::Away
    }

    /// Runs any migrations that are due, since the database may have been replaced, and checks that it takes a write.
    ///
    /// Replicas that start together take turns by PostgreSQL's advisory lock. On one SQLite file the loser's
    /// transaction fails whole, and its next try finds the work done.
    pub async fn reconnect(&self) -> Result<(), ConnectError> {
        if let DatabaseAddress::Sqlite(path) = &self.address {
            path.parent().map(std::fs::create_dir_all).transpose().map_err(ConnectError::Folder)?;
            create_for_owner_only(path);
        }
        // It is not from the pool, since a migration that fails or is cut short leaves its lock held.
        let mut connection = timeout(TIMEOUT, self.pool.connect_options().connect()).await??;
        timeout(TIMEOUT, connection.execute(self.address.setup())).await??;
        timeout(MIGRATION_TIMEOUT, migrator().run_direct(None, &mut connection, false)).await??;
        timeout(TIMEOUT, connection.execute(TEST_WRITE)).await??;
        if let DatabaseAddress::Sqlite(_) = self.address {
            timeout(TIMEOUT, connection.execute(CHECKPOINT)).await??;
        }
        _ = timeout(TIMEOUT, sqlx::Connection::close(connection)).await;
        self.is_away.send_replace(false);
        Ok(())
    }

    /// Empties SQLite's log. Left to SQLite, that happens within some commit, and every writer waits for the disk.
    pub async fn checkpoint(&self) -> Result<(), StoreProblem> {
        let DatabaseAddress::Sqlite(_) = self.address else { return Ok(()) };
        let mut db = self.for_upkeep().await?;
        db.run(CHECKPOINT, Vec::new()).await?;
        // The log starts afresh only once all of it is copied, so writers wait for the little that came meanwhile.
        db.take_turn_to_write().await;
        db.run(CHECKPOINT, Vec::new()).await
    }

    /// A session must not wait for its page while it has one.
    pub async fn for_session(&self) -> Result<Connection<'_>, StoreProblem> {
        let turn = self.session_turns.acquire().await.ok();
        Ok(Connection::new(self, self.acquire().await?, turn))
    }

    pub async fn for_upkeep(&self) -> Result<Connection<'_>, StoreProblem> {
        Ok(Connection::new(self, self.acquire().await?, None))
    }

    async fn acquire(&self) -> Result<PoolConnection<Any>, StoreProblem> {
        if self.is_away() {
            return Err(StoreProblem::Away);
        }
        self.pool.acquire().await.map_err(|error| self.mark_away(error))
    }

    /// With its last connection closed, SQLite moves its log into the one file.
    pub async fn close(&self) {
        self.pool.close().await;
    }
}

/// The database holds the SSH secret, and SQLite would let every user read a new one. Its log takes the same mode.
fn create_for_owner_only(path: &Path) {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // It usually exists already. SQLite reports any other fault.
    _ = options.write(true).create_new(true).open(path);
}

fn migrator() -> Migrator {
    let migration = |(sql, format): (&'static str, i64)| {
        Migration::new(format, format!("format {format}").into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    Migrator::with_migrations(MIGRATIONS.into_iter().zip(1..).map(migration).collect())
}
