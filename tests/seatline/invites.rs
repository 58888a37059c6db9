//! Inviting, and the ways in which an invite ends.

use serde_json::json;

use crate::harness::{Fields, List, Site};

const ACTIVATION: &str = "https://app.example.com/activate?token=";

fn launch_with_activation(site: &Site) -> List {
    site.list_with("launch", json!({"activation_url": format!("{ACTIVATION}{{token}}")}))
}

fn token(launch: &List, name: &str) -> String {
    let mail = launch.mail(name, "offer");
    mail.urls().find_map(|url| url.strip_prefix(ACTIVATION)).expect("an activation link").to_owned()
}

#[test]
fn the_top_of_the_line_is_invited_and_the_unconfirmed_are_not() {
    let site = Site::start();
    let launch = site.list("launch");
    let unconfirmed = launch.join("early");
    let [ann, ben, cy] = ["ann", "ben", "cy"].map(|name| launch.add(name));
    cy.api.patch("", json!({"priority_boost": 9})).is(200);

    assert_eq!(launch.invite(2), json!({"invited": 2}));

    for invited in [ann.now(), cy.now()] {
        invited.has(json!({"status": "invited", "position": null, "channel": "email", "granted": ["access"]}));
        assert!(invited.text("response_deadline") > invited.text("invited_at"));
    }
    ben.is_waiting_at(1);
    assert_eq!(launch.invite(50), json!({"invited": 1}));
    unconfirmed.is("unconfirmed");
}

#[test]
fn more_than_a_thousand_are_invited_in_order_and_once() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(1_030);

    for _ in 0..2 {
        assert_eq!(launch.keyed("wave").post("/invites", json!({"count": 1_020})).is(201), json!({"invited": 1_020}));
    }

    let left: Vec<_> = launch.entries("status=waiting").iter().map(|entry| entry["number"].clone()).collect();
    assert_eq!(left, (1_021..=1_030).collect::<Vec<_>>());
    launch.pool("access").has(json!({"held": 1_020}));
    site.passes_check();
}

#[test]
fn chosen_entries_are_invited_out_of_turn_and_on_the_record() {
    let site = Site::start();
    let launch = site.list("launch");
    let (ann, ben, cy) = (launch.add("ann"), launch.add("ben"), launch.join("cy"));

    let reply = launch.post("/invites", json!({"entries": [ben["id"], cy["id"]], "reason": "Partner"})).is(201);

    reply.has(json!({"invited": 1}))["skipped"][0].has(json!({"entry": cy["id"], "code": "invalid_transition"}));
    ann.is_waiting_at(1);
    ben.is("invited").events()[2].has(json!({"actor": "key:ops", "reason_code": "chosen", "reason": "Partner"}));
}

#[test]
fn an_invite_is_answered_on_its_page() {
    let site = Site::start();
    let launch = site.list("launch");
    let (ann, ben) = (launch.add("ann"), launch.add("ben"));
    launch.invite(2);
    let buttons = |name| {
        let offer = launch.mail(name, "offer").link("offer");
        let accept = site.guest.get(&offer).says("You're invited").actions().remove(0);
        [accept, site.guest.get(&format!("{offer}/decline")).actions().remove(0)]
    };
    let (anns, bens) = (buttons("ann"), buttons("ben"));

    site.guest.press(&anns[0]).is_page(200).says("You're in");
    for _ in 0..2 {
        site.guest.press(&bens[1]).is_page(200).says("You declined");
    }

    site.guest.press(&anns[1]).is_page(409);
    site.guest.wanting_json().press(&bens[0]).is_refused("invalid_transition");
    let (ann, ben) = (ann.now(), ben.now());
    assert_eq!(ann.has(json!({"status": "joined"})).text("joined_at"), ann.text("responded_at"));
    assert_eq!(ben.has(json!({"status": "declined"})).text("declined_at"), ben.text("responded_at"));
}

#[test]
fn an_activation_token_is_redeemed_once() {
    let site = Site::start();
    let launch = launch_with_activation(&site);
    let ann = launch.add("ann");
    launch.invite(1);
    let (redeem, check) =
        (json!({"token": token(&launch, "ann")}), json!({"token": token(&launch, "ann"), "dry_run": true}));

    launch.post("/redeem", check.clone()).is(200).has(json!({"status": "invited", "email": "ann@example.org"}));
    ann.is("invited");
    let first = launch.keyed("signup").post("/redeem", redeem.clone()).is(200);

    first.has(json!({"id": ann["id"], "status": "joined"}));
    assert_eq!(launch.keyed("signup").post("/redeem", redeem.clone()).is(200), first);
    launch.keyed("another").post("/redeem", redeem.clone()).is_refused("already_redeemed");
    launch.post("/redeem", redeem).is_refused("already_redeemed");
    launch.post("/redeem", check).is_refused("already_redeemed");
}

