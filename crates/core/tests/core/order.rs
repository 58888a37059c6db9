//! Who stands where.

use seatline_core::{Action, Command, Edit, EventKind, Order, Signup};
use serde_json::json;

use crate::harness::{List, STAFF, signup};

#[test]
fn three_referrals_of_five_spots_take_number_1247_to_1232() {
    let mut launch = List::launch();
    launch.crowd(1_246);
    launch.ask("ana").is_waiting_at(1_247);

    launch.refer("ana", 3);

    launch.entry("ana").is_waiting_at(1_232);
    launch.entry("guest1231").is_waiting_at(1_231);
    launch.entry("guest1232").is_waiting_at(1_233);
}

#[test]
fn on_equal_scores_the_entry_that_moved_up_further_wins() {
    let mut launch = List::launch();
    launch.crowd(3);

    launch.boost("guest3", 2).is_waiting_at(1);
    launch.boost("guest2", 1).is_waiting_at(2);

    launch.entry("guest1").is_waiting_at(3);
}

#[test]
fn a_lower_tier_goes_first_whatever_the_scores() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.boost("ana", 1_000_000);

    launch.submit(Signup { tier: -1, ..signup("ben") }).is_waiting_at(1);
    launch.edit("ben", Edit { tier: Some(1), ..Edit::default() }).is_waiting_at(2);
    launch.ask("cy").is_waiting_at(2);
}

#[test]
fn a_boost_keeps_the_number_and_records_who_set_it_and_why() {
    let mut launch = List::launch();
    launch.crowd(5);
    let action = Action::Edit(Box::new(Edit { boost: Some(100), ..Edit::default() }));

    let boosted = launch.run(STAFF, Command::Entry { id: launch.id("guest5"), action, note: Some(" Press ".into()) });

    assert_eq!(boosted.is_waiting_at(1).row().place.get(), 5);
    let event = launch.rows.events.last().unwrap();
    assert_eq!((event.kind, event.actor, event.note.as_deref()), (EventKind::Boosted, STAFF, Some("Press")));
    assert_eq!((event.position_before, event.position_after), (Some(5), Some(1)));
    launch.boost("guest5", 100).is_a_repeat();
    launch.boost("guest5", 0).is_waiting_at(5);
}

#[test]
fn moving_up_rewrites_nobody_elses_row() {
    let mut launch = List::launch();
    launch.crowd(5);
    let mut batch = launch.batch();
    let boost = launch.command("guest5", Action::Edit(Box::new(Edit { boost: Some(9), ..Edit::default() })));

    batch.decide(STAFF, boost).unwrap();

    assert_eq!(launch.commit(batch).entries.into_keys().collect::<Vec<_>>(), [launch.id("guest5")]);
}

#[test]
fn changing_spots_per_referral_reorders_the_line_at_once() {
    let mut launch = List::launch();
    launch.crowd(20);
    launch.refer("guest20", 1);
    launch.entry("guest20").is_waiting_at(15);

    launch.set(json!({ "spots_per_referral": 10 }));
    launch.entry("guest20").is_waiting_at(10);

    launch.set(json!({ "spots_per_referral": 0 }));
    launch.entry("guest20").is_waiting_at(20);
}

#[test]
fn a_position_counts_only_those_who_are_waiting() {
    let mut launch = List::launch();
    launch.sign_up("ana");
    launch.crowd(3);

    launch.cancel("guest1");
    launch.invite(&["guest2"]);

    launch.entry("guest3").is_waiting_at(1);
}

#[test]
fn a_bundle_shows_its_worst_position_and_wants_their_best() {
    let mut gig = List::event().pool("busy", 0).pool("quiet", 0).with(json!({ "any_pool": true }));
    gig.ask_for("ana", &["busy"]);
    gig.ask_for("ben", &["busy"]);

    gig.ask("cy").is_waiting_at(1);
    gig.ask_for("dee", &["quiet", "busy"]).is_waiting_at(4);
}

#[test]
fn a_cursor_keeps_its_spot_after_its_entry_has_left() {
    let mut launch = List::launch();
    launch.crowd(5);
    launch.boost("guest2", 50);
    let cursor = launch.state.order(launch.row("guest2")).to_string();

    launch.cancel("guest2");

    let page = launch.state.line(None, Some(cursor.parse::<Order>().unwrap()), 2);
    assert_eq!(page.iter().map(|entry| entry.id).collect::<Vec<_>>(), [launch.id("guest1"), launch.id("guest3")]);
}
