//! API keys. The database holds only their hashes.

use std::sync::Arc;

use arc_swap::ArcSwap;
use aws_lc_rs::digest::{SHA256, digest};
use data_encoding::BASE64URL_NOPAD;
use seatline_core::{Invalid, KeyId, input};
use seatline_store::ApiKey;

use crate::{Engine, Result, random};

const PREFIX: &str = "slk_";

/// Every key, reread now and then, and whenever one is asked for that it does not have.
pub(crate) type Cache = ArcSwap<Vec<ApiKey>>;

pub(crate) fn hash(key: &str) -> [u8; 32] {
    *digest(&SHA256, key.as_bytes()).as_ref().first_chunk().expect("SHA-256 is 32 bytes long")
}

impl Engine {
    /// Returns the key itself, which can never be shown again.
    pub async fn create_key(&self, name: &str) -> Result<String> {
        let name =
            input::tidy("name", Some(name.to_owned()))?.ok_or_else(|| Invalid::new("name", "must not be empty"))?;
        let key = format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&random::<32>()));
        let (hash, now) = (hash(&key), self.now());
        self.write(move |tx| tx.add_api_key(&name, &hash, now)).await?;
        Ok(key)
    }

    pub async fn verify_key(&self, key: &str) -> Result<Option<KeyId>> {
        if !key.starts_with(PREFIX) {
            return Ok(None);
        }
        let hash = hash(key);
        self.find_key(|key| (key.hash == hash).then_some(key.id)).await
    }

    pub async fn key_name(&self, id: KeyId) -> Result<Option<String>> {
        self.find_key(|key| (key.id == id).then(|| key.name.clone())).await
    }

    async fn find_key<T>(&self, pick: impl Fn(&ApiKey) -> Option<T>) -> Result<Option<T>> {
        if let Some(found) = self.0.keys.load().iter().find_map(&pick) {
            return Ok(Some(found));
        }
        Ok(self.reread_keys().await?.iter().find_map(pick))
    }

    pub(crate) async fn reread_keys(&self) -> Result<Arc<Vec<ApiKey>>> {
        let keys = Arc::new(self.read(|tx| tx.api_keys()).await?);
        self.0.keys.store(keys.clone());
        Ok(keys)
    }
}
