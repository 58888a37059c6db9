//! API keys. The database holds only their hashes.

use std::sync::Arc;

use arc_swap::ArcSwap;
use seatline_core::{Actor, Head, KeyId, Scope};
use seatline_store::ApiKey;

use crate::accounts::tidy_name;
use crate::credential::{self, hash};
use crate::{Engine, Error, Result};

const PREFIX: &str = "slk_";

/// Every key, reread now and then, and whenever one is asked for that it does not have.
pub(crate) type Cache = ArcSwap<Vec<Arc<ApiKey>>>;

/// A scope in words, such as "read only, on orbit and spring".
pub fn describe_scope(scope: &Scope, heads: &[Head]) -> String {
    let access = if scope.is_read_only { "read only" } else { "read and write" };
    let slugs: Vec<_> = heads.iter().filter(|head| scope.covers(head.id)).map(|head| head.slug.as_str()).collect();
    format!("{access}, on {}", if scope.lists.is_some() { slugs.join(" and ") } else { "every list".into() })
}

impl Engine {
    /// Returns the key itself, which can never be shown again.
    pub async fn create_key(&self, actor: Actor, name: &str, scope: Scope) -> Result<String> {
        let key = format!("{PREFIX}{}", credential::generate());
        let (name, hash, now) = (tidy_name(name)?, hash(&key), self.now());
        self.write(move |tx| {
            tx.add_api_key(&name, &hash, &scope, now)?;
            let scope = describe_scope(&scope, &tx.heads(None, usize::MAX)?);
            tx.record_action(now, actor, None, &format!("Made the API key {name}: {scope}"))
        })
        .await?;
        Ok(key)
    }

    /// It stops working here at once, and on other nodes when they next reread the keys.
    pub async fn revoke_key(&self, actor: Actor, id: KeyId) -> Result<()> {
        let now = self.now();
        self.write(move |tx| match tx.revoke_api_key(id, now)? {
            Some(name) => tx.record_action(now, actor, None, &format!("Revoked the API key {name}")),
            None => Ok(()),
        })
        .await?;
        self.reread_keys().await.map(drop).map_err(Error::after_commit)
    }

    /// `None` for a key that is unknown or revoked. The caller must heed its scope.
    pub async fn verify_key(&self, key: &str) -> Result<Option<Arc<ApiKey>>> {
        if !key.starts_with(PREFIX) {
            return Ok(None);
        }
        let hash = hash(key);
        Ok(self.find_key(|key| key.hash == hash).await?.filter(|key| key.revoked_at.is_none()))
    }

    pub async fn key_name(&self, id: KeyId) -> Result<Option<String>> {
        Ok(self.find_key(|key| key.id == id).await?.map(|key| key.name.clone()))
    }

    async fn find_key(&self, is_wanted: impl Fn(&ApiKey) -> bool) -> Result<Option<Arc<ApiKey>>> {
        let find = |keys: &[Arc<ApiKey>]| keys.iter().find(|key| is_wanted(key)).cloned();
        if let Some(found) = find(&self.0.keys.load()) {
            return Ok(Some(found));
        }
        Ok(find(&self.reread_keys().await?))
    }

    pub(crate) async fn reread_keys(&self) -> Result<Arc<Vec<Arc<ApiKey>>>> {
        let keys = Arc::new(self.read(|tx| tx.api_keys()).await?.into_iter().map(Arc::new).collect::<Vec<_>>());
        self.0.keys.store(keys.clone());
        Ok(keys)
    }
}
