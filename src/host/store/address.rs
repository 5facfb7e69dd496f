//! Where the database is.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyConnectOptions;
use sqlx::postgres::PgConnectOptions;

use crate::engine::text::escape;
use crate::host::system;

/// Its `Display` never shows a password.
#[derive(Clone)]
pub enum DatabaseAddress {
    Sqlite(PathBuf),
    Postgres { url: String, shown: String },
}

/// It never repeats the address, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[error(
    "the database's address must be sqlite:PATH or postgres://USER:PASSWORD@HOST/NAME, with any sign in the password %-escaped"
)]
pub struct BadAddress;

impl FromStr for DatabaseAddress {
    type Err = BadAddress;

    fn from_str(text: &str) -> Result<Self, BadAddress> {
        match text.trim().split_once(':').ok_or(BadAddress)? {
            ("sqlite", "" | "//") => Err(BadAddress),
            ("sqlite", path) => Ok(Self::Sqlite(path.strip_prefix("//").unwrap_or(path).into())),
            ("postgres" | "postgresql", rest) => {
                // A password with a `/` or a `#` in it that is not escaped would be taken for other parts, and shown.
                let before_query = rest.trim_start_matches('/').split('?').next().unwrap_or_default();
                if before_query.split_once(['/', '#']).is_some_and(|(_, after_host)| after_host.contains('@')) {
                    return Err(BadAddress);
                }
                let options: PgConnectOptions = text.trim().parse().map_err(|_| BadAddress)?;
                let (host, port, name) = (options.get_host(), options.get_port(), options.get_database());
                let shown = format!("postgres://{host}:{port}/{}", name.unwrap_or_default());
                Ok(Self::Postgres { url: text.trim().to_owned(), shown })
            }
            _ => Err(BadAddress),
        }
    }
}

impl DatabaseAddress {
    /// A blank one is as good as none.
    pub fn named(url: Option<&str>) -> Result<Option<Self>, BadAddress> {
        url.filter(|url| !url.trim().is_empty()).map(str::parse).transpose()
    }

    pub fn usual() -> Self {
        Self::Sqlite(system::player_folder().join("server.db"))
    }

    /// Makes a PostgreSQL address refuse to go without TLS, unless it names a mode of its own.
    pub fn requiring_tls(mut self) -> Self {
        if let Self::Postgres { url, .. } = &mut self
            && !url.contains("sslmode=")
        {
            *url += if url.contains('?') { "&sslmode=require" } else { "?sslmode=require" };
        }
        self
    }

    pub(super) fn connect_options(&self) -> Result<AnyConnectOptions, BadAddress> {
        let url = match self {
            Self::Sqlite(path) => {
                format!("sqlite:{}?mode=rwc", utf8_percent_encode(&path.to_string_lossy(), NON_ALPHANUMERIC))
            }
            Self::Postgres { url, .. } => url.clone(),
        };
        url.parse().map_err(|_| BadAddress)
    }

    /// What each new connection runs first.
    pub(super) fn setup(&self) -> &'static str {
        match self {
            // A commit survives a killed process with no wait for the disk. After a power cut the file is sound, and
            // browsers bring back its last few moves. What is erased is overwritten. `Database::checkpoint` keeps the
            // log short, so SQLite's own checkpoint is only for a burst of 40 MB. A connection's cache is dropped
            // whenever another writes, so it is small.
            Self::Sqlite(_) => {
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; \
                 PRAGMA wal_autocheckpoint = 10000; PRAGMA cache_size = -256"
            }
            // A replica that vanishes within a transaction must not keep its players locked.
            Self::Postgres { .. } => "SET idle_in_transaction_session_timeout = '10s'",
        }
    }

    /// A condition that always holds, and lets its statement commit with no wait for the disk.
    pub(super) fn without_flush(&self) -> &'static str {
        match self {
            Self::Sqlite(_) => "TRUE",
            Self::Postgres { .. } => "set_config('synchronous_commit', 'off', true) = 'off'",
        }
    }
}

impl Display for DatabaseAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => write!(f, "sqlite:{}", escape(&path.to_string_lossy())),
            Self::Postgres { shown, .. } => f.write_str(&escape(shown)),
        }
    }
}
