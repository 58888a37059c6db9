//! The SQLite driver: one writing connection, a few reading ones, and the migrations.

mod checkpoints;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use data_encoding::HEXLOWER;
use rusqlite::config::DbConfig;
use rusqlite::types::{Assign, Null, ValueRef};
use rusqlite::{Connection, ErrorCode, OpenFlags, ToSql, TransactionBehavior, params_from_iter};
use seatline_core::Time;

use self::checkpoints::{Checkpoints, LONGEST_LOG};
use crate::sql::{Cells, Conflict, Row, Sql, Table};
use crate::value::{Cell, Value};
use crate::{Error, Result, lock};

/// Migration `n` is at index `n - 1`, and `user_version` counts those applied. A released one is never edited.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/sqlite/0001_lists_and_lines.sql"),
    include_str!("../../migrations/sqlite/0002_course_rules.sql"),
    include_str!("../../migrations/sqlite/0003_staff.sql"),
    include_str!("../../migrations/sqlite/0004_imports.sql"),
    include_str!("../../migrations/sqlite/0005_webhooks_and_templates.sql"),
    include_str!("../../migrations/sqlite/0006_privacy.sql"),
    include_str!("../../migrations/sqlite/0007_abuse.sql"),
    include_str!("../../migrations/sqlite/0008_draws.sql"),
    include_str!("../../migrations/sqlite/0009_matching.sql"),
    include_str!("../../migrations/sqlite/0010_texts.sql"),
    include_str!("../../migrations/sqlite/0011_named_fields.sql"),
    include_str!("../../migrations/sqlite/0012_deleted_lists.sql"),
];

pub(crate) const SCHEMA: u32 = MIGRATIONS.len() as u32;

/// "SEAT", which marks the file as ours.
const APPLICATION_ID: u32 = 0x5345_4154;

/// Earlier versions can corrupt a write-ahead log when they reset it.
const OLDEST_SAFE_VERSION: i32 = 3_051_003;

#[derive(Debug)]
pub(crate) struct Sqlite {
    path: PathBuf,
    // Declared first to close first: the last connection to close folds the log into the file, and must be able to write.
    readers: Mutex<Vec<Connection>>,
    checkpoints: Checkpoints,
    writer: Mutex<Connection>,
    /// The log may hold erased values. It may at first too, if the last process stopped just after an erasure.
    owes_purge: AtomicBool,
}

impl Sqlite {
    pub fn open(path: &Path) -> Result<Self> {
        if rusqlite::version_number() < OLDEST_SAFE_VERSION {
            return Err(Error::Failed(format!("SQLite {} is older than 3.51.3", rusqlite::version())));
        }
        // Looked at read-only first, because even closing a writable connection can rewrite the file.
        if path.exists() {
            schema_version(&connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, path)?;
        }
        let mut writer = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
        use_write_ahead_log(&writer)?;
        // Only FULL survives a power cut in WAL mode, and on macOS only with fullfsync.
        writer.execute_batch(&format!(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -32768;
             PRAGMA wal_autocheckpoint = {LONGEST_LOG}; PRAGMA journal_size_limit = 134217728;"
        ))?;
        zero_what_is_deleted(&writer, path)?;
        migrate(&mut writer, path)?;
        // A statement of many rows keeps a journal of the pages that it changes, which would spill into a file.
        writer.execute_batch("PRAGMA temp_store = MEMORY")?;
        Ok(Self {
            path: path.to_owned(),
            readers: Mutex::default(),
            checkpoints: Checkpoints::of(path),
            writer: Mutex::new(writer),
            owes_purge: true.into(),
        })
    }

    pub fn owes_purge(&self) -> bool {
        self.owes_purge.load(Ordering::Relaxed)
    }

    /// Folds the log into the file and empties it. Every write waits meanwhile, so it waits only briefly for readers.
    pub fn purge(&self) -> Result<()> {
        let mut connection = lock(&self.writer);
        self.owes_purge.store(true, Ordering::Relaxed);
        connection.busy_timeout(Duration::from_millis(50))?;
        let was_blocked = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
        connection.busy_handler(Some(wait_for_other_process))?;
        self.owes_purge.store(was_blocked?, Ordering::Relaxed);
        Ok(())
    }

    pub fn read<T>(&self, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        let idle = lock(&self.readers).pop();
        let mut connection = idle.map_or_else(|| connect(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY), Ok)?;
        let result = work(&*connection.transaction()?);
        lock(&self.readers).push(connection);
        result
    }

    pub fn write<T>(&self, work: impl FnOnce(&dyn Sql) -> Result<T>) -> Result<T> {
        let mut connection = lock(&self.writer);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let value = work(&*transaction)?;
        transaction.commit().map_err(|error| Error::OutcomeUnknown(error.to_string()))?;
        self.checkpoints.begin_if_due(&connection);
        Ok(value)
    }

