//! What a stranger types about an address or a number has no effect on its owner.

use seatline_core::{
    Action, Actor, Contact, MessageKind, Preset, Reason, ReferralCode, RefusalCode, Seats, Signup, Status, Who,
};

use crate::harness::{List, STAFF, codes, contact, signup};

fn from(name: &str, address: &str) -> Signup {
    Signup::new(Who::Contact(Contact { name: Some(name.into()), ..contact(address) }))
}

fn by_phone(name: &str, number: &str) -> Contact {
    Contact { name: Some(name.into()), phone: number.parse().ok(), ..Contact::default() }
}

impl List {
    fn contact_of(&self, name: &str) -> &Contact {
        &self.rows.contacts[&self.row(name).person]
    }

    fn address_of(&self, name: &str) -> Option<&str> {
        self.contact_of(name).email.as_ref().map(|email| email.as_str())
    }
}

#[test]
fn each_submission_keeps_its_own_spelling_and_name() {
    let mut launch = List::launch();
    launch.submit_as_guest(from("mallory", "ann+x@corp.example")).is_new();
    launch.submit_as_guest(from("ann", "ann@corp.example")).is_new();

    launch.confirm("ann").is_waiting_at(1);

    assert_eq!(launch.address_of("ann"), Some("ann@corp.example"));
    assert_eq!(launch.mail("ann"), [MessageKind::Confirm, MessageKind::Waiting]);
    let strangers = launch.row("mallory");
    assert_eq!((strangers.end_reason, strangers.is_erased()), (Some(Reason::Superseded), true));
    assert_eq!(*launch.contact_of("mallory"), Contact::default());
}

#[test]
fn a_submission_that_staff_cancelled_leaves_nothing_behind_for_the_owner() {
    let mut launch = List::launch();
    launch.submit_as_guest(from("mallory", "ann+x@corp.example"));
    launch.act(STAFF, "mallory", Action::Cancel);

    launch.submit_as_guest(from("ann", "ann@corp.example"));
    launch.confirm("ann");

    assert_eq!(launch.address_of("ann"), Some("ann@corp.example"));
}

#[test]
fn a_link_confirms_the_request_that_it_was_sent_for() {
    let mut gig = List::event().pool("floor", 30);
    gig.submit_as_guest(Signup { party_size: Seats(20), ..from("stranger", "bob") });
    gig.submit_as_guest(Signup { party_size: Seats(2), ..from("bob", "bob") });

    gig.confirm("bob").is_joined();

    assert_eq!(gig.seats("floor"), (2, 0, 28));
    gig.confirm("stranger").is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn the_same_submission_again_is_a_repeat() {
    let mut launch = List::launch();
    launch.sign_up("ana").is_new();

    for _ in 0..5 {
        launch.sign_up("ana").is_a_repeat();
    }

    assert_eq!(launch.mail("ana"), [MessageKind::Confirm; 3]);
}

#[test]
fn a_corrected_application_replaces_the_first_as_a_whole() {
    let mut school = List::of(Preset::Admissions).pool("north", 1).pool("south", 1).pool("west", 1);
    school.submit_as_guest(Signup { choices: codes(&["north", "south"]), ..from("first", "pat") });
    school.submit_as_guest(Signup { choices: codes(&["west"]), ..from("second", "pat") });

    school.confirm("second");

    assert_eq!(Vec::from_iter(school.rows.live_entries().map(|entry| entry.id)), [school.id("second")]);
}

#[test]
fn someone_who_comes_back_is_the_same_person_with_their_new_details_once_they_confirm() {
    let mut launch = List::launch();
    let person = launch.submit(from("ana", "ana+old@example.org")).row().person;
    launch.cancel("ana");

    launch.submit_as_guest(from("ana b", "ana+new@example.org"));
    assert_eq!(launch.address_of("ana"), Some("ana+old@example.org"));

    assert_eq!(launch.confirm("ana b").row().person, person);
    assert_eq!(launch.address_of("ana b"), Some("ana+new@example.org"));
}

#[test]
fn staff_who_add_an_address_do_not_vouch_for_what_a_stranger_typed() {
    let mut gig = List::event().pool("floor", 30);
    gig.submit_as_guest(Signup { party_size: Seats(20), ..from("bob", "bob") });
    gig.submit_as_guest(from("mallory", "bob+x@example.org"));

    gig.ask("bob").is_new().is_joined();

    assert_eq!((gig.seats("floor"), gig.rows.live_entries().count()), ((1, 0, 29), 1));
    assert_eq!(gig.address_of("bob"), Some("bob@example.org"));
}

#[test]
fn friends_who_came_by_the_thank_you_page_count_for_whichever_submission_is_confirmed() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    launch.submit_as_guest(from("stranger", "ana"));
    let shared = contact("ana").email_key(launch.rows.head.salt).map(ReferralCode::sharing);
    launch.submit(Signup { referred_by: shared, ..signup("ben") });

    assert_eq!(launch.confirm("ana").row().referral_count, 1);
}

