//! Faults that other systems have shipped, or that registrars warn of.

use seatline_core::RefusalCode::{Corequisite, CreditLimit, Deadline, Full, NotOpen, Prerequisite, TimeConflict};
use seatline_core::{Action, Actor, Status, WaitReason};
use seatline_words::ENGLISH;
use serde_json::json;

use super::campus::{TUESDAY, between, both, for_majors, lab, lecture, major, mondays};
use super::cart::item;
use crate::harness::{List, STAFF, codes};

#[test]
fn a_swap_to_a_full_section_keeps_the_old_one_for_the_student_and_for_staff() {
    let mut term = List::term().pool("A", 1).pool("B", 0);
    term.enroll("ana", &["A"]);

    for actor in [Actor::Student(term.person("ana")), STAFF] {
        term.act(actor, "ana", Action::Swap { pools: codes(&["B"]), wait: None, credits: None }).is_refused(Full);
        assert_eq!(term.schedule("ana"), ["A"]);
    }
}

#[test]
fn a_swap_that_lacks_a_prerequisite_keeps_the_old_seat_and_its_line_does_not_move() {
    let mut term = List::term().pool("A", 1).pool_with("B", 1, json!({ "prerequisites": "C" }));
    term.enroll("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);

    term.swap("ana", &["B"]).is_refused(Prerequisite);

    assert_eq!(term.schedule("ana"), ["A"]);
    term.entry("ben").is_waiting_at(1);
}

#[test]
fn a_freed_lecture_and_lab_go_to_one_student() {
    let mut term = List::term().pool_with("lecture", 1, lecture()).pool_with("lab", 1, lab());
    term.enroll("ana", &["lecture", "lab"]);
    term.enroll_or_wait("ben", &["lecture", "lab"]);
    term.enroll_or_wait("cy", &["lab", "lecture"]);

    term.drop("ana");

    assert_eq!(term.schedule("ben"), ["lab", "lecture"]);
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn a_student_over_the_credit_limit_is_passed_over_stays_first_and_sees_why() {
    let three = || json!({ "credits": 3 });
    let mut term = List::term().with(json!({ "max_credits": 5 })).pool_with("A", 0, three()).pool_with("B", 1, three());
    term.enroll_or_wait("x", &["A"]);
    term.enroll_or_wait("y", &["A"]);
    term.enroll("x", &["B"]);

    term.release("A", 1);

    term.entry("y").is_joined();
    term.entry("x:A").is_waiting_at(1).because(WaitReason::NotEligible);
    let [why] = &term.state.obstacles(term.row("x:A"), term.now)[..] else { panic!("one obstacle") };
    assert_eq!((why.code, &*ENGLISH.refusal(why)), (CreditLimit, "That would make 6 credits, and the limit is 5."));
}

#[test]
fn two_released_seats_go_to_the_first_two_of_three() {
    let mut term = List::term().pool_with("A", 2, for_majors(2, Some(TUESDAY)));
    for (name, position) in [("ana", 1), ("ben", 2), ("cy", 3)] {
        term.enroll_or_wait(name, &["A"]).is_waiting_at(position);
    }

    term.wait("24h");

    term.entry("ana").is_joined();
    term.entry("ben").is_joined();
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn a_sixth_major_takes_an_open_seat() {
    let mut term = List::term().pool_with("A", 15, for_majors(5, None));

    let blocks = ["a", "b", "c", "d", "e", "f"].map(|name| {
        term.set_record(name, major());
        term.enroll(name, &["A"]).is_joined().row().blocks().len()
    });

    assert_eq!(blocks, [1, 1, 1, 1, 1, 0]);
}

#[test]
fn a_freed_reserved_seat_is_not_offered_to_others() {
    let term = List::term().with(json!({ "on_free_seat": "offer" })).pool_with("A", 1, for_majors(1, None));
    let mut term = term.student("ana", major());
    term.enroll("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);

    term.drop("ana");

    term.entry("ben").is_waiting_at(1).because(WaitReason::Reserved);
}

#[test]
fn sections_whose_shared_cap_is_full_show_no_seats_and_refuse() {
    let mut term = List::term().pool("cap", 40).pool_within("cap", "A", 30).pool_within("cap", "B", 30);
    for number in 0..40 {
        term.enroll(&format!("s{number}"), &[if number < 25 { "A" } else { "B" }]).is_joined();
    }

    assert_eq!((term.seats("A"), term.seats("B")), ((25, 0, 0), (15, 0, 0)));
    term.enroll("ana", &["A"]).is_refused(Full);
    term.enroll("ana", &["B"]).is_refused(Full);
}

#[test]
fn a_cart_sent_a_second_early_is_refused_and_works_two_seconds_later() {
    for all_or_nothing in [false, true] {
        let mut term = List::term().with(json!({ "opens_at": TUESDAY })).pool("A", 1);
        term.fill_cart("ana", [item("A")]);

        term.sleep("23h 59m 59s");
        term.submit_cart("ana", all_or_nothing).is_refused(NotOpen);
        term.sleep("2s");
        term.submit_cart("ana", all_or_nothing).is_ok();

        assert_eq!(term.schedule("ana"), ["A"]);
    }
}

#[test]
fn wait_if_full_enrolls_where_there_is_room() {
    List::term().pool("A", 1).enroll_or_wait("ana", &["A"]).is_joined();
}

#[test]
fn a_line_can_be_left_after_the_drop_deadline() {
    let mut term = List::term().with(json!({ "drop_deadline": TUESDAY })).pool("A", 1);
    term.enroll("ana", &["A"]);
    term.enroll_or_wait("ben", &["A"]);
    term.wait("24h");

    term.drop("ana").is_refused(Deadline);
    term.drop("ben").is(Status::Cancelled);
}

#[test]
fn two_summer_sessions_share_an_hour_and_a_full_term_section_clashes_with_each() {
    let mut term = List::term()
        .pool_with("early", 9, between("2027-05-22", "2027-06-30"))
        .pool_with("late", 9, between("2027-07-05", "2027-08-18"))
        .pool_with("full", 9, between("2027-05-22", "2027-08-18"));

    term.enroll("ana", &["early"]).is_joined();
    term.enroll("ana", &["late"]).is_joined();
    term.enroll("ana", &["full"])
        .says(&["full clashes with early on Monday at 10:00.", "full clashes with late on Monday at 10:00."]);
}

#[test]
fn a_lab_may_not_overlap_its_lecture_but_a_lecture_can_be_swapped_for_one_at_the_same_hour() {
    let mut term = List::term()
        .pool_with("one", 1, both(lecture(), mondays("10:00", "11:00")))
        .pool_with("two", 1, both(lecture(), mondays("10:00", "11:00")))
        .pool_with("overlapping", 1, both(lab(), mondays("10:30", "12:00")))
        .pool_with("lab", 1, lab());

    term.enroll("ana", &["one", "overlapping"]).is_refused(TimeConflict);
    term.enroll("ana", &["one", "lab"]).is_joined();
    term.swap("ana", &["two", "lab"]).is_joined();
}

#[test]
fn sections_with_no_meeting_time_can_both_be_taken() {
    let mut term = List::term().pool("A", 1).pool("B", 1);
    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ana", &["B"]).is_joined();
}

#[test]
fn corequisites_are_accepted_together_and_refused_alone() {
    let term = List::term().pool_with("A", 1, json!({ "corequisites": "B" }));
    let mut term = term.pool_with("B", 1, json!({ "corequisites": "A" }));

    term.refuses("ana", &["A"], Corequisite, "A must be taken together with B.");
    term.enroll("ana", &["A", "B"]).is_joined();
}

#[test]
fn one_course_from_each_bracket_passes_and_two_from_the_same_do_not() {
    let mut term = List::term()
        .pool_with("E", 9, json!({ "prerequisites": "(A or B) and (C or D)" }))
        .student("ana", json!({ "completed": ["B", "C"] }))
        .student("ben", json!({ "completed": ["A", "B"] }));

    term.enroll("ana", &["E"]).is_joined();
    term.refuses("ben", &["E"], Prerequisite, "E needs C or D first.");
}

#[test]
fn a_new_rule_drops_nobody_and_staff_see_who_no_longer_qualifies() {
    let mut term = List::term().pool("A", 9).student("ana", major());
    term.enroll("ana", &["A"]);
    term.enroll("ben", &["A"]);

    term.change_pool("A", json!({ "restricted_to": ["majors"] })).is_ok();

    term.entry("ben").is_joined();
    assert_eq!(term.unqualified(), ["ben: A is only for students in majors."]);
}