#[test]
fn with_an_activation_url_a_guest_can_decline_here_but_not_accept() {
    let site = Site::start();
    let launch = launch_with_activation(&site);
    let ann = launch.add("ann");
    launch.invite(1);
    let (offer, token) = (launch.mail("ann", "offer").link("offer"), token(&launch, "ann"));

    assert!(site.guest.get(&offer).links().contains(&format!("{ACTIVATION}{token}")));
    site.guest.wanting_json().press(&format!("{offer}/accept")).is_refused("activation_required");
    site.guest.press(&format!("{offer}/decline")).is_page(200);

    ann.is("declined");
    launch.post("/redeem", json!({"token": token})).is_refused("invalid_transition");
}

#[test]
fn only_an_offers_token_is_redeemed_and_only_on_its_own_list() {
    let site = Site::start();
    let (launch, other) = (launch_with_activation(&site), launch_with_activation(&site));
    let (ann, ben) = (launch.add("ann"), other.add("ben"));
    launch.invite(1);
    other.invite(1);

    for wrong in [token(&other, "ben"), ann.status_path().replace("/status/", ""), "guess".into()] {
        launch.post("/redeem", json!({"token": wrong})).is_problem(404, "not_found");
    }

    ann.is("invited");
    ben.is("invited");
}

#[test]
fn an_unclaimed_invite_lapses_back_to_its_place_and_its_token_dies() {
    let site = Site::start();
    let launch = launch_with_activation(&site);
    launch.set(json!({"offer_window": "50ms", "own_notifications": true}));
    let (ann, ben) = (launch.add("ann"), launch.add("ben"));
    launch.invite(1);

    ann.becomes("waiting").has(json!({"position": 1, "offers_lapsed": 1, "granted": []}));

    ben.is_waiting_at(2);
    launch.mail("ann", "lapsed").says("back in your place in line, at #1").has(json!({"owed": true}));
    let (old_token, old_page) = (token(&launch, "ann"), launch.mail("ann", "offer").link("offer"));
    site.guest.get(&old_page).is_page(410).says("You still have your place");
    launch.post("/redeem", json!({"token": old_token})).is_refused("offer_expired");

    launch.set(json!({"offer_window": "1h"}));
    launch.invite(1);
    site.guest.wanting_json().press(&format!("{old_page}/decline")).is_problem(410, "offer_expired");
    launch.post("/redeem", json!({"token": old_token})).is_refused("offer_expired");
    launch.post("/redeem", json!({"token": token(&launch, "ann")})).is(200);
}

#[test]
fn the_third_lapse_expires_the_entry_for_no_response() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"offer_window": "10ms", "own_notifications": true}));
    let ann = launch.add("ann");

    for status in ["waiting", "waiting", "expired"] {
        launch.invite(1);
        ann.becomes(status);
    }

    ann.now().has(json!({"cancel_reason": "no response", "offers_lapsed": 3, "position": null}));
    assert_eq!(launch.mail_kinds("ann"), ["waiting", "offer", "lapsed", "offer", "lapsed", "offer", "expired"]);
    ann.events().last().unwrap().has(json!({"kind": "expired", "actor": "system", "reason_code": "no_response"}));
    site.guest.get(&ann.status_path()).says("Your place has expired");
    ann.act("reinstate").is(200).has(json!({"status": "waiting", "position": 1, "cancel_reason": null}));
}

#[test]
fn an_extended_offer_keeps_its_link() {
    let site = Site::start();
    let launch = site.list("launch");
    let (ann, ben) = (launch.add("ann"), launch.add("ben"));
    launch.invite(1);
    let link = launch.mail("ann", "offer").link("offer");
    launch.set(json!({"offer_window": "30d"}));
    launch.invite(1);
    let later = json!({"response_deadline": ben.now()["response_deadline"]});

    ann.api.post("/extend", later.clone()).is(200).has(later);

    ann.api.post("/extend", json!({"response_deadline": ann["signup_time"]})).blames("response_deadline");
    site.guest.press(&format!("{link}/accept")).is_page(200);
    ann.is("joined");
}

#[test]
fn a_withdrawn_offer_is_gone() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add("ann");
    launch.invite(1);
    let link = launch.mail("ann", "offer").link("offer");

    ann.act("cancel").is(200);

    site.guest.get(&link).is_page(410);
    site.guest.press(&format!("{link}/accept")).is_page(410);
    ann.is("cancelled");
}

#[test]
fn an_offer_that_was_taken_up_is_never_called_unclaimed() {
    let site = Site::start();
    let launch = site.list("launch");
    for (name, ending, words) in [("ann", "finish", "All done"), ("ben", "cancel", "no longer on the list")] {
        let entry = launch.add(name);
        launch.invite(1);
        let link = launch.mail(name, "offer").link("offer");
        entry.act("accept").is(200);

        entry.act(ending).is(200);

        for page in [site.guest.get(&link), site.guest.press(&format!("{link}/accept"))] {
            assert!(!page.is_page(410).says(words).words().contains("not claimed"));
        }
    }
}
