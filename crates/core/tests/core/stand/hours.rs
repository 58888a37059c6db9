//! The harness's clock starts on Monday 11 January 2027, at 09:00 UTC.

use seatline_core::{Batch, Command, ListPatch, MessageKind, Reason, RefusalCode, Status, Time};
use serde_json::{Value, json};

use super::bistro;
use crate::harness::{List, STAFF, object};

fn mornings() -> Value {
    json!({"hours": [{"days": ["mon", "tue"], "start": "08:00", "end": "11:00"}]})
}

fn instant(text: &str) -> Time {
    text.parse().expect("an instant")
}

#[test]
fn the_end_of_service_empties_the_list_and_tomorrow_is_another_day() {
    let mut bistro = bistro().with(mornings());
    for name in ["ana", "ben", "cy"] {
        bistro.party(name, 2);
    }
    bistro.seat("ana", None);
    bistro.wait("1h55m");
    bistro.call("ben", None);
    assert_eq!(bistro.state.progress().due_at, Some(bistro.after("5m")));

    bistro.wait("5m");

    bistro.entry("ana").is(Status::Finished);
    for name in ["ben", "cy"] {
        assert_eq!(bistro.entry(name).is(Status::Expired).row().end_reason, Some(Reason::Closed));
        assert_eq!(bistro.mail(name).last(), Some(&MessageKind::Closed));
    }
    assert_eq!((bistro.seats("1+2"), bistro.mail("ana")), ((0, 0, 1), vec![MessageKind::Waiting]));
    let refusal = seatline_words::ENGLISH.rejection(&bistro.sign_up("ana").result.unwrap_err());
    assert_eq!(refusal, "Spring opens on Tuesday 12 January 2027 at 08:00 UTC.");

    bistro.wait("21h");
    bistro.sign_up("ana").is_new().is_waiting_at(1);
}

#[test]
fn a_closing_that_passed_while_the_server_was_down_comes_before_the_next_service() {
    let mut bistro = bistro().with(mornings());
    bistro.crowd(Batch::STEPS + 5);
    bistro.sleep("24h");

    bistro.party("ana", 2).is_waiting_at(1);

    assert_eq!(bistro.state.total_waiting(), 1);
    assert_eq!(bistro.state.settings().closes_at, Some(instant("2027-01-12T11:00:00Z")));
}

#[test]
fn closing_now_lasts_until_the_next_service_or_until_staff_open_the_list() {
    let (mut scheduled, mut unscheduled) = (bistro().with(mornings()), bistro());
    for list in [&mut scheduled, &mut unscheduled] {
        list.party("ana", 2);
        list.run(STAFF, Command::Close).is_ok();
        list.entry("ana").is(Status::Expired);
        list.sign_up("ben").is_refused(RefusalCode::NotOpen);
        list.wait("23h");
    }

    scheduled.sign_up("ben").is_waiting_at(1);
    unscheduled.sign_up("ben").is_refused(RefusalCode::NotOpen);
    unscheduled.set(json!({"open": true}));
    unscheduled.sign_up("ben").is_waiting_at(1);
}

#[test]
fn hours_go_by_the_wall_clock_past_midnight_and_across_its_changes() {
    let service = |days: &[&str], start, end| json!({"days": days, "start": start, "end": end});
    let late = json!([service(&["sat"], "18:00", "04:00")]);
    let skipped = json!([service(&["sun"], "02:10", "03:00")]);
    let touching = json!([service(&["mon"], "12:00", "15:00"), service(&["mon"], "15:00", "24:00")]);
    let always = json!([service(&["mon", "tue", "wed", "thu", "fri", "sat", "sun"], "06:00", "06:00")]);
    // New York's clocks go forward on 14 March 2027, and back on 7 November.
    for (hours, now, opening, closing) in [
        (&late, "2027-01-16T17:59-05", Some("2027-01-16T18:00-05"), Some("2027-01-17T04:00-05")),
        (&late, "2027-01-17T03:59-05", None, Some("2027-01-17T04:00-05")),
        (&late, "2027-01-17T04:00-05", Some("2027-01-23T18:00-05"), Some("2027-01-24T04:00-05")),
        (&late, "2027-03-13T20:00-05", None, Some("2027-03-14T04:00-04")),
        (&late, "2027-11-06T20:00-04", None, Some("2027-11-07T04:00-05")),
        (&skipped, "2027-03-07T03:00-05", Some("2027-03-21T02:10-04"), Some("2027-03-21T03:00-04")),
        (&touching, "2027-01-18T13:00-05", None, Some("2027-01-19T00:00-05")),
        (&always, "2027-03-13T06:00-05", None, None),
    ] {
        let mut list = List::restaurant();
        list.now = instant(now);
        let (time_zone, settings) = ("America/New_York".parse().ok(), object(json!({"hours": hours})));
        list.run(STAFF, Command::UpdateList(ListPatch { time_zone, settings, ..ListPatch::default() })).is_ok();

        let found = (list.state.head().opening(list.now), list.state.settings().closes_at);
        assert_eq!(found, (opening.map(instant), closing.map(instant)), "{hours} at {now}");
    }
}

#[test]
fn settings_that_are_sent_back_later_close_nothing() {
    let mut bistro = bistro().with(mornings());
    bistro.party("ana", 2);

    bistro.set(json!({"closes_at": "2027-01-05T11:00:00Z"})).is_ok();

    bistro.entry("ana").is_waiting_at(1);
    bistro.set(json!({"hours": [{"days": [], "start": "08:00", "end": "11:00"}]})).is_invalid("settings.hours[0].days");
}

#[test]
fn with_no_hours_someone_who_dined_yesterday_can_join_today() {
    let mut counter = List::restaurant();
    counter.sign_up("ana");
    counter.seat("ana", None);
    counter.wait("5h");
    counter.sign_up("ana").is_a_repeat();

    counter.wait("1h");

    assert_eq!(counter.entry("ana").is(Status::Finished).row().end_reason, Some(Reason::LongestStay));
    counter.sign_up("ana").is_new().is_waiting_at(1);
}
