//! Pools and their lines, as staff see them.

use serde_json::{Value, json};

use crate::harness::{Fields, Site};

fn column(items: &[Value], field: &str) -> Vec<Value> {
    items.iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_pool_keeps_every_field_across_a_restart() {
    let mut site = Site::start();
    let pool = json!({
        "code": "CS 101/é", "capacity": null, "title": "Programming", "within": "hall", "counts": "parties",
        "min_party": 1, "max_party": 4, "attributes": {"campus": ["north", "south"], "floor": 2},
        "starts_at": "2099-01-12T14:00:00Z", "course": "CS 101", "component": "lecture",
        "credits": {"min": 1, "max": 4.5}, "prerequisites": "(A or B) and C",
        "meetings": [{"days": ["mon", "wed"], "start": "10:00", "end": "10:50", "from": "2099-01-12", "until": "2099-04-30"}],
    });
    let term = site.list("term").with_pool("hall", 40).with(pool.clone());

    site.restart();

    term.pool("CS%20101%2F%C3%A9").has(pool).has(json!({"taken": 0, "held": 0, "available": 40, "waiting": 0}));
    term.post("/pools", json!({"code": "hall", "capacity": 1})).is_refused("already_exists");
}

#[test]
fn pools_within_a_parent_share_its_capacity() {
    let site = Site::start();
    let section = |code| json!({"code": code, "capacity": 2, "within": "room"});
    let term = site.list("term").with_pool("room", 3).with(section("A")).with(section("B"));
    let seats =
        [("ana", "A"), ("ben", "A"), ("cy", "B")].map(|(name, pool)| term.add_with(name, json!({"pools": [pool]})));

    term.pool("B").has(json!({"taken": 1, "available": 0}));
    let di = term.student("di");
    di.enroll(&["B"]).is_refused("full");
    di.wait_for(&["B"]).is(201);
    seats[0].act("cancel").is(200);

    assert_eq!(di.seats(), ["B"]);
    term.pool("room").has(json!({"taken": 3, "available": 0}));
    site.passes_check();
}

#[test]
fn the_mail_about_a_bundle_names_each_course_once() {
    let site = Site::start();
    let section =
        |code, course, component| json!({"code": code, "course": course, "component": component, "capacity": 1});
    let term = site
        .list("term")
        .with(section("p", "PHYS 110", "lecture"))
        .with(section("m", "MATH 150", "lecture"))
        .with(section("l", "PHYS 110", "lab"));
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let seat = ana.enroll(&["m"]).is(201);
    ben.wait_for(&["p", "m", "l"]).is(201);

    ana.act(&seat, "cancel", json!({})).is(200);

    term.mail("ben", "joined").says("You're enrolled in PHYS 110 and MATH 150\n");
}

#[test]
fn a_bundle_is_granted_whole_or_not_at_all() {
    let site = Site::start();
    let term = site.list("term").with_pool("lecture", 5).with_pool("lab", 1);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let anas = ana.enroll(&["lecture", "lab"]).is(201);

    ben.enroll(&["lecture", "lab"]).is_refused("full");
    ben.wait_for(&["lecture", "lab"]).is(201).has(json!({"status": "waiting", "granted": []}));
    term.pool("lecture").has(json!({"taken": 1}));

    ana.act(&anas, "cancel", json!({})).is(200);
    assert_eq!(ben.seats(), ["lecture", "lab"]);
}

#[test]
fn released_seats_go_to_the_line_and_a_cut_evicts_nobody() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let [ana, ben, cy, di] = ["ana", "ben", "cy", "di"].map(|name| gig.add(name));

    let pool = gig.post("/pools/floor/release", json!({"count": 2})).is(200);
    pool.has(json!({"capacity": 3, "taken": 1, "held": 2, "available": 0, "waiting": 1}));

    gig.patch("/pools/floor", json!({"capacity": 1})).is(200).has(json!({"taken": 1, "held": 2, "available": 0}));
    ben.act("accept").is(200);
    ana.act("cancel").is(200);
    cy.act("decline").is(200);
    di.is_waiting_at(1);
    ben.act("finish").is(200);
    di.is("invited");
    site.passes_check();
}

