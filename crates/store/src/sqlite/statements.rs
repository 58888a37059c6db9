//! The tables' statements and values, in SQLite's dialect.

use std::borrow::Cow;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use data_encoding::HEXLOWER;
use rusqlite::types::{Assign, Null, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};
use seatline_core::Time;

use crate::sql::{Cells, Conflict, Row, Sql, Table};
use crate::value::{Cell, Value};
use crate::{Error, Result};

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
    if cells.len() < run || matches!(conflict, Conflict::Update(_)) {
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

/// These tables' ids follow the clock, so that neither deleting the newest row nor going back in time repeats one.
/// PostgreSQL has the same rule as the columns' default.
const TIMED: [&str; 2] = ["messages", "webhook_deliveries"];

/// Numbers new rows from the microseconds since 2026, or from the newest row if that is later.
fn write_timed(connection: &Connection, table: &Table<'_>, conflict: Conflict, cells: &[Value<'_>]) -> Result<()> {
    const YEAR_2026: Duration = Duration::from_secs(1_767_225_600);
    let micros = SystemTime::now().duration_since(UNIX_EPOCH + YEAR_2026).unwrap_or_default().as_micros();
    let statement = format!("SELECT max(coalesce(max(id), 0) + 1, ?1) FROM {}", table.name);
    let first: i64 =
        connection.prepare_cached(&statement)?.query_row([i64::try_from(micros).unwrap_or(0)], |row| row.get(0))?;
    let mut numbered = Vec::new();
    for (id, row) in (first..).zip(cells.chunks(table.columns.len())) {
        numbered.push(Value::Integer(id));
        numbered.extend_from_slice(row);
    }
    let columns = [&["id"], table.columns].concat();
    connection.write(&Table { name: table.name, key_columns: 1, columns: &columns }, conflict, &numbered)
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
        if table.key_columns == 0 && TIMED.contains(&table.name) && !table.columns.contains(&"id") {
            return write_timed(self, table, conflict, cells);
        }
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

    fn incarnation(&self) -> Result<String> {
        let file = std::fs::metadata(self.path().unwrap_or_default());
        let file = file.map_err(|error| Error::Failed(format!("its file cannot be looked at: {error}")))?;
        let created = file.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&file);
        #[cfg(not(unix))]
        let inode = 0;
        Ok(format!("{inode} {}", created.unwrap_or_default().as_nanos()))
    }

    fn free_cache(&self) -> Result<()> {
        Ok(self.execute_batch("PRAGMA shrink_memory")?)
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
}
