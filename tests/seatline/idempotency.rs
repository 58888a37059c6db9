//! `Idempotency-Key`: a repeat gets the first outcome.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Fields, Site, address};

#[test]
fn a_repeat_gets_the_first_outcome_even_after_a_change_and_a_restart() {
    let mut site = Site::spawn();
    let gig = site.list("event").with_pool("floor", 1);
    let ask = || gig.keyed("order-1").post("/entries", json!({"email": address("ana")})).is(201);
    let ana = gig.entry(ask());
    assert_eq!(ask(), *ana);

    ana.act("cancel").is(200);
    site.server.kill();
    site.restart();

    ask().has(json!({"id": ana["id"], "status": "joined", "granted": ["floor"]}));
    gig.pool("floor").has(json!({"taken": 0}));
}

#[test]
fn a_key_may_be_quoted_and_its_request_respelled() {
    let site = Site::start();
    let launch = site.list("launch");
    let post =
        |key, body: &str| launch.keyed(key).send(Method::POST, "/entries", Some(("application/json", body.into())));

    let first = post("\"k 1\"", r#"{"name":"Lee","source":"door"}"#).is(201);

    assert_eq!(post("k 1", r#"{ "source": "door", "name": "Lee" }"#).is(201), first);
    for unusable in ["\"\"", &"k".repeat(256)] {
        post(unusable, r#"{"name":"Kim"}"#).is_problem(400, "malformed");
    }
    assert_eq!(launch.entries("").len(), 1);
}

#[test]
fn a_key_with_another_request_is_refused() {
    let site = Site::start();
    let (launch, other) = (site.list("launch"), site.list("launch"));
    let ana = json!({"email": address("ana")});
    launch.keyed("k").post("/entries", ana.clone()).is(201);
    let before = [launch.snapshot(), other.snapshot()];

    let reuses = [
        launch.keyed("k").post("/entries", json!({"email": address("ben")})),
        launch.keyed("k").post("/invites", json!({"count": 1})),
        other.keyed("k").post("/entries", ana),
        site.staff.keyed("k").post("/api/v1/lists", json!({"slug": "new", "name": "New", "preset": "event"})),
    ];

    for reply in reuses {
        reply.is_problem(422, "idempotency_key_reused");
    }
    assert_eq!([launch.snapshot(), other.snapshot()], before);
}

#[test]
fn each_api_key_and_each_student_has_keys_of_their_own() {
    let site = Site::start();
    let (term, other_term) = (site.list("term").with_pool("A", 9), site.list("term").with_pool("A", 9));
    let (ana, ben, cy) = (term.student("ana"), term.student("ben"), other_term.student("cy"));
    let second_key = term.bearing(&site.database.create_key("portal"));

    for student in [&ana, &ben, &cy] {
        student.keyed("k").post("/entries", json!({"pools": ["A"]})).is(201).has(json!({"person": student.id}));
    }
    term.keyed("k").post("/entries", json!({"name": "Lee"})).is(201).has(json!({"entered_by": "key:ops"}));
    second_key.keyed("k").post("/entries", json!({"name": "Lee"})).is(201).has(json!({"entered_by": "key:portal"}));

    let signed_in_again = term.bearing(term.post("/sign-in", json!({"person": "ana"})).is(201).text("token"));
    signed_in_again.keyed("k").post("/entries", json!({"pools": ["A"]})).is(201);
    term.pool("A").has(json!({"taken": 4}));
}

#[test]
fn a_refusal_is_stored() {
    let mut site = Site::start();
    let term = site.list("term").with_pool("A", 0);
    let ana = term.student("ana");
    let ask = |key| ana.keyed(key).post("/entries", json!({"pools": ["A"]}));
    let refusal = ask("first").is_problem(409, "full");

    term.patch("/pools/A", json!({"capacity": 1})).is(200);
    site.restart();

    assert_eq!(ask("first").is(409), refusal);
    ask("second").is(201);
}

#[test]
fn neither_not_open_nor_bad_input_uses_up_a_key() {
    let site = Site::start();
    let term = site.list_with("term", json!({"opens_at": "2099-01-12T09:00:00Z"})).with_pool("A", 1);
    let ana = term.student("ana").keyed("cart");
    ana.post("/entries", json!({"pools": ["Z"]})).blames("pools");
    ana.post("/entries", json!({"pools": ["A"]})).is_refused("not_open");

    term.set(json!({"opens_at": "2020-01-06T09:00:00Z"}));

    ana.post("/entries", json!({"pools": ["A"]})).is(201);
}

#[test]
fn every_post_that_changes_something_does_so_once() {
    let site = Site::start();
    let twice = |path: &str, body: serde_json::Value, status| {
        let post =
            || site.staff.keyed(&format!("to {path}")).post(&format!("/api/v1/lists{path}"), body.clone()).is(status);
        let first = post();
        assert_eq!(post(), first, "{path}");
        first
    };

    twice("", json!({"slug": "door", "name": "Door", "preset": "restaurant"}), 201);
    twice("/door/pools", json!({"code": "bar", "capacity": 1}), 201);
    twice("/door/pools/bar/release", json!({"count": 2}), 200).has(json!({"capacity": 3}));
    let entry = format!("/door/entries/{}", twice("/door/entries", json!({"name": "Lee"}), 201).text("id"));
    twice(&format!("{entry}/cancel"), json!({}), 200);
    twice(&format!("{entry}/reinstate"), json!({}), 200);
    twice(&format!("{entry}/swap"), json!({"pools": ["bar"]}), 201);
    twice("/door/invites", json!({"count": 1}), 201).has(json!({"invited": 1}));
}

#[test]
fn a_guests_key_is_scoped_to_what_they_sent() {
    let site = Site::start();
    let door = site.list("restaurant");
    let join = |key, phone| door.public.keyed(key).post("/join", json!({"phone": phone, "party_size": 2}));

    let (ana, ben) = (join("k", "4155550101").is(201), join("k", "4155550102").is(201));

    assert_ne!(ana["status_url"], ben["status_url"]);
    assert_eq!(join("k", "4155550101").is(201)["status_url"], ana["status_url"]);
    assert!(join("guess", "4155550101").is(202).get("status_url").is_none());
}

#[test]
fn a_guests_retry_sends_no_second_mail() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ben");

    for _ in 0..2 {
        launch.public.keyed("k").post("/join", json!({"email": address("ana")})).is(202);
        launch.public.keyed("k").post("/link", json!({"email": address("ben")})).is(202);
    }

    assert_eq!(launch.mail_kinds("ana"), ["confirm"]);
    assert_eq!(launch.mail_kinds("ben"), ["waiting", "link"]);
}

#[test]
fn a_guests_late_retry_does_not_undo_what_came_after() {
    let site = Site::start();
    let (launch, script) = (site.list("launch"), site.guest.wanting_json().keyed("k"));
    let (ana, ben) = (launch.add("ana"), launch.add("ben"));
    let (leave, unsubscribe) =
        (format!("{}/leave", ana.status_path()), launch.mail("ben", "waiting").link("unsubscribe"));
    script.press(&leave).is(200);
    script.press(&unsubscribe).is(200);
    ana.act("reinstate").is(200);
    script.press(&format!("{unsubscribe}/undo")).is(200);

    script.press(&leave).is(200).has(json!({"status": "cancelled"}));
    script.press(&unsubscribe).is(200);

    ana.is_waiting_at(1);
    ben.now().has(json!({"unsubscribed": false}));
}
