//! A launch list on SQLite, with a thousand waiting and with very many.

use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::client::{CONNECTIONS, Call, Connection, between, drive};
use crate::report::{Report, median};
use crate::server::{Server, Site};

const SMALL: usize = 1_000;
const LARGE: usize = 10_000_000;
const MOST_MEGABYTES: f64 = 3_000.0;
const ROUNDS: usize = 3;
const SIGNUPS: usize = 30_000;
const LOOK_UPS: usize = 200_000;

struct Launch {
    server: Server,
    site: Site,
    /// The status token of everyone who was waiting at the start.
    tokens: Rc<[String]>,
    people: usize,
}

/// Requests a second.
struct Rates {
    look_ups: f64,
    guest_signups: f64,
    api_signups: f64,
}

impl Launch {
    async fn with(waiting: usize) -> Result<Self> {
        let site = Site::new(None)?;
        let mut launch = Self { server: site.serve()?, site, tokens: Rc::default(), people: 0 };
        let body = r#"{"slug": "launch", "name": "Launch", "preset": "launch"}"#;
        let create = Call::new("POST /api/v1/lists", &launch.site.authorization, body, 201);
        Connection::open(&launch.server.address).await?.send(&create).await?;
        launch.tokens = launch.sign_up_by_api(waiting).await?.1.into();
        Ok(launch)
    }

    /// Returns the first of that many unused numbers.
    fn new_people(&mut self, count: usize) -> usize {
        self.people += count;
        self.people - count
    }

    /// These are confirmed, so they join the line at once and are answered with their position.
    async fn sign_up_by_api(&mut self, count: usize) -> Result<(f64, Vec<String>)> {
        let (first, authorization) = (self.new_people(count), self.site.authorization.clone());
        drive(&[&self.server.address], count, async move |connection, index| {
            let call = Call::new("POST /api/v1/lists/launch/entries", &authorization, &signup(first + index), 201);
            Ok(between(connection.send(&call).await?, "/status/", '"')?.to_owned())
        })
        .await
    }

    async fn sign_up_as_guests(&mut self, count: usize) -> Result<f64> {
        let first = self.new_people(count);
        let join = async move |connection: &mut Connection, index| {
            connection.send(&Call::new("POST /l/launch/join", "", &signup(first + index), 202)).await.map(drop)
        };
        Ok(drive(&[&self.server.address], count, join).await?.0)
    }

    async fn look_up(&self, count: usize) -> Result<f64> {
        let tokens = self.tokens.clone();
        let look_up = async move |connection: &mut Connection, index: usize| {
            // A large prime stride scatters the look-ups over the whole line.
            let token = &tokens[index * 611_953 % tokens.len()];
            let answer = connection.send(&Call::new(&format!("GET /status/{token}"), "", "", 200)).await?;
            ensure!(between(answer, r#""position":"#, ',')?.parse::<u32>().is_ok(), "no position in {answer}");
            Ok(())
        };
        Ok(drive(&[&self.server.address], count, look_up).await?.0)
    }

    async fn measure(&mut self) -> Result<Rates> {
        Ok(Rates {
            look_ups: self.look_up(LOOK_UPS).await?,
            guest_signups: self.sign_up_as_guests(SIGNUPS).await?,
            api_signups: self.sign_up_by_api(SIGNUPS).await?.0,
        })
    }
}

fn signup(person: usize) -> String {
    format!(
        r#"{{"email": "person{person}@example.com", "name": "Person {person}", "source": "bench", "consent_given": true}}"#
    )
}

pub async fn run(size: Option<usize>) -> Result<()> {
    let size = size.unwrap_or(LARGE);
    eprintln!("Filling a list with {size} people, over {CONNECTIONS} connections…");
    let mut large = Launch::with(size).await?;
    let mut rounds = Vec::new();
    for round in 1..=ROUNDS {
        eprintln!("Round {round} of {ROUNDS}…");
        rounds.push((Launch::with(SMALL).await?.measure().await?, large.measure().await?));
    }
    let peak_serving = large.server.peak_megabytes()?;

    eprintln!("Restarting after kill -9, and checking the invariants…");
    drop(large.server);
    let restarted = Instant::now();
    large.server = large.site.serve()?;
    large.look_up(1).await?;
    let ready_seconds = restarted.elapsed().as_secs_f64();
    let list = Call::new("GET /api/v1/lists/launch", &large.site.authorization, "", 200);
    let waiting: usize =
        between(Connection::open(&large.server.address).await?.send(&list).await?, r#""total_waiting":"#, '}')?
            .parse()?;
    ensure!(waiting == size + ROUNDS * SIGNUPS, "{waiting} are waiting after the restart");
    large.site.run(&["check"])?;

    let mut report = Report::default();
    let mut compare = |name: &str, floor: Option<f64>, rate: fn(&Rates) -> f64| {
        let (small, large) =
            (median(rounds.iter().map(|(small, _)| rate(small))), median(rounds.iter().map(|(_, large)| rate(large))));
        for (waiting, rate) in [(SMALL, small), (size, large)] {
            let name = format!("{name} a second, {waiting} waiting");
            match floor {
                Some(floor) => report.at_least(&name, rate, floor),
                None => report.figure(&name, rate),
            }
        }
        report.at_least("  the second as a share of the first", large / small, 0.6);
    };
    compare("Durable guest signups", Some(5_000.0), |rates| rates.guest_signups);
    compare("Durable API signups", Some(5_000.0), |rates| rates.api_signups);
    compare("Position look-ups", None, |rates| rates.look_ups);
    report.at_most("Peak memory in MB, filling and serving", peak_serving, MOST_MEGABYTES);
    report.at_most("Peak memory in MB, after the restart", large.server.peak_megabytes()?, MOST_MEGABYTES);
    report.at_most("Seconds from restart to the first position", ready_seconds, 30.0);
    report.finish()
}
