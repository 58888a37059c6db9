//! The roster, signing in, and what a student's token may and may not do.

use serde_json::json;

use crate::harness::{Fields, List, Site};

fn term(site: &Site) -> List {
    let section = |code, capacity| json!({"code": code, "capacity": capacity, "course": "CS 101"});
    site.list("term").with(section("A", 1)).with(section("B", 1))
}

#[test]
fn a_record_is_put_whole_and_shown_to_its_student() {
    let site = Site::start();
    let term = term(&site);
    let ana = term.student("ana");
    let record = json!({
        "email": "ana@example.edu", "name": "Ana", "groups": ["majors"], "completed": ["MATH 100"],
        "in_progress": ["MATH 200"], "holds": ["library"], "max_credits": 18, "opens_at": "2020-01-06T09:00:00Z",
    });

    term.put("/people/ana", record.clone()).is(200).has(record.clone());
    ana.get("/me").is(200).has(record).has(json!({"id": "ana", "entries": []}));

    term.put("/people/ana", json!({"email": "ana@example.edu"})).is(200);
    term.get("/people/ana").is(200).has(json!({"name": null, "holds": []}));
    term.post("/sign-in", json!({"person": "nobody"})).blames("person");
}

#[test]
fn a_student_enrolls_and_drops_and_the_line_is_admitted() {
    let site = Site::start();
    let term = term(&site);
    let (ana, ben) = (term.student("ana"), term.student("ben"));

    let seat = ana.enroll(&["A"]).is(201);
    seat.has(json!({"status": "joined", "person": "ana", "granted": ["A"], "entered_by": "student"}));
    assert_eq!(ana.enroll(&["A"]).is(200), seat);
    ana.enroll(&["B"]).is_refused("already_enrolled");
    ben.enroll(&["A"]).is_refused("full");
    ben.wait_for(&["A"]).is(201).has(json!({"status": "waiting", "position": 1}));

    for _ in 0..2 {
        ana.act(&seat, "cancel", json!({})).is(200).has(json!({"status": "cancelled", "granted": []}));
    }

    assert!(ana.seats().is_empty());
    assert_eq!(ben.seats(), ["A"]);
    assert_eq!(term.mail_kinds("ben"), ["joined"]);
}

#[test]
fn a_refusal_lists_every_reason_with_full_last() {
    let site = Site::start();
    let term = term(&site);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    ana.enroll(&["A"]).is(201);
    ben.enroll(&["B"]).is(201);

    ana.enroll(&["B"]).is_problem(409, "already_enrolled").has(json!({"reasons": ["already_enrolled", "full"]}));
}

#[test]
fn a_swap_gives_up_the_old_seat_for_the_new_one() {
    let site = Site::start();
    let term = term(&site);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let old = term.entry(ana.enroll(&["A"]).is(201));
    ben.wait_for(&["A"]).is(201);

    let new = ana.act(&old, "swap", json!({"pools": ["B"]})).is(201);

    new.has(json!({"status": "joined", "granted": ["B"], "replaces": old["id"]}));
    ana.act(&old, "swap", json!({"pools": ["B"]})).is(200).has(json!({"id": new["id"]}));
    old.now().has(json!({"status": "cancelled", "cancel_reason": "swapped"}));
    assert_eq!([ana.seats(), ben.seats()], [["B"], ["A"]]);
}

#[test]
fn a_swap_for_a_full_section_keeps_the_old_seat_until_the_new_one_frees() {
    let mut site = Site::start();
    let term = term(&site);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let (anas, bens) = (ana.enroll(&["A"]).is(201), ben.enroll(&["B"]).is(201));

    ana.act(&anas, "swap", json!({"pools": ["B"]})).is_refused("full");
    ana.act(&anas, "swap", json!({"pools": ["B"], "wait": true})).is(201).has(json!({"status": "waiting"}));
    site.restart();
    assert_eq!(ana.seats(), ["A"]);

    ben.act(&bens, "cancel", json!({})).is(200);

    assert_eq!(ana.seats(), ["B"]);
    term.pool("A").has(json!({"taken": 0}));
    site.passes_check();
}

#[test]
fn a_student_answers_their_own_offer() {
    let site = Site::start();
    let term = site.list_with("term", json!({"on_free_seat": "offer"})).with_pool("A", 0);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let (anas, bens) = (ana.wait_for(&["A"]).is(201), ben.wait_for(&["A"]).is(201));
    term.post("/pools/A/release", json!({"count": 1})).is(200);

    ana.act(&anas, "decline", json!({})).is(200).has(json!({"status": "declined"}));
    ben.act(&bens, "accept", json!({})).is(200).has(json!({"status": "joined"}));
}

