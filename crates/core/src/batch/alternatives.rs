//! A student who waits for several sections in place of each other gets the first that opens.

use super::{Batch, Cause};
use crate::event::{Actor, EventKind, Reason};
use crate::id::EntryId;
use crate::message::MessageKind;
use crate::status::Transition;

impl Batch {
    /// Once the entry has its seats.
    pub(super) fn end_alternatives(&mut self, id: EntryId) {
        let entry = self.get(id);
        for other in Vec::from_iter(self.list.alternatives_to(&entry).map(|other| other.id)) {
            self.end(other, Transition::Cancel, Cause::by(Actor::System).because(Reason::OtherSection));
            self.tell(other, MessageKind::OtherSection);
        }
    }

    /// A student who takes a free seat meanwhile keeps their places in line, which become swaps of that seat.
    pub(super) fn turn_waits_into_swaps(&mut self, id: EntryId, actor: Actor) {
        let entry = self.get(id);
        let waits = self.list.entries_of(entry.person).filter(|other| self.list.can_stand_beside(&entry, other));
        for wait in Vec::from_iter(waits.map(|wait| wait.id)) {
            self.change(wait, EventKind::Edited, Cause::by(actor), |wait| wait.replaces = Some(id));
        }
    }
}
