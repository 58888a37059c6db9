//! Nobody passes the people in a running import.

use std::thread;

use serde_json::json;

use super::{import, people};
use crate::harness::{Fields, Site, eventually};

const ROWS: usize = 12_000;

fn has_begun(site: &Site) {
    eventually("the first rows", || (site.database.count("SELECT count(*) FROM entries") > 0).then_some(()));
}

#[test]
fn someone_who_signs_up_during_an_import_comes_after_everyone_in_the_file() {
    let site = Site::start();
    let launch = site.list("launch");
    let file = site.database.file("line.csv", &people(ROWS, "name", "Guest"));

    thread::scope(|scope| {
        scope.spawn(|| site.database.run(&["import", "entries", &file, "--list", &launch.slug]).succeeded());
        has_begun(&site);
        launch.add("ana").has(json!({"position": ROWS + 1}));
    });
}

#[test]
fn a_walk_in_takes_no_seat_from_those_whom_an_import_has_yet_to_reach() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", ROWS as u32);

    thread::scope(|scope| {
        scope.spawn(|| import(&gig, "entries", &people(ROWS, "status", "joined")).is(200));
        has_begun(&site);
        gig.add("ana").has(json!({"status": "waiting"}));
    });

    gig.pool("floor").has(json!({"taken": ROWS, "waiting": 1}));
}

#[test]
fn an_import_that_is_killed_keeps_nobody_waiting_for_long() {
    let site = Site::start();
    let launch = site.list("launch");
    let file = site.database.file("line.csv", &people(5 * ROWS, "name", "Guest"));
    let mut importer = site.database.spawn(&["import", "entries", &file, "--list", &launch.slug]);
    has_begun(&site);

    importer.kill();

    assert!(launch.add("ana")["position"].as_u64() < Some(5 * ROWS as u64));
}

#[test]
fn the_seats_of_those_whom_a_killed_import_never_reached_are_kept_for_them() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", ROWS as u32);
    let file = site.database.file("sold.csv", &people(ROWS, "status", "joined"));
    let command = ["import", "entries", &file, "--list", &gig.slug];
    let mut importer = site.database.spawn(&command);
    has_begun(&site);

    importer.kill();

    gig.add("ana").is_waiting_at(1);
    assert!(site.database.run(&command).succeeded().contains("The list is paused"));
    eventually("every seat", || Some(gig.pool("floor")).filter(|pool| pool["taken"] == ROWS))
        .has(json!({"waiting": 1}));
}

#[cfg(unix)]
#[test]
fn an_import_that_is_interrupted_finishes_first() {
    let site = Site::start();
    let launch = site.list("launch");
    let file = site.database.file("line.csv", &people(ROWS, "name", "Guest"));
    let mut importer = site.database.spawn(&["import", "entries", &file, "--list", &launch.slug]);
    has_begun(&site);

    importer.stop();

    launch.add("ana").is_waiting_at(ROWS as u32 + 1);
}
