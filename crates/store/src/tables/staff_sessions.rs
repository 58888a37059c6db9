//! `staff_sessions`, and how much each has proven.

use seatline_core::{StaffId, Time};

use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Value;
use crate::{CredentialHash, Result};

const SESSIONS: Table = Table {
    name: "staff_sessions",
    key_columns: 1,
    columns: &["hash", "staff_id", "expires_at", "by_provider", "proven_at"],
};

#[derive(Clone)]
pub struct StaffSession {
    /// The SHA-256 of its token.
    pub hash: CredentialHash,
    pub staff: StaffId,
    pub expires_at: Time,
    pub is_by_provider: bool,
    /// A second factor has been shown in it.
    pub has_factor: bool,
    /// When it last showed whose it is.
    pub proven_at: Time,
    pub browser: Option<String>,
}

impl AccountTables<'_> {
    fn sessions_where(&self, condition: &str, parameters: &[Value<'_>]) -> Result<Vec<StaffSession>> {
        let statement = format!(
            "SELECT hash, staff_id, expires_at, by_provider, has_factor, proven_at, browser FROM staff_sessions
             WHERE {condition} AND expires_at > ?2 ORDER BY expires_at DESC"
        );
        self.tx.all(&statement, parameters, |row| {
            Ok(StaffSession {
                hash: row.take()?,
                staff: row.take()?,
                expires_at: row.take()?,
                is_by_provider: row.take()?,
                has_factor: row.take()?,
                proven_at: row.take()?,
                browser: row.take()?,
            })
        })
    }

    pub fn session(&self, hash: &CredentialHash, now: Time) -> Result<Option<StaffSession>> {
        Ok(self.sessions_where("hash = ?1", &values![hash, now])?.pop())
    }

    /// Newest first.
    pub fn sessions_of(&self, staff: StaffId, now: Time) -> Result<Vec<StaffSession>> {
        self.sessions_where("staff_id = ?1", &values![staff, now])
    }

    pub fn begin_session(
        &self,
        hash: &CredentialHash,
        staff: StaffId,
        is_by_provider: bool,
        now: Time,
        expires_at: Time,
    ) -> Result<()> {
        self.tx.sql.execute("DELETE FROM staff_sessions WHERE expires_at <= ?1", &values![now])?;
        self.tx.put(&SESSIONS, Conflict::Fail, [values![hash, staff, expires_at, is_by_provider, now]])
    }

    pub fn note_proof(&self, hash: &CredentialHash, has_factor: bool, now: Time) -> Result<()> {
        let statement = "UPDATE staff_sessions SET has_factor = ?2, proven_at = ?3 WHERE hash = ?1";
        self.tx.sql.execute(statement, &values![hash, has_factor, now]).map(drop)
    }

    pub fn note_browser(&self, hash: &CredentialHash, browser: &str) -> Result<()> {
        self.tx.sql.execute("UPDATE staff_sessions SET browser = ?2 WHERE hash = ?1", &values![hash, browser]).map(drop)
    }

    /// Gives the challenge that it had.
    pub fn swap_challenge(&self, hash: &CredentialHash, new: Option<&str>) -> Result<Option<String>> {
        let statement = "SELECT challenge FROM staff_sessions WHERE hash = ?1 AND challenge IS NOT NULL";
        let old = self.tx.one(statement, &values![hash], |row| row.take())?;
        self.tx.sql.execute("UPDATE staff_sessions SET challenge = ?2 WHERE hash = ?1", &values![hash, new])?;
        Ok(old)
    }

    pub fn end_session(&self, hash: &CredentialHash) -> Result<()> {
        self.tx.journal().journal(self.delete_sign_ins("staff_sessions WHERE hash = ?1", &values![hash])?)
    }

    pub(super) fn end_password_sessions(&self) -> Result<()> {
        self.tx.journal().journal(self.delete_sign_ins("staff_sessions WHERE by_provider = 0", &[])?)
    }

    /// The account's other sessions must show a factor again.
    pub fn forget_factors_shown(&self, own: &StaffSession) -> Result<()> {
        let statement = "UPDATE staff_sessions SET has_factor = 0 WHERE staff_id = ?1 AND hash <> ?2";
        self.tx.sql.execute(statement, &values![own.staff, &own.hash]).map(drop)
    }

    pub fn end_sessions_of(&self, staff: StaffId) -> Result<()> {
        self.tx.journal().journal(self.delete_sign_ins("staff_sessions WHERE staff_id = ?1", &values![staff])?)
    }
}
