//! Seats kept for a group.

use seatline_core::RefusalCode::Full;
use serde_json::json;

use super::campus::{TUESDAY, both, for_majors, lab, lecture, major};
use crate::harness::List;

#[test]
fn others_get_the_open_seats_and_are_told_for_whom_the_rest_are_kept() {
    let mut term = List::term().pool_with("A", 2, for_majors(1, None)).student("cy", major());

    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ben", &["A"]).says(&["The seats left in A are reserved for majors. You can join the line instead."]);
    term.ask_for("ben", &["A"]).is_waiting_at(1);
    term.enroll("cy", &["A"]).is_joined();
}

#[test]
fn a_freed_reserved_seat_goes_to_the_first_member_and_an_open_one_to_the_first_in_line() {
    for fit in ["skip", "strict"] {
        let mut term = List::term().with(json!({ "fit": fit })).pool_with("A", 2, for_majors(1, None));
        for name in ["reserved", "open", "member"] {
            term.set_record(name, major());
        }
        for name in ["reserved", "open", "other", "member"] {
            term.enroll_or_wait(name, &["A"]);
        }
        let mut otherwise = term.clone();

        term.drop("reserved");
        term.entry("member").is_joined();

        otherwise.drop("open");
        otherwise.entry("other").is_joined();
    }
}

#[test]
fn a_release_falls_due_after_a_restart_and_goes_to_the_line_before_a_newcomer() {
    let mut term = List::term().pool_with("A", 1, for_majors(1, Some(TUESDAY)));
    term.enroll_or_wait("ana", &["A"]);
    term.rostered("ben");
    term.state = term.rows.load();
    assert_eq!(term.state.progress().due_at, TUESDAY.parse().ok());

    term.sleep("25h");

    term.enroll("ben", &["A"]).is_refused(Full);
    term.entry("ana").is_joined();
}

fn cross_listed() -> List {
    let term = List::term().pool("room", 2).pool_with("A", 2, both(for_majors(1, None), json!({ "within": "room" })));
    term.pool_within("room", "B", 2).student("major", major())
}

#[test]
fn a_cross_listed_section_cannot_fill_the_seats_that_its_twin_reserves() {
    let mut term = cross_listed();

    term.enroll("ana", &["B"]).is_joined();
    term.enroll("ben", &["B"]).is_refused(Full);
    term.enroll("major", &["A"]).is_joined();
}

#[test]
fn a_reserved_seat_cannot_be_carried_to_a_cross_listed_section_by_a_swap() {
    let mut term = cross_listed();
    term.enroll("ana", &["B"]);
    term.enroll("major", &["A"]);

    term.swap("major", &["B"]).is_refused(Full);
}

#[test]
fn a_student_who_has_left_the_group_keeps_its_seat_when_changing_labs() {
    let term = List::term().pool_with("lecture", 2, both(lecture(), for_majors(1, None)));
    let mut term = term.pool_with("one", 9, lab()).pool_with("two", 9, lab()).student("ana", major());
    term.enroll("ana", &["lecture", "one"]);
    term.set_record("ana", json!({}));

    term.swap("ana", &["lecture", "two"]).is_joined();

    term.enroll("ben", &["lecture", "one"]).is_joined();
}

#[test]
fn a_bundle_that_finds_only_a_reserved_seat_stops_holding_up_its_other_strict_line() {
    let mut term = List::term().with(json!({ "fit": "strict" })).pool("A", 1).pool_with("B", 1, for_majors(1, None));
    term.set_record("cy", major());
    term.enroll("cy", &["B"]).is_joined();
    term.enroll_or_wait("ana", &["A", "B"]).is_waiting_at(1);
    term.enroll_or_wait("ben", &["A"]).is_waiting_at(2);

    term.drop("cy");

    term.entry("ben").is_joined();
}

#[test]
fn someone_in_two_groups_makes_room_for_someone_in_one() {
    let blocks = json!({ "reserved": [{ "group": "CS", "seats": 1 }, { "group": "Honors", "seats": 1 }] });
    let term = List::term().pool_with("it", 2, blocks).student("p", json!({ "groups": ["CS", "Honors"] }));
    let mut term = term.student("q", json!({ "groups": ["CS"] }));

    term.enroll("p", &["it"]).is_joined();
    term.enroll_or_wait("q", &["it"]).is_joined();
}
