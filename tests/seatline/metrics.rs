//! `/metrics`: who may read it, what it never holds, and that its numbers move.

use std::collections::BTreeMap;
use std::thread;

use reqwest::Method;
use serde_json::json;

use crate::harness::{Database, MailServer, Site, eventually};
use crate::privacy::{CLIENT_IP, use_every_credential};

/// Each sample's value, by its name and labels as they were written.
pub struct Metrics(BTreeMap<String, f64>);

impl Metrics {
    /// Scrapes the site, and fails on anything that OpenMetrics does not allow.
    pub fn of(site: &Site) -> Self {
        let reply = site.staff.get("/metrics");
        reply.is(200);
        assert!(reply.header("content-type").starts_with("application/openmetrics-text; version=1.0.0"));
        let (mut samples, mut families) = (BTreeMap::new(), Vec::new());
        for line in reply.body.strip_suffix("# EOF\n").expect("the closing line").lines() {
            match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
                ["#", "HELP", name, _] => assert!(is_name(name), "{line}"),
                ["#", "TYPE", name, kind] => {
                    assert!(is_name(name) && families.iter().all(|(other, _)| *other != name), "{line}");
                    families.push((name, kind));
                }
                [series, value] => {
                    assert!(belongs(series, *families.last().expect("a type before any sample")), "{line}");
                    assert_eq!(samples.insert(series.to_owned(), value.parse().expect("a number")), None, "{line}");
                }
                _ => panic!("{line:?} is not OpenMetrics"),
            }
        }
        Self(samples)
    }

    pub fn find(&self, series: &str) -> Option<f64> {
        self.0.get(series).copied()
    }

    #[track_caller]
    pub fn value(&self, series: &str) -> f64 {
        let Some(value) = self.find(series) else { panic!("no {series} in {:#?}", self.0.keys()) };
        value
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_lowercase() || c == '_')
}

fn belongs(series: &str, (family, kind): (&str, &str)) -> bool {
    let (name, labels) = series.strip_suffix('}').and_then(|rest| rest.split_once('{')).unwrap_or((series, ""));
    let is_label = |label: &str| {
        let pair = label.strip_suffix('"').and_then(|rest| rest.split_once("=\""));
        pair.is_some_and(|(name, value)| is_name(name) && !value.contains(['"', '\\']))
    };
    let fits_kind = match (kind, name.strip_prefix(family)) {
        ("gauge", Some("")) | ("counter", Some("_total")) | ("histogram", Some("_sum" | "_count")) => true,
        ("histogram", Some("_bucket")) => labels.contains("le=\""),
        _ => false,
    };
    fits_kind && labels.split_terminator(',').all(is_label)
}

#[test]
fn only_an_api_key_may_read_them() {
    let site = Site::start();
    let student = site.list("term").student("ana");

    site.guest.get("/metrics").is_problem(401, "unauthorized");
    site.guest.bearing("slk_wrong").get("/metrics").is_problem(401, "unauthorized");
    site.guest.bearing(&student.token).get("/metrics").is_problem(403, "forbidden");

    assert_eq!(Metrics::of(&site).value("seatline_database_up"), 1.0);
}

#[test]
fn they_hold_no_token_and_nothing_that_a_client_wrote() {
    let site = Site::start();
    let mut private = use_every_credential(&site);
    site.guest.get("/l/ottoline").is(404);
    site.guest.send(Method::from_bytes(b"QUIST").unwrap(), "/healthz", None).is(405);

    let text = site.staff.get("/metrics").body;

    assert!(Metrics::of(&site).0.keys().any(|series| series.contains("/offer/{token}")));
    private.extend(["ottoline", "Ottoline", "QUIST", "+14155550177", "astray", CLIENT_IP].map(str::to_owned));
    for words in private {
        assert!(!text.contains(&words), "{words} is in the metrics");
    }
}

