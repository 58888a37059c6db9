//! Writing to a million people, while new guests go on signing up.

use std::io::{BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;
use tokio::time::sleep;

use crate::client::{Call, Connection};
use crate::relay::{Relay, TIMED};
use crate::report::{Report, median};
use crate::server::{Server, Site};

const PEOPLE: usize = 1_000_000;
const GROWTH_MEGABYTES: f64 = 50.0;
const CONFIRMATION_SECONDS: f64 = 2.0;
const BETWEEN_GUESTS: Duration = Duration::from_secs(1);
/// The run is given up if nothing arrives for this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub async fn run(people: Option<usize>) -> Result<()> {
    let (people, relay) = (people.unwrap_or(PEOPLE), Relay::start()?);
    let site = filled(people).await?;
    let server = site.serve_with(&["--smtp-url", &relay.url])?;
    // The first guest has the list loaded.
    confirmation_seconds(&server, &relay, 0).await?;
    let (before, started) = (server.megabytes()?, Instant::now());

    let announce = async {
        let body =
            r#"{"subject":"We open on Monday","body":"Hello {{ name }}, you are #{{ position }}.","kind":"service"}"#;
        let call = Call::new("POST /api/v1/lists/launch/announcements", &site.authorization, body, 201);
        Connection::open(&server.address).await?.send(&call).await?;
        anyhow::Ok(started.elapsed())
    };
    let sign_up = async {
        let (mut waits, mut most, mut progress) = (Vec::new(), before, (0, started));
        while relay.others() < people {
            waits.push(confirmation_seconds(&server, &relay, waits.len() + 1).await?);
            most = most.max(server.megabytes()?);
            if relay.others() > progress.0 {
                progress = (relay.others(), Instant::now());
            }
            ensure!(progress.1.elapsed() < PATIENCE, "the announcement stopped at {}", progress.0);
            sleep(BETWEEN_GUESTS).await;
        }
        Ok((waits, most))
    };
    let (answered, (waits, most)) = tokio::try_join!(announce, sign_up)?;

    let (mut report, seconds) = (Report::default(), started.elapsed().as_secs_f64());
    ensure!(relay.others() == people, "{} messages reached {people} people", relay.others());
    report.figure("Seconds to count the recipients and answer", answered.as_secs_f64());
    report.figure(&format!("Seconds to mail {people} people"), seconds);
    report.figure("MB before", before);
    report.at_most("MB of growth", most - before, GROWTH_MEGABYTES);
    let slowest = waits.iter().copied().fold(0.0, f64::max);
    report.at_most(&format!("Seconds for the slowest of {} confirmations", waits.len()), slowest, CONFIRMATION_SECONDS);
    report.figure("  For the median", median(waits));
    report.finish()
}

async fn filled(people: usize) -> Result<Site> {
    let site = Site::new(None)?;
    let body = r#"{"slug":"launch","name":"Launch","preset":"launch"}"#;
    let server = site.serve()?;
    Connection::open(&server.address)
        .await?
        .send(&Call::new("POST /api/v1/lists", &site.authorization, body, 201))
        .await?;
    drop(server);
    let mut file = BufWriter::new(NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR"))?);
    writeln!(file, "email,name")?;
    (0..people).try_for_each(|index| writeln!(file, "guest{index}@example.com,Guest {index}"))?;
    file.flush()?;
    site.run(&["import", "entries", &file.get_ref().path().to_string_lossy(), "--list", "launch"])?;
    Ok(site)
}

/// From sending the form to the relay's having the whole mail.
async fn confirmation_seconds(server: &Server, relay: &Relay, guest: usize) -> Result<f64> {
    let (address, started) = (format!("{TIMED}{guest}@example.org"), Instant::now());
    let call = Call::new("POST /l/launch/join", "", &format!(r#"{{"email":"{address}"}}"#), 202);
    Connection::open(&server.address).await?.send(&call).await?;
    loop {
        if let Some(arrival) = relay.arrival(&address) {
            return Ok((arrival - started).as_secs_f64());
        }
        ensure!(started.elapsed() < PATIENCE, "no confirmation came for {address}");
        sleep(Duration::from_millis(10)).await;
    }
}
