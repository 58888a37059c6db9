//! The only tests that open the SQLite file themselves.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;
use serde_json::json;

use crate::harness::{Database, Fields, Site};
use crate::privacy::{CLIENT_IP, use_every_credential};

fn file(database: &Database) -> PathBuf {
    database.data_folder().join("seatline.db")
}

fn execute(database: &Database, statements: &str) {
    Connection::open(file(database)).and_then(|connection| connection.execute_batch(statements)).expect("the SQL runs");
}

fn bytes(database: &Database) -> Vec<u8> {
    fs::read(file(database)).expect("the database file")
}

fn is_refused_and_untouched(database: &Database, words: &str) {
    let (before, catalog) = (bytes(database), database.file("catalog.csv", "code,capacity\nA,1\n"));
    let import = ["import", "catalog", &catalog, "--list", "term-1"];
    for command in [&["serve"][..], &["check"], &["key", "create", "--name", "late"], &import] {
        database.run(command).failed_saying(words);
        assert!(bytes(database) == before, "{command:?} changed the file");
    }
}

#[test]
fn check_fails_on_rows_that_were_tampered_with() {
    let mut site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    gig.add("ana");
    gig.add("ben");
    site.server.stop();
    site.passes_check();
    let sound = bytes(&site.database);
    let tamperings = [
        "UPDATE entries SET status = 'joined' WHERE id = 2; INSERT INTO grants VALUES (1, 2, 1, 1)",
        "DELETE FROM grants",
        "UPDATE pools SET capacity = 2",
        "UPDATE entries SET priority_boost = 9 WHERE id = 2",
        "UPDATE entries SET place = 0 WHERE id = 2",
        "UPDATE entries SET party_size = 2 WHERE id = 1; UPDATE grants SET party_size = 2",
        "DELETE FROM entries WHERE id = 2",
        "DELETE FROM events WHERE id = 4",
    ];

    for tampering in tamperings {
        fs::write(file(&site.database), &sound).unwrap();
        execute(&site.database, tampering);

        println!("{tampering}");
        let run = site.database.run(&["check"]).failed_saying("the invariants do not hold");
        assert!(run.stdout.contains(&format!("{}: FAILED", gig.slug)), "{run:?}");
    }
}

#[test]
fn a_database_from_a_newer_release_is_refused_and_untouched() {
    let mut site = Site::start();
    site.list("term");
    site.server.stop();

    execute(&site.database, "PRAGMA user_version = 9999");

    is_refused_and_untouched(&site.database, "newer release");
}

#[test]
fn a_file_that_is_not_seatlines_is_refused_and_untouched() {
    let database = Database::new();
    fs::create_dir(database.data_folder()).unwrap();

    execute(&database, "CREATE TABLE recipes (name TEXT)");
    is_refused_and_untouched(&database, "not a Seatline database");

    fs::write(file(&database), "Not a database of any kind.\n".repeat(50)).unwrap();
    is_refused_and_untouched(&database, "not a Seatline database");
}

#[test]
fn the_file_holds_no_link_key_secret_or_ip_address() {
    let mut site = Site::start();
    let mut secrets = use_every_credential(&site);
    site.server.stop();
    secrets.push(fs::read_to_string(site.database.data_folder().join("secret")).unwrap().trim().to_owned());

    let stored = bytes(&site.database);

    let holds = |needle: &[u8]| stored.windows(needle.len()).any(|window| window == needle);
    assert!(holds(b"ottoline@example.org"), "the search is looking at the wrong bytes");
    for secret in &secrets {
        let text = secret.trim_start_matches("slk_").trim_start_matches("sls_");
        assert!(!holds(&text.as_bytes()[..20]) && !holds(&decoded(&text[..20])), "{secret} is stored");
    }
    assert!(!holds(CLIENT_IP.as_bytes()) && !holds(b"127.0.0.1"));
}

/// The bytes that unpadded, URL-safe Base64 stands for.
fn decoded(text: &str) -> Vec<u8> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let sextets: Vec<_> = text.chars().map(|digit| DIGITS.find(digit).expect("a Base64 digit") as u32).collect();
    let groups = sextets.chunks(4).map(|group| group.iter().fold(0, |bits, sextet| bits << 6 | sextet));
    groups.flat_map(|bits| bits.to_be_bytes().into_iter().skip(1)).collect()
}

#[test]
fn a_write_that_fails_is_reported_and_leaves_no_trace() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let ask = || gig.keyed("order").post("/entries", json!({"email": "ana@example.org"}));
    let before = gig.snapshot();

    execute(&site.database, "CREATE TRIGGER broken BEFORE INSERT ON messages BEGIN SELECT raise(ABORT, 'broken'); END");
    let reply = ask();
    reply.is_problem(503, "unavailable");
    assert_eq!((reply.header("retry-after"), gig.snapshot()), ("1", before));

    execute(&site.database, "DROP TRIGGER broken");
    ask().is(201).has(json!({"status": "joined", "number": 1}));
    site.passes_check();
}
