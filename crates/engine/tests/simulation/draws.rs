//! A draw, carried out a step at a time by any number of jobs, while everything else goes on around it.

use std::cell::RefCell;

use seatline_core::draw::{BatchId, Closing, Draw, Frozen, Method, Seed, Stage, Stakes, Step, Task, Terms};
use seatline_core::{
    AccountChange, Actor, CartItem, Command, EntryId, EventKind, ListPatch, PersonId, PoolId, Preset, Reason,
};
use serde_json::json;

use super::{ANY_LIST, Dice, Scenario, choices, term, venue};
use crate::harness::{List, STAFF, object};
use crate::rows::Rows;

const ID: BatchId = BatchId([1; 8]);
pub(super) const SEED: Seed = Seed([7; 32]);

thread_local! {
    /// Each copy of the field that this run has frozen, by edition. The engine keeps them in rows of their own.
    static FIELDS: RefCell<Vec<Frozen>> = const { RefCell::new(Vec::new()) };
}

pub(super) const LOTTERY: Scenario = Scenario {
    runs: 12,
    presets: &[Preset::Event, Preset::Launch, Preset::Clinic],
    opening: |dice| afresh(dice.opening()),
    command: |dice, list| dice.draw(list, Method::Lottery).unwrap_or_else(|| (venue::SCENARIO.command)(dice, list)),
    check_step: |before, after| {
        (venue::SCENARIO.check_step)(before, after);
        check_result_is_applied_once(before, after);
    },
    ..ANY_LIST
};

pub(super) const ADMISSIONS: Scenario = Scenario {
    runs: 12,
    presets: &[Preset::Admissions],
    command: |dice, list| {
        dice.draw(list, Method::DeferredAcceptance).unwrap_or_else(|| (choices::SCENARIO.command)(dice, list))
    },
    ..LOTTERY
};

pub(super) const DRAFT: Scenario = Scenario {
    runs: 12,
    opening: |dice| {
        let mut commands = afresh((term::SCENARIO.opening)(dice));
        commands.extend((0..term::STUDENTS).map(|index| (STAFF, dice.ranked_cart(PersonId::from_index(index)))));
        commands
    },
    command: |dice, list| dice.draw(list, Method::SnakeDraft).unwrap_or_else(|| (term::SCENARIO.command)(dice, list)),
    check_step: |before, after| {
        (term::SCENARIO.check_step)(before, after);
        check_result_is_applied_once(before, after);
    },
    ..term::SCENARIO
};

pub(super) fn afresh(opening: Vec<(Actor, Command)>) -> Vec<(Actor, Command)> {
    FIELDS.take();
    opening
}

impl Dice {
    pub(super) fn ranked_cart(&mut self, person: PersonId) -> Command {
        let mut sections = term::SECTIONS.to_vec();
        let item = |_| {
            let pool = sections.swap_remove(self.below(sections.len())).to_owned();
            let backup = self.one_in(4).then(|| self.pick(&term::SECTIONS).to_owned());
            CartItem { pool, wait: self.one_in(2), backup, credits: None }
        };
        Command::Account { person, change: AccountChange::ReplaceCart((0..4).map(item).collect()) }
    }

    /// Now and then, what a job would do next if it saw the list as it is. It may be out of date when it arrives.
    fn draw(&mut self, list: &List, method: Method) -> Option<(Actor, Command)> {
        let head = list.state.head();
        let step = match head.draw.as_deref() {
            None if self.one_in(4) => {
                let tiers = Vec::from_iter((method == Method::SnakeDraft).then(|| "seniors".to_owned()));
                let commitment = SEED.commitment(&head.slug, ID, method, None);
                Step::Commit { id: ID, terms: Terms { tiers, ..Terms::of(method) }, commitment }
            }
            Some(_) if head.has_set_draw_aside() && self.one_in(4) => {
                let settings = object(json!({ "awaiting_draw": true }));
                return Some((STAFF, Command::UpdateList(ListPatch { settings, ..ListPatch::default() })));
            }
            Some(draw) if draw.stage() == Stage::Open && self.one_in(25) => Step::Close(freeze(list, draw)),
            Some(draw) if draw.stage() == Stage::Closed && self.one_in(6) => {
                Step::Run { seed: SEED, public_value: None }
            }
            Some(draw) if self.one_in(2) => self.next_tasks(draw)?,
            _ => return None,
        };
        Some((Actor::System, Command::Draw(Box::new(step))))
    }

