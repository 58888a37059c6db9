//! `password_links`, which are also the outbox's queue of mail to staff.

use std::collections::BTreeMap;

use seatline_core::{StaffId, Time};

use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::{Delivery, Result, Staff};

const LINKS: Table =
    Table { name: "password_links", key_columns: 1, columns: &["hash", "staff_id", "expires_at", "nonce", "due_at"] };

/// A link whose turn to be mailed has come.
pub struct DueLink {
    pub hash: [u8; 32],
    pub staff: Staff,
    pub nonce: [u8; 16],
    pub expires_at: Time,
    /// Tries that have failed.
    pub attempts: u32,
}

impl AccountTables<'_> {
    /// One with a nonce is queued to be mailed.
    pub fn add_password_link(
        &self,
        hash: &[u8; 32],
        staff: StaffId,
        nonce: Option<&[u8; 16]>,
        now: Time,
        expires_at: Time,
    ) -> Result<()> {
        self.tx.sql.execute("DELETE FROM password_links WHERE expires_at <= ?1", &values![now])?;
        self.tx.put(&LINKS, Conflict::Fail, [values![hash, staff, expires_at, nonce, nonce.map(|_| now)]])
    }

    pub fn staff_with_link(&self, hash: &[u8; 32], now: Time) -> Result<Option<Staff>> {
        let condition = "id = (SELECT staff_id FROM password_links WHERE hash = ?1 AND expires_at > ?2)";
        Ok(self.staff_where(condition, &values![hash, now])?.pop())
    }

    /// Those who have a link that still works, with why their latest could not be mailed.
    pub fn open_password_links(&self, now: Time) -> Result<BTreeMap<StaffId, Option<String>>> {
        let statement = "SELECT staff_id, last_error FROM password_links WHERE expires_at > ?1 ORDER BY expires_at";
        self.tx.all(statement, &values![now], |row| Ok((row.take::<StaffId>()?, row.take::<Option<String>>()?)))
    }

    /// Whether there is anything to lease, which can be asked without taking the write lock.
    pub fn has_due_link(&self, now: Time) -> Result<bool> {
        let statement = "SELECT 1 FROM password_links WHERE due_at <= ?1 AND expires_at > ?1 LIMIT 1";
        self.tx.exists(statement, &values![now])
    }

    /// Takes the link that has been due longest, and hides it from other workers until `until`.
    pub fn lease_link(&self, now: Time, until: Time) -> Result<Option<DueLink>> {
        let statement = "SELECT hash, staff_id, nonce, expires_at, attempts FROM password_links
                         WHERE due_at <= ?1 AND expires_at > ?1 ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED";
        let due = self.tx.one(statement, &values![now], |row| {
            Ok((row.take::<[u8; 32]>()?, row.take()?, row.take()?, row.take()?, row.take()?))
        })?;
        let Some((hash, staff, nonce, expires_at, attempts)) = due else { return Ok(None) };
        self.renew_link_lease(&hash, until)?;
        Ok(self.staff(staff)?.map(|staff| DueLink { hash, staff, nonce, expires_at, attempts }))
    }

    pub fn renew_link_lease(&self, hash: &[u8; 32], until: Time) -> Result<()> {
        self.tx.sql.execute("UPDATE password_links SET due_at = ?2 WHERE hash = ?1", &values![hash, until]).map(drop)
    }

    pub fn record_link_delivery(&self, hash: &[u8; 32], delivery: &Delivery, now: Time) -> Result<()> {
        let (due_at, error) = match delivery {
            Delivery::Sent | Delivery::Taken | Delivery::Dropped => (None, None),
            Delivery::Failed { error } => (None, Some(error.as_str())),
            Delivery::Retry { at, error } => (Some(*at), Some(error.as_str())),
            Delivery::Released => (Some(now), None),
        };
        let statement =
            "UPDATE password_links SET due_at = ?2, last_error = ?3, attempts = attempts + ?4 WHERE hash = ?1";
        self.tx.sql.execute(statement, &values![hash, due_at, error, error.is_some()]).map(drop)
    }
}
