//! The rules about who may take a seat, as opposed to whether there is one.
//!
//! A student, staff, an import and the line itself all ask the same [`Applicant`]. Only what a change adds is held
//! against it, so a rule that is made later takes no seat away and does not stand in the way of an unrelated change.

mod clash;
mod explain;
mod requirement;

use smallvec::SmallVec;

pub use self::clash::Clash;
pub(crate) use self::requirement::spelling;
pub use self::requirement::{Doubt, Requirement, is_same_course};
use crate::course::Credits;
use crate::entry::Entry;
use crate::id::{PersonId, PoolId};
use crate::list::{List, Requisite};
use crate::person::Student;
use crate::pool::PoolSpec;
use crate::refusal::Refusal;
use crate::settings::Settings;
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

words! {
    /// A rule that staff can override. Each has the name of the code that it refuses with.
    pub enum Rule {
        /// The student's registration window.
        NotOpen = "not_open",
        /// The add and drop deadlines.
        Deadline = "deadline",
        Hold = "hold",
        Restricted = "restricted",
        Permission = "permission",
        Prerequisite = "prerequisite",
        Corequisite = "corequisite",
        Bundle = "bundle",
        TimeConflict = "time_conflict",
        CreditLimit = "credit_limit",
        LineLimit = "line_limit",
        /// Capacity, and seats that are reserved for others.
        Full = "full",
    }
}

/// One way in which a change would break a rule. It costs nothing to make; its facts come later, if they are needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    NotOpen(Time),
    /// The registrar has yet to say when the student may begin.
    NoOpening,
    Cancelled(PoolId),
    AddDeadline(PoolId, Time),
    DropDeadline(PoolId, Time),
    Hold,
    Withdrawn,
    Restricted(PoolId),
    Permission(PoolId),
    Prerequisite(PoolId),
    Corequisite(PoolId),
    /// The pool lacks the component at this index of its `bundle`.
    Bundle(PoolId, usize),
    Clash(PoolId, PoolId, Clash),
    CreditLimit {
        total: Credits,
        limit: Credits,
    },
    LineLimit(u16),
    /// The person has a seat or an offer in this pool, which they ranked higher.
    Outranked(PoolId),
}

impl Breach {
    /// Whether it is about the moment of asking, and says nothing against a seat that is already held.
    pub fn is_about_timing(self) -> bool {
        matches!(self, Self::NotOpen(_) | Self::NoOpening | Self::AddDeadline(..) | Self::DropDeadline(..))
    }

    /// Whether it only makes the line pass an entry over. It bars neither asking, nor taking up an offer already made.
    pub fn is_about_rank(self) -> bool {
        matches!(self, Self::Outranked(_))
    }
}

impl Settings {
    /// A student's own time, or else the earliest of their groups' windows.
    pub fn window_for(&self, student: &Student) -> Option<Time> {
        let of_groups = || self.windows.iter().filter(|(group, _)| student.is_in(group)).map(|(_, time)| *time).min();
        student.record.opens_at.or_else(of_groups)
    }

    /// Their window, or else the general opening. [`List::opening_for`] also covers a student who has neither.
    pub(crate) fn opening_for(&self, student: &Student) -> Option<Time> {
        self.window_for(student).or(self.opens_at)
    }

    pub fn credit_limit_for(&self, student: Option<&Student>) -> Option<Credits> {
        student.and_then(|student| student.record.max_credits).or(self.max_credits)
    }
}

type Schedule = SmallVec<[PoolId; 24]>;

/// A person as the rules see them. Someone who is not on the roster has an empty record.
pub(crate) struct Applicant<'a> {
    /// Read for its settings and its pools' descriptions, never for its counters.
    list: &'a List,
    now: Time,
    student: Option<&'a Student>,
    live: SmallVec<[&'a Entry; 16]>,
}

impl List {
    pub(crate) fn applicant(&self, person: PersonId, now: Time) -> Applicant<'_> {
        Applicant::new(self, now, self.student_of(person), self.entries_of(person).map(|entry| &**entry))
    }

    /// Why an entry cannot be cancelled, if it cannot.
    pub fn objections_to_leaving(&self, entry: &Entry, now: Time) -> Vec<Refusal> {
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.leaving(entry))
    }
}

impl<'a> Applicant<'a> {
    pub fn new(list: &'a List, now: Time, student: Option<&'a Student>, live: impl Iterator<Item = &'a Entry>) -> Self {
        Self { list, now, student, live: live.collect() }
    }

