//! Taking a channel's next messages out of the queue, written out and ready to send.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use seatline_core::{Channel, ListId};
use seatline_engine::{Engine, Links, Result};
use seatline_store::{Delivery, MessageId, Queued};

use crate::turns::Turns;
use crate::worker::{LEASE, backoff, isolated};
use crate::{Composed, compose};

/// How many of each list's messages a probe chooses among.
const PROBE_DEPTH: usize = 200;
const LONGEST_WAIT_FOR_LIST: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub count: usize,
    /// If someone waits for them at a screen, up to this many are taken even beyond `count`.
    pub count_for_screens: usize,
    /// The last few were all refused, and they may themselves be the cause. So others are tried, in whatever order.
    pub is_probe: bool,
}

#[derive(Default)]
pub(crate) struct Claimed {
    pub messages: Vec<Composed>,
    /// Whether asking again at once could find more.
    pub may_be_more: bool,
}

/// Cloning it gives another handle to the same turns.
#[derive(Clone)]
pub(crate) struct Claims {
    engine: Engine,
    links: Links,
    channel: Channel,
    turns: Arc<Mutex<Turns>>,
}

impl Claims {
    pub fn new(engine: Engine, links: Links, channel: Channel) -> Self {
        Self { engine, links, channel, turns: Arc::default() }
    }

    /// Leases messages, and gives them in the order that they should go.
    pub async fn take(self, wanted: Wanted) -> Result<Claimed> {
        let (channel, now) = (self.channel, self.engine.now());
        let look = self.engine.read(move |tx| {
            let is_any_due = tx.outbox().has_due_messages(channel, now)?;
            Ok((is_any_due, is_any_due && tx.outbox().has_messages_to_wake(channel, now)?))
        });
        match look.await? {
            (false, _) => return Ok(Claimed::default()),
            (true, true) => self.engine.write(move |tx| tx.outbox().wake_messages(channel, now)).await?,
            (true, false) => {}
        }
        let (ids, may_be_more) = self.choose(wanted).await?;
        if ids.is_empty() {
            return Ok(Claimed { messages: Vec::new(), may_be_more });
        }
        let until = self.engine.now().plus(LEASE);
        let leased = self.engine.write(move |tx| tx.outbox().lease_messages(channel, &ids, until)).await?;
        Ok(Claimed { messages: self.compose_by_list(leased).await?, may_be_more })
    }

    /// Also says whether any were left.
    async fn choose(&self, wanted: Wanted) -> Result<(Vec<MessageId>, bool)> {
        let (channel, Wanted { count, count_for_screens, is_probe }) = (self.channel, wanted);
        let depth = count.max(count_for_screens) + 1;
        let mut ready = self.engine.read(move |tx| tx.outbox().ready_messages(channel, depth, is_probe)).await?;
        if is_probe && ready.is_empty() {
            ready = self.engine.read(move |tx| tx.outbox().ready_messages(channel, PROBE_DEPTH, false)).await?;
            ready.sort_by_cached_key(|_| seatline_engine::random::<4>());
            return Ok((ready.iter().take(count).map(|message| message.id).collect(), ready.len() > count));
        }
        let (found, mut turns) = (ready.len(), self.turns.lock().unwrap_or_else(PoisonError::into_inner));
        let ids = turns.choose(ready, count, count_for_screens, self.engine.now());
        let may_be_more = is_probe || ids.len() < found;
        Ok((ids, may_be_more))
    }

    /// A list that cannot be read costs its own messages an attempt, and holds up no other's.
    async fn compose_by_list(&self, leased: Vec<Queued>) -> Result<Vec<Composed>> {
        let order: HashMap<MessageId, usize> = leased.iter().map(|queued| queued.id).zip(0..).collect();
        let mut by_list: BTreeMap<ListId, Vec<Queued>> = BTreeMap::new();
        for queued in leased {
            by_list.entry(queued.list).or_default().push(queued);
        }
        let mut composed = Vec::new();
        for messages in by_list.into_values() {
            let ids: Vec<_> = messages.iter().map(|queued| queued.id).collect();
            let attempts = messages.iter().map(|queued| queued.attempts).min().unwrap_or(0);
            let (engine, links) = (self.engine.clone(), self.links.clone());
            match isolated(async move { compose(&engine, &links, messages).await }).await.and_then(|result| result) {
                Ok(messages) => composed.extend(messages),
                Err(error) => {
                    tracing::error!(%error, "a list's messages could not be written out, and will be tried again");
                    let now = self.engine.now();
                    let at = now.plus(backoff(attempts, LONGEST_WAIT_FOR_LIST));
                    let retry = Delivery::Retry { at, error: "Its list could not be read".into() };
                    self.engine.write(move |tx| tx.outbox().record_delivery(&ids, &retry, now)).await?;
                }
            }
        }
        composed.sort_by_key(|message| order.get(&message.queued.id).copied());
        Ok(composed)
    }
}
