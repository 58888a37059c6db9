//! Trying a large job on a copy of a list, and then doing it in bounded steps.

use std::sync::Arc;

use seatline_core::{Actor, Batch, Command, Effect, List, Message, Moment, Outcome, Rejection};

use crate::{Decided, Engine, Error, ListHandle, Request, Result};

/// Commands in one step. Others get their turns between steps.
const STEP: usize = 500;

/// Deciding takes CPU time and no I/O, so a server should preview a large job off its async threads.
pub struct DryRun {
    batch: Batch,
    moment: Moment,
    actor: Actor,
    accepted: Vec<Request>,
    /// Whether the commands that are tried from now on tell nobody.
    pub is_silent: bool,
    told: Vec<Message>,
}

impl Engine {
    pub fn preview(&self, list: &List, actor: Actor) -> DryRun {
        let moment = self.moment();
        DryRun {
            batch: Batch::new(list, moment),
            moment,
            actor,
            accepted: Vec::new(),
            is_silent: false,
            told: Vec::new(),
        }
    }
}

impl DryRun {
    /// Decides a command on the copy. One that changes something is kept for [`apply`](Self::apply).
    pub fn attempt(&mut self, command: Command) -> Result<Outcome, Rejection> {
        self.list();
        if self.batch.missing(&command).is_some() {
            return Err(Rejection::NotFound("live entry"));
        }
        let request = Request { is_silent: self.is_silent, ..Request::new(self.actor, command) };
        let earlier = self.batch.messages().len();
        let outcome = request.clone().decide_in(&mut self.batch)?;
        self.told.extend(&self.batch.messages()[earlier..]);
        let effect = match outcome {
            Outcome::Entry { effect, .. } | Outcome::Pool { effect, .. } | Outcome::Person { effect, .. } => effect,
            Outcome::Imported { created: 0, changed: 0, .. } => Effect::Unchanged,
            _ => Effect::Changed,
        };
        self.accepted.extend((effect != Effect::Unchanged).then_some(request));
        Ok(outcome)
    }

    /// Like [`attempt`](Self::attempt), in the form that a writer answers in.
    pub fn decide(&mut self, command: Command) -> Result<Decided> {
        let outcome = self.attempt(command)?;
        Ok(Decided { outcome, list: Arc::new(self.list().clone()), changes: Arc::default() })
    }

    /// The messages that the commands so far would write.
    pub fn told(&self) -> &[Message] {
        &self.told
    }

    /// The list as the commands so far would leave it, once its lines have moved.
    pub fn list(&mut self) -> &List {
        while self.batch.is_full() || !self.batch.catch_up() {
            self.moment.entropy = crate::random();
            self.batch = Batch::new(self.batch.list(), self.moment);
        }
        self.batch.list()
    }

    /// Runs the accepted commands on the real list, in order. The list may have changed since they were previewed, so
    /// each has a result of its own. An error means that the job stopped part way.
    pub async fn apply(self, handle: &ListHandle) -> Result<Vec<Result<Outcome, Rejection>>> {
        let Self { accepted, batch, .. } = self;
        drop(batch);
        let mut results = Vec::with_capacity(accepted.len());
        let mut requests = accepted.into_iter();
        while let Some(first) = requests.next() {
            let size = if matches!(first.command, Command::ImportPools { .. }) { 1 } else { STEP };
            let step = [first].into_iter().chain(requests.by_ref().take(size - 1));
            for answer in handle.submit_in_order(step.collect()).await? {
                results.push(match answer {
                    Ok(decided) => Ok(decided.outcome),
                    Err(Error::Rejected(rejection)) => Err(rejection),
                    Err(error) => return Err(error),
                });
            }
        }
        Ok(results)
    }
}
