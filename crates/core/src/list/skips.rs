//! Walking down a lane without asking twice about someone who cannot be served.
//!
//! People who do not qualify keep their places, so thousands may stand ahead of the first who does. A walk remembers
//! how far it got and who on the way met its criteria. The others are skipped from then on, until their own record or
//! entries change, or the rules do.

use std::ops::Bound;

use imbl::{OrdMap, OrdSet};

use super::List;
use super::cache::Cache;
use super::lines::{Lane, LaneKey};
use super::meter::cost;
use crate::entry::{Entry, Order};
use crate::id::{PersonId, PoolId, Seats};
use crate::rules::Rule;
use crate::status::Status;
use crate::time::Time;

/// How many walks, each with different criteria, are remembered for one lane.
const WALKS_KEPT: usize = 16;

/// How many people a batch may find that it has to skip, before it leaves the rest of the walk to the next.
const SKIPS_AT_A_TIME: usize = 10_000;

/// What an entry must meet, beyond qualifying for its pools. None of it depends on how many seats are free.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Criteria {
    /// In a lane that asks by wants, the pools of which it must qualify for one.
    pub any_of: Vec<PoolId>,
    /// It has not passed on those pools.
    pub heed_passes: bool,
    /// The student is in one of these.
    pub groups: Option<Vec<String>>,
    /// It is a swap that gives up a seat under each of these caps.
    pub frees: Vec<PoolId>,
    /// It is not a swap that already sits in this pool.
    pub gains: Option<PoolId>,
}

/// Everyone up to `through` fails the criteria, apart from the `candidates`.
#[derive(Clone, Debug)]
struct Walk {
    criteria: Criteria,
    through: Option<Order>,
    /// Some may have left the lane since.
    candidates: OrdSet<Order>,
    /// When someone was last skipped. A clock that is set back before this may undo a deadline.
    since: Time,
    /// When the first window opens of those who were skipped.
    until: Option<Time>,
    /// Whether anyone was skipped before the last window, which a change to any student's record can move.
    awaits_last_window: bool,
    /// The pools' count of openings, if anyone was skipped for having passed.
    openings: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Skips {
    walks: Cache<OrdMap<LaneKey, Vec<Walk>>>,
    /// How many batches in a row have ended in the middle of a walk.
    breaks: usize,
}

impl Skips {
    /// After a change to the rules.
    pub fn clear(&mut self) {
        self.walks.get_mut().clear();
    }
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Candidate,
    Passed,
    Barred,
}

impl List {
    /// Visits a lane's entries in order, between two orders and excluding both, until `visit` gives something. It may
    /// leave out any that fail the criteria.
    pub(super) fn find_in_lane<'a, T>(
        &'a self,
        (key, lane): (&LaneKey, &Lane),
        (after, before): (Option<Order>, Option<Order>),
        criteria: impl FnOnce() -> Criteria,
        mut visit: impl FnMut(Order, &'a Entry) -> Option<T>,
    ) -> Option<T> {
        let is_in_reach = |order: &Order| before.is_none_or(|before| *order < before);
        let mut orders = lane.iter(after).take_while(is_in_reach);
        // Most walks end at their first step, and need nothing remembered.
        let first = orders.next()?;
        if let Some(found) = visit(first, self.entry(first.entry)?) {
            return Some(found);
        }
        orders.next()?;

        let mut walk = self.earlier_walk(key, criteria());
        let known = walk.candidates.clone();
        let known = known.range((Bound::Excluded(first), Bound::Unbounded)).copied();
        let mut found = None;
        for order in known.chain(lane.iter(walk.through)).take_while(is_in_reach) {
            let is_new = Some(order) > walk.through;
            let entry = self.entry(order.entry).filter(|_| is_new || lane.contains(order));
            walk.through = walk.through.max(Some(order));
            let Some(entry) = entry.filter(|entry| self.is_candidate(entry, key, &mut walk)) else {
                if !is_new {
                    walk.candidates.remove(&order);
                }
                if self.take_skip() {
                    continue;
                }
                break;
            };
            if is_new {
                walk.candidates.insert(order);
            }
            if order > first {
                found = visit(order, entry);
                if found.is_some() {
                    break;
                }
            }
        }
        self.remember_walk(key, walk);
        found
    }

