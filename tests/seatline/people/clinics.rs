//! Clinics as they work.

use serde_json::json;

use super::{FRIDAY, MONDAY, PAST, TUESDAY, clinic, count, dated, page_of};
use crate::harness::{Entry, Fields, List, Site, at_once};

fn booked(list: &List, name: &str, start: &str) -> Entry {
    list.post("/pools", dated(name, 1, start)).is(201);
    let entry = list.add(name);
    entry.act("accept").is(200);
    entry
}

#[test]
fn a_booked_patient_waits_for_an_earlier_slot_and_the_old_one_is_then_offered_on() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let ann = booked(&desk, "ann", TUESDAY);
    let earlier = format!("{}/earlier", ann.status_path());

    let waiting = site.guest.follow(site.guest.submit(&earlier, &site.guest.get(&earlier).edited(&earlier, &[])));
    waiting.says("Meanwhile you keep: Tuesday");
    desk.mail("ann", "waiting").says("You keep your booking");
    let ben = desk.add_with("ben", json!({"wants": {"day": "tue"}}));
    desk.post("/pools", dated("later", 1, FRIDAY)).is(201);
    assert_eq!(desk.pool("later")["held"], 0);
    desk.post("/pools", dated("sooner", 1, MONDAY)).is(201);
    let offer = desk.mail("ann", "offer").says("you give up the booking that you have").link("offer");
    site.guest.get(&offer).says("Accepting gives up: Tuesday");
    ann.is("joined");

    site.guest.press(&format!("{offer}/accept")).says("Monday");

    desk.mail("ann", "joined").says("takes the place of the booking that you had");
    ben.now().has(json!({"status": "invited", "granted": ["ann"]}));
    let old_page = site.guest.get(&ann.status_path());
    let onward =
        old_page.says("This has been replaced").links().into_iter().find(|it| it.starts_with("/status/")).unwrap();
    site.guest.get(&onward).says("Monday");
    site.passes_check();
}

#[test]
fn a_swap_takes_wants_and_asking_again_changes_nothing() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let ann = booked(&desk, "ann", FRIDAY);
    let ask = || ann.api.post("/swap", json!({"wants": {"day": "mon"}, "earlier_only": true}));

    let swap = ask().is(201);
    ask().is(200).has(json!({"id": swap["id"], "status": "waiting"}));

    ann.api.post("/swap", json!({"pools": ["ann"], "wants": {}})).blames("pools");
    desk.entry(swap).act("cancel").is(200);
    ann.is("joined");
}

#[test]
fn a_slot_put_to_three_goes_to_exactly_one_and_the_rest_keep_their_places_and_are_told() {
    let site = Site::start();
    let desk = clinic(&site, json!({"offer_to": 3}));
    let names = ["ann", "ben", "cy", "di"];
    let entries = names.map(|name| desk.add(name));
    desk.post("/pools", dated("slot", 1, MONDAY)).is(201);
    let offers =
        Vec::from_iter(names[..3].iter().map(|name| desk.mail(name, "offer").says("first to accept").link("offer")));
    site.guest.get(&offers[2]).says("offered to several people");
    site.console("Hal", "host").get(&page_of(&desk, "/reception")).says("cy@example.org");
    entries[3].is_waiting_at(1);

    let mut answers = at_once(3, |index| site.guest.press(&format!("{}/accept", offers[index])));

    answers.sort_by_key(|answer| answer.status);
    assert_eq!(Vec::from_iter(answers.iter().map(|answer| answer.status)), [200, 410, 410]);
    answers[2].says("It has gone to someone else").says("You still have your place");
    assert_eq!((desk.entries("status=joined").len(), count(&desk, "offer_withdrawn")), (1, 2));
    entries[3].is_waiting_at(3);
    site.passes_check();
}

#[test]
fn news_that_a_slot_has_gone_says_which_even_if_another_is_on_offer_by_then() {
    let site = Site::start();
    let desk = clinic(&site, json!({"offer_to": 2}));
    let [ann, ben] = ["ann", "ben"].map(|name| desk.add(name));
    desk.post("/pools", dated("first", 1, MONDAY)).is(201);

    ann.act("accept").is(200);
    desk.post("/pools", dated("second", 1, FRIDAY)).is(201);

    ben.is("invited");
    assert!(!desk.mail("ben", "offer_withdrawn").says("Monday").text("text").contains("Friday"));
}

#[test]
fn a_patient_changes_their_days_and_is_offered_what_now_suits() {
    let site = Site::start();
    let desk = clinic(&site, json!({"options": {"day": ["mon", "tue"]}})).with(dated("slot", 1, TUESDAY));
    let ann = desk.add_with("ann", json!({"wants": {"day": "mon"}}));
    let change = format!("{}/change", ann.status_path());
    let page = site.guest.get(&change);

    site.guest.submit(&change, &page.edited(&change, &[("wants.day", "sun")])).is_page(422);
    site.guest.submit(&change, &page.edited(&change, &[("wants.day", "mon"), ("wants.day", "tue")])).is_page(200);

    ann.now().has(json!({"status": "invited", "wants": {"day": ["mon", "tue"]}}));
}

