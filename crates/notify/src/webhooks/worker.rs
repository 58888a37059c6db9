//! Serving endpoints in rounds: lease one, follow its events, send, record. Each round is a task of its own, so an
//! endpoint that is slow or dead holds up no other.

use std::sync::Arc;
use std::time::Duration;

use reqwest::StatusCode;
use seatline_core::{Actor, EntryId, Time};
use seatline_engine::{Engine, Result, Secret, Trouble};
use seatline_store::{DeliveryState, Transaction, Webhook, WebhookDelivery, WebhookId, WebhookState};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::courier::{Courier, TIMEOUT, Unanswered};
use super::{Reach, message_id, payload};
use crate::outbox::backoff;

const POLL: Duration = Duration::from_millis(500);
const ROUNDS_AT_ONCE: usize = 32;
const ROUND_SIZE: usize = 200;
/// Retries, and as many new events, with which a failing endpoint is tried. The new ones tell an endpoint that is down
/// from one that cannot take a certain event.
const PROBE_SIZE: usize = 4;
/// Requests in flight to one endpoint. An entry's events share a lane, and so go in order.
const LANES: usize = 4;
/// No request begins later than this into a round, so every request ends within its lease.
const SENDING_WINDOW: Duration = Duration::from_secs(5);
const LEASE: Duration = SENDING_WINDOW.saturating_add(TIMEOUT).saturating_add(Duration::from_secs(5));
const LONGEST_REST: Duration = Duration::from_secs(60);
/// The waits between attempts, about three days in all.
const RETRY_SECONDS: [u64; 11] = [1, 5, 30, 300, 1_800, 7_200, 18_000, 36_000, 50_400, 72_000, 86_400];
const LOG_KEPT: Duration = Duration::from_secs(30 * 86_400);
const PRUNE_EVERY: Duration = Duration::from_secs(600);
const PRUNE_STEP: usize = 1_000;

struct Worker {
    engine: Engine,
    courier: Courier,
}

/// Sends webhooks until the engine shuts down.
pub fn start(engine: Engine, secret: Secret, reach: Reach) {
    let mut stopping = engine.stopping();
    let worker = Arc::new(Worker { engine, courier: Courier::new(reach, secret) });
    tokio::spawn(async move {
        let (mut rounds, mut trouble, mut prune_at) = (JoinSet::new(), Trouble::default(), Instant::now());
        loop {
            let mut result = tokio::select! {
                biased;
                _ = stopping.wait_for(|stopping| *stopping) => break,
                Some(Ok(result)) = rounds.join_next() => result,
                () = sleep(POLL) => Ok(()),
            };
            result = result.and(worker.begin_rounds(&mut rounds).await);
            if Instant::now() >= prune_at {
                let pruned = worker.prune().await;
                prune_at = Instant::now() + if matches!(pruned, Ok(PRUNE_STEP)) { POLL } else { PRUNE_EVERY };
                result = result.and(pruned.map(drop));
            }
            if let Err(error) = result {
                trouble.failed("sending webhooks", &error);
            }
        }
        rounds.join_all().await;
    });
}

impl Worker {
    async fn begin_rounds(self: &Arc<Self>, rounds: &mut JoinSet<Result<()>>) -> Result<()> {
        let now = self.engine.now();
        let due = self.engine.read(move |tx| tx.due_webhooks(now)).await?;
        for id in due.into_iter().take(ROUNDS_AT_ONCE - rounds.len()) {
            let now = self.engine.now();
            if let Some((webhook, deliveries)) = self.engine.write(move |tx| lease(tx, id, now)).await? {
                rounds.spawn(self.clone().round(Arc::new(webhook), deliveries, now.plus(LEASE)));
            }
        }
        Ok(())
    }

    async fn round(
        self: Arc<Self>,
        webhook: Arc<Webhook>,
        deliveries: Vec<WebhookDelivery>,
        lease: Time,
    ) -> Result<()> {
        let window_ends = Instant::now() + SENDING_WINDOW;
        let mut lanes = vec![Vec::new(); LANES];
        if !deliveries.is_empty() {
            let bodies = payload::bodies(&self.engine, &webhook, &deliveries).await?;
            for (delivery, body) in deliveries.into_iter().zip(bodies) {
                lanes[delivery.entry.map_or(0, EntryId::index) % LANES].push((delivery, body));
            }
        }
        let sending: JoinSet<_> =
            lanes.into_iter().map(|lane| self.clone().send(webhook.clone(), lane, window_ends)).collect();
        let (tried, now) = (sending.join_all().await.concat(), self.engine.now());
        self.engine.write(move |tx| record(tx, &webhook, &tried, lease, now)).await
    }

