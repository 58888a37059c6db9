//! Idempotency keys: a repeat gets the first outcome.

use std::collections::{BTreeMap, HashMap};

use seatline_core::{ListId, Outcome, RefusalCode, Rejection, Time};
use seatline_store::{Digest, Reply, Transaction};
use serde::{Deserialize, Serialize};

use crate::{Engine, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Idempotency {
    /// The caller's key, together with whose it is.
    pub key: Digest,
    /// The request that it came with.
    pub fingerprint: Digest,
    /// The list that the request is about. The key is forgotten when that is deleted.
    #[serde(default)]
    pub list: Option<ListId>,
}

impl Idempotency {
    /// The key of one step in a bulk job. The first step uses the caller's own.
    pub fn of_step(mut self, step: usize) -> Self {
        self.key.iter_mut().zip((step as u64).to_le_bytes()).for_each(|(byte, mask)| *byte ^= mask);
        self
    }
}

impl Engine {
    /// What a request with this key was told before, if it has been decided.
    pub async fn first_outcome(&self, idempotency: Option<Idempotency>) -> Result<Option<Result<Outcome>>> {
        if idempotency.is_none() {
            return Ok(None);
        }
        self.read(move |tx| Ok(Replays::fetch(tx, idempotency, Time::EARLIEST)?.first_outcome(idempotency))).await
    }

    /// Like [`write`](Self::write), but under the site's lock, and not done again for a key that it was already done for.
    pub async fn write_once(
        &self,
        idempotency: Option<Idempotency>,
        work: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<Result<(), Rejection>> + Send + 'static,
    ) -> Result<()> {
        self.write_once_for(idempotency, work, move |_| Ok(idempotency.and_then(|key| key.list))).await
    }

    /// `list` says, once the work is done, with which list's life the reply ends.
    pub(crate) async fn write_once_for(
        &self,
        idempotency: Option<Idempotency>,
        work: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<Result<(), Rejection>> + Send + 'static,
        list: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<Option<ListId>> + Send + 'static,
    ) -> Result<()> {
        let now = self.now();
        let written = self.write(move |tx| {
            tx.site().lock_site()?;
            let mut replays = Replays::fetch(tx, idempotency, Time::EARLIEST)?;
            if let Some(first) = replays.first_outcome(idempotency) {
                return Ok(first);
            }
            let result = replays.remember(idempotency, work(tx)?.map(|()| Outcome::Done));
            replays.store(tx, list(tx)?, now).map(|()| result)
        });
        written.await?.map(drop)
    }
}

/// Whether a repeat gets the same. `not_open` does not last, so a request sent just before opening can be sent again.
pub(crate) fn is_lasting(rejection: &Rejection) -> bool {
    matches!(rejection, Rejection::Refused(refusals) if refusals.iter().all(|refusal| refusal.code != RefusalCode::NotOpen))
}

/// The replies that one batch may need, and those that it adds.
#[derive(Default)]
pub(crate) struct Replays {
    /// `None` is a reply that no longer counts.
    stored: HashMap<Digest, Option<Reply>>,
    fresh: BTreeMap<Digest, Reply>,
}

impl Replays {
    pub fn fetch(
        tx: &Transaction<'_>,
        wanted: impl IntoIterator<Item = Idempotency>,
        list_created_at: Time,
    ) -> seatline_store::Result<Self> {
        let mut replays = Self::default();
        replays.fetch_more(tx, wanted, list_created_at).map(|()| replays)
    }

    pub fn fetch_more(
        &mut self,
        tx: &Transaction<'_>,
        wanted: impl IntoIterator<Item = Idempotency>,
        list_created_at: Time,
    ) -> seatline_store::Result<()> {
        let keys: Vec<_> = wanted.into_iter().map(|idempotency| idempotency.key).collect();
        self.stored.extend(tx.replies().find(&keys, list_created_at)?);
        Ok(())
    }

    pub fn first_outcome(&self, idempotency: Option<Idempotency>) -> Option<Result<Outcome>> {
        let Idempotency { key, fingerprint, .. } = idempotency?;
        let first = self.stored.get(&key).and_then(Option::as_ref).or(self.fresh.get(&key))?;
        Some(match first.fingerprint == fingerprint {
            true => first.outcome.clone().map_err(|refusals| Rejection::Refused(refusals).into()),
            false => Err(Error::KeyReused),
        })
    }

    /// Keeps successes, and refusals that [last](is_lasting).
    pub fn remember(
        &mut self,
        idempotency: Option<Idempotency>,
        result: Result<Outcome, Rejection>,
    ) -> Result<Outcome> {
        if let Some(Idempotency { key, fingerprint, .. }) = idempotency {
            let outcome = match &result {
                Ok(outcome) => Some(Ok(outcome.clone().impersonal())),
                Err(rejection) => is_lasting(rejection).then(|| Err(rejection.clone().into_refusals())),
            };
            self.fresh.extend(outcome.map(|outcome| (key, Reply { fingerprint, outcome })));
        }
        Ok(result?)
    }

    pub fn store(&self, tx: &Transaction<'_>, list: Option<ListId>, now: Time) -> seatline_store::Result<()> {
        tx.replies()
            .delete_replies(&Vec::from_iter(self.fresh.keys().filter(|key| self.stored.contains_key(*key)).copied()))?;
        tx.replies().put_replies(list, &self.fresh, now)
    }
}
