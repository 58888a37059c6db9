//! The planner's questions, put to the rules that enroll.

use std::cell::Cell;

use super::Wishes;
use crate::course::Credits;
use crate::entry::Entry;
use crate::id::{EntryId, PersonId, PoolId};
use crate::list::List;
use crate::petition::PetitionState;
use crate::pool::PoolSpec;
use crate::refusal::Refusal;
use crate::rules::{Applicant, Breach, Rule, is_same_course};
use crate::status::Status;
use crate::time::Time;

/// A step is about one look at a choice.
pub(super) const STEPS: usize = 500_000;
const STEPS_TO_VET: usize = 60;

pub(super) struct Judge<'a> {
    pub list: &'a List,
    pub wishes: &'a Wishes,
    pub rules: Applicant<'a>,
    pub held: Vec<PoolId>,
    /// Then two sections of a course that meet at the same times may still not do for each other.
    pub has_links_across_courses: bool,
    student: PersonId,
    now: Time,
    steps_left: Cell<usize>,
}

impl<'a> Judge<'a> {
    pub fn new(list: &'a List, student: PersonId, wishes: &'a Wishes, now: Time) -> Self {
        // Deadlines are judged as they will stand once the student may begin.
        let now =
            list.student_of(student).and_then(|own| list.opening_for(own)).map_or(now, |opening| opening.max(now));
        let held = list.entries_of(student).flat_map(|entry| entry.granted.iter().copied()).collect();
        let wanted = wishes.courses.iter().flat_map(|course| list.sections_of(course)).map(|pool| pool.id);
        let has_links_across_courses = (wanted.filter(|pool| list.brief(*pool).has_companions))
            .any(|pool| list.links(pool).iter().any(|others| !are_of_one_course(list, pool, others[0])));
        Self {
            list,
            wishes,
            rules: list.applicant(student, now),
            held,
            has_links_across_courses,
            student,
            now,
            steps_left: STEPS.into(),
        }
    }

