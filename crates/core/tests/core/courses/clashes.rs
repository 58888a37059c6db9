//! Being in two places at once.

use seatline_core::RefusalCode::TimeConflict;
use serde_json::{Value, json};

use super::campus::{between, mondays};
use crate::harness::List;

fn once(date: &str) -> Value {
    between(date, date)
}

#[test]
fn sections_clash_only_if_they_share_a_minute_of_some_date() {
    let ten = || mondays("10:00", "11:00");
    for (first, second, clash) in [
        (ten(), mondays("10:59", "12:00"), Some("Monday at 10:59")),
        (ten(), mondays("11:00", "12:00"), None),
        (between("2027-02-01", "2027-02-08"), between("2027-02-08", "2027-03-01"), Some("Monday at 10:00")),
        (between("2027-02-01", "2027-02-14"), between("2027-02-09", "2027-03-01"), None),
        (ten(), once("2027-02-08"), Some("Monday 8 February at 10:00")),
        (ten(), once("2027-02-09"), None),
        (once("2027-02-01"), once("2027-02-08"), None),
        (once("2027-02-09"), once("2027-02-09"), Some("Tuesday 9 February at 10:00")),
    ] {
        let mut term = List::term().pool_with("A", 1, first).pool_with("B", 1, second);
        term.enroll("ana", &["A"]);
        match clash {
            Some(when) => term.refuses("ana", &["B"], TimeConflict, &format!("B clashes with A on {when}.")),
            None => term.enroll("ana", &["B"]).is_ok(),
        }
    }
}

#[test]
fn a_meeting_without_dates_runs_only_as_long_as_classes_do() {
    let mut term = List::term()
        .with(json!({ "classes_from": "2027-01-18", "classes_until": "2027-04-26" }))
        .pool_with("A", 1, mondays("10:00", "11:00"))
        .pool_with("before", 1, once("2027-01-11"))
        .pool_with("last-day", 1, once("2027-04-26"))
        .pool_with("after", 1, once("2027-05-03"));
    term.enroll("ana", &["A"]);

    term.enroll("ana", &["before"]).is_joined();
    term.enroll("ana", &["after"]).is_joined();
    term.enroll("ana", &["last-day"]).is_refused(TimeConflict);
}

#[test]
fn of_two_lines_at_one_hour_only_the_first_to_open_gives_a_seat() {
    let mut term =
        List::term().pool_with("A", 0, mondays("10:00", "11:00")).pool_with("B", 0, mondays("10:00", "11:00"));
    term.enroll_or_wait("ana", &["A"]);
    term.enroll_or_wait("ana", &["B"]);

    term.release("B", 1);
    term.release("A", 1);

    assert_eq!(term.schedule("ana"), ["B"]);
}

#[test]
fn a_swap_does_not_clash_with_the_offered_swap_whose_place_it_takes() {
    let term = List::term().with(json!({ "on_free_seat": "offer" })).pool("A", 1);
    let mut term = term.pool_with("B", 0, mondays("10:00", "11:00")).pool_with("C", 1, mondays("10:00", "11:00"));
    term.enroll("ana", &["A"]);
    term.swap_or_wait("ana", &["B"]);
    term.release("B", 1);

    term.swap("ana:A", &["C"]).is_joined();

    assert_eq!((term.schedule("ana"), term.seats("B")), (vec!["C"], (0, 0, 1)));
}
