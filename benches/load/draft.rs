//! A whole university's snake draft, on a real catalog with the rules on.

use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::client::{Call, Connection, drive};
use crate::report::Report;
use crate::schedules::{self, Section};
use crate::server::Site;
use crate::term::{self, SEATS_EACH, STUDENTS, TERM};

const MOST_SECONDS: f64 = 10.0;
/// The share of each section's demand that it can seat. An unmet wish is written too, as a place in line.
const SEATED_PERCENT: usize = 90;

pub async fn run(students: Option<usize>) -> Result<()> {
    let (students, site) = (students.unwrap_or(STUDENTS), Site::new(None)?);
    let sections: Rc<[Section]> = term::import_catalog(&site).await?.iter().map(Section::new).collect::<Result<_>>()?;
    let schedules: Rc<[_]> = schedules::plan(&sections, students, SEATS_EACH).into();
    let server = site.serve()?;
    term::set_rules(&site, &server, &sections, &schedules, SEATED_PERCENT).await?;
    let tokens = term::admit(&site, &server, &sections, students).await?;
    let timed = async |route: &str, body: Value, status| {
        let call = Call::new(route, &site.authorization, &body.to_string(), status);
        let (mut connection, started) = (Connection::open(&server.address).await?, Instant::now());
        let answer: Value = serde_json::from_str(connection.send(&call).await?)?;
        anyhow::Ok((started.elapsed().as_secs_f64(), answer))
    };
    timed(&format!("PATCH {TERM}"), json!({"settings": {"max_lines": SEATS_EACH}}), 200).await?;
    timed(&format!("POST {TERM}/draw"), json!({"tiers": ["year 4", "year 3", "year 2"]}), 201).await?;
    drive(&[&server.address], students, async move |connection, student| {
        let items: Vec<_> = schedules[student].iter().map(|section| json!({"pool": sections[*section].code})).collect();
        let (headers, body) = (format!("authorization: Bearer {}\r\n", tokens[student]), json!({"items": items}));
        connection.send(&Call::new(&format!("PUT {TERM}/me/cart"), &headers, &body.to_string(), 200)).await.map(drop)
    })
    .await?;

    let (closing, _) = timed(&format!("POST {TERM}/draw/close"), json!({}), 200).await?;
    let (allocating, _) = timed(&format!("POST {TERM}/draw/practice"), json!({}), 200).await?;
    let (running, draw) = timed(&format!("POST {TERM}/draw/run"), json!({}), 200).await?;
    let peak = server.peak_megabytes()?;

    drop(server);
    let pools = term::pools(&site, &site.serve()?, "").await?;
    let total = |field: &str| pools.iter().filter_map(|pool| pool[field].as_u64()).sum::<u64>();
    let (seats, waiting) = (total("taken"), total("waiting"));
    ensure!(draw["withheld"] == 0 && seats + waiting == (students * SEATS_EACH) as u64, "some wishes came to nothing");
    let record = tempfile::NamedTempFile::new()?;
    std::fs::write(&record, site.run(&["draw", "record", "--list", "term"])?)?;
    let started = Instant::now();
    site.run(&["draw", "verify", record.path().to_str().context("a path that is not text")?])?;
    let verifying = started.elapsed().as_secs_f64();
    site.run(&["check"])?;

    let mut report = Report::default();
    report.figure("Students", students as f64);
    report.figure("Seats held after kill -9", seats as f64);
    report.figure("Places in line after kill -9", waiting as f64);
    report.figure("Closing: applying the rules and storing the field, s", closing);
    report.at_most("Reading the field and allocating, as a practice run, s", allocating, MOST_SECONDS);
    report.at_most("The real run, until all is durably applied, s", running, MOST_SECONDS);
    report.figure("Verifying the record, s", verifying);
    report.figure("Peak resident memory, MB", peak);
    report.finish()
}
