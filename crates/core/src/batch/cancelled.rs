//! Taking people out of pools that have been cancelled.

use std::collections::HashSet;
use std::sync::Arc;

use thin_vec::ThinVec;

use super::answer::close_offer;
use super::{Batch, Cause};
use crate::ask::{Ask, Choice};
use crate::entry::{Entry, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::id::PoolId;
use crate::message::MessageKind;
use crate::settings::Confirm;
use crate::status::{Status, Transition};

impl Batch {
    /// Everyone concerned is told. A student who loses one section of a bundle keeps the rest, and someone whom another
    /// pool would suit as well goes back to their place in line.
    pub(super) fn empty_cancelled_pools(&mut self, actor: Actor) {
        // Unconfirmed entries are in no count.
        let takes_guests = self.list.settings().confirm != Confirm::SignIn;
        let is_in_use = |pool: &PoolId| {
            let counts = self.list.counts(*pool);
            takes_guests || counts.waiting > 0 || (counts.taken + counts.held).0 > 0
        };
        let saved = self.changes.pools.iter().filter(|pool| self.list.is_cancelled(**pool));
        let cancelled: HashSet<_> = saved.flat_map(|pool| self.list.subtree(*pool)).filter(is_in_use).collect();
        if cancelled.is_empty() {
            return;
        }
        let lost_by =
            |entry: &Arc<Entry>| Some((entry.clone(), *entry.pools().iter().find(|pool| cancelled.contains(pool))?));
        for (entry, lost) in self.list.entries().filter_map(lost_by).collect::<Vec<_>>() {
            let cause = Cause::by(actor).because(Reason::PoolCancelled);
            let rest: ThinVec<_> = entry.granted.iter().copied().filter(|pool| !cancelled.contains(pool)).collect();
            if entry.status == Status::Joined && !rest.is_empty() {
                self.narrow(&entry, rest, cause);
            } else if self.could_be_served_elsewhere(&entry) {
                self.transit(entry.id, Transition::Restore(Status::Waiting), EventKind::Queued, cause, |entry| {
                    close_offer(entry, OfferState::Withdrawn, None);
                    (entry.joined_at, entry.replaces) = (None, None);
                });
            } else {
                self.end(entry.id, Transition::Cancel, cause);
            }
            self.tell_of(entry.id, MessageKind::PoolCancelled, lost.get());
        }
    }

    /// With `any_pool`, as at a clinic, the pool that will suit may have yet to be made.
    fn could_be_served_elsewhere(&self, entry: &Entry) -> bool {
        let list = &self.list;
        matches!(entry.ask.choice, Choice::Wants(_))
            && list.entries_of(entry.person).all(|other| other.id == entry.id)
            && (list.settings().any_pool || list.serving(&entry.ask).iter().any(|pool| !list.is_cancelled(*pool)))
    }

    fn narrow(&mut self, entry: &Entry, rest: ThinVec<PoolId>, cause: Cause) {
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
