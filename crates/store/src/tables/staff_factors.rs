//! `staff_factors`: what staff show besides a password.

use seatline_core::{FactorKind, StaffId, Time};

use crate::journal::{Fact, Mark};
use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Value;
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

    /// Recovery codes count. They are alone only after a restore, and then keep the password from being enough.
    pub fn has_factor(&self, staff: StaffId) -> Result<bool> {
        self.tx.exists("SELECT 1 FROM staff_factors WHERE staff_id = ?1 LIMIT 1", &values![staff])
    }

    pub fn put_factor(&self, staff: StaffId, Factor { hash, kind, name, state, created_at }: &Factor) -> Result<()> {
        self.tx.put(
            &FACTORS,
            Conflict::Replace,
            [values![hash, staff, *kind, name.as_str(), state.as_str(), *created_at]],
        )
    }

    pub fn remove_factor(&self, hash: &CredentialHash) -> Result<()> {
        self.remove_factors_where("hash = ?1", &values![hash])
    }

    pub fn remove_factors_of(&self, staff: StaffId) -> Result<()> {
        self.remove_factors_where("staff_id = ?1", &values![staff])
    }

    fn remove_factors_where(&self, condition: &str, parameters: &[Value<'_>]) -> Result<()> {
        let statement = format!("DELETE FROM staff_factors WHERE {condition} RETURNING hash");
        let facts: Vec<_> = self.tx.all(&statement, parameters, |row| {
            Ok(Fact::FactorEnded { factor: Mark::of_credential(&row.take::<CredentialHash>()?) })
        })?;
        self.tx.journal().journal(facts)
    }
}
