use seatline_core::draw::{Method, Stakes, Step, Terms};
use seatline_core::{Action, Actor, Edit, EntryId, MessageKind, Past, Place, RefusalCode, Signup, Status};
use serde_json::json;

use super::seed;
use crate::harness::{List, STAFF, signup};

fn lottery() -> Terms {
    Terms::of(Method::Lottery)
}

fn line(list: &List) -> Vec<EntryId> {
    list.state.line(None, None, 100).iter().map(|entry| entry.id).collect()
}

fn arrivals(count: usize) -> Vec<EntryId> {
    (0..count).map(EntryId::from_index).collect()
}

#[test]
fn a_lottery_orders_each_tier_by_number_and_the_line_then_moves() {
    let mut gig = List::event().pool("floor", 3);
    gig.commit_to(lottery(), seed(1)).is_ok();
    gig.crowd(10);
    gig.submit(Signup { tier: -1, ..signup("member") }).is(Status::Waiting);

    let closed = gig.close(seed(1), &Stakes::default());
    gig.finish(&closed);

    let mut guests: Vec<_> = (1..=10).map(|number| format!("guest{number}")).collect();
    guests.sort_by_key(|name| gig.state.tie_breaker(gig.row(name)).expect("a number").1);
    assert_ne!(guests.iter().map(|name| gig.id(name)).collect::<Vec<_>>(), arrivals(10));
    for name in ["member", &guests[0], &guests[1]] {
        gig.entry(name).is_invited();
        assert_eq!(gig.mail(name), [MessageKind::Waiting, MessageKind::Offer]);
    }
    for (name, position) in guests[2..].iter().zip(1..) {
        gig.entry(name).is_waiting_at(position);
        assert_eq!(gig.mail(name), [MessageKind::Waiting; 2]);
    }
}

#[test]
fn a_second_real_draw_is_refused() {
    let mut launch = List::launch();
    launch.crowd(3);
    let closed = launch.commit_and_close(lottery(), 1);
    launch.commit_to(lottery(), seed(2)).is_refused(RefusalCode::AlreadyExists);
    launch.finish(&closed);
    launch.set(json!({ "awaiting_draw": true }));

    launch.step(STAFF, Step::Run { seed: seed(1), public_value: None }).is_refused(RefusalCode::AlreadyDrawn);
    launch.commit_to(lottery(), seed(2)).is_refused(RefusalCode::AlreadyDrawn);
}

#[test]
fn a_draw_runs_only_once_closed_with_its_own_seed_and_the_value_that_was_promised() {
    let mut launch = List::launch();
    let run = |number, value: Option<&str>| Step::Run { seed: seed(number), public_value: value.map(Into::into) };
    launch.step(STAFF, run(1, None)).is_refused(RefusalCode::InvalidTransition);
    launch.commit_to(Terms { public_source: Some("Saturday's numbers".into()), ..lottery() }, seed(1)).is_ok();
    launch.step(STAFF, run(1, Some("7"))).is_refused(RefusalCode::InvalidTransition);
    launch.close(seed(1), &Stakes::default());

    launch.step(STAFF, run(2, Some("7"))).is_refused(RefusalCode::InvalidTransition);
    launch.step(STAFF, run(1, None)).is_invalid("public_value");
    launch.step(STAFF, run(1, Some("--"))).is_invalid("public_value");
    launch.step(STAFF, run(1, Some("7"))).is_ok();
}

#[test]
fn latecomers_and_those_who_confirm_late_go_after_the_draw_whatever_their_tier() {
    let mut launch = List::launch();
    launch.sign_up("slow");
    launch.submit(Signup { tier: 5, ..signup("ana") });
    let closed = launch.commit_and_close(lottery(), 1);
    launch.confirm("slow");
    launch.submit(Signup { tier: -5, ..signup("late") });

    launch.finish(&closed);
    launch.submit(Signup { tier: -9, ..signup("later") });

    assert_eq!(line(&launch), ["ana", "later", "late", "slow"].map(|name| launch.id(name)));
    assert_eq!(launch.state.tie_breaker(launch.row("slow")), None);
}

#[test]
fn someone_who_left_after_closing_is_reinstated_at_the_place_that_they_drew() {
    let mut launch = List::launch();
    launch.ask("ana");
    let closed = launch.commit_and_close(lottery(), 1);
    launch.cancel("ana");
    launch.submit(Signup { tier: -1, ..signup("late") });
    launch.finish(&closed);

    launch.reinstate("ana").is_waiting_at(1);
}

