//! Every key, in memory. Readings of the database take turns, so an older one never replaces a newer.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use arc_swap::ArcSwapOption;
use seatline_store::ApiKey;

use crate::parts::Keys;
use crate::{Error, Result};

/// How long a reading is trusted. Revoking a key takes as long, so no node accepts it once that has been answered.
pub(super) const LEASE: Duration = Duration::from_millis(500);
/// A node whose database takes longer than this to answer goes on with the keys that it has.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The least time between readings that unknown keys ask for. All who wait share the next one.
const SPACING: Duration = Duration::from_millis(100);
const MOST_MISSES: usize = 1_024;

#[derive(Default)]
pub(crate) struct Cache {
    latest: ArcSwapOption<Reading>,
    /// Held while reading.
    turn: tokio::sync::Mutex<()>,
    /// Hashes that a reading was made for in vain. A key is stored before anyone has it, so they never will be keys.
    misses: Mutex<HashSet<[u8; 32]>>,
}

struct Reading {
    began: Instant,
    /// From the last reading that worked, if any has.
    keys: Option<Arc<[Arc<ApiKey>]>>,
    failure: Option<Error>,
}

impl Reading {
    fn find(&self, is_wanted: impl Fn(&ApiKey) -> bool) -> Option<Arc<ApiKey>> {
        self.keys.as_ref()?.iter().find(|key| is_wanted(key)).cloned()
    }

    fn check(&self) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)
    }
}

impl Keys<'_> {
    /// `may_be_new` is whether it is worth asking the database about a key that memory does not have.
    pub(super) async fn key_with_hash(self, hash: [u8; 32], may_be_new: bool) -> Result<Option<Arc<ApiKey>>> {
        let asked = Instant::now();
        let misses = || self.engine.0.keys.misses.lock().unwrap_or_else(PoisonError::into_inner);
        let found = self.leased_keys(asked).await?.find(|key| key.hash == hash);
        if found.is_some() || !may_be_new || misses().contains(&hash) {
            return Ok(found);
        }
        let reading = self.keys_since(asked, SPACING).await;
        reading.check()?;
        let found = reading.find(|key| key.hash == hash);
        if found.is_none() {
            let mut misses = misses();
            if misses.len() >= MOST_MISSES {
                misses.clear();
            }
            misses.insert(hash);
        }
        Ok(found)
    }

    /// For a key that the database has named, and so must have.
    pub(super) async fn stored_key(self, is_wanted: impl Fn(&ApiKey) -> bool) -> Result<Option<Arc<ApiKey>>> {
        let known = self.engine.0.keys.latest.load_full().and_then(|reading| reading.find(&is_wanted));
        if known.is_some() {
            return Ok(known);
        }
        let reading = self.keys_since(Instant::now(), Duration::ZERO).await;
        reading.check().map(|()| reading.find(is_wanted))
    }

    pub(crate) async fn reread_keys(self) -> Result<()> {
        self.keys_since(Instant::now(), Duration::ZERO).await.check()
    }

    async fn leased_keys(self, asked: Instant) -> Result<Arc<Reading>> {
        let Some(known) = self.engine.0.keys.latest.load_full().filter(|reading| reading.keys.is_some()) else {
            let first = self.keys_since(asked, Duration::ZERO).await;
            return first.check().map(|()| first);
        };
        // While the database is away, the timer alone keeps trying it.
        if asked.duration_since(known.began) < LEASE || known.failure.is_some() {
            return Ok(known);
        }
        let renewed = self.keys_since(asked.checked_sub(LEASE).unwrap_or(asked), Duration::ZERO);
        Ok(tokio::time::timeout(LONGEST_WAIT, renewed).await.unwrap_or(known))
    }

    /// A reading that began no earlier than `since`.
    async fn keys_since(self, since: Instant, spacing: Duration) -> Arc<Reading> {
        let cache = &self.engine.0.keys;
        if let Some(pause) = cache.latest.load_full().and_then(|last| spacing.checked_sub(last.began.elapsed())) {
            tokio::time::sleep(pause).await;
        }
        let _turn = cache.turn.lock().await;
        let last = cache.latest.load_full();
        if let Some(last) = last.clone().filter(|last| last.began >= since) {
            return last;
        }
        let began = Instant::now();
        // Not behind other queries, which may be slow.
        let reading = Arc::new(
            match self.engine.blocking(|engine| Ok(engine.0.store.glance(|tx| tx.accounts().api_keys())?)).await {
                Ok(keys) => Reading { began, keys: Some(keys.into_iter().map(Arc::new).collect()), failure: None },
                Err(error) => Reading { began, keys: last.and_then(|last| last.keys.clone()), failure: Some(error) },
            },
        );
        cache.latest.store(Some(reading.clone()));
        reading
    }
}
