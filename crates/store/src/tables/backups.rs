//! `backups`: when they were taken, so that nodes share one schedule and any of them can report on it.

use seatline_core::Time;

use crate::sql::values;
use crate::{Error, Result, Transaction};

#[derive(Clone, Copy, Debug)]
pub struct BackupId(i64);

/// When the latest backups were taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct LatestBackups {
    pub begun: Option<Time>,
    pub proven: Option<Time>,
}

impl Transaction<'_> {
    pub fn latest_backups(&self) -> Result<LatestBackups> {
        let statement = "SELECT max(taken_at), max(CASE WHEN proven_at IS NOT NULL THEN taken_at END) FROM backups";
        Ok(self
            .one(statement, &[], |row| Ok(LatestBackups { begun: row.take()?, proven: row.take()? }))?
            .unwrap_or_default())
    }

    pub fn begin_backup(&self, now: Time) -> Result<BackupId> {
        let id =
            self.one("INSERT INTO backups (taken_at) VALUES (?1) RETURNING id", &values![now], |row| row.take())?;
        id.map(BackupId).ok_or_else(|| Error::Failed("the backup got no id".into()))
    }

    pub fn mark_backup_proven(&self, id: BackupId, now: Time) -> Result<()> {
        self.sql.execute("UPDATE backups SET proven_at = ?2 WHERE id = ?1", &values![id.0, now]).map(drop)
    }
}
