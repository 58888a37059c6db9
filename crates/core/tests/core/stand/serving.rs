use seatline_core::{Action, MessageKind, Reason, RefusalCode, Signup, Status};
use serde_json::json;

use super::bistro;
use crate::harness::{List, STAFF, signup};

#[test]
fn a_called_party_gets_the_snuggest_table_and_is_seated_without_another_message() {
    let mut bistro = bistro();
    bistro.party("ana", 4);

    bistro.call("ana", None).is_invited().holds(&["3"]);
    bistro.seat("ana", None).is_joined().holds(&["3"]);

    assert_eq!(bistro.mail("ana"), [MessageKind::Waiting, MessageKind::Offer]);
}

#[test]
fn the_next_party_is_the_first_that_fits_and_only_another_is_out_of_turn() {
    let mut bistro = bistro();
    for (name, size) in [("ana", 4), ("ben", 2), ("cy", 2), ("di", 2)] {
        bistro.party(name, size);
    }
    let next = |list: &List, code: Option<&str>| {
        let table = code.and_then(|code| list.state.pool_by_code(code)).map(|table| table.id);
        list.state.next_party(table).map(|(entry, _)| entry.id)
    };
    let last_reason = |list: &List| list.rows.events.last().and_then(|event| event.reason);
    assert_eq!((next(&bistro, None), next(&bistro, Some("1"))), (Some(bistro.id("ana")), Some(bistro.id("ben"))));

    bistro.call("ben", Some("1"));
    assert_eq!(last_reason(&bistro), Some(Reason::TopOfLine));
    bistro.call("di", Some("2"));
    assert_eq!(last_reason(&bistro), Some(Reason::Chosen));
    assert_eq!(next(&bistro, Some("1+2")), None);
}

#[test]
fn two_hosts_who_tap_at_once_call_and_seat_once() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.party("ben", 2);
    let both = |list: &mut List, taps: [(&str, Action); 2]| {
        let commands = taps.map(|(name, action)| (STAFF, list.command(name, action)));
        list.at_once(commands).remove(1)
    };
    let call = |table: &str| Action::Call { table: Some(table.into()) };
    let seat = |table: &str| Action::Seat { table: Some(table.into()) };

    both(&mut bistro, [("ana", call("1")), ("ana", call("1"))]).is_a_repeat();
    both(&mut bistro, [("ana", call("1")), ("ana", call("2"))]).is_refused(RefusalCode::InvalidTransition);
    both(&mut bistro, [("ana", seat("1")), ("ana", seat("2"))]).is_refused(RefusalCode::InvalidTransition);
    both(&mut bistro, [("ana", seat("1")), ("ben", seat("1"))]).is_refused(RefusalCode::Full);
    bistro.act(STAFF, "ana", Action::NoShow).is_refused(RefusalCode::InvalidTransition);

    assert_eq!(bistro.mail("ana"), [MessageKind::Waiting, MessageKind::Offer]);
    assert_eq!((bistro.seats("1"), bistro.seats("2")), ((1, 0, 0), (0, 0, 1)));
}

#[test]
fn a_host_may_overrule_an_area_or_a_smallest_party_but_not_a_tables_size() {
    let mut bistro = bistro();
    let wants = serde_json::from_value(json!({"seating_area": ["terrace"]})).ok();
    bistro.submit(Signup { wants, ..signup("ana") });
    bistro.party("ben", 2);
    bistro.party("cy", 3);

    bistro.seat("ana", None).is_refused(RefusalCode::Full);
    bistro.seat("ana", Some("1")).is_joined().holds(&["1"]);
    bistro.seat("cy", Some("2")).is_refused(RefusalCode::PartySize);
    bistro.seat("ben", Some("3")).is_joined().holds(&["3"]);
    bistro.seat("cy", Some("9")).is_invalid("pool");
}

#[test]
fn a_party_can_move_between_a_combination_and_its_own_tables_but_not_into_anothers() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.party("ben", 2);
    bistro.call("ana", Some("1"));
    let to = |table: &str| Action::Move { table: table.into() };

    bistro.seat("ana", Some("1+2")).is_joined().holds(&["1+2"]);
    bistro.seat("ben", Some("2")).is_refused(RefusalCode::Full);
    bistro.act(STAFF, "ana", to("2")).holds(&["2"]);
    bistro.seat("ben", None).holds(&["1"]);
    bistro.act(STAFF, "ana", to("1+2")).is_refused(RefusalCode::Full);
}

#[test]
fn a_no_show_frees_the_table_and_is_told() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.call("ana", Some("1"));

    bistro.act(STAFF, "ana", Action::NoShow).is(Status::Expired);
    bistro.act(STAFF, "ana", Action::NoShow).is_a_repeat();

    assert_eq!((bistro.seats("1"), bistro.row("ana").end_reason), ((0, 0, 1), Some(Reason::NoShow)));
    assert_eq!(bistro.mail("ana").last(), Some(&MessageKind::Expired));
}

#[test]
fn it_all_works_with_no_tables() {
    let mut counter = List::restaurant();
    counter.party("ana", 9);
    counter.party("ben", 2);

    counter.call("ana", None).is_invited().holds(&[]);
    counter.seat("ana", None).is_joined();
    counter.seat("ben", None).is_joined();
    counter.act(STAFF, "ana", Action::Finish);

    counter.undo("ana").is_joined();
    counter.undo("ana").is_invited();
    counter.undo("ana").is_waiting_at(1);
}
