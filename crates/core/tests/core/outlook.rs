//! Who is next, and why anyone was passed over.

use seatline_core::{Command, EventKind, Invitees, Seats, Status, WaitReason};
use serde_json::json;

use crate::harness::{List, STAFF};

/// The names of those next, the seats that they need, and who is passed over and why.
#[track_caller]
fn check(list: &List, next: &[&str], seats_needed: u32, passed_over: &[(&str, WaitReason)]) {
    let prospect = list.state.up_next(list.state.pools().next().expect("a pool").id, 10);
    let found: Vec<_> = prospect.passed_over.iter().map(|(entry, reason)| (entry.id, *reason)).collect();
    assert!(prospect.next.iter().map(|entry| entry.id).eq(next.iter().map(|name| list.id(name))), "{prospect:?}");
    assert_eq!(found, Vec::from_iter(passed_over.iter().map(|(name, reason)| (list.id(name), *reason))));
    assert_eq!((prospect.seats_needed, prospect.total_passed_over), (Seats(seats_needed), passed_over.len()));
}

fn five_then_two(fit: &str) -> List {
    let mut gig = List::event().with(json!({"fit": fit})).pool("floor", 0);
    gig.ask_as_party("five", 5, &[]);
    gig.ask_as_party("two", 2, &[]);
    gig
}

#[test]
fn three_free_seats_pass_over_a_party_of_five_and_the_record_says_why() {
    let mut gig = five_then_two("skip");
    check(&gig, &["two"], 2, &[("five", WaitReason::DoesNotFit)]);

    gig.release("floor", 3);

    gig.entry("two").is_invited();
    gig.entry("five").is_waiting_at(1).because(WaitReason::DoesNotFit);
    let offer = gig.rows.events.iter().find(|event| event.kind == EventKind::Invited).unwrap();
    assert_eq!(*offer.facts.passed_over, [(gig.id("five"), WaitReason::DoesNotFit)]);
    check(&gig, &["five"], 4, &[]);
}

#[test]
fn a_strict_line_gives_three_free_seats_to_nobody_yet() {
    let mut gig = five_then_two("strict");

    gig.release("floor", 3);

    gig.entry("two").is_waiting_at(2).because(WaitReason::SavingUp);
    check(&gig, &["five"], 2, &[]);
}

#[test]
fn while_offers_are_paused_staff_see_who_would_get_the_free_seat() {
    let mut gig = List::event().with(json!({"paused": true})).pool("floor", 1);
    gig.ask("ana").because(WaitReason::Paused);
    gig.ask("ben");
    check(&gig, &["ana"], 0, &[]);

    gig.set(json!({"paused": false}));

    assert_eq!(gig.rows.offers.len(), 1);
    check(&gig, &["ben"], 1, &[]);
}

#[test]
fn someone_who_passed_on_a_seat_is_next_for_a_new_one() {
    let mut clinic = List::clinic().pool("slot", 1);
    clinic.ask("ana");
    clinic.decline("ana");
    clinic.set(json!({"paused": true}));
    check(&clinic, &["ana"], 1, &[]);

    clinic.ask("ben");

    check(&clinic, &["ben"], 0, &[("ana", WaitReason::Passed)]);
}

#[test]
fn nobody_is_next_before_a_draw() {
    let mut school = List::event().with(json!({"awaiting_draw": true})).pool("year-7", 1);
    school.ask("ana");

    check(&school, &[], 0, &[]);
}

#[test]
fn an_automatic_offer_and_one_by_hand_never_share_a_seat() {
    for is_hand_first in [true, false] {
        let mut gig = List::event().pool("floor", 0);
        gig.ask("ana");
        gig.ask("ben");
        let by_hand = Command::Invite { whom: Invitees::Chosen(vec![gig.id("ben")]), note: None };
        let mut commands = [Command::Release { code: "floor".into(), count: Seats::ONE }, by_hand];
        commands.rotate_left(is_hand_first.into());

        gig.at_once(commands.map(|command| (STAFF, command)));

        assert_eq!(gig.rows.entries.values().filter(|entry| entry.status == Status::Invited).count(), 1);
    }
}

#[test]
fn several_seats_make_several_offers_each_to_the_best_placed_that_it_suits() {
    let mut clinic = List::clinic().pool_with("scan", 0, json!({"attributes": {"appointment_type": "scan"}}));
    for (name, kind) in [("ana", "check-up"), ("ben", "scan"), ("cy", "scan"), ("dee", "scan")] {
        clinic.ask_wanting(name, json!({"appointment_type": [kind]}));
    }

    clinic.release("scan", 2);

    let statuses = ["ana", "ben", "cy", "dee"].map(|name| clinic.row(name).status);
    assert_eq!(statuses, [Status::Waiting, Status::Invited, Status::Invited, Status::Waiting]);
}
