//! `sign_in_attempts`: recent guesses at passwords and requests for resets, which every node counts together.

use seatline_core::Time;

use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::{Digest, Result};

const ATTEMPTS: Table = Table { name: "sign_in_attempts", key_columns: 0, columns: &["subject", "at"] };

impl AccountTables<'_> {
    pub fn count_attempts(&self, subject: &Digest, since: Time) -> Result<u32> {
        let statement = "SELECT count(*) FROM sign_in_attempts WHERE subject = ?1 AND at > ?2";
        Ok(self.tx.one(statement, &values![subject, since], |row| row.take())?.unwrap_or(0))
    }

    pub fn add_attempt(&self, subject: &Digest, at: Time) -> Result<()> {
        self.tx.put(&ATTEMPTS, Conflict::Fail, [values![subject, at]])
    }

    pub fn withdraw_attempt(&self, subject: &Digest, at: Time) -> Result<()> {
        self.tx
            .sql
            .execute("DELETE FROM sign_in_attempts WHERE subject = ?1 AND at = ?2", &values![subject, at])
            .map(drop)
    }

    pub fn forget_attempts(&self, until: Time) -> Result<()> {
        self.tx.sql.execute("DELETE FROM sign_in_attempts WHERE at <= ?1", &values![until]).map(drop)
    }
}
