//! A refusal, a petition, its answer and what comes of it.

use serde_json::json;

use super::{browser, button, campus, edit, faculty, held, send, student_with};
use crate::harness::{Fields, Site};

#[test]
fn a_student_asks_the_instructor_approves_and_the_student_is_enrolled_and_told() {
    let mut site = Site::start();
    let term = campus(&site);
    let ana = student_with(&term, "ana", json!({}));
    let pages = browser(&term, &ana.token);
    pages.get("/enroll/seminar").says("Ask for an exception");
    send(&pages, "/enroll/seminar", &[("intent", "ask")]).says("The instructor decides.");
    send(&pages, "/ask?pool=seminar", &[("note", "<b>For</b> my thesis"), ("enroll", "on")]).says("Awaiting an answer");
    assert_eq!(term.mail("prof", "petition_waiting").link("l"), "/l/term-1/faculty");
    let prof = faculty(&term, "prof");
    site.restart();

    let queue = prof.get("/faculty");
    queue.says("<b>For</b> my thesis");
    send(&prof, "/faculty", &[("approve", &button(&queue, "approve")), ("reply", "{{ Welcome }}")])
        .says("ANA is enrolled");

    assert_eq!(held(&ana), ["seminar"]);
    term.mail("ana", "petition_answered")
        .says("Their reply: {{ Welcome }}")
        .says("You're enrolled in CS 490 (seminar).");
    pages.get("/schedule").says("Approved");
    site.passes_check();
}

#[test]
fn an_approval_that_leaves_something_else_in_the_way_says_so() {
    let site = Site::start();
    let term = campus(&site);
    let ana = term.student("ana");
    let made = ana.post("/me/petitions", json!({"pools": ["seminar"], "enroll": true})).is(201);
    term.put("/people/ana", json!({"email": "ana@example.org", "holds": ["fees"]})).is(200);

    let id = made.list("items")[0].text("id");
    assert_eq!(term.post(&format!("/petitions/{id}/approve"), json!({})).is(200)["state"], "approved");

    term.mail("ana", "petition_answered")
        .says("You are not enrolled in it yet")
        .says("A hold must be cleared first: fees.");
    ana.post(&format!("/me/petitions/{id}/withdraw"), json!({})).is_problem(409, "invalid_transition");
    term.student("ben").post(&format!("/me/petitions/{id}/withdraw"), json!({})).is(404);
}

#[test]
fn a_late_drop_is_asked_of_the_registrar() {
    let site = Site::start();
    let (term, dana) = (campus(&site), site.console("Dana", "manager"));
    let ana = term.student("ana");
    let (pages, leave) = (browser(&term, &ana.token), format!("/leave/{}", ana.enroll(&["math"]).is(201)["number"]));
    edit(&term, "math", json!({"drop_deadline": "2020-01-01T00:00:00Z"}));
    assert!(pages.get(&leave).links().contains(&"/l/term-1/ask?pool=math".into()));
    send(&pages, "/ask?pool=math", &[("note", "I was ill")]).says("The registrar decides.");

    let petition = format!("/staff/lists/term-1/petitions/{}", term.all("/petitions?state=open")[0].text("id"));
    assert!(dana.get("/staff/lists/term-1/petitions").links().contains(&petition));
    dana.get(&petition).says("I was ill");
    dana.follow(&petition, &[]).says("Approved.");

    assert_eq!(held(&ana), ["math"]);
    send(&pages, &leave, &[]).says("You have left");
}

#[test]
fn a_code_works_once() {
    let site = Site::start();
    let term = campus(&site);
    let (prof, ana) = (faculty(&term, "prof"), student_with(&term, "ana", json!({})));
    let code = button(&send(&prof, "/faculty/sections/seminar", &[("make", "1")]), "withdraw");
    let typed = [("pool", "seminar"), ("code", &*code)];

    send(&browser(&term, &ana.token), "/ask?pool=seminar", &typed);

    ana.enroll(&["seminar"]).is(201);
    browser(&term, &term.student("ben").token).submit("/ask?pool=seminar", &typed).is_page(409).says("already used");
    prof.get("/faculty/sections/seminar").says("Used by ANA");
}
