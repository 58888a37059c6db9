//! Deleting messages and webhook deliveries that are long over. Reports are made from entries, offers and events, and
//! texts are counted apart, so no figure depends on these rows.

use std::time::Duration;

use seatline_engine::{Engine, Result, ThrottledLog};

use crate::worker::POLL;

const KEPT: Duration = Duration::from_secs(30 * 86_400);
const EVERY: Duration = Duration::from_secs(600);
/// Rows deleted from a table in one transaction, so that signups get turns in between.
const STEP: usize = 1_000;

/// Prunes until the engine shuts down.
pub(crate) fn start(engine: Engine) {
    let mut stopping = engine.stopping();
    tokio::spawn(async move {
        let mut log = ThrottledLog::default();
        loop {
            let pruned = prune(&engine).await.inspect_err(|error| log.failed("pruning the outbox", error));
            let pause = if matches!(pruned, Ok(STEP)) { POLL } else { EVERY };
            if tokio::time::timeout(pause, stopping.wait_for(|stopping| *stopping)).await.is_ok() {
                return;
            }
        }
    });
}

/// Gives the most rows that it deleted from one table.
async fn prune(engine: &Engine) -> Result<usize> {
    let before = engine.now().minus(KEPT);
    let stale = engine
        .read(move |tx| Ok((tx.outbox().stale_messages(before, STEP)?, tx.webhooks().stale_deliveries(before, STEP)?)));
    let (messages, deliveries) = stale.await?;
    let count = messages.len().max(deliveries.len());
    if count > 0 {
        engine
            .write(move |tx| {
                tx.outbox().delete_finished_messages(&messages).and(tx.webhooks().delete_deliveries(&deliveries))
            })
            .await?;
    }
    Ok(count)
}
