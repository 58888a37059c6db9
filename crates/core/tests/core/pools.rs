//! Capacities: shared caps, parties, bundles and wants.

use seatline_core::{Command, Outcome, PoolSpec, RefusalCode, Seats, Signup, WaitReason};
use serde_json::json;

use crate::harness::{List, STAFF, codes, signup};

fn shared_room() -> List {
    List::term().pool("room", 4).pool_within("room", "cs", 3).pool_within("room", "ee", 3)
}

#[test]
fn sections_that_fill_a_shared_cap_all_show_none_available_and_refuse() {
    let mut term = shared_room();
    term.ask_as_party("ana", 2, &["cs"]).is_joined();
    term.ask_as_party("ben", 2, &["ee"]).is_joined();

    assert_eq!([term.seats("cs"), term.seats("ee"), term.seats("room")], [(2, 0, 0), (2, 0, 0), (4, 0, 0)]);
    for pool in ["cs", "ee"] {
        term.submit(Signup { pools: codes(&[pool]), ..signup("cy") }).is_refused(RefusalCode::Full);
    }
}

#[test]
fn a_seat_freed_under_a_shared_cap_goes_to_whoever_is_first_across_its_pools() {
    let mut term = shared_room();
    term.ask_as_party("ana", 2, &["cs"]);
    term.ask_for("ben", &["cs"]);
    term.ask_for("cy", &["ee"]);
    term.ask_for("dee", &["ee"]).is_waiting_at(1);
    term.ask_for("eli", &["cs"]).is_waiting_at(1);

    term.cancel("ben");

    term.entry("dee").is_joined();
    term.entry("eli").is_waiting_at(1);
}

#[test]
fn a_bundle_counts_against_a_shared_cap_once_for_each_pool() {
    let mut term = shared_room();

    term.ask_as_party("ana", 3, &["cs", "ee"]).is_waiting_at(1).because(WaitReason::DoesNotFit);
    term.ask_as_party("ben", 2, &["cs", "ee"]).is_joined();

    assert_eq!(term.seats("room"), (4, 0, 0));
}

#[test]
fn moving_a_pool_out_of_a_cap_frees_both() {
    let mut term = shared_room();
    term.ask_as_party("ana", 2, &["cs"]);
    term.ask_as_party("ben", 2, &["ee"]);
    term.ask_for("cy", &["cs"]).is_waiting_at(1);
    term.ask_for("dee", &["ee"]).is_waiting_at(1);

    term.change_pool("ee", json!({ "within": null }));

    term.entry("cy").is_joined();
    term.entry("dee").is_joined();
}

#[test]
fn a_pool_can_count_parties_while_its_parent_counts_seats() {
    let mut gig =
        List::event().pool("room", 10).pool_with("tables", 3, json!({ "counts": "parties", "within": "room" }));

    gig.ask_as_party("ana", 6, &[]).is_joined();
    gig.ask_as_party("ben", 5, &[]).is_waiting_at(1);
    gig.ask_as_party("cy", 2, &[]).is_joined();

    assert_eq!([gig.seats("tables"), gig.seats("room")], [(2, 0, 1), (8, 0, 2)]);
}

#[test]
fn a_party_that_does_not_fit_is_skipped_and_keeps_its_place() {
    let mut gig = List::event().pool("floor", 0);
    gig.ask_as_party("ana", 5, &[]);
    gig.ask_as_party("ben", 2, &[]);

    gig.release("floor", 3);

    gig.entry("ben").is_invited();
    gig.entry("ana").is_waiting_at(1).because(WaitReason::DoesNotFit).holds(&[]);
}

#[test]
fn a_pool_refuses_a_party_of_the_wrong_size() {
    let mut gig = List::event().pool_with("box", 20, json!({ "min_party": 2, "max_party": 4 }));

    gig.ask_as_party("ana", 1, &[]).is_refused(RefusalCode::PartySize);
    gig.ask_as_party("ana", 5, &[]).is_refused(RefusalCode::PartySize);
    gig.ask_as_party("ana", 2, &[]).is_joined();
    gig.ask_as_party("ben", 4, &[]).is_joined();
}

#[test]
fn a_party_is_given_the_snuggest_table() {
    let table = |most: u32| json!({ "counts": "parties", "max_party": most });
    let mut door = List::restaurant().pool_with("six", 1, table(6)).pool_with("two", 1, table(2));
    door.ask_as_party("ana", 7, &[]);
    door.ask_as_party("ben", 2, &[]);
    door.ask_as_party("cy", 4, &[]);

    door.invite_top(3).invited(2);

    door.entry("ben").holds(&["two"]);
    door.entry("cy").holds(&["six"]);
}

