//! Taking people out of pools that have been cancelled.

use std::collections::BTreeSet;
use std::sync::Arc;

use thin_vec::ThinVec;

use super::answer::close_offer;
use super::{Batch, Cause};
use crate::ask::{Ask, Choice};
use crate::entry::{Entry, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::id::PoolId;
use crate::list::cost;
use crate::message::MessageKind;
use crate::settings::Confirm;
use crate::status::{Status, Transition};

impl Batch {
    /// Empties those of these pools that are cancelled, and the pools within them.
    pub(super) fn empty_cancelled_pools(&mut self, actor: Actor, pools: impl IntoIterator<Item = PoolId>) {
        let saved = pools.into_iter().filter(|pool| self.list.is_cancelled(*pool));
        let cancelled = saved.flat_map(|pool| self.list.subtree(pool)).collect();
        self.empty(actor, cancelled, Self::lost_by);
    }

    /// Carries on where an earlier batch stopped, ahead of anything else that would give a seat. False if some are left.
    pub(super) fn finish_cancellations(&mut self) -> bool {
        if self.budget.may_owe_cancellations && self.steps_left > 0 {
            self.budget.may_owe_cancellations = false;
            let cancelled = self.list.unsettled.iter().copied().filter(|pool| self.list.is_cancelled(*pool)).collect();
            // Any who are left of those who only wanted such a pool are ended by the list's review.
            self.empty(Actor::System, cancelled, |_, entry, cancelled| held_or_named(entry, cancelled));
        }
        !self.budget.may_owe_cancellations
    }

    /// Everyone concerned is told. A student who loses one section of a bundle keeps the rest, and someone whom another
    /// pool would suit as well goes back to their place in line.
    fn empty(
        &mut self,
        actor: Actor,
        mut cancelled: BTreeSet<PoolId>,
        lost_by: fn(&Self, &Entry, &BTreeSet<PoolId>) -> Option<PoolId>,
    ) {
        // Unconfirmed entries are in no count.
        let takes_guests = self.list.settings().confirm != Confirm::SignIn;
        let is_in_use = |pool: &PoolId| {
            let counts = self.list.counts(*pool);
            takes_guests || counts.waiting > 0 || (counts.taken + counts.held).0 > 0
        };
        cancelled.retain(is_in_use);
        if cancelled.is_empty() {
            return;
        }
        let lost_by = |entry: &Arc<Entry>| Some((entry.clone(), lost_by(self, entry, &cancelled)?));
        let live = self.list.entries().inspect(|_| self.list.charge(cost::LOOK));
        let mut losers: Vec<_> = live.filter_map(lost_by).take(Self::STEPS + 1).collect();
        if losers.len() > Self::STEPS {
            // A list that is unsettled takes no command, and is taken up again after a restart too.
            losers.truncate(Self::STEPS);
            self.list.unsettled.extend(cancelled.iter().copied());
            (self.steps_left, self.budget.may_owe_cancellations) = (0, true);
        }
        // Those who share an offer go before its holder, who would otherwise hand it on to them.
        losers.sort_by_key(|(entry, _)| entry.holder().is_none());
        for (entry, lost) in losers {
            let cause = Cause::by(actor).because(Reason::PoolCancelled);
            let entry = self.get(entry.id);
            if !entry.status.is_live() {
                continue;
            }
            let rest: ThinVec<_> = entry.granted.iter().copied().filter(|pool| !cancelled.contains(pool)).collect();
            if entry.status == Status::Joined && !rest.is_empty() {
                self.narrow(&entry, rest, cause);
            } else if self.could_be_served_elsewhere(&entry) {
                self.put_back_in_line(&entry, cause);
            } else {
                self.end(entry.id, Transition::Cancel, cause);
            }
            self.tell_of(entry.id, MessageKind::PoolCancelled, lost.get());
        }
    }

    /// One of these pools that it holds or names, or the last that would have met its wants.
    fn lost_by(&self, entry: &Entry, cancelled: &BTreeSet<PoolId>) -> Option<PoolId> {
        let list = &self.list;
        if !entry.pools().is_empty() || list.settings().any_pool {
            return held_or_named(entry, cancelled);
        }
        let lost = cancelled.iter().copied().find(|pool| entry.ask.is_met_by(list.pool(*pool), &list.head().time_zone));
        lost.filter(|_| list.serving(&entry.ask).iter().all(|pool| list.is_cancelled(*pool)))
    }

    /// With `any_pool`, as at a clinic, the pool that will suit may have yet to be made.
    fn could_be_served_elsewhere(&self, entry: &Entry) -> bool {
        let list = &self.list;
        let is_no_rival = |other: &Arc<Entry>| {
            other.id == entry.id
                || improves_on(entry, other)
                || improves_on(other, entry) && other.status == Status::Waiting
        };
        matches!(entry.ask.choice, Choice::Wants(_))
            && list.entries_of(entry.person).all(is_no_rival)
            && (list.settings().any_pool || list.serving(&entry.ask).iter().any(|pool| !list.is_cancelled(*pool)))
    }

    /// A booking's place in line is ahead of its wait for a better one, which it takes over.
    fn put_back_in_line(&mut self, entry: &Entry, cause: Cause) {
        let swap = self.list.entries_of(entry.person).find(|other| improves_on(other, entry)).map(|swap| swap.id);
        if let Some(swap) = swap {
            self.end(swap, Transition::Cancel, cause.clone().because(Reason::Swapped));
        }
        let keeps_a_booking = self.list.replaced_by(entry).is_some();
        self.transit(entry.id, Transition::Restore(Status::Waiting), EventKind::Queued, cause, |entry| {
            close_offer(entry, OfferState::Withdrawn, None);
            entry.joined_at = None;
            if !keeps_a_booking {
                entry.replaces = None;
                entry.ask = Arc::new(Ask { instead_of: None, ..Ask::clone(&entry.ask) });
            }
        });
    }

    pub(super) fn narrow(&mut self, entry: &Entry, rest: ThinVec<PoolId>, cause: Cause) {
        // Each seat counts against one block at most, though two seats may have shared a parent's.
        let mut spare = entry.blocks().to_vec();
        let block_of = |pool: &PoolId| {
            let index = self.list.chain(*pool).find_map(|cap| spare.iter().position(|block| block.pool == cap.id))?;
            Some(spare.remove(index))
        };
        let blocks = rest.iter().filter_map(block_of).collect();
        self.change(entry.id, EventKind::Edited, cause, |entry| {
            entry.ask = Arc::new(Ask { choice: Choice::Pools(rest.clone()), ..Ask::clone(&entry.ask) });
            entry.granted = rest;
            entry.set_blocks(blocks);
        });
    }
}

/// Whether one entry waits, by its wants, for a better seat than the other holds.
fn improves_on(swap: &Entry, booking: &Entry) -> bool {
    swap.replaces == Some(booking.id) && swap.ask.instead_of.is_some()
}

fn held_or_named(entry: &Entry, among: &BTreeSet<PoolId>) -> Option<PoolId> {
    entry.pools().iter().copied().find(|pool| among.contains(pool))
}
