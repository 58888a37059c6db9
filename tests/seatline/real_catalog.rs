//! Enrollment day at full size, on a real university's catalog.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::Value;

use crate::harness::{Fields, List, Site, eventually};
use crate::rush::{Rush, SECTION_SEATS};

const POOLS: usize = 2_089;
const STUDENTS: usize = 5_000;

fn import(site: &Site) -> (List, Vec<Value>) {
    let folder = std::env::var_os("SEATLINE_CATALOGS").expect("SEATLINE_CATALOGS must name the folder of catalogs");
    let file = PathBuf::from(folder).join("rpi/fall-2023.csv").display().to_string();
    let term = site.list("term");
    site.database.run(&["import", "catalog", &file, "--list", &term.slug]).succeeded();
    let pools = eventually("the whole catalog", || Some(term.all("/pools")).filter(|pools| pools.len() >= POOLS));
    (term, pools)
}

fn rush_for<'a>(term: &'a List, pools: &[Value], count: usize) -> Rush<'a> {
    let sections = pools.iter().filter(|pool| pool["capacity"] == SECTION_SEATS && pool["prerequisites"].is_null());
    let sections: Vec<_> = sections.take(count).map(|pool| pool.text("code").to_owned()).collect();
    assert_eq!(sections.len(), count);
    Rush { term, sections, students: term.students(STUDENTS) }
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn the_catalog_imports_as_it_is() {
    let site = Site::start();

    let (_, pools) = import(&site);

    let seats: u64 = pools.iter().map(|pool| pool["capacity"].as_u64().unwrap()).sum();
    println!("{} pools with {seats} seats", pools.len());
    assert_eq!((pools.len(), seats), (POOLS, 50_369));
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
    let mut site = Site::start();
    let (term, pools) = import(&site);
    let rush = rush_for(&term, &pools, 20);

    let (tally, survivors) = rush.survives_a_crash(&mut site);

    let (seats, seated, unanswered) = (rush.sections.len() * SECTION_SEATS, tally.seated.len(), tally.unanswered);
    println!("killed with {seated} of {seats} seats acknowledged and {unanswered} clicks unanswered");
    println!("{survivors} seats were held after the restart, and all {seats} once everyone had tried again");
}
