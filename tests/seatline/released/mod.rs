//! A site that an earlier release stored or backed up still works. `capture.sh` makes each folder of fixtures.

mod surface;

use serde_json::{Value, json};

use crate::harness::{Database, Fields, MailServer, Site, eventually};

fn empty_database() -> Database {
    let mut database = Database::new();
    database.environment.push(("SEATLINE_SECRET", "a-fixed-secret-for-the-upgrade-tests".into()));
    database
}

#[test]
fn rows_of_the_first_schema_open_whole() {
    let database = empty_database();
    database.fill_first_schema(include_str!("0001/rows.sql"));
    carries_on(database);
}

#[test]
fn a_backup_of_the_first_schema_restores() {
    let database = empty_database();
    let backup = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seatline/released/0001/backup.tar.gz");
    database.run(&["restore", backup]).succeeded();
    carries_on(database);
}

fn carries_on(database: Database) {
    let (seen, smtp): (Value, _) =
        (serde_json::from_str(include_str!("0001/seen.json")).expect("JSON"), MailServer::start());
    let flags = ["--public-url", "https://line.example.com", "--mail-from", "line@example.com", "--smtp-url"];
    let site = Site::start_on(database, &[&flags[..], &[&smtp.url()]].concat());
    site.passes_check();

    let staff = site.guest.bearing(seen.text("key")).under("/api/v1");
    for (path, before) in seen["answers"].as_object().expect("answers by path") {
        keeps(before, &staff.get(path).is(200), path);
    }
    let is_mailed = |to: &str| smtp.attempts().iter().any(|attempt| attempt.to.contains(to));
    eventually("the mail that was pending", || {
        ["ann@", "cy@", "gus@", "hal@"].into_iter().all(is_mailed).then_some(())
    });

    let [orbit, gig, fall] = ["orbit", "gig", "fall"].map(|slug| site.existing(slug));
    let cy = orbit.entry(seen["answers"]["/lists/orbit/entries"]["items"][2].clone());
    site.guest.wanting_json().get(&cy.status_path()).is(200).has(json!({"position": 3}));
    orbit.add("newcomer").is_waiting_at(4);

    site.guest.press(&format!("{}/accept", seen.text("offer"))).is_page(200).says("Your place is confirmed");
    gig.pool("floor").has(json!({"taken": 1, "held": 0, "waiting": 1}));

    let gus = fall.bearing(seen.text("token"));
    gus.post("/entries", json!({"pools": ["201"]})).is_refused("prerequisite");
    gus.post("/me/schedule/email", json!({})).is(200);
    let seat = gus.get("/me").is(200)["entries"][0].clone();
    gus.post(&format!("/entries/{}/cancel", seat.text("id")), json!({})).is(200);
    fall.entries("person=hal")[0].has(json!({"status": "joined"}));
    site.passes_check();
}

/// A later release may add fields, and must change none.
fn keeps(before: &Value, after: &Value, path: &str) {
    match (before, after) {
        (Value::Object(fields), _) => {
            fields.iter().for_each(|(name, value)| keeps(value, &after[name], &format!("{path}.{name}")));
        }
        (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
            items.iter().zip(others).for_each(|(item, other)| keeps(item, other, path));
        }
        _ => assert_eq!(before, after, "{path}"),
    }
}
