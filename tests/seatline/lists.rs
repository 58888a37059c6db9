//! Lists, their presets and their settings.

use serde_json::{Value, json};

use crate::harness::{Fields, Site, address};

#[test]
fn each_preset_has_its_documented_settings() {
    let site = Site::start();
    let presets = ["launch", "event", "restaurant", "clinic", "admissions", "term"];
    let table = json!({
        "walk_in": [false, true, false, false, false, true],
        "on_free_seat": ["manual", "offer", "manual", "offer", "offer", "admit"],
        "awaiting_draw": [false, false, false, false, true, false],
        "offer_window": ["7d", "48h", "10m", "48h", "48h", "24h"],
        "max_offers": [3, 1, 2, null, 1, 1],
        "on_decline": ["exit", "exit", "exit", "keep_place", "exit", "exit"],
        "confirm": ["email", "email", "none", "email", "email", "sign_in"],
        "spots_per_referral": [5, 0, 0, 0, 0, 0],
        "wait": [true, true, true, true, true, false],
    });
    for (column, preset) in presets.into_iter().enumerate() {
        let list = site.list(preset);
        let expected: Value =
            table.as_object().unwrap().iter().map(|(name, row)| (name, row[column].clone())).collect();

        let shown = list.get("").is(200);

        shown.has(json!({"preset": preset, "time_zone": "UTC", "total_waiting": 0}));
        shown["settings"].has(expected).has(json!({"open": true, "fit": "skip", "activation_url": null}));
        assert_eq!(list.all("/pools").len(), usize::from(preset == "launch"));
        assert_eq!(list.public.get("").is_page(200).actions().is_empty(), preset == "term");
    }
    let pages = site.staff.pages("/api/v1/lists", 4);
    assert_eq!(pages.concat().iter().map(|list| list.text("preset")).collect::<Vec<_>>(), presets);
}

#[test]
fn settings_are_merged_and_outlast_a_restart() {
    let mut site = Site::start();
    let list = site.list_with("launch", json!({"spots_per_referral": 2}));

    let change = json!({"name": "Nova", "time_zone": "Europe/Oslo", "settings": {"max_offers": null, "fit": "strict"}});
    let changed = list.patch("", change).is(200);
    site.restart();

    changed["settings"]
        .has(json!({"spots_per_referral": 2, "max_offers": null, "fit": "strict", "offer_window": "7d"}));
    list.get("").is(200).has(json!({"name": "Nova", "time_zone": "Europe/Oslo", "settings": changed["settings"]}));
}

#[test]
fn a_slug_is_taken_once() {
    let site = Site::start();
    let list = site.list("launch");

    let again = json!({"slug": list.slug, "name": "Other", "preset": "event"});

    site.staff.post("/api/v1/lists", again).is_refused("already_exists");
    list.get("").is(200).has(json!({"name": "Orbit", "preset": "launch"}));
}

#[test]
fn a_list_that_has_not_opened_says_when_in_its_own_zone() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"opens_at": "2099-01-12T14:00:00Z"}));
    launch.patch("", json!({"time_zone": "America/New_York"})).is(200);

    launch.public.get("").is_page(200).says("12 January 2099 at 09:00 EST");
    launch.public.submit("/join", &[("email", address("ann"))]).is_page(409).says("09:00 EST");
    launch.public.post("/join", json!({"email": address("ann")})).is_refused("not_open");

    assert!(launch.entries("").is_empty());
}

#[test]
fn a_term_takes_no_guests() {
    let site = Site::start();
    let term = site.list("term").with_pool("CS101", 30);
    term.student("ana");

    for name in ["ana", "stranger"] {
        term.public.post("/join", json!({"email": address(name)})).is_refused("not_open");
    }

    assert!(term.entries("").is_empty());
}

#[test]
fn an_event_guest_holds_no_seat_until_they_confirm() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 3).with_pool("balcony", 3);
    let fields = [("email", "ann@example.org"), ("pools", "balcony"), ("party_size", "2")];
    gig.public.submit("/join", &fields).is_page(200);
    gig.pool("balcony").has(json!({"available": 3}));

    gig.confirm("ann");

    gig.entry_of("ann").has(json!({"status": "joined", "granted": ["balcony"], "party_size": 2}));
    gig.pool("balcony").has(json!({"taken": 2, "available": 1}));
}

#[test]
fn a_clinic_offers_what_is_wanted_and_keeps_the_place_of_whoever_declines() {
    let site = Site::start();
    let clinic = site.list("clinic");
    let wanting = |day| json!({"wants": {"day": [day]}});
    let [ana, ben, cy] =
        [("ana", "tue"), ("ben", "mon"), ("cy", "mon")].map(|(name, day)| clinic.add_with(name, wanting(day)));

    clinic.post("/pools", json!({"code": "mon-9", "capacity": 1, "attributes": {"day": "mon"}})).is(201);
    ben.is("invited").act("decline").is(200).has(json!({"status": "waiting"}));

    ana.is("waiting");
    cy.now().has(json!({"status": "invited", "granted": ["mon-9"]}));
}

#[test]
fn a_restaurant_seats_a_walk_in_by_hand_and_has_the_table_back_afterwards() {
    let site = Site::start();
    let door = site.list("restaurant").with(json!({"code": "four-top", "capacity": 1, "counts": "parties"}));
    let party = door.entry(door.post("/entries", json!({"name": "Lee", "party_size": 4})).is(201));
    party.is_waiting_at(1);

    door.invite(1);
    party.act("accept").is(200).has(json!({"granted": ["four-top"], "channel": null}));
    door.pool("four-top").has(json!({"taken": 1, "available": 0}));

    party.act("finish").is(200).has(json!({"status": "finished", "granted": []}));
    door.pool("four-top").has(json!({"available": 1}));
}

#[test]
fn admissions_tells_siblings_apart_and_grants_nothing_before_the_draw() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("grade-1", 1);
    let [mia, leo] = ["Mia", "Leo"].map(|child| school.add_with("parent", json!({"applicant": child})));
    mia.now().has(json!({"position": null, "wait_reason": "awaiting_draw"}));

    school.set(json!({"awaiting_draw": false}));

    mia.is("invited");
    leo.is_waiting_at(1);
}
