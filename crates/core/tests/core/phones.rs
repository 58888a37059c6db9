//! Numbers: their one spelling, which of them are texted, and guests who have nothing else.

use seatline_core::{
    Action, Actor, Channel, Command, Contact, EventKind, Head, MessageKind, Phone, Preset, Region, Signup, Status,
    Untextable, Who,
};
use serde_json::{Value, json};

use crate::harness::{List, contact, head, object};

fn phone(number: &str) -> Phone {
    number.parse().expect("a number")
}

fn only(number: &str) -> Signup {
    Signup::new(Who::Contact(Contact { phone: Some(phone(number)), ..Contact::default() }))
}

fn both(name: &str, number: &str) -> Signup {
    Signup::new(Who::Contact(Contact { phone: Some(phone(number)), ..contact(name) }))
}

fn head_with(settings: Value) -> Head {
    let head = head(Preset::Restaurant);
    Head { settings: head.settings.with(&object(settings)).expect("settings"), ..head }
}

fn written(list: &List) -> Vec<(MessageKind, Channel)> {
    list.rows.messages.iter().map(|message| (message.kind, message.channel)).collect()
}

#[test]
fn every_way_of_writing_a_number_has_one_stored_form() {
    for (region, stored, spellings) in [
        (
            "US",
            "+14155550123",
            &["(415) 555-0123", "1 415 555 0123", "\u{202a}+1 415\u{2011}555\u{2011}0123\u{202c}"][..],
        ),
        ("US", "+4915123456789", &["+49 151 23456789", "011 49 151 23456789"]),
        (
            "GB",
            "+447400123456",
            &["07400 123456", "7400123456", "447400123456", "+44 (0)7400 123456", "0044 7400 123456"],
        ),
        ("GB", "+390236618300", &["+39 02 3661 8300", "0039 02 3661 8300"]),
        // A range that is kept for fiction stands in for one that is newer than the plans.
        ("GB", "+447700900123", &["07700 900123", "+44 (0)7700 900123"]),
        ("IT", "+393931234567", &["393 123 4567", "39 393 123 4567"]),
        ("IN", "+919123456789", &["91234 56789", "091234 56789"]),
        ("RU", "+79123456789", &["8 912 345-67-89"]),
        // These cannot be read, and are kept for staff to make sense of.
        ("US", "5550123", &["555-0123"]),
        ("US", "0612345678", &["06 12 34 56 78"]),
        ("US", "+9991234567", &["+999 123 4567"]),
    ] {
        for spelling in spellings.iter().chain([&stored]) {
            assert_eq!(phone(spelling).in_region(region.parse().unwrap()).as_str(), stored, "{spelling} in {region}");
        }
    }
}

#[test]
fn a_list_with_no_region_takes_its_time_zones() {
    for (zone, region) in [("Europe/London", "GB"), ("America/Toronto", "CA"), ("Asia/Calcutta", "IN"), ("UTC", "US")] {
        assert_eq!(Region::of(&zone.parse().unwrap()).to_string(), region);
    }
    List::restaurant().set(json!({"region": "UK"})).is_invalid("settings.region");
}

#[test]
fn only_mobiles_in_allowed_countries_are_texted() {
    use Untextable::*;
    let (home, wider) = (head_with(json!({"region": "US"})), head_with(json!({"sms_countries": ["gb", "CA", "IT"]})));
    for (head, number, refusal) in [
        (&home, "415 555 0123", None),
        (&home, "555 0123", Some(Unreadable)),
        (&home, "900 234 5678", Some(NotMobile)),
        (&home, "+44 7400 123456", Some(CountryNotAllowed)),
        (&home, "876 210 1234", Some(CountryNotAllowed)),
        (&home, "416 555 0123", Some(CountryNotAllowed)),
        (&wider, "416 555 0123", None),
        (&wider, "+44 7400 123456", None),
        (&wider, "+44 20 7946 0123", Some(NotMobile)),
        (&wider, "+44 909 879 0123", Some(NotMobile)),
        (&wider, "+39 02 3661 8300", Some(NotMobile)),
        (&wider, "415 555 0123", Some(CountryNotAllowed)),
    ] {
        assert_eq!(head.textable(&phone(number)).err(), refusal, "{number}");
    }
}