    /// Writes a consistent, compact copy. Unlike a stepped backup, this cannot be restarted for ever by writers.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        connect(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?.execute("VACUUM INTO ?1", [path.to_string_lossy()])?;
        Ok(())
    }
}

fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let mut connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_handler(Some(wait_for_other_process))?;
    // Otherwise a cached statement is planned again whenever its parameters change.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_prepared_statement_cache_capacity(128);
    Ok(connection)
}

/// A busy server leaves only brief gaps between its batches, which SQLite's own growing back-off would keep missing.
fn wait_for_other_process(tries: i32) -> bool {
    const PAUSE: Duration = Duration::from_micros(250);
    const PATIENCE: Duration = Duration::from_secs(5);
    std::thread::sleep(PAUSE);
    PAUSE * tries.unsigned_abs() < PATIENCE
}

/// Changing the journal mode does not wait for locks, so two processes that start together must retry it.
fn use_write_ahead_log(connection: &Connection) -> Result<()> {
    let mut tries = 0;
    loop {
        match connection.query_row("PRAGMA journal_mode = WAL", [], |row| row.get::<_, String>(0)) {
            Ok(mode) if mode == "wal" => return Ok(()),
            Ok(_) => return Err(Error::Failed("this file system does not support a write-ahead log".into())),
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && wait_for_other_process(tries) =>
            {
                tries += 1
            }
            Err(error) => return Err(error.into()),
        }
    }
}

fn schema_version(connection: &Connection, path: &Path) -> Result<usize> {
    let header = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version",
        [],
        |row| Ok((row.get::<_, i64>(0)?, row.get::<_, u32>(1)?, row.get::<_, i64>(2)?)),
    );
    let (path, known) = (path.to_owned(), SCHEMA);
    match header {
        Ok((0, 0, 0)) => Ok(0),
        Ok((application, ..)) if application != i64::from(APPLICATION_ID) => Err(Error::Foreign { path }),
        Ok((_, found, _)) if found > known => Err(Error::Newer { place: path.display().to_string(), found, known }),
        Ok((_, found, _)) => Ok(found as usize),
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => Err(Error::Foreign { path }),
        Err(error) => Err(error.into()),
    }
}

fn zero_what_is_deleted(connection: &Connection, path: &Path) -> Result<()> {
    const FIRST_SCHEMA_TO_ZERO: usize = 7;
    connection.execute_batch("PRAGMA secure_delete = ON")?;
    // Earlier releases left old values in free space, where no erasure could find them.
    if (1..FIRST_SCHEMA_TO_ZERO).contains(&schema_version(connection, path)?) {
        connection.execute_batch("VACUUM")?;
    }
    Ok(())
}

fn migrate(connection: &mut Connection, path: &Path) -> Result<()> {
    if schema_version(connection, path)? == MIGRATIONS.len() {
        return Ok(());
    }
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Asked again under the lock, in case another process got there first.
    for migration in &MIGRATIONS[schema_version(&transaction, path)?..] {
        transaction.execute_batch(migration)?;
    }
    transaction.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {};",
        MIGRATIONS.len()
    ))?;
    Ok(transaction.commit()?)
}

fn in_dialect(statement: &str) -> Cow<'_, str> {
    if statement.contains(" ILIKE ") {
        return in_dialect(&statement.replace(" ILIKE ", " LIKE ")).into_owned().into();
    }
    // A writing transaction already has the whole database to itself.
    let statement = statement.trim_end_matches(" SKIP LOCKED").trim_end_matches(" FOR UPDATE");
    if let Some((before, after)) = statement.split_once("unnest(?2)") {
        return format!("{before}value FROM json_each(?2){after}").into();
    }
    let Some((before, rest)) = statement.split_once("= ANY(") else { return statement.into() };
    let (parameter, after) = rest.split_once(')').unwrap_or((rest, ""));
    let values = format!("SELECT CASE type WHEN 'text' THEN unhex(value) ELSE value END FROM json_each({parameter})");
    format!("{before}IN ({values}){}", in_dialect(after)).into()
}

fn into(table: &Table<'_>, rows: usize) -> String {
    let row = format!("({})", vec!["?"; table.columns.len()].join(", "));
    format!("INTO {} ({}) VALUES {}", table.name, table.columns.join(", "), vec![row; rows].join(", "))
}

