use serde_json::json;

use super::{FAR_OFF, browser, codes, each, edit, fill_cart, form, in_seconds, key_of, open_term, submit_cart};
use crate::harness::{Fields, Site, eventually};

#[test]
fn a_cart_that_is_sent_early_is_refused_and_the_same_form_enrolls_once_the_window_opens() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let browser = browser(&term, &ana);
    term.set(json!({"opens_at": FAR_OFF}));
    fill_cart(&ana, json!([{"pool": "cs-a"}]));
    let page = browser.get("/cart");
    let sent = form(page.says("Your registration opens").says("Ready"), &[("all_or_nothing", "")]);

    let refusal = browser.submit("/cart", &sent);
    assert_ne!(key_of(refusal.is_page(409).says("opens on")), key_of(&page));
    assert!(ana.seats().is_empty());

    term.set(json!({"opens_at": in_seconds(1)}));
    eventually("the window to open", || (!browser.get("/cart").body.contains("countdown")).then_some(()));
    for _reload in 0..2 {
        browser.submit("/cart", &sent).is_page(200).says("All done").says("Enrolled");
    }
    assert_eq!(each(&term.entries(""), "granted"), json!([["cs-a"]]));
    site.passes_check();
}

#[test]
fn what_is_refused_stays_in_the_cart_and_all_or_nothing_changes_nothing() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");

    let cart = fill_cart(&ana, json!([{"pool": "cs-a"}, {"pool": "math"}, {"pool": "study", "credits": 2.5}]));
    assert_eq!(each(cart.list("preview"), "granted"), json!([["cs-a"], [], ["study"]]));
    assert_eq!(codes(&cart["preview"][1]["refusals"]), json!(["time_conflict"]));

    ana.post("/me/cart/submit", json!({"all_or_nothing": true})).is_refused("time_conflict");
    assert!(term.entries("").is_empty());

    assert_eq!(submit_cart(&ana).is(200)["placements"], cart["preview"]);
    assert_eq!(each(&term.entries(""), "credits"), json!([4, 2.5]));
    assert_eq!(each(ana.get("/me/cart").is(200).list("items"), "pool"), json!(["math"]));
    submit_cart(&ana).is_refused("time_conflict");
}

#[test]
fn a_backup_is_kept_until_the_first_choice_has_a_seat() {
    let site = Site::start();
    let term = open_term(&site);
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    let seat = ben.enroll(&["cs-a"]).is(201);
    fill_cart(&ana, json!([{"pool": "cs-a", "wait": true, "backup": "cs-b"}]));

    submit_cart(&ana).is(200)["placements"][0].has(json!({"granted": ["cs-b"], "position": 1, "obstacles": []}));
    ben.act(&seat, "cancel", json!({})).is(200);

    assert_eq!(ana.seats(), ["cs-a"]);
    term.mail("ana", "joined").says("CS 101");
    site.passes_check();
}

#[test]
fn a_cart_warns_that_a_later_choice_would_have_the_student_passed_over() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let browser = browser(&term, &ana);
    edit(&term, "cs-a", json!({"capacity": 0}));

    let cart = fill_cart(&ana, json!([{"pool": "cs-a", "wait": true}, {"pool": "math"}]));

    assert_eq!(codes(&cart["preview"][0]["obstacles"]), json!(["time_conflict"]));
    let page = browser.get("/cart");
    page.says("would be passed over").says("clashes with");
    browser.submit("/cart", &form(&page, &[])).is_page(200).says("will be passed over").says("clashes with");
    browser.get("/schedule").says("passed over").says("clashes with");
}

#[test]
fn a_cart_that_makes_no_sense_is_refused_by_field() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    for (item, field) in [
        (json!({"pool": "nowhere"}), "pool"),
        (json!({"pool": "cs-a", "backup": "cs-a"}), "backup"),
        (json!({"pool": "study", "credits": 5}), "credits"),
    ] {
        ana.put("/me/cart", json!({"items": [item]})).blames(field);
    }
    ana.put("/me/cart", json!({"items": vec![json!({"pool": "math"}); 31]})).blames("items");
}
