//! Who may take what, worked out from rows by brute force.

use std::collections::BTreeSet;

use jiff::civil::date;
use seatline_core::{
    CreditValue, Day, Entry, Grade, Meeting, PoolId, PoolSpec, Record, RefusalCode, Rule, Status, Student, Time,
};

use super::gives_way_to;
use crate::rows::Rows;

/// Each text, and what it means: one from every group. `D+` is D with at least a B.
pub const REQUIREMENTS: [(&str, &[&[&str]]); 8] = [
    ("D with a grade of B or better", &[&["D+"]]),
    ("B or permission of the instructor", &[&["B", "permission"]]),
    ("A", &[&["A"]]),
    ("B", &[&["B"]]),
    ("C or D", &[&["C", "D"]]),
    ("(A or B) and D", &[&["A", "B"], &["D"]]),
    ("A and B or C", &[]),
    ("Consent of the chair", &[]),
];

impl Rows {
    fn is_met(&self, text: Option<&String>, has: impl Fn(&str) -> bool) -> bool {
        let text = text.map(|text| self.head.settings.settled.get(text).unwrap_or(text));
        let meaning = REQUIREMENTS.iter().find(|(known, _)| text.is_some_and(|text| text == known));
        meaning.is_none_or(|(_, groups)| groups.iter().all(|group| group.iter().any(|course| has(course))))
    }

    /// Whether they are two of a student's entries of which only one can have its seats.
    pub(super) fn are_alternatives(&self, one: &Entry, other: &Entry) -> bool {
        let parts = |entry: &Entry| {
            BTreeSet::from_iter(
                entry.pools().iter().map(|pool| (&self.spec(*pool).course, &self.spec(*pool).component)),
            )
        };
        let is_its_swap = one.replaces == Some(other.id) || other.replaces == Some(one.id);
        one.person == other.person
            && one.id != other.id
            && !is_its_swap
            && (one.replaces.is_some() && one.replaces == other.replaces
                || parts(one) == parts(other)
                || one.pools().iter().any(|pool| other.pools().contains(pool)))
    }

    pub(super) fn now(&self) -> Time {
        self.progress.as_of.expect("a batch")
    }

    pub(super) fn student(&self, entry: &Entry) -> &Student {
        self.people[&entry.person].student.as_ref().expect("a student")
    }

    pub(super) fn lifts(&self, entry: &Entry, rule: Rule, pools: &[PoolId]) -> bool {
        let scopes: Vec<_> = pools.iter().copied().map(Some).chain([None]).collect();
        self.student(entry).account.overrides.iter().any(|lifted| lifted.rule == rule && scopes.contains(&lifted.pool))
    }

    fn spec(&self, pool: PoolId) -> &PoolSpec {
        &self.pools[&pool].spec
    }