#[test]
fn a_student_can_neither_read_nor_change_what_is_anothers() {
    let site = Site::start();
    let term = term(&site);
    let (ana, ben) = (term.student("ana"), term.student("ben"));
    let (anas, bens) = (ana.enroll(&["A"]).is(201), ben.wait_for(&["A"]).is(201));
    let before = term.snapshot();

    ben.get(&format!("/entries/{}", anas.text("id"))).is_problem(404, "not_found");
    for action in ["accept", "decline", "cancel"] {
        ben.act(&anas, action, json!({})).is_problem(404, "not_found");
    }
    ben.act(&anas, "swap", json!({"pools": ["B"]})).is_problem(404, "not_found");
    // Whether someone is on the roster is not a student's to learn either.
    for other in ["ana", "nobody"] {
        ben.post("/entries", json!({"person": other, "pools": ["B"]})).is_problem(403, "forbidden");
        ben.get(&format!("/entries?person={other}")).is_problem(403, "forbidden");
        ben.get(&format!("/people/{other}")).is_problem(403, "forbidden");
        ben.post("/sign-in", json!({"person": other})).is_problem(403, "forbidden");
    }
    for query in ["", "?pool=A", "?status=waiting"] {
        assert_eq!(ben.all(&format!("/entries{query}")), std::slice::from_ref(&bens));
    }
    assert!(ben.all("/entries?status=joined").is_empty() && ana.all("/entries?status=waiting").is_empty());

    assert_eq!(term.snapshot(), before);
}

#[test]
fn a_student_sets_nothing_that_affects_order_or_seats() {
    let site = Site::start();
    let term = term(&site);
    let ana = term.student("ana");
    let entry = ana.enroll(&["A"]).is(201);
    let (path, before) = (format!("/entries/{}", entry.text("id")), term.snapshot());

    let fields =
        json!({"tier": -1, "party_size": 2, "referred_by": "ABCDEFGH", "ref": "ABCDEFGH", "email": "b@example.org"});
    for (field, value) in fields.as_object().unwrap() {
        let problem = ana.post("/entries", json!({"pools": ["B"], field: value})).is_problem(403, "forbidden");
        assert!(problem.text("detail").contains(field));
    }
    ana.post("/entries", json!({"pools": ["B"], "priority_boost": 9})).blames("priority_boost");
    ana.act(&entry, "swap", json!({"pools": ["B"], "tier": -1})).blames("tier");
    let staff_only = [
        ana.patch(&path, json!({"priority_boost": 9})),
        ana.patch("", json!({"settings": {"open": false}})),
        ana.patch("/pools/A", json!({"capacity": 9})),
        ana.post("/pools", json!({"code": "C", "capacity": 9})),
        ana.post("/pools/A/release", json!({"count": 9})),
        ana.post("/invites", json!({"count": 1})),
        ana.post("/redeem", json!({"token": "any"})),
        ana.put("/people/ana", json!({"email": "ana@example.org"})),
        ana.get(&format!("{path}/events")),
        site.guest.bearing(&ana.token).get("/api/v1/outbox"),
        site.guest.bearing(&ana.token).get("/api/v1/lists"),
    ];
    let actions =
        ["confirm", "finish", "disqualify", "reinstate", "extend"].map(|action| ana.act(&entry, action, json!({})));
    for reply in staff_only.iter().chain(&actions) {
        reply.is_problem(403, "forbidden");
    }

    assert_eq!(term.snapshot(), before);
}

#[test]
fn a_student_sees_neither_a_status_link_nor_why_staff_moved_them() {
    let site = Site::start();
    let term = term(&site);
    let ana = term.student("ana");
    let entry = term.entry(ana.enroll(&["A"]).is(201));

    entry.api.patch("", json!({"priority_boost": -5, "reason": "Rude to the dean"})).is(200);

    for reply in [ana.get("/me"), ana.get("/entries"), ana.enroll(&["A"])] {
        assert!(reply.body.contains(entry.text("id")));
        assert!(["status_url", "dean", "key:ops"].iter().all(|hidden| !reply.body.contains(hidden)), "{}", reply.body);
    }
}

#[test]
fn a_token_is_good_on_its_own_list_only() {
    let site = Site::start();
    let (spring, fall) = (term(&site), term(&site));
    let ana = spring.student("ana");
    fall.student("ana");

    assert_eq!(ana.all("/pools").len(), 2);
    fall.bearing(&ana.token).get("/pools").is_problem(403, "forbidden");
    fall.bearing(&ana.token).post("/entries", json!({"pools": ["A"]})).is_problem(403, "forbidden");
    spring.bearing(&ana.token[..ana.token.len() - 1]).get("/me").is_problem(401, "unauthorized");
    spring.get("/me").is_problem(403, "forbidden");
}
