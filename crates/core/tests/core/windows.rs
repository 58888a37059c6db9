//! How long offers last, and when their holders hear of them. Every list here begins on a Monday at 09:00 UTC.

use seatline_core::{
    Action, Actor, Command, EventKind, ListPatch, MessageKind, RefusalCode, Signup, Status, Time, WaitReason,
};
use serde_json::{Value, json};

use crate::harness::{List, STAFF, codes, signup};

fn at(instant: &str) -> Time {
    format!("2027-{instant}:00Z").parse().expect("an instant")
}

fn deadline(list: &List, name: &str) -> Time {
    list.row(name).offer.as_ref().expect("an offer").deadline
}

fn offer_mail(list: &List, name: &str) -> Vec<MessageKind> {
    list.mail(name).into_iter().filter(|kind| *kind != MessageKind::Waiting).collect()
}

/// Ana has the one seat, and Ben and Cy wait for it.
fn sold_out(settings: Value, pool: Value) -> List {
    let mut gig = List::event().with(settings).pool_with("floor", 1, pool);
    gig.ask("ana").is_joined();
    gig.ask("ben").is_waiting_at(1);
    gig.ask("cy").is_waiting_at(2);
    gig
}

fn nights(window: &str) -> Value {
    json!({"offer_window": window, "quiet_hours": {"from": "21:00", "until": "08:00"}})
}

#[test]
fn one_reminder_goes_out_with_a_quarter_of_the_window_left() {
    let mut gig = sold_out(json!({}), json!({}));
    gig.cancel("ana");

    gig.wait("35h 59m");
    assert_eq!(offer_mail(&gig, "ben"), [MessageKind::Offer]);
    assert_eq!(gig.rows.progress.due_at, Some(gig.after("1m")));
    gig.wait("1m");
    gig.wait("11h");

    assert_eq!(offer_mail(&gig, "ben"), [MessageKind::Offer, MessageKind::Reminder]);
}

#[test]
fn nobody_is_reminded_of_an_offer_that_has_ended_or_where_reminders_are_off() {
    let (mut answered, mut slept) = (sold_out(json!({}), json!({})), sold_out(json!({}), json!({})));
    let mut silent = sold_out(json!({"reminder": false}), json!({}));
    for gig in [&mut answered, &mut slept, &mut silent] {
        gig.cancel("ana");
    }

    answered.accept("ben");
    answered.wait("40h");
    slept.wait("48h");
    silent.wait("40h");

    for gig in [&answered, &slept, &silent] {
        assert!(!gig.mail("ben").contains(&MessageKind::Reminder));
    }
}

#[test]
fn an_extension_moves_the_reminder_and_never_adds_a_second() {
    let mut gig = sold_out(json!({}), json!({}));
    gig.cancel("ana");
    let reminders = |gig: &List| gig.mail("ben").iter().filter(|kind| **kind == MessageKind::Reminder).count();

    gig.act(STAFF, "ben", Action::Extend { deadline: gig.after("80h") });
    gig.wait("59h");
    assert_eq!(reminders(&gig), 0);
    gig.wait("1h");
    gig.act(STAFF, "ben", Action::Extend { deadline: gig.after("80h") });
    gig.wait("79h");

    assert_eq!(reminders(&gig), 1);
}

#[test]
fn quiet_hours_put_the_message_off_and_stop_the_window() {
    let mut gig = sold_out(nights("2h"), json!({}));
    gig.wait("14h");

    gig.cancel("ana");

    gig.entry("ben").is_invited();
    assert_eq!((offer_mail(&gig, "ben"), deadline(&gig, "ben")), (vec![], at("01-12T10:00")));
    assert_eq!(gig.rows.progress.due_at, Some(at("01-12T08:00")));
    gig.wait("9h");
    assert_eq!(offer_mail(&gig, "ben"), [MessageKind::Offer]);
    gig.wait("90m");
    assert_eq!(offer_mail(&gig, "ben"), [MessageKind::Offer, MessageKind::Reminder]);
}

#[test]
fn a_window_that_runs_into_the_night_goes_on_in_the_morning() {
    let mut gig = sold_out(nights("4h"), json!({}));
    gig.wait("11h");

    gig.cancel("ana");

    let offer = gig.row("ben").offer.clone().unwrap();
    assert_eq!(offer_mail(&gig, "ben"), [MessageKind::Offer]);
    assert_eq!((offer.remind_at, offer.deadline), (Some(at("01-12T10:00")), at("01-12T11:00")));
}

#[test]
fn quiet_hours_follow_the_wall_clock_across_a_change_of_time() {
    let mut gig = sold_out(nights("1h"), json!({}));
    let zone = Some("America/New_York".parse().unwrap());
    gig.run(STAFF, Command::UpdateList(ListPatch { time_zone: zone, ..ListPatch::default() })).is_ok();
    gig.now = at("03-14T04:00");

    gig.cancel("ana");

    assert_eq!(deadline(&gig, "ben"), at("03-14T13:00"), "09:00 in summer time");
}

