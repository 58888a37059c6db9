//! Students enrolling and dropping: on SQLite, and on PostgreSQL through one node and through three.

use std::rc::Rc;

use anyhow::{Result, ensure};

use crate::client::{Call, Connection, between, drive};
use crate::postgres::Postgres;
use crate::report::{Report, median};
use crate::server::Site;

const STUDENTS: usize = 20_000;
const SECTIONS: usize = 2_000;
/// Thirty percent of the seats that are taken and then dropped are in these first few sections.
const HOT_SECTIONS: usize = 5;
const ROUNDS: usize = 3;
const WRITES_EACH: usize = 3;
const TERM: &str = "/api/v1/lists/term";

/// The median rate of writes that each change a seat.
async fn measure(site: &Site, nodes: usize) -> Result<f64> {
    let flags: &[_] = if nodes > 1 { &["--peer-listen", "127.0.0.1:0"] } else { &[] };
    let servers = (0..nodes).map(|_| site.serve_with(flags)).collect::<Result<Vec<_>>>()?;
    let addresses: Vec<_> = servers.iter().map(|server| server.address.as_str()).collect();
    let tokens: Rc<[String]> = open_term(site, addresses[0]).await?.into();

    let mut rates = Vec::new();
    for round in 0..ROUNDS {
        let tokens = tokens.clone();
        let (students_a_second, _) = drive(&addresses, STUDENTS, async move |connection, student| {
            let headers =
                |step| format!("authorization: Bearer {}\r\nidempotency-key: {round}-{step}\r\n", tokens[student]);
            let enroll = |step, section| {
                Call::new(
                    &format!("POST {TERM}/entries"),
                    &headers(step),
                    &format!(r#"{{"pools": ["{section}"]}}"#),
                    201,
                )
            };
            let cold = |offset| HOT_SECTIONS + (student + offset) % (SECTIONS - HOT_SECTIONS);
            let tried = if student % 10 < 3 { student / 10 % HOT_SECTIONS } else { cold(ROUNDS) };
            let entry = between(connection.send(&enroll(1, tried)).await?, r#""id":""#, '"')?.to_owned();
            connection.send(&enroll(2, cold(round))).await?;
            connection
                .send(&Call::new(&format!("POST {TERM}/entries/{entry}/cancel"), &headers(3), "", 200))
                .await
                .map(drop)
        })
        .await?;
        rates.push(students_a_second * WRITES_EACH as f64);
    }

    let authorization = site.authorization.clone();
    let (_, taken) = drive(&addresses, SECTIONS, async move |connection, section| {
        let pool = connection.send(&Call::new(&format!("GET {TERM}/pools/{section}"), &authorization, "", 200)).await?;
        Ok(between(pool, r#""taken":"#, ',')?.parse::<usize>()?)
    })
    .await?;
    ensure!(taken.iter().sum::<usize>() == STUDENTS * ROUNDS, "the seats held are not those that were acknowledged");
    site.run(&["check"])?;
    Ok(median(rates))
}

/// Returns every student's token.
async fn open_term(site: &Site, address: &str) -> Result<Vec<String>> {
    let authorization = site.authorization.clone();
    let call = move |route: String, body: String| Call::new(&route, &authorization, &body, 201);
    let term = call("POST /api/v1/lists".into(), r#"{"slug": "term", "name": "Term", "preset": "term"}"#.into());
    Connection::open(address).await?.send(&term).await?;
    let add = call.clone();
    drive(&[address], SECTIONS, async move |connection, section| {
        // There is room for everyone, so that no write is a cheap refusal.
        let capacity = if section < HOT_SECTIONS { 300 } else { 45 };
        let pool = format!(r#"{{"code": "{section}", "course": "C {section}", "capacity": {capacity}}}"#);
        connection.send(&add(format!("POST {TERM}/pools"), pool)).await.map(drop)
    })
    .await?;
    let (_, tokens) = drive(&[address], STUDENTS, async move |connection, student| {
        connection
            .send(&call(format!("PUT {TERM}/people/s{student}"), format!(r#"{{"email": "s{student}@example.edu"}}"#)))
            .await?;
        let answer =
            connection.send(&call(format!("POST {TERM}/sign-in"), format!(r#"{{"person": "s{student}"}}"#))).await?;
        Ok(between(answer, r#""token":""#, '"')?.to_owned())
    })
    .await?;
    Ok(tokens)
}

pub async fn run() -> Result<()> {
    let on_postgres = async |nodes| {
        let postgres = Postgres::start();
        measure(&Site::new(Some(postgres.url()))?, nodes).await
    };
    let mut report = Report::default();
    report.figure("Durable seat writes a second, SQLite", measure(&Site::new(None)?, 1).await?);
    let (one, three) = (on_postgres(1).await?, on_postgres(3).await?);
    report.at_least("Durable seat writes a second, PostgreSQL, one node", one, 5_760.0);
    report.figure("Durable seat writes a second, PostgreSQL, three nodes", three);
    report.at_least("  as a share of one node's", three / one, 0.8);
    report.finish()
}