#[test]
fn entries_are_filtered_by_status_pool_and_person() {
    let site = Site::start();
    let term = site.list("term").with_pool("A", 1).with_pool("B", 1);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let dropped = ana.enroll(&["B"]).is(201);
    ana.act(&dropped, "cancel", json!({})).is(200);
    for (student, pool) in [(&ana, "A"), (&ben, "A"), (&ben, "B")] {
        student.wait_for(&[pool]).is(201);
    }

    let table: [(&str, &[u32]); 9] = [
        ("", &[1, 2, 3, 4]),
        ("status=joined", &[2, 4]),
        ("status=cancelled", &[1]),
        ("pool=A", &[2, 3]),
        ("pool=B", &[1, 4]),
        ("person=ben", &[3, 4]),
        ("person=ben&pool=B&status=joined", &[4]),
        ("status=waiting&pool=A", &[3]),
        ("status=waiting&pool=B", &[]),
    ];
    for (query, numbers) in table {
        assert_eq!(column(&term.entries(query), "number"), numbers, "{query}");
    }
}

#[test]
fn the_line_is_paged_in_its_order_and_the_rest_by_arrival() {
    let site = Site::start();
    let launch = site.list("launch");
    let entries = ["ana", "ben", "cy", "di", "ed", "flo"].map(|name| launch.add(name));
    entries[4].api.patch("", json!({"priority_boost": 100})).is(200);
    entries[5].api.patch("", json!({"tier": -1})).is(200);
    let numbers = |path, limit| launch.pages(path, limit).iter().map(|page| column(page, "number")).collect::<Vec<_>>();

    assert_eq!(numbers("/entries?status=waiting", 2), [[6, 5], [1, 2], [3, 4]]);
    assert_eq!(numbers("/entries", 3), [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(entries[4].api.pages("/events", 1).concat(), entries[4].events());
    assert_eq!(site.staff.pages("/api/v1/outbox", 4).iter().map(Vec::len).collect::<Vec<_>>(), [4, 2]);
}

#[test]
fn the_catalog_is_searched_by_code_course_and_title() {
    let site = Site::start();
    let section = |code, course, title| json!({"code": code, "capacity": 9, "course": course, "title": title});
    let term = (site.list("term").with(section("401", "CS 101", "Programming")))
        .with(section("402", "ART 101", "Drawing"))
        .with(section("403", "CS 240", "Systems Programming"));
    let found = |query| column(&term.pages(&format!("/pools?q={query}"), 1).concat(), "code");

    assert_eq!(found("cs101"), ["401"]);
    assert_eq!(found("PROGRAM"), ["401", "403"]);
    assert_eq!(found("systems+cs"), ["403"]);
    assert_eq!(found("402"), ["402"]);
    assert!(found("biology").is_empty());
}

#[test]
fn events_say_what_happened_who_did_it_and_why() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let (ana, ben) = (gig.add("ana"), gig.join("ben"));
    gig.confirm("ben");
    ana.act("cancel").is(200);
    ben.api.post("/accept", json!({"reason": "By phone"})).is(200);

    let events = ben.events();

    assert_eq!(column(&events, "kind"), ["created", "confirmed", "queued", "invited", "joined"]);
    assert_eq!(column(&events, "actor"), ["guest", "guest", "guest", "system", "key:ops"]);
    events[3].has(
        json!({"position_before": 1, "position_after": null, "reason_code": "next_in_line", "granted": ["floor"]}),
    );
    events[4].has(json!({"reason": "By phone", "status": "joined", "at": ben.now()["joined_at"]}));
    assert!(!json!(events).to_string().contains("ben@"));
}

#[test]
fn reinstating_restores_the_old_place_and_evicts_nobody() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"on_free_seat": "admit"})).with_pool("floor", 1);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| gig.add(name));
    ana.act("cancel").is(200);
    ana.act("accept").is_refused("invalid_transition");

    ana.act("reinstate").is(200);

    ben.is("joined").act("reinstate").is_refused("invalid_transition");
    ana.is_waiting_at(1);
    cy.is_waiting_at(2);
}