    /// What stands against the entry having seats in these pools, in place of those of any entry that it replaces.
    pub fn taking(&self, entry: &Entry, pools: &[PoolId]) -> Vec<Breach> {
        let old = self.seated().find(|other| Some(other.id) == entry.replaces);
        let others = || self.seated().filter(|other| other.id != entry.id && !entry.supersedes(other));
        let had: &[PoolId] = old.map_or(&[], |old| &old.granted);
        let gained: Schedule = pools.iter().copied().filter(|pool| !had.contains(pool)).collect();
        let kept: Schedule = others().flat_map(|other| other.granted.iter().copied()).collect();
        let (before, after) = (joined(&kept, had), joined(&kept, pools));
        let credits = self.list.credits_in(pools, entry.ask.credits);
        let adds_credits = credits > old.map(|old| self.list.credits_of(old)).unwrap_or_default();

        let better = others().find(|other| self.list.settings().ranks_above(other, entry));
        let mut breaches =
            Vec::from_iter(better.and_then(|better| better.granted.first().copied()).map(Breach::Outranked));
        if old.is_none() || !gained.is_empty() || adds_credits {
            breaches.extend(self.window(pools).into_iter().chain(self.hold(pools)));
        }
        for pool in pools {
            breaches.extend(self.add_deadline(*pool).filter(|_| adds_credits || gained.contains(pool)));
        }
        for (index, pool) in gained.iter().enumerate() {
            breaches.extend(self.entrance(*pool));
            let rest = after.iter().filter(|other| !gained[index..].contains(other));
            breaches.extend(rest.filter_map(|other| self.clash(*pool, *other)));
        }
        breaches.extend(had.iter().filter(|pool| !pools.contains(pool)).filter_map(|pool| self.drop_deadline(*pool)));
        breaches.extend(gained.iter().flat_map(|pool| self.lacks(*pool, &after)));
        if !had.is_empty() {
            let staying = after.iter().filter(|pool| !gained.contains(pool));
            breaches.extend(staying.flat_map(|pool| self.loses(*pool, &before, &after)));
        }
        if adds_credits && let Some(limit) = self.list.settings().credit_limit_for(self.student) {
            let total = others().map(|other| self.list.credits_of(other)).chain([credits]).sum();
            let breach = Breach::CreditLimit { total, limit };
            breaches.extend(self.unless_waived(total > limit, Rule::CreditLimit, pools, breach));
        }
        breaches
    }

    /// What stands against giving up an entry. A line or an offer can always be left.
    pub fn leaving(&self, entry: &Entry) -> Vec<Breach> {
        if entry.status != Status::Joined {
            return Vec::new();
        }
        let without = |left_out: &Entry| -> Schedule {
            let others = self.seated().filter(|other| other.id != left_out.id);
            others.flat_map(|other| other.granted.iter().copied()).collect()
        };
        let after = without(entry);
        let before = joined(&after, &entry.granted);
        let losses = |needy: &Entry, after: &[PoolId]| -> Vec<Breach> {
            needy.granted.iter().flat_map(|pool| self.loses(*pool, &before, after)).collect()
        };
        // Of two entries that need each other, one has to be allowed to go first.
        let stranded = self.seated().filter(|other| other.id != entry.id).flat_map(|other| {
            Some(losses(other, &after))
                .filter(|lost| !lost.is_empty() && losses(entry, &without(other)).is_empty())
                .unwrap_or_default()
        });
        entry.granted.iter().filter_map(|pool| self.drop_deadline(*pool)).chain(stranded).collect()
    }

    /// What stands against one more place in a line.
    pub fn queueing(&self, entry: &Entry) -> Option<Breach> {
        let limit = self.list.settings().max_lines?;
        let lines =
            self.live.iter().filter(|other| other.status == Status::Waiting && !entry.supersedes(other)).count();
        self.unless_waived(lines >= limit.into(), Rule::LineLimit, entry.ask.choice.pools(), Breach::LineLimit(limit))
    }

