//! The releases and databases that are measured side by side.

use tempfile::TempDir;

use crate::client::Server;
use crate::postgres::Postgres;
use crate::process::{BINARY, binaries, cpu_seconds};

/// These clients type far faster than a person, and there are more of them than the default allows.
const RAISED_LIMITS: [&str; 6] = ["--input-rate", "100000000", "--max-sessions", "10000", "--max-memory", "600"];

#[derive(Clone)]
pub enum Setup {
    Sqlite,
    Postgres,
    /// The binary of the last release.
    Before(String),
}

/// A setup's database, which outlasts its servers.
pub struct Site {
    setup: Setup,
    postgres: Option<Postgres>,
    folder: TempDir,
}

impl Setup {
    /// PostgreSQL if it is installed, and the last release if `SOLITERM_BEFORE` names it.
    pub fn all() -> Vec<Self> {
        Self::databases()
            .into_iter()
            .chain(binaries().into_iter().skip(1).map(|(_, binary)| Self::Before(binary)))
            .collect()
    }

    pub fn databases() -> Vec<Self> {
        [Self::Sqlite].into_iter().chain(Postgres::is_installed().then_some(Self::Postgres)).collect()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Sqlite => "SQLite",
            Self::Postgres => "PostgreSQL",
            Self::Before(_) => "before",
        }
    }
}

impl Site {
    pub fn new(setup: &Setup) -> Self {
        let folder = TempDir::new().expect("a folder");
        let mut postgres = matches!(setup, Setup::Postgres).then(|| Postgres::new(folder.path()));
        postgres.iter_mut().for_each(|postgres| postgres.start(""));
        Self { setup: setup.clone(), postgres, folder }
    }

    pub async fn serve(&self) -> Server {
        self.serve_with(&RAISED_LIMITS).await
    }

    pub async fn serve_with(&self, flags: &[&str]) -> Server {
        let sqlite = || format!("sqlite:{}/server.db", self.folder.path().display());
        match &self.setup {
            Setup::Before(binary) => Server::soliterm(binary, None, flags).await,
            _ => {
                Server::soliterm(BINARY, Some(&self.postgres.as_ref().map_or_else(sqlite, Postgres::url)), flags).await
            }
        }
    }

    /// That of PostgreSQL's own processes.
    pub fn database_cpu_seconds(&self) -> f64 {
        self.postgres.as_ref().and_then(Postgres::pid).map_or(0.0, cpu_seconds)
    }
}
