//! Changing seats without ever being left with none.

use seatline_core::{Action, Actor, Reason, RefusalCode, Status};
use serde_json::json;

use crate::harness::{List, STAFF, codes};

/// Three one-seat sections of a course: ana holds `a`, ben holds `b`, and `c` is free.
fn sections() -> List {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool_with("a", 1, section()).pool_with("b", 1, section()).pool_with("c", 1, section());
    term.ask_for("ana", &["a"]).is_joined();
    term.ask_for("ben", &["b"]).is_joined();
    term
}

#[test]
fn a_swap_takes_the_new_seat_and_gives_the_old_one_to_its_line_in_one_step() {
    let mut term = sections();
    term.ask_for("cy", &["a"]);

    term.swap("ana", &["c"]).is_new().is_joined().holds(&["c"]);

    assert_eq!(term.entry("ana:a").is(Status::Cancelled).row().end_reason, Some(Reason::Swapped));
    term.entry("cy").is_joined();
}

#[test]
fn a_refused_swap_keeps_the_old_seat_for_students_and_staff_alike() {
    let mut term = sections();
    term.ask_for("cy", &["a"]);

    for actor in [Actor::Student(term.person("ana")), STAFF] {
        term.act(actor, "ana", Action::Swap { pools: codes(&["b"]), wait: None, credits: None })
            .is_refused(RefusalCode::Full);
    }

    term.entry("ana").is_joined().holds(&["a"]);
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn a_waiting_swap_keeps_the_old_seat_until_the_new_one_is_granted() {
    let mut term = sections();
    term.swap_or_wait("ana", &["b"]).is_waiting_at(1);
    term.entry("ana:a").is_joined();

    term.cancel("ben");

    term.entry("ana:b").is_joined();
    term.entry("ana:a").is(Status::Cancelled);
}

#[test]
fn an_offered_swap_keeps_the_old_seat_unless_it_is_accepted() {
    let mut term = sections().with(json!({ "on_free_seat": "offer" }));
    term.swap_or_wait("ana", &["b"]);
    term.cancel("ben");
    term.entry("ana:b").is_invited();
    let mut unanswered = term.clone();

    term.accept("ana:b").is_joined();
    term.entry("ana:a").is(Status::Cancelled);

    unanswered.wait("24h");
    unanswered.entry("ana:a").is_joined();
}

#[test]
fn giving_up_a_waiting_swap_keeps_the_old_seat() {
    let mut term = sections();
    term.swap_or_wait("ana", &["b"]);

    term.cancel("ana:b");
    term.cancel("ben");

    term.entry("ana:a").is_joined();
}

#[test]
fn one_drop_runs_a_whole_chain_of_swaps() {
    let mut term = sections();
    term.ask_for("cy", &["c"]);
    term.swap_or_wait("ana", &["b"]);
    term.swap_or_wait("ben", &["c"]);
    term.ask_for("dee", &["a"]);

    term.cancel("cy");

    term.entry("ben").holds(&["c"]);
    term.entry("ana").holds(&["b"]);
    term.entry("dee").holds(&["a"]);
}

#[test]
fn changing_labs_keeps_the_seat_in_a_full_lecture() {
    let mut term = List::term().pool("lecture", 1).pool("lab-1", 1).pool("lab-2", 1).pool("lab-3", 0);
    term.ask_for("ana", &["lecture", "lab-1"]);
    term.ask_for("ben", &["lecture"]);

    term.swap("ana", &["lecture", "lab-2"]).holds(&["lecture", "lab-2"]);
    term.swap_or_wait("ana", &["lecture", "lab-3"]).is(Status::Waiting);
    term.release("lab-3", 1);

    term.entry("ana").holds(&["lecture", "lab-3"]);
    term.entry("ben").is_waiting_at(1);
}

#[test]
fn a_swap_within_a_shared_cap_works_though_the_cap_is_full_or_cut() {
    let mut term = List::term().pool("room", 1).pool_within("room", "cs", 5).pool_within("room", "ee", 5);
    term.ask_for("ana", &["cs"]);

    term.swap("ana", &["ee"]).holds(&["ee"]);
    term.change_pool("room", json!({ "capacity": 0 }));
    term.swap("ana", &["cs"]).holds(&["cs"]);
}

#[test]
fn a_waiting_swap_goes_through_when_only_the_full_pool_that_it_keeps_has_changed() {
    let mut term = List::term().pool("lecture", 1).pool("lab-1", 1).pool("lab-2", 0);
    term.ask_for("ana", &["lecture", "lab-1"]);
    term.swap_or_wait("ana", &["lecture", "lab-2"]);
    term.change_pool("lecture", json!({ "min_party": 2 }));
    term.release("lab-2", 1);

    term.change_pool("lecture", json!({ "min_party": null }));

    term.entry("ana").holds(&["lecture", "lab-2"]);
}

#[test]
fn a_waiting_swap_into_the_full_parent_of_its_pool_goes_through() {
    let mut term = List::term().pool("room", 1).pool_within("room", "cs", 1);
    term.ask_for("ana", &["cs"]);
    term.set(json!({ "paused": true }));
    term.swap_or_wait("ana", &["room"]).is_waiting_at(1);

    term.set(json!({ "paused": false }));

    term.entry("ana").holds(&["room"]);
}

#[test]
fn a_waiting_swap_goes_through_when_staff_have_moved_its_holder_to_the_last_seat_there() {
    let monday = || json!({ "attributes": { "day": "mon" } });
    let mut term = List::term().pool_with("a", 1, monday()).pool_with("b", 1, monday());
    term.ask_wanting("ana", json!({ "day": ["mon"] })).holds(&["a"]);
    let move_to_b = term.command("ana", Action::Move { table: "b".into() });
    term.set(json!({ "paused": true }));
    term.swap_or_wait("ana", &["b"]).is_waiting_at(1);
    term.run(STAFF, move_to_b).holds(&["b"]);

    term.set(json!({ "paused": false }));

    term.entry("ana:b").is_joined();
    assert_eq!([term.seats("a"), term.seats("b")], [(0, 0, 1), (1, 0, 0)]);
}

#[test]
fn dropping_part_of_a_bundle_needs_no_free_seat_even_while_paused() {
    let mut term = List::term().pool("lecture", 1).pool("lab", 1);
    term.ask_for("ana", &["lecture", "lab"]);
    term.set(json!({ "paused": true }));

    term.swap("ana", &["lecture"]).is_joined().holds(&["lecture"]);

    assert_eq!(term.seats("lab"), (0, 0, 1));
}

#[test]
fn repeating_a_swap_changes_nothing() {
    let mut term = sections();
    term.swap("ana:a", &["a"]).is_a_repeat();

    term.swap("ana:a", &["c"]).is_new();
    term.swap("ana:a", &["c"]).is_a_repeat().is_joined();

    term.swap_or_wait("ana:c", &["b"]).is_new();
    term.swap_or_wait("ana:c", &["b"]).is_a_repeat().is_waiting_at(1);
}

#[test]
fn a_second_swap_of_one_seat_takes_the_place_of_the_first() {
    for through in ["ana:a", "ana:b"] {
        let mut term = sections();
        term.swap_or_wait("ana", &["b"]);

        term.swap(through, &["c"]).is_joined();

        term.entry("ana:a").is(Status::Cancelled);
        term.entry("ana:b").is(Status::Cancelled);
    }
}

#[test]
fn repeating_a_change_to_a_waiting_swap_changes_nothing() {
    let mut term = sections();
    term.swap_or_wait("ana", &["b"]);

    term.swap("ana:b", &["c"]).is_new();
    term.swap("ana:b", &["c"]).is_a_repeat().is_joined();
}

#[test]
fn swapping_a_place_in_line_goes_to_the_back_of_the_other_line() {
    let mut term = sections();
    term.ask_for("cy", &["a"]);
    term.ask_for("dee", &["b"]);

    term.swap_or_wait("cy", &["b"]).is_waiting_at(2);

    term.entry("cy:a").is(Status::Cancelled);
}

#[test]
fn a_swap_cannot_double_another_entry() {
    let mut term = sections().pool("art", 5);
    term.ask_for("ana", &["art"]);
    term.swap("ana:art", &["c"]).is_refused(RefusalCode::AlreadyEnrolled);

    term.swap_or_wait("ana:a", &["b"]);
    term.swap_or_wait("ana:b", &["a"]).is_refused(RefusalCode::AlreadyEnrolled);
}

#[test]
fn an_ended_entry_cannot_be_swapped() {
    let mut term = sections();
    term.cancel("ana");

    term.swap("ana", &["c"]).is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn a_reinstated_entry_is_not_ended_again_by_the_swap_that_replaced_it() {
    let mut term = List::term().pool("cs", 1).pool("art", 0);
    term.ask_for("ana", &["cs"]);
    term.swap_or_wait("ana", &["art"]);
    term.cancel("ana:cs");
    term.reinstate("ana:cs").is_joined();

    term.release("art", 1);

    term.entry("ana:cs").is_joined();
    term.entry("ana:art").is_joined();
}
