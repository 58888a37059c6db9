//! Copying every row from one database to another. The SQLite side says what the tables and columns are, so a
//! migration needs no change here.

use std::collections::BTreeMap;

use super::Progress;
use crate::sql::{Conflict, Table};
use crate::value::Value;
use crate::{Result, Store, Transaction};

const ROWS_AT_A_TIME: usize = 2_000;

/// Each table's columns.
pub(super) type Tables = BTreeMap<String, Vec<String>>;

/// Only for a transaction on SQLite.
pub(super) fn tables(tx: &Transaction<'_>) -> Result<Tables> {
    let statement =
        "SELECT tables.name, columns.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                     WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%'";
    let mut tables = Tables::new();
    tx.each(statement, &[], |row| {
        tables.entry(row.take()?).or_default().push(row.take()?);
        Ok(())
    })?;
    Ok(tables)
}

/// Only for a transaction on SQLite.
pub(super) fn count_rows(tx: &Transaction<'_>) -> Result<BTreeMap<String, u64>> {
    let count = |table: String| {
        Ok((table.clone(), tx.one(&format!("SELECT count(*) FROM {table}"), &[], |row| row.take())?.unwrap_or(0)))
    };
    tables(tx)?.into_keys().map(count).collect()
}

pub(super) fn is_empty(tx: &Transaction<'_>, tables: &Tables) -> Result<bool> {
    let first_rows: Vec<_> = tables.keys().map(|table| format!("EXISTS (SELECT 1 FROM {table})")).collect();
    Ok(!tx.exists(&format!("SELECT 1 WHERE {}", first_rows.join(" OR ")), &[])?)
}

/// Copies one snapshot in one transaction. `None`, with nothing written, if the target already has a row.
pub(super) fn all_rows(from: &Store, to: &Store, tables: &Tables, progress: Progress<'_>) -> Result<Option<()>> {
    progress("Copying rows", 0);
    from.read(|source| {
        to.write(|target| {
            target.site().lock_site()?;
            if !is_empty(target, tables)? {
                return Ok(None);
            }
            let mut copied = 0;
            for (name, columns) in tables {
                let columns: Vec<_> = columns.iter().map(String::as_str).collect();
                let table = Table { name, key_columns: 0, columns: &columns };
                let mut cells = Vec::new();
                source.each(&format!("SELECT {} FROM {name}", columns.join(", ")), &[], |row| {
                    for index in 0..columns.len() {
                        cells.push(Value::from(row.cell(index)?));
                    }
                    copied += 1;
                    if cells.len() >= ROWS_AT_A_TIME * columns.len() {
                        progress("Copying rows", copied);
                        target.sql.write(&table, Conflict::Fail, &std::mem::take(&mut cells))?;
                    }
                    Ok(())
                })?;
                if !cells.is_empty() {
                    target.sql.write(&table, Conflict::Fail, &cells)?;
                }
            }
            target.sql.resume_ids().map(Some)
        })
    })
}
