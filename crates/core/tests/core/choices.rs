//! Ranked choices: a person keeps the best seat that they get, and waits only for better ones.

use seatline_core::check::Invariant;
use seatline_core::{MessageKind, Preset, Reason, RefusalCode, Signup, Status, WaitReason};
use serde_json::json;

use crate::harness::{List, codes, signup};

/// After its draw.
fn district(north: u32, south: u32) -> List {
    List::of(Preset::Admissions).with(json!({"awaiting_draw": false})).pool("north", north).pool("south", south)
}

fn ranking(name: &str, choices: &[&str]) -> Signup {
    Signup { choices: codes(choices), ..signup(name) }
}

#[test]
fn lower_choices_are_passed_over_while_a_higher_one_is_held() {
    let mut school = district(1, 1);

    school.submit(ranking("ana", &["south", "north"])).is_invited();
    school.entry("ana:north").is_waiting_at(1).because(WaitReason::BetterChoice);

    school.accept("ana:south").is_joined();
    school.submit(ranking("ben", &["north"])).is_invited();
}

#[test]
fn declining_a_higher_choice_brings_the_next_into_play() {
    let mut school = district(1, 1);
    school.submit(ranking("ana", &["north", "south"]));

    school.decline("ana:north");

    school.entry("ana:south").is_invited();
}

#[test]
fn a_lower_seat_is_kept_until_a_better_one_is_accepted_and_then_goes_to_its_line() {
    let mut school = district(0, 1);
    school.submit(ranking("ana", &["north", "south"]));
    school.submit(ranking("ben", &["south"]));
    school.accept("ana:south").is_joined();
    school.entry("ana:north").is_waiting_at(1).because(WaitReason::Full);

    school.release("north", 1);
    school.entry("ana:north").is_invited();
    school.entry("ana:south").is_joined();

    school.accept("ana:north").is_joined();
    let left = school.row("ana:south");
    assert_eq!((left.status, left.end_reason), (Status::Cancelled, Some(Reason::BetterChoice)));
    school.entry("ben").is_invited();
}

#[test]
fn an_offer_already_made_can_be_accepted_while_a_better_one_is_open() {
    let mut school = district(0, 1);
    school.submit(ranking("ana", &["north", "south"]));
    school.release("north", 1);

    school.accept("ana:south").is_joined();
    school.decline("ana:north");

    school.entry("ana:south").is_joined();
}

#[test]
fn being_admitted_to_a_better_choice_moves_a_whole_chain() {
    let mut school = district(0, 1).with(json!({"on_free_seat": "admit"}));
    school.submit(ranking("ana", &["north", "south"]));
    school.submit(ranking("ben", &["south"]));

    school.release("north", 1);

    school.entry("ana:north").is_joined();
    school.entry("ben").is_joined();
}

#[test]
fn ranks_mean_nothing_where_entries_are_not_alternatives() {
    let mut school = district(1, 1).with(json!({"one_entry_per": "course"}));

    for (code, rank) in [("north", 1), ("south", 2)] {
        school.submit(Signup { pools: codes(&[code]), rank: Some(rank), ..signup("ana") }).is_invited();
    }
}

#[test]
fn an_application_is_made_whole_or_not_at_all() {
    let mut school = district(0, 0).pool_with("closed", 1, json!({"cancelled": true}));

    school.submit(ranking("ana", &["north", "closed"])).is_refused(RefusalCode::Cancelled);
    for choices in [["north", "north"], ["north", "west"]] {
        assert!(school.submit(ranking("ana", &choices)).result.unwrap_err().to_string().starts_with("choices[1]"));
    }

    assert!(school.rows.entries.is_empty());
}

#[test]
fn an_application_is_confirmed_once_and_a_repeat_changes_nothing() {
    let mut school = district(0, 0).pool("west", 0);
    school.submit_as_guest(ranking("ana", &["north", "south"]));

    school.confirm("ana:north");
    school.submit_as_guest(ranking("ana", &["west", "south"]));

    school.entry("ana:south").is_waiting_at(1);
    assert_eq!(school.rows.entries.len(), 2);
    assert_eq!(school.mail("ana"), [MessageKind::Confirm, MessageKind::Waiting, MessageKind::Link]);
    school.submit(ranking("ana", &["north", "south"])).is_waiting_at(1);
    school.submit(ranking("ana", &["south", "north"])).is_refused(RefusalCode::AlreadyEnrolled);
}

#[test]
fn the_audit_finds_a_seat_below_a_held_one_and_one_that_was_not_freed() {
    let mut school = district(1, 1);
    for code in ["north", "south"] {
        school.ask_for("ana", &[code]);
    }
    school.accept("ana:north");

    for ranks in [[1, 2], [2, 1]] {
        let mut rows = school.rows.clone();
        rows.entries.values_mut().zip(ranks).for_each(|(entry, rank)| entry.rank = Some(rank));
        let found: Vec<_> = rows.audit().iter().map(|violation| violation.invariant).collect();
        assert_eq!(found, if ranks == [1, 2] { vec![Invariant::OneEntry; 2] } else { vec![] });
    }
}

#[test]
fn giving_up_part_of_a_lower_seat_while_a_better_one_is_on_offer_is_no_new_seat() {
    let mut school = district(0, 1).pool("bus", 1);
    school.submit(Signup { pools: codes(&["north"]), rank: Some(1), wait: Some(true), ..signup("ana") });
    school.submit(Signup { pools: codes(&["south", "bus"]), rank: Some(2), ..signup("ana") });
    school.accept("ana").is_joined();
    school.release("north", 1);

    school.swap("ana", &["south"]).is_joined();

    assert_eq!(school.rows.audit(), []);
}
