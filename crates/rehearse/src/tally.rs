//! Counting and timing what becomes of requests.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use serde::Serialize;

use crate::process::{Process, own_cpu_seconds};

/// A long run's stretches are longer than a second, so that its charts have no more points than this.
const MOST_MOMENTS: f64 = 300.0;
/// A generator whose clock ticks this late, or whose thread is this busy, adds delays of its own.
const LATE: Duration = Duration::from_millis(100);
const BUSY_SHARE: f64 = 0.9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    /// For 99% of them.
    pub limit: Duration,
    pub is_write: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Latency {
    pub count: u64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct KindFigures {
    pub name: &'static str,
    pub limit_ms: f64,
    pub failed: u64,
    /// Of those that succeeded.
    pub latency: Latency,
}

/// One stretch of a run. Its counts are per second.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Moment {
    /// When it ended, from the start.
    pub seconds: f64,
    pub offered: f64,
    pub succeeded: f64,
    /// Those that succeeded within their kind's limit.
    pub in_time: f64,
    pub failed: f64,
    pub injected: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub server_megabytes: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub seconds: f64,
    pub succeeded: u64,
    /// By cause.
    pub failures: BTreeMap<String, u64>,
    /// Failures that the rehearsal caused on purpose, which count as neither.
    pub injected: u64,
    pub kinds: Vec<KindFigures>,
    /// From asking for a message until an SMTP server accepted it.
    pub mail: Latency,
    pub connections: usize,
    pub most_connections: usize,
    /// Of HTTP, headers included, for each request that was sent.
    pub bytes_per_request: f64,
    pub bytes_per_answer: f64,
    pub server_cpu_micros_per_request: Option<f64>,
    pub generator_cpu_micros_per_request: Option<f64>,
    /// The largest share of any one stretch for which the generator's thread was running.
    pub generator_busiest: Option<f64>,
    /// How late its clock ticked, at the 99th percentile.
    pub generator_lag_ms: f64,
    pub timeline: Vec<Moment>,
}

impl Figures {
    pub fn failed(&self) -> u64 {
        self.failures.values().sum()
    }

    pub fn was_limited_by_generator(&self) -> bool {
        self.generator_lag_ms > millis(LATE) || self.generator_busiest.is_some_and(|share| share > BUSY_SHARE)
    }
}

struct Timings(Histogram<u64>);

impl Default for Timings {
    fn default() -> Self {
        Self(Histogram::new(3).expect("three digits are within a histogram's precision"))
    }
}

impl Timings {
    fn add(&mut self, time: Duration) {
        // It grows to hold any value.
        let _ = self.0.record(time.as_micros() as u64);
    }

    fn latency(&self) -> Latency {
        let at = |share| self.0.value_at_quantile(share) as f64 / 1e3;
        Latency { count: self.0.len(), p50_ms: at(0.5), p99_ms: at(0.99), max_ms: at(1.0) }
    }
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

#[derive(Clone, Copy)]
struct Cpu {
    server: Option<f64>,
    generator: Option<f64>,
}

pub(crate) struct Tally {
    kinds: Vec<(Kind, Timings, u64)>,
    failures: BTreeMap<String, u64>,
    injected: u64,
    /// How many requests were sent, their bytes, and those of their answers.
    traffic: [usize; 3],
    mail: Timings,
    lag: Timings,
    processes: Vec<Process>,
    started: Instant,
    cpu_at_start: Cpu,
    /// With the requests that had been answered, when the last fell due.
    cpu_at_end: Option<(Cpu, u64)>,
    stretch_seconds: f64,
    /// Its counts are totals until it ends.
    stretch: (Moment, Timings),
    generator_cpu: Option<f64>,
    generator_busiest: Option<f64>,
    timeline: Vec<Moment>,
}

impl Cpu {
    fn of(processes: &[Process]) -> Self {
        let server = processes.iter().filter_map(|process| process.cpu_seconds()).reduce(|a, b| a + b);
        Self { server, generator: own_cpu_seconds() }
    }
}

impl Tally {
    pub fn new(kinds: &[Kind], seconds: f64, processes: Vec<Process>) -> Self {
        let cpu_at_start = Cpu::of(&processes);
        Self {
            kinds: kinds.iter().map(|kind| (*kind, Timings::default(), 0)).collect(),
            failures: BTreeMap::new(),
            injected: 0,
            traffic: [0; 3],
            mail: Timings::default(),
            lag: Timings::default(),
            processes,
            started: Instant::now(),
            cpu_at_start,
            cpu_at_end: None,
            stretch_seconds: (seconds / MOST_MOMENTS).ceil().max(1.0),
            stretch: Default::default(),
            generator_cpu: cpu_at_start.generator,
            generator_busiest: None,
            timeline: Vec::new(),
        }
    }

