//! Letting an offer go while keeping one's place.

use seatline_core::WaitReason;
use serde_json::json;

use crate::harness::List;

/// One slot, offered to ana, with ben behind her.
fn ana_is_offered() -> List {
    let mut clinic = List::clinic().pool("monday", 1);
    clinic.ask("ana").is_invited();
    clinic.ask("ben").is_waiting_at(1);
    clinic
}

#[test]
fn a_declined_seat_goes_to_the_next_person_and_not_back() {
    let mut clinic = ana_is_offered();

    clinic.decline("ana").is_waiting_at(1);
    clinic.entry("ben").is_invited();
    clinic.decline("ben").is_waiting_at(2);

    clinic.entry("ana").is_waiting_at(1).because(WaitReason::Passed);
    clinic.ask("cy").is_invited();
}

#[test]
fn a_lapsed_seat_goes_to_the_next_person_and_not_back() {
    let mut clinic = ana_is_offered();

    clinic.wait("48h");
    clinic.entry("ben").is_invited();
    clinic.wait("48h");

    clinic.entry("ana").is_waiting_at(1).because(WaitReason::Passed);
    assert_eq!((clinic.seats("monday"), clinic.rows.progress.due_at), ((0, 0, 1), None));
}

#[test]
fn a_seat_that_is_taken_and_freed_again_gives_the_passer_a_turn() {
    let mut clinic = ana_is_offered();
    clinic.ask("cy");
    clinic.decline("ana");
    clinic.accept("ben");

    clinic.cancel("ben");

    clinic.entry("ana").is_invited();
}

#[test]
fn added_capacity_gives_the_passer_a_turn_but_a_new_title_does_not() {
    let mut clinic = ana_is_offered();
    clinic.cancel("ben");
    clinic.decline("ana");

    clinic.change_pool("monday", json!({ "title": "Monday morning" }));
    clinic.entry("ana").is_waiting_at(1);

    clinic.release("monday", 1);
    clinic.entry("ana").is_invited();
}

#[test]
fn passing_on_one_pool_leaves_the_others_open() {
    let mut clinic = List::clinic().pool("monday", 1).pool("tuesday", 1);
    clinic.ask("ana").holds(&["monday"]);

    clinic.decline("ana").holds(&["tuesday"]);
    clinic.decline("ana").is_waiting_at(1);

    clinic.pool("friday", 1).entry("ana").holds(&["friday"]);
}

#[test]
fn an_opening_in_any_pool_of_a_bundle_gives_the_passer_a_turn() {
    let mut clinic = List::clinic().pool("scan", 1).pool("doctor", 20);
    clinic.ask_for("ana", &["scan", "doctor"]).is_invited();
    clinic.decline("ana").because(WaitReason::Passed);
    clinic.ask_for("ben", &["scan"]);
    clinic.accept("ben");

    clinic.cancel("ben");

    clinic.entry("ana").is_invited();
    clinic.decline("ana").because(WaitReason::Passed);
}

#[test]
fn a_seat_freed_under_a_shared_cap_gives_the_passer_a_turn() {
    let mut clinic = List::clinic().pool("room", 1).pool_within("room", "early", 1).pool_within("room", "late", 1);
    clinic.ask_for("ana", &["early"]);
    clinic.ask_for("ben", &["late"]);
    clinic.decline("ana");
    clinic.accept("ben");

    clinic.cancel("ben");

    clinic.entry("ana").is_invited();
}

#[test]
fn staff_can_offer_a_seat_again_to_someone_who_passed_on_it() {
    let mut clinic = ana_is_offered();
    clinic.decline("ana");
    clinic.decline("ben");

    clinic.invite_top(1).invited(1);

    clinic.entry("ana").is_invited();
}