    /// False once there are none left.
    pub fn take_steps(&self, count: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(count));
        self.has_steps_left()
    }

    pub fn has_steps_left(&self) -> bool {
        self.steps_left.get() > 0
    }

    pub fn allow_steps(&self, count: usize) {
        self.steps_left.set(count);
    }

    pub fn spec(&self, pool: PoolId) -> &'a PoolSpec {
        &self.list.pool(pool).spec
    }

    pub fn holds(&self, course: &str) -> bool {
        let is_held = |pool: PoolId| self.held.iter().any(|held| *held == pool || self.list.are_beside(*held, pool));
        !self.held.is_empty() && self.list.sections_of(course).any(|section| is_held(section.id))
    }

    pub fn credits_held(&self) -> Credits {
        let seated = self.list.entries_of(self.student).filter(|entry| entry.status.holds_seats());
        seated.map(|entry| self.list.credits_of(entry)).sum()
    }

    /// `None` also where an override may let a plan past it.
    pub fn credit_limit(&self) -> Option<Credits> {
        let student = self.list.student_of(self.student);
        let is_firm =
            student.is_none_or(|it| it.account.overrides.iter().all(|lifted| lifted.rule != Rule::CreditLimit));
        self.list.settings().credit_limit_for(student).filter(|_| is_firm)
    }

    pub fn has_override_in(&self, pool: PoolId) -> bool {
        self.list
            .student_of(self.student)
            .is_some_and(|it| it.account.overrides.iter().any(|own| own.pool == Some(pool)))
    }

    pub fn request(&self, pools: &[PoolId]) -> Entry {
        self.list.sketch_for(self.student, pools, None, self.now)
    }

    /// What stands against a section whatever else is planned.
    pub fn against(&self, pool: PoolId) -> Vec<Breach> {
        self.take_steps(STEPS_TO_VET);
        let mut breaches = self.rules.taking(&self.request(&[pool]), &[pool]);
        let is_of_the_whole =
            |it: &Breach| matches!(it, Breach::Bundle(..) | Breach::Link(..) | Breach::Corequisite(_));
        breaches.retain(|breach| !is_of_the_whole(breach) && !is_against_every_plan(breach));
        breaches
    }

    /// Whether the student has said that they will ask their way past it, and can.
    pub fn is_assumed(&self, breach: &Breach) -> bool {
        let (Breach::Permission(pool) | Breach::Prerequisite(pool) | Breach::Restricted(pool) | Breach::Repeat(pool)) =
            *breach
        else {
            return false;
        };
        let can_be_asked = |(rule, pool)| {
            let mut own = self.list.student_of(self.student).into_iter().flat_map(|it| &it.account.petitions);
            self.list.settings().deciders.contains_key(&rule)
                && !own.any(|it| (it.rule, it.pool, it.state) == (rule, pool, PetitionState::Denied))
        };
        self.wishes.assume_approval && self.rules.waiver(*breach, pool).is_some_and(can_be_asked)
    }

    /// Whether a student who finds these sections full can wait for them.
    pub fn can_wait_for(&self, request: &Entry) -> bool {
        let has_room = |pool: &PoolId| {
            self.spec(*pool).line_capacity.is_none_or(|most| self.list.counts(*pool).waiting < most as usize)
        };
        !self.wishes.open_only && (request.pools().iter().all(has_room) || self.is_waiting_for(request))
    }

    fn is_waiting_for(&self, request: &Entry) -> bool {
        self.list.entries_of(self.student).any(|own| own.ask.choice.is_same_as(&request.ask.choice))
    }

    /// Whether the student waits for something that these sections cannot be asked for beside.
    pub fn is_shut_out(&self, request: &Entry) -> bool {
        !self.is_waiting_for(request) && self.list.rival_of(request).is_some()
    }

    /// What submitting these sections as a cart would be refused for: now, or once each line had given its seat.
    pub fn refusals(&self, pools: &[PoolId]) -> Vec<Refusal> {
        self.take_steps(STEPS_TO_VET * (2 + 2 * pools.len()));
        let requests = Vec::from_iter(self.list.bundles(pools).iter().map(|bundle| self.request(bundle)));
        let is_full =
            Vec::from_iter(requests.iter().map(|request| !self.list.can_seat(request, request.pools(), None)));
        let once_seated = self.first_refused(&requests, |_| false);
        if once_seated.is_empty() && is_full.contains(&true) {
            return self.first_refused(&requests, |index| is_full[index]);
        }
        once_seated
    }

    fn first_refused(&self, requests: &[Entry], waits: impl Fn(usize) -> bool) -> Vec<Refusal> {
        let mut placed: Vec<Entry> = Vec::new();
        for (index, request) in requests.iter().enumerate() {
            let entry = Entry { id: EntryId::from_index(request.id.index() + index), ..request.clone() };
            let live = self.list.entries_of(self.student).map(|own| &**own).chain(&placed);
            let rules = Applicant::new(self.list, self.now, self.list.student_of(self.student), live);
            let is_new_wait = waits(index) && !self.is_waiting_for(&entry);
            let mut breaches = rules.taking(&entry, entry.pools());
            breaches.extend(rules.queueing(&entry, &[]).filter(|_| is_new_wait));
            breaches.retain(|breach| !is_against_every_plan(breach) && !self.is_assumed(breach));
            if !breaches.is_empty() {
                return rules.explain(breaches);
            }
            drop(rules);
            if is_new_wait {
                placed.push(Entry { status: Status::Waiting, ..entry });
            } else if !waits(index) {
                placed.push(Entry { status: Status::Joined, granted: entry.pools().into(), ..entry });
            }
        }
        Vec::new()
    }
}

fn is_against_every_plan(breach: &Breach) -> bool {
    matches!(breach, Breach::NotOpen(_) | Breach::NoOpening | Breach::Hold) || breach.is_about_rank()
}

pub(super) fn are_of_one_course(list: &List, one: PoolId, other: PoolId) -> bool {
    is_same_course(list.pool(one).spec.course_name(), list.pool(other).spec.course_name())
}
