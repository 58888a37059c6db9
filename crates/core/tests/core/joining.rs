//! Arriving, asking twice, and who may see or touch an entry.

use seatline_core::{
    Action, Actor, Command, Consent, Contact, Details, DetailsChange, EntryId, MessageKind, Preset, Reason,
    RefusalCode, Signup, Status, Time, Who,
};
use serde_json::json;

use crate::harness::{List, STAFF, codes, contact, join, signup};

#[test]
fn confirming_late_costs_no_place() {
    let mut launch = List::launch();
    launch.sign_up("ana").is(Status::Unconfirmed);
    launch.sign_up("ben");

    launch.confirm("ben").is_waiting_at(1);
    launch.confirm("ana").is_waiting_at(1);

    launch.entry("ben").is_waiting_at(2);
}

#[test]
fn an_unconfirmed_entry_holds_no_seat_and_is_not_in_line() {
    let mut gig = List::event().pool("floor", 1);
    let ana = gig.sign_up("ana").row();
    assert_eq!((gig.state.position(&ana), gig.state.provisional_position(&ana)), (None, Some(1)));
    assert_eq!(gig.state.total_waiting(), 0);

    gig.ask("ben").is_joined();

    gig.confirm("ana").is_waiting_at(1);
}

#[test]
fn confirming_takes_a_free_seat_once() {
    let mut gig = List::event().pool("floor", 2);
    gig.sign_up("ana");

    gig.confirm("ana").is_joined();
    gig.confirm("ana").is_joined().is_a_repeat();

    assert_eq!(gig.seats("floor"), (1, 0, 1));
}

#[test]
fn a_confirmation_link_does_not_bring_back_someone_who_left() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    launch.cancel("ana");

    launch.confirm("ana").is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn the_last_seat_goes_to_exactly_one_of_fifty_who_ask_at_once() {
    let mut term = List::term().pool("cs", 30);
    term.crowd(29);

    let replies = term.at_once((0..50).map(|number| (STAFF, join(&format!("late{number}")))));

    replies[0].is_joined();
    replies[1..].iter().for_each(|reply| reply.is_refused(RefusalCode::Full));
    assert_eq!(term.seats("cs"), (30, 0, 0));
}

#[test]
fn twenty_identical_requests_take_one_seat() {
    let mut term = List::term().pool("cs", 1);

    let replies = term.at_once((0..20).map(|_| (STAFF, join("ana"))));

    replies[0].is_joined().is_new();
    for reply in &replies[1..] {
        reply.is_joined().is_a_repeat();
    }
    assert_eq!(term.rows.entries.len(), 1);
}

#[test]
fn someone_who_leaves_and_joins_again_goes_to_the_back() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.ask("ben");

    assert_eq!(launch.cancel("ana").row().end_reason, Some(Reason::Left));
    launch.cancel("ana").is_a_repeat();

    launch.ask("ana").is_new().is_waiting_at(2);
}

#[test]
fn a_person_has_one_entry_per_list_unless_it_says_otherwise() {
    let mut gig = List::event().pool("floor", 5).pool("balcony", 5);
    gig.ask_for("ana", &["floor"]);

    gig.ask_for("ana", &["balcony"]).is_refused(RefusalCode::AlreadyEnrolled);

    gig.set(json!({ "one_entry_per": "pool" }));
    gig.ask_for("ana", &["balcony"]).is_joined();
    gig.set(json!({ "one_entry_per": "list" }));
    gig.ask_for("ana", &["balcony"]).is_a_repeat().holds(&["balcony"]);
}

#[test]
fn a_student_holds_one_section_of_each_component_of_a_course() {
    let section = |component| json!({ "course": "CS 101", "component": component });
    let mut term = List::term()
        .pool_with("lecture-1", 5, section("lecture"))
        .pool_with("lecture-2", 5, section("lecture"))
        .pool_with("lab", 5, section("lab"));
    term.ask_for("ana", &["lecture-1"]).is_joined();

    term.ask_for("ana", &["lecture-2"]).is_refused(RefusalCode::AlreadyEnrolled);
    term.ask_for("ana", &["lab"]).is_joined();
}

#[test]
fn a_bundle_cannot_hold_two_sections_of_one_component() {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool_with("cs-1", 5, section()).pool_with("cs-2", 5, section());

    term.ask_for("ana", &["cs-1", "cs-2"]).is_refused(RefusalCode::AlreadyEnrolled);
    term.ask_for("ana", &["cs-1"]).is_joined();
    term.swap("ana", &["cs-1", "cs-2"]).is_refused(RefusalCode::AlreadyEnrolled);
}

#[test]
fn every_reason_is_listed_and_full_comes_last() {
    let mut gig = List::event().pool("floor", 1).pool("balcony", 0);
    gig.ask_for("ana", &["floor"]);
    gig.set(json!({ "open": false }));

    let reply = gig.submit(Signup { pools: codes(&["balcony"]), wait: Some(false), ..signup("ana") });

    reply.is_refused_for(&[RefusalCode::NotOpen, RefusalCode::AlreadyEnrolled, RefusalCode::Full]);
}

