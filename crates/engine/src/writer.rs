//! A list's writer: it decides commands in arrival order, in memory, and commits them in batches.
//!
//! A batch works on a copy of the list, which is published only after the commit. So a failed commit leaves memory
//! as it was, and after one whose outcome is unknown the next batch finds the version changed and catches up first.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use seatline_core::{Batch, Changes, Channel, ListId, Moment, Outcome, Rejection};
use seatline_store::{Loaded, Transaction};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use crate::fresh::bring_up_to_date;
use crate::handle::{Job, Port, Replier};
use crate::privacy::history;
use crate::referrals::compare_networks;
use crate::replay::Replays;
use crate::trouble::Trouble;
use crate::{Decided, Engine, Error, ListHandle, Request, Result, random};

/// Commands waiting beyond this are refused at once.
const QUEUE_BOUND: usize = 8_192;
const BATCH_BOUND: usize = 1_024;
/// A batch of this many shows a crowd, for which the next one waits a little. A few callers never wait.
const CROWD: usize = 6;
const GATHERING_STEP: Duration = Duration::from_millis(2);
const LONGEST_GATHERING: Duration = Duration::from_millis(40);
const RETRY_LOAD: Duration = Duration::from_millis(500);

/// Each list in memory has a thread of its own. So one list never waits for another's turn at a pool of threads, and
/// all of its state comes from one arena of the allocator, which keeps a large list compact.
pub(crate) fn start(engine: Engine, id: ListId, stopping: watch::Receiver<bool>) -> Result<ListHandle> {
    let (queue, jobs) = mpsc::channel(QUEUE_BOUND);
    let handle = ListHandle(Arc::new(Port {
        queue,
        books: Default::default(),
        learner: Default::default(),
        drawing: Default::default(),
        version_checks: Default::default(),
        published: Default::default(),
        announcements: Default::default(),
        load: Default::default(),
        nudge: Default::default(),
        retire: Default::default(),
        used_at_millis: engine.now().millis().into(),
    }));
    let inbox = Inbox { jobs, stopping: stopping.clone(), runtime: Handle::current(), handle: handle.clone() };
    let thread = std::thread::Builder::new().name(format!("list-{id}")).spawn(move || {
        run(&engine, id, inbox);
        // In this order, or the process could exit with the database still open here, and its log not folded in.
        drop(engine);
        drop(stopping);
    });
    thread.map(|_| handle).map_err(|error| Error::Unavailable(format!("the list's writer could not start: {error}")))
}

fn run(engine: &Engine, id: ListId, mut inbox: Inbox) {
    let handle = inbox.handle.clone();
    let mut writer = match load(engine, id) {
        Ok(state) => Writer { handle: handle.clone(), state, waiting: VecDeque::new() },
        Err(error) => {
            let _ = handle.0.load.set(Err(error.clone()));
            if !matches!(error, Error::Rejected(_)) {
                tracing::error!(list = %id, %error, "a list could not be loaded");
                // Until then callers get the same error at once, and a list that cannot load is not tried without end.
                std::thread::sleep(RETRY_LOAD);
            }
            return inbox.close(engine);
        }
    };
    writer.publish();
    engine.change_registry(|lists| lists.by_slug.insert(writer.state.list.head().slug.clone(), handle.clone()));
    let _ = handle.0.load.set(Ok(()));

    let (mut trouble, what) = (Trouble::default(), format!("writing to list {id}"));
    let (mut answered, mut last_began) = (0, Instant::now());
    while !writer.waiting.is_empty() || inbox.wait(engine, &mut writer.waiting) {
        if answered >= CROWD {
            inbox.gather(&mut writer.waiting, last_began + LONGEST_GATHERING);
        }
        last_began = Instant::now();
        let turn = writer.take_turn(engine);
        answered = *turn.as_ref().unwrap_or(&0);
        trouble.note(&what, &turn);
        let Err(error) = turn else { continue };
        if let Error::Rejected(_) = error {
            // The database has gone back to before the list was made.
            inbox.close(engine);
        }
        // Those still queued are refused too, so that they do not each wait out a database that is away.
        while let Ok(queued) = inbox.jobs.try_recv() {
            refuse(queued, &error);
        }
    }
}