    /// Gives back those that it tried. The rest stay due, as does one that shutting down cuts short.
    async fn send(
        self: Arc<Self>,
        webhook: Arc<Webhook>,
        lane: Vec<(WebhookDelivery, String)>,
        window_ends: Instant,
    ) -> Vec<WebhookDelivery> {
        let (mut tried, mut stopping) = (Vec::new(), self.engine.stopping());
        for (delivery, body) in lane.into_iter().take_while(|_| Instant::now() < window_ends) {
            let id = message_id(&delivery);
            let answer = tokio::select! {
                biased;
                _ = stopping.wait_for(|stopping| *stopping) => break,
                answer = self.courier.post(&webhook, &id, body, self.engine.now()) => answer,
            };
            tried.push(after_attempt(delivery, answer, self.engine.now()));
            if matches!(answer, Ok(StatusCode::GONE | StatusCode::TOO_MANY_REQUESTS)) {
                break;
            }
        }
        tried
    }

    async fn prune(&self) -> Result<usize> {
        let before = self.engine.now().minus(LOG_KEPT);
        let stale = self.engine.read(move |tx| tx.stale_deliveries(before, PRUNE_STEP)).await?;
        if stale.is_empty() {
            return Ok(0);
        }
        self.engine.write(move |tx| tx.delete_deliveries(&stale).map(|()| stale.len())).await
    }
}

fn lease(
    tx: &Transaction<'_>,
    id: WebhookId,
    now: Time,
) -> seatline_store::Result<Option<(Webhook, Vec<WebhookDelivery>)>> {
    let Some(webhook) = tx.lease_webhook(id, now, now.plus(LEASE))? else { return Ok(None) };
    let is_failing = webhook.failed_rounds > 0;
    let overdue_by = now.minus(Duration::from_millis(1));
    let mut deliveries =
        tx.due_deliveries(id, Time::EARLIEST, overdue_by, if is_failing { PROBE_SIZE } else { ROUND_SIZE })?;
    tx.follow_events(&webhook, if is_failing { PROBE_SIZE } else { ROUND_SIZE - deliveries.len() }, now)?;
    deliveries.append(&mut tx.due_deliveries(id, now, now, ROUND_SIZE)?);
    deliveries.sort_by_key(|delivery| delivery.id);
    Ok(Some((webhook, deliveries)))
}

fn after_attempt(delivery: WebhookDelivery, answer: Result<StatusCode, Unanswered>, now: Time) -> WebhookDelivery {
    // Whoever sends a test is watching for its result.
    let wait = RETRY_SECONDS.get(delivery.attempts as usize).filter(|_| delivery.event.is_some());
    let (state, due_at) = match wait {
        _ if answer.is_ok_and(|status| status.is_success()) => (DeliveryState::Delivered, now),
        Some(seconds) => (DeliveryState::Pending, now.plus(Duration::from_secs(*seconds))),
        None => (DeliveryState::Failed, now),
    };
    WebhookDelivery {
        state,
        due_at,
        attempts: delivery.attempts + 1,
        tried_at: Some(now),
        last_status: answer.ok().map(|status| status.as_u16()),
        last_error: answer.err().map(|why| why.to_string()),
        ..delivery
    }
}

fn record(
    tx: &Transaction<'_>,
    webhook: &Webhook,
    tried: &[WebhookDelivery],
    lease: Time,
    now: Time,
) -> seatline_store::Result<()> {
    let took_any = tried.iter().any(|delivery| delivery.state == DeliveryState::Delivered);
    let (failed_rounds, rest) = match webhook.failed_rounds {
        _ if took_any => (0, Duration::ZERO),
        failed if tried.is_empty() => (failed, Duration::ZERO),
        failed => (failed.saturating_add(1), backoff(failed, LONGEST_REST)),
    };
    tx.release_webhook(webhook.id, lease, failed_rounds, now.plus(rest))?;
    if tried.iter().any(|delivery| delivery.last_status == Some(StatusCode::GONE.as_u16())) {
        tx.set_webhook_state(webhook.id, WebhookState::Gone)?;
        tx.record_action(now, Actor::System, Some(webhook.list), "Turned off a webhook that answered 410 Gone")?;
    }
    tried.iter().try_for_each(|delivery| tx.update_delivery(delivery))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delivery_is_tried_twelve_times_over_three_days_and_then_fails() {
        let start = Time::from_millis(1_000);
        let mut delivery = WebhookDelivery {
            id: 1,
            event: Some(1),
            kind: None,
            entry: None,
            created_at: start,
            due_at: start,
            state: DeliveryState::Pending,
            attempts: 0,
            tried_at: None,
            last_status: None,
            last_error: None,
        };

        while delivery.state == DeliveryState::Pending {
            let due_at = delivery.due_at;
            delivery = after_attempt(delivery, Ok(StatusCode::FOUND), due_at);
        }

        assert_eq!((delivery.state, delivery.attempts), (DeliveryState::Failed, 12));
        assert_eq!(delivery.due_at.since(start).as_secs() / 86_400, 3);
    }
}
