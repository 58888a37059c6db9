//! An offer's window runs from when it reaches its person.

use seatline_core::{
    Action, Actor, Channel, Contact, Correction, Edit, EventKind, MessageKind, OfferState, Reason, Signup, Status, Who,
};
use serde_json::json;

use crate::harness::{List, STAFF};

/// Ana is offered the one seat, for 48 hours, and Ben waits behind her.
fn gig() -> List {
    let mut gig = List::event().with(json!({"own_notifications": false})).pool("floor", 0);
    gig.ask("ana");
    gig.ask("ben");
    gig.release("floor", 1);
    gig
}

impl List {
    fn deliver(&mut self, name: &str) {
        self.act(Actor::System, name, Action::Reach { offer: None }).is_ok();
    }

    fn deadline(&self, name: &str) -> seatline_core::Time {
        self.row(name).offer.as_ref().expect("an offer").deadline
    }
}

#[test]
fn a_seat_is_held_for_as_long_as_its_message_has_not_gone_out() {
    let mut gig = gig();
    let events = gig.rows.events.len();

    (0..5).for_each(|_| gig.wait("7d"));

    gig.entry("ana").is_invited();
    gig.entry("ben").is_waiting_at(1);
    assert_eq!((gig.rows.events.len(), gig.mail("ana")), (events, vec![MessageKind::Waiting, MessageKind::Offer]));
    assert!(gig.deadline("ana") > gig.now);
    gig.accept("ana").is_joined();
}

#[test]
fn the_whole_window_runs_from_delivery_and_only_once() {
    let mut gig = gig();
    gig.wait("47h");

    gig.deliver("ana");
    assert_eq!(gig.deadline("ana"), gig.after("48h"));
    gig.wait("37h");
    gig.deliver("ana");
    gig.act(Actor::Guest, "ana", Action::Reach { offer: Some(1) });
    gig.wait("11h");

    gig.entry("ana").is(Status::Expired);
    assert!(gig.mail("ana").contains(&MessageKind::Reminder));
    gig.entry("ben").is_invited();
}

#[test]
fn delivery_does_not_take_back_an_extension() {
    let mut gig = gig();
    let deadline = gig.after("9d");
    gig.act(STAFF, "ana", Action::Extend { deadline });

    gig.deliver("ana");

    assert_eq!(gig.deadline("ana"), deadline);
}

#[test]
fn a_late_delivery_leaves_only_what_the_start_allows() {
    let mut gig = gig();
    gig.change_pool("floor", json!({"starts_at": gig.after("10d")}));
    gig.wait("237h");

    gig.deliver("ana");

    assert_eq!(gig.deadline("ana"), gig.after("1h"));
}

#[test]
fn an_offer_that_is_still_unsent_at_the_start_ends_and_is_not_counted_as_missed() {
    let mut gig = gig();
    gig.change_pool("floor", json!({"starts_at": gig.after("3d")}));

    (0..8).for_each(|_| gig.wait("12h"));

    let ana = gig.entry("ana").row();
    assert_eq!((ana.lapses, ana.offer.map(|offer| offer.state)), (0, Some(OfferState::Withdrawn)));
    assert_eq!(
        gig.mail("ana"),
        [MessageKind::Waiting, MessageKind::Offer, MessageKind::Rescheduled, MessageKind::WaitEnded]
    );
}

#[test]
fn someone_whom_nothing_can_reach_keeps_their_place_while_the_seat_moves_on() {
    let mut gig = gig();
    gig.deliver("ana");
    gig.wait("40h");

    gig.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: None });
    gig.wait("47h");
    gig.entry("ana").is_invited();
    gig.wait("1h");

    assert_eq!(gig.entry("ana").is_waiting_at(1).row().lapses, 0);
    gig.entry("ben").is_invited();
    assert!(gig.rows.events.iter().any(|it| (it.kind, it.reason) == (EventKind::Lapsed, Some(Reason::Undelivered))));
}

#[test]
fn a_seat_that_is_still_free_is_offered_again_once_the_address_is_corrected() {
    let mut gig = gig();
    gig.act(STAFF, "ben", Action::Cancel).is_ok();
    gig.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: None });
    gig.wait("48h");
    gig.entry("ana").is_waiting_at(1);

    let email = Some("anna@example.org".parse().ok());
    gig.edit("ana", Edit { contact: Correction { email, ..Correction::default() }, ..Edit::default() });

    gig.entry("ana").is_invited();
}

#[test]
fn a_dead_address_keeps_its_place_and_is_invited_only_when_nobody_else_is_left() {
    let mut launch = List::launch().with(json!({"own_notifications": false}));
    launch.ask("ana");
    launch.ask("ben");
    launch.invite_top(1);
    launch.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: None });
    launch.wait("7d");

    launch.invite_top(1);

    launch.entry("ana").is_waiting_at(1);
    launch.entry("ben").is_invited();
    launch.invite_top(1);
    launch.entry("ana").is_invited();
}

#[test]
fn an_offer_that_was_seen_runs_out_whatever_becomes_of_its_message() {
    let mut gig = gig();
    gig.act(Actor::Guest, "ana", Action::Reach { offer: Some(1) });

    gig.act(Actor::System, "ana", Action::Reroute { offer: 1, channel: Some(Channel::Sms) });
    gig.wait("48h");

    gig.entry("ana").is(Status::Expired);
}

#[test]
fn an_offer_that_went_to_a_mistyped_address_is_held_until_it_goes_to_the_right_one() {
    let mut gig = gig();
    gig.deliver("ana");
    let email = Some("anna@example.org".parse().ok());

    gig.edit("ana", Edit { contact: Correction { email, ..Correction::default() }, ..Edit::default() });
    gig.wait("7d");

    gig.entry("ana").is_invited();
}

#[test]
fn a_party_that_a_host_calls_has_been_reached() {
    let mut door = List::restaurant().with(json!({"own_notifications": false, "max_offers": 1})).pool("table", 2);
    door.submit(Signup::new(Who::Contact(Contact { name: Some("ana".into()), ..Contact::default() })));

    door.act(STAFF, "ana", Action::Call { table: None });
    door.wait("10m");

    door.entry("ana").is(Status::Expired);
}

#[test]
fn an_operator_who_starts_telling_people_themselves_frees_what_was_held() {
    let mut gig = gig();

    gig.set(json!({"own_notifications": true}));
    gig.wait("48h");
    gig.entry("ana").is_invited();
    gig.wait("48h");

    gig.entry("ana").is(Status::Expired);
}
