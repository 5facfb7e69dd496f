//! A site's database: a SQLite file, or with `SOLITERM_TEST_DATABASE=postgres` a PostgreSQL server.

use std::path::{Path, PathBuf};
use std::process::Command;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tokio::runtime::Runtime;

use super::Home;
use super::postgres::Postgres;

/// The tests crash processes and never the machine, so nothing need wait for the disk.
const SETTINGS: &str = "--fsync=off --shared-buffers=16MB";

pub struct Database {
    postgres: Option<Postgres>,
    home: Home,
}

/// A connection of the test's own.
pub struct Sql {
    connection: Option<AnyConnection>,
    runtime: Runtime,
}

fn copy_folder(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-a").args([from, to]).status().unwrap().success());
}

impl Database {
    pub fn start() -> Self {
        let home = Home::new();
        let is_postgres = std::env::var("SOLITERM_TEST_DATABASE").is_ok_and(|kind| kind == "postgres");
        let mut database = Self { postgres: is_postgres.then(|| Postgres::new(home.path())), home };
        database.restart();
        database
    }

    /// Whether it is a server, which outlives the replicas and can go down without them.
    pub fn is_server(&self) -> bool {
        self.postgres.is_some()
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("data")
    }

    pub fn url(&self) -> String {
        self.postgres.as_ref().map_or_else(|| format!("sqlite:{}/games.db", self.folder().display()), Postgres::url)
    }

    pub fn crash(&mut self) {
        self.postgres.iter_mut().for_each(Postgres::crash);
    }

    pub fn restart(&mut self) {
        self.postgres.iter_mut().for_each(|postgres| postgres.start(SETTINGS));
    }

    /// It must be down.
    pub fn back_up(&self) -> Home {
        let backup = Home::new();
        copy_folder(&self.folder(), backup.path());
        backup
    }

    /// It must be down. With no backup, it is lost.
    pub fn replace(&self, backup: Option<&Home>) {
        std::fs::remove_dir_all(self.folder()).unwrap();
        backup.into_iter().for_each(|backup| copy_folder(&backup.path().join("data"), self.home.path()));
    }

    pub fn connect(&self) -> Sql {
        Sql::connect(&self.url())
    }
}

impl Sql {
    pub fn connect(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        Self { connection: Some(runtime.block_on(AnyConnection::connect(url)).unwrap()), runtime }
    }

    /// Each row as one line, with bytes read as text.
    pub fn run(&mut self, sql: &str) -> Vec<String> {
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(self.connection.as_mut().unwrap());
        let line = |row: &sqlx::any::AnyRow| {
            let cell = |at| {
                let bytes = row.try_get::<Vec<u8>, _>(at).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
                let number = |_| row.try_get::<i64, _>(at).map(|number| number.to_string());
                row.try_get::<String, _>(at).or(bytes).or_else(number).unwrap_or_default()
            };
            Vec::from_iter((0..row.len()).map(cell)).join(" ")
        };
        self.runtime.block_on(rows).unwrap().iter().map(line).collect()
    }

    pub fn count(&mut self, table_and_condition: &str) -> usize {
        self.run(&format!("SELECT COUNT(*) FROM {table_and_condition}"))[0].parse().unwrap()
    }
}

impl Drop for Sql {
    fn drop(&mut self) {
        self.connection.take().into_iter().for_each(|connection| _ = self.runtime.block_on(connection.close()));
    }
}
