//! `api_keys`, of which the database knows only the hashes.

use seatline_core::{KeyId, Scope, Time};

use super::counters::Counted;
use crate::journal::{Fact, Mark};
use crate::parts::AccountTables;
use crate::sql::values;
use crate::value::Json;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiKey {
    pub id: KeyId,
    pub name: String,
    /// The SHA-256 of the key.
    pub hash: [u8; 32],
    pub scope: Scope,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
    pub expires_at: Option<Time>,
}

impl ApiKey {
    pub fn works_at(&self, now: Time) -> bool {
        self.revoked_at.is_none() && self.expires_at.is_none_or(|expiry| now < expiry)
    }
}

impl AccountTables<'_> {
    pub fn add_api_key(
        &self,
        name: &str,
        hash: &[u8; 32],
        scope: &Scope,
        now: Time,
        expires_at: Option<Time>,
    ) -> Result<KeyId> {
        let statement = "INSERT INTO api_keys (id, name, hash, lists, read_only, created_at, expires_at)
                         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) RETURNING id";
        let (id, lists) = (self.tx.site().new_id(Counted::Keys)?, scope.lists.as_ref().map(Json));
        self.tx
            .one(statement, &values![id, name, hash, lists, scope.is_read_only, now, expires_at], |row| row.take())?
            .ok_or_else(|| Error::Failed("the key got no id".into()))
    }

    /// Oldest first, and with those that have been revoked.
    pub fn api_keys(&self) -> Result<Vec<ApiKey>> {
        self.tx.all(
            "SELECT id, name, hash, lists, read_only, created_at, revoked_at, expires_at FROM api_keys ORDER BY id",
            &[],
            |row| {
                Ok(ApiKey {
                    id: row.take()?,
                    name: row.take()?,
                    hash: row.take()?,
                    scope: Scope { lists: row.json()?, is_read_only: row.take()? },
                    created_at: row.take()?,
                    revoked_at: row.take()?,
                    expires_at: row.take()?,
                })
            },
        )
    }

    /// Gives the key's name, unless it had been revoked already.
    pub fn revoke_api_key(&self, id: KeyId, now: Time) -> Result<Option<String>> {
        let statement = "UPDATE api_keys SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL RETURNING name, hash";
        let revoked = self.tx.one(statement, &values![id, now], |row| Ok((row.take()?, row.take::<[u8; 32]>()?)))?;
        self.tx
            .journal()
            .journal_at(now, revoked.as_ref().map(|(_, hash)| Fact::KeyRevoked { key: Mark::of_credential(hash) }))?;
        Ok(revoked.map(|(name, _)| name))
    }
}
