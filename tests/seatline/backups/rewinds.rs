//! Commands on a database whose file has been put back by hand.

use std::fs;

use super::schedule::schedule;
use super::{JOURNAL, Shelf, logs_repeatedly, small_site, sqlite_file};
use crate::harness::{Database, Site};

const BEN: [&str; 1] = ["ben@example.org"];

/// Erases Ben and revokes the key `leaked`, and gives a way to put back the file from before that.
fn site_with_an_old_copy(shelf: &Shelf, flags: &[&str]) -> (Site, impl Fn() + use<>) {
    let (mut site, gig) = small_site(Database::on_sqlite(), flags);
    let (file, copy) = (sqlite_file(&site.database), shelf.path("copy"));
    site.database.create_key("leaked");
    if !flags.is_empty() {
        logs_repeatedly(&site.server, "taken and proven", 1);
    }
    site.server.stop();
    site.passes_check();
    fs::copy(&file, &copy).expect("a copy");
    site.restart_with(flags);
    gig.entry_of("ben").act("erase").is(200);
    site.server.stop();
    site.database.run(&["key", "revoke", "leaked"]).succeeded();
    (site, move || {
        for suffix in ["-wal", "-shm"] {
            let _ = fs::remove_file(format!("{}{suffix}", file.display()));
        }
        fs::copy(&copy, &file).expect("a copy");
    })
}

#[test]
fn every_command_applies_the_journal_first() {
    let (shelf, elsewhere) = (Shelf::new(), Shelf::new());
    let (site, rewind) = site_with_an_old_copy(&shelf, &[]);

    rewind();
    let export = site.database.run(&["export", "--list", "event-1"]).succeeded();
    assert!(export.contains("ana@example.org") && !export.contains(BEN[0]), "{export}");

    rewind();
    assert!(!site.database.run(&["key", "list"]).succeeded().contains("leaked"));

    rewind();
    let stored = elsewhere.run("gzip", &["-dc", &elsewhere.back_up(&site.database)]);
    assert!(stored.contains("ana@example.org") && !stored.contains(BEN[0]));
}

#[test]
fn a_command_reads_the_schedules_journal_too() {
    let shelf = Shelf::new();
    let (site, rewind) = site_with_an_old_copy(&shelf, &schedule(&shelf.folder(), "24h", "2"));
    rewind();
    fs::remove_dir_all(site.database.data_folder().join(JOURNAL)).unwrap();

    assert!(!site.database.run(&["key", "list"]).succeeded().contains("leaked"));
    assert_eq!(site.database.traces(BEN), [""; 0]);
}
