//! A list's writer: it decides commands in arrival order, in memory, and commits them in batches.
//!
//! A batch works on a copy of the list, which is published only after the commit. So a failed commit leaves memory
//! as it was, and after one whose outcome is unknown the next batch finds the version changed and catches up first.

mod gathering;
mod recall;
mod thread;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use seatline_core::{Batch, Changes, List, ListId, Moment, Outcome, Rejection, Time};
use seatline_store::{self as store, Loaded, Transaction, Version};
use tokio::sync::oneshot;

pub(crate) use self::thread::start;
use crate::fresh::bring_up_to_date;
use crate::handle::{Job, Replier};
use crate::referrals::compare_networks;
use crate::replay::Replays;
use crate::{Condition, Decided, Error, Request, Result};

/// All that a writer knows of the world. Given the same answers it does the same things, so a simulation can replay it.
pub trait Host {
    /// As [`Store::read`](store::Store::read).
    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> store::Result<T>) -> store::Result<T>;

    /// As [`Store::write`](store::Store::write).
    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> store::Result<T>) -> store::Result<T>;

    fn now(&self) -> Time;

    fn random<const BYTES: usize>(&self) -> [u8; BYTES];

    fn can_text(&self) -> bool;

    /// How many commands may be kept back while the list is like this.
    fn room_to_wait(&self, list: &List) -> usize;

    /// Shows readers a committed state. It is called before anyone is answered from that state.
    fn publish(&self, state: &Loaded);

    /// Called once for each batch that is known to have committed.
    fn follow_up<'a>(
        &self,
        list: &List,
        changes: &Changes,
        answers: impl ExactSizeIterator<Item = &'a Result<Outcome>>,
        took: Duration,
    );
}

/// A server runs one for each list in memory, behind a [`ListHandle`](crate::ListHandle).
pub struct Writer {
    state: Loaded,
    /// Taken off the queue, and not yet decided.
    waiting: VecDeque<Job>,
    /// Those that [must wait](Batch::must_wait) for an import or an opening, in the order of their arrival.
    kept_back: VecDeque<Job>,
    /// The version that it last committed, if the list's latest run of ids was then its own.
    own_ids_at: Option<Version>,
}

/// What the database has to say about commands is asked for this many at a time. A batch of carts is full long before a
/// crowd's queue is empty.
const LOOK_AHEAD: usize = 256;

/// The commands of one batch, with what each will be told if the batch commits.
type Answers = Vec<(Replier, Result<Outcome>)>;

impl Writer {
    pub fn load(host: &impl Host, id: ListId) -> Result<Self> {
        let state = host.read(|tx| tx.load(id))?.ok_or_else(Error::no_such_list)?;
        host.publish(&state);
        Ok(Self { state, waiting: VecDeque::new(), kept_back: VecDeque::new(), own_ids_at: None })
    }

    /// Queues a command for a later turn.
    pub fn accept(&mut self, request: Request) -> oneshot::Receiver<Result<Decided>> {
        let (reply, replied) = oneshot::channel();
        self.waiting.push_back(Job { request, reply });
        replied
    }

    /// Commits one batch, or with nothing to do catches up with the database. Says how many commands were answered.
    pub fn take_turn(&mut self, host: &impl Host) -> Result<usize> {
        let mut answers = Answers::new();
        let before = self.state.version;
        let result = self.commit(host, &mut answers);
        // A turn that got nowhere may know less than readers do.
        if result.is_ok() || self.state.version != before {
            host.publish(&self.state);
        }
        if let Err(error) = &result {
            refuse(self.kept_back.drain(..).chain(self.waiting.drain(..)), error);
        }
        let (list, answered) = (&self.state.list, answers.len());
        for (reply, outcome) in answers {
            let _ = reply.send(
                result.clone().and_then(|changes| Ok(Decided { outcome: outcome?, list: list.clone(), changes })),
            );
        }
        result.map(|_| answered)
    }

    fn commit(&mut self, host: &impl Host, answers: &mut Answers) -> Result<Arc<Changes>> {
        if self.waiting.is_empty() {
            self.refresh(host)?;
            if !self.is_due(host) {
                return Ok(Arc::default());
            }
        }
        loop {
            let started = Instant::now();
            // Taken, so that it is gone if the outcome of this commit is not known.
            let own_ids_at = self.own_ids_at.take();
            match host.write(|tx| self.decide(host, tx, own_ids_at, answers))? {
                Some((state, changes)) => {
                    let has_own_ids = own_ids_at == Some(self.state.version) || changes.id_run.is_some();
                    self.own_ids_at = has_own_ids.then_some(state.version);
                    self.state = state;
                    host.follow_up(
                        &self.state.list,
                        &changes,
                        answers.iter().map(|(_, answer)| answer),
                        started.elapsed(),
                    );
                    return Ok(Arc::new(changes));
                }
                // A long load happens outside the lock, so that it holds up nobody else.
                None => self.refresh(host)?,
            }
        }
    }

