//! When a student who has no window may begin.

use seatline_core::{Command, RefusalCode, Signup, Status, Who};
use serde_json::json;

use crate::harness::{List, STAFF, codes};

const TUESDAY: &str = "2027-01-12T09:00:00Z";
const WEDNESDAY: &str = "2027-01-13T09:00:00Z";

#[test]
fn with_no_general_opening_they_begin_with_the_last_window_or_own_time() {
    let term = List::term().with(json!({ "windows": { "seniors": TUESDAY } })).pool("A", 9);
    let mut term = term.student("late", json!({ "opens_at": WEDNESDAY })).student("ana", json!({}));

    term.wait("24h");
    term.enroll("ana", &["A"]).is_refused(RefusalCode::NotOpen);
    term.wait("24h");
    term.enroll("ana", &["A"]).is_joined();
}

#[test]
fn own_times_are_windows_once_most_of_the_roster_has_one() {
    let term = List::term().pool("A", 9).pool("B", 9).student("ana", json!({}));
    let mut term = term.student("ben", json!({ "opens_at": TUESDAY }));
    term.enroll("ana", &["A"]).is_joined();

    let mut term = term.student("cy", json!({ "opens_at": TUESDAY }));

    term.enroll("ana", &["B"]).is_refused(RefusalCode::NotOpen);
}

#[test]
fn an_imported_place_in_line_is_served_when_the_last_window_comes_or_is_moved() {
    let waiting = || {
        let term = List::term().with(json!({ "windows": { "seniors": "2020-01-06T09:00:00Z" } })).pool("A", 0);
        let mut term = term.student("late", json!({ "opens_at": WEDNESDAY })).student("ana", json!({}));
        let who = Who::Person(term.person("ana"));
        let signup = Signup { pools: codes(&["A"]), wait: Some(true), imported: true, ..Signup::new(who) };
        term.run(STAFF, Command::Join(Box::new(signup))).is(Status::Waiting);
        let patch = crate::harness::object(json!({ "capacity": 1 }));
        term.run(STAFF, Command::UpdatePool { code: "A".into(), patch }).is_ok();
        assert_eq!(term.state.total_waiting(), 1);
        term
    };

    for (own_time, wait) in [(Some(WEDNESDAY), "48h"), (Some(TUESDAY), "24h"), (None, "1s")] {
        let mut term = waiting();
        term.set_record("late", json!({ "opens_at": own_time }));
        term.wait(wait);
        assert_eq!(term.state.total_waiting(), 0, "{own_time:?}");
    }
}

#[test]
fn a_term_that_needs_an_opening_lets_in_only_those_who_have_been_given_a_time() {
    let term = List::term().with(json!({ "needs_opening": true })).pool("A", 9);
    let mut term = term.student("early", json!({ "opens_at": TUESDAY })).student("ana", json!({}));

    term.wait("48h");

    term.enroll("early", &["A"]).is_joined();
    term.enroll("ana", &["A"]).is_refused(RefusalCode::NotOpen);
}
