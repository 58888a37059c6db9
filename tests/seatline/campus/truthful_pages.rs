//! Pages and files that once said something else than was so.

use serde_json::json;

use super::{browser, campus, edit, send, student_with};
use crate::harness::{Site, eventually};

fn with_labs(site: &Site) -> crate::harness::List {
    let lab = |code, capacity| json!({"code": code, "course": "BIO 1", "component": "lab", "capacity": capacity});
    let lecture = json!({"code": "A", "course": "BIO 1", "component": "lecture", "capacity": 9, "bundle": ["lab"]});
    campus(site).with(lecture).with(lab("L1", 9)).with(lab("L2", 9)).with(lab("L3", 0))
}

#[test]
fn changing_the_lab_in_the_cart_replaces_it() {
    let site = Site::start();
    let term = with_labs(&site);
    let pages = browser(&term, &term.student("ana").token);
    send(&pages, "/enroll/A", &[("intent", "cart"), ("with_0", "L1")]);

    let cart = send(&pages, "/enroll/A", &[("intent", "cart"), ("with_0", "L2")]);

    assert!(!cart.says("Lab L2").says("Ready").words().contains("L1"));
}

#[test]
fn a_cancelled_lab_leaves_a_gap_that_the_schedule_shows() {
    let site = Site::start();
    let term = with_labs(&site);
    let ana = term.student("ana");
    ana.enroll(&["A", "L1"]).is(201);

    edit(&term, "L1", json!({"cancelled": true}));

    browser(&term, &ana.token)
        .get("/schedule")
        .says("Something is missing")
        .says("BIO 1 (A) must be taken together with one of its lab");
}

#[test]
fn a_student_who_waits_to_change_labs_is_on_the_lectures_roster_once() {
    let site = Site::start();
    let term = with_labs(&site);
    let ana = term.student("ana");
    ana.act(&ana.enroll(&["A", "L1"]).is(201), "swap", json!({"pools": ["A", "L3"], "wait": true})).is(201);

    let rows = |code: &str| term.get(&format!("/pools/{code}/roster")).body.matches("ana@").count();

    assert_eq!((rows("A"), rows("L3"), &term.pool("A")["waiting"]), (1, 1, &json!(0)));
}

#[test]
fn what_is_enrolled_in_leaves_the_cart_and_each_roster_has_its_own_name() {
    let site = Site::start();
    let term = campus(&site);
    let pages = browser(&term, &term.student("ana").token);
    send(&pages, "/enroll/math", &[("intent", "cart")]);

    send(&pages, "/enroll/math", &[("intent", "enroll")]);

    pages.get("/cart").says("Nothing here yet");
    assert!(term.get("/export?pool=math&by_section=true").header("content-disposition").contains("term-1-math.csv"));
}

#[test]
fn a_drafts_pages_say_what_is_true() {
    let site = Site::start();
    let term = campus(&site);
    let (ana, ben) = (student_with(&term, "ana", json!({"holds": ["fees"]})), term.student("ben"));
    term.post("/draw", json!({})).is(201);
    let (hers, his) = (browser(&term, &ana.token), browser(&term, &ben.token));
    let words = his.get("/enroll/math").says("Add to cart").words();
    assert!(!words.contains("Join the line") && !words.contains("Enroll now"), "{words}");
    send(&hers, "/enroll/math", &[("intent", "cart")]);

    term.post("/draw/close", json!({})).is(200);
    send(&his, "/enroll/math", &[("intent", "cart")]).says("changes to your cart no longer count");
    term.post("/draw/run", json!({})).is(200);

    eventually("the result", || {
        hers.get("/draft").words().contains("A hold must be cleared first: fees.").then_some(())
    });
}
