//! Staff lift one named rule for one student, on the record.

use seatline_core::check::Invariant;
use seatline_core::{AccountChange, Actor, EventKind, RefusalCode, Rejection, Rule, Status};
use serde_json::json;

use super::campus::{TUESDAY, both, for_majors, mondays};
use crate::harness::{List, STAFF};

/// Every rule stands between ana or ben and the section `B`.
fn obstacle_course() -> List {
    let rules = json!({
        "course": "B",
        "add_deadline": "2027-01-11T09:00:00Z",
        "restricted_to": ["majors"],
        "permission_required": true,
        "prerequisites": "C",
        "corequisites": "D",
        "bundle": ["lab"],
        "credits": 4,
    });
    let term = List::term().with(json!({ "max_lines": 0, "refuse_repeats": true })).pool_with(
        "A",
        2,
        mondays("10:00", "11:00"),
    );
    let mut term = term.pool_with("B", 0, both(rules, mondays("10:00", "11:00")));
    for name in ["ana", "ben"] {
        term.enroll(name, &["A"]);
        term.set_record(name, json!({ "opens_at": TUESDAY, "holds": ["fees"], "max_credits": 3, "completed": ["B"] }));
    }
    term
}

fn rules_against(term: &mut List, name: &str, wait: bool) -> Vec<Rule> {
    let reply = term.enroll_with(name, &["B"], |signup| signup.wait = Some(wait));
    let Err(Rejection::Refused(refusals)) = reply.result else { panic!("{:?}", reply.result) };
    refusals.iter().filter_map(|refusal| refusal.code.rule()).collect()
}

#[test]
fn an_override_lifts_just_its_rule_for_just_its_student_in_just_its_section() {
    for &rule in Rule::ALL {
        let (mut term, wait) = (obstacle_course(), rule == Rule::LineLimit);
        let mut rules = rules_against(&mut term, "ana", wait);
        assert!(rules.contains(&rule), "{rule}");

        term = term.pool("elsewhere", 0);
        term.lift("ben", rule, Some("elsewhere")).is_ok();
        term.lift("ana", rule, Some("B")).is_ok();

        assert_eq!(rules_against(&mut term, "ben", wait), rules);
        rules.retain(|other| *other != rule);
        assert_eq!(rules_against(&mut term, "ana", wait), rules);
    }
}

#[test]
fn granting_and_withdrawing_are_on_the_record_once_each() {
    let mut term = List::term().pool_with("A", 9, json!({ "permission_required": true }));
    let (ana, rule) = (term.rostered("ana"), Rule::Permission);
    let seen = term.rows.events.len();

    for _ in 0..2 {
        term.lift("ana", rule, Some("A"));
    }
    for _ in 0..2 {
        term.change_account(STAFF, "ana", AccountChange::WithdrawOverride { rule, pool: Some("A".into()), note: None });
    }

    let [granted, withdrawn] = &term.rows.events[seen..] else { panic!("two events") };
    assert_eq!((granted.kind, withdrawn.kind), (EventKind::OverrideGranted, EventKind::OverrideWithdrawn));
    assert_eq!((granted.actor, granted.facts.person, granted.facts.rule), (STAFF, Some(ana), Some(rule)));
    assert_eq!(granted.note.as_deref(), Some("Agreed with the dean"));
    term.enroll("ana", &["A"]).is_refused(RefusalCode::Permission);
}

#[test]
fn a_student_cannot_override_and_full_is_never_lifted_everywhere() {
    let mut term = List::term();
    let ana = Actor::Student(term.rostered("ana"));

    term.change_account(ana, "ana", AccountChange::Override { rule: Rule::Hold, pool: None, note: None })
        .is_invalid("rule");
    term.lift("ana", Rule::Full, None).is_invalid("pool");
}

#[test]
fn an_override_outlasts_a_new_roster() {
    let mut term = List::term().pool("A", 1);
    term.lift("ana", Rule::Hold, None);
    term.set_record("ana", json!({ "holds": ["fees"] }));

    term.enroll("ana", &["A"]).is_joined();
}

/// Ana has the one seat, which is reserved, ben waits, and cy has been let in from behind him.
fn overfilled() -> List {
    let mut term = List::term().pool_with("A", 1, for_majors(1, None)).student("ana", super::campus::major());
    for name in ["ana", "ben", "cy"] {
        term.enroll_or_wait(name, &["A"]);
    }
    term.lift("cy", Rule::Full, Some("A"));
    term
}

#[test]
fn lifting_full_seats_a_waiting_student_at_once_and_nobody_else() {
    let mut term = overfilled();
    term.entry("cy").is_joined();

    term.drop("cy").is(Status::Cancelled);

    term.entry("ben").is_waiting_at(1);
}

#[test]
fn the_audit_catches_a_grant_past_capacity_that_no_override_allowed() {
    let mut term = overfilled();
    let event = term.rows.events.iter_mut().find(|event| event.kind == EventKind::OverrideGranted).unwrap();
    event.facts.rule = Some(Rule::Hold);

    term.breaks(&[Invariant::Capacity, Invariant::Record, Invariant::Record]);
}

#[test]
fn the_audit_catches_an_eligible_student_left_waiting() {
    let mut term = List::term().pool("A", 0);
    term.enroll_or_wait("ana", &["A"]);
    let eligible = term.rows.people.clone();
    term.set_record("ana", json!({ "holds": ["fees"] }));
    term.release("A", 1);

    term.rows.people = eligible;

    term.breaks(&[Invariant::FreedSeat]);
}

#[test]
fn the_audit_catches_a_student_left_waiting_though_they_need_no_free_seat() {
    let sections = || List::term().pool("lecture", 1).pool("one", 1).pool("two", 1);
    let (mut swapping, mut let_in) = (sections(), sections());
    for term in [&mut swapping, &mut let_in] {
        term.enroll("ana", &["lecture", "one"]);
        term.set(json!({ "paused": true }));
    }
    swapping.swap_or_wait("ana", &["lecture", "two"]);
    let_in.enroll_or_wait("ben", &["lecture"]);
    let_in.lift("ben", Rule::Full, Some("lecture"));

    for mut term in [swapping, let_in] {
        term.rows.head.settings.paused = false;
        term.breaks(&[Invariant::FreedSeat]);
    }
}
