//! The mail worker. Claiming, connecting, sending and recording each run as tasks of their own, so that one slow mail
//! holds up nothing but its connection. A message is sent at least once.

mod job;
mod pace;
mod password_links;
mod pool;
mod record;
mod suspects;

use std::collections::VecDeque;
use std::time::Duration;

use job::{Job, Source};
use pace::Pace;
use pool::Pool;
use record::Outcomes;
use seatline_core::Channel;
use seatline_engine::{Engine, Links, Result, ThrottledLog};
use seatline_store::Delivery;
use suspects::Suspects;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::claim::{Claimed, Claims, Wanted};
use crate::smtp::{Connection, Failure, Fault};
use crate::worker::{PANICKED, POLL, deferred, isolated};
use crate::{Composed, Rate, Smtp};

/// Claiming and recording each cost a commit, however few mails they hold. So under load each waits this long for more.
const GATHERING: Duration = Duration::from_millis(200);
/// A mail that has not begun by then is given back, so that what goes out was true a moment before.
const LONGEST_AT_HAND: Duration = Duration::from_secs(5);

pub struct Outbox {
    engine: Engine,
    links: Links,
    smtp: Smtp,
    claims: Claims,
    pace: Pace,
    pool: Pool,
    suspects: Suspects,
    tasks: JoinSet<Done>,
    /// Leased and written out, in the order that they will go.
    at_hand: VecDeque<Job>,
    outcomes: Outcomes,
    is_claiming: bool,
    may_be_more: bool,
    /// When to look in the queue next, and how soon a new message can bring that forward.
    claim_at: Instant,
    earliest_claim: Instant,
    is_recording: bool,
    record_at: Instant,
    is_stopping: bool,
    log: ThrottledLog,
}

enum Done {
    Claimed(Result<(Option<Job>, Claimed)>),
    Opened(Result<Connection, Failure>),
    Tried(Job, Option<Connection>, Result<(), Failure>),
    Closed,
    Recorded(Outcomes, Result<()>),
}

impl Outbox {
    /// Sends mail until the engine shuts down, which waits for the sends in flight to be recorded.
    pub fn start(engine: Engine, links: Links, smtp: Smtp, rate: Rate) {
        let (mut stopping, now) = (engine.stopping(), Instant::now());
        let mut outbox = Self {
            claims: Claims::new(engine.clone(), links.clone(), Channel::Email),
            pace: Pace::new(rate, now),
            pool: Pool::new(smtp.connections),
            suspects: Suspects::default(),
            tasks: JoinSet::new(),
            at_hand: VecDeque::new(),
            outcomes: Outcomes::default(),
            is_claiming: false,
            may_be_more: false,
            claim_at: now,
            earliest_claim: now,
            is_recording: false,
            record_at: now,
            is_stopping: false,
            log: ThrottledLog::default(),
            engine,
            links,
            smtp,
        };
        tokio::spawn(async move {
            loop {
                let wake_at = outbox.advance(Instant::now());
                if outbox.is_stopping && outbox.tasks.is_empty() {
                    return;
                }
                tokio::select! {
                    Some(Ok(done)) = outbox.tasks.join_next() => outbox.handle(done),
                    _ = stopping.changed(), if !outbox.is_stopping => outbox.is_stopping = true,
                    Some(sample) = outbox.smtp.next_sample() => outbox.at_hand.push_front(Job::of_sample(sample)),
                    () = outbox.engine.new_messages(Channel::Email) => {
                        outbox.claim_at = outbox.claim_at.min(outbox.earliest_claim);
                    }
                    () = sleep_until(wake_at) => {}
                }
            }
        });
    }

    /// Begins whatever can begin, and says when to look again if nothing happens before.
    fn advance(&mut self, now: Instant) -> Instant {
        self.give_back_waiting(now);
        self.begin_sends(now);
        while let Some(connection) = self.pool.retire(self.is_stopping) {
            self.close(Some(connection));
        }
        self.begin_claim(now);
        self.begin_recording(now);
        [self.pace.next_send(), self.claim_at, self.record_at]
            .into_iter()
            .filter(|at| *at > now)
            .fold(now + POLL, Ord::min)
    }

    fn give_back_waiting(&mut self, now: Instant) {
        let turn = self.pace.next_send().max(now);
        for job in std::mem::take(&mut self.at_hand) {
            let is_stale = match &job.source {
                Source::Sample(reply) => reply.is_closed(),
                _ => turn - job.claimed_at > LONGEST_AT_HAND,
            };
            if is_stale || self.is_stopping {
                self.finish(job, Delivery::Released);
            } else {
                self.at_hand.push_back(job);
            }
        }
    }

