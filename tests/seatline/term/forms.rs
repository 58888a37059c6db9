use serde_json::json;

use super::{browser, each, edit, fill_cart, form, key_of, leave_path, open_term, section};
use crate::harness::{Site, at_once};

#[test]
fn every_form_that_posts_has_a_key() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    ana.enroll(&["math"]).is(201);
    fill_cart(&ana, json!([{"pool": "study"}]));

    for path in ["/cart", "/schedule", "/enroll/cs-a", "/enroll/math", "/leave/1"] {
        let page = browser(&term, &ana).get(path);
        // Choosing a language twice is the same as once.
        let forms =
            page.tags("form").len() - page.actions().iter().filter(|action| action.ends_with("/language")).count();
        let keys = page.body.matches(&format!("name=\"idempotency_key\" value=\"{}\"", key_of(&page))).count();
        assert!(forms > 0 && keys == forms && key_of(&page).len() > 16, "{path}");
    }
}

#[test]
fn a_refusal_is_replayed_for_its_own_key_and_carries_a_fresh_one() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let (browser, enroll) = (browser(&term, &ana), [("intent", "enroll")]);
    edit(&term, "cs-a", json!({"capacity": 0}));
    let sent = form(&browser.get("/enroll/cs-a"), &enroll);
    let refusal = browser.submit("/enroll/cs-a", &sent);
    refusal.is_page(409).says("Join the line");
    edit(&term, "cs-a", json!({"capacity": 1}));

    browser.submit("/enroll/cs-a", &sent).is_page(409);
    browser.submit("/enroll/cs-a", &form(&refusal, &enroll)).is(303);

    assert_eq!(ana.seats(), ["cs-a"]);
}

#[test]
fn double_clicks_enroll_swap_and_drop_once_and_a_stale_reload_undoes_nothing() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let browser = browser(&term, &ana);
    let click = |path: &str, typed: &[(&str, &str)]| {
        let sent = form(&browser.get(path), typed);
        at_once(4, |_| browser.submit(path, &sent).is(303));
        sent
    };

    let enrolled = click("/enroll/cs-a", &[("intent", "enroll")]);
    click("/enroll/cs-b", &[("intent", "swap"), ("give_up", "1")]);
    assert_eq!(ana.seats(), ["cs-b"]);
    click(&leave_path(&term.entries("")[1]), &[]);
    browser.submit("/enroll/cs-a", &enrolled).is(303);

    assert_eq!(each(&term.entries(""), "status"), json!(["cancelled", "cancelled"]));
    site.passes_check();
}

#[test]
fn odd_codes_work_in_every_link_and_hostile_text_stays_text() {
    const HOSTILE: &str = "\"><script>alert('x')</script>";
    let site = Site::start();
    for (index, code) in ["a/b", "a b+c", "100%", "%2F", "why?x=1&y#z", "../é", HOSTILE].into_iter().enumerate() {
        let mut pool = section(code, HOSTILE, 1, "mon");
        for field in ["title", "instructor", "description", "prerequisites", "section"] {
            pool[field] = HOSTILE.into();
        }
        pool["meetings"][0]["location"] = HOSTILE.into();
        let term = site.list("term").with(pool);
        let student = term.student(&format!("s{index}"));
        let (browser, home) = (browser(&term, &student), format!("/l/{}", term.slug));
        let visit = |path: &str| {
            let page = browser.get(path.trim_start_matches(&home));
            assert!(!page.is_page(200).body.contains("<script>"), "{code}: {path}");
            page
        };
        let link = |path: &str, part: &str| visit(path).links().into_iter().find(|link| link.contains(part)).unwrap();
        let enroll = link(&link("/catalog", "/catalog/"), "/enroll/");
        let press = |intent| {
            let reply = browser.submit(&enroll[home.len()..], &form(&visit(&enroll), &[("intent", intent)]));
            visit(reply.header("location"))
        };

        press("cart").says("Ready");
        browser.submit("/cart/remove", &form(&visit("/cart"), &[("pool", code)])).is(303);
        visit("/cart").says("Nothing here yet");
        press("enroll").says("You're enrolled in").says(code);
        visit("/leave/1");
        visit("/catalog?q=%22%3E%3Cscript%3E");
    }
}
