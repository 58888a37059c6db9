//! What pages say about a section.

use serde_json::json;

use super::{browser, edit, open_term};
use crate::harness::Site;

#[test]
fn a_clash_with_the_section_that_a_swap_gives_up_is_not_warned_of() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    edit(&term, "cs-b", json!({"meetings": term.pool("cs-a")["meetings"]}));
    ana.enroll(&["cs-a"]).is(201);

    let browser = browser(&term, &ana);

    assert!(!browser.get("/enroll/cs-b").says("Swap it for CS 101 (cs-a)?").words().contains("clashes"));
    browser.get("/enroll/math").says("clashes");
}

#[test]
fn shared_dates_are_given_once_and_a_menu_names_every_weekly_meeting() {
    let site = Site::start();
    let term = open_term(&site);
    let meeting =
        |day| json!({"days": [day], "start": "10:00", "end": "10:50", "from": "2027-01-11", "until": "2027-04-30"});
    edit(&term, "cs-b", json!({"meetings": [meeting("tue"), meeting("fri")]}));

    assert_eq!(term.public.get("/catalog/cs-b").words().matches("11 Jan to 30 Apr").count(), 1);
    browser(&term, &term.student("ana")).get("/enroll/cs-a").says("Tue 10:00–10:50, Fri 10:00–10:50 (9 seats left)");
}

#[test]
fn the_cap_that_cross_listed_sections_share_is_no_section() {
    let site = Site::start();
    let term = open_term(&site).with_pool("room", 5);
    edit(&term, "math", json!({"within": "room"}));

    term.public.get("/catalog/room").is_page(404);
}
