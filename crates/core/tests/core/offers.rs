//! Freed seats, offers and how they end.

use seatline_core::{Action, Actor, MessageKind, OfferState, Outcome, Reason, RefusalCode, Status, WaitReason};
use serde_json::json;

use crate::harness::{List, STAFF, join};

/// One seat, offered to ben for 48 hours, with cy behind him.
fn ben_is_offered() -> List {
    let mut gig = List::event().pool("floor", 1);
    for name in ["ana", "ben", "cy"] {
        gig.ask(name);
    }
    gig.cancel("ana");
    gig.entry("ben").is_invited();
    gig
}

fn paid_gig() -> List {
    List::event().pool("floor", 1).with(json!({ "activation_url": "https://shop.example/pay?token={token}" }))
}

#[test]
fn a_freed_seat_goes_to_the_line_before_a_newcomer() {
    let mut gig = List::event().pool("floor", 1);
    gig.ask("ana").is_joined();
    gig.ask("ben").is_waiting_at(1).because(WaitReason::Full);

    gig.cancel("ana");

    gig.entry("ben").is_invited();
    gig.ask("cy").is_waiting_at(1);
    assert_eq!(gig.seats("floor"), (0, 1, 0));
}

#[test]
fn a_newcomer_in_the_same_instant_as_a_cancellation_still_waits() {
    let mut gig = List::event().pool("floor", 1);
    gig.ask("ana");
    gig.ask("ben");

    let replies = gig.at_once([(STAFF, gig.command("ana", Action::Cancel)), (STAFF, join("cy"))]);

    gig.entry("ben").is_invited();
    replies[1].is_waiting_at(1);
}

#[test]
fn two_cancellations_at_once_give_the_first_two_in_line_one_offer_each() {
    let mut gig = List::event().pool("floor", 2);
    gig.crowd(5);

    gig.at_once(["guest1", "guest2"].map(|name| (Actor::Guest, gig.command(name, Action::Cancel))));

    assert_eq!(gig.rows.offers.keys().copied().collect::<Vec<_>>(), [(gig.id("guest3"), 1), (gig.id("guest4"), 1)]);
    gig.entry("guest5").is_waiting_at(1);
}

#[test]
fn every_way_of_giving_up_a_seat_moves_the_line() {
    for exit in [Action::Cancel, Action::Finish, Action::Disqualify] {
        let mut term = List::term().pool("cs", 1);
        term.ask("ana");
        term.ask("ben").is_waiting_at(1);

        term.act(STAFF, "ana", exit).holds(&[]);

        term.entry("ben").is_joined();
    }
}

#[test]
fn accepting_twice_is_one_booking_and_works_both_times() {
    let mut gig = ben_is_offered();

    gig.accept("ben").is_joined();
    gig.accept("ben").is_joined().is_a_repeat();

    assert_eq!(gig.seats("floor"), (1, 0, 0));
    assert_eq!(gig.mail("ben"), [MessageKind::Waiting, MessageKind::Offer, MessageKind::Joined]);
}

#[test]
fn declining_passes_the_seat_on_and_cannot_be_undone() {
    let mut gig = ben_is_offered();

    gig.decline("ben").is(Status::Declined);
    gig.decline("ben").is_a_repeat();

    gig.entry("cy").is_invited();
    gig.accept("ben").is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn only_an_open_offer_can_be_answered() {
    let mut gig = ben_is_offered();
    gig.accept("cy").is_refused(RefusalCode::InvalidTransition);
    gig.act(STAFF, "ben", Action::Finish).is_refused(RefusalCode::InvalidTransition);

    gig.cancel("ben");

    assert_eq!(gig.rows.offers[&(gig.id("ben"), 1)].state, OfferState::Withdrawn);
    gig.accept("ben").is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn an_offer_can_be_accepted_until_the_last_millisecond() {
    let mut gig = ben_is_offered();

    gig.wait("47h 59m 59s 999ms");
    assert_eq!(gig.rows.progress.due_at, Some(gig.after("1ms")));

    gig.accept("ben").is_joined();
    assert_eq!(gig.rows.progress.due_at, None);
}

#[test]
fn at_the_deadline_exactly_accepting_fails_and_the_next_person_is_offered() {
    let mut gig = ben_is_offered();
    gig.sleep("48h");

    gig.accept("ben").is_refused(RefusalCode::OfferExpired);

    gig.entry("ben").is(Status::Expired);
    gig.entry("cy").is_invited();
}

#[test]
fn a_deadline_missed_while_the_server_was_down_gives_the_next_person_a_whole_window() {
    let mut gig = ben_is_offered();
    gig.sleep("30d");
    gig.state = gig.rows.load();

    gig.accept("ben").is_refused(RefusalCode::OfferExpired);

    assert_eq!(gig.entry("cy").is_invited().row().offer.unwrap().deadline, gig.after("48h"));
}

#[test]
fn a_lapsed_invite_returns_to_its_place_until_max_offers_have_lapsed() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.ask("ben");

    for _ in 0..2 {
        launch.invite_top(1).invited(1);
        launch.wait("7d");
        launch.entry("ana").is_waiting_at(1);
        assert_eq!(launch.mail("ana").last(), Some(&MessageKind::Lapsed));
    }
    launch.invite_top(1);
    launch.wait("7d");

    assert_eq!(launch.entry("ana").is(Status::Expired).row().end_reason, Some(Reason::NoResponse));
    assert_eq!(launch.mail("ana").last(), Some(&MessageKind::Expired));
}

#[test]
fn the_link_of_an_earlier_offer_does_not_answer_a_later_one() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.invite_top(1);
    launch.wait("7d");
    launch.invite_top(1);

    for stale in [Action::Accept { offer: Some(1) }, Action::Decline { offer: Some(1) }, Action::Redeem { offer: 1 }] {
        launch.act(Actor::Guest, "ana", stale).is_refused(RefusalCode::OfferExpired);
    }
    launch.act(Actor::Guest, "ana", Action::Accept { offer: Some(2) }).is_joined();
}

