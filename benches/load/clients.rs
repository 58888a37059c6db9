//! Durable signups from more and more clients, each of whom waits for one answer before asking again.

use anyhow::Result;

use crate::client::{Call, Connection, drive_over};
use crate::report::{Report, median};
use crate::server::Site;

const CLIENTS: [usize; 12] = [1, 2, 4, 6, 8, 12, 16, 32, 64, 128, 256, 1_024];
const ROUNDS: usize = 3;
const SECONDS_EACH: f64 = 1.5;

pub async fn run() -> Result<()> {
    let site = Site::new(None)?;
    let server = site.serve()?;
    let list = r#"{"slug": "launch", "name": "Launch", "preset": "launch"}"#;
    Connection::open(&server.address)
        .await?
        .send(&Call::new("POST /api/v1/lists", &site.authorization, list, 201))
        .await?;

    let (mut rates, mut people) = (CLIENTS.map(|_| Vec::new()), 0);
    for _ in 0..ROUNDS {
        let mut rate = 1_000.0;
        for (clients, rates) in CLIENTS.into_iter().zip(&mut rates) {
            let (first, count, authorization) = (people, (rate * SECONDS_EACH) as usize, site.authorization.clone());
            let sign_up = async move |connection: &mut Connection, index| {
                let body = format!(r#"{{"email": "person{}@example.com"}}"#, first + index);
                connection
                    .send(&Call::new("POST /api/v1/lists/launch/entries", &authorization, &body, 201))
                    .await
                    .map(drop)
            };
            (rate, people) = (drive_over(clients, &[&server.address], count, sign_up).await?.0, people + count);
            rates.push(rate);
        }
    }

    let (mut report, mut best, mut least_share) = (Report::default(), 0.0, f64::INFINITY);
    for (clients, rate) in CLIENTS.into_iter().zip(rates.map(median)) {
        report.figure(&format!("Durable signups a second, from {clients}"), rate);
        (least_share, best) = (least_share.min(rate / best), rate.max(best));
    }
    report.at_least("The least of them, as a share of the best from fewer", least_share, 0.9);
    report.finish()
}
