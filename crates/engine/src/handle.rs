//! The outside of a list's writer: read its published state, or queue a command.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use crate::traffic::Counters;
use crate::turns::Turns;
use arc_swap::ArcSwapOption;
use seatline_core::{Actor, Batch, Changes, Command, List, Outcome, Rejection, SignInToken, Student, Time};
use seatline_store::Loaded;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, SetOnce, mpsc, oneshot};

use crate::fresh::VersionChecks;
use crate::reports::ReportCache;
use crate::waits::Learner;
use crate::{Error, Idempotency, Result, ThrottledLog};

/// Asked of the list by its writer, just before a command is decided, so nothing can come between the two.
#[derive(Clone)]
pub struct Condition(pub Arc<dyn Fn(&List) -> bool + Send + Sync>);

impl std::fmt::Debug for Condition {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Condition")
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub actor: Actor,
    pub command: Command,
    pub idempotency: Option<Idempotency>,
    /// The record that a student's token was checked against, which may have been a moment out of date.
    pub signed_in_as: Option<Arc<Student>>,
    /// That token, which they may have signed out of since.
    pub session: Option<SignInToken>,
    pub only_if: Option<Condition>,
    /// Staff chose to tell nobody.
    pub is_silent: bool,
}

impl Request {
    pub fn new(actor: Actor, command: Command) -> Self {
        Self { actor, command, idempotency: None, signed_in_as: None, session: None, only_if: None, is_silent: false }
    }

    pub fn silent(actor: Actor, command: Command) -> Self {
        Self { is_silent: true, ..Self::new(actor, command) }
    }

    pub(crate) fn decide_in(self, batch: &mut Batch) -> Result<Outcome, Rejection> {
        let decide = if self.is_silent { Batch::decide_silently } else { Batch::decide };
        decide(batch, self.actor, self.command)
    }

    pub(crate) fn is_from_a_stranger_to(&self, list: &List) -> bool {
        let (Actor::Student(person) | Actor::Faculty(person), Some(earlier)) = (self.actor, &self.signed_in_as) else {
            return false;
        };
        let has_signed_out = |student: &Student| self.session.is_some_and(|token| student.account.has_spent(token));
        !list.signer(person).is_some_and(|student| student.keeps_sign_in_of(earlier) && !has_signed_out(student))
    }
}

/// A committed outcome, and the list as its batch left it.
#[derive(Clone, Debug)]
pub struct Decided {
    pub outcome: Outcome,
    pub list: Arc<List>,
    /// Of the whole batch.
    pub changes: Arc<Changes>,
}

pub(crate) type Replier = oneshot::Sender<Result<Decided>>;

pub(crate) struct Job {
    pub request: Request,
    pub reply: Replier,
}

#[derive(Clone)]
pub struct ListHandle(pub(crate) Arc<Port>);

pub(crate) struct Port {
    /// Each item is one request, or several that must stay in order.
    pub queue: mpsc::Sender<Vec<Job>>,
    pub version_checks: VersionChecks,
    pub reports: ReportCache,
    pub learner: Learner,
    /// Held by whatever is closing or applying the list's draw, so that one process does not do the work twice.
    pub drawing: tokio::sync::Mutex<()>,
    /// Held by the job that makes the draws which nobody asks for.
    pub tending: tokio::sync::Mutex<ThrottledLog>,
    pub turns: Turns,
    pub traffic: Counters,
    pub published: ArcSwapOption<Loaded>,
    /// Wakes those who watch the list, when it is published or its writer leaves.
    pub announcements: Notify,
    /// Set once the first load has ended, well or badly.
    pub load: SetOnce<Result<()>>,
    /// Tells the writer that the database is ahead of it, or that something is due.
    pub nudge: Notify,
    /// Tells the writer to finish what is queued, and leave memory.
    pub retire: Notify,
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
        self.enqueue(vec![Job { request, reply }])?;
        answer(replied).await
    }

    /// Decides several commands together, each with a result of its own and a key of its own that `idempotency` gives.
    pub async fn submit_each(
        &self,
        actor: Actor,
        commands: Vec<Command>,
        idempotency: Option<Idempotency>,
    ) -> Result<Vec<Result<Decided>>> {
        self.submit_steps(commands.into_iter().map(|command| Request::new(actor, command)).collect(), idempotency).await
    }

    /// The same, for requests that differ in more than their commands.
    pub async fn submit_steps(
        &self,
        requests: Vec<Request>,
        idempotency: Option<Idempotency>,
    ) -> Result<Vec<Result<Decided>>> {
        let keyed = |(step, request)| Request { idempotency: idempotency.map(|key| key.of_step(step)), ..request };
        self.submit_in_order(requests.into_iter().enumerate().map(keyed).collect()).await
    }

    /// Like [`submit`](Self::submit) for each in turn, except that if one cannot be committed none after it is.
    pub(crate) async fn submit_in_order(&self, requests: Vec<Request>) -> Result<Vec<Result<Decided>>> {
        let job = |request| {
            let (reply, replied) = oneshot::channel();
            (Job { request, reply }, replied)
        };
        let (jobs, replies): (_, Vec<_>) = requests.into_iter().map(job).unzip();
        self.enqueue(jobs)?;
        let mut answers = Vec::with_capacity(replies.len());
        for replied in replies {
            answers.push(answer(replied).await);
        }
        Ok(answers)
    }

    pub(crate) fn enqueue(&self, jobs: Vec<Job>) -> Result<()> {
        self.0.queue.try_send(jobs).map_err(|error| match error {
            TrySendError::Full(_) => Error::Overloaded,
            TrySendError::Closed(_) => Error::stopping(),
        })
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

pub(crate) async fn answer(replied: oneshot::Receiver<Result<Decided>>) -> Result<Decided> {
    replied.await.map_err(|_| Error::OutcomeUnknown("the list's writer stopped".into()))?
}
