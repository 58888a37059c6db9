//! `seatline rehearse`, on small crowds. Whether it was quick enough is no business of a test, so these read its audit.

use serde_json::{Value, json};

use crate::harness::{Database, Fields, MailServer, Site, eventually};

const SMALL_DAY: [&str; 8] = ["rehearse", "enrollment-day", "--people", "100", "--rate", "150", "--time-scale", "600"];
const SMALL_LAUNCH: [&str; 6] = ["rehearse", "launch", "--people", "100", "--rate", "40"];

struct Rehearsed {
    report: Value,
    html: String,
}

impl Rehearsed {
    fn of(database: &Database, scenario: &[&str], more: &[&str]) -> Self {
        let out = tempfile::tempdir().expect("a folder");
        std::fs::create_dir_all(database.data_folder()).expect("a data folder");
        let arguments = [scenario, more, &["--json", "--out", out.path().to_str().expect("a plain path")]].concat();
        let output = database.command(&arguments).output().expect("the binary runs");
        let report: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
        let file = |extension| {
            std::fs::read_to_string(out.path().join(format!("rehearsal-{}.{extension}", scenario[1])))
                .expect("a report")
        };
        assert_eq!(output.status.success(), report["passed"]);
        assert_eq!(serde_json::from_str::<Value>(&file("json")).expect("JSON"), report);
        Self { report, html: file("html") }
    }

    fn on(site: &Site, scenario: &[&str], more: &[&str]) -> Self {
        let url = format!("http://{}", site.server.address());
        Self::of(&site.database, scenario, &[&["--url", &url, "--key", &site.key], more].concat())
    }

    /// The checks that failed, other than those of speed.
    fn faults(&self) -> Vec<&str> {
        let failed = self.report.list("checks").iter().filter(|check| check["passed"] == false);
        failed
            .map(|check| check.text("name"))
            .filter(|name| !name.ends_with("p99") && !name.starts_with("Longest"))
            .collect()
    }

    fn successes(&self) -> Vec<u64> {
        self.report["figures"]
            .list("kinds")
            .iter()
            .map(|kind| kind["latency"]["count"].as_u64().expect("a count"))
            .collect()
    }
}

#[test]
fn a_day_on_a_throwaway_server_sends_every_kind_of_request_and_leaves_nothing_behind() {
    let database = Database::on_sqlite();

    let day = Rehearsed::of(&database, &[&SMALL_DAY[..7], &["300"]].concat(), &[]);

    assert_eq!(day.faults(), [""; 0], "{:#}", day.report);
    assert!(
        day.successes().iter().all(|count| *count > 0) && day.report["figures"]["injected"] != 0,
        "{:#}",
        day.report
    );
    assert!(day.html.contains("<polyline") && !day.html.contains("src=") && !day.html.contains("href="));
    assert_eq!(std::fs::read_dir(database.data_folder()).unwrap().count(), 0);
}

#[test]
fn a_day_can_be_played_through_the_pages_or_with_few_fields() {
    for client in ["pages", "fields"] {
        let day = Rehearsed::of(&Database::on_sqlite(), &SMALL_DAY, &["--through", client]);

        assert_eq!(day.faults(), [""; 0], "{:#}", day.report);
        assert!(day.successes()[..5].iter().all(|count| *count > 0), "{:#}", day.report);
    }
}

#[test]
fn an_opening_has_entered_carts_live_ones_and_scripts() {
    let opening = Rehearsed::of(&Database::on_sqlite(), &["rehearse", "opening", "--people", "105"], &[]);

    assert_eq!((opening.faults(), opening.successes()), (Vec::new(), vec![45]), "{:#}", opening.report);
    assert!(opening.html.contains("Seats that a script won ahead of entered carts"));
}

#[test]
fn a_launch_on_a_throwaway_server_confirms_every_guest_from_their_mail() {
    let launch = Rehearsed::of(&Database::on_sqlite(), &SMALL_LAUNCH, &[]);

    assert_eq!(launch.faults(), [""; 0], "{:#}", launch.report);
    assert_eq!((launch.successes(), &launch.report["figures"]["mail"]["count"]), (vec![100; 3], &json!(100)));
}

