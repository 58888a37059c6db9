//! Moving up the line: by referring friends, or by a boost from staff.

use serde_json::json;

use crate::harness::{Fields, List, Site, address, path_of};

fn join_through(site: &Site, launch: &List, link: &str, name: &str) {
    let form = site.guest.get(&path_of(link));
    site.guest.submit(&form.actions()[0], &form.filled(&[("email", &address(name))])).is_page(200);
    launch.confirm(name);
}

#[test]
fn the_status_page_promises_the_place_that_three_friends_then_earn() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(1_246);
    let ann = launch.add("ann");

    let page = site.guest.get(&ann.status_path());
    page.says("You're #1,247. Refer 3 friends to reach #1,232.").says("Copy");
    assert!(page.links().iter().any(|link| link.starts_with("mailto:") && link.contains(ann.text("referral_code"))));
    for friend in ["bo", "cy", "di"] {
        join_through(&site, &launch, &page.input("referral-link").get("value").unwrap(), friend);
    }

    ann.is_waiting_at(1_232).now().has(json!({"number": 1_247, "referral_count": 3, "priority_score": 1_232}));
    site.guest.get(&ann.status_path()).says("You're #1,232.");
    launch.mail("ann", "moved_up").says("#1,232");
    let positions: Vec<_> = launch.entries("status=waiting").iter().map(|entry| entry["position"].clone()).collect();
    assert_eq!(positions, (1..=1_250).collect::<Vec<_>>());
}

#[test]
fn the_promise_counts_the_people_ahead_and_not_their_numbers() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(20);
    let ann = launch.add("ann");
    for leaver in launch.entries("").into_iter().skip(10).take(10) {
        launch.entry(leaver).act("cancel").is(200);
    }

    site.guest.get(&ann.status_path()).says("You're #11. Refer 3 friends to reach #6.");

    for friend in ["bo", "cy", "di"] {
        launch.add_with(friend, json!({"referred_by": ann["referral_code"]}));
    }
    ann.is_waiting_at(6);
}

#[test]
fn the_first_in_line_is_promised_nothing() {
    let site = Site::start();
    let ann = site.list("launch").add("ann");

    assert!(!site.guest.get(&ann.status_path()).says("You're #1.").words().contains("to reach"));
}

#[test]
fn the_link_on_the_thank_you_page_earns_credit_before_any_mail_is_read() {
    let mut site = Site::start();
    let launch = site.list("launch");
    let thanks = launch.public.submit("/join", &[("email", address("ann"))]);
    let link = thanks.input("referral-link").get("value").unwrap();

    join_through(&site, &launch, &link, "bo");
    site.restart();
    join_through(&site, &launch, &link, "cy");

    let ann = launch.entry_of("ann");
    ann.has(json!({"status": "unconfirmed", "referral_count": 2}));
    launch.entry_of("cy").has(json!({"referred_by": ann["referral_code"], "referrer": ann["id"]}));
}

#[test]
fn everyone_has_a_code_of_eight_and_an_unknown_one_blocks_nobody() {
    let site = Site::start();
    let launch = site.list("launch");

    for (name, code) in [("ann", "ZZZZZZZZ"), ("ben", "not a code"), ("cy", "")] {
        let entry = launch.join_with(name, json!({"referred_by": code}));
        assert_eq!(entry.has(json!({"referred_by": null})).text("referral_code").len(), 8);
    }
}

#[test]
fn credit_is_taken_back_when_the_friend_leaves_or_is_disqualified() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(11);
    let ann = launch.add("ann");
    let [bo, cy] = ["bo", "cy"].map(|name| launch.add_with(name, json!({"referred_by": ann["referral_code"]})));
    ann.is_waiting_at(2);

    site.guest.press(&format!("{}/leave", bo.status_path())).is(303);
    ann.is_waiting_at(7);
    cy.api.post("/disqualify", json!({"reason": "A bot"})).is(200).has(json!({"cancel_reason": "A bot"}));
    ann.is_waiting_at(12).now().has(json!({"referral_count": 0}));

    cy.act("reinstate").is(200);
    ann.is_waiting_at(7);
    site.passes_check();
}

#[test]
fn a_boost_leaves_the_number_alone_and_says_who_gave_it_and_why() {
    let site = Site::start();
    let launch = site.list("launch");
    let [ann, _, press] = ["ann", "ben", "press"].map(|name| launch.add(name));
    let publicist = press.api.bearing(&site.database.create_key("publicist"));

    let boosted = publicist.patch("", json!({"priority_boost": 10, "reason": "Reviewing us"})).is(200);

    boosted.has(json!({"position": 1, "number": 3, "priority_boost": 10, "priority_score": -7}));
    boosted.has(json!({"boosted_by": "key:publicist", "boost_reason": "Reviewing us"}));
    assert_eq!(press.now(), boosted);
    ann.is_waiting_at(2);
    press.events().last().unwrap().has(json!({
        "kind": "boosted", "actor": "key:publicist", "reason": "Reviewing us", "position_before": 3, "position_after": 1,
    }));
    assert!(!site.guest.get(&press.status_path()).body.contains("Reviewing us"));
}
