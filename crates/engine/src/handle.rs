//! The outside of a list's writer: read its published state, or queue a command.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use arc_swap::ArcSwapOption;
use seatline_core::{Actor, Command, List, Outcome, Time};
use seatline_store::Loaded;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, SetOnce, mpsc, oneshot};

use crate::{Error, Idempotency, Result};

#[derive(Clone, Debug)]
pub struct Request {
    pub actor: Actor,
    pub command: Command,
    pub idempotency: Option<Idempotency>,
}

impl Request {
    pub fn new(actor: Actor, command: Command) -> Self {
        Self { actor, command, idempotency: None }
    }
}

/// A committed outcome, and the list as its batch left it.
#[derive(Clone, Debug)]
pub struct Decided {
    pub outcome: Outcome,
    pub list: Arc<List>,
}

pub(crate) type Replier = oneshot::Sender<Result<Decided>>;

pub(crate) struct Job {
    pub request: Request,
    pub reply: Replier,
}

#[derive(Clone)]
pub struct ListHandle(pub(crate) Arc<Port>);

pub(crate) struct Port {
    pub queue: mpsc::Sender<Job>,
    pub published: ArcSwapOption<Loaded>,
    /// Set once the first load has ended, well or badly.
    pub load: SetOnce<Result<()>>,
    /// Tells the writer that the database is ahead of it, or that something is due.
    pub nudge: Notify,
    pub used_at_millis: AtomicI64,
}

impl ListHandle {
    /// The list as of its last commit. Reading it takes no lock and never waits for the writer.
    pub fn state(&self) -> Arc<List> {
        self.published().list.clone()
    }

    pub(crate) fn published(&self) -> Arc<Loaded> {
        self.0.published.load_full().expect("a handle is given out only once its list is loaded")
    }

    /// Queues a command and waits until its outcome is durable. Once queued it is decided even if this future is
    /// dropped.
    pub async fn submit(&self, request: Request) -> Result<Decided> {
        let (reply, replied) = oneshot::channel();
        self.0.queue.try_send(Job { request, reply }).map_err(|error| match error {
            TrySendError::Full(_) => Error::Overloaded,
            TrySendError::Closed(_) => Error::stopping(),
        })?;
        replied.await.map_err(|_| Error::OutcomeUnknown("the list's writer stopped".into()))?
    }

    pub(crate) async fn loaded(self) -> Result<Self> {
        self.0.load.wait().await.clone()?;
        Ok(self)
    }

    pub(crate) fn used(self, now: Time) -> Self {
        self.0.used_at_millis.store(now.millis(), Ordering::Relaxed);
        self
    }

    pub(crate) fn used_at(&self) -> Time {
        Time::from_millis(self.0.used_at_millis.load(Ordering::Relaxed))
    }
}
