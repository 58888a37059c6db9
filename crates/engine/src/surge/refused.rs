//! Buffered signups that the list then refused.
//!
//! The guest was told that theirs had been received, so it is kept for the operator: for as long as the list keeps an
//! unconfirmed signup, and only until the list is deleted or the person is erased from it.

use std::sync::Arc;
use std::time::Duration;

use redis::pipe;
use seatline_core::{Stage, Time, Who};
use seatline_store::Transaction;

use super::{Buffered, Surge, SurgeError};
use crate::ThrottledLog;
use crate::timers::unless_it_panics;

const PRUNE_EVERY: Duration = Duration::from_secs(2);
const LOOKED_AT_A_TIME: usize = 500;
/// For a record that cannot be read, and so names no list.
const KEPT_UNREAD: Duration = Duration::from_secs(7 * 86_400);

impl Surge {
    fn refused(&self) -> String {
        format!("{}:refused", self.stream)
    }

    pub(super) async fn set_aside(&self, id: &str, record: &str, why: &str) -> Result<(), SurgeError> {
        let hash = self.refused();
        self.ask::<()>(pipe().cmd("HSET").arg(&hash).arg(id).arg(record).ignore()).await?;
        tracing::error!(id, why, "a buffered signup was refused, and moved to {hash}");
        self.ask(pipe().cmd("XDEL").arg(&self.stream).arg(id).ignore()).await
    }

    pub(super) fn start_pruning(self: &Arc<Self>) {
        let (surge, mut stopping) = (self.clone(), self.engine.stopping());
        tokio::spawn(async move {
            let (mut cursor, mut log) = (0, ThrottledLog::default());
            while tokio::time::timeout(PRUNE_EVERY, stopping.wait_for(|stopping| *stopping)).await.is_err() {
                let pruned = unless_it_panics(surge.prune_from(cursor)).await;
                log.note("pruning refused signups", &pruned);
                cursor = pruned.unwrap_or(cursor);
            }
        });
    }

    /// Gives the cursor to go on from.
    async fn prune_from(&self, cursor: u64) -> Result<u64, SurgeError> {
        let mut scan = pipe();
        scan.cmd("HSCAN").arg(self.refused()).arg(cursor).arg("COUNT").arg(LOOKED_AT_A_TIME);
        let ((next, records),): ((u64, Vec<(String, String)>),) = self.ask(&scan).await?;
        if records.is_empty() {
            return Ok(next);
        }
        let now = self.engine.now();
        let spent = self.engine.read(move |tx| {
            let mut spent = Vec::new();
            for (id, record) in records {
                if !is_kept(tx, &id, &record, now)? {
                    spent.push(id);
                }
            }
            Ok(spent)
        });
        let spent = spent.await?;
        if !spent.is_empty() {
            self.ask::<()>(pipe().cmd("HDEL").arg(self.refused()).arg(spent).ignore()).await?;
        }
        Ok(next)
    }
}

/// An id in a stream begins with the time at which it was added.
fn is_kept(tx: &Transaction<'_>, id: &str, record: &str, now: Time) -> seatline_store::Result<bool> {
    let added = id.split('-').next().and_then(|millis| millis.parse().ok()).map_or(Time::EARLIEST, Time::from_millis);
    let Ok(Buffered { list, signup, .. }) = serde_json::from_str(record) else {
        return Ok(now.since(added) < KEPT_UNREAD);
    };
    let Some(head) = tx.list_id(&list)?.map(|id| tx.head(id)).transpose()?.flatten() else { return Ok(false) };
    let received = signup.received_at.unwrap_or(added);
    let is_old = head.settings.keeps(Stage::Unconfirmed).is_some_and(|kept| now.since(received) >= kept.duration());
    if is_old || received < head.created_at {
        return Ok(false);
    }
    let Who::Contact(contact) = signup.who else { return Ok(true) };
    let contact = contact.normalised(&head);
    for key in [contact.email_key(head.salt), contact.phone_key(head.salt)].into_iter().flatten() {
        if tx.is_erased_key(head.id, key)? {
            return Ok(false);
        }
    }
    Ok(true)
}
