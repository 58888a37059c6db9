//! Asking for seats, and changing what was asked for.

use serde_json::json;

use super::{FRIDAY, MONDAY, dated, entry_page, page_of};
use crate::harness::{Fields, Site, address};

#[test]
fn a_waiting_party_of_four_becomes_five_and_keeps_its_place() {
    let site = Site::start();
    let door = site.list("restaurant");
    let ann = door.add_with("ann", json!({"party_size": 4}));
    door.add("ben");
    let change = format!("{}/change", ann.status_path());
    assert!(site.guest.get(&ann.status_path()).links().contains(&change));

    let form = site.guest.get(&change).edited(&change, &[("party_size", "5")]);
    site.guest.submit(&change, &form).says("Your changes are saved").says("Party of 5");
    site.guest.submit(&change, &form).is(200);

    ann.is_waiting_at(1).now().has(json!({"party_size": 5}));
    assert_eq!(ann.history().iter().filter(|kind| *kind == "request_changed").count(), 1);
    assert_eq!(door.mail_kinds("ann"), ["waiting"]);
}

#[test]
fn a_party_grows_only_into_a_free_seat_and_one_that_shrinks_frees_its_seat_at_once() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 5);
    let ann = gig.add_with("ann", json!({"party_size": 4}));
    ann.api.patch("", json!({"party_size": 5})).is(200).has(json!({"status": "joined", "party_size": 5}));
    let ben = gig.add("ben");

    ann.api.patch("", json!({"party_size": 4})).is(200);
    ben.is("invited");
    ann.api.patch("", json!({"party_size": 5})).is_refused("full");

    gig.mail("ann", "request_changed").says("Now: Party of 4").says("Was: Party of 5");
    let change = format!("{}/change", ann.status_path());
    let form = site.guest.get(&change).edited(&change, &[("party_size", "5")]);
    site.guest.submit(&change, &form).is_page(409).says("There is no room for a party of 5");
    site.passes_check();
}

#[test]
fn a_guests_form_saves_only_what_they_edited() {
    let site = Site::start();
    let fields = json!([{"key": "diet", "label": "Diet", "type": "text"}]);
    let door = site.list_with("restaurant", json!({"fields": fields, "consent_text": "Send me news"}));
    let ann = door.add_with("ann", json!({"party_size": 4, "metadata": {"diet": "None", "vip": true}}));
    let change = format!("{}/change", ann.status_path());
    let page = site.guest.get(&change);
    ann.api.patch("", json!({"party_size": 6})).is(200);

    site.guest.submit(&change, &page.edited(&change, &[("metadata.diet", "Vegan"), ("consent_given", "true")])).is(200);

    let expected = json!({"party_size": 6, "metadata": {"diet": "Vegan", "vip": true}, "consent_text": "Send me news"});
    ann.now().has(expected);
    site.guest.post(&change, json!({"consent_given": false})).is(200);
    ann.now().has(json!({"consent_given": false}));
}

#[test]
fn a_guest_changes_nothing_that_the_list_did_not_ask_them() {
    let site = Site::start();
    let launch = site.list("launch");
    let change = format!("{}/change", launch.add("ann").status_path());
    let unconfirmed = launch.join("ben").status_path();

    site.guest.post(&change, json!({"party_size": 3})).blames("party_size");
    site.guest.post(&change, json!({"metadata": {"vip": true}})).blames("metadata");
    site.guest.post(&change, json!({"tier": -1})).blames("tier");
    assert_eq!(site.guest.post(&format!("{unconfirmed}/change"), json!({"consent_given": true})).status, 409);
}

#[test]
fn a_host_changes_a_party_in_the_console_and_the_guest_is_told() {
    let site = Site::start();
    let door = site.list("restaurant");
    let ann = door.add_with("ann", json!({"party_size": 4}));
    let (hal, form) = (site.console("Hal", "host"), entry_page(&door, &ann, "/request"));

    hal.send(&hal.get(&form), &form, &[("party_size", "5")]).is(303);

    ann.is_waiting_at(1).now().has(json!({"party_size": 5}));
    door.mail("ann", "request_changed").says("Now: Party of 5");
    hal.get(&entry_page(&door, &ann, "")).says("from a party of 4 by Hal");
}

