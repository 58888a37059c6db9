//! Serving endpoints in rounds: lease one, follow its events, send, record. Each round is a task of its own, so an
//! endpoint that is slow or dead holds up no other.

use std::sync::Arc;
use std::time::Duration;

use reqwest::StatusCode;
use seatline_core::{Actor, EntryId, Time};
use seatline_engine::{Engine, Result, Secret, ThrottledLog};
use seatline_store::{DeliveryState, Transaction, Webhook, WebhookDelivery, WebhookId, WebhookState};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use super::courier::{Courier, TIMEOUT, Unanswered};
use super::{Reach, message_id, payload};
use crate::worker::{POLL, backoff, isolated};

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
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3_600);
/// Answers that are about one event, from an endpoint that is up.
const OF_THE_EVENT: [u16; 4] = [400, 409, 413, 422];

struct Worker {
    engine: Engine,
    courier: Courier,
}

#[derive(Clone)]
struct Attempt {
    delivery: WebhookDelivery,
    /// It failed for a reason that says nothing against the endpoint.
    is_events_own: bool,
    retry_after: Option<Duration>,
}

/// Sends webhooks, and prunes their log and the outbox, until the engine shuts down.
pub fn start(engine: Engine, secret: Secret, reach: Reach) {
    crate::pruning::start(engine.clone());
    let mut stopping = engine.stopping();
    let worker = Arc::new(Worker { engine, courier: Courier::new(reach, secret) });
    tokio::spawn(async move {
        let (mut rounds, mut log) = (JoinSet::new(), ThrottledLog::default());
        loop {
            let mut result = tokio::select! {
                biased;
                _ = stopping.wait_for(|stopping| *stopping) => break,
                Some(Ok(result)) = rounds.join_next() => result,
                () = sleep(POLL) => Ok(()),
            };
            result = result.and(worker.begin_rounds(&mut rounds).await);
            if let Err(error) = result {
                log.failed("sending webhooks", &error);
            }
        }
        while rounds.join_next().await.is_some() {}
    });
}

impl Worker {
    async fn begin_rounds(self: &Arc<Self>, rounds: &mut JoinSet<Result<()>>) -> Result<()> {
        let now = self.engine.now();
        let due = self.engine.read(move |tx| tx.webhooks().due_webhooks(now)).await?;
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
        let (worker, own_webhook, own_deliveries) = (self.clone(), webhook.clone(), deliveries.clone());
        let bodies = isolated(async move { payload::bodies(&worker.engine, &own_webhook, &own_deliveries).await });
        let bodies = bodies.await.unwrap_or_else(|_| Ok(vec![None; deliveries.len()]))?;
        for (delivery, body) in deliveries.into_iter().zip(bodies) {
            lanes[delivery.entry.map_or(0, EntryId::index) % LANES].push((delivery, body));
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
        lane: Vec<(WebhookDelivery, Option<String>)>,
        window_ends: Instant,
    ) -> Vec<Attempt> {
        let (mut tried, mut stopping) = (Vec::new(), self.engine.stopping());
        for (delivery, body) in lane.into_iter().take_while(|_| Instant::now() < window_ends) {
            let (worker, webhook, id) = (self.clone(), webhook.clone(), message_id(&delivery));
            let post = isolated(async move {
                worker.courier.post(&webhook, &id, body.ok_or(Unanswered::Panicked)?, worker.engine.now()).await
            });
            let answer = tokio::select! {
                biased;
                _ = stopping.wait_for(|stopping| *stopping) => break,
                answer = post => answer.unwrap_or(Err(Unanswered::Panicked)),
            };
            let (status, retry_after) = (answer.map(|answer| answer.status), answer.ok().and_then(|it| it.retry_after));
            let is_events_own = match status {
                Ok(status) => OF_THE_EVENT.contains(&status.as_u16()),
                Err(why) => matches!(why, Unanswered::Panicked),
            };
            tried.push(Attempt {
                delivery: after_attempt(delivery, status, self.engine.now()),
                is_events_own,
                retry_after,
            });
            if retry_after.is_some() || matches!(status, Ok(StatusCode::GONE | StatusCode::TOO_MANY_REQUESTS)) {
                break;
            }
        }
        tried
    }
}

fn lease(
    tx: &Transaction<'_>,
    id: WebhookId,
    now: Time,
) -> seatline_store::Result<Option<(Webhook, Vec<WebhookDelivery>)>> {
    let Some(webhook) = tx.webhooks().lease_webhook(id, now, now.plus(LEASE))? else { return Ok(None) };
    let is_failing = webhook.failed_rounds > 0;
    let overdue_by = now.minus(Duration::from_millis(1));
    let mut deliveries = tx.webhooks().due_deliveries(
        id,
        Time::EARLIEST,
        overdue_by,
        if is_failing { PROBE_SIZE } else { ROUND_SIZE },
    )?;
    tx.webhooks().follow_events(&webhook, if is_failing { PROBE_SIZE } else { ROUND_SIZE - deliveries.len() }, now)?;
    deliveries.append(&mut tx.webhooks().due_deliveries(id, now, now, ROUND_SIZE)?);
    deliveries.sort_by_key(|delivery| delivery.id);
    Ok(Some((webhook, deliveries)))
}

fn after_attempt(delivery: WebhookDelivery, answer: Result<StatusCode, Unanswered>, now: Time) -> WebhookDelivery {
    // Whoever sends a test is watching for its result.
    let wait = RETRY_SECONDS.get(delivery.attempts as usize).filter(|_| delivery.event.is_some());
    let (state, due_at) = match wait {
        _ if answer.is_ok_and(|status| status.is_success()) => (DeliveryState::Delivered, now),
        Some(seconds) => (DeliveryState::Pending, now.plus(with_jitter(Duration::from_secs(*seconds)))),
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

/// Up to a tenth longer, so that deliveries which failed together do not all come back together.
fn with_jitter(wait: Duration) -> Duration {
    let [share] = seatline_engine::random();
    wait + wait * u32::from(share) / 2_550
}

fn record(
    tx: &Transaction<'_>,
    webhook: &Webhook,
    tried: &[Attempt],
    lease: Time,
    now: Time,
) -> seatline_store::Result<()> {
    let is_up = tried.iter().any(|attempt| attempt.is_events_own || attempt.delivery.state == DeliveryState::Delivered);
    // An event that fails again says nothing new of the endpoint, and must not put off the events behind it.
    let had_new_event = tried.iter().any(|attempt| attempt.delivery.attempts == 1);
    let (failed_rounds, rest) = match webhook.failed_rounds {
        _ if is_up => (0, Duration::ZERO),
        failed if tried.is_empty() => (failed, Duration::ZERO),
        failed if had_new_event => (failed.saturating_add(1), backoff(failed, LONGEST_REST)),
        failed => (failed.max(1), backoff(0, LONGEST_REST)),
    };
    let asked_for = tried.iter().filter_map(|attempt| attempt.retry_after).max().unwrap_or_default();
    tx.webhooks().release_webhook(
        webhook.id,
        lease,
        failed_rounds,
        now.plus(rest.max(asked_for.min(LONGEST_RETRY_AFTER))),
    )?;
    if tried.iter().any(|attempt| attempt.delivery.last_status == Some(StatusCode::GONE.as_u16())) {
        tx.webhooks().set_webhook_state(webhook.id, WebhookState::Gone)?;
        tx.history().record_action(
            now,
            Actor::System,
            Some(webhook.list),
            "Turned off a webhook that answered 410 Gone",
        )?;
    }
    tried.iter().try_for_each(|attempt| tx.webhooks().update_delivery(&attempt.delivery))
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
