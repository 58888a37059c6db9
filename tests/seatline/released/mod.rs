//! A site that an earlier release stored or backed up still works. `capture.sh` makes each folder of fixtures.

mod surface;

use serde_json::{Value, json};

use crate::harness::{Browser, Console, Database, Fields, MailServer, Receiver, Site, eventually, path_of};

/// What a release stored, by the count of its migrations.
struct Release(usize);

impl Release {
    fn path(&self, name: &str) -> String {
        format!("{}/tests/seatline/released/{:04}/{name}", env!("CARGO_MANIFEST_DIR"), self.0)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).expect("a fixture")
    }

    fn rows(&self) -> Database {
        let database = empty_database();
        database.fill(self.0, &self.read("rows.sql"));
        database
    }

    fn backup(&self) -> Database {
        let database = empty_database();
        database.run(&["restore", &self.path("backup.tar.gz"), "--trial"]).succeeded();
        database
    }

    fn carries_on(&self, database: Database) {
        let (seen, smtp) = (serde_json::from_str(&self.read("seen.json")).expect("JSON"), MailServer::start());
        let flags = [&["--public-url", "https://line.example.com"], Receiver::FLAGS].concat();
        // With no mail server yet, since an offer that goes out is no longer as it was.
        let mut site = Site::start_on(database, &flags);
        site.passes_check();
        answers_as_before(&site, &seen);
        site.restart_with(&[&flags[..], &["--mail-from", "line@example.com", "--smtp-url", &smtp.url()]].concat());
        lines_carry_on(&site, &seen, &smtp);
        if self.0 >= 12 {
            draws_and_staff_carry_on(&site, &seen);
            unfinished_business_carries_on(&site, &seen);
        }
        site.passes_check();
    }
}

fn empty_database() -> Database {
    let mut database = Database::new();
    database.environment.push(("SEATLINE_SECRET", "a-fixed-secret-for-the-upgrade-tests".into()));
    database
}

#[test]
fn rows_of_the_twelfth_schema_open_whole() {
    Release(12).carries_on(Release(12).rows());
}

#[test]
fn a_backup_of_the_twelfth_schema_restores() {
    Release(12).carries_on(Release(12).backup());
}

#[test]
fn each_query_in_the_docs_finds_rows() {
    let database = Release(12).backup();
    let blocks = include_str!("../../../docs/schema.md").split("```sql\n").skip(1);
    let queries: Vec<_> = blocks.filter_map(|block| Some(block.split_once(";\n```")?.0)).collect();

    assert_eq!(queries.len(), 4);
    for query in queries {
        assert!(database.count(&format!("SELECT count(*) FROM ({query}) AS found")) > 0, "{query}");
    }
}

fn answers_as_before(site: &Site, seen: &Value) {
    let staff = site.guest.bearing(seen.text("key")).under("/api/v1");
    for (path, before) in seen["answers"].as_object().expect("answers by path") {
        keeps(before, &staff.get(path).is(200), path);
    }
}

fn lines_carry_on(site: &Site, seen: &Value, smtp: &MailServer) {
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
}

fn draws_and_staff_carry_on(site: &Site, seen: &Value) {
    let [raffle, diner, fall] = ["raffle", "diner", "fall"].map(|slug| site.existing(slug));
    raffle.post("/draw/run", json!({})).is(200);
    for slug in ["school", "raffle"] {
        let record = site.database.file(slug, &site.guest.get(&format!("/l/{slug}/draw/record")).body);
        let draw = &seen["answers"][format!("/lists/{slug}/draw")];
        let promises = ["--commitment", draw.text("commitment"), "--digest", draw.text("digest")];
        site.database.run(&[&["draw", "verify", &record], &promises[..]].concat()).succeeded();
    }

    let (receiver, hook) = (Receiver::start(), &seen["hook"]);
    raffle.patch(&format!("/webhooks/{}", hook.text("id")), json!({"url": receiver.url(), "active": true})).is(200);
    assert!(receiver.accepted(1)[0].is_signed_with(hook.text("secret")));

    diner.post("/entries/ent_5_2/seat", json!({})).is_refused("full");
    diner.post("/entries/ent_5_1/finish", json!({})).is(200);
    diner.post("/entries/ent_5_2/seat", json!({})).is(200);
    fall.post("/entries", json!({"person": "hal", "pools": ["201"]})).is(201);

    Console::sign_in(&site.guest, "rae").get("/staff").says("Raffle");
    let first = site.list("launch").add("first").now();
    let list: u32 = first.text("id").split('_').nth(1).and_then(|list| list.parse().ok()).expect("a list's number");
    assert!(list > 7, "list 7 was deleted");
}

fn unfinished_business_carries_on(site: &Site, seen: &Value) {
    let repeat = site.guest.bearing(seen.text("key")).keyed("once");
    let again = repeat.post("/api/v1/lists/gig/entries/ent_1_1/cancel", json!({"reason": "Unwell"}));
    keeps(&seen["cancelled"], &again.is(200), "a repeated request");

    let sam = Browser::new(&site.guest);
    sam.submit(&path_of(seen.text("invitation")), &[("password", Console::PASSWORD)]).is(303);
    sam.get("/staff/lists/gig").is_page(200);
    assert_ne!(sam.get("/staff/lists/orbit").status, 200);

    let (rae, upload) = (Console::sign_in(&site.guest, "rae"), seen.text("upload"));
    rae.get("/staff/lists/diner/entries/2").says("Opted out of texts on");
    let press_import = || {
        let turn = rae.get(upload).input("turn").get("value").expect("a turn");
        rae.submit(upload, &[("intent", "import"), ("turn", &turn)]).is(303);
    };
    // Another release may read the file otherwise, so its own preview comes first.
    press_import();
    eventually("the preview", || rae.get(upload).body.contains("This is how it stands now").then_some(()));
    press_import();
    eventually("the import", || site.existing("gig").entries("").into_iter().find(|entry| entry["name"] == "Uma"));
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
