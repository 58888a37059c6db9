//! Past capacity: turning away first what is cheapest to ask for again, so that enrollments keep their share.
//!
//! Pressure is how long work waits for a thread. A burst makes a queue that drains by itself, and only one that stands
//! is a reason to shed. Its length says little, since most of a backlog waits in clients and proxies, out of sight.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use axum::http::Method;
use seatline_core::{ListId, PersonId};
use seatline_engine::Error;
use tokio::runtime::Handle;

use crate::request::within_list;

const PROBE_EVERY: Duration = Duration::from_millis(8);
const PERIOD: Duration = Duration::from_millis(100);
/// A wait with fewer requests than this in its period is a hiccup of the machine, which shedding would not cure.
const CROWD: u32 = 128;
/// From this wait on, no student gets more than a share.
const SHARING: Duration = Duration::from_millis(25);
/// Requests a second. Nobody clicks faster.
const SHARE: u16 = 20;
/// Students are counted in this many slots, so at worst a few share one.
const SLOTS: usize = 1 << 16;

#[derive(Clone)]
pub struct Pressure(Arc<Gauges>);

struct Gauges {
    /// The least in the last period.
    wait_micros: AtomicU64,
    level: AtomicU32,
    arrivals: AtomicU32,
    shed: AtomicU64,
    /// In this second.
    requests: Box<[AtomicU16]>,
}

/// In the order in which they are turned away. Changes, staff and monitors never are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Planning,
    Search,
    Section,
    Schedule,
    SignIn,
}

impl Class {
    /// How far the level rises from the first request of a class being shed to the last.
    const SPAN: u32 = 1_000;
    const TOP: u32 = 4 * Self::SPAN;

    /// The level at which a request is shed, given its place in the span. A plan can cost as much as a thousand searches,
    /// so all planning goes at once.
    fn level(self, place: u32) -> u32 {
        (self as u32).checked_sub(1).map_or(0, |rank| rank * Self::SPAN + place)
    }

    fn of(method: &Method, path: &str) -> Option<Self> {
        let Some((_, rest)) = within_list(path) else {
            return (method.is_safe() && path.starts_with("/status/")).then_some(Self::Schedule);
        };
        match (method.is_safe(), rest.split_once('/')) {
            _ if matches!((method.is_safe(), rest), (true, "plan") | (false, "me/plans")) => Some(Self::Planning),
            (true, None) if matches!(rest, "pools" | "catalog") => Some(Self::Search),
            (true, Some(("pools" | "catalog", code))) if !code.contains('/') => Some(Self::Section),
            (true, None) if matches!(rest, "me" | "schedule") => Some(Self::Schedule),
            (false, None) if rest == "sign-in" && path.starts_with("/api/") => Some(Self::SignIn),
            _ => None,
        }
    }
}

/// The waits of one period.
#[derive(Clone, Copy)]
struct Waits {
    least: Duration,
    mean: Duration,
}

/// Decides how much to shed.
#[derive(Default)]
struct Valve {
    level: u32,
    /// For how long the queue has not been short.
    standing: Duration,
    calm_periods: u32,
}

impl Valve {
    /// The mean wait that is a queue, and not only threads taking turns on a core.
    const QUEUE: Duration = Duration::from_millis(12);
    /// The same once a whole class is shed, when each request that waits is far less work.
    const QUEUE_WHILE_SHEDDING: Duration = Duration::from_millis(3);
    /// A queue is a burst until it has stood for this long, or even its shortest wait is too long to leave it.
    const STANDING: Duration = Duration::from_secs(2);
    const TOO_LONG: Duration = Duration::from_millis(150);
    /// The level rises by the first in each period, and falls by the second, then by twice that, and so on.
    const RISE: u32 = 250;
    const FALL: u32 = 60;

    fn follow(&mut self, Waits { least, mean }: Waits, period: Duration) {
        let has_queue = mean > if self.level < Class::SPAN { Self::QUEUE } else { Self::QUEUE_WHILE_SHEDDING };
        self.standing = if has_queue { self.standing + period } else { Duration::ZERO };
        if has_queue && (self.level > 0 || self.standing >= Self::STANDING || least >= Self::TOO_LONG) {
            (self.level, self.calm_periods) = ((self.level + Self::RISE).min(Class::TOP), 0);
        } else {
            self.calm_periods = self.calm_periods.saturating_add(1);
            self.level = self.level.saturating_sub(self.calm_periods.saturating_mul(Self::FALL));
        }
    }
}

impl Pressure {
    fn none() -> Self {
        let requests = std::iter::repeat_with(AtomicU16::default).take(SLOTS).collect();
        let (wait_micros, level, arrivals, shed) = Default::default();
        Self(Arc::new(Gauges { wait_micros, level, arrivals, shed, requests }))
    }

    /// Watches the current runtime for as long as it is kept.
    pub fn watch() -> Self {
        let pressure = Self::none();
        let (gauges, runtime) = (Arc::downgrade(&pressure.0), Handle::current());
        if let Err(error) = thread::Builder::new().name("pressure".into()).spawn(move || probe(&gauges, &runtime)) {
            tracing::error!(%error, "nothing will be shed past capacity, as no thread could be started");
        }
        pressure
    }

    pub fn wait(&self) -> Duration {
        Duration::from_micros(self.0.wait_micros.load(Relaxed))
    }

