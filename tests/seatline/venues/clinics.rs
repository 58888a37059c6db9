//! A clinic's cancellation list.

use serde_json::{Value, json};

use super::boxes;
use crate::harness::{Fields, List, Site, address, eventually, path_of};

/// A Monday.
const SLOT: &str = "2099-03-02T09:30";

fn clinic(site: &Site, mut settings: Value) -> List {
    settings["options"] = json!({"appointment_type": ["Oncology", "Check-up"], "day": ["mon", "tue"]});
    site.list_with("clinic", settings)
}

fn slot(code: &str) -> Value {
    let attributes = json!({"appointment_type": "Oncology", "clinician": "Dr Tumour"});
    json!({
        "code": code, "title": "Chemo chair", "description": "Bring your scans", "capacity": 1,
        "starts_at": format!("{SLOT}:00Z"), "attributes": attributes,
    })
}

#[test]
fn a_patient_must_give_a_type_and_cannot_set_their_own_urgency() {
    let site = Site::start();
    let clinic = clinic(&site, json!({}));

    let page =
        clinic.public.submit("/join", &[("email", "ann@example.org"), ("wants.day", "tue"), ("wants.day", "mon")]);

    page.is_page(422).says("Choose one.");
    assert_eq!(boxes(&page, "wants.day", true), ["mon", "tue"]);
    let urgent = json!({"email": address("ann"), "appointment_type": "Check-up", "tier": -2});
    clinic.public.post("/join", urgent).blames("tier");
    clinic.add("ben").has(json!({"appointment_type": null}));
}

#[test]
fn a_receptionist_sees_whom_a_slot_goes_to_and_a_patient_who_declines_keeps_their_place() {
    let site = Site::start();
    let (clinic, rae) = (clinic(&site, json!({})), site.console("Rae", "host"));
    let patient = |name: &str, day, tier| {
        clinic.add_with(
            name,
            json!({"name": name, "appointment_type": "Check-up", "wants": {"day": [day]}, "tier": tier}),
        )
    };
    let (ann, ben, cy) = (patient("Ann", "tue", -2), patient("Ben", "mon", 0), patient("Cy", "mon", -1));
    let (reception, typed) =
        (format!("/staff/lists/{}/reception", clinic.slug), [("starts_at", SLOT), ("appointment_type", "Check-up")]);

    rae.submit(&reception, &typed[..1]).is_page(422).says("at least one tick");
    rae.submit(&reception, &[("starts_at", "2020-01-01T09:00"), typed[1]]).is_page(422).says("in the past");
    rae.submit(&reception, &typed).is_page(200).says("This slot goes to Cy").says("Ben");
    assert!(clinic.all("/pools").is_empty());
    rae.follow(&reception, &[typed[0], typed[1], ("confirmed", "yes")]).says("The slot has gone to Cy.").says("Urgent");
    cy.act("decline").is(200).has(json!({"status": "waiting", "tier": -1}));

    ben.is("invited");
    ann.is("waiting");
}

#[test]
fn staff_are_alerted_at_the_third_miss() {
    let site = Site::start();
    let clinic =
        clinic(&site, json!({"offer_window": "100ms", "own_notifications": true, "alert_email": "desk@example.org"}));
    let (rae, home) = (site.console("Rae", "host"), format!("/staff/lists/{}", clinic.slug));
    let ann = clinic.add_with("ann", json!({"name": "Ann Lee", "appointment_type": "Oncology"}));
    let alerts = || clinic.outbox("").into_iter().filter(|mail| mail["kind"] == "missed_offers").collect::<Vec<_>>();

    for miss in 1..=3 {
        assert!(alerts().is_empty() && !rae.get(&home).words().contains("has missed"));
        clinic.post("/pools", slot(&format!("s{miss}"))).is(201);
        eventually("the offer to lapse", || (ann.now()["offers_lapsed"] == miss).then_some(()));
    }

    ann.is("waiting");
    rae.get(&home).says("1 person has missed 3 offers");
    rae.get(&format!("{home}/reception")).says("1 person has missed 3 offers").says("Take off the list");
    let [alert] = &alerts()[..] else { panic!("one alert") };
    alert.has(json!({"to": "desk@example.org"}));
    let whole = Value::to_string(alert);
    assert!(["Ann", "Oncology", "/status/", "/unsubscribe/"].iter().all(|secret| !whole.contains(secret)), "{whole}");
}

