//! An instructor's sections.

use serde_json::json;

use super::{browser, campus, edit, faculty, send, student_with};
use crate::harness::{Fields, Site};

#[test]
fn a_roster_and_its_export_show_nothing_else_of_anyone() {
    let site = Site::start();
    let term = campus(&site);
    edit(&term, "cs-a", json!({"capacity": 1}));
    student_with(&term, "ana", json!({"groups": ["SECRET"], "completed": ["SECRET 1"]})).enroll(&["cs-a"]).is(201);
    let ben = student_with(&term, "ben", json!({}));
    ben.act(&ben.enroll(&["math"]).is(201), "swap", json!({"pools": ["cs-a"], "wait": true})).is(201);
    let prof = faculty(&term, "prof");

    let (page, export) = (prof.get("/faculty/sections/cs-a"), prof.get("/faculty/rosters/cs-a"));

    page.says("Students: 1").says("In line BEN");
    assert!(export.header("content-disposition").contains("term-1-cs-a.csv") && export.body.lines().count() == 3);
    assert!(
        [page.words(), export.body]
            .iter()
            .all(|text| text.contains("ana@") && !text.contains("SECRET") && !text.contains("math"))
    );
    site.console("Dana", "manager")
        .get("/staff/lists/term-1/activity")
        .says("prof@example.org Exported the entries of cs-a");
}

#[test]
fn a_letter_is_plain_text_and_reaches_only_the_class() {
    let site = Site::start();
    let term = campus(&site);
    term.student("ana").enroll(&["cs-a"]).is(201);
    term.student("ben").enroll(&["cs-b"]).is(201);
    let letter =
        [("subject", "Room {{ change"), ("body", "Bring {% raw %} and {{ name }}."), ("idempotency_key", "once")];
    let prof = faculty(&term, "prof");

    for _ in 0..2 {
        send(&prof, "/faculty/sections/cs-a", &letter).says("on its way to 1 student.");
    }

    let mail = term.mail("ana", "announcement");
    mail.says("Bring {% raw %} and {{ name }}.").says("prof@example.org");
    assert_eq!(
        (mail.text("subject"), term.mails("ana").len(), term.mails("ben").len()),
        ("CS 101 (cs-a): Room {{ change", 1, 0)
    );
}

#[test]
fn losing_a_section_ends_access_to_it_at_once() {
    let site = Site::start();
    let term = campus(&site);
    let prof = faculty(&term, "prof");

    edit(&term, "cs-a", json!({"instructor_emails": []}));

    prof.get("/faculty/sections/cs-a").is(404);
    prof.get("/faculty/sections/seminar").is(200);
    prof.press("/sign-out").is_page(200);
    assert!(prof.get("/faculty").header("location").contains("/sign-in"));
}

#[test]
fn a_student_who_teaches_has_both_and_no_student_is_shown_an_instructors_address() {
    let site = Site::start();
    let term = campus(&site);
    let assistant = term.student("rival");
    let pages = browser(&term, &assistant.token);

    assert!(pages.get("/schedule").links().contains(&"/l/term-1/faculty".into()));
    pages.get("/faculty/sections/math").is_page(200);

    for path in ["/pools", "/pools/seminar", "/pools?fields=code,instructor_emails"] {
        assert!(!assistant.get(path).body.contains("prof@") && term.get(path).body.contains("prof@"), "{path}");
    }
}