#[test]
fn a_bundle_is_granted_whole_or_not_at_all() {
    let mut term = List::term().pool("lecture", 5).pool("lab", 0);

    term.ask_for("ana", &["lecture", "lab"]).is_waiting_at(1).holds(&[]);
    term.ask_for("ana", &["lab", "lecture"]).is_a_repeat();
    assert_eq!(term.seats("lecture"), (0, 0, 5));

    term.release("lab", 1);
    term.entry("ana").is_joined().holds(&["lecture", "lab"]);
}

#[test]
fn a_freed_bundle_goes_to_one_person() {
    let mut term = List::term().pool("lecture", 1).pool("lab", 1);
    for name in ["ana", "ben", "cy"] {
        term.ask_for(name, &["lecture", "lab"]);
    }

    term.cancel("ana");

    term.entry("ben").holds(&["lecture", "lab"]);
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn a_bundle_does_not_take_a_seat_from_someone_ahead_in_its_other_pool() {
    let mut term = List::term().pool("lecture", 1).pool("lab", 1);
    term.ask_for("ana", &["lecture", "lab"]);
    term.ask_for("ben", &["lab"]);
    term.ask_for("cy", &["lecture", "lab"]);

    term.cancel("ana");

    term.entry("ben").is_joined();
    term.entry("cy").is_waiting_at(1);
}

#[test]
fn a_pool_must_match_some_value_of_every_want() {
    let slot = |day, floor| json!({ "attributes": { "day": day, "floor": floor } });
    let mut clinic = List::clinic()
        .pool_with("a", 1, slot(json!("mon"), 1))
        .pool_with("b", 1, slot(json!("fri"), 2))
        .pool_with("c", 1, slot(json!(["tue", "wed"]), 2));

    clinic.ask_wanting("ana", json!({ "day": ["mon", "wed"], "floor": ["2"] })).holds(&["c"]);
    clinic.ask_wanting("ben", json!({ "day": ["sun"] })).because(WaitReason::NoMatch);

    clinic.change_pool("b", slot(json!("sun"), 2));
    clinic.entry("ben").holds(&["b"]);
}

#[test]
fn wants_are_served_by_the_earliest_slot_and_never_by_a_parent() {
    let slot = |at| json!({ "within": "day", "starts_at": at });
    let mut clinic = List::clinic().pool("day", 9).pool_with("late", 1, slot("2027-03-01T16:00:00Z")).pool_with(
        "early",
        1,
        slot("2027-03-01T08:00:00Z"),
    );

    clinic.ask("ana").holds(&["early"]);
    clinic.ask("ben").holds(&["late"]);
    clinic.ask("cy").is_waiting_at(1);
}

#[test]
fn cutting_capacity_evicts_nobody_and_stops_grants_until_use_falls_below_it() {
    let mut gig = List::event().pool("floor", 3);
    gig.crowd(4);

    gig.change_pool("floor", json!({ "capacity": 2 }));
    assert_eq!(gig.seats("floor"), (3, 0, 0));

    gig.cancel("guest1");
    gig.entry("guest4").is_waiting_at(1);
    gig.cancel("guest2");
    gig.entry("guest4").is_invited();
}

fn import(pools: Vec<PoolSpec>) -> Command {
    Command::ImportPools { pools, fields: vec!["capacity", "within"] }
}

#[test]
fn an_import_updates_only_the_fields_that_it_has_and_moves_the_line() {
    let mut term = List::term().pool_with("cs", 0, json!({ "title": "Computing" })).pool("art", 1);
    term.ask_for("ana", &["cs"]);

    let reply = term.run(STAFF, import(["cs", "art", "law"].map(|code| PoolSpec::new(code, Some(Seats(1)))).into()));

    assert_eq!(reply.result, Ok(Outcome::Imported { created: 1, changed: 1, unchanged: 1 }));
    assert_eq!(term.state.pool_by_code("cs").unwrap().spec.title.as_deref(), Some("Computing"));
    term.entry("ana").is_joined();
}

#[test]
fn an_import_with_one_bad_pool_changes_nothing() {
    let mut term = List::term();
    let orphan = PoolSpec { within: Some("nowhere".into()), ..PoolSpec::new("ee", None) };

    term.run(STAFF, import(vec![PoolSpec::new("cs", None), orphan])).is_invalid("ee.within");

    assert_eq!((term.state.pool_count(), term.rows.events.len()), (0, 1));
}