#[test]
fn quiet_hours_apply_neither_to_offers_by_hand_nor_to_a_restaurant() {
    let mut gig = sold_out(nights("2h"), json!({})).with(json!({"on_free_seat": "manual"}));
    let mut diner = List::restaurant().with(nights("2h")).with(json!({"on_free_seat": "offer"})).pool("bar", 0);
    diner.ask("ben");
    gig.wait("14h");
    diner.wait("14h");

    gig.cancel("ana");
    gig.invite_top(1);
    diner.release("bar", 1);

    for list in [&gig, &diner] {
        assert_eq!((offer_mail(list, "ben"), deadline(list, "ben")), (vec![MessageKind::Offer], list.after("2h")));
    }
}

#[test]
fn quiet_hours_must_leave_part_of_the_day() {
    for (from, until) in [("08:00", "08:00"), ("12:00", "06:00"), ("00:00", "24:00")] {
        List::event().set(json!({"quiet_hours": {"from": from, "until": until}})).is_invalid("settings.quiet_hours");
    }
}

#[test]
fn close_to_the_start_a_window_shrinks_so_that_a_lapse_leaves_time_for_the_next() {
    let mut gig = sold_out(json!({}), json!({"starts_at": at("01-11T12:00")}));

    gig.cancel("ana");
    assert_eq!(deadline(&gig, "ben"), at("01-11T10:00"));
    gig.wait("1h");

    gig.entry("ben").is(Status::Expired);
    assert_eq!(deadline(&gig, "cy"), at("01-11T10:40"));
}

#[test]
fn a_window_stays_long_enough_to_answer_but_never_passes_the_start() {
    for (start, expected) in
        [("01-11T09:12", "01-11T09:05"), ("01-11T09:02", "01-11T09:02"), ("02-01T09:00", "01-13T09:00")]
    {
        let mut gig = sold_out(json!({}), json!({"starts_at": at(start)}));
        gig.cancel("ana");
        assert_eq!(deadline(&gig, "ben"), at(expected));
    }
}

#[test]
fn the_time_left_before_a_start_leaves_out_the_night() {
    let mut gig = sold_out(nights("48h"), json!({"starts_at": at("01-12T11:00")}));
    gig.wait("14h");

    gig.cancel("ana");

    assert_eq!(deadline(&gig, "ben"), at("01-12T09:00"));
}

#[test]
fn nothing_is_offered_that_has_begun_or_begins_before_anyone_could_be_told() {
    let mut begun = sold_out(json!({}), json!({"starts_at": at("01-11T20:00")}));
    let mut early = sold_out(nights("2h"), json!({"starts_at": at("01-12T07:30")}));

    for gig in [&mut begun, &mut early] {
        gig.wait("14h");
        gig.cancel("ana");
    }

    begun.entry("ben").is(Status::Expired);
    early.entry("ben").is_waiting_at(1).because(WaitReason::TooLate);
    early.invite(&["ben"]).invited(1);
    begun.submit_as_guest(Signup { pools: codes(&["floor"]), ..signup("dee") }).is_refused(RefusalCode::Deadline);
}

#[test]
fn a_slot_has_the_day_and_time_of_day_of_its_start_in_the_lists_zone() {
    let mut clinic = List::clinic().pool_with("slot", 0, json!({"starts_at": at("01-13T02:00")}));
    clinic.ask_wanting("ana", json!({"day": ["tue"], "time_of_day": ["evening"]})).because(WaitReason::NoMatch);
    clinic.ask_wanting("ben", json!({"day": ["wed"], "time_of_day": ["morning"]})).because(WaitReason::Full);

    let zone = Some("America/New_York".parse().unwrap());
    clinic.run(STAFF, Command::UpdateList(ListPatch { time_zone: zone, ..ListPatch::default() })).is_ok();
    clinic.release("slot", 1);

    clinic.entry("ana").is_invited();
    clinic.entry("ben").because(WaitReason::NoMatch);
}

#[test]
fn a_slot_that_has_passed_is_in_nobodys_line() {
    let mut clinic = List::clinic().pool_with("today", 1, json!({"starts_at": at("01-11T10:00")}));
    clinic.wait("1h");

    clinic.ask("ana").is_waiting_at(1).because(WaitReason::NoMatch);

    assert_eq!(clinic.rows.load().wait_reason(clinic.row("ana")), Some(WaitReason::NoMatch));
}

#[test]
fn a_patient_keeps_their_place_and_staff_are_alerted_at_the_third_miss() {
    let mut clinic = List::clinic();
    clinic.ask("ana");
    let alerts =
        |clinic: &List| clinic.rows.events.iter().filter(|event| event.kind == EventKind::MissedOffers).count();

    clinic = clinic.pool("declined", 1);
    clinic.act(Actor::Guest, "ana", Action::Decline { offer: None }).is_waiting_at(1);
    for (slot, expected) in [("a", 0), ("b", 0), ("c", 1), ("d", 1)] {
        clinic = clinic.pool(slot, 1);
        clinic.entry("ana").is_invited().holds(&[slot]);
        clinic.wait("48h");
        clinic.entry("ana").is_waiting_at(1);
        assert_eq!((alerts(&clinic), clinic.state.has_missed_too_many(clinic.row("ana"))), (expected, expected > 0));
    }
}
