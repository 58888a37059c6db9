//! What a stranger types about an address or a number has no effect on its owner.

use serde_json::{Value, json};

use crate::harness::{Fields, List, Site};

fn confirmation(list: &List, fields: Value) -> String {
    list.public.post("/join", fields).is(202);
    list.outbox("").pop().expect("a mail").link("confirm")
}

#[test]
fn the_owner_of_an_address_gets_her_own_mail_whatever_a_stranger_sent_first() {
    for is_cancelled in [false, true] {
        let site = Site::start();
        let launch = site.list("launch");
        let strangers = launch.join_with("ann+x@corp.example", json!({"name": "Mallory"}));
        if is_cancelled {
            strangers.act("cancel").is(200);
        }

        let ann = launch.join_with("ann@corp.example", json!({"name": "Ann"}));
        launch.confirm("ann@corp.example");

        ann.now().has(json!({"status": "waiting", "position": 1, "email": "ann@corp.example", "name": "Ann"}));
        assert_eq!(launch.mail_kinds("ann@corp.example"), ["confirm", "waiting"]);
        strangers.is("cancelled");
        site.passes_check();
    }
}

#[test]
fn a_link_confirms_the_submission_that_it_was_sent_for() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 30);
    let strangers = confirmation(&gig, json!({"email": "bob@example.org", "party_size": 20, "name": "Mallory"}));
    let bobs = confirmation(&gig, json!({"email": "bob@example.org", "party_size": 2, "name": "Bob"}));
    site.guest.get(&strangers).says("20").says("Mallory");

    site.guest.press(&bobs).is(303);

    gig.pool("floor").has(json!({"taken": 2}));
    site.guest.get(&strangers).is_page(404).says("you are on the list and need do nothing");
    site.guest.press(&strangers).is_page(404);
    gig.pool("floor").has(json!({"taken": 2}));
    assert!(!json!(gig.entries("")).to_string().contains("Mallory"));
}

#[test]
fn the_owner_can_say_that_a_submission_was_not_theirs() {
    let site = Site::start();
    let launch = site.list("launch");
    let link = confirmation(&launch, json!({"email": "bob@example.org", "name": "Mallory"}));

    let page = site.guest.get(&link);
    site.guest.press(&page.says("I didn't ask for this").actions()[1]).says("That signup is deleted");

    launch.entries("")[0].has(json!({"status": "cancelled", "name": null}));
    super::import(&launch, "entries", "email\nbob@example.org\n").is(200);
    assert_eq!(launch.entries("status=waiting").len(), 1);
}

#[test]
fn a_submission_for_someone_who_has_since_been_imported_takes_no_second_place() {
    let site = Site::start();
    let launch = site.list("launch");
    let link = confirmation(&launch, json!({"email": "bob@example.org"}));
    super::import(&launch, "entries", "email,name\nbob@example.org,Bob\n").is(200);

    site.guest.press(&link).is_page(409).says("You're already on the list");

    assert_eq!(launch.entries("status=waiting").len(), 1);
}

#[test]
fn a_diner_who_returns_is_reached_by_this_visits_details() {
    let site = Site::start();
    let door = site.list("restaurant");
    let visit = |mut guest: Value| {
        guest["party_size"] = 2.into();
        door.public.post("/join", guest).is(201);
        let entry = door.entry(door.entries("status=waiting").remove(0));
        let to = door.outbox("").pop().expect("a message").text("to").to_owned();
        entry.act("cancel").is(200);
        (entry, to)
    };
    let (first, _) = visit(json!({"email": "ana@example.org", "phone": "+14155550101", "name": "Ana"}));

    let (second, to) = visit(json!({"email": "ana@example.org", "phone": "+14155550102", "name": "Ana B"}));
    second.has(json!({"phone": "+14155550102", "name": "Ana B"}));
    assert_eq!(to, "+14155550102");

    let (third, _) = visit(json!({"phone": "+14155550101", "name": "Ben"}));
    third.has(json!({"email": null, "name": "Ben"}));
    first.now().has(json!({"phone": "+14155550101", "name": "Ana"}));
    let found = site.console("Rae", "owner").get(&format!("/staff/lists/{}/entries?q=ana%40example.org", door.slug));
    found.says("Ana B");
    assert!(found.links().iter().any(|link| link.ends_with("/entries/1")), "staff find her first visit too");
}

#[test]
fn where_nothing_is_confirmed_a_strangers_tag_takes_neither_the_owners_place_nor_her_mail() {
    let site = Site::start();
    let door = site.list("restaurant");
    let join = |email, name, size| door.public.post("/join", json!({"email": email, "name": name, "party_size": size}));
    join("ann+x@corp.example", "Evil", 9).is(201);

    join("ann@corp.example", "Ann", 2).is(201);

    join("ann@corp.example", "Ann", 2).is(202);
    join("ann+y@corp.example", "Evil", 9).is(202);
    door.entries("")[1].has(json!({"email": "ann@corp.example", "name": "Ann", "party_size": 2}));
    assert_eq!([door.entries("").len(), door.outbox("to=ann@corp.example").len()], [2, 3]);
}

#[test]
fn staff_can_add_the_owner_of_a_number_that_a_stranger_only_typed() {
    let site = Site::start();
    let (door, launch) = (site.list("restaurant"), site.list_with("launch", json!({"ask_for": ["name", "phone"]})));
    let phone = "+14155550141";
    door.public.post("/join", json!({"phone": phone, "name": "Evil", "party_size": 9})).is(201);
    launch.join_with("evil", json!({"phone": phone, "name": "Evil"}));
    launch.confirm("evil");

    for list in [door, launch] {
        list.post("/entries", json!({"phone": phone, "name": "evil"})).is(200);
        let owner = list.post("/entries", json!({"phone": phone, "name": "Ann"})).is(201);
        list.post("/entries", json!({"phone": phone})).is(200).has(json!({"id": owner["id"], "name": "Ann"}));
    }
    site.passes_check();
}
