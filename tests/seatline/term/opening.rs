//! When a term lets its students in, and what it tells them and the registrar until then.

use serde_json::json;

use super::{FAR_OFF, browser, open_term, put_record, section};
use crate::harness::{Console, Fields, List, Site};

const CONSOLE: &str = "/staff/lists/fall";
const PAST: &str = "2020-01-06T09:00:00Z";

fn made_in_console(site: &Site) -> (List, Console) {
    let dana = site.console("Dana", "manager");
    dana.submit("/staff/new-list", &[("name", "Fall"), ("preset", "term"), ("time_zone", "UTC")]).leads_to(CONSOLE);
    (site.existing("fall").with(section("cs", "CS 101", 9, "mon")), dana)
}

#[test]
fn a_term_made_in_the_console_is_closed_until_the_registrar_opens_it_and_says_so() {
    let site = Site::start();
    let (term, dana) = made_in_console(&site);
    let ana = term.student("ana");
    ana.put("/me/cart", json!({"items": [{"pool": "cs"}]})).is(200);

    ana.enroll(&["cs"]).is_refused("not_open");
    for page in ["", "/catalog", "/catalog/cs", "/enroll/cs", "/cart", "/schedule"] {
        browser(&term, &ana).get(page).says("is not open yet, and the registrar has not set a date");
    }
    browser(&term, &ana).get("/cart").says("Ready");
    for page in ["", "/settings", "/registrar"] {
        dana.get(&format!("{CONSOLE}{page}")).says("This term is closed to students");
    }
    dana.get("/staff").says("No opening set");

    dana.follow(&format!("{CONSOLE}/settings/state"), &[("intent", "begin")]);

    ana.enroll(&["cs"]).is(201);
    assert!(!browser(&term, &ana).get("/catalog").words().contains("not open yet"));
    assert!(!dana.get(CONSOLE).words().contains("closed to students"));
}

#[test]
fn a_window_opens_such_a_term_to_its_own_group_alone() {
    let site = Site::start();
    let (term, dana) = made_in_console(&site);
    let [senior, freshman] = ["ana", "ben"].map(|id| term.student(id));
    put_record(&term, &senior, json!({"groups": ["Senior"]}));

    term.set(json!({"windows": {"senior": PAST}}));

    senior.enroll(&["cs"]).is(201);
    freshman.enroll(&["cs"]).is_refused("not_open");
    browser(&term, &freshman).get("/schedule").says("has not set a date for you");
    dana.get(CONSOLE).says("1 student with no window cannot enroll");
    term.set(json!({"opens_at": PAST}));
    freshman.enroll(&["cs"]).is(201);
}

#[test]
fn in_any_term_a_student_with_no_window_is_not_ahead_of_one_who_has_one() {
    let site = Site::start();
    let term = open_term(&site);
    let freshman = term.student("ben");

    term.set(json!({"windows": {"senior": FAR_OFF}}));

    freshman.enroll(&["cs-b"]).is_refused("not_open");
    term.get("/people/ben").is(200).has(json!({"window": FAR_OFF}));
    term.set(json!({"windows": {"senior": PAST}}));
    freshman.enroll(&["cs-b"]).is(201);
}

#[test]
fn the_console_shows_whom_each_window_matches_and_who_has_none() {
    let site = Site::start();
    let (term, dana) = made_in_console(&site);
    for (id, group) in [("ana", "Senior"), ("ben", "Senior"), ("cy", "Junior")] {
        put_record(&term, &term.student(id), json!({"groups": [group]}));
    }

    term.set(json!({"windows": {"seniors": FAR_OFF, "junior": FAR_OFF}}));

    for page in ["", "/settings", "/registrar"] {
        let page = dana.get(&format!("{CONSOLE}{page}"));
        page.says("The window for “seniors” matches nobody. The roster says “Senior”.");
        page.says("2 students with no window");
    }
    let settings = dana.get(&format!("{CONSOLE}/settings"));
    settings.says("Groups on the roster: Senior (2), Junior (1).");
    for (query, expected) in [("group=junior", &["cy"][..]), ("group=seniors", &[]), ("window=none", &["ana", "ben"])] {
        let path = format!("{CONSOLE}/students?{query}");
        assert!(settings.links().contains(&path), "{path}");
        let page = dana.get(&path).body;
        let listed = ["ana", "ben", "cy"].into_iter().filter(|id| page.contains(&format!(">{id}<")));
        assert_eq!(listed.collect::<Vec<_>>(), expected);
    }
}
