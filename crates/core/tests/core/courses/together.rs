//! Sections that need each other: bundles and co-requisites.

use seatline_core::RefusalCode::{Bundle, Corequisite};
use seatline_core::Status;
use serde_json::json;

use super::campus::{both, lab, lecture};
use crate::harness::List;

fn a_needs_b() -> List {
    List::term().pool_with("A", 9, json!({ "corequisites": "B" })).pool("B", 9).pool("C", 9)
}

#[test]
fn a_lecture_can_be_neither_taken_nor_kept_without_a_lab() {
    let mut term =
        List::term().pool_with("lecture", 1, lecture()).pool_with("one", 1, lab()).pool_with("two", 1, lab());

    term.refuses("ana", &["lecture"], Bundle, "BIO 1 (lecture) must be taken together with one of its lab sections.");
    term.enroll("ana", &["lecture", "one"]).is_joined();
    term.swap("ana", &["lecture"]).is_refused(Bundle);
    term.swap("ana", &["lecture", "two"]).is_joined();
}

#[test]
fn a_corequisite_may_be_held_already_or_completed() {
    let mut term = a_needs_b().student("ben", json!({ "completed": ["B"] }));
    term.enroll("ana", &["B"]);

    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ben", &["A"]).is_joined();
}

#[test]
fn a_place_in_line_is_no_corequisite() {
    let mut term = a_needs_b();
    term.change_pool("B", json!({ "capacity": 0 }));
    term.enroll_or_wait("ana", &["B"]);

    term.enroll("ana", &["A"]).is_refused(Corequisite);
}

#[test]
fn a_corequisite_cannot_be_given_up_before_the_course_that_needs_it() {
    let mut term = a_needs_b();
    term.enroll("ana", &["B"]);
    term.enroll("ana", &["A"]);

    term.drop("ana:B").is_refused(Corequisite);
    term.swap("ana:B", &["C"]).is_refused(Corequisite);
    term.drop("ana:A");
    term.drop("ana:B").is(Status::Cancelled);
}

#[test]
fn of_two_entries_that_came_to_need_each_other_either_can_go_first() {
    let mut term = a_needs_b();
    term.enroll("ana", &["B"]);
    term.enroll("ana", &["A"]);
    term.change_pool("B", json!({ "corequisites": "A" }));

    term.drop("ana:B").is(Status::Cancelled);
}

#[test]
fn a_lab_that_was_cancelled_does_not_excuse_dropping_a_corequisite() {
    let term = List::term().pool_with("lecture", 1, both(lecture(), json!({ "corequisites": "B" })));
    let mut term = term.pool_with("lab", 1, lab()).pool("B", 1);
    term.enroll("ana", &["B"]);
    term.enroll("ana", &["lecture", "lab"]);
    term.change_pool("lab", json!({ "cancelled": true }));

    term.drop("ana:B").is_refused(Corequisite);
}
