//! `api_keys` and `site`: what the database knows of credentials, which is only their hashes.

use seatline_core::{KeyId, Time};

use crate::sql::{Conflict, Table, values};
use crate::{Digest, Error, Result, Transaction};

const SITE: Table = Table { name: "site", key_columns: 1, columns: &["name", "value"] };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiKey {
    pub id: KeyId,
    pub name: String,
    /// The SHA-256 of the key.
    pub hash: [u8; 32],
}

impl Transaction<'_> {
    pub fn add_api_key(&self, name: &str, hash: &[u8; 32], now: Time) -> Result<KeyId> {
        let statement = "INSERT INTO api_keys (name, hash, created_at) VALUES (?1, ?2, ?3) RETURNING id";
        self.one(statement, &values![name, hash, now], |row| row.take())?
            .ok_or_else(|| Error::Failed("the key got no id".into()))
    }

    pub fn api_keys(&self) -> Result<Vec<ApiKey>> {
        self.all("SELECT id, name, hash FROM api_keys", &[], |row| {
            Ok(ApiKey { id: row.take()?, name: row.take()?, hash: row.take()? })
        })
    }

    /// Identifies the secret from which this site's links are made.
    pub fn secret_fingerprint(&self) -> Result<Option<Digest>> {
        self.one("SELECT value FROM site WHERE name = 'secret_fingerprint'", &[], |row| row.take())
    }

    pub fn set_secret_fingerprint(&self, fingerprint: &Digest) -> Result<()> {
        self.put(&SITE, Conflict::Replace, [values!["secret_fingerprint", fingerprint]])
    }
}
