//! `api_keys` and `site`: what the database knows of credentials, which is only their hashes.

use seatline_core::{KeyId, Scope, Time};

use crate::sql::{Conflict, Table, values};
use crate::value::Json;
use crate::{Digest, Error, Result, Transaction};

const SITE: Table = Table { name: "site", key_columns: 1, columns: &["name", "value"] };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiKey {
    pub id: KeyId,
    pub name: String,
    /// The SHA-256 of the key.
    pub hash: [u8; 32],
    pub scope: Scope,
    pub created_at: Time,
    pub revoked_at: Option<Time>,
}

impl Transaction<'_> {
    pub fn add_api_key(&self, name: &str, hash: &[u8; 32], scope: &Scope, now: Time) -> Result<KeyId> {
        let statement =
            "INSERT INTO api_keys (name, hash, lists, read_only, created_at) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id";
        self.one(statement, &values![name, hash, scope.lists.as_ref().map(Json), scope.is_read_only, now], |row| {
            row.take()
        })?
        .ok_or_else(|| Error::Failed("the key got no id".into()))
    }

    /// Oldest first, and with those that have been revoked.
    pub fn api_keys(&self) -> Result<Vec<ApiKey>> {
        self.all(
            "SELECT id, name, hash, lists, read_only, created_at, revoked_at FROM api_keys ORDER BY id",
            &[],
            |row| {
                Ok(ApiKey {
                    id: row.take()?,
                    name: row.take()?,
                    hash: row.take()?,
                    scope: Scope { lists: row.json()?, is_read_only: row.take()? },
                    created_at: row.take()?,
                    revoked_at: row.take()?,
                })
            },
        )
    }

    /// Gives the key's name, unless it had been revoked already.
    pub fn revoke_api_key(&self, id: KeyId, now: Time) -> Result<Option<String>> {
        let statement = "UPDATE api_keys SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL RETURNING name";
        self.one(statement, &values![id, now], |row| row.take())
    }

    /// Identifies the secret from which this site's links are made.
    pub fn secret_fingerprint(&self) -> Result<Option<Digest>> {
        self.one("SELECT value FROM site WHERE name = 'secret_fingerprint'", &[], |row| row.take())
    }

    pub fn set_secret_fingerprint(&self, fingerprint: &Digest) -> Result<()> {
        self.put(&SITE, Conflict::Replace, [values!["secret_fingerprint", fingerprint]])
    }
}
