//! A stored reply belongs to one list's life, and holds no personal data.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Fields, Site};

#[test]
fn a_script_with_keys_can_be_run_again_after_its_list_is_deleted() {
    let site = Site::start();

    for capacity in [1, 1, 2] {
        let list = json!({"slug": "trial", "name": "Trial", "preset": "event", "settings": {"scratch": true}});
        site.staff.keyed("list").post("/api/v1/lists", list).is(201);
        let trial = site.existing("trial");
        for _ in 0..2 {
            trial.keyed("pool").post("/pools", json!({"code": "floor", "capacity": capacity})).is(201);
            trial.keyed("entry").post("/entries", json!({"email": "ana@example.org"})).is(201);
            trial.public.keyed("guest").post("/join", json!({"email": "ben@example.org"})).is(202);
        }

        trial.pool("floor").has(json!({"capacity": capacity, "taken": 1}));
        assert_eq!(trial.entries("").len(), 2);
        site.staff.send(Method::DELETE, "/api/v1/lists/trial", None).is(200);
    }
}

#[test]
fn a_repeat_after_an_erasure_shows_only_the_erased_entry() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 0);
    let signup = json!({"email": "ana@example.org", "group_reservation_id": "the-smiths"});
    let first = gig.keyed("once").post("/entries", signup.clone()).is(201);
    assert_eq!(gig.keyed("once").post("/entries", signup.clone()).is(201), first);
    assert_eq!(site.database.count("SELECT count(*) FROM replies WHERE outcome LIKE '%smiths%'"), 0);

    let erased = gig.entry(first).act("erase").is(200);

    assert_eq!(gig.keyed("once").post("/entries", signup).is(201), erased);
    erased.has(json!({"erased": true, "group_reservation_id": null}));
}