#[test]
fn no_message_and_no_page_that_one_links_to_says_what_an_appointment_is_for() {
    let site = Site::start();
    let clinic = clinic(&site, json!({"fields": [{"key": "why", "label": "Reason"}]}));
    let fields = json!({"appointment_type": "Oncology", "metadata": {"why": "A lump"}});
    let ann = clinic.join_with("ann", fields.clone());
    let mut by_phone = fields;
    by_phone["phone"] = "4155550123".into();
    clinic.post("/entries", by_phone).is(201);
    let check = || {
        for mail in clinic.outbox("") {
            let pages = mail.urls().map(|url| site.guest.get(&path_of(url)).body);
            for text in pages.chain([Value::to_string(&mail)]).map(|text| text.to_lowercase()) {
                let secrets = ["oncology", "chemo", "tumour", "scans", "lump"];
                assert!(secrets.iter().all(|secret| !text.contains(secret)), "{text}");
            }
        }
    };

    check();
    clinic.confirm("ann");
    for code in ["chemo-1", "chemo-2"] {
        clinic.post("/pools", slot(code)).is(201);
    }
    check();
    clinic.mail("ann", "offer").says("Monday 2 March 2099 at 09:30 UTC");
    ann.act("accept").is(200);
    clinic.post("/pools/chemo-1/cancel", json!({})).is(200);
    check();

    assert_eq!(clinic.mail_kinds("ann"), ["confirm", "waiting", "offer", "joined", "pool_cancelled"]);
    assert!(clinic.outbox("").iter().any(|mail| mail["channel"] == "sms" && mail["kind"] == "offer"));
}

#[test]
fn a_viewer_does_not_see_the_appointment_type() {
    let site = Site::start();
    let clinic = clinic(&site, json!({}));
    clinic.add_with("ann", json!({"appointment_type": "Oncology", "accessibility_needs": "Hoist"}));
    let page = format!("/staff/lists/{}/entries/1", clinic.slug);

    site.console("Rae", "host").get(&page).says("Oncology").says("Hoist");
    let seen = site.console("Vic", "viewer").get(&page);

    assert!(
        seen.is_page(200).words().contains("ann@example.org")
            && !seen.body.contains("Oncology")
            && !seen.body.contains("Hoist")
    );
}

#[test]
fn a_receptionist_must_give_a_type_and_the_patient_is_told_when_they_are_booked() {
    let site = Site::start();
    let (clinic, rae) = (clinic(&site, json!({})), site.console("Rae", "host"));
    let (form, email) = (format!("/staff/lists/{}/entries/new", clinic.slug), address("ann"));

    rae.submit(&form, &[("email", &email)]).is_page(422).says("needs at least one tick");
    rae.follow(&form, &[("email", &email), ("wants.appointment_type", "Oncology")]).says("Added.");
    clinic.mail("ann", "waiting").says("nothing is booked yet");
    clinic.post("/pools", slot("monday")).is(201);
    let ann = clinic.entry_of("ann");
    ann.act("accept").is(200);

    clinic.mail("ann", "joined").says("Your appointment is booked");
    site.guest.get(&ann.status_path()).says("Your appointment is booked");
    site.guest.get(&format!("{}/leave", ann.status_path())).says("Cancel your appointment?");
}

#[test]
fn a_slot_that_is_taken_back_costs_its_patient_no_place_and_no_miss() {
    let site = Site::start();
    let clinic = clinic(&site, json!({}));
    let [ann, ben] = ["ann", "ben"].map(|name| clinic.add(name));

    for (code, is_booked) in [("offered", false), ("booked", true)] {
        clinic.post("/pools", slot(code)).is(201);
        if is_booked {
            ann.act("accept").is(200);
        }
        clinic.post(&format!("/pools/{code}/cancel"), json!({})).is(200);

        ann.now().has(json!({"status": "waiting", "position": 1, "offers_lapsed": 0, "wait_reason": "no_match"}));
    }
    clinic.mail("ann", "pool_cancelled").says("You are back in line");
    clinic.post("/pools", slot("next")).is(201);
    ann.act("decline").is(200);
    ben.act("decline").is(200);
    ann.now().has(json!({"wait_reason": "passed"}));
    site.passes_check();
}