#[test]
fn nobody_refers_themselves_by_submitting_twice() {
    let mut launch = List::launch();
    let code = launch.sign_up("ana").row().code;

    launch.submit_as_guest(Signup { referred_by: Some(code), ..from("again", "ana") });

    assert_eq!(launch.confirm("again").row().referrer, None);
}

#[test]
fn a_diner_is_reached_by_this_visits_details_and_the_last_visit_keeps_its_own() {
    let mut door = List::restaurant();
    let visit = |name, number| Contact { email: contact("ana").email, ..by_phone(name, number) };
    door.submit_as_guest(Signup::new(Who::Contact(visit("ana", "+14155550101"))));
    door.cancel("ana");

    door.submit_as_guest(Signup::new(Who::Contact(visit("ana b", "+14155550102")))).is_new();

    assert_eq!(*door.contact_of("ana b"), visit("ana b", "+14155550102"));
    assert_eq!(*door.contact_of("ana"), visit("ana", "+14155550101"));
}

#[test]
fn a_number_that_has_changed_hands_is_someone_new() {
    for (actor, vouched) in [(Actor::Guest, false), (STAFF, true)] {
        let mut door = List::restaurant();
        let old = Contact { email: contact("ana").email, ..by_phone("ana", "+14155550101") };
        door.submit(Signup::new(Who::Contact(old)));
        door.cancel("ana");

        let new = || Signup { vouched, ..Signup::new(Who::Contact(by_phone("ben", "+14155550101"))) };
        door.run(actor, seatline_core::Command::Join(Box::new(new()))).is_new();

        assert_eq!(*door.contact_of("ben"), by_phone("ben", "+14155550101"));
        door.submit_as_guest(new()).is_a_repeat();
    }
}

#[test]
fn staff_who_add_someone_again_replace_what_they_give_and_keep_the_rest() {
    let mut door = List::restaurant();
    let first = Contact { email: contact("ana").email, ..by_phone("ana", "+14155550101") };
    door.submit(Signup::new(Who::Contact(first.clone())));
    door.cancel("ana");

    let phone = "+14155550102".parse().ok();
    door.submit(Signup::new(Who::Contact(Contact { email: first.email.clone(), phone, ..Contact::default() })));

    assert_eq!(door.contact_of("ana").phone, "+14155550102".parse().ok());
    assert_eq!((&door.contact_of("ana").name, door.row("ana").status), (&first.name, Status::Waiting));
}

#[test]
fn erasing_someone_takes_their_unconfirmed_signups_too() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.cancel("ana");
    launch.submit_as_guest(from("again", "ana"));

    launch.act(STAFF, "ana", Action::Erase);

    assert!(launch.rows.contacts.values().all(|contact| *contact == Contact::default()));
}
