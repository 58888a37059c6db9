//! A backup taken under load brings back a working site, on either database.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use serde_json::{Value, json};

use super::{PUBLIC_URL, Shelf, has_no_scratch_files, move_site, small_site};
use crate::harness::{Database, Fields, List, MailServer, Site, at_once, eventually, in_parallel};

#[test]
fn a_backup_under_load_restores_from_sqlite_to_sqlite() {
    restores_under_load(Database::on_sqlite(), Database::on_sqlite());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_under_load_restores_from_postgres_to_postgres() {
    restores_under_load(Database::on_postgres(), Database::on_postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_under_load_restores_from_sqlite_to_postgres() {
    restores_under_load(Database::on_sqlite(), Database::on_postgres());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_under_load_restores_from_postgres_to_sqlite() {
    restores_under_load(Database::on_postgres(), Database::on_sqlite());
}

fn restores_under_load(source: Database, target: Database) {
    let (mut site, shelf) = (Site::start_on(source, &PUBLIC_URL), Shelf::new());
    let launch = site.list("launch");
    let [ann, ben, cy, di] = ["ann", "ben", "cy", "di"].map(|name| launch.add_with(name, json!({"source": name})));
    launch.add_with("ed", json!({"referred_by": di["referral_code"], "name": "Éd 🎟", "consent_given": true}));
    launch.join_with("flo", json!({"utm_source": "radio", "metadata": {"team": "red"}}));
    launch.post("/invites", json!({"entries": [ann["id"], ben["id"]]})).is(201);
    ben.act("decline").is(200);
    cy.api.patch("", json!({"priority_boost": -20, "reason": "Asked to wait"})).is(200);
    let offer = launch.mail("ann", "offer").link("offer");
    let walk_in = |key| launch.keyed(key).post("/entries", json!({"name": "Walk-in"})).is(201)["id"].clone();
    let first_walk_in = walk_in("before");
    let term = site.list("term").with_pool("A", 1).with_pool("B", 1);
    let student = term.student("gus");
    student.enroll(&["A"]).is(201);
    let busy = site.list("event").with_pool("floor", 10);
    let quiet = [launch.snapshot(), term.snapshot()];

    let (backup, acknowledged) = under_load(&busy, || shelf.back_up(&site.database));
    let in_the_end = busy.entries("");
    let histories = events_of(&busy, &in_the_end);
    target.run(&["restore", &backup]).succeeded();
    has_no_scratch_files(&site.database);
    has_no_scratch_files(&target);
    move_site(&mut site, target, &[]);

    assert_eq!([launch.snapshot(), term.snapshot()], quiet);
    let restored = busy.entries("");
    assert_eq!(restored, in_the_end[..restored.len()], "the busy list is as it was at one moment");
    assert!(acknowledged.is_subset(&restored.iter().map(|entry| entry.text("id").to_owned()).collect()));
    assert_eq!(events_of(&busy, &restored), histories[..restored.len()]);
    site.passes_check();

    site.guest.get(&cy.status_path()).is_page(200);
    site.guest.press(&format!("{offer}/accept")).says("Your place is confirmed");
    ann.is("joined");
    assert_eq!(student.seats(), ["A"]);
    student.enroll(&["B"]).is(201);
    assert_eq!(walk_in("before"), first_walk_in);

    let after = walk_in("after");
    assert!(after != first_walk_in && walk_in("after") == after);
    busy.add("hal").has(json!({"number": restored.len() + 1, "position": restored.len() + 1 - 10}));
    assert_eq!(busy.mail_kinds("hal"), ["waiting"]);
    site.guest.bearing(&site.database.create_key("later")).get("/api/v1/lists").is(200);
    site.list("clinic").with_pool("monday", 1).add("ida");
    site.database.run(&["backup", &shelf.path("again.tar.gz")]).succeeded();
}

fn events_of(list: &List, entries: &[Value]) -> Vec<Vec<Value>> {
    in_parallel(entries.len(), 8, |index| list.entry(entries[index].clone()).events())
}

/// Does the work while people join. Also gives the entries that were acknowledged before it began.
fn under_load<T>(list: &List, work: impl FnOnce() -> T) -> (T, BTreeSet<String>) {
    let (acknowledged, is_done) = (Mutex::new(BTreeSet::new()), AtomicBool::new(false));
    let join = |client| {
        for turn in (0..250).take_while(|_| !is_done.load(Ordering::Relaxed)) {
            let id = list.add(&format!("guest{client}.{turn}")).text("id").to_owned();
            acknowledged.lock().expect("an unpoisoned lock").insert(id);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| at_once(8, join));
        let so_far = || acknowledged.lock().expect("an unpoisoned lock").clone();
        let before = eventually("the load to build", || Some(so_far()).filter(|ids| ids.len() >= 100));
        let result = work();
        is_done.store(true, Ordering::Relaxed);
        (result, before)
    })
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tables_of_many_thousand_rows_go_to_postgres_and_back_unchanged() {
    let (mut site, gig) = small_site(Database::on_sqlite(), &[]);
    gig.crowd(4_500);
    let before = gig.entries("");

    for target in [Database::on_postgres(), Database::on_sqlite()] {
        target.run(&["restore", &Shelf::new().back_up(&site.database)]).succeeded();
        move_site(&mut site, target, &[]);

        assert!(gig.entries("") == before);
        site.passes_check();
    }
}

#[test]
fn mail_that_was_pending_in_the_backup_is_sent_again_and_no_other() {
    let (shelf, target) = (Shelf::new(), Database::new());
    let (first, second) = (MailServer::start(), MailServer::start());
    let (mut site, gig) = small_site(Database::new(), &["--smtp-url", &first.url()]);
    let is_drained = |site: &Site| site.outbox("state=pending").is_empty().then_some(());
    eventually("the outbox to drain", || is_drained(&site));
    site.restart();
    gig.add("cy");
    let backup = shelf.back_up(&site.database);
    site.restart_with(&["--smtp-url", &first.url()]);
    assert_eq!(first.accepted(3)[2].to, "cy@example.org");

    target.run(&["restore", &backup]).succeeded();
    move_site(&mut site, target, &["--smtp-url", &second.url()]);

    eventually("the outbox to drain", || is_drained(&site));
    assert_eq!(second.attempts().iter().map(|mail| &mail.to).collect::<Vec<_>>(), ["cy@example.org"]);
}
