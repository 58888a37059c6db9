//! `backups`: when they were taken, so that nodes share one schedule and any of them can report on it.

use seatline_core::Time;

use crate::journal::Fact;
use crate::parts::BackupTables;
use crate::sql::values;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct BackupId(i64);

/// When the latest backups were taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct LatestBackups {
    pub begun: Option<Time>,
    pub proven: Option<Time>,
}

impl BackupTables<'_> {
    pub fn latest_backups(&self) -> Result<LatestBackups> {
        self.latest_backups_where("TRUE")
    }

    /// Leaves out those that were taken by hand, which may have gone anywhere.
    pub fn latest_scheduled_backups(&self) -> Result<LatestBackups> {
        self.latest_backups_where("scheduled = 1")
    }

    fn latest_backups_where(&self, condition: &str) -> Result<LatestBackups> {
        let statement = format!(
            "SELECT max(taken_at), max(CASE WHEN proven_at IS NOT NULL THEN taken_at END) FROM backups WHERE {condition}"
        );
        Ok(self
            .tx
            .one(&statement, &[], |row| Ok(LatestBackups { begun: row.take()?, proven: row.take()? }))?
            .unwrap_or_default())
    }

    /// When each backup that was proven was taken.
    pub fn proven_backups(&self) -> Result<Vec<Time>> {
        self.tx.all("SELECT taken_at FROM backups WHERE proven_at IS NOT NULL", &[], |row| row.take::<Time>())
    }

    pub fn begin_backup(&self, now: Time) -> Result<BackupId> {
        self.add_backup(now, false)
    }

    pub fn begin_scheduled_backup(&self, now: Time) -> Result<BackupId> {
        self.add_backup(now, true)
    }

    fn add_backup(&self, now: Time, is_scheduled: bool) -> Result<BackupId> {
        let statement = "INSERT INTO backups (taken_at, scheduled) VALUES (?1, ?2) RETURNING id";
        let id = self.tx.one(statement, &values![now, is_scheduled], |row| row.take())?;
        let id = id.ok_or_else(|| Error::Failed("the backup got no id".into()))?;
        self.tx.journal().journal_at(now, [Fact::BackupBegun { id }])?;
        Ok(BackupId(id))
    }

    pub fn mark_backup_proven(&self, id: BackupId, now: Time) -> Result<()> {
        self.tx.sql.execute("UPDATE backups SET proven_at = ?2 WHERE id = ?1", &values![id.0, now]).map(drop)
    }
}
