//! Finding the highest rate that meets every limit.

use anyhow::{Result, ensure};
use seatline_rehearse::enrollment::Mix;
use seatline_rehearse::{Curve, Figures, Pacing, Report};

use crate::report::median;
use crate::stages::Contender;

/// An excess of a few percent builds a queue that is past the limits within this long.
const PROBE_SECONDS: f64 = 10.0;
pub const CONNECTIONS: usize = 1_024;
const ROUNDS: usize = 3;
/// The search ends once a rate that holds and one that does not are this close.
const PRECISION: f64 = 1.06;
/// Mail may wait 900 seconds after a peak of 900. A backlog of more than the time served would grow past that.
const LONGEST_MAIL_MS: f64 = PROBE_SECONDS * 1e3;

/// Medians of the rounds.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub rate: f64,
    pub server_micros: f64,
    pub generator_micros: f64,
    pub connections: f64,
}

impl Contender {
    pub async fn play(&self, steps: &[(f64, f64)], mix: Mix, most_connections: usize) -> Result<Figures> {
        let pacing =
            Pacing { seed: u64::from_le_bytes(seatline_engine::random()), most_connections, ..Pacing::default() };
        Ok(self.term.play(&Curve::steps(steps), mix, pacing).await?)
    }

    async fn holds(&self, rate: f64, mix: Mix) -> Result<Option<Capacity>> {
        let figures = self.play(&[(rate, PROBE_SECONDS)], mix, CONNECTIONS).await?;
        let found = Capacity {
            rate,
            server_micros: figures.server_cpu_micros_per_request.unwrap_or(f64::NAN),
            generator_micros: figures.generator_cpu_micros_per_request.unwrap_or(f64::NAN),
            connections: figures.connections as f64,
        };
        let has_mailed = figures.mail.max_ms <= LONGEST_MAIL_MS && self.term.mails_owed() == 0;
        let report = Report::new(String::new(), figures).with(self.term.judge_seats());
        let missed = report.checks.iter().find(|check| !check.passed);
        let missed = missed.map(|check| format!("{}: {}", check.name, check.measured));
        let missed = missed.or((!has_mailed).then(|| "mail falls behind".into()));
        let verdict = missed.as_deref().unwrap_or("holds");
        eprintln!("  {}: {rate:.0} a second, {:.0} µs each: {verdict}", self.name, found.server_micros);
        Ok(missed.is_none().then_some(found))
    }

    /// Strides from `rate` until the verdict turns, and then halves the gap.
    async fn highest(&self, mut rate: f64, stride: f64, mix: Mix) -> Result<Capacity> {
        let (mut held, mut failed) = (None, None);
        loop {
            match self.holds(rate, mix).await? {
                Some(found) => held = Some(found),
                None => failed = Some(rate),
            }
            rate = match (held, failed) {
                (Some(held), Some(failed)) if failed / held.rate <= PRECISION => return Ok(held),
                (Some(held), Some(failed)) => (held.rate * failed).sqrt(),
                (Some(_), None) => rate * stride,
                (None, _) => rate / stride,
            };
            ensure!(rate > 100.0, "{} holds at no rate", self.name);
        }
    }
}

/// The contenders take turns in each round, so that a slow spell of the machine falls on them all. Each comes with its
/// mix, and a rate to start from.
pub async fn compare<const N: usize>(contenders: [(&Contender, Mix, f64); N]) -> Result<[Capacity; N]> {
    let mut found: [Vec<Capacity>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((contender, mix, guess), found) in contenders.iter().zip(&mut found) {
            let (from, stride) =
                found.last().map_or((*guess, PRECISION * PRECISION - 0.002), |last| (last.rate, PRECISION - 0.001));
            found.push(contender.highest(from, stride, *mix).await?);
        }
    }
    Ok(found.map(|rounds| {
        let of = |figure: fn(&Capacity) -> f64| median(rounds.iter().map(figure));
        Capacity {
            rate: of(|it| it.rate),
            server_micros: of(|it| it.server_micros),
            generator_micros: of(|it| it.generator_micros),
            connections: of(|it| it.connections),
        }
    }))
}
