//! Whether cost follows the work: each case at its size and at ten times that, on SQLite, while people sign up to
//! another list of the same site.

mod api;
mod cases;

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use self::api::Api;
use self::cases::Case;
use crate::report::{Report, median};
use crate::server::{Server, Site};

const ROUNDS: usize = 3;
const MOST_TIMES_THE_COST: f64 = 15.0;
const LONGEST_SIGNUP_MS: f64 = 250.0;
const BETWEEN_SIGNUPS: Duration = Duration::from_millis(10);

/// In milliseconds.
struct Cost {
    elapsed: f64,
    cpu: f64,
    slowest_signup: f64,
}

/// Every size is scaled by `percent`.
pub async fn run(percent: Option<usize>) -> Result<()> {
    let mut report = Report::default();
    for case in Case::ALL {
        let size = (case.size() * percent.unwrap_or(100) / 100).max(1);
        let (small, large) = (measure(case, size).await?, measure(case, 10 * size).await?);
        println!("{}", case.name());
        report.figure(&format!("  at {size}, ms"), small.elapsed);
        report.figure(&format!("  at {}, ms", 10 * size), large.elapsed);
        report.at_most("  ratio", large.elapsed / small.elapsed, MOST_TIMES_THE_COST);
        report.at_most("  ratio of the server's CPU time", large.cpu / small.cpu, MOST_TIMES_THE_COST);
        let slowest = small.slowest_signup.max(large.slowest_signup);
        report.at_most("  slowest signup on another list, ms", slowest, LONGEST_SIGNUP_MS);
    }
    report.finish()
}

/// The median of the rounds, and the slowest signup in any of them.
async fn measure(case: Case, size: usize) -> Result<Cost> {
    let site = Site::new(None)?;
    let server = site.serve()?;
    let other = Api::create(&site, &server, "other", "launch").await?;
    let (mut list, mut costs) = (None, Vec::new());
    for round in 0..ROUNDS {
        let (api, entries) = match list.take().filter(|_| case.can_be_repeated()) {
            Some(prepared) => prepared,
            None => {
                let api = Api::create(&site, &server, &format!("round-{round}"), case.preset()).await?;
                let entries = case.prepare(&api, size).await?;
                (api, entries)
            }
        };
        costs.push(beside_signups(&server, &other, case.run(&api, size, &entries, round)).await?);
        list = Some((api, entries));
    }
    Ok(Cost {
        elapsed: median(costs.iter().map(|cost| cost.elapsed)),
        cpu: median(costs.iter().map(|cost| cost.cpu)),
        slowest_signup: costs.iter().map(|cost| cost.slowest_signup).fold(0.0, f64::max),
    })
}

async fn beside_signups(server: &Server, other: &Api, work: impl Future<Output = Result<()>>) -> Result<Cost> {
    let (is_done, cpu_before) = (Cell::new(false), server.cpu_seconds_by_thread()?);
    let timed = async {
        let started = Instant::now();
        let result = work.await;
        is_done.set(true);
        result.map(|()| started.elapsed())
    };
    let signups = async {
        let mut slowest = Duration::ZERO;
        while !is_done.get() {
            let sent = Instant::now();
            other.post("/entries", json!({"name": "Guest"})).await?;
            slowest = slowest.max(sent.elapsed());
            tokio::time::sleep(BETWEEN_SIGNUPS).await;
        }
        Ok(slowest)
    };
    let (elapsed, slowest) = tokio::try_join!(timed, signups)?;
    let threads = server.cpu_seconds_by_thread()?;
    let cpu: f64 = threads.iter().map(|(thread, seconds)| seconds - cpu_before.get(thread).unwrap_or(&0.0)).sum();
    Ok(Cost { elapsed: elapsed.as_secs_f64() * 1e3, cpu: cpu * 1e3, slowest_signup: slowest.as_secs_f64() * 1e3 })
}
