//! Benchmarks that drive the release binary over loopback: `cargo bench --bench load -- signups`, `seats`, `console`,
//! `matching`, `term [STUDENTS]`, `draft [STUDENTS]` or `live [PAGES]`.
//!
//! Each prints its figures beside their targets, and exits with an error if it misses one.

mod client;
mod console;
mod draft;
mod live;
mod matching;
#[path = "../../tests/seatline/harness/postgres.rs"]
#[allow(dead_code, reason = "the tests use more of it")]
mod postgres;
mod report;
mod schedules;
mod seats;
mod server;
mod signups;
mod term;

use anyhow::{Result, bail};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(4_096)?;
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    match names.first().map_or("signups", String::as_str) {
        "signups" => signups::run().await,
        "matching" => matching::run(),
        "seats" => seats::run().await,
        "term" => term::run(names.get(1).map(|students| students.parse()).transpose()?).await,
        "draft" => draft::run(names.get(1).map(|students| students.parse()).transpose()?).await,
        "live" => live::run(names.get(1).map(|pages| pages.parse()).transpose()?).await,
        "console" => console::run().await,
        other => {
            bail!(
                "there is no benchmark `{other}`; try `signups`, `seats`, `matching`, `term`, `draft`, `live` or `console`"
            )
        }
    }
}
