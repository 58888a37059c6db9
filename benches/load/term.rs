//! A whole university's enrollment on a real catalog, with the rules on, and the memory that it takes.

use std::env;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::client::{Call, Connection, between, drive};
use crate::report::Report;
use crate::schedules::{self, CLASSES, Section};
use crate::server::{Server, Site};

pub const STUDENTS: usize = 40_000;
pub const SEATS_EACH: usize = 12;
const RESERVED_SEATS: usize = 5;
const MOST_MEGABYTES: f64 = 500.0;
pub const TERM: &str = "/api/v1/lists/term";

pub async fn run(students: Option<usize>) -> Result<()> {
    let (students, site) = (students.unwrap_or(STUDENTS), Site::new(None)?);
    let sections: Rc<[Section]> = import_catalog(&site).await?.iter().map(Section::new).collect::<Result<_>>()?;
    let schedules: Rc<[_]> = schedules::plan(&sections, students, SEATS_EACH).into();
    let server = site.serve()?;
    set_rules(&site, &server, &sections, &schedules, 100).await?;
    let tokens = admit(&site, &server, &sections, students).await?;

    let wanted = sections.clone();
    // Round by round, so that requests which are in flight together come from different students.
    let (rate, _) = drive(&[&server.address], students * SEATS_EACH, async move |connection, index| {
        let (student, round) = (index % students, index / students);
        let headers = format!("authorization: Bearer {}\r\nidempotency-key: {round}\r\n", tokens[student]);
        let body = json!({"pools": [wanted[schedules[student][round]].code]}).to_string();
        connection.send(&Call::new(&format!("POST {TERM}/entries"), &headers, &body, 201)).await.map(drop)
    })
    .await?;

    let mut report = Report::default();
    report.figure("Sections", sections.len() as f64);
    report.figure("Students", students as f64);
    report.figure("Seats held", count_seats(&site, &server, students).await?);
    report.figure("Durable seat writes a second", rate);
    report.at_most("Peak resident memory, filling and serving, MB", server.peak_megabytes()?, MOST_MEGABYTES);

    drop(server);
    let (started, server) = (Instant::now(), site.serve()?);
    count_seats(&site, &server, students).await?;
    report.figure("From starting after kill -9 to every seat counted, s", started.elapsed().as_secs_f64());
    report.at_most("Peak resident memory after a restart, MB", server.peak_megabytes()?, MOST_MEGABYTES);
    site.run(&["check"])?;
    report.finish()
}

pub async fn import_catalog(site: &Site) -> Result<Vec<Value>> {
    let folder = env::var_os("SEATLINE_CATALOGS").context("SEATLINE_CATALOGS must name the folder of catalogs")?;
    let file = PathBuf::from(folder).join("ucsd/FA24.tsv").display().to_string();
    let term = json!({"slug": "term", "name": "Term", "preset": "term", "settings": {
        "opens_at": "2020-01-08T09:00:00Z", "windows": {"year 4": "2020-01-06T09:00:00Z"},
        "add_deadline": "2099-01-01T00:00:00Z", "drop_deadline": "2099-01-01T00:00:00Z",
        "classes_from": CLASSES[0], "classes_until": CLASSES[1], "max_credits": 3 * SEATS_EACH, "max_lines": 4,
    }});
    let create = Call::new("POST /api/v1/lists", &site.authorization, &term.to_string(), 201);
    let server = site.serve()?;
    Connection::open(&server.address).await?.send(&create).await?;
    drop(server);
    site.run(&["import", "catalog", &file, "--list", "term"])?;
    pools(site, &site.serve()?, "").await
}

pub async fn pools(site: &Site, server: &Server, query: &str) -> Result<Vec<Value>> {
    let (mut connection, mut pools, mut cursor) = (Connection::open(&server.address).await?, Vec::new(), json!(""));
    while let Some(from) = cursor.as_str() {
        let call =
            Call::new(&format!("GET {TERM}/pools?limit=1000&cursor={from}&{query}"), &site.authorization, "", 200);
        let mut page: Value = serde_json::from_str(connection.send(&call).await?)?;
        pools.append(page["items"].as_array_mut().context("no items")?);
        cursor = page["next"].take();
    }
    Ok(pools)
}

/// It searches as well, so that the index is part of the memory that is measured.
async fn count_seats(site: &Site, server: &Server, students: usize) -> Result<f64> {
    ensure!(!pools(site, server, "q=cse100").await?.is_empty(), "the search found nothing");
    let seats: u64 = pools(site, server, "").await?.iter().filter_map(|pool| pool["taken"].as_u64()).sum();
    ensure!(seats == (students * SEATS_EACH) as u64, "{seats} seats are held, which is not what was acknowledged");
    Ok(seats as f64)
}

/// The catalog has no credits or requirements of its own. With all of the demand seated, no write is a refusal.
pub async fn set_rules(
    site: &Site,
    server: &Server,
    sections: &Rc<[Section]>,
    schedules: &[Vec<usize>],
    seated_percent: usize,
) -> Result<()> {
    let mut demand = vec![0; sections.len()];
    schedules.iter().flatten().for_each(|section| demand[*section] += 1);
    let (sections, authorization) = (sections.clone(), site.authorization.clone());
    drive(&[&server.address], sections.len(), async move |connection, index| {
        let mut rules =
            json!({"capacity": (demand[index] * seated_percent).div_ceil(100) + RESERVED_SEATS, "credits": 3});
        match index % 6 {
            0..3 => rules["prerequisites"] = "(GEN 1 or GEN 2) and GEN 3".into(),
            3 => rules["corequisites"] = "GEN 3".into(),
            4 => rules["restricted_to"] = json!(["undergraduate"]),
            _ => rules["reserved"] = json!([{"group": "year 4", "seats": RESERVED_SEATS}]),
        }
        let route = format!("PATCH {TERM}/pools/{}", sections[index].code);
        connection.send(&Call::new(&route, &authorization, &rules.to_string(), 200)).await.map(drop)
    })
    .await
    .map(drop)
}

/// Gives each student a record of 8 to 32 courses, and returns their tokens in order.
pub async fn admit(site: &Site, server: &Server, sections: &Rc<[Section]>, students: usize) -> Result<Vec<String>> {
    let (sections, authorization) = (sections.clone(), site.authorization.clone());
    let (_, mut tokens) = drive(&[&server.address], students, async move |connection, student| {
        let (id, year) = (format!("A{student:08}"), 1 + student % 4);
        let course = |step: usize| sections[(student * 31 + step * 263) % sections.len()].course.as_str();
        let record = json!({
            "email": format!("student.{student}@example.edu"), "name": format!("Firstname Lastname {student}"),
            "groups": ["undergraduate", format!("year {year}"), format!("major {}", student % 90)],
            "completed": (6..8 * year).map(course).chain(["GEN 2", "GEN 3"]).collect::<Vec<_>>(),
            "in_progress": (0..4).map(course).collect::<Vec<_>>(),
        });
        let call = |route: String, body: Value| Call::new(&route, &authorization, &body.to_string(), 201);
        connection.send(&call(format!("PUT {TERM}/people/{id}"), record)).await?;
        let answer = connection.send(&call(format!("POST {TERM}/sign-in"), json!({"person": id}))).await?;
        Ok((student, between(answer, r#""token":""#, '"')?.to_owned()))
    })
    .await?;
    tokens.sort();
    Ok(tokens.into_iter().map(|(_, token)| token).collect())
}