    /// Decides and writes one batch. `None` if the list cannot be caught up, and has to be loaded afresh.
    fn decide(
        &mut self,
        host: &impl Host,
        tx: &Transaction<'_>,
        own_ids_at: Option<Version>,
        answers: &mut Answers,
    ) -> store::Result<Option<(Loaded, Changes)>> {
        let id = self.state.list.head().id;
        let version = match tx.lock(id) {
            Err(store::Error::Damaged(_)) if tx.version(id)?.is_none() => return Ok(None),
            locked => locked?,
        };
        if version != self.state.version {
            let Some(current) = tx.catch_up(&self.state)? else { return Ok(None) };
            self.state = current;
        }
        // Deadlines go by the database's clock, read under the lock, so nodes whose own clocks differ still agree.
        let moment = Moment { now: tx.site().clock()?.unwrap_or_else(|| host.now()), entropy: host.random() };
        let batch = Batch::new(&self.state.list, moment).texting(host.can_text());
        let mut batch = batch.continuing_ids(own_ids_at == Some(self.state.version));
        let mut is_caught_up = batch.catch_up();
        if !batch.is_keeping_back() && !self.kept_back.is_empty() {
            self.kept_back.append(&mut self.waiting);
            std::mem::swap(&mut self.kept_back, &mut self.waiting);
        }
        let (mut replays, mut looked_ahead) = (Replays::default(), 0);
        // Once an import or an opening has ended, those whom it kept back go first, in the next batch.
        while is_caught_up && !batch.is_full() && (self.kept_back.is_empty() || batch.is_keeping_back()) {
            if looked_ahead == 0 {
                looked_ahead = LOOK_AHEAD;
                let keys = self.waiting.iter().take(LOOK_AHEAD).filter_map(|job| job.request.idempotency);
                replays.fetch_more(tx, keys, self.state.list.head().created_at)?;
                compare_networks(tx, &self.state.list, self.waiting.iter_mut().take(LOOK_AHEAD))?;
            }
            looked_ahead -= 1;
            let Some(next) = self.waiting.front() else { break };
            let first = match replays.first_outcome(next.request.idempotency) {
                _ if next.request.is_from_a_stranger_to(&self.state.list) => {
                    Some(Err(Rejection::NotFound("person").into()))
                }
                Some(Ok(outcome)) => Some(Ok(recall::replayed(tx, &batch, outcome)?)),
                None if next.request.only_if.as_ref().is_some_and(|Condition(holds)| !holds(batch.list())) => {
                    Some(Err(Error::Changed))
                }
                first => first,
            };
            let must_wait = first.is_none() && batch.must_wait(&next.request.command);
            if first.is_none() && !must_wait {
                recall::for_command(tx, &mut batch, &next.request.command)?;
            }
            let Some(job) = self.waiting.pop_front() else { break };
            if must_wait && self.kept_back.len() < host.room_to_wait(batch.list()) {
                self.kept_back.push_back(job);
            } else if must_wait {
                let is_nobody_drafting = host.room_to_wait(batch.list()) == 0;
                answers.push((job.reply, Err(if is_nobody_drafting { Error::opening() } else { Error::Overloaded })));
            } else {
                let idempotency = job.request.idempotency;
                let answer = first.unwrap_or_else(|| replays.remember(idempotency, job.request.decide_in(&mut batch)));
                answers.push((job.reply, answer));
                is_caught_up = batch.catch_up();
            }
        }

        // Even a batch that changed nothing commits: its answers are then as durable as any, and take as long, so
        // timing does not tell a known address from a new one.
        let (list, changes) = batch.finish();
        // The batch's own time, which stands still for a clock that is a little behind, must do so on every node.
        let now = list.progress().as_of.unwrap_or(moment.now);
        let version = tx.commit_batch(&list, &changes, self.state.version, u64::from_le_bytes(host.random()), now)?;
        tx.journal().journal_batch(&self.state.list, &list, &changes, now)?;
        replays.store(tx, Some(id), moment.now)?;
        Ok(Some((Loaded { list: Arc::new(list), version }, changes)))
    }

    fn refresh(&mut self, host: &impl Host) -> Result<()> {
        let stale = [Arc::new(self.state.clone())];
        self.state = host.read(|tx| bring_up_to_date(tx, &stale))?.ok_or_else(Error::no_such_list)?;
        Ok(())
    }

    fn is_due(&self, host: &impl Host) -> bool {
        let (list, progress) = (&self.state.list, self.state.list.progress());
        let is_keeping_back = progress.import.is_some() || list.is_opening();
        progress.due_at.is_some_and(|due| due <= host.now()) || !self.kept_back.is_empty() && !is_keeping_back
    }
}

fn refuse(undecided: impl IntoIterator<Item = Job>, error: &Error) {
    let error = if let Error::Rejected(_) = error { error.clone() } else { Error::Unavailable(error.to_string()) };
    for job in undecided {
        let _ = job.reply.send(Err(error.clone()));
    }
}
