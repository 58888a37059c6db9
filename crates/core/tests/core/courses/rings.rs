//! Students who wait for each other's seats exchange them, unless that would jump a line.

use seatline_core::MessageKind;
use serde_json::json;

use super::campus::{for_majors, lab, lecture, major};
use crate::harness::List;

/// Ana holds `A` and ben holds `B`, and both sections are full.
fn seated(mut term: List) -> List {
    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ben", &["B"]).is_joined();
    term
}

fn two_sections() -> List {
    seated(List::term().pool("A", 1).pool("B", 1))
}

fn ask_to_exchange(term: &mut List) {
    term.swap_or_wait("ana", &["B"]);
    term.swap_or_wait("ben", &["A"]);
}

fn have_exchanged(term: &List) -> bool {
    [term.schedule("ana"), term.schedule("ben")] == [["B"], ["A"]]
}

#[test]
fn two_students_exchange_seats_and_the_one_who_waited_is_told() {
    let mut term = two_sections();
    term.swap_or_wait("ana", &["B"]).is_waiting_at(1);
    term.enroll_or_wait("cy", &["B"]);

    term.swap_or_wait("ben", &["A"]).is_joined();

    assert!(have_exchanged(&term));
    assert_eq!(term.mail("ana").last(), Some(&MessageKind::Joined));
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn three_students_change_labs_and_keep_their_seats_in_a_lecture_that_others_wait_for() {
    let term = List::term().pool_with("lecture", 3, lecture()).pool_with("spare", 1, lab());
    let mut term = term.pool_with("a", 1, lab()).pool_with("b", 1, lab()).pool_with("c", 1, lab());
    let moves = [("ana", "a", "b"), ("ben", "b", "c"), ("cy", "c", "a")];
    moves.iter().for_each(|(name, from, _)| term.enroll(name, &["lecture", from]).is_ok());
    term.enroll_or_wait("dee", &["lecture", "spare"]);

    moves.iter().for_each(|(name, _, to)| term.swap_or_wait(name, &["lecture", to]).is_ok());

    moves.iter().for_each(|(name, _, to)| assert_eq!(term.schedule(name), [to, "lecture"]));
    term.entry("dee").is_waiting_at(1);
}

#[test]
fn they_wait_while_an_eligible_student_is_ahead_of_either() {
    let ways_to_step_aside: [fn(&mut List); 3] = [
        |term| term.drop("cy").is_ok(),
        |term| term.boost("cy", -9).is_ok(),
        |term| term.set_record("cy", json!({ "holds": ["fees"] })),
    ];
    for step_aside in ways_to_step_aside {
        let mut term = two_sections();
        term.enroll_or_wait("cy", &["A"]);
        ask_to_exchange(&mut term);
        assert!(!have_exchanged(&term));

        step_aside(&mut term);

        assert!(have_exchanged(&term));
    }
}

#[test]
fn they_wait_while_the_list_is_paused_or_one_of_them_is_held_back() {
    let mut term = two_sections().with(json!({ "paused": true }));
    ask_to_exchange(&mut term);
    term.set_record("ana", json!({ "holds": ["fees"] }));
    term.set(json!({ "paused": false }));
    assert!(!have_exchanged(&term));

    term.set_record("ana", json!({}));

    assert!(have_exchanged(&term));
}

#[test]
fn a_reserved_seat_is_exchanged_only_with_a_member_whoever_else_is_ahead() {
    let mut term = seated(List::term().pool_with("A", 1, for_majors(1, None)).pool("B", 1).student("ana", major()));
    term.enroll_or_wait("cy", &["A"]);
    ask_to_exchange(&mut term);
    assert!(!have_exchanged(&term));

    term.set_record("ben", major());

    assert!(have_exchanged(&term));
}

#[test]
fn no_seat_is_exchanged_in_a_section_that_is_over_its_capacity() {
    let mut term = two_sections();
    term.change_pool("A", json!({ "capacity": 0 }));

    ask_to_exchange(&mut term);

    assert!(!have_exchanged(&term));
}
