//! So many invites a day.

use seatline_core::{Command, ListPatch, Status};
use serde_json::json;

use crate::harness::{List, STAFF};

fn dripping(count: usize, next_at: &str) -> List {
    List::launch().with(json!({"offer_window": "366d", "drip": {"count": count, "next_at": next_at}}))
}

fn invited(list: &List) -> usize {
    list.rows.live_entries().filter(|entry| entry.status == Status::Invited).count()
}

#[test]
fn each_day_invites_the_top_of_the_line_once_and_missed_days_are_not_made_up() {
    let mut launch = dripping(2, "2027-01-11T10:00:00Z");
    launch.crowd(9);

    for (period, expected) in [("59m", 0), ("1m", 2), ("23h", 2), ("1h", 4), ("3d", 6)] {
        launch.wait(period);
        assert_eq!(invited(&launch), expected, "after {period}");
    }
    launch.entry("guest7").is_waiting_at(1);
}

#[test]
fn a_paused_list_skips_the_day() {
    let mut launch = dripping(2, "2027-01-11T10:00:00Z").with(json!({"paused": true}));
    launch.crowd(3);

    launch.wait("2h");
    launch.set(json!({"paused": false}));

    assert_eq!(invited(&launch), 0);
    launch.wait("23h");
    assert_eq!(invited(&launch), 2);
}

#[test]
fn a_large_day_is_made_in_steps_and_survives_a_restart_part_way() {
    let mut launch = dripping(1_500, "2027-01-11T10:00:00Z");
    launch.crowd(1_600);
    launch.sleep("1h");

    let mut first = launch.batch();
    assert!(!first.catch_up());
    launch.commit(first);
    assert_eq!(invited(&launch), 1_000);
    launch.state = launch.rows.load();
    launch.wait("1s");

    assert_eq!(invited(&launch), 1_500);
}

#[test]
fn it_keeps_its_time_on_the_wall_clock_when_the_clocks_change() {
    let mut launch = dripping(1, "2027-03-27T09:00:00Z");
    launch
        .run(STAFF, Command::UpdateList(ListPatch { time_zone: "Europe/London".parse().ok(), ..ListPatch::default() }));

    launch.wait("75d");

    assert_eq!(launch.state.progress().due_at, "2027-03-28T08:00:00Z".parse().ok());
}
