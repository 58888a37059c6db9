//! `journal`, and the `backup_folders` that it is copied to.

use std::time::{SystemTime, UNIX_EPOCH};

use seatline_core::Time;

use crate::journal::{Fact, Line};
use crate::parts::JournalTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Json;
use crate::{Error, Result};

const JOURNAL: Table = Table { name: "journal", key_columns: 1, columns: &["id", "line", "expires_at"] };
const FOLDERS: Table = Table { name: "backup_folders", key_columns: 1, columns: &["place", "used_at"] };

/// The journal follows only this many of the folders that were last backed up to.
const MOST_FOLDERS: usize = 16;

/// A line and its id. A database that no longer has both has gone back in time.
pub type NumberedLine = (i64, Line);

pub struct BackupFolder {
    pub place: String,
    /// Why the journal could not be written there.
    pub error: Option<String>,
    /// Whether the server's schedule backs up there.
    pub is_scheduled: bool,
}

impl JournalTables<'_> {
    /// Call it after the changes that it tells of. It holds the journal's lock until the transaction ends.
    pub(crate) fn journal(&self, facts: impl IntoIterator<Item = Fact>) -> Result<()> {
        let local = || Time::EARLIEST.plus(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default());
        self.journal_at(self.tx.site().clock()?.unwrap_or_else(local), facts)
    }

    pub(crate) fn journal_at(&self, at: Time, facts: impl IntoIterator<Item = Fact>) -> Result<()> {
        self.add_journal_lines(&facts.into_iter().map(|fact| Line { at, fact }).collect::<Vec<_>>())
    }

    pub fn add_journal_lines(&self, lines: &[Line]) -> Result<()> {
        if lines.is_empty() {
            return Ok(());
        }
        // The counter's row stays locked, so ids commit in order and whoever follows them skips none.
        let statement = "INSERT INTO counters (name, last_id) VALUES ('journal', ?1) ON CONFLICT (name)
                         DO UPDATE SET last_id = counters.last_id + excluded.last_id RETURNING last_id";
        let last = self.tx.one(statement, &values![lines.len()], |row| row.take::<usize>())?;
        let first = last.ok_or_else(|| Error::Failed("the journal got no id".into()))? + 1 - lines.len();
        let rows = (first..).zip(lines).map(|(id, line)| values![id, line.text(), line.expires_at()]);
        self.tx.put(&JOURNAL, Conflict::Fail, rows)?;
        self.tx
            .has_weighty_lines
            .set(self.tx.has_weighty_lines.get() || lines.iter().any(|line| line.fact.is_weighty()));
        Ok(())
    }

    /// In order, beginning with the line that has this id.
    pub fn journal_from(&self, id: i64) -> Result<Vec<NumberedLine>> {
        self.tx.all("SELECT id, line FROM journal WHERE id >= ?1 ORDER BY id", &values![id], |row| {
            Ok((row.take::<i64>()?, row.take::<Json<Line>>()?.0))
        })
    }

    /// Oldest first. `kind` is as a line spells it.
    pub(crate) fn facts_of_kind(&self, kind: &str) -> Result<Vec<Fact>> {
        let statement = "SELECT line FROM journal WHERE expires_at IS NULL AND line LIKE ?1 ORDER BY id";
        self.tx.all(statement, &values![format!(r#"%"kind":"{kind}"%"#)], |row| Ok(row.take::<Json<Line>>()?.0.fact))
    }

    /// The newest line stays, since whoever follows the journal looks for it.
    pub fn forget_expired_lines(&self, now: Time) -> Result<()> {
        let statement = "DELETE FROM journal WHERE id IN (
                             SELECT id FROM journal WHERE expires_at <= ?1 AND id < (SELECT max(id) FROM journal)
                             LIMIT 5000
                         )";
        self.tx.sql.execute(statement, &values![now]).map(drop)
    }

    pub fn backup_folders(&self) -> Result<Vec<BackupFolder>> {
        self.tx.all("SELECT place, error, scheduled FROM backup_folders ORDER BY place", &[], |row| {
            Ok(BackupFolder { place: row.take()?, error: row.take()?, is_scheduled: row.take::<i64>()? == 1 })
        })
    }

    pub fn remember_backup_folder(&self, place: &str, now: Time) -> Result<()> {
        self.tx.put(&FOLDERS, Conflict::Replace, [values![place, now]])?;
        let statement = "DELETE FROM backup_folders
                         WHERE place NOT IN (SELECT place FROM backup_folders ORDER BY used_at DESC LIMIT ?1)";
        self.tx.sql.execute(statement, &values![MOST_FOLDERS]).map(drop)
    }

    pub fn set_scheduled_backup_folder(&self, place: &str) -> Result<()> {
        let statement = "UPDATE backup_folders SET scheduled = CASE WHEN place = ?1 THEN 1 ELSE 0 END";
        self.tx.sql.execute(statement, &values![place]).map(drop)
    }

    pub fn set_backup_folder_error(&self, place: &str, error: Option<&str>) -> Result<()> {
        self.tx.sql.execute("UPDATE backup_folders SET error = ?2 WHERE place = ?1", &values![place, error]).map(drop)
    }

    pub(crate) fn forget_backup_folders(&self) -> Result<()> {
        self.tx.sql.execute("DELETE FROM backup_folders", &[]).map(drop)
    }
}
