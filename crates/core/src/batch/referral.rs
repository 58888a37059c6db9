//! Referral credit: given once per person, when they are confirmed, and taken back if they go.

use super::{Batch, Cause};
use crate::entry::Entry;
use crate::event::{Actor, EventKind};
use crate::id::EntryId;
use crate::message::MessageKind;

impl Batch {
    pub(super) fn credit_referrer(&mut self, id: EntryId, actor: Actor) {
        let entry = self.get(id);
        let is_uncredited = self.list.person(entry.person).is_some_and(|person| !person.credited);
        let Some(referrer) = entry.referrer.filter(|_| is_uncredited) else { return };
        self.mark_credited(id, true);
        let position = self.list.position(&self.get(referrer));
        self.change(referrer, EventKind::ReferralCredited, Cause::by(actor), |referrer| referrer.referral_count += 1);
        if self.list.position(&self.get(referrer)) != position {
            self.tell(referrer, MessageKind::MovedUp);
        }
    }

    pub(super) fn revoke_credit(&mut self, id: EntryId, actor: Actor) {
        let entry = self.get(id);
        let Some(referrer) = entry.referrer.filter(|_| entry.credited) else { return };
        self.mark_credited(id, false);
        self.change(referrer, EventKind::ReferralRevoked, Cause::by(actor), |referrer| referrer.referral_count -= 1);
    }

    /// The credit that a swapped entry earned its referrer stays with the entry that replaces it.
    pub(super) fn carry_credit(&mut self, from: EntryId, to: EntryId) {
        if self.get(from).credited {
            self.mark_credited(from, false);
            self.mark_credited(to, true);
        }
    }

    /// The event for this is on the referrer's timeline.
    fn mark_credited(&mut self, id: EntryId, credited: bool) {
        let before = self.get(id);
        self.change_person(before.person, |person| person.credited = credited);
        let after = self.list.put_entry(Entry { credited, ..Entry::clone(&before) });
        self.track(Some(before), after);
    }
}
