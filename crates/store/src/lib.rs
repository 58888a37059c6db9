//! Seatline's database: the schema, its migrations, and every query. It knows the core's types but none of its rules.
//!
//! All work happens in a [`Transaction`], and blocks the calling thread.

mod commit;
mod load;
mod sql;
mod sqlite;
mod tables;
mod value;

use std::path::{Path, PathBuf};

pub use commit::Version;
pub use load::{Loaded, Pulse};
use sql::Sql;
use sqlite::Sqlite;
pub use tables::details::Annotations;
pub use tables::entries::EntryFilter;
pub use tables::keys::ApiKey;
pub use tables::messages::{Delivery, MessageFilter, MessageId, MessageState, Queued};
pub use tables::replies::{Digest, Reply};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "{} was written by a newer release of Seatline (its schema is version {found}, and this release knows up to \
         {known}). Nothing was changed. Run that release or a later one",
        path.display()
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("{} is not a Seatline database. Nothing was changed", path.display())]
    Foreign { path: PathBuf },
    #[error("the database holds a value that cannot be read: {0}")]
    Damaged(String),
    /// The transaction was not applied.
    #[error("the database failed: {0}")]
    Failed(String),
    /// The transaction may or may not have been applied.
    #[error("the database failed while committing: {0}")]
    OutcomeUnknown(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Store {
    database: Sqlite,
}

/// A consistent view of the database, and in [`Store::write`] the right to change it.
pub struct Transaction<'a> {
    sql: &'a dyn Sql,
}

impl Store {
    /// Opens the SQLite file at `path`, creating or migrating it as needed.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { database: Sqlite::open(path)? })
    }

    /// Runs `work` on a snapshot. It never waits for a writer.
    pub fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.database.read(|sql| work(&Transaction { sql }))
    }

    /// Runs `work` and commits it durably, or rolls it back if it fails.
    pub fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> Result<T>) -> Result<T> {
        self.database.write(|sql| work(&Transaction { sql }))
    }
}
