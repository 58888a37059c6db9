//! The rules about who may take a seat, as opposed to whether there is one.
//!
//! A student, staff, an import and the line itself all ask the same [`Applicant`]. Only what a change adds is held
//! against it, so a rule that is made later takes no seat away and does not stand in the way of an unrelated change.

mod clash;
mod companions;
mod entrance;
mod explain;
mod requirement;
mod waivers;
mod wording;

use smallvec::SmallVec;

pub use self::clash::Clash;
pub(crate) use self::requirement::{Credentials, spelling};
pub use self::requirement::{Doubt, Requirement, is_same_course};
use crate::course::Credits;
use crate::entry::Entry;
use crate::id::{EntryId, PersonId, PoolId};
use crate::list::List;
use crate::person::Student;
use crate::pool::PoolSpec;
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
        /// Taking again a course that has been passed.
        Repeat = "repeat",
        /// Required components, and linked sections.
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
    /// The pool lacks a section from this one of its [links](List::links).
    Link(PoolId, usize),
    Repeat(PoolId),
    Clash(PoolId, PoolId, Clash),
    CreditLimit {
        total: Credits,
        limit: Credits,
    },
    LineLimit(u16),
    /// The person has a seat or an offer in this pool, which they ranked higher.
    Outranked(PoolId),
    /// The student has yet to answer an offer of this pool, which they wait for in place of the other.
    OtherOnOffer(PoolId),
}

impl Breach {
    /// Whether it is about the moment of asking, and says nothing against a seat that is already held.
    pub fn is_about_timing(self) -> bool {
        matches!(self, Self::NotOpen(_) | Self::NoOpening | Self::AddDeadline(..) | Self::DropDeadline(..))
    }

    /// Whether it only makes the line pass an entry over. It bars neither asking, nor taking up an offer already made.
    pub fn is_about_rank(self) -> bool {
        matches!(self, Self::Outranked(_) | Self::OtherOnOffer(_))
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
        let usual = self.usual_credit_limit_for(student)?;
        Some(student.and_then(|student| student.account.advice.overload).map_or(usual, |overload| overload.max(usual)))
    }

    /// Leaving aside any overload.
    pub fn usual_credit_limit_for(&self, student: Option<&Student>) -> Option<Credits> {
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
        breaches.extend(self.other_on_offer(entry));
        if old.is_none() || !gained.is_empty() || adds_credits {
            breaches.extend(self.window(pools).into_iter().chain(self.hold(pools, &gained)));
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

    /// What stands against one more place in a line, once the `displaced` entries have ended.
    pub fn queueing(&self, entry: &Entry, displaced: &[EntryId]) -> Option<Breach> {
        let limit = self.list.settings().max_lines?;
        let stays = |other: &&&Entry| Some(other.id) != entry.replaces && !displaced.contains(&other.id);
        let lines = self.live.iter().filter(|other| other.status == Status::Waiting).filter(stays).count();
        self.unless_waived(lines >= limit.into(), Rule::LineLimit, entry.ask.choice.pools(), Breach::LineLimit(limit))
    }

    fn other_on_offer(&self, entry: &Entry) -> Option<Breach> {
        let mut offers = self.live.iter().filter(|other| other.status == Status::Invited && self.student.is_some());
        let other = offers.find(|other| self.list.are_alternatives(entry, other))?;
        other.pools().first().copied().map(Breach::OtherOnOffer)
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

    /// An adviser who approves a cart lifts advising holds for its sections alone.
    fn hold(&self, pools: &[PoolId], gained: &[PoolId]) -> Option<Breach> {
        let student = self.student?;
        if student.account.withdrawn {
            return Some(Breach::Withdrawn);
        }
        let (new, approved) = (if gained.is_empty() { pools } else { gained }, &student.account.advice.approved);
        let is_approved = || !new.is_empty() && new.iter().all(|pool| approved.contains(pool));
        let is_held = student.holds().any(|hold| !(self.list.settings().is_advising_hold(hold) && is_approved()));
        self.unless_waived(is_held, Rule::Hold, pools, Breach::Hold)
    }

    fn add_deadline(&self, pool: PoolId) -> Option<Breach> {
        let deadline = self.spec(pool).add_deadline.or(self.list.settings().add_deadline)?;
        self.unless_waived(self.now >= deadline, Rule::Deadline, &[pool], Breach::AddDeadline(pool, deadline))
    }

    fn drop_deadline(&self, pool: PoolId) -> Option<Breach> {
        let deadline = self.spec(pool).drop_deadline.or(self.list.settings().drop_deadline)?;
        self.unless_waived(self.now >= deadline, Rule::Deadline, &[pool], Breach::DropDeadline(pool, deadline))
    }

    pub fn clash(&self, pool: PoolId, other: PoolId) -> Option<Breach> {
        let clash = self.list.settings().clash(self.spec(pool), self.spec(other)).filter(|_| pool != other)?;
        self.unless_waived(true, Rule::TimeConflict, &[pool, other], Breach::Clash(pool, other, clash))
    }
}

fn joined(first: &[PoolId], second: &[PoolId]) -> Schedule {
    first.iter().chain(second).copied().collect()
}
