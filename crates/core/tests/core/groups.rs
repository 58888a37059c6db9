//! People who join separately and go together.

use seatline_core::{
    Action, Arrival, Arrivals, Command, Edit, History, RefusalCode, Seats, Signup, Status, WaitReason, limit,
};
use serde_json::json;

use crate::harness::{List, STAFF, codes, contact, signup};
use crate::reply::Reply;

impl List {
    fn ask_with(&mut self, name: &str, group: &str, pools: &[&str]) -> Reply {
        self.submit(Signup { group: Some(group.into()), pools: codes(pools), ..signup(name) })
    }
}

#[test]
fn a_group_is_offered_seats_together_or_not_at_all() {
    let mut gig = List::event().pool("floor", 0);
    gig.ask_with("ana", "band", &[]);
    gig.ask_with("ben", " BAND ", &[]);

    gig.release("floor", 1);
    gig.entry("ana").is_waiting_at(1).because(WaitReason::WithGroup);
    gig.release("floor", 1);

    gig.entry("ana").is_invited();
    gig.entry("ben").is_invited();
}

#[test]
fn joining_a_group_takes_nobody_past_those_ahead() {
    let mut gig = List::event().pool("floor", 0);
    gig.ask_with("ana", "band", &[]);
    gig.ask("solo");
    gig.ask_with("ben", "band", &[]);

    gig.release("floor", 2);

    gig.entry("solo").is_invited();
    gig.entry("ana").is_waiting_at(1);
    gig.entry("ben").is_waiting_at(2);
}

#[test]
fn a_group_may_span_ticket_classes() {
    let mut gig = List::event().pool("adult", 0).pool("child", 0);
    gig.ask_with("ana", "family", &["adult"]);
    gig.submit(Signup {
        group: Some("family".into()),
        pools: codes(&["child"]),
        party_size: Seats(2),
        ..signup("ben")
    });

    gig.release("child", 2);
    gig.entry("ben").because(WaitReason::WithGroup);
    gig.release("adult", 1);

    gig.entry("ana").is_invited().holds(&["adult"]);
    gig.entry("ben").is_invited().holds(&["child"]);
}

#[test]
fn members_who_would_take_any_date_get_the_same_one() {
    let mut gig = List::event().with(json!({"any_pool": true, "paused": true}));
    for (code, seats, start) in [("fri", 1, "2027-03-05T20:00:00Z"), ("sat", 2, "2027-03-06T20:00:00Z")] {
        gig = gig.pool_with(code, seats, json!({"starts_at": start}));
    }
    gig.ask_with("ana", "band", &[]);
    gig.ask_with("ben", "band", &[]);

    gig.set(json!({"paused": false}));

    gig.entry("ana").holds(&["sat"]);
    gig.entry("ben").holds(&["sat"]);
}

#[test]
fn a_newcomer_does_not_walk_in_without_a_group_that_waits() {
    let mut gig = List::event().pool("floor", 0).pool("balcony", 5);
    gig.ask_with("ana", "band", &["floor"]);

    gig.ask_with("ben", "band", &["balcony"]).is_waiting_at(1).because(WaitReason::WithGroup);
}

#[test]
fn the_rest_are_served_once_a_member_leaves_or_is_taken_out() {
    let leaving =
        [Action::Cancel, Action::Erase, Action::Edit(Box::new(Edit { group: Some(String::new()), ..Edit::default() }))];
    for action in leaving {
        let mut gig = List::event().pool("floor", 0).pool("balcony", 5);
        gig.ask_with("ana", "band", &["floor"]);
        gig.ask_with("ben", "band", &["balcony"]);

        gig.act(STAFF, "ana", action).is_ok();

        gig.entry("ben").is_invited();
    }
}

#[test]
fn a_group_waits_while_a_strict_line_saves_seats_for_a_party_between_its_members() {
    let mut gig = List::event().with(json!({"fit": "strict"})).pool("floor", 0);
    gig.ask_with("ana", "band", &[]);
    gig.ask_as_party("trio", 3, &[]);
    gig.ask_with("ben", "band", &[]);

    gig.release("floor", 2);

    gig.entry("ana").is_waiting_at(1);
    assert_eq!(gig.rows.audit(), []);
}

#[test]
fn a_strict_line_saves_seats_for_a_group_from_the_turn_of_its_last_member() {
    let mut gig = List::event().with(json!({"fit": "strict"})).pool("floor", 0);
    gig.ask_with("ana", "band", &[]);
    gig.ask("early");
    gig.ask_with("ben", "band", &[]);
    gig.ask("late");

    gig.release("floor", 2);
    gig.entry("early").is_invited();
    gig.entry("late").because(WaitReason::SavingUp);
    gig.release("floor", 1);

    gig.entry("ana").is_invited();
    gig.entry("ben").is_invited();
}

#[test]
fn inviting_by_hand_never_splits_a_group() {
    let setup = |seats| {
        let mut gig = List::event().with(json!({"on_free_seat": "manual", "walk_in": false})).pool("floor", seats);
        gig.ask_with("ana", "band", &[]);
        gig.ask_with("ben", "band", &[]);
        gig
    };

    setup(2).invite_top(1).invited(2);
    setup(2).invite(&["ana"]).invited(2);
    setup(2).invite(&["ana", "ben"]).invited(2);
    setup(1).invite_top(2).invited(0);
    setup(1).invite(&["ana"]).invited(0);
}

#[test]
fn a_group_has_a_limit_and_its_id_is_erased_with_its_member() {
    let mut gig = List::event().pool("floor", 0);
    for number in 0..limit::GROUP {
        gig.ask_with(&format!("guest{number}"), "Okafor family", &[]).is_new();
    }

    gig.ask_with("late", "okafor family", &[]).is_refused(RefusalCode::PartySize);
    gig.ask_with("guest0", "Okafor family", &[]).is_a_repeat();
    gig.ask_with("long", &"x".repeat(65), &[]).is_invalid("group_reservation_id");
    assert_eq!(gig.act(STAFF, "guest0", Action::Erase).row().group(), None);
}

#[test]
fn an_import_that_moves_a_groups_turn_back_pauses_the_strict_line_that_it_held_up() {
    let mut gig = List::event().with(json!({"fit": "strict"})).pool("floor", 0);
    gig.ask_with("ana", "band", &[]);
    gig.ask_with("ben", "band", &[]);
    gig.ask("cy");
    gig.release("floor", 1);
    let dee = Arrival {
        contact: contact("dee"),
        unsubscribed: false,
        status: Status::Waiting,
        ask: gig.row("ana").ask.clone(),
        seat: None,
        tier: 0,
        rank: None,
        group: Some("band".into()),
        boost: 0,
        code: None,
        referral_count: 0,
        referrer: None,
        history: History::default(),
        details: None,
    };

    gig.run(STAFF, Command::Arrive(Box::new(Arrivals { entries: vec![dee], ..Arrivals::default() }))).is_ok();

    assert!(gig.state.settings().paused);
    gig.set(json!({"paused": false}));
    gig.entry("cy").is_invited();
}
