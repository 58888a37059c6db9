//! Planning a week, by page and by API.

use serde_json::json;

use super::{browser, button, campus, edit, held, send};
use crate::harness::{Fields, Site};

#[test]
fn a_plan_goes_into_the_cart_as_it_was_shown() {
    let site = Site::start();
    let term = campus(&site);
    let ana = term.student("ana");
    let pages = browser(&term, &ana.token);
    send(&pages, "/plan", &[("add", "cs101")]).says("Plan 1 of 2");
    send(&pages, "/plan", &[("add", "math")]).says("Which course do you mean? MATH 200");
    let page = send(&pages, "/plan", &[("add", "MATH 200")]);
    page.says("Plan 1 of 1").says("8 credits · 2 days a week");
    send(&pages, "/plan", &[("remove", "MATH 200")]);

    send(&pages, "/plan/cart", &[("items", &button(&page, "items"))]).says("Your week with this cart");
    pages.press("/cart").is_page(200);

    assert_eq!(held(&ana), ["cs-b", "math"]);
}

#[test]
fn a_busy_time_that_leaves_no_plan_names_the_courses_that_collide() {
    let site = Site::start();
    let term = campus(&site);
    let pages = browser(&term, &term.student("ana").token);
    send(&pages, "/plan", &[("add", "CS 101")]);
    send(&pages, "/plan", &[("add", "MATH 200")]);
    pages
        .submit("/plan", &[("block", "1"), ("start", "09:00"), ("end", "17:00")])
        .is_page(422)
        .says("Choose at least one day");

    let page = send(&pages, "/plan", &[("block", "1"), ("tue", "on"), ("start", "09:00"), ("end", "17:00")]);

    page.says("CS 101 and MATH 200 collide");
    send(&pages, "/plan", &[("free", &button(&page, "free"))]).says("Plan 1 of 1");
}

#[test]
fn before_an_opening_a_plan_shows_how_many_carts_are_entered() {
    let site = Site::start();
    let term = campus(&site);
    term.set(json!({"opens_at": "2099-01-01T09:00:00Z"}));
    for student in term.students(3) {
        student.put("/me/cart", json!({"items": [{"pool": "math"}]})).is(200);
        student.post("/me/cart/entry", json!({})).is(201);
    }

    send(&browser(&term, &term.student("ana").token), "/plan", &[("add", "MATH 200")])
        .says("3 carts are entered for it");
}

#[test]
fn the_catalog_marks_or_hides_what_clashes_and_is_then_private() {
    let site = Site::start();
    let term = campus(&site);
    let ana = term.student("ana");
    ana.enroll(&["math"]).is(201);
    let pages = browser(&term, &ana.token);

    let (marked, fitting) = (pages.get("/catalog?mine=marks"), pages.get("/catalog?mine=fits"));

    marked.says("Clashes with MATH 200");
    assert!(
        !fitting.says("Section cs-b").words().contains("cs-a") && !marked.header("cache-control").contains("public")
    );
    assert!(!pages.get("/catalog").words().contains("Clashes with"));
    assert!(term.public.get("/catalog?mine=fits").header("location").contains("/sign-in"));
}

#[test]
fn the_api_gives_plans_or_says_why_there_is_none() {
    let site = Site::start();
    let term = campus(&site);
    let ana = term.student("ana");

    let plans = ana.post("/me/plans", json!({"courses": ["CS 101", "MATH 200"]})).is(200);

    assert_eq!(plans.list("items")[0]["pools"], json!(["cs-b", "math"]));
    ana.put("/me/cart", json!({"items": plans["items"][0]["cart"]})).is(200);
    edit(&term, "cs-b", json!({"cancelled": true}));
    let none = ana.post("/me/plans", json!({"courses": ["CS 101", "MATH 200"]})).is(200);
    assert_eq!((&none["obstacles"][0]["code"], &none["items"]), (&json!("collision"), &json!([])));
    ana.post("/me/plans", json!({"courses": vec!["CS 101"; 11]})).blames("courses");
}
