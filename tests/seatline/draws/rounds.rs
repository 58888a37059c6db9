//! More than one draw on a list.

use serde_json::json;

use super::{close_and_run, commit, verified_record};
use crate::harness::{Database, Fields, Site, eventually};

#[test]
fn a_second_round_orders_only_newcomers_behind_the_first_and_both_can_be_verified() {
    let mut site = Site::spawn();
    let school = site.list("admissions").with_pool("y7", 1);
    let apply = |name: &str| school.add_with(name, json!({"pools": ["y7"]}));
    commit(&school, json!({}));
    let early = ["ana", "ben", "cy"].map(apply);
    let first = close_and_run(&school);
    let standing = || {
        early
            .each_ref()
            .map(|it| ["status", "position", "tie_breaker", "draw_batch_id"].map(|field| it.now()[field].take()))
    };
    let before = standing();

    let mails = school.mail_kinds("ana");
    school.post("/draw", json!({})).is_refused("already_drawn");
    commit(&school, json!({"another_round": true}));
    school.post("/draw", json!({"another_round": true})).is_refused("already_exists");
    assert_eq!(standing(), before);
    let placed = early.iter().find(|entry| entry.now()["position"] == 1).unwrap();
    assert!(
        !site.guest.get(&placed.status_path()).says("You keep your place").words().contains("Waiting for the draw")
    );
    let late = ["di", "ed", "flo"].map(apply);
    let second = close_and_run(&school);
    site.server.kill();
    site.restart();

    second.has(json!({"entrants": 3}));
    assert_eq!(standing(), before);
    for entry in late.map(|entry| entry.now()) {
        let position = 2 + entry["tie_breaker"].as_u64().unwrap();
        entry.has(json!({"position": position, "draw_batch_id": second["draw_batch_id"]}));
    }
    school.public.get("/draws").says(", round 2");
    assert!(verified_record(&site, &school).contains(second.text("commitment")));
    let record = school.public.get(&format!("/draws/{}/record", first.text("draw_batch_id"))).body;
    let file = site.database.file("first.jsonl", &record);
    Database::on_sqlite().run(&["draw", "verify", &file, "--commitment", first.text("commitment")]).succeeded();
    assert_eq!(school.all("/draws").len(), 2);
    assert_eq!(school.mail_kinds("ana"), mails);
    site.passes_check();
}

#[test]
fn an_event_takes_entries_before_its_sale_and_draws_their_order_as_it_opens() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"opens_at": "2099-01-01T09:00:00Z"})).with_pool("floor", 1);
    commit(&gig, json!({"at_opening": true}));
    let early = ["ana", "ben", "cy"].map(|name| gig.join(name));
    ["ana", "ben", "cy"].into_iter().for_each(|name| gig.confirm(name));
    gig.public.get("").says("1 January 2099");

    gig.set(json!({"opens_at": null}));
    gig.get("/draw").is(200).has(json!({"stage": "open", "closes_at": null}));
    gig.set(json!({"opens_at": "2020-01-01T09:00:00Z"}));

    eventually("the draw to be made", || (gig.get("/draw").is(200)["stage"] == "drawn").then_some(()));
    for entry in early.map(|entry| entry.now()) {
        assert_eq!(entry["status"] == "waiting", entry["tie_breaker"] != 1, "{entry}");
    }
    gig.add("di").is_waiting_at(3);
    verified_record(&site, &gig);
    site.passes_check();
}
