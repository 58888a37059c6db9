//! The staff console on a launch list of a million, while signups go on. `SEATLINE_BENCH_ENTRIES` gives another size.

mod staff;
mod trickle;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use staff::Staff;
use tempfile::NamedTempFile;
use trickle::Trickle;

use crate::client::{Call, Connection, between, drive};
use crate::report::{Report, median};
use crate::server::{Server, Site};

const LIST: &str = "/staff/lists/launch";
const API: &str = "/api/v1/lists/launch";
const LOADS: usize = 5;
const SCREEN_MILLIS: f64 = 300.0;
const IMPORT_SECONDS: f64 = 60.0;
const EXPORT_GROWTH_MEGABYTES: f64 = 50.0;

pub async fn run() -> Result<()> {
    let size = std::env::var("SEATLINE_BENCH_ENTRIES").map_or(Ok(1_000_000), |size| size.parse());
    let size: usize = size.ok().filter(|size| *size >= 1_000).context("SEATLINE_BENCH_ENTRIES must be 1000 or more")?;
    let site = Arc::new(Site::new(None)?);
    let server = site.serve()?;
    let list = r#"{"slug": "launch", "name": "Launch", "preset": "launch", "time_zone": "America/New_York",
        "settings": {"fields": [{"key": "team", "label": "Team"}]}}"#;
    call(&site, &server, "POST /api/v1/lists", list, 201).await?;
    let (file, staff) = (write_people(size)?, Staff::sign_in(&site, &server).await?);
    let mut report = Report::default();

    eprintln!("Importing {size} entries, with {} signups a second from here on…", trickle::RATE);
    let mut trickle = Trickle::start(&site, &server).await?;
    let (started, importer) = (Instant::now(), site.clone());
    let import = move || importer.run(&["import", "entries", &file.path().to_string_lossy(), "--list", "launch"]);
    tokio::task::spawn_blocking(import).await??;
    report.at_most("Seconds to import", started.elapsed().as_secs_f64(), IMPORT_SECONDS);
    trickle.tell(&report, "importing");

    invite_and_answer(&site, &server, size / 20).await?;
    trickle.tell(&report, "inviting");

    time_screens(&mut report, &staff, size).await?;
    trickle.tell(&report, "loading screens");

    export(&mut report, &site, &server, size).await?;
    trickle.tell(&report, "exporting");
    report.figure("Peak memory in MB", server.peak_megabytes()?);
    trickle.stop().await?;
    report.finish()
}

async fn call(site: &Site, server: &Server, route: &str, body: &str, status: u16) -> Result<String> {
    let call = Call::new(route, &site.authorization, body, status);
    Ok(Connection::open(&server.address).await?.send(&call).await?.to_owned())
}

/// They signed up over the past 90 days.
fn write_people(count: usize) -> Result<NamedTempFile> {
    let file = tempfile::Builder::new().suffix(".csv").tempfile_in(env!("CARGO_TARGET_TMPDIR"))?;
    let mut rows = BufWriter::new(File::create(file.path())?);
    let (span, now) = (90 * 86_400, Timestamp::now().as_second());
    writeln!(rows, "email,name,signup_time,source,utm_campaign,team")?;
    for person in 0..count {
        let time = Timestamp::from_second(now - span + (person as i64 * span / count as i64))?;
        let source = ["newsletter", "press", "social", "social", "search", ""][person % 6];
        writeln!(
            rows,
            "person{person}@example.com,Person {person},{time},{source},wave{},t{}",
            person % 40,
            person % 97
        )?;
    }
    rows.flush()?;
    Ok(file)
}

