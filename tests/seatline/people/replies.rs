//! Texts from guests, texts from the stand, and the opt-in that they need.

use serde_json::json;

use super::{MONDAY, TUESDAY, clinic, dated, page_of};
use crate::harness::{Entry, Fields, List, Site, Twilio, eventually};

const ANN: &str = "+14155550123";

fn by_phone(list: &List, name: &str) -> Entry {
    list.entry(list.post("/entries", json!({"name": name, "phone": ANN})).is(201))
}

fn is_texted_an_offer(entry: &Entry) {
    eventually("the offer to be texted", || (entry.now()["reach"] == "sent").then_some(()));
}

#[test]
fn a_clear_yes_or_no_answers_the_open_offer_and_anything_else_is_shown_at_reception() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let desk = clinic(&site, json!({})).with(dated("first", 1, MONDAY)).with(dated("second", 1, TUESDAY));
    let ann = by_phone(&desk, "Ann");
    is_texted_an_offer(&ann);

    Twilio::pass_on(&site, ANN, "Yes, but is there <b>parking</b>?");
    ann.now().has(json!({"status": "invited", "granted": ["first"]}));
    Twilio::pass_on(&site, ANN, "Nein");
    ann.now().has(json!({"status": "invited", "granted": ["second"]}));
    is_texted_an_offer(&ann);
    Twilio::pass_on(&site, ANN, " YES! ");

    ann.is("joined");
    let hal = site.console("Hal", "host");
    hal.get(&page_of(&desk, "/reception")).says("Yes, but is there <b>parking</b>?");
    hal.get("/staff").says("3 texts from guests");
}

#[test]
fn a_yes_answers_nothing_when_two_who_share_the_phone_have_offers() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let desk = clinic(&site, json!({})).with(dated("slots", 2, MONDAY));
    let patients = ["Ann", "Ben"].map(|name| by_phone(&desk, name));
    patients.iter().for_each(is_texted_an_offer);

    Twilio::pass_on(&site, ANN, "yes");

    assert_eq!(desk.entries("status=invited").len(), 2);
    site.console("Hal", "host").get(&page_of(&desk, "/reception")).says("Answer");
}

#[test]
fn the_stand_says_who_is_next_and_shows_replies_and_a_host_answers() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = site.list("restaurant").with(json!({"code": "4", "capacity": 1, "counts": "parties", "max_party": 4}));
    let (ann, hal, stand) = (by_phone(&door, "Ann"), site.console("Hal", "host"), page_of(&door, "/stand"));
    let number = ann["number"].to_string();
    twilio.taken(1);
    hal.get(&stand).says("Fits Table 4").says("party of 1, for Table 4");

    hal.follow(&stand, &[("intent", "forewarn"), ("entry", &number)]).says("Told that they are next");
    assert!(twilio.taken(2).body().contains("you're next"));
    Twilio::pass_on(&site, ANN, "10 min late");
    hal.get(&stand).says("They texted: “10 min late”");
    let answer = [("do", "write"), ("from", "stand"), ("chosen", &number), ("reason", "Fine, {{ 1 + 1 }} of you?")];
    hal.submit(&page_of(&door, "/entries/act"), &answer).leads_to(&stand);
    assert!(twilio.taken(3).body().starts_with("Orbit: Fine, {{ 1 + 1 }} of you?"));

    ann.act("call").is(200);
    twilio.taken(4);
    Twilio::pass_on(&site, ANN, "Yes");
    Twilio::pass_on(&site, ANN, "Cancel");
    ann.is("invited");
    hal.get(&stand).says("They texted: “Cancel”");
    ann.act("erase").is(200);
    assert!(!hal.get(&stand).words().contains("10 min late"));
}

#[test]
fn a_party_that_cannot_be_texted_while_the_provider_is_down_is_to_be_called_aloud() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = site.list("restaurant").with_pool("tables", 1);
    let (ann, hal) = (by_phone(&door, "Ann"), site.console("Hal", "host"));
    twilio.taken(1);
    (0..20).for_each(|_| twilio.refuse_next(503, 20_503));

    ann.act("call").is(200);

    eventually("the warning", || hal.get(&page_of(&door, "/stand")).words().contains("call them aloud").then_some(()));
}

#[test]
fn the_form_has_a_separate_opt_in_and_no_text_goes_without_it() {
    let site = Site::start();
    let door = site.list("restaurant").with_pool("tables", 9);
    let join = format!("/l/{}/join", door.slug);
    door.public.get("").says("Message and data rates may apply. Reply STOP to opt out, or HELP for help.");
    door.public.get("/embed").says("Reply STOP");
    let form = |phone| door.public.get("").edited(&join, &[("phone", phone), ("name", "Ann"), ("party_size", "2")]);

    let status = site.guest.submit(&join, &form(ANN)).header("location").to_owned();
    site.guest.submit(&join, &[form("+14155550124"), vec![("sms_consent".into(), "true".into())]].concat()).is(303);

    assert_eq!(Vec::from_iter(door.outbox("").iter().map(|text| text.text("to"))), ["+14155550124"]);
    site.guest.get(&status).says("We cannot message you");
    site.guest.post(&format!("{status}/change"), json!({"sms_consent": true})).is(200);
    site.guest.get(&status).says("We'll text you");
}

#[test]
fn whoever_typed_a_strangers_number_does_not_get_to_read_their_reply() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = site.list("restaurant");
    door.public.post("/join", json!({"phone": ANN, "party_size": 2, "sms_consent": true})).is(201);
    let status = twilio.taken(1).link();

    Twilio::pass_on(&site, ANN, "This is Dr Rao, who is this?");

    let data = site.guest.get(&format!("{status}/download")).body;
    assert!(data.contains("replied") && !data.contains("Rao"));
}
