//! Restoring again, after a restored site has erased and revoked things of its own.

use std::fs;

use reqwest::Method;
use serde_json::json;

use super::journal::{alone, journal_in, status_with};
use super::{JOURNAL, Shelf, fall_back, small_site};
use crate::harness::{Database, List, Site};
use crate::imports::waitlist::{all, import};

const BEN: [&str; 1] = ["ben@example.org"];
const SHEET: &str = "Email\nann@example.org\nben@example.org\n";

fn data_of(database: &Database) -> String {
    database.data_folder().display().to_string()
}

#[test]
fn what_a_restored_site_erased_and_revoked_stays_so_when_the_backup_is_restored_again() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let (leaked, backup) = (site.database.create_key("leaked"), shelf.back_up(&site.database));
    fall_back(&mut site, &backup);
    gig.entry_of("ben").act("erase").is(200);
    site.database.run(&["key", "revoke", "leaked"]).succeeded();
    let first = data_of(&site.database);

    let said = fall_back(&mut site, &backup);

    assert_eq!((site.database.traces(BEN).len(), status_with(&site, &leaked)), (0, 401));
    assert!(said.contains(&format!("restored into {first}")), "{said}");
    assert!(said.contains("from its journal: erasures: 1, revoked API keys: 1"), "{said}");

    // The first one's folder is gone by now, and the second has carried its lines on.
    let said = fall_back(&mut site, &backup);
    assert!(said.contains("its journal is NOT there"), "{said}");
    assert_eq!(site.database.traces(BEN), [""; 0]);
}

#[test]
fn a_trial_changes_nothing_for_the_real_site_and_can_be_left_out_of_a_restore() {
    let ((mut site, gig), shelf, trial) = (small_site(Database::new(), &[]), Shelf::new(), Database::new());
    let backup = shelf.back_up(&site.database);
    trial.run(&["restore", &backup]).succeeded();
    let trial = Site::start_on(trial, &["--replace-secret"]);
    trial.existing(&gig.slug).entry_of("ben").act("erase").is(200);
    site.restart();
    gig.entry_of("ben").is("waiting");
    let (skipping, of_later, later) = (Database::new(), Database::new(), shelf.path("later.tar.gz"));
    site.database.run(&["backup", &later]).succeeded();

    skipping.run(&["restore", &backup, "--skip-journal", "typo"]).failed_saying("check --skip-journal");
    skipping.run(&["restore", &backup, "--skip-journal", &data_of(&trial.database)]).succeeded();
    of_later.run(&["restore", &later]).succeeded();

    assert_eq!([skipping.traces(BEN), of_later.traces(BEN)], [BEN; 2]);
}

#[test]
fn a_restore_that_can_leave_no_note_says_what_to_do_instead() {
    let ((site, _), shelf, elsewhere) = (small_site(Database::new(), &[]), Shelf::new(), Shelf::new());
    let (backup, target) = (alone(&shelf.back_up(&site.database), &elsewhere), Database::new());
    fs::write(elsewhere.path(JOURNAL), "a file where the folder should be").unwrap();

    let said = target.run(&["restore", &backup]).succeeded();

    assert!(said.contains(&format!("add --journal {}", data_of(&target))), "{said}");
}

fn make_list(site: &Site, slug: &str) -> List {
    let list = json!({"slug": slug, "name": "Orbit", "preset": "launch", "settings": {"scratch": true}});
    site.staff.post("/api/v1/lists", list).is(201);
    site.existing(slug)
}

/// Makes the list, imports the sheet, and gives who is then on it.
fn imported_into(site: &Site, slug: &str) -> serde_json::Value {
    let list = make_list(site, slug);
    import(site, &list, SHEET, &[]);
    all(&list, "", "email")
}

#[test]
fn a_list_that_was_newer_than_the_backup_leaves_its_erased_people_out_when_it_is_made_again() {
    let (mut site, shelf, later) = (Site::spawn(), Shelf::new(), Shelf::new());
    let backup = shelf.back_up(&site.database);
    for slug in ["lost", "deleted"] {
        imported_into(&site, slug);
        let list = site.existing(slug);
        list.entry(list.entries("").remove(0)).act("erase").is(200);
    }
    site.existing("deleted").send(Method::DELETE, "", None).is(200);

    fall_back(&mut site, &backup);
    let newer = later.back_up(&site.database);
    fall_back(&mut site, &newer);

    assert_eq!(imported_into(&site, "lost"), json!(BEN));
    for slug in ["deleted", "another"] {
        assert_eq!(imported_into(&site, slug), json!(["ann@example.org", "ben@example.org"]));
    }
    let journal = journal_in(shelf.0.path());
    assert!(!journal.contains("lost") && !journal.contains("example.org"));
    site.passes_check();
}

#[test]
fn a_journal_that_began_after_the_backup_is_known_for_the_sites_own() {
    let (shelf, upgraded, target) = (Shelf::new(), Database::new(), Database::new());
    let backup = alone(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seatline/released/0012/backup.tar.gz"), &shelf);
    upgraded.run(&["restore", &backup, "--trial"]).succeeded();
    let site = Site::start_on(upgraded, &["--replace-secret"]);
    site.existing("orbit").entry_of("ben").act("erase").is(200);

    let said = target.run(&["restore", &backup, "--journal", &data_of(&site.database)]).succeeded();

    assert!(said.contains("erasures: 1") && said.contains("began when the site was upgraded"), "{said}");
    assert!(!said.contains("No journal"), "{said}");
}