/// Writes new rows many to a statement, whose cursors then stay at the end of each index and need not seek it for every
/// row. Returns the cells that are left: too few for that, or from the first run in which a key was already there.
fn append<'c, 'v>(
    connection: &Connection,
    table: &Table<'_>,
    conflict: Conflict,
    mut cells: &'c [Value<'v>],
) -> Result<&'c [Value<'v>]> {
    const ROWS: usize = 256;
    let run = ROWS * table.columns.len();
    if cells.len() < run {
        return Ok(cells);
    }
    let on_conflict = table.on_conflict(if conflict == Conflict::Fail { conflict } else { Conflict::Keep });
    let mut statement = connection.prepare_cached(&format!("INSERT {} {on_conflict}", into(table, ROWS)))?;
    while let Some((rows, rest)) = cells.split_at_checked(run)
        && statement.execute(params_from_iter(rows))? == ROWS
    {
        cells = rest;
    }
    Ok(cells)
}

impl Sql for Connection {
    fn execute(&self, statement: &str, parameters: &[Value<'_>]) -> Result<usize> {
        Ok(self.prepare_cached(&in_dialect(statement))?.execute(params_from_iter(parameters))?)
    }

    fn query(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        each: &mut dyn FnMut(Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.prepare_cached(&in_dialect(statement))?;
        let mut rows = statement.query(params_from_iter(parameters))?;
        while let Some(row) = rows.next()? {
            each(Row::new(row))?;
        }
        Ok(())
    }

    fn write(&self, table: &Table<'_>, conflict: Conflict, cells: &[Value<'_>]) -> Result<()> {
        let rest = append(self, table, conflict, cells)?;
        let mut statement =
            self.prepare_cached(&format!("INSERT {} {}", into(table, 1), table.on_conflict(conflict)))?;
        for row in rest.chunks(table.columns.len()) {
            statement.execute(params_from_iter(row))?;
        }
        Ok(())
    }

    fn lock_site(&self) -> Result<()> {
        Ok(())
    }

    fn clock(&self) -> Result<Option<Time>> {
        Ok(None)
    }

    fn resume_ids(&self) -> Result<()> {
        Ok(())
    }
}

impl ToSql for Value<'_> {
    fn to_sql(&self, slot: Assign<'_>) -> rusqlite::Result<()> {
        match self {
            Self::Null => Null.to_sql(slot),
            Self::Integer(integer) => integer.to_sql(slot),
            Self::Text(text) => text.as_ref().to_sql(slot),
            Self::Blob(bytes) => bytes.as_ref().to_sql(slot),
            Self::Blobs(blobs) => {
                format!("{:?}", blobs.iter().map(|bytes| HEXLOWER.encode(bytes)).collect::<Vec<_>>()).to_sql(slot)
            }
            Self::Integers(integers) => format!("{integers:?}").to_sql(slot),
        }
    }
}

impl Cells for rusqlite::Row<'_> {
    fn cell(&self, index: usize) -> Result<Cell<'_>> {
        let damaged = || Error::Damaged(format!("column {} has an unexpected type", index + 1));
        Ok(match self.get_ref(index)? {
            ValueRef::Null => Cell::Null,
            ValueRef::Integer(integer) => Cell::Integer(integer),
            ValueRef::Text(text) => Cell::Text(str::from_utf8(text).map_err(|_| damaged())?),
            ValueRef::Blob(bytes) => Cell::Blob(bytes),
            ValueRef::Real(_) => return Err(damaged()),
        })
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_of_rows_is_written_as_if_one_by_one() {
        let table = Table { name: "seats", key_columns: 1, columns: &["id", "holder"] };
        let rows =
            |ids: &[i64], offset| Vec::from_iter(ids.iter().flat_map(|id| [*id, id + offset].map(Value::Integer)));
        let connection = Connection::open_in_memory().unwrap();
        connection.execute_batch("CREATE TABLE seats (id INTEGER PRIMARY KEY, holder INTEGER UNIQUE)").unwrap();
        connection.write(&table, Conflict::Fail, &rows(&[300], 1_001)).unwrap();

        // Seat 300 gives up the holder that seat 301 takes.
        connection.write(&table, Conflict::Replace, &rows(&Vec::from_iter(0..600), 1_000)).unwrap();

        let statement = "SELECT count(*) FROM seats WHERE holder = id + 1000";
        assert_eq!(connection.query_row(statement, [], |row| row.get(0)), Ok(600));
        assert!(connection.write(&table, Conflict::Fail, &rows(&Vec::from_iter(599..900), 5_000)).is_err());
    }

    #[test]
    fn commits_are_synced_in_full_to_a_write_ahead_log() {
        let folder = tempfile::tempdir().unwrap();
        let database = Sqlite::open(&folder.path().join("seatline.db")).unwrap();
        let statement = "SELECT journal_mode, synchronous FROM pragma_journal_mode, pragma_synchronous";
        let modes = lock(&database.writer).query_row(statement, [], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
        assert_eq!(modes, ("wal".to_owned(), 2));
    }
}