#[test]
fn an_extended_offer_lapses_at_its_new_deadline() {
    let mut gig = ben_is_offered();
    let extend = |deadline| Action::Extend { deadline };
    gig.act(STAFF, "ben", extend(gig.after("47h"))).is_invalid("response_deadline");
    gig.act(STAFF, "ben", extend(gig.after("72h"))).is_invited();
    gig.act(STAFF, "ben", extend(gig.after("72h"))).is_a_repeat();

    gig.wait("71h");
    gig.entry("ben").is_invited();
    gig.wait("1h");

    gig.entry("ben").is(Status::Expired);
    gig.act(STAFF, "ben", extend(gig.after("1h"))).is_refused(RefusalCode::OfferExpired);
}

#[test]
fn reinstating_restores_the_old_place_and_evicts_nobody() {
    let mut gig = ben_is_offered();
    gig.ask("dee");
    gig.wait("48h");

    gig.reinstate("ben").is_waiting_at(1);

    gig.entry("cy").is_invited();
    gig.decline("cy");
    gig.entry("ben").is_invited();
}

#[test]
fn someone_who_has_joined_again_cannot_also_be_reinstated() {
    let mut launch = List::launch();
    launch.ask("ana");
    launch.reinstate("ana").is_refused(RefusalCode::InvalidTransition);
    launch.cancel("ana");
    let reinstate = launch.command("ana", Action::Reinstate);

    launch.ask("ana");

    launch.run(STAFF, reinstate).is_refused(RefusalCode::AlreadyEnrolled);
}

#[test]
fn a_seat_freed_while_paused_is_kept_for_the_line_and_offered_on_resuming() {
    let mut gig = List::event().pool("floor", 1);
    gig.ask("ana");
    gig.ask("ben");
    gig.set(json!({ "paused": true }));

    gig.cancel("ana");
    gig.entry("ben").is_waiting_at(1).because(WaitReason::Paused);
    gig.ask("cy").is_waiting_at(2);

    gig.set(json!({ "paused": false }));
    gig.entry("ben").is_invited();
    gig.entry("cy").is_waiting_at(1);
}

#[test]
fn a_manual_list_keeps_a_freed_seat_for_the_line_until_staff_invite() {
    let mut gig = List::event().pool("floor", 1).with(json!({ "on_free_seat": "manual" }));
    gig.ask("ana").is_joined();
    gig.ask("ben");

    gig.cancel("ana");
    gig.entry("ben").because(WaitReason::AwaitingInvite);
    gig.ask("cy").is_waiting_at(2);

    gig.invite_top(5).invited(1);
    gig.entry("ben").is_invited();
}

#[test]
fn inviting_the_top_goes_by_position() {
    let mut launch = List::launch();
    launch.crowd(4);
    launch.boost("guest4", 10);

    launch.invite_top(2).invited(2);

    launch.entry("guest4").is_invited();
    launch.entry("guest1").is_invited();
    launch.entry("guest2").is_waiting_at(1);
}

#[test]
fn staff_may_invite_out_of_order_on_the_record_but_not_past_capacity() {
    let mut door = List::restaurant().pool("tables", 1);
    door.crowd(3);

    let Ok(Outcome::Invited { count, skipped }) = door.invite(&["guest3", "guest3", "guest1"]).result else { panic!() };

    let skipped: Vec<_> = skipped.iter().map(|(id, refusal)| (id.get(), refusal.code)).collect();
    assert_eq!((count, skipped), (1, vec![(3, RefusalCode::InvalidTransition), (1, RefusalCode::Full)]));
    let event = door.rows.events.last().unwrap();
    assert_eq!((event.actor, event.reason, event.position_before), (STAFF, Some(Reason::Chosen), Some(3)));
}

#[test]
fn with_an_activation_url_every_grant_is_an_offer_that_a_guest_can_decline_but_not_accept() {
    let mut gig = paid_gig().with(json!({ "on_free_seat": "admit" }));
    gig.ask("ana").is_invited();
    gig.ask("ben").is_waiting_at(1);

    gig.accept("ana").is_refused(RefusalCode::ActivationRequired);
    gig.decline("ana").is(Status::Declined);

    gig.entry("ben").is_invited();
}

#[test]
fn a_token_is_redeemed_once() {
    let mut gig = paid_gig();
    gig.ask("ana");
    assert_eq!(gig.row("ana").check_redeemable(1, gig.now), Ok(()));

    gig.act(STAFF, "ana", Action::Redeem { offer: 1 }).is_joined();

    gig.act(STAFF, "ana", Action::Redeem { offer: 1 }).is_refused(RefusalCode::AlreadyRedeemed);
}

#[test]
fn a_lapsed_token_cannot_be_redeemed() {
    let mut gig = paid_gig();
    gig.ask("ana");
    gig.sleep("48h");

    assert_eq!(gig.row("ana").check_redeemable(1, gig.now).unwrap_err().code, RefusalCode::OfferExpired);
    gig.act(STAFF, "ana", Action::Redeem { offer: 1 }).is_refused(RefusalCode::OfferExpired);
}
