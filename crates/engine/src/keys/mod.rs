//! API keys. The database holds only their hashes.

mod cache;

use std::sync::Arc;
use std::time::Duration;

use data_encoding::BASE64URL_NOPAD;
use seatline_core::{Actor, Head, KeyId, Scope};
use seatline_store::ApiKey;

pub(crate) use self::cache::Cache;
use crate::accounts::tidy_name;
use crate::credential::hash;
use crate::parts::Keys;
use crate::{Error, Result, random};

const PREFIX: &str = "slk_";

/// A key ends in a checksum, so that a mistyped or made-up one is refused without asking the database.
fn with_checksum(random: &[u8; 28]) -> String {
    let checksum = hash(&BASE64URL_NOPAD.encode(random));
    format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&[random, &checksum[..4]].concat()))
}

fn has_checksum(key: &str) -> bool {
    let bytes = BASE64URL_NOPAD.decode(key.trim_start_matches(PREFIX).as_bytes()).unwrap_or_default();
    bytes.first_chunk().is_some_and(|random| with_checksum(random) == key)
}

/// A scope in words, such as "read only, on orbit and spring".
pub fn describe_scope(scope: &Scope, heads: &[Head]) -> String {
    let access = if scope.is_read_only { "read only" } else { "read and write" };
    let slugs: Vec<_> = heads.iter().filter(|head| scope.covers(head.id)).map(|head| head.slug.as_str()).collect();
    format!("{access}, on {}", if scope.lists.is_some() { slugs.join(" and ") } else { "every list".into() })
}

impl Keys<'_> {
    /// Returns the key itself, which can never be shown again.
    pub async fn create_key(
        self,
        actor: Actor,
        name: &str,
        scope: Scope,
        lifetime: Option<Duration>,
    ) -> Result<String> {
        let key = with_checksum(&random());
        let (name, hash, now) = (tidy_name(name)?, hash(&key), self.engine.now());
        self.engine
            .write(move |tx| {
                tx.accounts().add_api_key(&name, &hash, &scope, now, lifetime.map(|lifetime| now.plus(lifetime)))?;
                let scope = describe_scope(&scope, &tx.heads(None, usize::MAX)?);
                tx.history().record_action(now, actor, None, &format!("Made the API key {name}: {scope}"))
            })
            .await?;
        Ok(key)
    }

    /// Once this returns, no node that reaches the database accepts the key.
    pub async fn revoke_key(self, actor: Actor, id: KeyId) -> Result<()> {
        let now = self.engine.now();
        self.engine
            .write(move |tx| match tx.accounts().revoke_api_key(id, now)? {
                Some(name) => tx.history().record_action(now, actor, None, &format!("Revoked the API key {name}")),
                None => Ok(()),
            })
            .await?;
        let (reread, ()) = tokio::join!(self.reread_keys(), tokio::time::sleep(cache::LEASE));
        reread.map_err(Error::after_commit)
    }

    /// `None` for a key that is unknown, revoked or expired. The caller must heed its scope.
    pub async fn verify_key(self, key: &str) -> Result<Option<Arc<ApiKey>>> {
        if !key.starts_with(PREFIX) {
            return Ok(None);
        }
        Ok(self.key_with_hash(hash(key), has_checksum(key)).await?.filter(|key| key.works_at(self.engine.now())))
    }

    pub async fn key_name(self, id: KeyId) -> Result<Option<String>> {
        Ok(self.stored_key(|key| key.id == id).await?.map(|key| key.name.clone()))
    }
}
