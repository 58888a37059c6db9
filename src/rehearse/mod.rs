//! `seatline rehearse`.

mod throwaway;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anstream::{eprintln, println};
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use seatline_engine::system_clock;
use seatline_rehearse::enrollment::{Client, opening};
use seatline_rehearse::{Api, Origin, Pacing, Progress, Report, Stage, enrollment, launch};
use seatline_words::english::grouped;
use tokio::task::LocalSet;

use self::throwaway::Throwaway;
use crate::config::{Config, is_private_enough};
use crate::progress;
use crate::serve::stop_signal;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Scenario {
    /// A term's students all arrive at 9:00, and at 9:05 most calls fail for a while
    EnrollmentDay,
    /// A window opens on entered carts, on live ones with a connection each, and on scripts
    Opening,
    /// Guests sign up, refer each other and confirm by mail
    Launch,
}

#[derive(Clone, Copy, ValueEnum)]
enum Through {
    /// The JSON API
    Api,
    /// The API, asking with ?fields= for what a portal shows
    Fields,
    /// The students' pages, with cookies and compression
    Pages,
}

#[derive(Args)]
pub struct Options {
    scenario: Scenario,
    /// Your own server, on which a practice list is made and deleted again [default: a throwaway server]
    #[arg(long, value_name = "URL", requires = "key")]
    url: Option<Origin>,
    /// A full-access API key of that server
    #[arg(long, env = "SEATLINE_KEY", value_name = "KEY", hide_env_values = true)]
    key: Option<String>,
    /// Requests a second at the peak, or signups a second [default: 48000, or 1000 for a launch]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(12..=1_000_000))]
    rate: Option<u32>,
    /// How many times faster than the real day to run, which at 1 takes 47 minutes [default: 30]
    #[arg(long, value_name = "FACTOR", value_parser = clap::value_parser!(u32).range(1..=1_000))]
    time_scale: Option<u32>,
    /// Students or signups [default: 40000 students or as many as --catalog seats; 100000 signups]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(100..=2_000_000))]
    people: Option<u32>,
    /// A file of sections, as `seatline import catalog` takes it [default: a made-up catalog]
    #[arg(long, value_name = "FILE")]
    catalog: Option<PathBuf>,
    /// What students use on enrollment day [default: api]
    #[arg(long, value_name = "CLIENT")]
    through: Option<Through>,
    /// The share of students who enter their carts before an opening [default: 55]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(0..=100))]
    entered: Option<u8>,
    /// The most connections to open, other than in an opening
    #[arg(long, value_name = "COUNT", default_value_t = 1_024, value_parser = clap::value_parser!(u32).range(1..=50_000))]
    connections: u32,
    /// The folder for the HTML and JSON reports
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
    /// Print the result as JSON, in place of the table
    #[arg(long)]
    json: bool,
}

impl Options {
    fn check(&self) -> Result<()> {
        use Scenario::{EnrollmentDay, Launch, Opening};
        let flags = [
            ("catalog", self.catalog.is_some(), &[EnrollmentDay, Opening][..]),
            ("rate", self.rate.is_some(), &[EnrollmentDay, Launch]),
            ("time-scale", self.time_scale.is_some(), &[EnrollmentDay]),
            ("through", self.through.is_some(), &[EnrollmentDay]),
            ("entered", self.entered.is_some(), &[Opening]),
        ];
        for (flag, is_given, scenarios) in flags {
            ensure!(!is_given || scenarios.contains(&self.scenario), "`{}` takes no --{flag}", self.name());
        }
        Ok(())
    }

