//! Waiting for several sections of one course.

use seatline_core::{MessageKind, Status};
use serde_json::json;

use super::campus::{lab, lecture};
use crate::harness::List;

fn term() -> List {
    let section = || json!({ "course": "CS 2" });
    List::term().pool_with("201", 0, section()).pool_with("202", 9, section()).pool_with("203", 0, section())
}

#[test]
fn two_swaps_of_one_seat_are_both_kept_and_the_first_to_open_wins() {
    let mut term = term();
    term.enroll("ana", &["202"]).is_joined();
    term.swap_or_wait("ana:202", &["201"]).is_waiting_at(1);
    term.swap_or_wait("ana:202", &["203"]).is_waiting_at(1);
    term.entry("ana:201").is_waiting_at(1);

    term.release("201", 1).is_ok();
    term.release("203", 1).is_ok();

    assert_eq!(term.schedule("ana"), ["201"]);
    term.entry("ana:203").is(Status::Cancelled);
    assert!(term.mail("ana").contains(&MessageKind::OtherSection));
}

#[test]
fn a_student_without_a_seat_waits_for_several_and_gets_one() {
    let mut term = term();
    term.enroll_or_wait("ana", &["201"]).is_waiting_at(1);
    term.enroll_or_wait("ana", &["203"]).is_waiting_at(1);
    term.enroll_or_wait("ben", &["201"]).is_waiting_at(2);

    term.release("203", 1).is_ok();

    assert_eq!(term.schedule("ana"), ["203"]);
    term.entry("ben").is_waiting_at(1);
}

#[test]
fn taking_a_free_seat_meanwhile_keeps_the_place_in_line_as_a_swap() {
    let mut term = term();
    term.enroll_or_wait("ana", &["201"]).is_waiting_at(1);
    term.enroll_or_wait("ben", &["201"]).is_waiting_at(2);
    term.enroll("ana", &["202"]).is_joined();

    term.release("201", 1).is_ok();

    assert_eq!((term.schedule("ana"), term.seats("202").0), (vec!["201"], 0));
}

#[test]
fn someone_who_waits_to_change_labs_is_not_in_their_own_lectures_line() {
    let mut term = List::term().pool_with("A", 9, lecture()).pool_with("L1", 9, lab()).pool_with("L2", 0, lab());
    term.enroll("ana", &["A", "L1"]).is_joined();

    term.swap_or_wait("ana", &["A", "L2"]).is_waiting_at(1);

    let waiting = |code| {
        term.state
            .pool_by_code(code)
            .map(|pool| (term.state.counts(pool.id).waiting, term.state.line(Some(pool.id), None, 9).len()))
    };
    assert_eq!([waiting("A"), waiting("L2")], [Some((0, 0)), Some((1, 1))]);
}
