//! The open loop. Requests fall due at random instants along a curve, whatever has become of earlier ones, and each
//! is timed from when it was due. So a slow server cannot slow the load down and hide behind that.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tokio::sync::Notify;
use tokio::task::JoinSet;

use crate::http::{Connection, Request, Response};
use crate::tally::{Figures, Kind, Tally};
use crate::{Curve, Progress, Stage};

const TICK: Duration = Duration::from_millis(1);
pub(crate) const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
/// A server closes a connection that sits idle, and a request sent at that very moment would be lost.
const LONGEST_IDLE: Duration = Duration::from_secs(4);
const RETRY_AFTER: Duration = Duration::from_secs(1);
/// How long after the load writes of unknown outcome are still retried, with nothing else happening.
const SETTLING: Duration = Duration::from_secs(30);
const FAILING_SHARE: f64 = 0.9;
/// Of the calls that are made to fail, the share that reach the server first and lose only their answer.
const COMMITTED_SHARE: f64 = 1.0 / 3.0;
/// A client tries this often in a row before it gives up for a while.
const TRIES_AT_ONCE: u8 = 3;

/// What a scenario asks of the server, and makes of the answers.
pub(crate) trait Workload: 'static {
    type Call;
    const KINDS: &'static [Kind];

    /// An index into `KINDS`.
    fn next_kind(&mut self, dice: &mut Rng) -> usize;
    /// `None` if the scenario has run out of these.
    fn call(&mut self, kind: usize, dice: &mut Rng) -> Option<Self::Call>;
    /// Asked at every tick, for calls that something outside has prompted, each with its kind.
    fn prompted(&mut self, tally: &mut Tally) -> Vec<(usize, Self::Call)>;
    /// Whether there may yet be more of those.
    fn is_waiting(&self) -> bool;
    /// Writing the same call again must make the same request.
    fn write(&mut self, call: &Self::Call, request: &mut Request);
    /// Whether this is a right answer. A correct refusal is.
    fn read(&mut self, call: &Self::Call, response: Response<'_>) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    /// They are opened as they are needed.
    pub most_connections: usize,
    /// A request that has waited this long for a free connection is not sent, and counts as failed.
    pub timeout: Duration,
    pub seed: u64,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { most_connections: 1_024, timeout: Duration::from_secs(2), seed: 1 }
    }
}

struct Job<Call> {
    kind: usize,
    due: Instant,
    /// A new call is made up only as it is sent, from what is known by then.
    call: Option<Call>,
    injected_failures: u8,
}

struct Run<W: Workload> {
    workload: Rc<RefCell<W>>,
    curve: Curve,
    pacing: Pacing,
    dice: Rng,
    started: Instant,
    ready: VecDeque<Job<W::Call>>,
    later: BTreeMap<(Instant, u64), Job<W::Call>>,
    /// The last to have finished is the first to be woken, so that few connections do the work when few are needed.
    idle: Vec<Rc<Notify>>,
    connections: usize,
    tally: Tally,
}

pub(crate) async fn play<W: Workload>(
    stage: &Stage,
    workload: &Rc<RefCell<W>>,
    curve: &Curve,
    pacing: Pacing,
) -> Figures {
    let started = Instant::now();
    let shared = Rc::new(RefCell::new(Run {
        workload: workload.clone(),
        curve: curve.clone(),
        pacing,
        dice: Rng::with_seed(pacing.seed),
        started,
        ready: VecDeque::new(),
        later: BTreeMap::new(),
        idle: Vec::new(),
        connections: 0,
        tally: Tally::new(W::KINDS, curve.seconds(), stage.processes.clone()),
    }));
    let (mut workers, mut next_due, mut last_work) = (JoinSet::new(), Some(0.0), started);
    loop {
        let intended = Instant::now() + TICK;
        tokio::time::sleep_until(intended.into()).await;
        let (run, now) = (&mut *shared.borrow_mut(), Instant::now());
        if let Some(moment) = run.tally.tick(now - intended) {
            (stage.progress)(Progress::Load(moment, curve.seconds()));
        }
        next_due = next_due.and_then(|due| run.release_due(due, now));
        if run.release_prompted(now) || next_due.is_some() {
            last_work = now;
        }
        run.release_retries(now, next_due.is_none());
        for _ in 0..run.wake_idle().min(pacing.most_connections - run.connections) {
            run.connections += 1;
            workers.spawn_local(work(shared.clone(), Connection::new(&stage.api.origin)));
        }
        let is_quiet = run.ready.is_empty() && run.later.is_empty() && run.idle.len() == run.connections;
        if next_due.is_none() && (is_quiet && !workload.borrow().is_waiting() || now - last_work > SETTLING) {
            break;
        }
    }
    workers.shutdown().await;
    let run = &mut *shared.borrow_mut();
    run.tally.finish(run.connections, pacing.most_connections)
}

impl<W: Workload> Run<W> {
    /// Queues the requests that have fallen due, and says when the next will. The gaps are those of a Poisson process.
    fn release_due(&mut self, mut due: f64, now: Instant) -> Option<f64> {
        let elapsed = (now - self.started).as_secs_f64();
        while due <= elapsed {
            let Some(rate) = self.curve.rate_at(due) else {
                self.tally.end_of_load();
                return None;
            };
            let kind = self.workload.borrow_mut().next_kind(&mut self.dice);
            self.queue(kind, self.started + Duration::from_secs_f64(due), None);
            due -= (1.0 - self.dice.f64()).ln() / rate;
        }
        while let Some(job) = self.ready.front().filter(|job| now - job.due > self.pacing.timeout) {
            self.tally.failed(job.kind, "no connection came free".into());
            if let Some(job) = self.ready.pop_front() {
                self.retry_if_owed(job, now);
            }
        }
        Some(due)
    }

