//! Guests' pages kept live while the line moves.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{sleep, timeout};

use crate::client::{Call, Connection, between};
use crate::report::{Report, median};
use crate::server::Site;

const PAGES: usize = 5_000;
const MOVES: usize = 20;
const TIMEOUT: Duration = Duration::from_secs(60);
const IDLE: Duration = Duration::from_secs(16);
const LIST: &str = "/api/v1/lists/door";

/// Reports the position on each page that its guest is sent, until the stream ends.
async fn watch(mut stream: TcpStream, guest: usize, positions: mpsc::UnboundedSender<(usize, usize)>) -> Result<()> {
    let mut unread = Vec::new();
    while stream.read_buf(&mut unread).await? > 0 {
        let Some(end) = unread.windows(2).rposition(|bytes| bytes == b"\n\n") else { continue };
        for page in str::from_utf8(&unread[..end])?.split("event: page").skip(1) {
            positions.send((guest, between(page, "<title>#", ' ')?.replace(',', "").parse()?))?;
        }
        unread.drain(..end);
    }
    Ok(())
}

/// Waits until every guest has been shown their true position, with `ahead` parties still ahead of them all.
async fn seen_by_all(
    positions: &mut mpsc::UnboundedReceiver<(usize, usize)>,
    pages: usize,
    ahead: usize,
) -> Result<()> {
    let (mut has_seen, mut left) = (vec![false; pages], pages);
    while left > 0 {
        let next = timeout(TIMEOUT, positions.recv()).await.ok().flatten();
        let (guest, position) = next.with_context(|| format!("{left} pages never showed the change"))?;
        left -= usize::from(position == ahead + guest + 1 && !std::mem::replace(&mut has_seen[guest], true));
    }
    Ok(())
}

pub async fn run(pages: Option<usize>) -> Result<()> {
    LocalSet::new().run_until(measure(pages.unwrap_or(PAGES))).await
}

async fn measure(pages: usize) -> Result<()> {
    let files = pages as u64 + 256;
    ensure!(rlimit::increase_nofile_limit(files)? >= files, "this needs a limit of {files} open files");
    let site = Site::new(None)?;
    let server = site.serve()?;
    let call = |route: &str, body: &str, status| Call::new(route, &site.authorization, body, status);
    let mut staff = Connection::open(&server.address).await?;
    staff.send(&call("POST /api/v1/lists", r#"{"slug": "door", "name": "Door", "preset": "restaurant"}"#, 201)).await?;
    let mut parties = Vec::new();
    for party in 0..MOVES + pages {
        let body = format!(r#"{{"name": "Party {party}", "party_size": 2}}"#);
        let entry = staff.send(&call(&format!("POST {LIST}/entries"), &body, 201)).await?;
        parties.push((between(entry, r#""id":""#, '"')?.to_owned(), between(entry, "/status/", '"')?.to_owned()));
    }

    let (megabytes_before, (sender, mut positions)) = (server.megabytes()?, mpsc::unbounded_channel());
    let mut watchers = Vec::new();
    for (guest, (_, token)) in parties[MOVES..].iter().enumerate() {
        let mut stream = TcpStream::connect(&server.address).await?;
        let request = format!("GET /status/{token} HTTP/1.1\r\nhost: bench\r\naccept: text/event-stream\r\n\r\n");
        stream.write_all(request.as_bytes()).await?;
        stream.readable().await?;
        watchers.push(spawn_local(watch(stream, guest, sender.clone())));
    }
    seen_by_all(&mut positions, pages, MOVES).await?;

    let mut staff = Connection::open(&server.address).await?;
    let (cpu_before, started) = (server.cpu_seconds()?, Instant::now());
    let (mut delays, mut answers) = (Vec::new(), Vec::new());
    // Each move follows the last at once, and so meets the streams in their pause: the worst case.
    for (moved, (entry, _)) in parties[..MOVES].iter().enumerate() {
        let tapped = Instant::now();
        staff.send(&call(&format!("POST {LIST}/entries/{entry}/seat"), "", 200)).await?;
        answers.push(tapped.elapsed().as_secs_f64() * 1e3);
        seen_by_all(&mut positions, pages, MOVES - moved - 1).await?;
        delays.push(tapped.elapsed().as_secs_f64() * 1e3);
    }
    let (cpu_moving, moving) = (server.cpu_seconds()?, started.elapsed());
    sleep(IDLE).await;
    let cpu_idle = server.cpu_seconds()? - cpu_moving;
    ensure!(watchers.iter().all(|watcher| !watcher.is_finished()), "some streams were dropped");

    let mut report = Report::default();
    report.figure("Guest pages kept live", pages as f64);
    report.figure("From a change until all have seen it, median, ms", median(delays.clone()));
    report.at_most("From a change until all have seen it, worst, ms", delays.into_iter().fold(0.0, f64::max), 2_000.0);
    report.figure("The host's own request meanwhile, median, ms", median(answers));
    report
        .figure("Server CPU while the line moves, % of a core", (cpu_moving - cpu_before) / moving.as_secs_f64() * 1e2);
    report.figure("Server CPU while it stands still, % of a core", cpu_idle / IDLE.as_secs_f64() * 1e2);
    report.figure("Server memory at its peak, MB", server.peak_megabytes()?);
    report.figure("Server memory for each page, kB", (server.megabytes()? - megabytes_before) * 1e3 / pages as f64);
    report.finish()
}