    fn begin_sends(&mut self, now: Instant) {
        // Whoever sends a sample wants to know how the server is now, so it waits for no pause.
        while let Some(next) = self.at_hand.front().filter(|next| next.is_sample() || now >= self.pace.next_send()) {
            let is_for_screen = next.is_for_screen();
            let Some(connection) = self.pool.take(is_for_screen) else {
                while self.pool.begin_opening(self.at_hand.len(), is_for_screen) {
                    self.open();
                }
                return;
            };
            let Some(job) = self.at_hand.pop_front() else { return };
            if !job.is_sample() {
                self.pace.sending(now);
            }
            let sending = job.send(self.engine.clone(), self.smtp.clone(), connection);
            self.tasks.spawn(async move {
                let (job, connection, result) = sending.await;
                Done::Tried(job, connection, result)
            });
        }
    }

    fn open(&mut self) {
        let (relay, mut stopping) = (self.smtp.relay.clone(), self.engine.stopping());
        let opening = isolated(async move {
            tokio::select! {
                opened = relay.connect() => opened,
                _ = stopping.wait_for(|stopping| *stopping) => Err(Failure::new(Fault::Connection, "shutting down")),
            }
        });
        self.tasks.spawn(async { Done::Opened(opening.await.unwrap_or_else(|_| Err(Failure::outage(PANICKED)))) });
    }

    fn close(&mut self, connection: Option<Connection>) {
        self.tasks.spawn(async {
            if let Some(connection) = connection {
                drop(isolated(connection.close()).await);
            }
            Done::Closed
        });
    }

    fn begin_claim(&mut self, now: Instant) {
        if self.is_claiming || self.is_stopping || self.pace.next_send() > now + GATHERING {
            return;
        }
        let demand = self.pace.demand(self.smtp.connections, now);
        let is_running_low = self.at_hand.len() <= demand / 2;
        if now < self.claim_at && !(self.may_be_more && is_running_low) {
            return;
        }
        let for_screens = self.at_hand.iter().filter(|job| job.is_for_screen()).count();
        let wanted = Wanted {
            count: if is_running_low { demand } else { 0 },
            count_for_screens: demand.saturating_sub(for_screens),
            is_probe: self.pace.needs_probe(),
        };
        let is_busy = self.pool.is_sending() || now < self.record_at;
        self.earliest_claim = if is_busy { now + GATHERING } else { now };
        (self.is_claiming, self.may_be_more, self.claim_at) = (true, false, now + POLL);
        let (engine, links, claims) = (self.engine.clone(), self.links.clone(), self.claims.clone());
        let claiming = isolated(async move {
            let link = if wanted.count_for_screens > 0 { password_links::claim(&engine, &links).await? } else { None };
            Ok((link, claims.take(wanted).await?))
        });
        self.tasks.spawn(async { Done::Claimed(claiming.await.and_then(|claimed| claimed)) });
    }

    fn begin_recording(&mut self, now: Instant) {
        if self.is_recording || self.outcomes.is_empty() || now < self.record_at && !self.is_stopping {
            return;
        }
        (self.is_recording, self.record_at) = (true, now + GATHERING);
        let outcomes = std::mem::take(&mut self.outcomes);
        let storing = isolated(outcomes.clone().store(self.engine.clone()));
        self.tasks.spawn(async { Done::Recorded(outcomes, storing.await.and_then(|stored| stored)) });
    }

    fn handle(&mut self, done: Done) {
        match done {
            Done::Claimed(claimed) => {
                self.is_claiming = false;
                match claimed {
                    Ok((link, claimed)) => self.take_in(link, claimed),
                    Err(error) => self.log.failed("reading the outbox", &error),
                }
            }
            Done::Opened(Ok(connection)) => self.pool.opened(connection),
            Done::Opened(Err(failure)) => {
                if self.pool.failed_to_open() {
                    let job = self.at_hand.pop_front();
                    self.failed(job, failure);
                }
            }
            Done::Tried(job, Some(connection), Ok(())) => {
                self.pool.put_back(connection);
                self.pace.taken(Instant::now());
                self.suspects.taken(job.message_id());
                self.outcomes.server = Some(Ok(()));
                self.finish(job, Delivery::Sent);
            }
            Done::Tried(job, connection, result) => {
                self.pool.spent();
                self.close(connection);
                self.failed(Some(job), result.err().unwrap_or_else(|| Failure::new(Fault::Deferred, PANICKED)));
            }
            Done::Closed => self.pool.closed(),
            Done::Recorded(outcomes, stored) => self.recorded(outcomes, stored),
        }
    }

