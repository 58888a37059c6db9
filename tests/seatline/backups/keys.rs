//! How soon every process knows of a key that was made or revoked, and what an unknown one costs.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::harness::{Cluster, Postgres, Site};

#[test]
fn a_key_works_from_when_it_is_made_until_it_is_revoked_and_no_longer() {
    let (site, is_done) = (Site::spawn(), AtomicBool::new(false));
    let status = |key: &str| site.guest.bearing(key).get("/api/v1/lists").status;
    let foreign = Site::spawn().key;

    let make_and_revoke = |name| {
        let key = site.database.create_key(name);
        let before = status(&key);
        site.database.run(&["key", "revoke", name]).succeeded();
        (before, status(&key))
    };

    let when_quiet = ["a", "b", "c"].map(make_and_revoke);
    let among_strangers = thread::scope(|scope| {
        let strangers = (0..2_000).take_while(|_| !is_done.load(Ordering::Relaxed));
        scope.spawn(|| strangers.for_each(|_| assert_eq!(status(&foreign), 401)));
        let seen = ["d", "e", "f"].map(make_and_revoke);
        is_done.store(true, Ordering::Relaxed);
        seen
    });

    assert_eq!([when_quiet, among_strangers], [[(200, 401); 3]; 2]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn unknown_keys_do_not_each_cost_a_query() {
    const REQUESTS: usize = 300;
    let postgres = Postgres::start();
    let (cluster, foreign) = (Cluster::start(&postgres, 1), Site::spawn().key);
    // The counts of other sessions are published late, so the reads are counted by a view that each goes through.
    postgres.sql(
        "CREATE SEQUENCE readings; ALTER TABLE api_keys RENAME TO stored_keys;
         CREATE VIEW api_keys AS SELECT * FROM stored_keys WHERE (SELECT nextval('readings')) > 0",
    );
    let began = std::time::Instant::now();

    for turn in 0..REQUESTS / 2 {
        for key in [&format!("slk_{turn:043}"), &foreign] {
            cluster.guest(0).bearing(key).get("/api/v1/lists").is(401);
        }
    }

    let readings: u64 = postgres.sql("SELECT last_value FROM readings").parse().unwrap();
    assert!(readings <= 5 + 3 * began.elapsed().as_secs(), "{readings} readings");
}