    fn seated(&self) -> impl Iterator<Item = &'a Entry> {
        self.live.iter().copied().filter(|entry| entry.status.holds_seats())
    }

    fn spec(&self, pool: PoolId) -> &'a PoolSpec {
        &self.list.pool(pool).spec
    }

    fn unless_waived(&self, is_broken: bool, rule: Rule, pools: &[PoolId], breach: Breach) -> Option<Breach> {
        (is_broken && !self.student.is_some_and(|student| student.account.waives(rule, pools))).then_some(breach)
    }

    fn window(&self, pools: &[PoolId]) -> Option<Breach> {
        let student = self.student?;
        let Some(opening) = self.list.opening_for(student) else {
            return self.unless_waived(self.list.awaits_opening(student), Rule::NotOpen, pools, Breach::NoOpening);
        };
        self.unless_waived(self.now < opening, Rule::NotOpen, pools, Breach::NotOpen(opening))
    }

    fn hold(&self, pools: &[PoolId]) -> Option<Breach> {
        if self.student?.account.withdrawn {
            return Some(Breach::Withdrawn);
        }
        self.unless_waived(!self.student?.record.holds.is_empty(), Rule::Hold, pools, Breach::Hold)
    }

    fn add_deadline(&self, pool: PoolId) -> Option<Breach> {
        let deadline = self.spec(pool).add_deadline.or(self.list.settings().add_deadline)?;
        self.unless_waived(self.now >= deadline, Rule::Deadline, &[pool], Breach::AddDeadline(pool, deadline))
    }

    fn drop_deadline(&self, pool: PoolId) -> Option<Breach> {
        let deadline = self.spec(pool).drop_deadline.or(self.list.settings().drop_deadline)?;
        self.unless_waived(self.now >= deadline, Rule::Deadline, &[pool], Breach::DropDeadline(pool, deadline))
    }

    /// What a pool asks of whoever enters it, whatever else they take.
    fn entrance(&self, pool: PoolId) -> impl Iterator<Item = Breach> {
        let spec = self.spec(pool);
        let is_member = |group: &String| self.student.is_some_and(|student| student.is_in(group));
        let is_outsider = !spec.restricted_to.is_empty() && !spec.restricted_to.iter().any(is_member);
        let prerequisites = self.list.requirement(pool, Requisite::Prerequisites);
        let is_unready = prerequisites.is_some_and(|needs| !needs.is_met(&|course| self.has_taken(course)));
        [
            self.list.is_cancelled(pool).then_some(Breach::Cancelled(pool)),
            self.unless_waived(is_outsider, Rule::Restricted, &[pool], Breach::Restricted(pool)),
            self.unless_waived(spec.permission_required, Rule::Permission, &[pool], Breach::Permission(pool)),
            self.unless_waived(is_unready, Rule::Prerequisite, &[pool], Breach::Prerequisite(pool)),
        ]
        .into_iter()
        .flatten()
    }

    /// A course in progress counts until its grade arrives.
    fn has_taken(&self, course: &str) -> bool {
        self.student.is_some_and(|Student { record, .. }| {
            let taken = || record.completed.iter().chain(&record.in_progress);
            self.list.any_name_of(course, |name| taken().any(|taken| is_same_course(taken, name)))
        })
    }

    pub fn clash(&self, pool: PoolId, other: PoolId) -> Option<Breach> {
        let clash = self.list.settings().clash(self.spec(pool), self.spec(other)).filter(|_| pool != other)?;
        self.unless_waived(true, Rule::TimeConflict, &[pool, other], Breach::Clash(pool, other, clash))
    }

    /// What a pool needs beside it that this schedule does not have.
    pub fn lacks(&self, pool: PoolId, schedule: &[PoolId]) -> impl Iterator<Item = Breach> {
        let (spec, sections) = (self.spec(pool), || schedule.iter().map(|pool| self.spec(*pool)));
        let has_course = |course: &str| {
            let is_scheduled = |name: &str| sections().any(|other| is_same_course(other.course_name(), name));
            self.has_taken(course) || self.list.any_name_of(course, is_scheduled)
        };
        let corequisites = self.list.requirement(pool, Requisite::Corequisites);
        let is_alone = corequisites.is_some_and(|needs| !needs.is_met(&has_course));
        let unbundled = spec.bundle.iter().enumerate().filter_map(move |(index, component)| {
            let is_missing = !schedule.iter().any(|other| self.spec(*other).is_component_of(spec, component));
            self.unless_waived(is_missing, Rule::Bundle, &[pool], Breach::Bundle(pool, index))
        });
        unbundled.chain(self.unless_waived(is_alone, Rule::Corequisite, &[pool], Breach::Corequisite(pool)))
    }

    /// What a pool needs beside it that one schedule has and the next does not.
    fn loses(&self, pool: PoolId, before: &[PoolId], after: &[PoolId]) -> impl Iterator<Item = Breach> {
        self.lacks(pool, after).filter(move |lack| !self.lacks(pool, before).any(|earlier| earlier == *lack))
    }
}

fn joined(first: &[PoolId], second: &[PoolId]) -> Schedule {
    first.iter().chain(second).copied().collect()
}
