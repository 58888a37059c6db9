//! The fields that venues have their own names for, and what guests may send in them.

use serde_json::{Value, json};

use super::boxes;
use crate::harness::{Fields, List, Site};

fn restaurant(site: &Site) -> List {
    let table = |code, most, attributes| json!({"code": code, "capacity": 1, "counts": "parties", "max_party": most, "attributes": attributes});
    (site.list("restaurant").with(table("t1", 6, json!({"seating_area": "inside", "accessible": true})))).with(table(
        "t2",
        2,
        json!({"seating_area": "terrace"}),
    ))
}

#[test]
fn a_restaurant_asks_for_what_its_tables_have_and_keeps_the_answers() {
    let site = Site::start();
    let door = restaurant(&site);
    let typed = [("name", "Ann"), ("phone", "4155550123"), ("seating_area", "inside"), ("wants.accessible", "true")];

    let page = door.public.submit("/join", &typed);

    page.is_page(422).says("Enter your party size.").says("We need step-free access");
    assert_eq!(boxes(&page, "seating_area", false), ["", "inside", "terrace"]);
    assert_eq!([boxes(&page, "seating_area", true), boxes(&page, "wants.accessible", true)], [["inside"], ["true"]]);
    door.public
        .submit("/join", &[&typed[..], &[("party_size", "4"), ("accessibility_needs", "Wheelchair")]].concat())
        .is(303);
    door.entries("")[0].has(json!({
        "seating_area": "inside",
        "accessibility_needs": "Wheelchair",
        "wants": {"accessible": ["true"], "seating_area": ["inside"]},
    }));
}

#[test]
fn a_guest_cannot_invent_wants_or_wait_for_what_will_never_be() {
    let site = Site::start();
    let door = restaurant(&site);

    for (mut fields, blamed) in [
        (json!({}), "party_size"),
        (json!({"party_size": 7}), "party_size"),
        (json!({"party_size": 21}), "party_size"),
        (json!({"party_size": 2, "seating_area": "roof"}), "seating_area"),
        (json!({"party_size": 2, "wants": {"seating_area": ["inside", "roof"]}}), "seating_area"),
        (json!({"party_size": 2, "wants": {"view": "sea"}}), "wants.view"),
        (json!({"party_size": 2, "grade": "7"}), "grade"),
        (json!({"party_size": 4, "seating_area": "terrace"}), "seating_area"),
        (json!({"party_size": 2, "priority_verified": true}), "priority_verified"),
    ] {
        fields["phone"] = "4155550123".into();
        door.public.post("/join", fields).blames(blamed);
    }

    assert!(door.entries("").is_empty());
    door.add_with("ann", json!({"wants": {"view": ["sea"]}}))
        .has(json!({"party_size": 1, "wait_reason": "awaiting_invite"}));
}

#[test]
fn staff_list_the_choices_of_a_restaurant_that_has_no_tables() {
    let site = Site::start();
    let (door, dana) = (site.list("restaurant"), site.console("Dana", "manager"));
    let typed = [
        ("options.seating_area", "Bar\r\nGarden\r\nBar"),
        ("new_name", "High chair"),
        ("new_values", "true"),
        ("required", "seating_area"),
        ("largest_party", "8"),
        ("tiers[0].name", "Regular"),
        ("tiers[0].tier", "-1"),
    ];

    dana.follow(&format!("/staff/lists/{}/form/choices", door.slug), &typed).says("Saved.");

    door.get("").is(200)["settings"].has(json!({
        "options": {"seating_area": ["Bar", "Garden"], "high_chair": ["true"]},
        "largest_party": 8,
        "tiers": [{"tier": -1, "name": "Regular", "priority_reason": null}],
    }));
    assert_eq!(boxes(door.public.get("").says("High chair"), "seating_area", false), ["Bar", "Garden"]);
    door.public.post("/join", json!({"phone": "4155550123"})).blames("seating_area");
    door.public.post("/join", json!({"phone": "4155550123", "seating_area": "Garden"})).is(201);
}

#[test]
fn a_named_field_names_a_pool_becomes_a_want_or_is_kept_as_said() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let gig = gig.with(json!({"code": "box", "capacity": 4, "attributes": {"seat_category": "premium"}}));

    gig.add_with("ann", json!({"ticket_class": "floor", "term": "spring"})).has(json!({
        "granted": ["floor"], "ticket_class": "floor", "term": "spring", "seat_category": null,
        "capacity_snapshot": {"capacity": 1, "available": 1, "waiting": 0},
    }));
    gig.add_with("ben", json!({"seat_category": "premium"})).has(json!({"granted": ["box"], "ticket_class": "box"}));
    gig.add_with("cy", json!({"pools": ["box"]})).has(json!({"seat_category": "premium"}));
    gig.add_with("di", json!({"pools": ["floor"]}));
    let last = gig.add_with("ed", json!({"pools": ["floor"]}));

    last.now().has(json!({"capacity_snapshot": {"capacity": 1, "available": 0, "waiting": 1}}));
    gig.post("/entries", json!({"name": "Fay", "pools": ["box"], "seat_category": "cheap"})).blames("seat_category");
    gig.post("/entries", json!({"name": "Fay", "pools": ["box"], "ticket_class": "floor"})).blames("ticket_class");
}

#[test]
fn named_fields_are_exported_imported_downloaded_and_erased() {
    let site = Site::start();
    let settings =
        json!({"shows_seats": true, "tiers": [{"tier": -1, "name": "Sibling", "priority_reason": "sibling"}]});
    let [old, new] = [(); 2].map(|()| site.list_with("clinic", settings.clone()).with_pool("spare", 0));
    let fields = json!({
        "appointment_type": "scan", "grade": "7", "accessibility_needs": "Ramp", "application_id": "X1",
        "priority_reason": "sibling", "priority_verified": true,
    });
    let ann = old.add_with("ann", fields.clone());

    let everything = old.get("/export?sensitive=true").body;
    let file = site.database.file("entries.csv", &everything);
    site.database.run(&["import", "entries", &file, "--list", &new.slug]).succeeded();
    // A server catches up before any write of its own.
    new.set(json!({}));

    new.entries("")[0].has(fields.clone()).has(json!({"tier": -1, "capacity_snapshot": ann["capacity_snapshot"]}));
    let plain = old.get("/export").body;
    assert!(plain.contains("X1") && !plain.contains("scan") && !plain.contains("Ramp"), "{plain}");
    site.guest.get(&format!("{}/download", ann.status_path())).is(200)["entries"][0].has(fields);
    let erased = ann.act("erase").is(200);
    for field in ["grade", "accessibility_needs", "application_id", "priority_reason", "priority_verified"] {
        assert_eq!(erased[field], Value::Null, "{field}");
    }
}
