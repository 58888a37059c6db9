use serde_json::json;

use super::{FAR_OFF, browser, codes, each, edit, fill_cart, open_term, put_record};
use crate::harness::{Fields, Site};

#[test]
fn a_refusal_gives_every_reason_in_words_to_student_and_staff_alike() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    ana.enroll(&["math"]).is(201);
    put_record(&term, &ana, json!({"holds": ["library fine"], "max_credits": 6}));
    edit(&term, "cs-a", json!({"capacity": 0, "prerequisites": "CS 100"}));

    let problem = ana.enroll(&["cs-a"]).is_problem(409, "hold");

    assert_eq!(problem["reasons"], json!(["hold", "prerequisite", "time_conflict", "credit_limit", "full"]));
    assert_eq!(problem.list("details").len(), 5);
    for (detail, words) in problem.list("details").iter().zip(["library fine", "CS 100", "MATH 200", "6", "full"]) {
        assert!(detail.to_string().contains(words), "{detail}");
    }
    assert_eq!(term.post("/entries", json!({"person": "ana", "pools": ["cs-a"]})).is(409), problem);
}

#[test]
fn an_override_lifts_one_rule_for_one_student_on_the_record() {
    let site = Site::start();
    let term = open_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    edit(&term, "math", json!({"permission_required": true}));
    let consent = json!({"rule": "permission", "pool": "math", "reason": "The instructor agreed"});

    term.post("/people/ana/overrides", consent.clone()).is(201);
    term.post("/people/ana/overrides", consent.clone()).is(200);
    ana.enroll(&["math"]).is(201);
    ben.enroll(&["math"]).is_refused("permission");
    term.post("/people/ana/overrides/withdraw", consent).is(200).has(json!({"overrides": []}));

    assert_eq!(ana.seats(), ["math"]);
    let events = term.all("/people/ana/events");
    assert_eq!(each(&events, "kind"), json!(["person_saved", "override_granted", "override_withdrawn"]));
    events[1].has(json!({"actor": "key:ops", "rule": "permission", "pool": "math", "reason": "The instructor agreed"}));
    term.post("/people/ana/overrides", json!({"rule": "full"})).blames("pool");
    term.post("/people/ana/overrides", json!({"rule": "already_enrolled"})).blames("rule");
    term.post("/people/nobody/overrides", json!({"rule": "hold"})).is(404);
    site.passes_check();
}

#[test]
fn pages_do_not_tell_a_student_to_wait_for_what_has_been_lifted() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    put_record(&term, &ana, json!({"holds": ["fees"], "opens_at": FAR_OFF}));
    let schedule = || browser(&term, &ana).get("/schedule").words();

    for (rule, words) in [("not_open", "Your registration opens"), ("hold", "You cannot enroll")] {
        assert!(schedule().contains(words));
        term.post("/people/ana/overrides", json!({"rule": rule})).is(201);
        assert!(!schedule().contains(words), "{rule}");
    }
}

#[test]
fn demand_counts_each_student_once() {
    let site = Site::start();
    let term = open_term(&site);
    let [ana, ben, cy, di] = ["ana", "ben", "cy", "di"].map(|id| term.student(id));
    edit(&term, "cs-b", json!({"capacity": 1}));
    ana.enroll(&["cs-a"]).is(201);
    ben.act(&ben.enroll(&["cs-b"]).is(201), "swap", json!({"pools": ["cs-a"], "wait": true})).is(201);
    cy.wait_for(&["cs-a"]).is(201);
    fill_cart(&di, json!([{"pool": "cs-a"}, {"pool": "cs-b"}]));

    let demand = term.pages("/demand", 2).concat();

    assert_eq!(each(&demand, "unmet"), json!([2, 0, 0]));
    demand[0]
        .has(json!({"course": "CS 101", "capacity": 2, "enrolled": 2, "waiting": 1, "switching": 1, "in_carts": 1}));
}

#[test]
fn prose_is_not_enforced_and_settling_it_lists_those_who_no_longer_qualify() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    edit(&term, "math", json!({"prerequisites": "MATH 100 or a good reason"}));
    ana.enroll(&["math"]).is(201);
    term.all("/unsettled")[0].has(json!({"pool": "math", "field": "prerequisites"}));
    assert!(term.all("/unqualified").is_empty());

    edit(&term, "math", json!({"prerequisites": "MATH 100"}));

    assert!(term.all("/unsettled").is_empty());
    let unqualified = term.all("/unqualified");
    assert_eq!(codes(&unqualified[0].has(json!({"person": "ana"}))["refusals"]), json!(["prerequisite"]));
    assert_eq!(ana.seats(), ["math"]);
}

#[test]
fn cancelling_a_section_tells_those_in_it_and_in_its_line() {
    let site = Site::start();
    let term = open_term(&site);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|id| term.student(id));
    ana.enroll(&["cs-a"]).is(201);
    ben.wait_for(&["cs-a"]).is(201);

    term.post("/pools/cs-a/cancel", json!({"dry_run": true})).is(200).has(json!({"people": ["ana", "ben"]}));
    assert!(ana.seats() == ["cs-a"] && term.outbox("").is_empty());
    term.post("/pools/cs-a/cancel", json!({})).is(200)["pool"]
        .has(json!({"cancelled": true, "taken": 0, "waiting": 0}));

    for id in ["ana", "ben"] {
        assert_eq!(term.mail_kinds(id), ["pool_cancelled"]);
        term.mail(id, "pool_cancelled").says("CS 101 (cs-a) is cancelled");
    }
    cy.wait_for(&["cs-a"]).is_refused("cancelled");
    term.public.get("/catalog/cs-a").says("Cancelled");
    site.passes_check();
}