#[test]
fn a_past_appointment_finishes_by_itself_and_its_patient_can_join_again() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let first = booked(&desk, "ann", MONDAY);

    desk.patch("/pools/ann", json!({"starts_at": PAST, "notify": false})).is(200);

    first.becomes("finished");
    assert!(!site.guest.get(&first.status_path()).words().contains("Thank you for coming"));
    desk.join("ann");
    desk.confirm("ann");
    assert_ne!(desk.entry_of("ann").is_waiting_at(1)["id"], first["id"]);
}

#[test]
fn two_patients_share_a_phone() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let add = |name| desk.post("/entries", json!({"name": name, "phone": "+14155550123"}));

    let (ann, ben) = (add("Ann Lee").is(201), add("Ben Lee").is(201));

    assert_ne!(ann["person"], ben["person"]);
    add("ann lee").is(200).has(json!({"id": ann["id"]}));
    add("Ben Lee").is(200).has(json!({"id": ben["id"]}));
}

#[test]
fn a_patient_who_declines_and_is_offered_another_slot_at_once_is_led_to_it() {
    let site = Site::start();
    let desk = clinic(&site, json!({})).with(dated("first", 1, MONDAY)).with(dated("second", 1, TUESDAY));
    desk.add("ann");
    let first = desk.mail("ann", "offer").link("offer");

    let declined = site.guest.press(&format!("{first}/decline"));

    let second = desk.mail("ann", "offer").link("offer");
    for page in [declined, site.guest.get(&first)] {
        assert!(page.says("You have another offer").links().contains(&second));
    }
}

fn wait_for_earlier(list: &List, booked: &Entry) -> Entry {
    list.entry(booked.api.post("/swap", json!({"wants": {}, "earlier_only": true})).is(201))
}

#[test]
fn a_patient_who_waits_for_an_earlier_slot_and_loses_her_own_is_back_at_her_old_place_for_any() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let ann = booked(&desk, "ann", TUESDAY);
    let ben = desk.add("ben");
    wait_for_earlier(&desk, &ann);

    desk.post("/pools/ann/cancel", json!({})).is(200);

    desk.mail("ann", "pool_cancelled").says("Tuesday").says("back in line");
    desk.post("/pools", dated("later", 1, FRIDAY)).is(201);
    ann.is("invited");
    ben.is_waiting_at(1);
    site.passes_check();
}

#[test]
fn a_wait_for_an_earlier_slot_outlives_a_cancelled_offer_and_is_for_any_slot_once_the_booking_is_gone() {
    let site = Site::start();
    let desk = clinic(&site, json!({}));
    let ann = booked(&desk, "ann", TUESDAY);
    let swap = wait_for_earlier(&desk, &ann);
    desk.post("/pools", dated("sooner", 1, MONDAY)).is(201);
    desk.post("/pools", dated("later", 1, FRIDAY)).is(201);

    desk.post("/pools/sooner/cancel", json!({})).is(200);
    swap.is("waiting");
    assert!(!desk.mail("ann", "pool_cancelled").says("Monday").text("subject").contains("booking"));
    ann.act("cancel").is(200);

    swap.now().has(json!({"status": "invited", "granted": ["later"]}));
    site.passes_check();
}

#[test]
fn an_offer_that_a_move_makes_unsuitable_is_withdrawn_and_offered_on() {
    for (pool, start) in [("sooner", "2099-03-09T10:00:00Z"), ("ann", MONDAY)] {
        let site = Site::start();
        let desk = clinic(&site, json!({}));
        let (swap, ben) = (wait_for_earlier(&desk, &booked(&desk, "ann", FRIDAY)), desk.add("ben"));
        desk.post("/pools", dated("sooner", 1, TUESDAY)).is(201);
        swap.is("invited");

        desk.patch(&format!("/pools/{pool}"), json!({"starts_at": start})).is(200);

        swap.is("waiting");
        ben.is("invited");
        desk.mail("ann", "offer_withdrawn").says("no longer open").says("already have stands");
        site.passes_check();
    }
}

#[test]
fn a_patient_is_told_when_new_wants_end_their_offer() {
    let site = Site::start();
    let desk = clinic(&site, json!({})).with(dated("slot", 1, TUESDAY));

    desk.add("ann").api.patch("", json!({"wants": {"day": "mon"}})).is(200).has(json!({"status": "waiting"}));

    desk.mail("ann", "offer_withdrawn").says("Tuesday");
}