    /// Since the process began.
    pub fn shed(&self) -> u64 {
        self.0.shed.load(Relaxed)
    }

    /// Asked once for every request, and before it is routed where that can be.
    pub fn sheds(&self, method: &Method, path: &str) -> bool {
        let (arrival, level) = (self.0.arrivals.fetch_add(1, Relaxed), self.0.level.load(Relaxed));
        // A stride that shares no factor with the span spreads those of a class that are let in evenly.
        let is_reached = |class: Class| class.level(arrival.wrapping_mul(617) % Class::SPAN) < level;
        let sheds = level > 0 && Class::of(method, path).is_some_and(is_reached);
        if sheds {
            self.0.shed.fetch_add(1, Relaxed);
        }
        sheds
    }

    /// Counts a signed-in student's request. While others are kept waiting, one who hammers is refused.
    pub fn admit(&self, list: ListId, student: PersonId) -> Result<(), Error> {
        let slot = &self.0.requests[(student.index() + list.index() * 7_919) % SLOTS];
        let is_within_share = slot.fetch_update(Relaxed, Relaxed, |count| (count < SHARE).then_some(count + 1)).is_ok();
        if is_within_share || self.wait() < SHARING && self.0.level.load(Relaxed) == 0 {
            Ok(())
        } else {
            Err(Error::TooFast(Duration::from_secs(1)))
        }
    }
}

/// A task that comes from outside the runtime goes to the back of its queue. One that a timer wakes would go first.
fn time_waits(runtime: &Handle) -> Waits {
    let (began, mut least, mut sum, mut count) = (Instant::now(), Duration::MAX, Duration::ZERO, 0);
    while count == 0 || began.elapsed() < PERIOD {
        let (queued, (tell, told)) = (Instant::now(), mpsc::sync_channel(1));
        runtime.spawn(async move { tell.send(queued.elapsed()) });
        let wait = told.recv().unwrap_or_default();
        (least, sum, count) = (least.min(wait), sum + wait, count + 1);
        thread::sleep(PROBE_EVERY);
    }
    Waits { least, mean: sum / count }
}

fn probe(gauges: &Weak<Gauges>, runtime: &Handle) {
    let (mut valve, mut second, mut is_crowded) = (Valve::default(), Instant::now(), false);
    while let Some(gauges) = gauges.upgrade() {
        let began = Instant::now();
        // A quiet server is woken ten times a second and no more.
        let waits = is_crowded.then(|| time_waits(runtime));
        thread::sleep(PERIOD.saturating_sub(began.elapsed()));
        is_crowded = gauges.arrivals.swap(0, Relaxed) >= CROWD;
        let waits = waits.filter(|_| is_crowded).unwrap_or(Waits { least: Duration::ZERO, mean: Duration::ZERO });
        valve.follow(waits, began.elapsed());
        gauges.wait_micros.store(waits.least.as_micros() as u64, Relaxed);
        gauges.level.store(valve.level, Relaxed);
        if second.elapsed() >= Duration::from_secs(1) {
            gauges.requests.iter().for_each(|count| count.store(0, Relaxed));
            second = Instant::now();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(valve: &mut Valve, millis: u64, periods: usize) -> u32 {
        let wait = Duration::from_millis(millis);
        (0..periods).for_each(|_| valve.follow(Waits { least: wait, mean: wait }, PERIOD));
        valve.level
    }

    #[test]
    fn a_burst_sheds_nothing_and_a_standing_queue_sheds_until_it_has_gone() {
        let mut valve = Valve::default();
        for _ in 0..5 {
            assert_eq!((follow(&mut valve, 30, 15), follow(&mut valve, 0, 1)), (0, 0));
        }
        assert_eq!(follow(&mut valve, 30, 40), Class::TOP);
        assert_eq!(follow(&mut valve, 0, 20), 0);
    }

    #[test]
    fn planning_goes_first_then_searches_and_changes_never() {
        let pressure = Pressure::none();
        let shed = |level, method: Method, path| {
            pressure.0.level.store(level, Relaxed);
            (0..Class::SPAN).filter(|_| pressure.sheds(&method, path)).count()
        };
        assert_eq!(shed(1, Method::GET, "/l/fall/plan"), 1_000);
        assert_eq!(shed(1, Method::POST, "/api/v1/lists/fall/me/plans"), 1_000);
        assert_eq!(shed(250, Method::GET, "/l/fall/catalog"), 250);
        assert_eq!(shed(1_000, Method::GET, "/api/v1/lists/fall/pools/101"), 0);
        assert_eq!(shed(Class::TOP, Method::GET, "/api/v1/lists/fall/me"), 1_000);
        for path in ["/api/v1/lists/fall/entries", "/l/fall/cart", "/l/fall/schedule", "/l/fall/sign-in"] {
            assert_eq!(shed(Class::TOP, Method::POST, path), 0, "{path}");
        }
        assert_eq!(shed(Class::TOP, Method::GET, "/staff/lists/fall/live"), 0);
    }

    #[test]
    fn a_queue_of_tasks_is_seen_by_the_probe() {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).build().unwrap();
        (0..30).for_each(|_| drop(runtime.spawn(async { thread::sleep(Duration::from_millis(10)) })));

        assert!(time_waits(runtime.handle()).mean >= Duration::from_millis(20));
    }
}
