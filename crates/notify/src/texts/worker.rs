//! The texts' worker: claim, count, send, record. Each text is a task of its own, so a slow one holds up no other.

use std::sync::atomic::Ordering;
use std::time::Duration;

use seatline_core::{Channel, MessageKind, Offer};
use seatline_engine::{Error, Result, ThrottledLog};
use seatline_store::{Delivery, MessageState, Queued, TextOutcome, TextState};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use super::twilio::Failure;
use super::{Text, Texts};
use crate::Composed;
use crate::claim::{Claims, Wanted};
use crate::offers::{self, Fate};
use crate::worker::{PANICKED, POLL, backoff, deferred, isolated};

const AT_ONCE: usize = 8;
const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(30);
/// Each such try may be charged for, and counts towards the number's limit.
const LONGEST_UNANSWERED_BACKOFF: Duration = Duration::from_secs(600);
/// An offer may last only minutes, so after this many tries mail takes over where it can.
const TRIES_BEFORE_MAIL: u32 = 4;

enum Pace {
    Brisk,
    Slow,
}

impl Texts {
    /// Works until the engine shuts down. With no provider, it only hands texts on to mail.
    pub fn start(&self) {
        let (texts, mut stopping) = (self.clone(), self.engine.stopping());
        let claims = Claims::new(self.engine.clone(), self.links.clone(), Channel::Sms);
        tokio::spawn(async move {
            let (mut in_flight, mut log, mut paused_until) = (JoinSet::new(), ThrottledLog::default(), Instant::now());
            while !*stopping.borrow() {
                if Instant::now() >= paused_until
                    && in_flight.len() < AT_ONCE
                    && let Err(error) = texts.begin_sends(&claims, &mut in_flight).await
                {
                    log.failed("reading the outbox of texts", &error);
                }
                let mut ended = Vec::new();
                tokio::select! {
                    _ = stopping.changed() => {}
                    Some(first) = in_flight.join_next() => ended.push(first),
                    () = texts.engine.new_messages(Channel::Sms) => {}
                    () = sleep_until(paused_until), if Instant::now() < paused_until => {}
                    () = sleep(POLL) => {}
                }
                ended.extend(std::iter::from_fn(|| in_flight.try_join_next()));
                for result in ended.into_iter().flatten() {
                    if !matches!(result.inspect_err(|error| log.failed("sending texts", error)), Ok(Pace::Brisk)) {
                        paused_until = Instant::now() + PAUSE;
                    }
                }
            }
            while in_flight.join_next().await.is_some() {}
        });
    }

    async fn begin_sends(&self, claims: &Claims, in_flight: &mut JoinSet<Result<Pace>>) -> Result<()> {
        let wanted = Wanted { count: AT_ONCE - in_flight.len(), count_for_screens: 0, is_probe: false };
        for message in isolated(claims.clone().take(wanted)).await??.messages {
            let (texts, own_texts, own_message) = (self.clone(), self.clone(), message.clone());
            in_flight.spawn(async move {
                match isolated(async move { own_texts.deliver(&own_message).await }).await {
                    Ok(delivered) => delivered,
                    Err(_) => texts.defer_after_panic(&message).await.map(|()| Pace::Brisk),
                }
            });
        }
        Ok(())
    }

    async fn deliver(&self, message: &Composed) -> Result<Pace> {
        match message.text.as_ref().filter(|_| message.is_owed) {
            _ if message.was_taken() => self.settle_taken(message).await?,
            _ if message.has_panicked => self.defer_after_panic(message).await?,
            None => self.give_up(message, Delivery::Dropped).await?,
            Some(text) => match self.send(message, text).await? {
                Ok(()) => self.settle_taken(message).await?,
                Err(failure) => return self.after_failure(message, failure).await,
            },
        }
        Ok(Pace::Brisk)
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
        let validity = message.deadline.map(|deadline| deadline.since(self.engine.now()));
        let sent = twilio.send(&text.to, &text.body, validity, Some(self.status_callback(&message.queued))).await;
        if let Err(failure) = &sent {
            self.take_back(charge, failure).await?;
        }
        Ok(sent)
    }