#[test]
fn a_list_opens_at_the_very_instant_that_it_names() {
    let mut term = List::term().pool("cs", 1).with(json!({ "opens_at": "2027-01-11T09:00:01Z" }));

    term.wait("999ms");
    term.ask("ana").is_refused(RefusalCode::NotOpen);
    term.wait("1ms");
    term.ask("ana").is_joined();
}

#[test]
fn a_stranger_who_types_a_known_address_or_phone_changes_nothing() {
    let phone = || Some("4155550123".parse().unwrap());
    let mut door = List::restaurant().pool("tables", 1);
    door.submit(Signup::new(Who::Contact(Contact { phone: phone(), ..contact("ana") })));
    let before = door.rows.clone();

    for guess in [contact("ANA+me@example.org"), Contact { phone: phone(), ..Contact::default() }] {
        let signup = Signup { pools: codes(&["tables"]), ..Signup::new(Who::Contact(guess)) };
        door.submit_as_guest(signup).is_a_repeat();
    }

    assert_eq!((&door.rows.entries, &door.rows.contacts), (&before.entries, &before.contacts));
    assert_eq!(door.mail("ana"), [MessageKind::Waiting, MessageKind::Link, MessageKind::Link]);
}

#[test]
fn a_guests_repeat_gets_the_same_refusals_as_a_new_address() {
    let mut gig = List::event().pool("floor", 1).pool_with("box", 4, json!({ "min_party": 2 }));
    gig.ask_for("ana", &["floor"]).is_joined();

    for (pool, open, expected) in [
        ("floor", true, &[RefusalCode::Full][..]),
        ("box", true, &[RefusalCode::PartySize]),
        ("floor", false, &[RefusalCode::NotOpen, RefusalCode::Full]),
    ] {
        gig.set(json!({ "open": open }));
        let [known, new] = ["ana", "ben"]
            .map(|name| gig.submit_as_guest(Signup { pools: codes(&[pool]), wait: Some(false), ..signup(name) }));
        known.is_refused_for(expected);
        assert_eq!(known.result, new.result);
    }
}

#[test]
fn a_guest_is_never_told_that_an_address_is_already_enrolled() {
    let mut gig = List::event().pool("floor", 5).pool("balcony", 5);
    gig.ask_for("ana", &["floor"]);

    gig.submit_as_guest(Signup { pools: codes(&["balcony"]), ..signup("ana") }).is_a_repeat().holds(&["floor"]);
}

#[test]
fn staff_adding_someone_who_has_yet_to_confirm_confirms_them() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    launch.ask("ben");

    launch.ask("ana").is_waiting_at(1);

    assert_eq!(launch.rows.entries.len(), 2);
}

#[test]
fn a_student_cannot_touch_anothers_entry() {
    let mut term = List::term().pool("cs", 5).pool("art", 5);
    let [ana, ben] = ["ana", "ben"].map(|name| Actor::Student(term.put_on_roster(name)));
    term.ask_for("ana", &["cs"]);

    let swap = Action::Swap { pools: codes(&["art"]), wait: None, credits: None };
    for action in [Action::Cancel, Action::Accept { offer: None }, Action::Decline { offer: None }, swap] {
        term.act(ben, "ana", action).is_not_found();
    }

    term.act(ana, "ana", Action::Cancel).is(Status::Cancelled);
    term.act(ben, "ana", Action::Cancel).is_not_found();
}

#[test]
fn a_student_cannot_ask_in_anothers_name() {
    let mut term = List::term().pool("cs", 5);
    let [ana, ben] = ["ana", "ben"].map(|name| term.put_on_roster(name));
    let for_ana = || Command::Join(Box::new(Signup::new(Who::Person(ana))));

    term.run(Actor::Student(ben), for_ana()).is_invalid("person");
    term.run(Actor::Student(ana), for_ana()).is_joined();
    term.run(Actor::Student(ben), join("ana")).is_invalid("person");
}

#[test]
fn someone_added_by_address_keeps_their_entry_when_the_roster_arrives() {
    let mut term = List::term().pool("cs", 5);
    let person = term.ask("ana").row().person;

    assert_eq!(term.put_on_roster("ana"), person);
    term.submit(Signup::new(Who::Person(person))).is_a_repeat();
}

#[test]
fn an_entry_that_never_existed_is_not_found() {
    List::launch().run(STAFF, Command::Entry { id: EntryId::FIRST, action: Action::Cancel, note: None }).is_not_found();
}

#[test]
fn consent_is_recorded_with_its_wording_and_the_time_of_the_signup() {
    let list = List::of(Preset::Launch);
    let consent = |at| Details { consent: Some(Consent { at, text: Some("Email me".into()) }), ..Details::default() };
    let command = Command::Join(Box::new(Signup { details: consent(Time::EARLIEST), ..signup("ana") }));
    let mut batch = list.batch();

    batch.decide(STAFF, command).unwrap();

    assert_eq!(batch.finish().1.details, [(EntryId::FIRST, DetailsChange::Merge(Box::new(consent(list.now))))]);
}