#[test]
fn a_patient_with_only_a_phone_is_confirmed_by_text_where_texts_can_be_sent() {
    let mut clinic = List::clinic();

    clinic.submit_as_guest(only("415 555 0123")).is(Status::Unconfirmed);
    clinic.submit_as_guest(both("ben", "415 555 0124")).is(Status::Unconfirmed);

    assert_eq!(written(&clinic), [(MessageKind::Confirm, Channel::Sms), (MessageKind::Confirm, Channel::Email)]);
    clinic.submit_as_guest(only("+44 7400 123456")).is_invalid("phone");
    assert!(clinic.batch().texting(false).vet(&Signup { vouched: false, ..only("415 555 0125") }).is_err());
    List::event().pool("floor", 1).submit_as_guest(only("415 555 0123")).is_invalid("email");
}

#[test]
fn a_list_that_confirms_by_text_needs_a_number_and_texts_it() {
    let mut launch = List::launch().with(json!({"confirm": "sms"}));

    launch.sign_up("ana").is_invalid("phone");
    launch.submit_as_guest(both("ben", "415 555 0124")).is(Status::Unconfirmed);

    assert_eq!(written(&launch), [(MessageKind::Confirm, Channel::Sms)]);
}

#[test]
fn a_stranger_who_pairs_their_address_with_a_known_number_is_treated_as_anyone_would_be() {
    let mut clinic = List::clinic();
    clinic.submit(only("415 555 0123")).is_waiting_at(1);

    clinic.submit_as_guest(both("eve", "415 555 0123")).is_new();

    assert_eq!(clinic.mail("eve"), [MessageKind::Confirm]);
}

#[test]
fn giving_someones_number_first_does_not_make_their_later_entry_ones_own() {
    let mut clinic = List::clinic();
    let eve = clinic.submit_as_guest(both("eve", "415 555 0123")).row().person;
    clinic.cancel("eve");

    let owner = clinic.submit_as_guest(only("415 555 0123")).is_new().row();

    assert_ne!(owner.person, eve);
    assert_eq!(written(&clinic).last(), Some(&(MessageKind::Confirm, Channel::Sms)));
    assert_eq!(clinic.submit_as_guest(only("+14155550123")).is_a_repeat().row().id, owner.id);
}

#[test]
fn a_lost_link_goes_where_it_was_asked_for() {
    let mut door = List::restaurant();
    door.submit(both("ana", "415 555 0123"));

    for asked in [Contact { phone: Some(phone("14155550123")), ..Contact::default() }, contact("ana")] {
        door.run(Actor::Guest, Command::SendLinks(Box::new(asked))).is_ok();
    }

    assert_eq!(written(&door)[1..], [(MessageKind::Link, Channel::Sms), (MessageKind::Link, Channel::Email)]);
}

#[test]
fn an_offer_records_the_preferred_channel_and_then_the_one_really_used() {
    let mut door = List::restaurant().pool("tables", 2);
    door.submit(both("ana", "415 555 0123"));
    door.invite_top(1);
    let channel = |door: &List| door.row("ana").offer.as_ref().unwrap().channel;
    assert_eq!(channel(&door), Some(Channel::Sms));

    door.act(Actor::System, "ana", Action::Reroute { offer: 2, channel: None }).is_a_repeat();
    door.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: Some(Channel::Email) });
    assert_eq!(channel(&door), Some(Channel::Email));
    door.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: None }).is_invited();

    let kinds: Vec<_> = door.rows.events.iter().rev().take(2).map(|event| event.kind).collect();
    assert_eq!((channel(&door), kinds), (None, vec![EventKind::Unreached, EventKind::Rerouted]));
}