#[test]
fn on_an_operators_server_nobody_is_mailed_and_only_their_own_lists_remain() {
    let mail = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &mail.url()]);
    let real = site.list("launch");
    let rows = (0..60).map(|row| format!("{row},C {row},Course {row},25,MW,{}:00,{0}:50\n", 8 + row % 12));
    let catalog =
        site.database.file("fall.csv", &format!("CRN,Course,Title,Seats,Days,Start,End\n{}", rows.collect::<String>()));

    let (day, launch) =
        (Rehearsed::on(&site, &SMALL_DAY, &["--catalog", &catalog]), Rehearsed::on(&site, &SMALL_LAUNCH, &[]));

    assert!(day.faults().iter().all(|name| name.contains("changed a seat")), "{:#}", day.report);
    assert_eq!(launch.faults(), [""; 0], "{:#}", launch.report);
    assert!(day.html.contains("100 students and 60 sections") && day.html.contains("no ID token was verified"));
    real.add("ana");
    mail.accepted(1);
    assert_eq!((mail.attempts().len(), site.staff.all("/api/v1/lists").len()), (1, 1));
    eventually("the rows to be cleared", || (site.database.count("SELECT count(*) FROM people") == 1).then_some(()));
    site.passes_check();
}

#[test]
fn the_audit_notices_an_entry_that_is_taken_away_and_one_that_is_slipped_in() {
    let site = Site::start();

    let day = std::thread::scope(|scope| {
        let day = scope.spawn(|| Rehearsed::on(&site, &SMALL_DAY, &[]));
        let term = site.existing(eventually("the list", || site.staff.all("/api/v1/lists").pop()).text("slug"));
        let seats = eventually("some seats", || Some(term.entries("status=joined")).filter(|seats| seats.len() >= 5));
        for seat in &seats[..5] {
            term.entry(seat.clone()).act("disqualify").is(200);
        }
        term.post("/pools", json!({"code": "extra", "capacity": 1})).is(201);
        term.add_with("stranger", json!({"pools": ["extra"]}));
        day.join().unwrap()
    });

    let faults = day.faults();
    assert!(
        faults.contains(&"Acknowledged entries lost or altered") && faults.contains(&"Entries that nobody asked for")
    );
}

#[test]
fn a_rehearsal_that_cannot_begin_says_why() {
    let site = Site::start();
    let url = format!("http://{}", site.server.address());
    let run = |more: &[&str]| site.database.run(&[&["rehearse", "launch"], more].concat());

    run(&["--url", &url, "--key", "wrong"]).failed_saying("was answered 401");
    run(&["--url", &url]).failed_saying("--key");
    run(&["--time-scale", "2"]).failed_saying("`launch` takes no --time-scale");
    run(&["--rate", "0"]).failed_saying("--rate");
}

#[test]
fn only_a_practice_list_can_be_deleted_and_its_id_and_links_are_never_used_again() {
    let site = Site::start();
    let list = site.list("launch");
    let (ana, delete) = (list.add("ana"), || list.send(reqwest::Method::DELETE, "", None));

    delete().is_refused("invalid_transition");
    list.set(json!({"scratch": true}));
    delete().is(200);

    delete().is_problem(404, "not_found");
    eventually("the link to end", || (site.guest.get(&ana.status_path()).status == 404).then_some(()));
    site.staff.post("/api/v1/lists", json!({"slug": list.slug, "name": "Again", "preset": "launch"})).is(201);
    assert_ne!(list.add("ben")["id"], ana["id"]);
    site.passes_check();
}

#[test]
fn a_rehearsal_that_is_told_to_stop_removes_its_list() {
    let site = Site::start();
    let url = format!("http://{}", site.server.address());
    let mut rehearsal = site.database.spawn(&[&SMALL_DAY[..6], &["--url", &url, "--key", &site.key]].concat());
    let slug = eventually("the list", || site.staff.all("/api/v1/lists").pop()).text("slug").to_owned();
    eventually("its sections", || site.existing(&slug).all("/pools").pop());

    assert!(!rehearsal.terminate().success());

    assert!(rehearsal.logs().contains("interrupted") && site.staff.all("/api/v1/lists").is_empty());
}