    fn name(&self) -> String {
        self.scenario.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn entered_percent(&self) -> usize {
        self.entered.unwrap_or(55).into()
    }

    fn make_room_for_connections(&self) -> Result<()> {
        const OTHER_FILES: u64 = 512;
        if self.scenario != Scenario::Opening {
            return Ok(rlimit::increase_nofile_limit(u64::from(self.connections) + OTHER_FILES).map(drop)?);
        }
        let connections = opening::connections(self.people.unwrap_or(40_000) as usize, self.entered_percent()) as u64;
        let allowed = rlimit::increase_nofile_limit(connections + OTHER_FILES)?.saturating_sub(OTHER_FILES);
        ensure!(
            allowed >= connections,
            "this opening takes {} connections, and the limit on open files allows {}; raise it with `ulimit -n`, or raise --entered",
            grouped(connections),
            grouped(allowed)
        );
        Ok(())
    }
}

pub async fn run(config: &Config, options: Options) -> Result<()> {
    options.check()?;
    let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let catalog = options.catalog.as_ref().map(read).transpose()?;
    std::fs::create_dir_all(&options.out).with_context(|| format!("cannot create {}", options.out.display()))?;
    options.make_room_for_connections()?;

    // The generator gets a runtime to itself, so that its sockets are polled on its own thread.
    let (config, runtime) = (config.clone(), tokio::runtime::Builder::new_current_thread().enable_all().build()?);
    let rehearsed = tokio::task::spawn_blocking(move || {
        let report = LocalSet::new().block_on(&runtime, rehearse(&config, &options, catalog))?;
        publish(&options, &report).map(|()| report.passed)
    });
    ensure!(rehearsed.await??, "the rehearsal failed at least one check");
    Ok(())
}

async fn rehearse(config: &Config, options: &Options, catalog: Option<Vec<u8>>) -> Result<Report> {
    let (Some(origin), Some(key)) = (&options.url, &options.key) else {
        let (server, stage) = Throwaway::start(config, shown_on_stderr()).await?;
        let report = play(&stage, options, catalog).await?;
        (stage.progress)(Progress::Step("Checking the invariants", 0));
        return Ok(report.with([server.stop_and_check()?]));
    };
    ensure!(
        is_private_enough(origin.url()),
        "--url must be https, unless it is on this machine, since the key is sent there"
    );
    let api = Api::new(origin.clone(), key)?;
    let stage = Stage { api, provider: None, mail: None, processes: Vec::new(), progress: shown_on_stderr() };
    let report = play(&stage, options, catalog).await;
    if let Err(error) = stage.api.clean_up().await {
        eprintln!("warning: the practice list is still there: {:#}", anyhow::Error::from(error));
    }
    report
}

async fn play(stage: &Stage, options: &Options, catalog: Option<Vec<u8>>) -> Result<Report> {
    let pacing = Pacing { most_connections: options.connections as usize, ..Pacing::default() };
    let (people, rate) = (options.people.map(|count| count as usize), |usual| f64::from(options.rate.unwrap_or(usual)));
    let size = enrollment::Size { students: people, catalog };
    let scenario = async {
        match options.scenario {
            Scenario::EnrollmentDay => {
                let client = match options.through.unwrap_or(Through::Api) {
                    Through::Api => Client::Api,
                    Through::Fields => Client::Fields,
                    Through::Pages => Client::Pages,
                };
                let time_scale = options.time_scale.unwrap_or(30).into();
                enrollment::rehearse(stage, &size, client, rate(48_000), time_scale, pacing).await
            }
            Scenario::Opening => opening::rehearse(stage, &size, options.entered_percent()).await,
            Scenario::Launch => launch::rehearse(stage, people.unwrap_or(100_000), rate(1_000), pacing).await,
        }
    };
    let (began, stop) = (system_clock()(), stop_signal()?);
    let mut report = tokio::select! {
        report = scenario => report?,
        () = stop => bail!("the rehearsal was interrupted"),
    };
    let server = options.url.as_ref().map_or("a throwaway server".into(), |origin| origin.url().to_string());
    let catalog = options.catalog.as_ref().map(|path| format!(", with the sections of {}", path.display()));
    report.note(format!(
        "Seatline {} began this at {began}, on {server}{}.",
        env!("CARGO_PKG_VERSION"),
        catalog.unwrap_or_default()
    ));
    Ok(report)
}

fn shown_on_stderr() -> Rc<dyn Fn(Progress<'_>)> {
    const EVERY: Duration = Duration::from_millis(1_900);
    let (step, shown_at) = (progress::on_stderr(), RefCell::new(Instant::now()));
    Rc::new(move |progress| match progress {
        Progress::Step(name, done) => step(name, done as u64),
        Progress::Load(moment, seconds) if shown_at.borrow().elapsed() >= EVERY => {
            shown_at.replace(Instant::now());
            let [offered, succeeded, failed] =
                [moment.offered, moment.succeeded, moment.failed].map(|it| grouped(it as u64));
            eprintln!(
                "{:>5.0} of {seconds:.0} s {offered:>8} offered {succeeded:>8} succeeded {failed:>7} failed   p99 {:.0} ms",
                moment.seconds, moment.p99_ms
            );
        }
        Progress::Load(..) => {}
    })
}

fn publish(options: &Options, report: &Report) -> Result<()> {
    let json = serde_json::to_string_pretty(report)?;
    println!("{}", if options.json { json.clone() } else { format!("\n{report}") });
    for (extension, text) in [("html", report.html()), ("json", json)] {
        let path = options.out.join(format!("rehearsal-{}.{extension}", options.name()));
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("Wrote {}", path.display());
    }
    Ok(())
}
