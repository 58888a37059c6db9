//! What a section asks of whoever enters it, and how a refusal is told.

use seatline_core::RefusalCode::{AlreadyEnrolled, Hold, LineLimit, Permission, Prerequisite, Restricted};
use seatline_core::Status;
use serde_json::json;

use super::campus::{TUESDAY, both, mondays};
use crate::harness::List;

#[test]
fn a_hold_stops_adding_and_swapping_but_not_dropping() {
    let mut term = List::term().pool("A", 9).pool("B", 9);
    term.enroll("ana", &["A"]);
    term.set_record("ana", json!({ "holds": ["fees", "library"] }));

    term.refuses("ana", &["B"], Hold, "A hold must be cleared first: fees, library.");
    term.swap("ana", &["B"]).is_refused(Hold);
    term.drop("ana").is(Status::Cancelled);
}

#[test]
fn a_course_in_progress_counts_until_its_grade_arrives_however_it_is_spelled() {
    let needs = || json!({ "prerequisites": "CS 101" });
    let mut term = List::term().pool_with("A", 9, needs()).pool_with("B", 9, needs());

    term.set_record("ana", json!({ "in_progress": ["cs101"] }));
    term.enroll("ana", &["A"]).is_joined();

    term.set_record("ana", json!({}));
    term.refuses("ana", &["B"], Prerequisite, "B needs CS 101 first.");
}

#[test]
fn a_course_of_this_term_is_no_prerequisite() {
    let mut term = List::term().pool("A", 9).pool_with("B", 9, json!({ "prerequisites": "A" }));
    term.enroll("ana", &["A"]);
    term.enroll("ana", &["B"]).is_refused(Prerequisite);
}

#[test]
fn a_restricted_section_takes_members_of_any_of_its_groups() {
    let term = List::term().pool_with("A", 9, json!({ "restricted_to": ["majors", "seniors"] }));
    let mut term = term.student("ana", json!({ "groups": ["Seniors"] }));

    term.enroll("ana", &["A"]).is_joined();
    term.refuses("ben", &["A"], Restricted, "A is only for students in majors or seniors.");
}

#[test]
fn a_section_by_permission_refuses_those_who_have_none() {
    let mut term = List::term().pool_with("A", 9, json!({ "permission_required": true }));
    term.refuses("ana", &["A"], Permission, "A needs permission.");
}

#[test]
fn a_student_has_one_section_of_a_course() {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool_with("a", 9, section()).pool_with("b", 9, section());

    term.refuses("ana", &["a", "b"], AlreadyEnrolled, "CS 101 (b) is a second section of the same course. Choose one.");
    term.enroll("ana", &["a"]);
    term.enroll("ana", &["a"]).is_a_repeat();
    term.enroll("ana", &["b"]).is_refused(AlreadyEnrolled);
}

#[test]
fn the_limit_on_lines_leaves_free_seats_and_changes_of_line_alone() {
    let mut term = List::term().with(json!({ "max_lines": 1 })).pool("A", 0).pool("B", 0).pool("C", 1);
    term.enroll_or_wait("ana", &["A"]);

    term.enroll_or_wait("ana", &["B"]).says(&["The limit on lines is 1 at a time. Leave one to join another."]);
    term.ask_for("ana", &["B"]).is_refused(LineLimit);
    term.enroll_or_wait("ana", &["C"]).is_joined();
    term.swap_or_wait("ana:C", &["B"]).is_refused(LineLimit);
    term.swap_or_wait("ana:A", &["B"]).is_waiting_at(1);
    term.reinstate("ana:A").is_refused(LineLimit);
}

#[test]
fn a_reinstated_swap_counts_as_a_line_beside_the_swap_that_took_its_place() {
    let mut term = List::term().with(json!({ "max_lines": 1 })).pool("A", 1).pool("B", 0).pool("C", 0);
    term.enroll("ana", &["A"]);
    term.swap_or_wait("ana:A", &["B"]);
    term.swap_or_wait("ana:A", &["C"]).is_refused(LineLimit);
    term.swap_or_wait("ana:B", &["C"]).is_waiting_at(1);

    term.reinstate("ana:B").is_refused(LineLimit);
}

#[test]
fn an_offer_cannot_be_accepted_while_a_hold_stands() {
    let mut term = List::term().with(json!({ "on_free_seat": "offer" })).pool("A", 0);
    term.enroll_or_wait("ana", &["A"]);
    term.release("A", 1);
    term.set_record("ana", json!({ "holds": ["fees"] }));

    term.accept("ana").is_refused(Hold);
}

#[test]
fn a_refusal_lists_every_reason_in_order() {
    let rules = json!({
        "course": "BIO 2",
        "add_deadline": "2027-01-11T09:00:00Z",
        "restricted_to": ["majors"],
        "permission_required": true,
        "prerequisites": "BIO 1",
        "corequisites": "CHEM 1",
        "bundle": ["lab", "tutorial"],
        "credits": 4.5,
    });
    let mut term = List::term().pool_with("A", 1, mondays("10:00", "11:00"));
    term = term.pool_with("b", 0, both(rules, mondays("10:30", "11:30")));
    term.enroll("ana", &["A"]);
    term.set_record("ana", json!({ "opens_at": TUESDAY, "holds": ["fees"], "max_credits": 4 }));

    term.enroll("ana", &["b"]).says(&[
        "Spring opens on Tuesday 12 January 2027 at 09:00 UTC.",
        "The deadline to add BIO 2 (b) was Monday 11 January 2027 at 09:00 UTC.",
        "A hold must be cleared first: fees.",
        "BIO 2 (b) is only for students in majors.",
        "BIO 2 (b) needs permission.",
        "BIO 2 (b) needs BIO 1 first.",
        "BIO 2 (b) must be taken together with CHEM 1.",
        "BIO 2 (b) must be taken together with one of its lab sections.",
        "BIO 2 (b) must be taken together with one of its tutorial sections.",
        "BIO 2 (b) clashes with A on Monday at 10:30.",
        "That would make 4.5 credits, and the limit is 4.",
        "BIO 2 (b) is full. You can join the line instead.",
    ]);
}
