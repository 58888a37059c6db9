//! A guest who has only a phone.

use serde_json::json;

use super::{ANN, by_phone, door, latest_becomes};
use crate::harness::{Fields, Site, Twilio, eventually};
use crate::imports::waitlist::{all, import};

#[test]
fn a_patient_with_only_a_phone_confirms_and_takes_a_slot_without_a_word_of_what_it_is() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let clinic = site.list_with("clinic", json!({"fields": []}));
    let typed = [("phone", "415 555 0123"), ("name", "Ann"), ("sms_consent", "true")];
    clinic.public.submit("/join", &clinic.public.get("").filled(&typed[..2])).is_page(422).says("Tick this");

    clinic.public.submit("/join", &clinic.public.get("").filled(&typed)).says("Check your phone").says("555");
    let confirm = twilio.taken(1).link();
    site.guest.get(&confirm).says(&format!("text you at {ANN}"));
    site.guest.follow(site.guest.press(&confirm)).says("text you as soon as");
    twilio.taken(2);
    clinic.post("/pools", json!({"code": "other", "capacity": 0})).is(201);
    clinic.post("/pools", json!({"code": "biopsy", "title": "Biopsy", "capacity": 1})).is(201);
    site.guest.press(&format!("{}/accept", twilio.taken(3).link()));

    assert!(twilio.taken(4).body().starts_with("Orbit: you have an appointment."));
    assert!(twilio.attempts().iter().all(|text| !text.body().contains("iopsy")));
    clinic.entries("")[0].has(json!({"status": "joined", "channel": "sms", "email": null}));
}

#[test]
fn a_confirmation_by_text_never_falls_back_to_mail() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let launch = site.list_with("launch", json!({"confirm": "sms"}));
    launch.public.post("/join", json!({"email": "ann@example.org"})).blames("phone");
    launch.public.post("/join", json!({"phone": "+44 7400 123456"})).blames("phone");
    twilio.refuse_next(400, 21_211);

    let reply = launch.public.post("/join", json!({"email": "ann@example.org", "phone": ANN})).is(202);

    assert_eq!(reply["message"], "Received, check your phone.");
    latest_becomes(&launch, json!({"kind": "confirm", "channel": "sms", "state": "failed"}));
}

#[test]
fn a_stranger_gets_the_same_answers_for_a_known_an_opted_out_and_an_unknown_number() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let clinic = site.list_with("clinic", json!({"fields": []}));
    let [known, opted_out, unknown] = [ANN, "+14155550124", "+14155550125"];
    by_phone(&clinic, known);
    Twilio::pass_on(&site, opted_out, "STOP");

    for path in ["/link", "/join"] {
        let answers = [known, opted_out, unknown].map(|number| {
            let page = clinic.public.submit(path, &[("phone", number)]);
            (page.is_page(200).body.replace(number, ""), clinic.public.post(path, json!({"phone": number})).is(202))
        });
        assert!(answers[0] == answers[1] && answers[1] == answers[2], "{path}: {answers:#?}");
    }
}

#[test]
fn a_lost_link_is_texted_to_the_stored_number() {
    let site = Site::start();
    let door = door(&site);
    let ann = door.add_with("ann", json!({"phone": ANN}));

    door.public
        .submit("/link", &door.public.get("/link").filled(&[("phone", "(415) 555-0123")]))
        .says("Check your phone");

    let text = latest_becomes(&door, json!({"kind": "link", "to": ANN}));
    assert_eq!(text.link("status"), ann.status_path());
    door.public.submit("/link", &[("phone", "555")]).is_page(422).says("Enter a phone number");
}

