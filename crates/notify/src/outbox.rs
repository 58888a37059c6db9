//! The outbox's workers: lease, compose, send, record. A message is sent at least once.

mod password_links;

use std::sync::Arc;
use std::time::Duration;

use seatline_core::Channel;
use seatline_engine::{Engine, Links, Result};
use seatline_store::{Delivery, MessageId, Queued};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::smtp::{Failure, SEND_TIMEOUT};
use crate::{Composed, Mail, Rate, Smtp, compose};

/// Messages leased at a time, which is also the most that an urgent one waits behind.
const LEASE_BOUND: u32 = 200;
/// A round costs two commits whatever it holds. So after one that sent several messages and left none, the next waits
/// until this long after it began.
const GATHERING: Duration = Duration::from_millis(200);
/// No send begins later than this into a lease, so every send ends within it.
const SENDING_WINDOW: Duration = Duration::from_secs(5);
/// After a crash, this is how long leased messages wait to be taken again.
const LEASE: Duration = SENDING_WINDOW.saturating_add(SEND_TIMEOUT).saturating_add(Duration::from_secs(5));
/// How soon retries, and messages written by other processes, are noticed.
pub(crate) const POLL: Duration = Duration::from_millis(500);
const LONGEST_OUTAGE_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_DEFERRAL: Duration = Duration::from_secs(3_600);
/// A message that the server is still deferring after this long has failed. An outage never fails one.
const PATIENCE: Duration = Duration::from_secs(3 * 86_400);

pub struct Outbox {
    engine: Engine,
    links: Links,
    smtp: Arc<Smtp>,
    rate: Rate,
    next_send: Instant,
}

enum Round {
    Idle,
    Worked,
    Outage,
}

impl Outbox {
    /// Sends mail until the engine shuts down, which waits for the sends in flight to be recorded.
    pub fn start(engine: Engine, links: Links, smtp: Smtp, rate: Rate) {
        let mut stopping = engine.stopping();
        let mut outbox = Self { engine, links, smtp: Arc::new(smtp), rate, next_send: Instant::now() };
        tokio::spawn(async move {
            let mut outages = 0;
            loop {
                let round = outbox.send_round().await.unwrap_or_else(|error| {
                    tracing::error!(%error, "the outbox is out of reach");
                    Round::Outage
                });
                outages = match round {
                    Round::Idle => outages,
                    Round::Worked => 0,
                    Round::Outage => outages + 1,
                };
                tokio::select! {
                    biased;
                    _ = stopping.wait_for(|stopping| *stopping) => return,
                    () = outbox.pause_after(round, outages) => {}
                }
            }
        });
    }

    async fn pause_after(&self, round: Round, outages: u32) {
        match round {
            Round::Idle => drop(tokio::time::timeout(POLL, self.engine.new_messages(Channel::Email)).await),
            Round::Worked => sleep_until(self.next_send).await,
            Round::Outage => {
                sleep_until(self.next_send.max(Instant::now() + backoff(outages - 1, LONGEST_OUTAGE_PAUSE))).await
            }
        }
    }

    async fn send_round(&mut self) -> Result<Round> {
        self.send_password_link().await?;
        let now = self.engine.now();
        if !self.engine.read(move |tx| tx.has_due_messages(Channel::Email, now)).await? {
            return Ok(Round::Idle);
        }
        // About a second's worth, so that under a low rate a message is still checked just before its turn.
        let count =
            (1..LEASE_BOUND).find(|count| self.rate.gap * *count >= Duration::from_secs(1)).unwrap_or(LEASE_BOUND);
        let leased = self
            .engine
            .write(move |tx| tx.lease_messages(Channel::Email, now, now.plus(LEASE), count as usize))
            .await?;
        let (began, is_a_trickle) = (Instant::now(), (3..count as usize).contains(&leased.len()));
        let messages = compose(&self.engine, &self.links, leased).await?;
        let (deliveries, round) = self.send_all(&messages, began + SENDING_WINDOW).await;
        if is_a_trickle {
            self.next_send = self.next_send.max(began + GATHERING);
        }
        self.record_channels(&messages, &deliveries).await;
        let now = self.engine.now();
        self.engine
            .write(move |tx| deliveries.iter().try_for_each(|(id, delivery)| tx.record_delivery(*id, delivery, now)))
            .await?;
        Ok(round)
    }

