//! Putting one seat to several people. It is held for the first of them, so it is counted once, and goes to whoever
//! accepts first.

use std::sync::Arc;

use super::offer::Offered;
use super::{Batch, Cause};
use crate::entry::Entry;
use crate::event::{Actor, EventKind, Reason};
use crate::id::EntryId;
use crate::list::{Terms, Tried};
use crate::status::Status;

impl Batch {
    /// Once every free seat has gone, asks those who would be next for the ones just offered. False if there were none.
    pub(super) fn share_offers(&mut self) -> bool {
        let holders = std::mem::take(&mut self.to_share);
        for holder in &holders {
            while self.list.also_asked(*holder).count() + 1 < self.list.settings().offer_to.into()
                && let Some(next) = self.next_for_seats_of(&self.get(*holder))
                && self.take_step()
            {
                let cause = Cause::by(Actor::System).because(Reason::NextInLine);
                self.offer(next, Offered::Shared { holder: *holder }, self.list.promotion_terms(), cause);
            }
        }
        !holders.is_empty()
    }

    /// Whom the line would offer these very seats if their holder left. A group is offered seats only for itself.
    fn next_for_seats_of(&self, holder: &Entry) -> Option<EntryId> {
        let pool = *holder.granted.first().filter(|_| holder.status == Status::Invited)?;
        let mut without = self.list.clone();
        let (granted, rare) = Default::default();
        without.put_entry(Entry { status: Status::Cancelled, granted, rare, offer: None, ..holder.clone() });
        let terms = Terms { only: Some(pool), at_once: false, ..self.list.promotion_terms() };
        let seating = without.first_to_fit(&[pool], None, terms, &mut Tried::default())?;
        let [(next, seats)] = &seating.grants[..] else { return None };
        let is_another_person = self.get(*next).person != holder.person;
        (*seats == holder.granted && is_another_person).then_some(*next)
    }

    /// Makes someone who is about to accept the holder of the seats, and tells everyone else who was asked.
    pub(super) fn take_over_seats(&mut self, id: EntryId) {
        let holder = self.get(id).holder();
        let others = self.list.also_asked(holder.unwrap_or(id)).map(|other| other.id).filter(|other| *other != id);
        others.collect::<Vec<_>>().into_iter().for_each(|other| self.withdraw_as_taken(other));
        if let Some(holder) = holder {
            // This hands them on, and there is nobody else left to hand them to.
            self.withdraw_as_taken(holder);
        }
    }

    /// When an entry no longer holds the seats that others are offered too, the first of those who fit gets to hold
    /// them.
    pub(super) fn follow_holder(&mut self, id: EntryId) {
        let mut others: Vec<_> = self.list.also_asked(id).cloned().collect();
        let holder = self.get(id);
        if others.iter().all(|other| holder.status == Status::Invited && *other.offered() == *holder.granted) {
            return;
        }
        others.sort_by_key(|other| self.list.order(other));
        let fits = |other: &&Arc<Entry>| self.list.can_seat(other, other.offered(), None);
        let Some(heir) = others.iter().find(fits).cloned() else {
            return others.iter().for_each(|other| self.withdraw_as_taken(other.id));
        };
        let blocks = self.take_blocks(&heir, heir.offered(), None);
        self.change(heir.id, EventKind::Edited, Cause::by(Actor::System).because(Reason::NextInLine), |entry| {
            entry.granted = heir.offered().into();
            entry.set_blocks(blocks);
            entry.offer.iter_mut().for_each(|offer| offer.held_by = None);
        });
        for other in others.iter().filter(|other| other.id != heir.id) {
            self.amend(other.id, |entry| entry.offer.iter_mut().for_each(|offer| offer.held_by = Some(heir.id)));
        }
        self.to_share.push(heir.id);
    }

    fn withdraw_as_taken(&mut self, id: EntryId) {
        self.withdraw_offer(id, Cause::by(Actor::System).because(Reason::Taken));
    }
}