    fn others<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        self.live_entries()
            .filter(|other| other.person == entry.person && other.id != entry.id && !gives_way_to(other, entry))
    }

    pub(super) fn may_queue(&self, entry: &Entry) -> bool {
        let own = self.live_entries().filter(|other| other.person == entry.person && other.id != entry.id);
        let lines = own.filter(|other| other.status == Status::Waiting && entry.replaces != Some(other.id)).count();
        self.head.settings.max_lines.is_none_or(|most| lines < most.into())
            || self.lifts(entry, Rule::LineLimit, entry.pools())
    }

    pub(super) fn is_late_to_drop(&self, entry: &Entry, pool: PoolId) -> bool {
        let deadline = self.spec(pool).drop_deadline.or(self.head.settings.drop_deadline);
        deadline.is_some_and(|deadline| deadline <= self.now()) && !self.lifts(entry, Rule::Deadline, &[pool])
    }

    fn worth(&self, entry: &Entry) -> u32 {
        let bounds = entry.pools().iter().filter_map(|pool| self.spec(*pool).credits).map(|credits| match credits {
            CreditValue::Fixed(credits) => (credits.hundredths(), credits.hundredths()),
            CreditValue::Variable { min, max } => (min.hundredths(), max.hundredths()),
        });
        let (least, most) = bounds.fold((0, 0), |sum, bounds| (sum.0 + bounds.0, sum.1 + bounds.1));
        entry.ask.credits.map_or(least, |chosen| chosen.hundredths().clamp(least, most))
    }

    /// Walks February day by day, since the dice put every date in it.
    fn meet_at_once(&self, ours: &Meeting, theirs: &Meeting) -> bool {
        let settings = &self.head.settings;
        let is_on = |meeting: &Meeting, day: i8| {
            let (today, weekday) = (date(2027, 2, day), Day::ALL[(day as usize - 1) % 7]);
            meeting.days.contains(&weekday)
                && meeting.from.or(settings.classes_from).is_none_or(|from| from <= today)
                && meeting.until.or(settings.classes_until).is_none_or(|until| today <= until)
        };
        ours.start < theirs.end && theirs.start < ours.end && (1..=28).any(|day| is_on(ours, day) && is_on(theirs, day))
    }

    fn may_begin(&self, record: &Record) -> bool {
        let settings = &self.head.settings;
        let of_groups = record.groups.iter().filter_map(|group| settings.windows.get(group)).min().copied();
        if let Some(opening) = record.opens_at.or(of_groups).or(settings.opens_at) {
            return opening <= self.now();
        }
        let roster: Vec<_> = self.people.values().filter_map(|person| person.student.as_ref()).collect();
        let own_times: Vec<_> =
            roster.iter().filter(|it| !it.account.withdrawn).filter_map(|it| it.record.opens_at).collect();
        let goes_by_windows = !settings.windows.is_empty() || own_times.len() > roster.len() - own_times.len();
        let have_all_begun = settings.windows.values().chain(&own_times).all(|time| *time <= self.now());
        !settings.needs_opening && (!goes_by_windows || have_all_begun)
    }

    /// The rules that seating this entry would break.
    pub(super) fn broken_rules(&self, entry: &Entry) -> BTreeSet<RefusalCode> {
        let (settings, record, pools) = (&self.head.settings, &self.student(entry).record, entry.ask.choice.pools());
        let old = entry.replaces.map(|old| &self.entries[&old]).filter(|old| old.status.holds_seats());
        let had = old.map_or(&[][..], |old| &old.granted);
        let seated: Vec<_> = self.others(entry).filter(|other| other.status.holds_seats()).collect();
        let with = |pools: &[PoolId]| -> Vec<_> {
            seated.iter().flat_map(|other| &other.granted).chain(pools).copied().collect()
        };
        let (before, after) = (with(had), with(pools));
        let gained: Vec<_> = pools.iter().copied().filter(|pool| !had.contains(pool)).collect();
        let adds_credits = self.worth(entry) > old.map_or(0, |old| self.worth(old));
        let advice = &self.student(entry).account.advice;
        let has_passed = |course: &str, least: Option<Grade>| {
            record.completed.iter().any(|own| own == course)
                && record.grades.get(course).is_none_or(|grade| Some(*grade) >= least)
        };
        let has = |pool: PoolId, term: &str| match term.trim_end_matches('+') {
            "permission" => self.lifts(entry, Rule::Permission, &[pool]),
            course => {
                has_passed(course, term.ends_with('+').then_some(Grade::B))
                    || record.in_progress.iter().any(|own| own == course)
            }
        };

        let mut broken = BTreeSet::new();
        let mut check = |rule: Rule, pools: &[PoolId], is_broken: bool| {
            if is_broken && !self.lifts(entry, rule, pools) {
                broken.insert(rule.as_str().parse().expect("a code"));
            }
        };
        if adds_credits || !gained.is_empty() {
            check(Rule::NotOpen, pools, !self.may_begin(record));
            let is_approved =
                if gained.is_empty() { pools } else { &gained }.iter().all(|pool| advice.approved.contains(pool));
            let is_lifted = |hold: &String| advice.lifted_holds.contains(hold) || hold == "advising" && is_approved;
            check(Rule::Hold, pools, !record.holds.iter().all(is_lifted));
        }
        let total = self.worth(entry) + seated.iter().map(|other| self.worth(other)).sum::<u32>();
        let limit =
            record.max_credits.or(settings.max_credits).map(|usual| usual.max(advice.overload.unwrap_or(usual)));
        check(Rule::CreditLimit, pools, adds_credits && limit.is_some_and(|limit| total > limit.hundredths()));
        for &pool in had.iter().filter(|pool| !pools.contains(pool)) {
            check(Rule::Deadline, &[pool], self.is_late_to_drop(entry, pool));
        }
        for &pool in pools.iter().filter(|pool| adds_credits || gained.contains(pool)) {
            let deadline = self.spec(pool).add_deadline.or(settings.add_deadline);
            check(Rule::Deadline, &[pool], deadline.is_some_and(|deadline| deadline <= self.now()));
        }
        for &pool in &gained {
            let spec = self.spec(pool);
            let is_member = spec.restricted_to.iter().any(|group| record.groups.contains(group));
            check(Rule::Restricted, &[pool], !spec.restricted_to.is_empty() && !is_member);
            check(Rule::Permission, &[pool], spec.permission_required);
            check(Rule::Prerequisite, &[pool], !self.is_met(spec.prerequisites.as_ref(), |term| has(pool, term)));
            let is_done = spec.course.as_ref().is_some_and(|course| has_passed(course, settings.repeat_below));
            check(Rule::Repeat, &[pool], settings.refuse_repeats && !spec.repeatable && is_done);
            for &other in after.iter().filter(|other| **other != pool) {
                let clashes = |ours| self.spec(other).meetings.iter().any(|theirs| self.meet_at_once(ours, theirs));
                check(Rule::TimeConflict, &[pool, other], spec.meetings.iter().any(clashes));
            }
        }
        for &pool in &after {
            let spec = self.spec(pool);
            let is_lost = |has: &dyn Fn(&[PoolId]) -> bool| !has(&after) && (gained.contains(&pool) || has(&before));
            let holds = |schedule: &[PoolId], course: &str| {
                schedule.iter().any(|other| self.spec(*other).course.as_deref() == Some(course))
            };
            let has_corequisites = |schedule: &[PoolId]| {
                self.is_met(spec.corequisites.as_ref(), |term| {
                    has(pool, term) || holds(schedule, term.trim_end_matches('+'))
                })
            };
            check(Rule::Corequisite, &[pool], is_lost(&has_corequisites));
            for linked in &spec.linked_to {
                // A code begins with its course and its component.
                let will_do = |other: &PoolId| {
                    spec.linked_to.contains(&self.spec(*other).code) && self.spec(*other).code[..2] == linked[..2]
                };
                check(Rule::Bundle, &[pool], is_lost(&|schedule| schedule.iter().any(will_do)));
            }
            for component in &spec.bundle {
                let is_it =
                    |other: &PoolSpec| other.course == spec.course && other.component.as_ref() == Some(component);
                check(
                    Rule::Bundle,
                    &[pool],
                    is_lost(&|schedule| schedule.iter().any(|other| is_it(self.spec(*other)))),
                );
            }
        }
        if self.student(entry).account.withdrawn && (adds_credits || !gained.is_empty()) {
            broken.insert(RefusalCode::Hold);
        }
        if self.live_entries().any(|other| other.status == Status::Invited && self.are_alternatives(entry, other)) {
            broken.insert(RefusalCode::BetterChoice);
        }
        if gained.iter().any(|pool| self.chain(*pool).any(|cap| cap.spec.cancelled)) {
            broken.insert(RefusalCode::Cancelled);
        }
        broken
    }
}