struct Inbox {
    jobs: mpsc::Receiver<Vec<Job>>,
    stopping: watch::Receiver<bool>,
    runtime: Handle,
    handle: ListHandle,
}

impl Inbox {
    /// Blocks until there are commands or a nudge. False once it has been closed and is empty.
    fn wait(&mut self, engine: &Engine, waiting: &mut VecDeque<Job>) -> bool {
        let mut arrived = Vec::new();
        let has_work = self.runtime.clone().block_on(async {
            loop {
                tokio::select! {
                    biased;
                    _ = self.stopping.wait_for(|stopping| *stopping), if !self.jobs.is_closed() => {}
                    count = self.jobs.recv_many(&mut arrived, BATCH_BOUND) => return count > 0,
                    () = self.handle.0.nudge.notified() => return true,
                    () = self.handle.0.retire.notified() => {}
                }
                self.close(engine);
            }
        });
        waiting.extend(arrived.into_iter().flatten());
        has_work
    }

    /// Takes in more commands for as long as they keep coming. Much of a commit's cost is the same whatever it holds,
    /// so under a steady load a few milliseconds of waiting save more than half of the writer's work.
    fn gather(&mut self, waiting: &mut VecDeque<Job>, until: Instant) {
        while (1..BATCH_BOUND).contains(&waiting.len()) && Instant::now() < until {
            std::thread::sleep(GATHERING_STEP);
            let before = waiting.len();
            while waiting.len() < BATCH_BOUND
                && let Ok(jobs) = self.jobs.try_recv()
            {
                waiting.extend(jobs);
            }
            if waiting.len() == before {
                break;
            }
        }
    }

    /// What is already queued can still be taken. The list's next use starts another writer.
    fn close(&mut self, engine: &Engine) {
        engine.change_registry(|lists| {
            lists.by_id.retain(|_, other| !Arc::ptr_eq(&other.0, &self.handle.0));
            lists.by_slug.retain(|_, other| !Arc::ptr_eq(&other.0, &self.handle.0));
        });
        self.jobs.close();
        self.handle.0.announcements.notify_waiters();
    }
}

fn refuse(undecided: impl IntoIterator<Item = Job>, error: &Error) {
    for job in undecided {
        let _ = job.reply.send(Err(Error::Unavailable(error.to_string())));
    }
}

fn load(engine: &Engine, id: ListId) -> Result<Loaded> {
    engine.0.store.read(|tx| tx.load(id))?.ok_or_else(Error::no_such_list)
}

struct Writer {
    handle: ListHandle,
    state: Loaded,
    /// Taken off the queue, and not yet decided.
    waiting: VecDeque<Job>,
}

/// The commands of one batch, with what each will be told if the batch commits.
type Answers = Vec<(Replier, Result<Outcome>)>;

impl Writer {
    /// Says how many commands were answered.
    fn take_turn(&mut self, engine: &Engine) -> Result<usize> {
        let mut answers = Answers::new();
        let result = self.commit(engine, &mut answers);
        self.publish();
        let list = &self.state.list;
        if let Err(error) = &result {
            refuse(self.waiting.drain(..), error);
        } else if self.is_due(engine) {
            self.handle.0.nudge.notify_one();
        }
        let answered = answers.len();
        for (reply, outcome) in answers {
            let _ = reply.send(
                result.clone().and_then(|changes| Ok(Decided { outcome: outcome?, list: list.clone(), changes })),
            );
        }
        result.map(|_| answered)
    }

