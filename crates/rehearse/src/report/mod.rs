//! A rehearsal's verdict: as a table, as JSON, and as one HTML file.

mod chart;
mod page;

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::tally::Latency;
use crate::{Figures, Stage};

const LEAST_SUCCESS: f64 = 0.999;

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: String,
    pub measured: String,
    pub limit: String,
    pub passed: bool,
}

impl Check {
    pub fn new(name: impl Into<String>, measured: impl Into<String>, limit: impl Into<String>, passed: bool) -> Self {
        Self { name: name.into(), measured: measured.into(), limit: limit.into(), passed }
    }

    pub(crate) fn none(name: &str, count: usize) -> Self {
        Self::new(name, grouped(count as f64), "none", count == 0)
    }

    /// An audit of nothing proves nothing, and so fails.
    pub(crate) fn none_of(name: &str, count: usize, total: usize) -> Self {
        Self::new(
            name,
            format!("{} of {}", grouped(count as f64), grouped(total as f64)),
            "none",
            count == 0 && total > 0,
        )
    }

    fn within(name: String, count: u64, measured_ms: f64, limit_ms: f64) -> Self {
        let measured = if count == 0 { "none succeeded".into() } else { duration(measured_ms) };
        Self::new(name, measured, format!("at most {}", duration(limit_ms)), count > 0 && measured_ms <= limit_ms)
    }

    /// `None` if no mail was owed.
    fn of_mail(arrived: &Latency, limit: Duration, missing: usize) -> Option<[Self; 2]> {
        let owed = missing + arrived.count as usize;
        let wait =
            Self::within("Longest wait for a mail".into(), arrived.count, arrived.max_ms, limit.as_secs_f64() * 1e3);
        (owed > 0).then(|| [wait, Self::none_of("Mails that never came", missing, owed)])
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub title: String,
    pub passed: bool,
    /// Then a failure may be the generator's, and says little about the server.
    pub limited_by_generator: bool,
    pub checks: Vec<Check>,
    pub notes: Vec<String>,
    pub figures: Figures,
}

impl Report {
    /// Judges what every scenario is held to: how many requests succeed, and how quickly.
    pub fn new(title: String, figures: Figures) -> Self {
        let share = figures.succeeded as f64 / (figures.succeeded + figures.failed()).max(1) as f64;
        let measured = format!("{:.3}% of {}", share * 100.0, grouped((figures.succeeded + figures.failed()) as f64));
        let success = Check::new("Requests that succeeded", measured, "at least 99.9%", share >= LEAST_SUCCESS);
        Self::unjudged(title, figures).with([success]).with_latencies()
    }

    pub(crate) fn unjudged(title: String, figures: Figures) -> Self {
        let (limited_by_generator, notes) = (figures.was_limited_by_generator(), notes(&figures));
        Self { title, passed: true, limited_by_generator, checks: Vec::new(), notes, figures }
    }

    pub(crate) fn with_latencies(self) -> Self {
        let tried = self.figures.kinds.iter().filter(|kind| kind.latency.count + kind.failed > 0);
        let latencies = Vec::from_iter(tried.map(|kind| {
            Check::within(format!("{}, p99", kind.name), kind.latency.count, kind.latency.p99_ms, kind.limit_ms)
        }));
        self.with(latencies)
    }

    #[must_use]
    pub fn with(mut self, checks: impl IntoIterator<Item = Check>) -> Self {
        self.checks.extend(checks);
        self.passed = self.checks.iter().all(|check| check.passed);
        self
    }

    pub(crate) fn with_mail(mut self, stage: &Stage, limit: Duration, missing: usize) -> Self {
        if stage.mail.is_none() {
            self.note("The server sends nothing to the rehearsal's addresses, so mail was not timed.");
            return self;
        }
        let Some(checks) = Check::of_mail(&self.figures.mail, limit, missing) else {
            self.note("Nothing that was asked called for a mail, so mail was not timed.");
            return self;
        };
        self.with(checks)
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn html(&self) -> String {
        page::Page::of(self).to_string()
    }
}

fn notes(figures: &Figures) -> Vec<String> {
    let generator = figures.was_limited_by_generator().then(|| {
        let busy = figures.generator_busiest.map(|share| format!("its thread was up to {:.0}% busy, and ", share * 100.0));
        format!(
            "The generator itself was the limit: {}its clock ran {} late. Run it on cores of its own, or lower the rate.",
            busy.unwrap_or_default(),
            duration(figures.generator_lag_ms)
        )
    });
    let causes = figures.failures.iter().map(|(cause, count)| format!("{} × {cause}", grouped(*count as f64)));
    let failures = causes.reduce(|all, next| format!("{all}; {next}")).map(|causes| format!("Failures: {causes}."));
    let injected = (figures.injected > 0).then(|| {
        format!("{} calls were made to fail on purpose, and are counted apart.", grouped(figures.injected as f64))
    });
    let cpu =
        figures.server_cpu_micros_per_request.map(|micros| format!("The server used {micros:.0} µs of CPU a request."));
    let [used, most] = [figures.connections, figures.most_connections].map(|count| grouped(count as f64));
    let connections = format!("It took {used} of up to {most} connections.");
    let [request, answer] = [figures.bytes_per_request, figures.bytes_per_answer].map(grouped);
    let bytes = format!("On average a request was {request} bytes, and its answer {answer}.");
    [generator, failures, injected, cpu, Some(bytes), Some(connections)].into_iter().flatten().collect()
}

pub(crate) fn grouped(number: f64) -> String {
    let digits = format!("{number:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

fn duration(millis: f64) -> String {
    match millis {
        ..10.0 => format!("{millis:.1} ms"),
        ..10_000.0 => format!("{} ms", grouped(millis)),
        _ => format!("{} s", grouped(millis / 1e3)),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            |text: fn(&Check) -> &String| self.checks.iter().map(|it| text(it).chars().count()).max().unwrap_or(0);
        let (names, figures) = (width(|check| &check.name), width(|check| &check.measured));
        writeln!(formatter, "{}\n", self.title)?;
        for Check { name, measured, limit, passed } in &self.checks {
            writeln!(
                formatter,
                "{}  {name:names$}  {measured:>figures$}  {limit}",
                if *passed { "pass" } else { "FAIL" }
            )?;
        }
        writeln!(formatter, "\n{}\n", self.notes.join("\n"))?;
        write!(formatter, "{}", if self.passed { "It held." } else { "It did not hold." })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_is_judged_only_if_some_was_owed() {
        let verdicts = |count, missing| {
            let arrived = Latency { count, max_ms: 20.0, ..Latency::default() };
            Check::of_mail(&arrived, Duration::from_secs(1), missing).map(|checks| checks.map(|check| check.passed))
        };

        assert_eq!(verdicts(0, 0), None);
        assert_eq!(verdicts(0, 1), Some([false, false]));
        assert_eq!(verdicts(5, 1), Some([true, false]));
        assert_eq!(verdicts(5, 0), Some([true, true]));
    }
}