#[test]
fn a_ticket_holder_who_asks_for_another_date_is_told_why_there_is_no_second_entry() {
    let site = Site::start();
    let gig = site.list("event").with(dated("Fri", 9, FRIDAY)).with(dated("Mon", 9, MONDAY));
    gig.add_with("ann", json!({"pools": ["Fri"]}));

    gig.public.post("/join", json!({"email": address("ann"), "pools": ["Mon"]})).is(202);

    gig.mail("ann", "link").says("Friday").says("Signing up again makes no second entry");
}

#[test]
fn a_matinee_and_an_evening_show_are_a_choice() {
    let site = Site::start();
    let show = |code, start| json!({"code": code, "capacity": 9, "starts_at": start, "attributes": {"ticket_class": "Stalls"}});
    let gig =
        site.list("event").with(show("matinee", "2099-03-02T14:00:00Z")).with(show("evening", "2099-03-02T19:30:00Z"));
    let gig = gig.with(show("friday", FRIDAY));

    let inputs = gig
        .public
        .get("")
        .says("14:00")
        .says("19:30")
        .tags("input")
        .iter()
        .filter_map(|it| it.get("value"))
        .collect::<Vec<_>>();

    assert!(["matinee", "evening"].iter().all(|code| inputs.iter().any(|value| value == code)), "{inputs:?}");
}

#[test]
fn five_who_ask_for_a_class_of_two_seats_are_refused_with_the_reason() {
    let site = Site::start();
    let gig = site.list("event").with_pool("box", 2).with_pool("floor", 9);

    gig.post("/entries", json!({"email": address("ann"), "pools": ["box"], "party_size": 5})).is_refused("party_size");
    let form = [("email", "ben@example.org"), ("pools", "box"), ("party_size", "5")];
    gig.public.submit("/join", &form).is_page(409).says("party of 5");

    assert_eq!(gig.entries("").len(), 0);
}

#[test]
fn seats_under_dates_may_have_a_thousands_separator() {
    let site = Site::start();
    let gig = site.list("event");
    let classes = [("starts_at", "2099-03-02T19:30"), ("classes", "Stalls, 1,200\nBox, 2, 100\nRow 1,20")];

    site.console("Dana", "manager").follow(&page_of(&gig, "/dates"), &classes);

    let pools = gig.all("/pools").into_iter().map(|pool| json!([pool["title"], pool["capacity"]]));
    assert_eq!(Vec::from_iter(pools), [json!(["Stalls", 1_200]), json!(["Box, 2", 100]), json!(["Row 1", 20])]);
}

#[test]
fn a_line_takes_no_more_than_its_capacity() {
    let site = Site::start();
    let gig = site.list("event").with(json!({"code": "floor", "capacity": 1, "line_capacity": 1}));
    let [_, ben] = ["ann", "ben"].map(|name| gig.add(name));

    gig.post("/entries", json!({"email": address("cy")})).is_refused("line_full");
    gig.public.submit("/join", &[("email", "cy@example.org")]).is_page(409).says("The line is full");

    ben.act("cancel").is(200);
    gig.add("cy").is_waiting_at(1);
}

#[test]
fn a_person_is_looked_up_in_any_spelling() {
    let site = Site::start();
    let door = site.list("restaurant");
    let ann = door.add_with("Ann.Lee@gmail.com", json!({"phone": "+14155550123"}));
    door.add("ben");

    for query in
        ["email=annlee%2Bx@GMAIL.com", "email=ann.lee+x@gmail.com", "phone=+14155550123", "phone=(415)%20555-0123"]
    {
        assert_eq!(Vec::from_iter(door.entries(query).iter().map(|entry| &entry["id"])), [&ann["id"]], "{query}");
    }
    assert_eq!(
        door.entries("email=cy@example.org").len() + door.entries("phone=%2B14155550123&status=joined").len(),
        0
    );
    door.get("/entries?email=ann").blames("email");
}