    fn commit(&mut self, engine: &Engine, answers: &mut Answers) -> Result<Arc<Changes>> {
        if self.waiting.is_empty() {
            self.refresh(engine)?;
            if !self.is_due(engine) {
                return Ok(Arc::default());
            }
        }
        loop {
            let started = Instant::now();
            match engine.0.store.write(|tx| self.decide(engine, tx, answers))? {
                Some((state, changes)) => {
                    self.state = state;
                    engine.0.metrics.size.observe(answers.len() as f64);
                    engine.0.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                    if !changes.erased.is_empty()
                        && let Err(error) = engine.0.store.purge()
                    {
                        tracing::warn!(%error, "erased values stay in the database's log for now");
                    }
                    for &channel in Channel::ALL {
                        if changes.messages.iter().any(|message| message.channel == channel) {
                            engine.0.new_messages[channel as usize].notify_one();
                        }
                    }
                    return Ok(Arc::new(changes));
                }
                // A long load happens outside the lock, so that it holds up nobody else.
                None => self.refresh(engine)?,
            }
        }
    }

    /// Decides and writes one batch. `None` if the list cannot be caught up, and has to be loaded afresh.
    fn decide(
        &mut self,
        engine: &Engine,
        tx: &Transaction<'_>,
        answers: &mut Answers,
    ) -> seatline_store::Result<Option<(Loaded, Changes)>> {
        let id = self.state.list.head().id;
        if tx.lock(id)? != self.state.version {
            let Some(current) = tx.catch_up(&self.state)? else { return Ok(None) };
            self.state = current;
        }
        // Deadlines go by the database's clock, read under the lock, so nodes whose own clocks differ still agree.
        let moment = Moment { now: tx.clock()?.unwrap_or_else(|| engine.now()), entropy: random() };
        let mut batch = Batch::new(&self.state.list, moment).texting(engine.can_text());
        let mut replays = Replays::fetch(tx, self.waiting.iter().filter_map(|job| job.request.idempotency))?;
        compare_networks(tx, &self.state.list, &mut self.waiting)?;
        while batch.catch_up()
            && !batch.is_full()
            && let Some(next) = self.waiting.front()
        {
            let first = match next.request.is_from_a_stranger_to(&self.state.list) {
                true => Some(Err(Rejection::NotFound("person").into())),
                false => replays.first_outcome(next.request.idempotency),
            };
            while let Some(missing) = batch.missing(&next.request.command).filter(|_| first.is_none()) {
                let damaged = || seatline_store::Error::Damaged(format!("entry {missing} of list {id} has no row"));
                batch.recall(tx.entries(id, &[missing])?.pop().ok_or_else(damaged)?);
            }
            if let Some(person) = batch.missing_history(&next.request.command).filter(|_| first.is_none()) {
                batch.recall_history(person, history(tx, id, person)?);
            }
            if let Some(person) = batch.missing_contact(&next.request.command).filter(|_| first.is_none()) {
                batch.recall_contact(person, tx.contacts(id, &[person])?.remove(&person).unwrap_or_default());
            }
            let Some(Job { request: Request { actor, command, idempotency, .. }, reply }) = self.waiting.pop_front()
            else {
                break;
            };
            answers.push((reply, first.unwrap_or_else(|| replays.remember(idempotency, batch.decide(actor, command)))));
        }
        // Even a batch that changed nothing commits: its answers are then as durable as any, and take as long, so
        // timing does not tell a known address from a new one.
        let (list, changes) = batch.finish();
        let version = tx.commit_batch(&list, &changes, self.state.version, u64::from_le_bytes(random()), moment.now)?;
        replays.store(tx, moment.now)?;
        Ok(Some((Loaded { list: Arc::new(list), version }, changes)))
    }

    fn refresh(&mut self, engine: &Engine) -> Result<()> {
        let stale = [Arc::new(self.state.clone())];
        self.state = engine.0.store.read(|tx| bring_up_to_date(tx, &stale))?.ok_or_else(Error::no_such_list)?;
        Ok(())
    }

    fn is_due(&self, engine: &Engine) -> bool {
        self.state.list.progress().due_at.is_some_and(|due| due <= engine.now())
    }

    fn publish(&self) {
        self.handle.0.published.store(Some(Arc::new(self.state.clone())));
        self.handle.0.announcements.notify_waiters();
    }
}
