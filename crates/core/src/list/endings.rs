//! Entries that the clock, or archiving, has left with nothing to wait for.

use std::sync::Arc;

use super::{List, cost};
use crate::ask::{Ask, Choice};
use crate::entry::Entry;
use crate::id::PoolId;
use crate::rules::Breach;
use crate::settings::Capability;
use crate::status::Status;

impl List {
    /// Whether a waiting entry can no longer be given a seat. Staff may have lifted a deadline for it.
    pub fn is_too_late_for(&self, entry: &Entry) -> bool {
        let is_past_deadline = || {
            let breaches = self.applicant(entry.person, self.as_of).taking(entry, entry.ask.choice.pools());
            breaches.iter().any(|breach| matches!(breach, Breach::AddDeadline(..)))
        };
        entry.status == Status::Waiting
            && (self.is_all_gone(&entry.ask) || self.has_a_past_deadline(&entry.ask) && is_past_deadline())
    }

    /// With `any_pool`, as at a clinic, the pool that will suit may have yet to be made.
    fn is_all_gone(&self, ask: &Arc<Ask>) -> bool {
        let has_begun = |pool: &PoolId| self.has_begun(*pool, self.as_of);
        let is_gone = |pool: PoolId| has_begun(&pool) || self.is_cancelled(pool);
        match &ask.choice {
            Choice::Pools(pools) => pools.iter().any(has_begun),
            Choice::Wants(_) if ask.instead_of.and_then(|held| held.before).is_some_and(|it| it <= self.as_of) => true,
            Choice::Wants(_) => {
                !self.settings().any_pool
                    && self.serving(ask).iter().all(|pool| self.is_cancelled(*pool))
                    && self.pools().any(|pool| is_gone(pool.id) && ask.is_met_by(pool, &self.head.time_zone))
            }
        }
    }

    fn has_a_past_deadline(&self, ask: &Ask) -> bool {
        let deadline = |pool: &PoolId| self.pool(*pool).spec.add_deadline.or(self.settings().add_deadline);
        ask.choice.pools().iter().filter_map(deadline).any(|deadline| deadline <= self.as_of)
    }

    /// Up to `most` waits that must end, and appointments whose time has come.
    pub(crate) fn overtaken(&self, most: usize) -> Vec<Arc<Entry>> {
        let live = || self.entries().inspect(|_| self.charge(cost::LOOK));
        if self.settings().archived.is_some() {
            return live().filter(|entry| entry.status != Status::Joined).take(most).cloned().collect();
        }
        let lanes = self.lanes().filter(|(key, _)| self.is_all_gone(&key.ask) || self.has_a_past_deadline(&key.ask));
        let waiting = lanes.flat_map(|(_, lane)| lane.iter(None)).filter_map(|order| self.entry(order.entry));
        let is_over = |pool: &PoolId| self.has_begun(*pool, self.as_of);
        let has_past_bookings = self.head.preset.has(Capability::Appointments)
            && self.pools().any(|pool| is_over(&pool.id) && self.counts(pool.id).taken.0 > 0);
        let booked = live().take_while(|_| has_past_bookings).filter(|entry| entry.status == Status::Joined);
        let past = booked.filter(|entry| !entry.granted.is_empty() && entry.granted.iter().all(is_over));
        waiting.filter(|entry| self.is_too_late_for(entry)).chain(past).take(most).cloned().collect()
    }
}