    fn take_in(&mut self, link: Option<Job>, claimed: Claimed) {
        self.may_be_more |= claimed.may_be_more || link.is_some();
        self.at_hand.extend(link);
        for mut message in claimed.messages {
            match message.mail.take().filter(|mail| message.is_owed && !mail.to.is_made_up()) {
                _ if message.was_taken() => self.outcomes.messages.push((message, Delivery::Sent)),
                _ if message.has_panicked => {
                    let delivery = deferred(&message.queued, PANICKED.into(), self.engine.now());
                    self.finish_message(message, delivery);
                }
                Some(mail) => self.at_hand.push_back(Job::of_message(message, mail)),
                None => self.finish_message(message, Delivery::Dropped),
            }
        }
        self.at_hand.make_contiguous().sort_by_key(|job| (!job.is_sample(), !job.is_for_screen()));
    }

    fn failed(&mut self, job: Option<Job>, mut failure: Failure) {
        let id = job.as_ref().and_then(Job::message_id);
        let may_be_own = matches!(failure.fault, Fault::Account | Fault::Throttled);
        if failure.fault == Fault::Unexplained {
            failure = Failure::new(self.suspects.explain(id), &failure.error);
        } else if may_be_own && id.is_some_and(|id| self.suspects.is_to_blame(id)) {
            failure = Failure::new(Fault::Deferred, &failure.error);
        }
        let (was_down, is_first_try) = (self.pace.is_down(), job.as_ref().is_some_and(|job| job.attempts() == 0));
        let fault = failure.fault;
        self.pace.failed(&failure, is_first_try, Instant::now());
        if !self.pace.is_down() && was_down {
            self.outcomes.server = Some(Ok(()));
        } else if self.pace.is_down() && matches!(fault, Fault::Outage | Fault::Account | Fault::Throttled) {
            self.outcomes.server = Some(Err(failure.error.clone()));
        }
        match job {
            // It is still leased, and another connection may take it.
            Some(job) if fault == Fault::Connection => self.at_hand.push_front(job),
            Some(job) => {
                self.outcomes.dead.extend(job.recipient().filter(|_| failure.is_dead_address));
                let delivery = job.after(fault, failure.error, self.engine.now());
                self.finish(job, delivery);
            }
            None => {}
        }
        if fault == Fault::Outage {
            // By the end of the pause, something more urgent may have come.
            for job in std::mem::take(&mut self.at_hand) {
                self.finish(job, Delivery::Released);
            }
        }
    }

    fn finish(&mut self, job: Job, delivery: Delivery) {
        let error = match &delivery {
            Delivery::Failed { error } | Delivery::Retry { error, .. } => Some(error.clone()),
            _ => None,
        };
        match job.source {
            Source::Message(message) => self.finish_message(*message, delivery),
            Source::Link(link) => {
                if let Some(error) = error {
                    tracing::warn!(error, "a password link could not be mailed");
                }
                self.outcomes.links.push((link.hash, delivery));
            }
            Source::Sample(_) if delivery == Delivery::Released => {}
            Source::Sample(reply) => drop(reply.send(error.map_or(Ok(()), Err))),
        }
    }

    fn finish_message(&mut self, message: Composed, delivery: Delivery) {
        let message_id = message.queued.id.0;
        match &delivery {
            Delivery::Retry { error, .. } => tracing::warn!(message_id, error, "a message will be tried again"),
            Delivery::Failed { error } => tracing::error!(message_id, error, "a message has failed"),
            _ => {}
        }
        self.outcomes.messages.push((message, delivery));
    }

    fn recorded(&mut self, outcomes: Outcomes, stored: Result<()>) {
        self.is_recording = false;
        match stored {
            Ok(()) => {
                let is_back = |delivery: &Delivery| matches!(delivery, Delivery::Released | Delivery::Retry { .. });
                self.may_be_more |= outcomes.messages.iter().any(|(_, delivery)| is_back(delivery));
            }
            Err(error) => {
                self.log.failed("recording what was mailed", &error);
                if !self.is_stopping {
                    self.outcomes.restore(outcomes);
                    // Leases may have run out meanwhile, and claiming before this is stored would send those again.
                    (self.may_be_more, self.claim_at) = (false, self.record_at + POLL);
                    self.earliest_claim = self.claim_at;
                }
            }
        }
    }
}
