//! Benchmarks that drive the release binary over loopback: `cargo bench --bench load -- signups [PEOPLE]`, `clients`,
//! `seats`, `console`, `imports`, `matching`, `cost [PERCENT]`, `term [STUDENTS]`, `draft [STUDENTS]`,
//! `opening [STUDENTS]`, `live [PAGES]` or `announcements [PEOPLE]`.
//!
//! Each prints its figures beside their targets, and exits with an error if it misses one.

mod announcements;
mod client;
mod clients;
mod console;
mod cost;
mod draft;
mod imports;
mod live;
mod matching;
#[path = "../../tests/seatline/harness/postgres.rs"]
mod postgres;
mod relay;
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
    let size = names.get(1).map(|size| size.parse()).transpose()?;
    match names.first().map_or("signups", String::as_str) {
        "signups" => signups::run(size).await,
        "clients" => clients::run().await,
        "opening" => draft::open_window(size).await,
        "matching" => matching::run(),
        "cost" => cost::run(size).await,
        "imports" => imports::run().await,
        "seats" => seats::run().await,
        "term" => term::run(size).await,
        "draft" => draft::run(size).await,
        "live" => live::run(size).await,
        "console" => console::run().await,
        "announcements" => announcements::run(size).await,
        other => {
            bail!(
                "there is no benchmark `{other}`; try `signups`, `clients`, `seats`, `matching`, `cost`, `term`, `draft`, `opening`, `live`, `imports`, `console` or `announcements`"
            )
        }
    }
}