#[test]
fn what_was_frozen_cannot_be_changed_until_the_result() {
    let mut gig = List::event().pool("floor", 1).with(json!({ "awaiting_draw": true }));
    gig.ask("ana");
    gig.commit_and_close(lottery(), 1);
    gig.ask("late");

    gig.boost("ana", 1).is_refused(RefusalCode::DrawClosed);
    gig.edit("ana", Edit { tier: Some(-1), ..Edit::default() }).is_refused(RefusalCode::DrawClosed);
    gig.edit("ana", Edit { weight: Some(2), ..Edit::default() }).is_refused(RefusalCode::DrawClosed);
    for action in [Action::Boost { places: 1 }, Action::Front, Action::Tier(-1), Action::Invite] {
        gig.act(STAFF, "ana", action).is_refused(RefusalCode::DrawClosed);
    }
    gig.change_pool("floor", json!({ "capacity": 0 })).is_refused(RefusalCode::DrawClosed);
    gig.invite(&["ana"]).is_refused(RefusalCode::DrawClosed);
    gig.change_pool("floor", json!({ "capacity": 2 })).is_ok();
    gig.boost("late", 1).is_ok();
}

#[test]
fn a_half_written_order_is_neither_shown_nor_acted_on_and_no_step_is_done_twice() {
    let mut gig = List::event().pool("floor", 1).with(json!({ "awaiting_draw": true }));
    gig.crowd(8);
    let closed = gig.commit_and_close(lottery(), 1);
    let (_, tasks) = gig.reveal(&closed, None);

    let (run_at, _) = gig.state.head().draw.as_ref().and_then(|draw| draw.resumes_from()).expect("a run");
    let of_a_lost_run = (seatline_core::Time::EARLIEST, 5, 3);

    for (run_at, from, count) in [(run_at, 0, 5), (run_at, 0, 5), (run_at, 7, 1), of_a_lost_run] {
        gig.step(
            Actor::System,
            Step::Apply { draw: super::ID, run_at, from, tasks: tasks[from..from + count].to_vec() },
        )
        .is_ok();
    }

    assert_eq!(gig.state.entries().filter(|entry| entry.place.is_drawn()).count(), 5);
    assert_eq!(line(&gig), arrivals(8));
    assert!(gig.state.entries().all(|entry| gig.state.order(entry).score == entry.id.get().cast_signed()));
    assert!(gig.state.entries().all(|entry| gig.state.position(entry).is_none()));
    gig.invite_top(1).is_refused(RefusalCode::DrawClosed);
    gig.set(json!({ "awaiting_draw": false })).is_refused(RefusalCode::DrawClosed);
    gig.apply(&tasks);
    assert_eq!(gig.seats("floor"), (0, 1, 0));
}

#[test]
fn a_list_that_is_let_go_by_hand_moves_in_order_of_arrival() {
    let mut gig = List::event().pool("floor", 1).with(json!({ "awaiting_draw": true }));
    gig.crowd(3);
    let closed = gig.commit_and_close(lottery(), 1);

    gig.set(json!({ "awaiting_draw": false })).is_ok();

    gig.entry("guest1").is_invited();
    gig.boost("guest3", 5).is_waiting_at(1);
    gig.step(STAFF, Step::Run { seed: closed.seed, public_value: None }).is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn an_earlier_position_goes_by_the_places_of_that_time() {
    let mut launch = List::launch();
    launch.crowd(8);
    let before = launch.rows.events.len();
    launch.draw(Method::Lottery, 1);
    let positions_after = |events: usize| {
        let mut past = Past::default();
        past.last_entry = Some(EntryId::from_index(7));
        launch.rows.entries.values().for_each(|entry| past.rewind(entry.clone()));
        launch.rows.events[..events].iter().for_each(|event| past.replay(event));
        launch
            .state
            .entries()
            .map(|entry| launch.state.standing_in(&past, entry).unwrap().1.unwrap())
            .collect::<Vec<_>>()
    };

    assert_eq!(positions_after(before), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(
        positions_after(launch.rows.events.len()),
        Vec::from_iter(launch.state.entries().map(|entry| entry.place.get()))
    );
}

#[test]
fn the_audit_notices_a_place_that_the_draw_did_not_give() {
    let mut launch = List::launch();
    launch.crowd(2);
    launch.draw(Method::Lottery, 1);

    launch.rows.entries.values_mut().for_each(|entry| entry.place = Place::drawn(0, 1));

    assert_eq!(launch.rows.audit().len(), 1);
}
