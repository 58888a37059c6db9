//! Enrollment day at full size, on a real university's catalog.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;

use crate::harness::{Fields, List, Site, eventually};
use crate::rush::{Rush, SECTION_SEATS};

const STUDENTS: usize = 5_000;

/// The term, its pools and the import's report.
fn import_file(site: &Site, name: &str) -> (List, Vec<Value>, Value) {
    let folder = std::env::var_os("SEATLINE_CATALOGS").expect("SEATLINE_CATALOGS must name the folder of catalogs");
    let file = PathBuf::from(folder).join(name).display().to_string();
    let term = site.list("term");
    let printed = site.database.run(&["import", "catalog", &file, "--list", &term.slug, "--json"]).succeeded();
    let report: Value = serde_json::from_str(&printed).expect("nothing but JSON");
    let pools =
        eventually("the whole catalog", || Some(term.all("/pools")).filter(|pools| report["pools"] == pools.len()));
    (term, pools, report)
}

fn import(site: &Site) -> (List, Vec<Value>) {
    let (term, pools, _) = import_file(site, "rpi/fall-2023.csv");
    (term, pools)
}

fn meetings(pools: &[Value]) -> Vec<&Value> {
    pools.iter().flat_map(|pool| pool["meetings"].as_array().expect("a list")).collect()
}

fn rush_for<'a>(term: &'a List, pools: &[Value], count: usize) -> Rush<'a> {
    let sections = pools.iter().filter(|pool| pool["capacity"] == SECTION_SEATS && pool["prerequisites"].is_null());
    let sections: Vec<_> = sections.take(count).map(|pool| pool.text("code").to_owned()).collect();
    assert_eq!(sections.len(), count);
    Rush { term, sections, students: term.students(STUDENTS) }
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn catalogs_with_a_row_for_each_meeting_import_with_their_dates_and_credits() {
    let site = Site::start();
    for (name, totals) in [("rpi/fall-2023.csv", (2_089, 50_369, 1_717)), ("rpi/summer-2023.csv", (324, 9_604, 221))] {
        let (term, pools, report) = import_file(&site, name);

        let seats: u64 = pools.iter().map(|pool| pool["capacity"].as_u64().unwrap()).sum();
        assert_eq!((pools.len(), seats, meetings(&pools).len()), totals);
        assert!(meetings(&pools).iter().all(|meeting| meeting["from"].is_string() && meeting["until"].is_string()));
        assert!(pools.iter().all(|pool| !pool["credits"].is_null()));
        assert!(pools.iter().any(|pool| pool["credits"]["max"].is_number()));

        let unsettled = report["unsettled_rules"].as_array().unwrap();
        let is_listed = |pool: &Value| unsettled.iter().any(|rule| rule["text"] == pool["prerequisites"]);
        let is_doubtful = |pool: &&Value| pool["prerequisites"].as_str().is_some_and(|text| text.contains([',', '%']));
        let doubtful: Vec<_> = pools.iter().filter(is_doubtful).collect();
        assert!(!doubtful.is_empty() && doubtful.into_iter().all(is_listed));
        assert!(!name.contains("fall") || unsettled.len() < 20, "{unsettled:#?}");
        assert_eq!(term.get("/readiness").json()["pools_without_way_in"], serde_json::json!([]));
        println!("{name}: {} pools with {seats} seats, and {} texts to settle", pools.len(), unsettled.len());
    }
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn a_catalog_with_packed_meetings_imports_with_its_dated_exams() {
    let site = Site::start();

    let (_, pools, _) = import_file(&site, "ucsd/FA24.tsv");

    assert_eq!((pools.len(), meetings(&pools).len()), (8_688, 9_976));
    assert!(meetings(&pools).iter().any(|meeting| meeting["from"].is_string() && meeting["from"] == meeting["until"]));
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn of_five_thousand_who_race_for_a_section_exactly_thirty_get_in() {
    let site = Site::start();
    let (term, pools) = import(&site);
    let rush = rush_for(&term, &pools, 1);

    let started = Instant::now();
    let tally = rush.run();

    let (seated, statuses) = (tally.seated.len(), &tally.statuses);
    println!("{STUDENTS} students raced in {:.1?}: {seated} seated, answers {statuses:?}", started.elapsed());
    rush.is_sold_out_to(&tally);
    assert_eq!(term.entries("").len(), SECTION_SEATS);
    site.passes_check();
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn kill_9_in_mid_race_loses_no_acknowledged_seat() {
    let mut site = Site::spawn();
    let (term, pools) = import(&site);
    let rush = rush_for(&term, &pools, 20);

    let (tally, survivors) = rush.survives_a_crash(&mut site);

    let (seats, seated, unanswered) = (rush.sections.len() * SECTION_SEATS, tally.seated.len(), tally.unanswered);
    println!("killed with {seated} of {seats} seats acknowledged and {unanswered} clicks unanswered");
    println!("{survivors} seats were held after the restart, and all {seats} once everyone had tried again");
}
