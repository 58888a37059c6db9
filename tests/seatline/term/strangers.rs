use serde_json::json;

use super::{browser, edit, fill_cart, form, leave_path, open_term};
use crate::harness::{Fields, Site};

#[test]
fn one_student_can_neither_read_nor_change_what_is_anothers() {
    let site = Site::start();
    let term = open_term(&site);
    let [ana, eve] = ["ana", "eve"].map(|id| term.student(id));
    let seat = ana.enroll(&["math"]).is(201);
    edit(&term, "study", json!({"capacity": 0}));
    let offer = ana.wait_for(&["study"]).is(201);
    term.set(json!({"on_free_seat": "offer"}));
    edit(&term, "study", json!({"capacity": 1}));
    fill_cart(&ana, json!([{"pool": "cs-b"}]));
    let everything = || json!([term.snapshot(), ana.get("/me").is(200), ana.get("/me/cart").is(200)]);
    let (before, browser) = (everything(), browser(&term, &eve));
    let page = browser.get("/schedule");
    assert!(!page.body.contains("MATH") && !browser.get("/schedule.ics").body.contains("MATH"));

    for entry in [&seat, &offer] {
        let number = entry["number"].to_string();
        browser.get(&leave_path(entry)).leads_to("/l/term-1/schedule");
        browser.submit(&leave_path(entry), &form(&page, &[])).is(404);
        browser.submit("/enroll/cs-a", &form(&page, &[("intent", "swap"), ("give_up", &number)])).is(404);
        for answer in ["accept", "decline"] {
            browser.submit("/schedule", &form(&page, &[(answer, &number)])).is(404);
            eve.act(entry, answer, json!({})).is(404);
        }
        eve.get(&format!("/entries/{}", entry.text("id"))).is(404);
        eve.act(entry, "cancel", json!({})).is(404);
        eve.act(entry, "swap", json!({"pools": ["cs-a"]})).is(404);
    }
    browser.submit("/cart/remove", &form(&page, &[("pool", "cs-b"), ("person", "ana")])).is(303);
    eve.get("/me/cart?person=ana").is(422);
    eve.get("/me/cart").is(200).has(json!({"items": []}));
    for path in ["/people", "/people/ana", "/people/ana/events", "/demand", "/unsettled", "/unqualified"] {
        eve.get(path).is(403);
    }
    for path in ["/people/eve/overrides", "/people/ana/overrides/withdraw", "/people/ana/revoke", "/pools/math/cancel"]
    {
        eve.post(path, json!({"rule": "hold"})).is(403);
    }

    assert_eq!(everything(), before);
}

#[test]
fn a_sign_in_is_good_for_its_own_term_only() {
    let site = Site::start();
    let (term, other) = (open_term(&site), open_term(&site));
    let (ana, _namesake) = (term.student("ana"), other.student("ana"));

    browser(&other, &ana).get("/cart").is(303);
    other.bearing(&ana.token).get("/me/cart").is(403);
    term.get("/me/cart").is(403);
}
