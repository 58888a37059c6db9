//! The staff console on a launch list of a million, while signups go on. `SEATLINE_BENCH_ENTRIES` gives another size.

mod staff;
mod trickle;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;
use staff::Staff;
use tempfile::NamedTempFile;
use trickle::Trickle;

use crate::client::{Call, Connection, between, drive};
use crate::report::{Report, median};
use crate::server::{Server, Site};

const LIST: &str = "/staff/lists/launch";
const API: &str = "/api/v1/lists/launch";
const ZONE: &str = "America/New_York";
const LOADS: usize = 5;
const SCREEN_MILLIS: f64 = 300.0;
const IMPORT_SECONDS: f64 = 60.0;
const EXPORT_GROWTH_MEGABYTES: f64 = 50.0;

pub async fn run() -> Result<()> {
    let size = std::env::var("SEATLINE_BENCH_ENTRIES").map_or(Ok(1_000_000), |size| size.parse());
    let size: usize = size.ok().filter(|size| *size >= 1_000).context("SEATLINE_BENCH_ENTRIES must be 1000 or more")?;
    let site = Arc::new(Site::new(None)?);
    let server = site.serve()?;
    let settings = json!({"fields": [{"key": "team", "label": "Team"}]});
    let list = json!({"slug": "launch", "name": "Launch", "preset": "launch", "time_zone": ZONE, "settings": settings});
    call(&site, &server, "POST /api/v1/lists", &list.to_string(), 201).await?;
    let (file, staff) = (write_people(size)?, Staff::sign_in(&site, &server).await?);
    let mut report = Report::default();

    eprintln!("Importing {size} entries, with {} signups a second from here on…", trickle::RATE);
    let mut trickle = Trickle::start(&site, &server).await?;
    let (started, importer) = (Instant::now(), site.clone());
    let import = move || importer.run(&["import", "entries", &file.path().to_string_lossy(), "--list", "launch"]);
    tokio::task::spawn_blocking(import).await??;
    report.at_most("Seconds to import", started.elapsed().as_secs_f64(), IMPORT_SECONDS);
    trickle.tell(&report, "importing");

    let before_invites = Timestamp::now();
    invite_and_answer(&site, &server, size / 20).await?;
    trickle.tell(&report, "inviting");

    let further = further_screens(size, before_invites).into_iter().chain(own_pages(&site, &server, &staff).await?);
    time_screens(&mut report, &staff, further).await?;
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
fn further_screens(size: usize, earlier: Timestamp) -> Vec<String> {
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
    let earlier = TimeZone::get(ZONE).unwrap_or(TimeZone::UTC).to_datetime(earlier).strftime("%FT%T");
    let of_an_entry = [String::new(), format!("?at={earlier}"), "/edit".into(), "/erase".into()];
    let of_an_entry = of_an_entry.map(|page| format!("/entries/{last}{page}"));
    let deeds = ["boost", "invite"].map(|deed| format!("/entries/act?deed={deed}&chosen={last}"));
    let of_referrer = ["", "/ring"].map(|page| format!("/referrals/{last}{page}"));
    let others = [
        "/entries/new",
        "/invite?count=500",
        "/pools/1",
        "/pools/1/edit",
        "/pools/1/cancel",
        "/pools/new",
        "/form/new",
        "/form/questions/team",
        "/form/questions/team/remove",
        "/outbox?state=failed",
        "/outbox/retry",
        "/templates/offer",
        "/webhooks/new",
    ];
    let searches = searches.map(|query| format!("/entries?{query}"));
    let of_list = [&searches[..], &reports, &of_an_entry, &deeds, &of_referrer, &others.map(String::from)].concat();
    let of_site = ["", "/health", "/activity", "/team", "/keys", "/new-list", "/account"];
    of_list.iter().map(|page| format!("{LIST}{page}")).chain(of_site.map(|page| format!("/staff{page}"))).collect()
}

/// The pages of a message and of a webhook. The webhook is for an event that never comes, so nothing is sent.
async fn own_pages(site: &Site, server: &Server, staff: &Staff) -> Result<Vec<String>> {
    let webhook = json!({"url": format!("http://{}/hooks", server.address), "events": ["entry.disqualified"]});
    call(site, server, &format!("POST {API}/webhooks"), &webhook.to_string(), 201).await?;
    let mut pages = Vec::new();
    for area in ["outbox", "webhooks"].map(|area| format!("{LIST}/{area}")) {
        let html = staff.load(&area).await?.html;
        let table = html.split_once("<tbody>").context("the page has no table")?.1;
        pages.push(format!("{area}/{}", between(table, &format!("href=\"{area}/"), '"')?));
    }
    Ok(pages)
}

async fn time_screens(report: &mut Report, staff: &Staff, further: impl Iterator<Item = String>) -> Result<()> {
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
    for path in links.filter(|path| path.starts_with(LIST)).map(String::from).chain(further) {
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
