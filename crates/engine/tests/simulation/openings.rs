//! Windows that open on entered carts, while they are moved, paused and switched off, and live requests keep coming.

use std::time::Duration;

use seatline_core::draw::Step;
use seatline_core::{AccountChange, Actor, Command, EventKind, ListPatch, PersonId, Reason, Rule, Student};
use serde_json::{Value, json};

use super::draws::{SEED, afresh, check_result_is_applied_once, freeze};
use super::{Dice, Scenario, term};
use crate::harness::{List, STAFF, object};
use crate::rows::Rows;

pub(super) const SCENARIO: Scenario = Scenario {
    runs: 16,
    opening: |dice| {
        let mut commands = afresh((term::SCENARIO.opening)(dice));
        commands.push(set(json!({ "opens_at": "2027-01-11T09:00:03Z", "windows": {} })));
        for person in (0..term::STUDENTS).map(PersonId::from_index) {
            commands.extend([(STAFF, dice.ranked_cart(person)), (STAFF, change(person, AccountChange::EnterCart))]);
        }
        commands
    },
    command: |dice, list| dice.around_an_opening(list).unwrap_or_else(|| (term::SCENARIO.command)(dice, list)),
    check_step: |before, after| {
        (term::SCENARIO.check_step)(before, after);
        check_result_is_applied_once(before, after);
        check_entered_carts_go_first(before, after);
    },
    ..term::SCENARIO
};

fn set(settings: Value) -> (Actor, Command) {
    (STAFF, Command::UpdateList(ListPatch { settings: object(settings), ..ListPatch::default() }))
}

fn change(person: PersonId, change: AccountChange) -> Command {
    Command::Account { person, change }
}

impl Dice {
    fn around_an_opening(&mut self, list: &List) -> Option<(Actor, Command)> {
        if let Some(step) = self.one_in(2).then(|| self.step_of_a_job(list)).flatten() {
            return Some((Actor::System, Command::Draw(Box::new(step))));
        }
        let person = PersonId::from_index(self.below(term::STUDENTS));
        let soon = list.now.plus(Duration::from_secs(self.pick(&[2, 5, 600])));
        Some(match self.below(30) {
            0..5 => (Actor::Student(person), change(person, AccountChange::EnterCart)),
            5 => (Actor::Student(person), change(person, AccountChange::WithdrawCart)),
            6..8 => (Actor::Student(person), self.ranked_cart(person)),
            8 | 9 => set(json!({ "opens_at": soon })),
            10 => set(json!({ "windows": { "seniors": soon } })),
            11 => set(json!({ "fair_opening": !self.one_in(3), "paused": false })),
            _ => return None,
        })
    }

    fn step_of_a_job(&mut self, list: &List) -> Option<Step> {
        list.state.head().draw.as_deref().and_then(|draw| self.next_tasks(draw)).or_else(|| {
            let draw = list.state.draw_of_window(list.state.due_window()?, |_| SEED);
            Some(Step::OpenWindow { closing: freeze(list, &draw), draw: draw.into(), seed: SEED })
        })
    }
}

/// No student takes a seat by asking while a cart has yet to be drafted whose window opened no later than theirs. And
/// no cart stops being entered without a result, unless that was asked for.
fn check_entered_carts_go_first(before: &Rows, after: &Rows) {
    let students = || before.people.values().filter_map(|person| Some((person.id, person.student.as_deref()?)));
    let (list, events) = (before.load(), &after.events[before.events.len()..]);
    let is_entered = |student: &Student| student.account.entered_at.is_some();
    for event in events.iter().filter(|event| event.reason == Some(Reason::WalkIn) && !event.facts.granted.is_empty()) {
        let Actor::Student(person) = event.actor else { continue };
        let asker = before.people[&person].student.as_deref().expect("a student");
        let is_let_in_early = asker.account.overrides.iter().any(|lifted| lifted.rule == Rule::NotOpen);
        let goes_first = |other: &Student| {
            let is_no_later = |opening| list.opening_for(asker).is_none_or(|own| opening <= own);
            is_entered(other) && list.opening_for(other).is_some_and(|it| it <= event.at && is_no_later(it))
        };
        let is_fair = before.head.settings.fair_opening && !is_let_in_early;
        assert!(!(is_fair && students().any(|(_, other)| goes_first(other))), "{event:?} beat an entered cart");
    }
    for (id, old) in students().filter(|(_, student)| is_entered(student)) {
        let Some(new) = after.people[&id].student.as_deref().filter(|new| !is_entered(new)) else { continue };
        let was_withdrawn = new.account.withdrawn || events.iter().any(|event| event.kind == EventKind::CartWithdrawn);
        assert!(was_withdrawn || new.account.drafted != old.account.drafted, "student {id}'s cart was forgotten");
    }
}
