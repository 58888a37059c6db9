//! A whole university's snake draft, run by staff or made as a window opens, on a real catalog with the rules on.

use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::client::{Call, Connection, drive};
use crate::report::Report;
use crate::schedules::{self, Section};
use crate::server::{Server, Site};
use crate::term::{self, SEATS_EACH, STUDENTS, TERM};

const MOST_SECONDS: f64 = 10.0;
/// The share of each section's demand that it can seat. An unmet wish is written too, as a place in line.
const SEATED_PERCENT: usize = 90;
const MOST_SECONDS_TO_OPEN: f64 = 8.0;

/// A term in which everyone has filled a cart.
struct Carts {
    site: Site,
    server: Server,
    students: usize,
}

impl Carts {
    /// Either `entered` for a window that is far ahead, or for a draft that staff have committed to.
    async fn fill(students: Option<usize>, entered: bool) -> Result<Self> {
        let (students, site) = (students.unwrap_or(STUDENTS), Site::new(None)?);
        let sections: Rc<[Section]> =
            term::import_catalog(&site).await?.iter().map(Section::new).collect::<Result<_>>()?;
        let schedules: Rc<[_]> = schedules::plan(&sections, students, SEATS_EACH).into();
        let server = site.serve()?;
        term::set_rules(&site, &server, &sections, &schedules, SEATED_PERCENT).await?;
        let tokens = term::admit(&site, &server, &sections, students).await?;
        let carts = Self { site, server, students };
        carts.timed(&format!("PATCH {TERM}"), json!({"settings": {"max_lines": SEATS_EACH}}), 200).await?;
        if entered {
            carts.open_at(Timestamp::now() + Duration::from_secs(86_400)).await?;
        } else {
            carts.timed(&format!("POST {TERM}/draw"), json!({"tiers": ["year 4", "year 3", "year 2"]}), 201).await?;
        }
        drive(&[&carts.server.address], students, async move |connection, student| {
            let items = schedules[student].iter().map(|section| json!({"pool": sections[*section].code, "wait": true}));
            let headers = format!("authorization: Bearer {}\r\n", tokens[student]);
            let body = json!({"items": Vec::from_iter(items)}).to_string();
            connection.send(&Call::new(&format!("PUT {TERM}/me/cart"), &headers, &body, 200)).await?;
            if entered {
                connection.send(&Call::new(&format!("POST {TERM}/me/cart/entry"), &headers, "{}", 201)).await?;
            }
            Ok(())
        })
        .await?;
        Ok(carts)
    }

    async fn timed(&self, route: &str, body: Value, status: u16) -> Result<(f64, Value)> {
        let call = Call::new(route, &self.site.authorization, &body.to_string(), status);
        let (mut connection, started) = (Connection::open(&self.server.address).await?, Instant::now());
        let answer: Value = serde_json::from_str(connection.send(&call).await?)?;
        Ok((started.elapsed().as_secs_f64(), answer))
    }

    async fn open_at(&self, time: Timestamp) -> Result<()> {
        let settings = json!({"opens_at": time, "windows": {"year 4": time}});
        self.timed(&format!("PATCH {TERM}"), json!({"settings": settings}), 200).await.map(drop)
    }

    /// Kills the server, and sees that every wish came to a seat or a place, as the record has it.
    async fn check(self, draw: &Value, report: Report) -> Result<()> {
        let Self { site, server, students } = self;
        report.figure("Peak resident memory, MB", server.peak_megabytes()?);
        drop(server);
        let pools = term::pools(&site, &site.serve()?, "").await?;
        let total = |field: &str| pools.iter().filter_map(|pool| pool[field].as_u64()).sum::<u64>();
        let (seats, waiting) = (total("taken"), total("waiting"));
        ensure!(
            draw["withheld"] == 0 && seats + waiting == (students * SEATS_EACH) as u64,
            "some wishes came to nothing"
        );
        report.figure("Seats held after kill -9", seats as f64);
        report.figure("Places in line after kill -9", waiting as f64);
        let record = tempfile::NamedTempFile::new()?;
        std::fs::write(&record, site.run(&["draw", "record", "--list", "term"])?)?;
        let started = Instant::now();
        site.run(&["draw", "verify", record.path().to_str().context("a path that is not text")?])?;
        report.figure("Verifying the record, s", started.elapsed().as_secs_f64());
        site.run(&["check"])?;
        report.finish()
    }
}

pub async fn open_window(students: Option<usize>) -> Result<()> {
    let (carts, opening) = (Carts::fill(students, true).await?, Timestamp::now() + Duration::from_secs(2));
    carts.open_at(opening).await?;
    let draw = loop {
        tokio::time::sleep(Duration::from_millis(50)).await;
        let draw = carts.timed(&format!("GET {TERM}/draws"), json!({}), 200).await?.1["items"][0].take();
        if draw["stage"] == "drawn" {
            break draw;
        }
    };
    let (seconds, mut report) = (Timestamp::now().duration_since(opening).as_secs_f64(), Report::default());
    report.at_most("From the opening until all is durable, s", seconds, MOST_SECONDS_TO_OPEN);
    carts.check(&draw, report).await
}

pub async fn run(students: Option<usize>) -> Result<()> {
    let carts = Carts::fill(students, false).await?;
    let (closing, _) = carts.timed(&format!("POST {TERM}/draw/close"), json!({}), 200).await?;
    let (allocating, _) = carts.timed(&format!("POST {TERM}/draw/practice"), json!({}), 200).await?;
    let (running, draw) = carts.timed(&format!("POST {TERM}/draw/run"), json!({}), 200).await?;
    let mut report = Report::default();
    report.figure("Closing: applying the rules and storing the field, s", closing);
    report.at_most("Reading the field and allocating, as a practice run, s", allocating, MOST_SECONDS);
    report.at_most("The real run, until all is durably applied, s", running, MOST_SECONDS);
    carts.check(&draw, report).await
}
