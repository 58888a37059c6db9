//! Past capacity: turning away first what is cheapest to ask for again, so that enrollments keep their share.
//!
//! Pressure is how long work waits for a thread. A burst makes a queue that drains by itself, and only one that stands
//! is a reason to shed. Its length says little, since most of a backlog waits in clients and proxies, out of sight.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64};
use std::sync::{Arc, Weak};
use std::time::Duration;

use axum::http::Method;
use seatline_core::{ListId, PersonId};
use seatline_engine::Error;
use tokio::time::{Instant, sleep_until};

use crate::request::within_list;

const PROBE_EVERY: Duration = Duration::from_millis(4);
const PERIOD: Duration = Duration::from_millis(100);
/// A wait with fewer requests than this in its period is a hiccup of the machine, which shedding would not cure.
const CROWD: u32 = 128;
/// From this wait on, no student gets more than a share.
const SHARING: Duration = Duration::from_millis(25);
/// Requests a second. Nobody clicks faster.
const SHARE: u16 = 20;
/// Students are counted in this many slots, so at worst a few share one.
const SLOTS: usize = 1 << 16;

fn knob(name: &str, usual: u64) -> u64 {
    std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(usual)
}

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
    Search,
    Section,
    Schedule,
    SignIn,
}

impl Class {
    /// How far the level rises from the first request of a class being shed to the last.
    const SPAN: u32 = 1_000;
    const TOP: u32 = 4 * Self::SPAN;

    fn of(method: &Method, path: &str) -> Option<Self> {
        let Some((_, rest)) = within_list(path) else {
            return (method.is_safe() && path.starts_with("/status/")).then_some(Self::Schedule);
        };
        match (method.is_safe(), rest.split_once('/')) {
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
    fn follow(&mut self, Waits { least, mean }: Waits, period: Duration) {
        let ms = |name, usual| Duration::from_micros(knob(name, usual));
        self.standing = if least > ms("P_SHORT", 5_000) { self.standing + period } else { Duration::ZERO };
        let is_overloaded = match self.level {
            0 => self.standing >= ms("P_STAND", 800_000) || least >= ms("P_LONG", 150_000),
            _ => mean > ms("P_BUSY", 3_000),
        };
        if is_overloaded {
            (self.level, self.calm_periods) = ((self.level + knob("P_UP", 500) as u32).min(Class::TOP), 0);
        } else {
            self.calm_periods = self.calm_periods.saturating_add(1);
            self.level = self.level.saturating_sub(self.calm_periods.saturating_mul(knob("P_DOWN", 40) as u32));
        }
        if knob("P_LOG", 0) > 0 {
            eprintln!("least {least:?} mean {mean:?} level {}", self.level);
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
        tokio::spawn(probe(Arc::downgrade(&pressure.0)));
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
        let is_reached = |class| class as u32 * Class::SPAN + arrival.wrapping_mul(617) % Class::SPAN < level;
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

/// A timer that has gone off waits for a thread just as a request that has arrived does.
async fn time_waits() -> Waits {
    let (began, mut least, mut sum, mut count) = (Instant::now(), Duration::MAX, Duration::ZERO, 0);
    while count == 0 || began.elapsed() < PERIOD {
        let due = Instant::now() + PROBE_EVERY;
        sleep_until(due).await;
        let wait = due.elapsed();
        (least, sum, count) = (least.min(wait), sum + wait, count + 1);
    }
    Waits { least, mean: sum / count }
}

async fn probe(gauges: Weak<Gauges>) {
    let (mut valve, mut second, mut is_crowded) = (Valve::default(), Instant::now(), false);
    while let Some(gauges) = gauges.upgrade() {
        let began = Instant::now();
        // A quiet server is woken ten times a second and no more.
        let waits = if is_crowded {
            Some(time_waits().await)
        } else {
            sleep_until(began + PERIOD).await;
            None
        };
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
