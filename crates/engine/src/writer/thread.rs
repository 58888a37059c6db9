//! The thread that a writer runs on in a server, and the bounded queue that feeds it.

use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use seatline_core::{Changes, Channel, List, ListId, Outcome, Time};
use seatline_store::{self as store, Loaded, Transaction, Version};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use super::gathering::Gathering;
use super::{Host, Writer, refuse};
use crate::handle::{Job, Port};
use crate::throttled_log::ThrottledLog;
use crate::{Engine, Error, ListHandle, Result, random};

const BATCH_BOUND: usize = 1_024;
const RETRY_LOAD: Duration = Duration::from_millis(500);

/// Each list in memory has a thread of its own. So one list never waits for another's turn at a pool of threads, and
/// all of its state comes from one arena of the allocator, which keeps a large list compact.
pub(crate) fn start(engine: Engine, id: ListId, stopping: watch::Receiver<bool>) -> Result<ListHandle> {
    let (queue, jobs) = mpsc::channel(engine.queue_bound());
    let handle = ListHandle(Arc::new(Port {
        queue,
        reports: Default::default(),
        learner: Default::default(),
        drawing: Default::default(),
        tending: Default::default(),
        turns: Default::default(),
        traffic: Default::default(),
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
        // A broken invariant stops the process. The database is the record, so a restart is always safe.
        if catch_unwind(AssertUnwindSafe(|| run(&engine, id, inbox))).is_err() {
            std::process::abort();
        }
        // In this order, or the process could exit with the database still open here, and its log not folded in.
        drop(engine);
        drop(stopping);
    });
    thread.map(|_| handle).map_err(|error| Error::Unavailable(format!("the list's writer could not start: {error}")))
}

fn run(engine: &Engine, id: ListId, mut inbox: Inbox) {
    let handle = inbox.handle.clone();
    let host = &Node { engine, handle: &handle, queued: Cell::new(0), shown_before_turn: Cell::default() };
    let mut writer = match Writer::load(host, id) {
        Ok(writer) => writer,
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
    engine.change_registry(|lists| lists.by_slug.insert(writer.state.list.head().slug.clone(), handle.clone()));
    let _ = handle.0.load.set(Ok(()));

    let (mut log, what) = (ThrottledLog::default(), format!("writing to list {id}"));
    let (mut answered, mut gathering) = (0, Gathering::new());
    while !writer.waiting.is_empty() || inbox.wait(engine, &mut writer.waiting) {
        gathering.before_batch(answered, || inbox.take_in(&mut writer.waiting));
        host.shown_before_turn.set(handle.published().version);
        let turn = writer.take_turn(host);
        answered = *turn.as_ref().unwrap_or(&0);
        let is_gone = matches!(turn, Err(Error::Rejected(_)));
        if !is_gone {
            log.note(&what, &turn);
        }
        let Err(error) = turn else {
            if writer.is_due(host) {
                handle.0.nudge.notify_one();
            }
            if writer.state.list.due_window().is_some() && handle.0.tending.try_lock().is_ok() {
                let _runtime = inbox.runtime.enter();
                engine.tend_draws_of(id);
            }
            continue;
        };
        if is_gone {
            // The list has been deleted, or the database has gone back to before it was made.
            inbox.close(engine);
        }
        // Those still queued are refused too, so that they do not each wait out a database that is away. A retry
        // that those answers prompted gets a turn of its own.
        for queued in std::iter::from_fn(|| inbox.jobs.try_recv().ok()).take(host.queued.get()) {
            refuse(queued, &error);
        }
    }
    refuse(writer.kept_back, &Error::stopping());
}

struct Node<'a> {
    engine: &'a Engine,
    handle: &'a ListHandle,
    /// The length of the queue just before the last turn's answers went out.
    queued: Cell<usize>,
    shown_before_turn: Cell<Version>,
}

impl Host for Node<'_> {
    fn read<T>(&self, work: impl FnOnce(&Transaction<'_>) -> store::Result<T>) -> store::Result<T> {
        self.engine.0.store.read(work)
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction<'_>) -> store::Result<T>) -> store::Result<T> {
        self.engine.0.store.write(work)
    }

    fn now(&self) -> Time {
        self.engine.now()
    }

    fn random<const BYTES: usize>(&self) -> [u8; BYTES] {
        random()
    }

    fn can_text(&self) -> bool {
        self.engine.can_text()
    }

    fn publish(&self, state: &Loaded) {
        self.queued.set(self.handle.0.queue.max_capacity() - self.handle.0.queue.capacity());
        // A reader may have published something later during this turn. One that was there before the turn, and is
        // still ahead, is from a history that the database has lost.
        let is_later = |shown: &Arc<Loaded>| {
            shown.version.count > state.version.count && shown.version != self.shown_before_turn.get()
        };
        let own = Arc::new(state.clone());
        self.handle.0.published.rcu(|shown| shown.clone().filter(is_later).or_else(|| Some(own.clone())));
        self.handle.0.announcements.notify_waiters();
    }

    /// Only a server can draft an opening, and a command must not wait for ever for one to be started.
    fn room_to_wait(&self, list: &List) -> usize {
        if list.is_opening() && self.engine.0.secret.get().is_none() { 0 } else { self.engine.queue_bound() }
    }

    fn follow_up<'a>(
        &self,
        list: &List,
        changes: &Changes,
        answers: impl ExactSizeIterator<Item = &'a Result<Outcome>>,
        took: Duration,
    ) {
        let shared = &self.engine.0;
        shared.metrics.size.observe(answers.len() as f64);
        self.handle.count_batch(list, changes, answers);
        self.engine.homes().note_write(list.head());
        shared.metrics.commit_seconds.observe(took.as_secs_f64());
        if !changes.erased.is_empty()
            && let Err(error) = shared.store.purge()
        {
            tracing::warn!(%error, "erased values stay in the database's log for now");
        }
        for &channel in Channel::ALL {
            if changes.messages.iter().any(|message| message.channel == channel) {
                shared.new_messages[channel as usize].notify_one();
            }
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

    /// Does not wait. Says how many are waiting now.
    fn take_in(&mut self, waiting: &mut VecDeque<Job>) -> usize {
        while waiting.len() < BATCH_BOUND
            && let Ok(jobs) = self.jobs.try_recv()
        {
            waiting.extend(jobs);
        }
        waiting.len()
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
