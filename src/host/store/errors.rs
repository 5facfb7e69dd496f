//! Why the database cannot be used, in words for its owner.

use sqlx::migrate::MigrateError;

/// SQLite's codes for a read-only file or folder, and for a file that cannot be opened.
const NOT_WRITABLE: [&str; 3] = ["8", "1544", "14"];
/// SQLite's codes for a full disk and for a file that cannot grow, and PostgreSQL's for a full disk.
const DISK_FULL: [&str; 4] = ["13", "778", "4874", "53100"];
/// SQLite's code for a file that is no database. PostgreSQL's for a wrong user, password or name, and a lack of rights.
const WRONG_ADDRESS: [&str; 5] = ["26", "28000", "28P01", "3D000", "42501"];

#[derive(Debug, thiserror::Error)]
pub enum ConnectError {
    #[error("it is in format {0}, from a newer version of Soliterm")]
    Newer(i64),
    #[error("its folder cannot be made: {0}")]
    Folder(std::io::Error),
    #[error("{}", explain(.0))]
    Sql(#[from] sqlx::Error),
    #[error("{0}")]
    Migration(MigrateError),
    #[error("it does not answer")]
    Timeout(#[from] tokio::time::error::Elapsed),
}

impl From<MigrateError> for ConnectError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(format) => Self::Newer(format),
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => Self::Sql(error),
            error => Self::Migration(error),
        }
    }
}

impl ConnectError {
    /// Whether the address is wrong, so that waiting will not help.
    pub fn is_lasting(&self) -> bool {
        match self {
            Self::Newer(_) | Self::Folder(_) | Self::Migration(MigrateError::VersionMismatch(_)) => true,
            Self::Sql(error) => has_code(error, &NOT_WRITABLE) || has_code(error, &WRONG_ADDRESS),
            Self::Migration(_) | Self::Timeout(_) => false,
        }
    }
}

fn has_code(error: &sqlx::Error, codes: &[&str]) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| codes.contains(&&*code))
}

/// The database's own words, after the likely cause if they do not name it.
pub fn explain(error: &sqlx::Error) -> String {
    let said = error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned());
    if has_code(error, &NOT_WRITABLE) {
        format!("this user cannot write the file or its folder ({said})")
    } else if has_code(error, &DISK_FULL) {
        format!("the disk is full or failing ({said})")
    } else {
        said
    }
}
