//! Past capacity: turning away first what is cheapest to ask for again, so that enrollments keep their share.
//!
//! Pressure is how long work waits for a thread. That, and not a rate, is what makes answers late, and it needs no
//! tuning to the machine.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU16, AtomicU32};
use std::sync::{Arc, Weak, mpsc};
use std::time::{Duration, Instant};

use axum::http::Method;
use seatline_core::{ListId, PersonId};
use seatline_engine::Error;
use tokio::runtime::Handle;

const PROBE_EVERY: Duration = Duration::from_millis(20);
/// A wait with fewer tasks queued than this is a hiccup of the machine, which shedding would not cure.
const CROWD: usize = 128;
/// From this wait on, no student gets more than a share.
const SHARING_MILLIS: u32 = 25;
/// Requests a second. Nobody clicks faster.
const SHARE: u16 = 20;
/// Students are counted in this many slots, so at worst a few share one.
const SLOTS: usize = 1 << 16;

#[derive(Clone)]
pub struct Pressure(Arc<Gauges>);

struct Gauges {
    wait_millis: AtomicU32,
    /// In this second.
    requests: Box<[AtomicU16]>,
}

/// The wait at which a request is turned away. Changes, staff and monitors never are.
fn tolerance_millis(method: &Method, route: &str) -> Option<u32> {
    match (method.is_safe(), route) {
        (true, "/api/v1/lists/{slug}/pools" | "/l/{slug}/catalog") => Some(150),
        (true, "/api/v1/lists/{slug}/pools/{code}" | "/l/{slug}/catalog/{code}") => Some(225),
        (true, "/api/v1/lists/{slug}/me" | "/l/{slug}/schedule" | "/status/{token}") => Some(300),
        (false, "/api/v1/lists/{slug}/sign-in") => Some(450),
        _ => None,
    }
}

impl Pressure {
    fn none() -> Self {
        let requests = std::iter::repeat_with(AtomicU16::default).take(SLOTS).collect();
        Self(Arc::new(Gauges { wait_millis: AtomicU32::new(0), requests }))
    }

    /// Watches the current runtime, from a thread outside it, for as long as it is kept.
    pub fn watch() -> std::io::Result<Self> {
        let (pressure, runtime) = (Self::none(), Handle::current());
        let gauges = Arc::downgrade(&pressure.0);
        std::thread::Builder::new().name("pressure".into()).spawn(move || probe(&gauges, &runtime))?;
        Ok(pressure)
    }

    pub fn wait(&self) -> Duration {
        Duration::from_millis(self.0.wait_millis.load(Relaxed).into())
    }

    pub fn sheds(&self, method: &Method, route: &str) -> bool {
        let wait = self.0.wait_millis.load(Relaxed);
        wait > 0 && tolerance_millis(method, route).is_some_and(|tolerance| wait >= tolerance)
    }

    /// Counts a signed-in student's request. While others are kept waiting, one who hammers is refused.
    pub fn admit(&self, list: ListId, student: PersonId) -> Result<(), Error> {
        let slot = &self.0.requests[(student.index() + list.index() * 7_919) % SLOTS];
        let is_within_share = slot.fetch_update(Relaxed, Relaxed, |count| (count < SHARE).then_some(count + 1)).is_ok();
        match is_within_share || self.0.wait_millis.load(Relaxed) < SHARING_MILLIS {
            true => Ok(()),
            false => Err(Error::TooFast(Duration::from_secs(1))),
        }
    }
}

/// Puts a task at the back of the runtime's queue, again and again, and times it. One that is still waiting counts.
fn probe(gauges: &Weak<Gauges>, runtime: &Handle) {
    let mut second = Instant::now();
    while let Some(gauges) = gauges.upgrade() {
        let (is_crowded, queued_at) = (runtime.metrics().global_queue_depth() >= CROWD, Instant::now());
        let waited = || if is_crowded { queued_at.elapsed().as_millis().try_into().unwrap_or(u32::MAX) } else { 0 };
        let (done, ran) = mpsc::channel::<()>();
        runtime.spawn(async move { drop(done) });
        while ran.recv_timeout(PROBE_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
            gauges.wait_millis.fetch_max(waited(), Relaxed);
        }
        gauges.wait_millis.store(waited(), Relaxed);
        if second.elapsed() >= Duration::from_secs(1) {
            gauges.requests.iter().for_each(|count| count.store(0, Relaxed));
            second = Instant::now();
        }
        std::thread::sleep(PROBE_EVERY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(wait_millis: u32) -> Pressure {
        let pressure = Pressure::none();
        pressure.0.wait_millis.store(wait_millis, Relaxed);
        pressure
    }

    #[test]
    fn searches_go_first_and_enrollments_never() {
        let routes =
            [("GET", "pools"), ("GET", "pools/{code}"), ("GET", "me"), ("POST", "sign-in"), ("POST", "entries")];
        let shed = |wait| {
            let routes =
                routes.map(|(method, rest)| (method.parse().unwrap(), format!("/api/v1/lists/{{slug}}/{rest}")));
            routes.map(|(method, route)| u8::from(at(wait).sheds(&method, &route)))
        };

        let expected = [[0, 0, 0, 0, 0], [1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [1, 1, 1, 1, 0]];
        assert_eq!([100, 200, 250, 400, 60_000].map(shed), expected);
    }

    #[test]
    fn one_who_hammers_is_refused_only_while_others_wait_and_others_are_not() {
        let admitted =
            |pressure: &Pressure, student| (0..100).filter(|_| pressure.admit(ListId::FIRST, student).is_ok()).count();
        let (calm, busy) = (at(0), at(50));

        assert_eq!((admitted(&calm, PersonId::FIRST), admitted(&busy, PersonId::FIRST)), (100, 20));
        assert!(busy.admit(ListId::FIRST, PersonId::from_index(1)).is_ok());
    }

    #[test]
    fn a_runtime_that_is_held_up_by_a_crowd_shows_pressure_until_it_has_caught_up() {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).build().unwrap();
        let (release, held) = mpsc::channel::<()>();
        runtime.spawn(async move { held.recv() });
        (0..4 * CROWD).for_each(|_| drop(runtime.spawn(async {})));
        let pressure = runtime.block_on(async { Pressure::watch() }).unwrap();
        let becomes = |sheds| {
            let is_so = || pressure.sheds(&Method::GET, "/l/{slug}/catalog") == sheds;
            (0..3_000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(10)), false).1)
        };

        assert!(becomes(true));
        drop(release);
        assert!(becomes(false));
    }
}