    async fn record_channels(&self, messages: &[Composed], deliveries: &[(MessageId, Delivery)]) {
        for message in messages.iter().filter(|message| message.offer().is_some()) {
            match deliveries.iter().find(|(id, _)| *id == message.queued.id) {
                Some((_, Delivery::Sent)) => message.went_by(&self.engine, Some(Channel::Email)).await,
                Some((_, Delivery::Failed { .. })) => message.went_by(&self.engine, None).await,
                _ => {}
            }
        }
    }

    async fn send_all(&mut self, messages: &[Composed], window_ends: Instant) -> (Vec<(MessageId, Delivery)>, Round) {
        let (mut deliveries, mut round) = (Vec::new(), Round::Worked);
        let mut in_flight: JoinSet<(Queued, Result<(), Failure>)> = JoinSet::new();
        let mut messages = messages.iter().peekable();
        while messages.peek().is_some() || !in_flight.is_empty() {
            let Some(Composed { queued, mail, is_owed, .. }) =
                messages.next_if(|_| in_flight.len() < self.smtp.connections)
            else {
                if let Some(Ok((queued, result))) = in_flight.join_next().await {
                    if let Err(Failure::Outage(_)) = result {
                        round = Round::Outage;
                    }
                    deliveries.push((queued.id, self.delivery(&queued, result)));
                }
                continue;
            };
            match mail.as_ref().filter(|mail| *is_owed && !mail.to.is_made_up()) {
                None => deliveries.push((queued.id, Delivery::Dropped)),
                Some(_) if matches!(round, Round::Outage) || Instant::now() > window_ends => {
                    deliveries.push((queued.id, Delivery::Released))
                }
                Some(mail) => {
                    self.wait_for_turn().await;
                    in_flight.spawn(self.send(queued.clone(), mail.clone()));
                }
            }
        }
        (deliveries, round)
    }

    async fn wait_for_turn(&mut self) {
        let turn = self.next_send.max(Instant::now());
        self.next_send = turn + self.rate.gap;
        if !self.rate.gap.is_zero() {
            sleep_until(turn).await;
        }
    }

    fn send(&self, queued: Queued, mail: Mail) -> impl Future<Output = (Queued, Result<(), Failure>)> + use<> {
        let (smtp, now) = (self.smtp.clone(), self.engine.now());
        // The time keeps ids apart across sites, and across a restore that reuses row ids.
        let id = format!("{}.{}.seatline", queued.id.0, queued.message.at.millis());
        async move { (queued, smtp.send(&mail, &id, now).await) }
    }

    fn delivery(&self, queued: &Queued, result: Result<(), Failure>) -> Delivery {
        let now = self.engine.now();
        let retry = |error, longest| Delivery::Retry { at: now.plus(backoff(queued.attempts, longest)), error };
        let delivery = match result {
            Ok(()) => Delivery::Sent,
            Err(Failure::Outage(error)) => retry(error, LONGEST_OUTAGE_PAUSE),
            Err(Failure::Deferred(error)) if now.since(queued.message.at) < PATIENCE || queued.attempts == 0 => {
                retry(error, LONGEST_DEFERRAL)
            }
            Err(Failure::Deferred(error) | Failure::Refused(error)) => Delivery::Failed { error },
        };
        match &delivery {
            Delivery::Retry { error, .. } => {
                tracing::warn!(message_id = queued.id.0, error, "a message will be tried again")
            }
            Delivery::Failed { error } => tracing::error!(message_id = queued.id.0, error, "a message has failed"),
            _ => {}
        }
        delivery
    }
}

/// One second, doubling with each failure.
pub(crate) fn backoff(failures: u32, longest: Duration) -> Duration {
    Duration::from_secs(1 << failures.min(20)).min(longest)
}