#[test]
fn every_way_in_stores_one_spelling_for_one_person() {
    let site = Site::start();
    let door = site.list_with("restaurant", json!({"region": "GB"}));
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/entries", door.slug));

    import(&site, &door, "Phone\n07400 123456\n+44 7400 123456\n7400123457\n", &[]);
    door.post("/entries", json!({"phone": "0044 7400 123456"})).is(200);
    door.public.post("/join", json!({"phone": "07400123457", "party_size": 1})).is(202);
    dana.follow(&format!("{at}/new"), &[("phone", "07400 123458"), ("party_size", "1")]);

    assert_eq!(all(&door, "", "phone"), json!(["+447400123456", "+447400123457", "+447400123458"]));
    let found = dana.get(&format!("{at}?q=07400+123457"));
    assert!(found.says("+447400123457").body.find("123456").is_none());
}

#[test]
fn a_list_that_confirms_by_text_is_set_up_in_the_console_and_joined_through_the_texted_link() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let launch = site.list("launch");
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/settings", launch.slug));
    dana.get(&at).says("They confirm their phone number");
    launch.set(json!({"confirm": "sms"}));

    let typed = [("email", "ann@example.org"), ("phone", "415 555 0123"), ("sms_consent", "true")];
    launch.public.submit("/join", &launch.public.get("").filled(&typed)).says("Check your phone").says(ANN);
    launch.entries("")[0].has(json!({"status": "unconfirmed"}));
    site.guest.press(&twilio.taken(1).link());

    launch.entries("")[0].has(json!({"status": "waiting", "position": 1, "phone": ANN}));
    launch.public.get("/privacy").says("If you never confirm your number");
}

#[test]
fn erasure_takes_the_number_from_the_outbox_and_its_waiting_text_never_goes() {
    let (mut site, twilio) = (Site::start(), Twilio::start());
    let door = door(&site);
    let ann = by_phone(&door, ANN);

    ann.act("erase").is(200);
    site.restart_with(&twilio.flags(&[]));

    latest_becomes(&door, json!({"state": "dropped", "to": null, "text": null}));
    assert!(twilio.attempts().is_empty());
    assert_eq!(site.database.traces(["4155550123"]), [""; 0]);
}

#[test]
fn nobody_is_promised_a_text_that_will_not_be_sent() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);

    for (phone, promise) in [(ANN, "text you"), ("+44 7400 123999", "cannot message"), ("555-2672", "cannot message")] {
        site.guest.get(&by_phone(&door, phone).status_path()).says(promise);
    }
}

#[test]
fn with_the_confirmations_spent_a_patient_is_asked_for_an_address_and_still_hears_of_their_booking() {
    let twilio = Twilio::start();
    let site = twilio.site(&["--sms-daily-cap", "8"]);
    let clinic = site.list("clinic");
    let patients = [0, 1, 2, 3].map(|last| by_phone(&clinic, &format!("+1415555010{last}")));
    twilio.taken(4);
    clinic.public.post("/join", json!({"phone": ANN})).blames("email");

    clinic.post("/pools", json!({"code": "a", "capacity": 1, "starts_at": "2099-03-02T09:30:00Z"})).is(201);
    assert!(twilio.taken(5).body().starts_with("Orbit: we have Mon 2 Mar 09:30 UTC for you. Accept by"));
    patients[0].act("accept").is(200);
    assert!(twilio.taken(6).body().starts_with("Orbit: you have an appointment on Mon 2 Mar 09:30 UTC."));
    clinic.post("/pools/a/cancel", json!({})).is(200);
    assert!(twilio.taken(7).body().contains("cancel Mon 2 Mar 09:30 UTC. You're back in line."));
}

#[test]
fn reception_sees_that_an_offer_reached_nobody() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let clinic = site.list("clinic").with_pool("slot", 1);
    clinic.set(json!({"paused": true}));
    let ann = by_phone(&clinic, "+44 7400 123999");

    clinic.set(json!({"paused": false}));

    eventually("the offer to fail", || ann.now()["channel"].is_null().then_some(()));
    site.console("Dana", "host").get(&format!("/staff/lists/{}/reception", clinic.slug)).says("Not reached");
}