    pub(super) fn next_tasks(&mut self, draw: &Draw) -> Option<Step> {
        let ((run_at, from), tasks) = (draw.resumes_from()?, tasks(draw));
        let step = Task::step(&tasks[from..]);
        // A large field is applied in many steps, and so a small one is cut at random.
        let count = if self.one_in(2) { step.len() } else { 1 + self.below(step.len()) };
        Some(Step::Apply { draw: draw.id, run_at, from, tasks: step[..count].to_vec() })
    }
}

pub(super) fn freeze(list: &List, draw: &Draw) -> Closing {
    let frozen = list.state.freeze(draw.id, &draw.terms, &Stakes::default(), list.now);
    let (digest, pools, entrants) = (frozen.field.digest(), frozen.field.pools.len(), frozen.holders.len());
    FIELDS.with_borrow_mut(|fields| {
        let (edition, next_entry) = (fields.len() as u32, list.state.next_entry());
        fields.push(frozen);
        Closing { at: list.now, digest, edition, pools, entrants, next_entry }
    })
}

fn tasks(draw: &Draw) -> Vec<Task> {
    FIELDS.with_borrow(|fields| {
        let frozen = &fields[draw.closing.expect("a closing").edition as usize];
        frozen.tasks(draw, &frozen.field.draw(draw.terms.method, draw.mix().expect("a seed")))
    })
}

/// How many tasks are done, and how many seats were withheld.
fn progress(rows: &Rows) -> (usize, usize) {
    rows.head.draw.as_ref().and_then(|draw| draw.run.as_ref()).map_or((0, 0), |run| (run.applied, run.withheld))
}

/// The numbers and seats that a step gave are those of the tasks that it counted as done, less the seats it withheld.
pub(super) fn check_result_is_applied_once(before: &Rows, after: &Rows) {
    if before.earlier_draws.len() != after.earlier_draws.len() {
        return assert_eq!(progress(after), (0, 0), "a new draw begins with nothing done");
    }
    let ((from, withheld_before), (until, withheld)) = (progress(before), progress(after));
    let done = after.head.draw.as_deref().filter(|_| from != until).map(|draw| tasks(draw)[from..until].to_vec());
    let (mut numbers, mut seats) = (Vec::<(EntryId, u32)>::new(), Vec::<(PersonId, &[PoolId])>::new());
    for task in done.iter().flatten() {
        match task {
            Task::Number { entry, number } => numbers.push((*entry, *number)),
            Task::Offer { entry, pools } => seats.push((after.entries[entry].person, pools)),
            Task::Enroll { person, seats: picks, .. } => {
                seats.extend(picks.iter().map(|pick| (*person, &pick.pools[..])));
            }
            Task::Queue { .. } | Task::Publish | Task::Tell(_) | Task::Finish => {}
        }
    }

    let events = &after.events[before.events.len()..];
    let numbered = events.iter().filter(|event| event.kind == EventKind::Drawn);
    assert_eq!(Vec::from_iter(numbered.filter_map(|event| event.entry.zip(event.facts.place))), numbers);
    for grant in events.iter().filter(|event| !event.facts.granted.is_empty()) {
        let is_held = before.head.settings.awaiting_draw && after.head.settings.awaiting_draw;
        let is_automatic = matches!(grant.reason, Some(Reason::NextInLine | Reason::WalkIn | Reason::Drip));
        assert!(!(is_held && is_automatic), "the line moved before the draw: {grant:?}");
        if grant.reason == Some(Reason::Draw) {
            let given = (after.entries[&grant.entry.expect("an entry")].person, &grant.facts.granted[..]);
            let won = seats.iter().position(|seat| *seat == given);
            seats.remove(won.unwrap_or_else(|| panic!("nobody won {grant:?}")));
        }
    }
    assert_eq!(seats.len(), withheld - withheld_before, "seats that were won and not given: {seats:?}");
}