#[test]
fn latency_is_counted_by_method_route_and_status() {
    let site = Site::start();
    let (launch, other) = (site.list("launch"), site.list("launch"));
    launch.add("ana");
    other.add("ana");
    launch.post("/entries", json!({"email": "not an address"})).is(422);

    let metrics = Metrics::of(&site);

    let value = |part: &str, bound: &str, status: u16| {
        let labels = format!(r#"{bound}method="POST",route="/api/v1/lists/{{slug}}/entries",status="{status}""#);
        metrics.value(&format!("seatline_request_duration_seconds_{part}{{{labels}}}"))
    };
    assert_eq!([value("count", "", 201), value("bucket", r#"le="+Inf","#, 201), value("count", "", 422)], [2., 2., 1.]);
    assert!(value("sum", "", 201) > 0.0);
}

#[test]
fn each_commit_is_counted_and_timed() {
    let site = Site::start();
    let launch = site.list("launch");
    let before = Metrics::of(&site);

    for name in ["ana", "ben", "cy"] {
        launch.add(name);
    }

    let after = Metrics::of(&site);
    let rise = |series| after.value(series) - before.value(series);
    let counts = ["seatline_batch_size_count", "seatline_batch_size_sum", "seatline_commit_duration_seconds_count"];
    assert_eq!(counts.map(rise), [3.0; 3]);
    assert!(rise("seatline_commit_duration_seconds_sum") > 0.0);
}

#[test]
fn a_stalled_database_shows_as_a_queue_and_then_as_a_large_batch() {
    let site = Site::start_on(Database::on_sqlite(), &[]);
    let launch = site.list("launch");
    launch.add("ana");
    let depth = || Metrics::of(&site).value(&format!(r#"seatline_queue_depth{{list="{}"}}"#, launch.slug));
    let large_batches = || {
        let metrics = Metrics::of(&site);
        metrics.value("seatline_batch_size_count") - metrics.value(r#"seatline_batch_size_bucket{le="1.0"}"#)
    };
    assert_eq!((depth(), large_batches()), (0.0, 0.0));
    let rival = rusqlite::Connection::open(site.database.data_folder().join("seatline.db")).unwrap();
    rival.execute_batch("BEGIN IMMEDIATE").unwrap();

    // People keep arriving one by one, since those who arrive together with the first are taken off the queue at once.
    thread::scope(|scope| {
        eventually("a queue", || {
            scope.spawn(|| launch.post("/entries", json!({"name": "Walk-in"})));
            (depth() >= 3.0).then_some(())
        });
        rival.execute_batch("ROLLBACK").unwrap();
    });

    assert_eq!(depth(), 0.0);
    eventually("a batch of several", || {
        (large_batches() > 0.0).then_some(()).or_else(|| {
            launch.crowd(32);
            None
        })
    });
}

#[test]
fn the_oldest_message_ages_until_it_is_sent() {
    let (mut site, smtp) = (Site::start(), MailServer::start());
    let age = |site: &Site| Metrics::of(site).value("seatline_oldest_message_age_seconds");
    assert_eq!(age(&site), 0.0);
    let launch = site.list("launch");

    launch.add("ana");
    let first = eventually("the message to age", || Some(age(&site)).filter(|age| *age > 0.2));
    launch.add("ben");
    assert!(age(&site) >= first, "a newer message does not hide an older one");

    site.restart_with(&["--smtp-url", &smtp.url()]);
    eventually("the outbox to drain", || (age(&site) == 0.0).then_some(()));
    assert_eq!(smtp.attempts().len(), 2);
}

#[test]
fn the_last_backup_has_no_age_until_one_is_proven_and_ages_until_the_next() {
    const AGE: &str = "seatline_last_backup_age_seconds";
    let site = Site::start_on(Database::on_sqlite(), &[]);
    let (age, folder) =
        (|| Metrics::of(&site).find(AGE), format!("{}/backups/", site.database.data_folder().display()));
    site.database.run(&["backup", &site.database.file("taken", "")]).failed_saying("already exists");
    assert_eq!(age(), None);

    site.database.run(&["backup", &folder]).succeeded();
    let first = age().unwrap();
    eventually("the backup to age", || age().filter(|age| *age > first));

    let file = rusqlite::Connection::open(site.database.data_folder().join("seatline.db")).unwrap();
    file.execute_batch("UPDATE backups SET taken_at = taken_at - 86400000").unwrap();
    assert!(age().unwrap() > 86_400.0);
    site.database.run(&["backup", &folder]).succeeded();
    assert!(age().unwrap() < 86_400.0);
}
