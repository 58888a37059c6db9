//! Noticing which lines a change may have let move.

use std::collections::BTreeSet;

use super::Batch;
use crate::entry::Entry;
use crate::id::{PersonId, PoolId};
use crate::list::cost;
use crate::settings::Fit;
use crate::status::Status;
use crate::time::Time;

impl Batch {
    /// Notes that a pool, or one that shares a cap with it, may now be able to serve its line.
    pub(super) fn wake(&mut self, pool: PoolId) {
        let mut pools = self.list.family_with_lines(pool);
        // A bundle that finds only reserved seats here stops holding up the strict lines of its other pools.
        if self.list.settings().fit == Fit::Strict {
            let lanes = pools.iter().flat_map(|pool| self.list.lanes_of(*pool));
            let named = lanes.flat_map(|(key, _)| key.ask.choice.pools());
            let others = named.filter(|other| pools.binary_search(other).is_err());
            let caps: BTreeSet<_> =
                others.flat_map(|other| self.list.outermost_caps(*other)).map(|cap| cap.id).collect();
            pools.extend(caps.into_iter().flat_map(|cap| self.list.family_with_lines(cap)).collect::<Vec<_>>());
        }
        self.list.unsettled.extend(pools);
    }

    /// Wakes a pool's own line, after a change that frees no seat for any other.
    pub(super) fn wake_alone(&mut self, pool: PoolId) {
        if self.list.lanes_of(pool).next().is_some() {
            self.list.unsettled.insert(pool);
        }
    }

    pub(super) fn wake_after(&mut self, before: &Entry, after: &Entry) {
        if !self.list.settings().grants_automatically() {
            return;
        }
        for pool in before.granted.iter().filter(|pool| !after.granted.contains(pool)) {
            self.wake(*pool);
        }
        if before.ask != after.ask {
            // A party that has shrunk leaves seats, and one that asks for something else may have held up a strict line.
            after.granted.iter().for_each(|pool| self.wake(*pool));
            if before.status == Status::Waiting {
                self.wake_lines_of(before);
            }
        }
        // Under `strict`, any change to who is first, or to what they lack, can let the others through.
        if !before.status.holds_seats() && self.list.settings().fit == Fit::Strict {
            if before.status == Status::Unconfirmed && self.only_joins_the_back(after) {
                return self.review_by(self.opening_awaited_by(after.person));
            }
            self.wake_lines_of(after);
        }
        // A group that has lost a member needs fewer seats.
        if before.status == Status::Waiting {
            self.wake_companions_of(before);
        }
        // Joining the back of a line is the commonest change, and makes no difference to the person's other entries.
        if (before.status, after.status) == (Status::Unconfirmed, Status::Waiting) && after.replaces.is_none() {
            self.wake_if_servable(after);
            return self.review_by(self.opening_awaited_by(after.person));
        }
        if before.status == Status::Waiting {
            self.stir_lines_of(before);
        }
        self.wake_person(after.person);
    }

    /// After a change to a person's record or schedule, which concerns nobody else unless seats are saved for them.
    pub(super) fn wake_person(&mut self, person: PersonId) {
        let waiting = self.list.entries_of(person).filter(|entry| entry.status == Status::Waiting);
        for entry in waiting.cloned().collect::<Vec<_>>() {
            self.wake_if_servable(&entry);
            self.stir_lines_of(&entry);
        }
        self.review_by(self.opening_awaited_by(person));
    }

    /// Whether a newcomer goes behind everyone and cannot be served, and so changes nobody's turn.
    fn only_joins_the_back(&self, entry: &Entry) -> bool {
        entry.replaces.is_none()
            && entry.group().is_none()
            && self.list.is_last_of_all(entry)
            && self.list.seats_for(entry, self.list.promotion_terms()).is_none()
    }

    fn wake_if_servable(&mut self, entry: &Entry) {
        if self.list.settings().fit == Fit::Strict || self.list.seats_for(entry, self.list.promotion_terms()).is_some()
        {
            self.wake_lines_of(entry);
        }
    }

    /// Notes that someone else may now be first in a pool's line. An offer needs a free seat, so it closes no ring.
    pub(super) fn stir(&mut self, pool: PoolId) {
        let admits = self.list.settings().grants_automatically() && self.list.promotion_terms().at_once;
        if admits && self.list.has_waiting_swaps(pool) {
            self.stirred.insert(pool);
        }
    }

    fn stir_lines_of(&mut self, entry: &Entry) {
        for pool in self.list.serving(&entry.ask).iter() {
            self.stir(*pool);
        }
    }

    fn wake_lines_of(&mut self, entry: &Entry) {
        for pool in self.list.serving(&entry.ask).iter() {
            self.wake(*pool);
        }
        self.wake_companions_of(entry);
    }

    fn wake_companions_of(&mut self, entry: &Entry) {
        let lines = self.list.companions(entry).flat_map(|other| self.list.serving(&other.ask).to_vec());
        for pool in lines.collect::<BTreeSet<_>>() {
            self.wake(pool);
        }
    }

    /// Wakes every line, and works out when the clock alone will next make that worth doing.
    pub(super) fn review(&mut self) {
        let list = &self.list;
        let of_pools = list.pools().flat_map(|pool| list.turning_points(&pool.spec));
        let of_students = list.roster().filter_map(|person| self.opening_awaited_by(person));
        let of_list = [list.settings().add_deadline, list.settings().drop_deadline].into_iter().flatten();
        let next = of_pools.chain(of_students).chain(of_list).filter(|time| *time > self.now).min();
        list.charge(cost::LOOK * (list.pool_count() + list.roster().len()));
        let lines: Vec<_> = list.pools_with_lines().collect();
        self.list.unsettled.extend(lines);
        self.list.review_at = next;
    }

    pub(super) fn review_by(&mut self, times: impl IntoIterator<Item = Time>) {
        self.list.review_at = times.into_iter().filter(|time| *time > self.now).chain(self.list.review_at).min();
    }

    /// When the window opens of a student who is already in a line, as after an import.
    fn opening_awaited_by(&self, person: PersonId) -> Option<Time> {
        let opening = self.list.opening_for(self.list.student_of(person)?).filter(|time| *time > self.now)?;
        self.list.entries_of(person).any(|entry| entry.status == Status::Waiting).then_some(opening)
    }
}
