//! `staff_factors`: what staff show besides a password.

use seatline_core::{FactorKind, StaffId, Time};

use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::{CredentialHash, Result};

const FACTORS: Table = Table {
    name: "staff_factors",
    key_columns: 1,
    columns: &["hash", "staff_id", "kind", "name", "state", "created_at"],
};

#[derive(Clone)]
pub struct Factor {
    /// A recovery code's SHA-256. An app's key is made from it and the site's secret.
    pub hash: CredentialHash,
    pub kind: FactorKind,
    pub name: String,
    /// A passkey's public key and counter, or the time step of an app's last code.
    pub state: String,
    pub created_at: Time,
}

impl AccountTables<'_> {
    /// Oldest first.
    pub fn factors_of(&self, staff: StaffId) -> Result<Vec<Factor>> {
        let statement = "SELECT hash, kind, name, state, created_at FROM staff_factors WHERE staff_id = ?1 ORDER BY created_at, hash";
        self.tx.all(statement, &values![staff], |row| {
            Ok(Factor {
                hash: row.take()?,
                kind: row.take()?,
                name: row.take()?,
                state: row.take()?,
                created_at: row.take()?,
            })
        })
    }

    /// Recovery codes alone are none.
    pub fn has_factor(&self, staff: StaffId) -> Result<bool> {
        let statement = "SELECT 1 FROM staff_factors WHERE staff_id = ?1 AND kind <> ?2 LIMIT 1";
        self.tx.exists(statement, &values![staff, FactorKind::Recovery])
    }

    pub fn put_factor(&self, staff: StaffId, Factor { hash, kind, name, state, created_at }: &Factor) -> Result<()> {
        self.tx.put(
            &FACTORS,
            Conflict::Replace,
            [values![hash, staff, *kind, name.as_str(), state.as_str(), *created_at]],
        )
    }

    pub fn remove_factor(&self, hash: &CredentialHash) -> Result<()> {
        self.tx.journal().journal(self.delete_sign_ins("staff_factors WHERE hash = ?1", &values![hash])?)
    }

    pub fn remove_factors_of(&self, staff: StaffId) -> Result<()> {
        self.tx.journal().journal(self.delete_sign_ins("staff_factors WHERE staff_id = ?1", &values![staff])?)
    }
}
