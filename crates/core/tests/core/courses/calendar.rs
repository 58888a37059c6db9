//! Registration windows, and the deadlines to add and drop.

use seatline_core::RefusalCode::{Deadline, NotOpen};
use seatline_core::{Action, Status, WaitReason};
use serde_json::json;

use super::campus::{TUESDAY, WEDNESDAY, major};
use crate::harness::{List, STAFF};

#[test]
fn a_student_begins_at_their_own_time_else_their_earliest_groups_else_the_lists() {
    let windows = json!({ "majors": WEDNESDAY, "athletes": TUESDAY });
    let mut term = List::term()
        .with(json!({ "opens_at": "2027-01-14T09:00:00Z", "windows": windows }))
        .pool("A", 9)
        .student("athlete", json!({ "groups": ["majors", "Athletes"] }))
        .student("major", major())
        .student("late", json!({ "groups": ["athletes"], "opens_at": "2027-01-15T09:00:00Z" }));

    for (name, day) in
        [("athlete", "Tuesday 12"), ("major", "Wednesday 13"), ("other", "Thursday 14"), ("late", "Friday 15")]
    {
        term.refuses(name, &["A"], NotOpen, &format!("Spring opens on {day} January 2027 at 09:00 UTC."));
        term.wait("24h");
        term.enroll(name, &["A"]).is_joined();
    }
}

#[test]
fn a_sections_add_deadline_takes_the_place_of_the_lists() {
    let term = List::term().with(json!({ "add_deadline": TUESDAY })).pool("A", 9);
    let mut term = term.pool_with("B", 9, json!({ "add_deadline": WEDNESDAY }));

    term.wait("24h");
    term.refuses("ana", &["A"], Deadline, "The deadline to add A was Tuesday 12 January 2027 at 09:00 UTC.");
    term.enroll("ana", &["B"]).is_joined();

    term.wait("24h");
    term.enroll("ben", &["B"]).is_refused(Deadline);
}

#[test]
fn a_sections_drop_deadline_takes_the_place_of_the_lists_and_binds_staff_and_swaps() {
    let term = List::term().with(json!({ "drop_deadline": TUESDAY })).pool("A", 9).pool("C", 9);
    let mut term = term.pool_with("B", 9, json!({ "drop_deadline": WEDNESDAY }));
    term.enroll("ana", &["A"]);
    term.enroll("ana", &["B"]);
    term.wait("24h");

    term.drop("ana:A").says(&["The deadline to drop A was Tuesday 12 January 2027 at 09:00 UTC."]);
    term.act(STAFF, "ana:A", Action::Cancel).is_refused(Deadline);
    term.swap("ana:A", &["C"]).is_refused(Deadline);
    term.drop("ana:B").is(Status::Cancelled);
}

#[test]
fn a_line_ends_at_the_add_deadline_and_an_offer_made_before_it_can_still_be_accepted() {
    let settings = json!({ "add_deadline": TUESDAY, "on_free_seat": "offer", "offer_window": "48h" });
    let mut term = List::term().with(settings).pool("A", 0);
    term.enroll_or_wait("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);
    term.release("A", 1);
    term.wait("24h");

    term.release("A", 1);

    term.accept("ana").is_joined();
    term.entry("ben").is(Status::Expired);
}

#[test]
fn a_strict_line_stops_saving_for_a_swap_whose_drop_deadline_has_passed() {
    let term = List::term().with(json!({ "fit": "strict" })).pool("B", 1).pool("C", 0);
    let mut term = term.pool_with("A", 1, json!({ "drop_deadline": TUESDAY }));
    term.enroll("ana", &["A"]);
    term.swap_or_wait("ana", &["B", "C"]);
    term.enroll_or_wait("ben", &["B"]).because(WaitReason::SavingUp);

    term.wait("24h");

    term.entry("ben").is_joined();
}

#[test]
fn a_clock_that_is_a_moment_behind_does_not_close_a_window_again_but_one_set_back_does() {
    let mut term = List::term().with(json!({ "opens_at": TUESDAY })).pool("A", 9);
    term.wait("24h");

    term.now = "2027-01-12T08:59:59.995Z".parse().unwrap();
    term.enroll("ana", &["A"]).is_joined();

    term.now = "2027-01-12T08:00:00Z".parse().unwrap();
    term.enroll("ben", &["A"]).is_refused(NotOpen);
}