    fn earlier_walk(&self, key: &LaneKey, criteria: Criteria) -> Walk {
        let still_holds = |walk: &&Walk| {
            walk.criteria == criteria
                && walk.since <= self.as_of
                && walk.until.is_none_or(|until| self.as_of < until)
                && (!walk.awaits_last_window || self.is_before_last_window())
                && walk.openings.is_none_or(|openings| openings == self.openings_for(key, &criteria))
        };
        let earlier = self.skips.walks.lock().get(key).and_then(|walks| walks.iter().find(still_holds).cloned());
        earlier.unwrap_or_else(|| Walk {
            criteria,
            through: None,
            candidates: OrdSet::new(),
            since: Time::EARLIEST,
            until: None,
            awaits_last_window: false,
            openings: None,
        })
    }

    fn remember_walk(&self, key: &LaneKey, walk: Walk) {
        let mut lanes = self.skips.walks.lock();
        let walks = lanes.entry(key.clone()).or_default();
        walks.retain(|other| other.criteria != walk.criteria);
        walks.truncate(WALKS_KEPT - 1);
        walks.insert(0, walk);
    }

    fn is_before_last_window(&self) -> bool {
        self.last_window().is_some_and(|window| self.as_of < window)
    }

    fn openings_for(&self, key: &LaneKey, criteria: &Criteria) -> u32 {
        let pools = key.ask.choice.pools().iter().chain(&criteria.any_of);
        pools.fold(0, |sum, pool| sum.wrapping_add(self.pass_on(*pool).openings))
    }

    /// If it is not, the walk notes for how long that will hold.
    fn is_candidate(&self, entry: &Entry, key: &LaneKey, walk: &mut Walk) -> bool {
        self.charge(cost::LOOK);
        let verdict = self.judge(entry, &walk.criteria);
        if verdict == Verdict::Candidate {
            return true;
        }
        if verdict == Verdict::Passed && walk.openings.is_none() {
            walk.openings = Some(self.openings_for(key, &walk.criteria));
        }
        let opening = self.student_of(entry.person).and_then(|student| self.settings().opening_for(student));
        walk.until = opening.filter(|opening| *opening > self.as_of).into_iter().chain(walk.until).min();
        walk.awaits_last_window |= self.is_before_last_window();
        walk.since = self.as_of;
        false
    }

    fn judge(&self, entry: &Entry, criteria: &Criteria) -> Verdict {
        let (student, replaced) = (self.student_of(entry.person), self.replaced_by(entry));
        // Criteria are drawn from which seats are free, and that does not bind someone who is let into a full pool.
        if student.is_some_and(|student| student.account.overrides.iter().any(|lifted| lifted.rule == Rule::Full)) {
            return Verdict::Candidate;
        }
        let is_member = |group: &String| student.is_some_and(|student| student.is_in(group));
        if criteria.groups.as_ref().is_some_and(|groups| !groups.iter().any(is_member))
            || criteria.frees.iter().any(|cap| self.freed_in(self.pool(*cap), replaced) == Seats::NONE)
            || criteria.gains.is_some_and(|pool| replaced.is_some_and(|old| old.granted.contains(&pool)))
        {
            return Verdict::Barred;
        }
        let named = Some(entry.ask.choice.pools()).filter(|pools| !pools.is_empty());
        let mut verdict = Verdict::Barred;
        for pools in named.into_iter().chain(criteria.any_of.chunks(1)).filter(|pools| self.qualifies(entry, pools)) {
            if !(criteria.heed_passes && self.has_passed(entry, pools[0])) {
                return Verdict::Candidate;
            }
            verdict = Verdict::Passed;
        }
        verdict
    }

    /// The allowance for [`within_skips`](Self::within_skips). What a walk remembers can expire before it is taken up
    /// again, so after more breaks than the whole list could need, it goes on to the end.
    pub(crate) fn skips_allowed(&self) -> usize {
        let is_getting_on = self.skips.breaks <= 4 * self.total_waiting() / SKIPS_AT_A_TIME;
        if is_getting_on { SKIPS_AT_A_TIME } else { usize::MAX }
    }

    pub(crate) fn note_walks(&mut self, are_finished: bool) {
        self.skips.breaks = if are_finished { 0 } else { self.skips.breaks + 1 };
    }

    /// Has later walks look again at someone whose record or entries have changed.
    pub(super) fn stop_skipping(&mut self, person: PersonId) {
        if self.skips.walks.get_mut().is_empty() {
            return;
        }
        let mut lanes = self.skips.walks.lock();
        for entry in self.entries_of(person).filter(|entry| entry.status == Status::Waiting) {
            let (key, order) = (LaneKey::of(entry), entry.order(self.settings().spots_per_referral));
            for walk in lanes.get_mut(&key).into_iter().flatten().filter(|walk| Some(order) <= walk.through) {
                walk.candidates.insert(order);
            }
        }
    }
}