    pub fn offered(&mut self) {
        self.stretch.0.offered += 1.0;
    }

    pub fn exchanged(&mut self, (sent, received): (usize, usize)) {
        let [count, requests, answers] = self.traffic;
        self.traffic = [count + 1, requests + sent, answers + received];
    }

    pub fn succeeded(&mut self, kind: usize, took: Duration) {
        let ((kind, timings, _), (moment, recent)) = (&mut self.kinds[kind], &mut self.stretch);
        timings.add(took);
        recent.add(took);
        moment.succeeded += 1.0;
        moment.in_time += f64::from(took <= kind.limit);
    }

    pub fn failed(&mut self, kind: usize, cause: String) {
        self.kinds[kind].2 += 1;
        *self.failures.entry(cause).or_default() += 1;
        self.stretch.0.failed += 1.0;
    }

    pub fn injected(&mut self) {
        self.injected += 1;
        self.stretch.0.injected += 1.0;
    }

    pub fn mailed(&mut self, took: Duration) {
        self.mail.add(took);
    }

    pub fn mails_timed(&self) -> u64 {
        self.mail.0.len()
    }

    fn successes(&self) -> u64 {
        self.kinds.iter().map(|(_, timings, _)| timings.0.len()).sum()
    }

    pub fn end_of_load(&mut self) {
        self.cpu_at_end = Some((Cpu::of(&self.processes), self.successes()));
    }

    /// Notes how late a tick came, and gives the stretch that it ends, if it ends one.
    pub fn tick(&mut self, late: Duration) -> Option<&Moment> {
        self.lag.add(late);
        let seconds = self.started.elapsed().as_secs_f64();
        if seconds < (self.timeline.len() + 1) as f64 * self.stretch_seconds {
            return None;
        }
        let length = seconds - self.timeline.last().map_or(0.0, |last| last.seconds);
        if length < self.stretch_seconds / 2.0 {
            return None;
        }
        let (counts, timings) = std::mem::take(&mut self.stretch);
        let (latency, before) = (timings.latency(), std::mem::replace(&mut self.generator_cpu, own_cpu_seconds()));
        let busy = self.generator_cpu.zip(before).map(|(now, before)| (now - before) / length);
        self.generator_busiest = busy.into_iter().chain(self.generator_busiest).reduce(f64::max);
        self.timeline.push(Moment {
            seconds,
            offered: counts.offered / length,
            succeeded: counts.succeeded / length,
            in_time: counts.in_time / length,
            failed: counts.failed / length,
            injected: counts.injected / length,
            p50_ms: latency.p50_ms,
            p99_ms: latency.p99_ms,
            server_megabytes: self.processes.first().and_then(|server| server.megabytes()),
        });
        self.timeline.last()
    }

    pub fn finish(&mut self, connections: usize, most_connections: usize) -> Figures {
        let (end, answered) = self.cpu_at_end.unwrap_or_else(|| (Cpu::of(&self.processes), self.successes()));
        let each = |end: Option<f64>, start: Option<f64>| Some((end? - start?) * 1e6 / answered.max(1) as f64);
        let figures = |(kind, timings, failed): &(Kind, Timings, u64)| KindFigures {
            name: kind.name,
            limit_ms: millis(kind.limit),
            failed: *failed,
            latency: timings.latency(),
        };
        Figures {
            seconds: self.started.elapsed().as_secs_f64(),
            succeeded: self.successes(),
            failures: std::mem::take(&mut self.failures),
            injected: self.injected,
            kinds: self.kinds.iter().map(figures).collect(),
            mail: self.mail.latency(),
            connections,
            most_connections,
            bytes_per_request: self.traffic[1] as f64 / self.traffic[0].max(1) as f64,
            bytes_per_answer: self.traffic[2] as f64 / self.traffic[0].max(1) as f64,
            server_cpu_micros_per_request: each(end.server, self.cpu_at_start.server),
            generator_cpu_micros_per_request: each(end.generator, self.cpu_at_start.generator),
            generator_busiest: self.generator_busiest,
            generator_lag_ms: self.lag.latency().p99_ms,
            timeline: std::mem::take(&mut self.timeline),
        }
    }
}
