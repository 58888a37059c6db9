//! Cancelling a section.

use seatline_core::{MessageKind, Reason, RefusalCode, Status};
use serde_json::json;

use super::campus::{TUESDAY, both, for_majors, lab, lecture, major};
use crate::harness::List;

fn cancel(term: &mut List, code: &str) {
    term.change_pool(code, json!({ "cancelled": true })).is_ok();
}

#[test]
fn its_students_and_its_line_are_taken_out_and_told_even_after_the_drop_deadline() {
    let mut term = List::term().with(json!({ "drop_deadline": TUESDAY })).pool("room", 9).pool_within("room", "A", 1);
    term.enroll("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);
    term.wait("24h");

    for code in ["A", "room"] {
        let mut term = term.clone();
        cancel(&mut term, code);

        for name in ["ana", "ben"] {
            assert_eq!(term.entry(name).is(Status::Cancelled).row().end_reason, Some(Reason::PoolCancelled));
            assert_eq!(term.mail(name), [MessageKind::PoolCancelled]);
        }
        term.refuses("cy", &["A"], RefusalCode::Cancelled, "A has been cancelled.");
        term.reinstate("ana").is_refused(RefusalCode::Cancelled);
    }
}

#[test]
fn a_student_whose_lab_is_cancelled_keeps_the_lecture_and_can_add_another_lab() {
    let mut term =
        List::term().pool_with("lecture", 1, lecture()).pool_with("one", 1, lab()).pool_with("two", 1, lab());
    term.enroll("ana", &["lecture", "one"]);

    cancel(&mut term, "one");

    assert_eq!((term.schedule("ana"), term.mail("ana")), (vec!["lecture"], vec![MessageKind::PoolCancelled]));
    term.enroll("ana", &["two"]).is_joined();
}

#[test]
fn a_student_who_waited_to_swap_into_it_keeps_their_seat() {
    let mut term = List::term().pool("A", 1).pool("B", 0);
    term.enroll("ana", &["A"]);
    term.swap_or_wait("ana", &["B"]);

    cancel(&mut term, "B");

    term.entry("ana:B").is(Status::Cancelled);
    assert_eq!(term.schedule("ana"), ["A"]);
}

#[test]
fn the_seat_that_it_took_from_a_shared_block_is_reserved_again() {
    let within = || json!({ "within": "room" });
    let term =
        List::term().pool_with("room", 2, for_majors(2, None)).pool_with("lecture", 9, both(lecture(), within()));
    let mut term = term.pool_with("lab", 9, both(lab(), within())).pool_within("room", "A", 9).student("ana", major());
    term.enroll("ana", &["lecture", "lab"]);

    cancel(&mut term, "lab");

    term.enroll("ben", &["A"]).is_refused(RefusalCode::Full);
}

#[test]
fn a_guest_who_has_yet_to_confirm_is_taken_out_too() {
    let mut gig = List::event().pool("floor", 1);
    gig.sign_up("ana").is(Status::Unconfirmed);

    cancel(&mut gig, "floor");

    gig.entry("ana").is(Status::Cancelled);
}
