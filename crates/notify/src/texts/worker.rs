//! The texts' worker: lease, compose, count, send, record.

use std::sync::atomic::Ordering;
use std::time::Duration;

use seatline_core::{Channel, MessageKind};
use seatline_engine::Result;
use seatline_store::{Delivery, MessageState, TextOutcome, TextState};
use tokio::task::JoinSet;

use super::twilio::{Failure, SEND_TIMEOUT};
use super::{Text, Texts};
use crate::outbox::{POLL, backoff};
use crate::{Composed, compose};

/// Texts leased at a time, all of which are then in flight together.
const AT_ONCE: usize = 8;
const LEASE: Duration = SEND_TIMEOUT.saturating_add(Duration::from_secs(20));
const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(60);
/// An offer may last only minutes, so after this many tries mail takes over where it can.
const TRIES_BEFORE_MAIL: u32 = 4;
/// With no mail to take over, a text is tried for about an hour.
const MOST_TRIES: u32 = 65;

/// The most cautious of a round's texts sets the pace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pace {
    Idle,
    Brisk,
    Slow,
}

impl Texts {
    /// Works until the engine shuts down. With no provider, it only hands texts on to mail.
    pub fn start(&self) {
        let (texts, mut stopping) = (self.clone(), self.engine.stopping());
        tokio::spawn(async move {
            loop {
                let pace = texts.send_round().await.unwrap_or_else(out_of_reach);
                tokio::select! {
                    biased;
                    _ = stopping.wait_for(|stopping| *stopping) => return,
                    () = texts.pause(pace) => {}
                }
            }
        });
    }

    async fn pause(&self, pace: Pace) {
        match pace {
            Pace::Idle => drop(tokio::time::timeout(POLL, self.engine.new_messages(Channel::Sms)).await),
            Pace::Brisk => {}
            Pace::Slow => tokio::time::sleep(PAUSE).await,
        }
    }

    async fn send_round(&self) -> Result<Pace> {
        let now = self.engine.now();
        if !self.engine.read(move |tx| tx.has_due_messages(Channel::Sms, now)).await? {
            return Ok(Pace::Idle);
        }
        let leased = self.engine.write(move |tx| tx.lease_messages(Channel::Sms, now, now.plus(LEASE), AT_ONCE));
        let mut in_flight = JoinSet::new();
        for message in compose(&self.engine, &self.links, leased.await?).await? {
            let texts = self.clone();
            in_flight.spawn(async move { texts.deliver(&message).await.unwrap_or_else(out_of_reach) });
        }
        Ok(in_flight.join_all().await.into_iter().max().unwrap_or(Pace::Idle))
    }

    async fn deliver(&self, message: &Composed) -> Result<Pace> {
        let Some(text) = message.text.as_ref().filter(|_| message.is_owed) else {
            return self.record(message, Delivery::Dropped).await.map(|()| Pace::Brisk);
        };
        let tries = message.queued.attempts + 1;
        let failure = match self.send(message, text).await? {
            Ok(()) => return self.settle(message, TextState::Sent, None).await.map(|()| Pace::Brisk),
            Err(failure) => failure,
        };
        let (message_id, error) = (message.queued.id.0, failure.why());
        tracing::warn!(message_id, error, "a text was not sent");
        match failure {
            Failure::Refused(state, _) => self.settle(message, state, Some(error)).await?,
            _ if tries >= if message.could_be_mailed { TRIES_BEFORE_MAIL } else { MOST_TRIES } => {
                self.settle(message, TextState::Failed, Some(error)).await?;
            }
            _ => {
                let at = self.engine.now().plus(backoff(message.queued.attempts, LONGEST_BACKOFF));
                self.record(message, Delivery::Retry { at, error }).await?;
            }
        }
        Ok(if matches!(failure, Failure::RateLimit) { Pace::Slow } else { Pace::Brisk })
    }

    async fn send(&self, message: &Composed, text: &Text) -> Result<Result<(), Failure>> {
        let offer = message.offer();
        let is_of_a_booking = matches!(message.queued.message.kind, MessageKind::Joined | MessageKind::PoolCancelled);
        let (twilio, charge) = match self.prepare(text, offer.is_some() || is_of_a_booking) {
            Ok(prepared) => prepared,
            Err(state) => return Ok(Err(Failure::of_state(state))),
        };
        if let Err(state) = self.engine.write(move |tx| charge.make(tx)).await? {
            return Ok(Err(Failure::of_state(state)));
        }
        let validity = offer.map(|offer| offer.deadline.since(self.engine.now()));
        let sent = twilio.send(&text.to, &text.body, validity, Some(self.status_callback(&message.queued))).await;
        if let Err(failure) = &sent {
            self.take_back(charge, failure).await?;
        }
        Ok(sent)
    }

    async fn record(&self, message: &Composed, delivery: Delivery) -> Result<()> {
        let (id, now) = (message.queued.id, self.engine.now());
        self.engine.write(move |tx| tx.record_delivery(id, &delivery, now)).await
    }

    /// The offer's record is put right first, so that a crash in between leaves the message to be settled again.
    pub(super) async fn settle(&self, message: &Composed, text_state: TextState, error: Option<String>) -> Result<()> {
        let (state, channel) = match text_state {
            TextState::Sent | TextState::Delivered => (MessageState::Sent, Some(Channel::Sms)),
            _ if message.could_be_mailed && message.is_owed => (MessageState::Pending, Some(Channel::Email)),
            // Neither is a fault for staff to put right and retry.
            TextState::NoProvider | TextState::Limited => (MessageState::Dropped, None),
            _ => (MessageState::Failed, None),
        };
        message.went_by(&self.engine, channel).await;
        let (id, now, outcome) = (message.queued.id, self.engine.now(), TextOutcome { text_state, state, error });
        if self.engine.write(move |tx| tx.record_text(id, &outcome, now)).await? {
            self.tally[text_state as usize].fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}

fn out_of_reach(error: seatline_engine::Error) -> Pace {
    tracing::error!(%error, "the outbox of texts is out of reach");
    Pace::Slow
}