    /// With no mail to take over, a text waits for as long as the failure is not its own.
    async fn after_failure(&self, message: &Composed, failure: Failure) -> Result<Pace> {
        let (id, attempts, error) = (message.queued.id, message.queued.attempts, failure.why());
        tracing::warn!(message_id = id.0, error, "a text was not sent");
        let now = self.engine.now();
        // The site's cap is no more the guest's fault than an outage is.
        let is_held_by_cap = matches!(failure, Failure::Refused(TextState::Capped, _))
            && !message.could_be_mailed
            && message.offer().is_some_and(Offer::is_held);
        let longest = if matches!(failure, Failure::NoAnswer) { LONGEST_UNANSWERED_BACKOFF } else { LONGEST_BACKOFF };
        if is_held_by_cap || matches!(failure, Failure::Outage(_) | Failure::NoAnswer) {
            let error = error.clone();
            self.engine.write(move |tx| tx.outbox().record_outage(Channel::Sms, &error, now)).await?;
        }
        match failure {
            Failure::Refused(state, _) if !is_held_by_cap => self.settle(message, state, Some(error)).await?,
            _ if message.could_be_mailed && attempts + 1 >= TRIES_BEFORE_MAIL => {
                self.settle(message, TextState::Failed, Some(error)).await?;
            }
            _ => self.record(message, Delivery::Retry { at: now.plus(backoff(attempts, longest)), error }).await?,
        }
        Ok(if matches!(failure, Failure::RateLimit(_)) { Pace::Slow } else { Pace::Brisk })
    }

    async fn defer_after_panic(&self, message: &Composed) -> Result<()> {
        match deferred(&message.queued, PANICKED.into(), self.engine.now()) {
            failed @ Delivery::Failed { .. } => self.give_up(message, failed).await,
            retry => self.record(message, retry).await,
        }
    }

    async fn give_up(&self, message: &Composed, delivery: Delivery) -> Result<()> {
        let fate = if delivery == Delivery::Dropped { Fate::Dropped } else { Fate::Undeliverable };
        self.record_on_offer(message, fate).await?;
        self.record(message, delivery).await
    }

    async fn record(&self, message: &Composed, delivery: Delivery) -> Result<()> {
        let (id, now) = (message.queued.id, self.engine.now());
        self.engine.write(move |tx| tx.outbox().record_delivery(&[id], &delivery, now)).await
    }

    async fn record_on_offer(&self, message: &Composed, fate: Fate) -> Result<()> {
        let unrecorded = offers::record(&self.engine, vec![(message, fate)]).await;
        if unrecorded.is_empty() { Ok(()) } else { Err(Error::Unavailable("an offer's list is out of reach".into())) }
    }

    async fn settle_taken(&self, message: &Composed) -> Result<()> {
        // A report that it was not delivered may have overtaken Twilio's answer, and then it has reached nobody.
        let id = message.queued.id;
        let is_settled = |row: Queued| row.state != MessageState::Pending || row.message.channel != Channel::Sms;
        if matches!(self.engine.read(move |tx| Ok(tx.outbox().any_message(id)?.is_none_or(is_settled))).await, Ok(true))
        {
            return Ok(());
        }
        match self.settle(message, TextState::Sent, None).await {
            Ok(()) => Ok(()),
            Err(_) => self.record(message, Delivery::Taken).await,
        }
    }

    /// The offer's record is put right first, so that a crash in between leaves the message to be settled again.
    pub(super) async fn settle(&self, message: &Composed, text_state: TextState, error: Option<String>) -> Result<()> {
        let (state, fate) = match text_state {
            TextState::Sent | TextState::Delivered => (MessageState::Sent, Fate::Taken(Channel::Sms)),
            _ if message.could_be_mailed && message.is_owed => (MessageState::Pending, Fate::HandedToMail),
            // Neither is a fault for staff to put right and retry.
            TextState::NoProvider | TextState::Limited => (MessageState::Dropped, Fate::Undeliverable),
            _ => (MessageState::Failed, Fate::Undeliverable),
        };
        self.record_on_offer(message, fate).await?;
        let (id, now, outcome) = (message.queued.id, self.engine.now(), TextOutcome { text_state, state, error });
        let recorded = self.engine.write(move |tx| {
            if text_state == TextState::Sent {
                tx.outbox().end_outage(Channel::Sms)?;
            }
            tx.outbox().record_text(id, &outcome, now)
        });
        if recorded.await? {
            self.tally[text_state as usize].fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}
