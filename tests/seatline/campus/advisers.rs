//! An adviser's students, and the record of who has looked.

use serde_json::json;

use super::{browser, button, campus, faculty, send, student_with};
use crate::harness::{Fields, Site, address};

#[test]
fn an_adviser_approves_a_cart_an_overload_and_lifts_the_hold() {
    let site = Site::start();
    let term = campus(&site);
    term.set(json!({"max_credits": 4}));
    let ana = student_with(
        &term,
        "ana",
        json!({"holds": ["advising"], "advisers": [address("guide")], "completed": ["CS 1"], "grades": {"CS 1": "B+"}}),
    );
    ana.put("/me/cart", json!({"items": [{"pool": "math"}]})).is(200);
    let guide = faculty(&term, "guide");
    guide.get("/faculty/advisees").says("ANA Advising hold");
    let page = guide.get("/faculty/advisees/1");
    page.says("CS 1 (B+)");

    send(&guide, "/faculty/advisees/1", &[("approve", &button(&page, "approve"))]);
    browser(&term, &ana.token).get("/schedule").says("you can enroll only in what your adviser has approved");
    ana.enroll(&["cs-b"]).is_refused("hold");
    ana.enroll(&["math"]).is(201);
    send(&guide, "/faculty/advisees/1", &[("lift", "1")]);
    ana.enroll(&["cs-b"]).is_refused("credit_limit");
    send(&guide, "/faculty/advisees/1", &[("overload", "8")]).says("raised the limit to 8 credits");

    ana.enroll(&["cs-b"]).is(201);
    term.mail("ana", "advised").says("An adviser has lifted this hold: advising.");
    site.console("Dana", "viewer")
        .get("/staff/lists/term-1/students/1")
        .says("Advising hold lifted by guide@example.org");
}

#[test]
fn every_view_of_a_record_is_on_it() {
    let site = Site::start();
    let term = campus(&site);
    let ana = student_with(&term, "ana", json!({"advisers": [address("guide")]}));
    ana.get("/me").is(200);
    assert!(term.all("/people/ana/views").is_empty());

    faculty(&term, "guide").get("/faculty/advisees/1").is_page(200);
    term.get("/people/ana").is(200);
    let page = site.console("Dana", "viewer").get("/staff/lists/term-1/students/1");

    page.says("Who has seen this record").says("guide@example.org");
    let mut actors =
        Vec::from_iter(term.pages("/people/ana/views", 2).concat().iter().map(|view| view.text("actor").to_owned()));
    actors.sort();
    assert_eq!(actors, ["faculty", "key", "staff"]);
}
