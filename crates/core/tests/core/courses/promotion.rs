//! The line passes over whoever a rule holds back, and moves in the very batch that makes them eligible.

use seatline_core::{Rule, WaitReason};
use serde_json::{Value, json};

use super::campus::{TUESDAY, both, mondays};
use crate::harness::List;

/// Ana holds `B` and waits first for `A`. After the `obstacle`, a seat goes past her and another stays free until the
/// `remedy`.
#[track_caller]
fn check<T, U>(obstacle: impl Fn(&mut List) -> T, remedy: impl Fn(&mut List) -> U) {
    for fit in ["skip", "strict"] {
        let three = || json!({ "credits": 3 });
        let term = List::term().with(json!({ "fit": fit })).pool_with("A", 0, three()).pool("C", 1);
        let mut term = term.pool_with("B", 1, both(three(), mondays("10:00", "11:00")));
        term.set_record("ben", json!({ "groups": ["majors"], "completed": ["C"] }));
        term.lift("ben", Rule::Permission, None);
        term.enroll("ana", &["B"]);
        term.enroll_or_wait("ana", &["A"]);
        term.enroll_or_wait("ben", &["A"]);

        obstacle(&mut term);
        term.release("A", 2);
        term.entry("ben").is_joined();
        term.entry("ana:A").is_waiting_at(1).because(WaitReason::NotEligible);

        term.state = term.rows.load();
        remedy(&mut term);
        term.entry("ana:A").is_joined();
    }
}

fn record(record: Value) -> impl Fn(&mut List) {
    move |term| term.set_record("ana", record.clone())
}

fn section(code: &str, patch: Value) -> impl Fn(&mut List) {
    move |term| term.change_pool(code, patch.clone()).is_ok()
}

#[test]
fn when_a_hold_is_cleared() {
    check(record(json!({ "holds": ["fees"] })), record(json!({})));
}

#[test]
fn when_grades_are_imported() {
    check(section("A", json!({ "prerequisites": "C" })), record(json!({ "completed": ["C"] })));
}

#[test]
fn when_the_student_joins_the_group() {
    check(section("A", json!({ "restricted_to": ["majors"] })), record(json!({ "groups": ["majors"] })));
}

#[test]
fn when_the_student_takes_the_corequisite() {
    check(section("A", json!({ "corequisites": "C" })), |term| term.enroll("ana", &["C"]));
}

#[test]
fn when_the_student_drops_or_swaps_what_clashed() {
    check(section("A", mondays("10:00", "11:00")), |term| term.drop("ana:B"));
    check(section("A", mondays("10:00", "11:00")), |term| term.swap("ana:B", &["C"]));
}

#[test]
fn when_the_section_that_clashed_is_moved_or_cancelled() {
    check(section("A", mondays("10:00", "11:00")), section("B", mondays("11:00", "12:00")));
    check(section("A", mondays("10:00", "11:00")), section("B", json!({ "cancelled": true })));
}

#[test]
fn when_a_credit_limit_is_raised() {
    let limit = |term: &mut List| term.set(json!({ "max_credits": 5 }));
    check(limit, |term| term.set(json!({ "max_credits": 6 })));
    check(limit, record(json!({ "max_credits": 6 })));
}

#[test]
fn when_staff_give_permission() {
    check(section("A", json!({ "permission_required": true })), |term| term.lift("ana", Rule::Permission, Some("A")));
}

#[test]
fn when_the_students_window_opens() {
    check(record(json!({ "opens_at": TUESDAY })), |term| term.wait("24h"));
}

#[test]
fn a_student_who_was_passed_over_is_next_once_the_same_batch_gives_them_the_corequisite() {
    let mut term = List::term().pool("room", 0).pool_within("room", "A", 9).pool_within("room", "B", 9);
    for (name, pool) in [("ana", "A"), ("ana", "B"), ("ben", "A")] {
        term.enroll_or_wait(name, &[pool]);
    }
    term.set_record("ben", json!({ "completed": ["B"] }));
    term.change_pool("A", json!({ "corequisites": "B" }));

    term.release("room", 2);

    assert_eq!(term.schedule("ana"), ["A", "B"]);
}

#[test]
fn a_chain_of_swaps_runs_past_a_student_who_is_held_back() {
    let mut term = List::term().pool("A", 1).pool("B", 2).pool("C", 0);
    for (name, from, to) in [("held", "B", "C"), ("ben", "B", "C"), ("ana", "A", "B")] {
        term.enroll(name, &[from]);
        term.swap_or_wait(name, &[to]);
    }
    term.enroll_or_wait("cy", &["A"]);
    term.set_record("held", json!({ "holds": ["fees"] }));

    term.release("C", 1);

    assert_eq!(["held", "ben", "ana", "cy"].map(|name| term.schedule(name)), [["B"], ["C"], ["B"], ["A"]]);
}
