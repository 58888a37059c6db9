//! Giving failed messages another go.

use seatline_core::{Actor, ListId};
use seatline_engine::{Engine, Result};
use seatline_store::{MessageId, MessageState, Queued};

/// Messages queued in one transaction, so that signups get turns in between.
const STEP: usize = 1_000;

/// `None` if the list has no such message. One that has not failed is left as it is.
pub async fn retry_message(engine: &Engine, actor: Actor, list: ListId, id: MessageId) -> Result<Option<Queued>> {
    let now = engine.now();
    let retried = engine.write(move |tx| match tx.outbox().message(list, id)? {
        Some(queued) if queued.state == MessageState::Failed => {
            tx.history().record_action(now, actor, Some(list), "Retried a failed message")?;
            tx.outbox().retry_message(id)
        }
        other => Ok(other),
    });
    retried.await
}

/// Queues each of a list's failed messages once more, and says how many there were.
pub async fn retry_failed(engine: &Engine, actor: Actor, list: ListId) -> Result<usize> {
    let (now, mut count, mut after) = (engine.now(), 0, MessageId(0));
    loop {
        let step = engine.write(move |tx| {
            let ids = tx.outbox().retry_failed_messages(list, after, STEP)?;
            if count == 0 && !ids.is_empty() {
                tx.history().record_action(now, actor, Some(list), "Retried every failed message")?;
            }
            Ok(ids)
        });
        let ids = step.await?;
        let Some(last) = ids.last() else { return Ok(count) };
        (count, after) = (count + ids.len(), *last);
    }
}
