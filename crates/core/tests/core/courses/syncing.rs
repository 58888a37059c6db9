//! Ending what a student system no longer has.

use seatline_core::{AccountChange, Action, MessageKind, Reason, RefusalCode, Rule, Status};
use serde_json::json;

use super::campus::{TUESDAY, lab, lecture};
use crate::harness::{List, STAFF};

fn remove(term: &mut List, name: &str, keep: &[&str]) {
    let keep = keep.iter().map(|code| term.state.pool_by_code(code).expect("a pool").id).collect();
    term.act(STAFF, name, Action::Remove { keep, tell: true }).is_ok();
}

#[test]
fn a_removed_seat_goes_to_the_line_after_the_drop_deadline_and_its_student_is_told_once() {
    let mut term = List::term().with(json!({ "drop_deadline": TUESDAY })).pool("A", 1);
    term.enroll("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);
    term.wait("24h");

    remove(&mut term, "ana", &[]);
    remove(&mut term, "ana", &[]);

    assert_eq!(term.entry("ana").is(Status::Cancelled).row().end_reason, Some(Reason::Synced));
    assert_eq!((term.mail("ana"), term.schedule("ben")), (vec![MessageKind::Removed], vec!["A"]));
}

#[test]
fn removing_a_lab_leaves_its_lecture() {
    let mut term = List::term().pool_with("lecture", 2, lecture()).pool_with("lab", 1, lab());
    term.enroll("ana", &["lecture", "lab"]);
    term.enroll_or_wait("ben", &["lecture", "lab"]);

    remove(&mut term, "ana", &["lecture"]);

    assert_eq!([term.schedule("ana"), term.schedule("ben")], [vec!["lecture"], vec!["lab", "lecture"]]);
}

#[test]
fn a_withdrawn_student_leaves_every_line_and_no_override_lets_them_back() {
    let mut term = List::term().pool("A", 0).pool("B", 1);
    term.enroll_or_wait("ana", &["A"]);
    term.lift("ana", Rule::Hold, None);

    term.change_account(STAFF, "ana", AccountChange::Withdraw).is_ok();
    term.change_account(STAFF, "ana", AccountChange::Withdraw).is_ok();

    term.entry("ana").is(Status::Cancelled);
    assert_eq!(term.mail("ana"), [MessageKind::OverrideGranted, MessageKind::Withdrawn]);
    term.refuses(
        "ana",
        &["B"],
        RefusalCode::Hold,
        "This student has been withdrawn, and must be put back on the roster first.",
    );
}