    fn release_prompted(&mut self, now: Instant) -> bool {
        let timed = self.tally.mails_timed();
        let prompted = self.workload.borrow_mut().prompted(&mut self.tally);
        let has_moved = !prompted.is_empty() || self.tally.mails_timed() > timed;
        prompted.into_iter().for_each(|(kind, call)| self.queue(kind, now, Some(call)));
        has_moved
    }

    fn queue(&mut self, kind: usize, due: Instant, call: Option<W::Call>) {
        self.tally.offered();
        self.ready.push_back(Job { kind, due, call, injected_failures: 0 });
    }

    /// Once the load is over nobody is kept waiting, other than for a server that has asked for a pause.
    fn release_retries(&mut self, now: Instant, is_over: bool) {
        while let Some(entry) = self.later.first_entry().filter(|entry| entry.key().0 <= now) {
            self.tally.offered();
            self.ready.push_back(entry.remove());
        }
        while let Some(entry) = self.later.last_entry().filter(|entry| is_over && entry.key().0 > now + RETRY_AFTER) {
            self.ready.push_back(Job { due: now, ..entry.remove() });
        }
    }

    /// Says how many jobs are left with no connection.
    fn wake_idle(&mut self) -> usize {
        let woken = self.ready.len().min(self.idle.len());
        self.idle.drain(self.idle.len() - woken..).for_each(|bell| bell.notify_one());
        self.ready.len() - woken
    }

    /// Writes the next request that is to reach the server, and says whether its answer is to be lost.
    fn next(&mut self, request: &mut Request) -> Option<(Job<W::Call>, bool)> {
        loop {
            let mut job = self.ready.pop_front()?;
            job.call = job.call.or_else(|| self.workload.borrow_mut().call(job.kind, &mut self.dice));
            let Some(call) = &job.call else { continue };
            let due = (job.due - self.started).as_secs_f64();
            let is_out = self.curve.outage.as_ref().is_some_and(|outage| outage.during.contains(&due));
            let fails = is_out && self.dice.f64() < FAILING_SHARE;
            if fails && self.dice.f64() >= COMMITTED_SHARE {
                self.inject_failure(job);
                continue;
            }
            self.workload.borrow_mut().write(call, request);
            return Some((job, fails));
        }
    }

    fn inject_failure(&mut self, job: Job<W::Call>) {
        self.tally.injected();
        let (now, failures) = (Instant::now(), job.injected_failures + 1);
        if failures < TRIES_AT_ONCE {
            self.tally.offered();
            return self.ready.push_back(Job { due: now, injected_failures: failures, ..job });
        }
        let longest = self.curve.outage.as_ref().map_or(0.0, |outage| outage.comeback_seconds);
        let pause = Duration::from_secs_f64(longest * (1.0 - self.dice.f64().sqrt()));
        self.postpone(job, now + pause);
    }

    fn postpone(&mut self, job: Job<W::Call>, due: Instant) {
        self.later.insert((due, self.dice.u64(..)), Job { due, injected_failures: 0, ..job });
    }

    /// A write is sent again, with its key, until its outcome is known.
    fn retry_if_owed(&mut self, job: Job<W::Call>, now: Instant) {
        if W::KINDS[job.kind].is_write && job.call.is_some() {
            self.postpone(job, now + RETRY_AFTER);
        }
    }

    fn finish(&mut self, job: Job<W::Call>, answer: std::io::Result<Response<'_>>) {
        let now = Instant::now();
        let is_right = |response| job.call.as_ref().is_some_and(|call| self.workload.borrow_mut().read(call, response));
        match answer {
            Ok(response) if is_right(response) => self.tally.succeeded(job.kind, now - job.due),
            Ok(Response { status: Response::IN_LINE, .. }) => self.ready.push_front(job),
            Ok(response) => {
                self.tally.failed(job.kind, describe(response));
                if response.status == 429 || response.status >= 500 {
                    self.retry_if_owed(job, now);
                }
            }
            Err(error) => {
                self.tally.failed(job.kind, error.kind().to_string());
                self.retry_if_owed(job, now);
            }
        }
    }
}

pub(crate) fn describe(Response { status, body }: Response<'_>) -> String {
    #[derive(serde::Deserialize)]
    struct Problem<'a> {
        code: &'a str,
    }
    serde_json::from_slice(body).map_or_else(|_| status.to_string(), |Problem { code }| format!("{status} {code:.40}"))
}

async fn work<W: Workload>(shared: Rc<RefCell<Run<W>>>, mut connection: Connection) {
    let bell = Rc::new(Notify::new());
    loop {
        let next = shared.borrow_mut().next(&mut connection.request);
        let Some((job, loses_answer)) = next else {
            shared.borrow_mut().idle.push(bell.clone());
            let since = Instant::now();
            bell.notified().await;
            if since.elapsed() > LONGEST_IDLE {
                connection.close();
            }
            continue;
        };
        let answer =
            tokio::time::timeout(ANSWER_TIMEOUT, connection.send()).await.unwrap_or_else(|late| Err(late.into()));
        match loses_answer {
            true => shared.borrow_mut().inject_failure(job),
            false => shared.borrow_mut().finish(job, answer),
        }
        shared.borrow_mut().tally.exchanged(connection.last_sizes());
    }
}
