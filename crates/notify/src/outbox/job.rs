//! One mail on its way out: a guest's message, a password link or a sample.

use std::pin::pin;
use std::time::Duration;

use seatline_core::Time;
use seatline_engine::Engine;
use seatline_store::{Delivery, DueLink, MessageId, Priority};
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep};

use crate::bounces::Addressee;
use crate::smtp::{Connection, Failure, Fault, Sample};
use crate::worker::{LEASE, PANICKED, backoff, deferred, isolated};
use crate::{Composed, Mail, Smtp};

const RENEW_EVERY: Duration = Duration::from_secs(10);
/// How long shutting down waits for a mail that is with the server.
const GRACE: Duration = Duration::from_secs(25);
const LONGEST_RETRY: Duration = Duration::from_secs(30);
const LONGEST_UNEXPLAINED_RETRY: Duration = Duration::from_secs(5 * 60);

pub(super) enum Source {
    Message(Box<Composed>),
    Link(Box<DueLink>),
    Sample(oneshot::Sender<Result<(), String>>),
}

pub(super) struct Job {
    pub source: Source,
    pub claimed_at: Instant,
    mail: Mail,
    /// For the Message-ID.
    id: String,
}

impl Job {
    pub fn new(source: Source, mail: Mail, id: String) -> Self {
        Self { source, claimed_at: Instant::now(), mail, id }
    }

    pub fn of_message(message: Composed, mail: Mail) -> Self {
        // The time keeps ids apart across sites.
        let id = format!("{}.{}.seatline", message.queued.id.0, message.queued.message.at.millis());
        Self::new(Source::Message(Box::new(message)), mail, id)
    }

    pub fn of_sample(Sample { mail, id, reply }: Sample) -> Self {
        Self::new(Source::Sample(reply), mail, id)
    }

    pub fn is_sample(&self) -> bool {
        matches!(self.source, Source::Sample(_))
    }

    pub fn is_for_screen(&self) -> bool {
        match &self.source {
            Source::Message(message) => Priority::of(message.queued.message.kind) == Priority::Screen,
            Source::Link(_) | Source::Sample(_) => true,
        }
    }

    pub fn message_id(&self) -> Option<MessageId> {
        if let Source::Message(message) = &self.source { Some(message.queued.id) } else { None }
    }

    pub fn recipient(&self) -> Option<Addressee> {
        let Source::Message(message) = &self.source else { return None };
        Some(Addressee { list: message.queued.list, person: message.person?, address: self.mail.to.clone() })
    }

    pub fn attempts(&self) -> u32 {
        match &self.source {
            Source::Message(message) => message.queued.attempts,
            Source::Link(link) => link.attempts,
            Source::Sample(_) => 0,
        }
    }

    /// Keeps the lease for as long as the server takes. There is no connection afterwards if that had to be abandoned.
    pub async fn send(
        self,
        engine: Engine,
        smtp: Smtp,
        mut connection: Connection,
    ) -> (Self, Option<Connection>, Result<(), Failure>) {
        let (mail, id, now) = (self.mail.clone(), self.id.clone(), engine.now());
        let mut stopping = engine.stopping();
        let mut sending = pin!(isolated(async move {
            let given_up = async {
                drop(stopping.wait_for(|stopping| *stopping).await);
                sleep(GRACE).await;
            };
            let result = tokio::select! {
                result = smtp.send(&mut connection, &mail, &id, now) => result,
                () = given_up => Err(Failure::new(Fault::Connection, "the server is shutting down")),
            };
            (connection, result)
        }));
        loop {
            match tokio::time::timeout(RENEW_EVERY, &mut sending).await {
                Ok(Ok((connection, result))) => return (self, Some(connection), result),
                Ok(Err(_)) => return (self, None, Err(Failure::new(Fault::Deferred, PANICKED))),
                Err(_) => self.renew_lease(&engine).await,
            }
        }
    }

    async fn renew_lease(&self, engine: &Engine) {
        let until = engine.now().plus(LEASE);
        let renewed = match &self.source {
            Source::Message(message) => {
                let id = message.queued.id;
                engine.write(move |tx| tx.outbox().renew_lease(id, until)).await
            }
            Source::Link(link) => {
                let hash = link.hash;
                engine.write(move |tx| tx.accounts().renew_link_lease(&hash, until)).await
            }
            Source::Sample(_) => Ok(()),
        };
        if let Err(error) = renewed {
            tracing::warn!(%error, "the lease on a slow mail could not be renewed, so it may be sent twice");
        }
    }

    /// Only a failure that is the mail's own can fail it for good.
    pub fn after(&self, fault: Fault, error: String, now: Time) -> Delivery {
        match (fault, &self.source) {
            (Fault::Connection, _) => Delivery::Released,
            (Fault::Refused, _) => Delivery::Failed { error },
            // Everything waits, so it keeps its place.
            (Fault::Outage, _) => Delivery::Retry { at: now, error },
            (Fault::Deferred, Source::Message(message)) => deferred(&message.queued, error, now),
            (Fault::Unexplained, _) => {
                Delivery::Retry { at: now.plus(backoff(self.attempts(), LONGEST_UNEXPLAINED_RETRY)), error }
            }
            // A password link is tried for as long as it works.
            (Fault::Deferred | Fault::Account | Fault::Throttled, _) => {
                Delivery::Retry { at: now.plus(backoff(self.attempts(), LONGEST_RETRY)), error }
            }
        }
    }
}