/// Of the first thousand invited, a quarter decline and the rest accept.
async fn invite_and_answer(site: &Site, server: &Server, count: usize) -> Result<()> {
    eprintln!("Inviting {count}…");
    call(site, server, &format!("POST {API}/invites"), &format!(r#"{{"count": {count}}}"#), 201).await?;
    let page = call(site, server, &format!("GET {API}/entries?status=invited&limit=1000"), "", 200).await?;
    let page: serde_json::Value = serde_json::from_str(&page)?;
    let invited = page["items"].as_array().context("no entries")?;
    let answer = |(index, entry): (usize, &serde_json::Value)| {
        let (id, answer) =
            (entry["id"].as_str().unwrap_or_default(), if index % 4 == 0 { "decline" } else { "accept" });
        Call::new(&format!("POST {API}/entries/{id}/{answer}"), &site.authorization, "{}", 200)
    };
    let answers: Vec<_> = invited.iter().enumerate().map(answer).collect();
    let send = async move |connection: &mut Connection, index: usize| connection.send(&answers[index]).await.map(drop);
    drive(&[&server.address], invited.len(), send).await.map(drop)
}

/// What the menu does not lead to.
fn further_screens(size: usize) -> Vec<String> {
    let last = size - 1;
    let searches = [
        format!("q=person{last}@example.com"),
        format!("q=Person+{last}"),
        "q=nobody@example.com".into(),
        "q=Nobody".into(),
        "status=waiting".into(),
        "status=declined".into(),
        "status=disqualified".into(),
        "source=press".into(),
        "source=nowhere".into(),
        "key=team&value=t5".into(),
        "key=team&value=none".into(),
    ];
    let reports =
        ["week", "source", "campaign", "pool", "channel", "metadata.team"].map(|by| format!("/reports?by={by}"));
    let entries =
        searches.map(|query| format!("/entries?{query}")).into_iter().chain([format!("/entries/{}", size / 2)]);
    let of_list = entries.chain(reports).map(|page| format!("{LIST}{page}"));
    of_list.chain(["/staff", "/staff/health"].map(String::from)).collect()
}

async fn time_screens(report: &mut Report, staff: &Staff, size: usize) -> Result<()> {
    let started = Instant::now();
    let mut overview = staff.load(LIST).await?;
    report.at_most("The overview's very first answer, in ms", overview.millis, SCREEN_MILLIS);
    while overview.is_being_prepared {
        ensure!(started.elapsed() < Duration::from_secs(120), "the figures were never ready");
        tokio::time::sleep(Duration::from_millis(100)).await;
        overview = staff.load(LIST).await?;
    }
    report.figure("Seconds until its figures were ready", started.elapsed().as_secs_f64());

    println!("Milliseconds to load, the median of {LOADS}:");
    let menu = overview.html.split_once("</nav>").context("the overview has no menu")?.0;
    let links = menu.split("<li>").filter_map(|item| between(item, "href=\"", '"').ok());
    for path in links.filter(|path| path.starts_with(LIST)).map(String::from).chain(further_screens(size)) {
        let mut times = Vec::new();
        for _ in 0..LOADS {
            let page = staff.load(&path).await?;
            ensure!(!page.is_being_prepared, "{path} has no figures");
            times.push(page.millis);
        }
        let name = path.replace(LIST, "…");
        report.at_most(&format!("  {name}"), median(times.iter().copied()), SCREEN_MILLIS);
        report.at_most("    the first time", times[0], SCREEN_MILLIS);
    }
    Ok(())
}

async fn export(report: &mut Report, site: &Site, server: &Server, size: usize) -> Result<()> {
    let (name, key) = site.authorization.trim().split_once(": ").context("no key")?;
    let (started, before) = (Instant::now(), server.megabytes()?);
    let request = reqwest::Client::builder().no_proxy().build()?.get(format!("http://{}{API}/export", server.address));
    let mut response = request.header(name, key).send().await?.error_for_status()?;
    let (mut lines, mut most) = (0, before);
    while let Some(chunk) = response.chunk().await? {
        lines += chunk.iter().filter(|byte| **byte == b'\n').count();
        most = most.max(server.megabytes()?);
    }
    ensure!(lines > size, "the export has only {lines} lines");
    report.figure("Seconds to export", started.elapsed().as_secs_f64());
    report.at_most("Growth of memory in MB while exporting", most - before, EXPORT_GROWTH_MEGABYTES);
    Ok(())
}
