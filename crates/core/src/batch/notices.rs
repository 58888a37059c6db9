//! What is said about an open offer after it is made: a message that quiet hours put off, and the one reminder.

use super::{Batch, Cause};
use crate::entry::Entry;
use crate::event::{Actor, EventKind};
use crate::id::EntryId;
use crate::message::MessageKind;

impl Batch {
    /// Sends what is due. False if the batch ran out of steps first.
    pub(super) fn give_notices(&mut self) -> bool {
        while let Some(id) = self.list.due_notice(self.now) {
            if !self.take_step() {
                return false;
            }
            self.give_notice(id);
        }
        true
    }

    /// After an outage both may be due, and then the first is enough.
    fn give_notice(&mut self, id: EntryId) {
        let (event, message) = match self.get(id).offer.as_ref().and_then(|offer| offer.announce_at) {
            Some(_) => (EventKind::Announced, MessageKind::Offer),
            None => (EventKind::Reminded, MessageKind::Reminder),
        };
        let now = self.now;
        self.change(id, event, Cause::by(Actor::System), |entry| {
            if let Some(offer) = &mut entry.offer {
                (offer.announce_at, offer.remind_at) = (None, offer.remind_at.filter(|time| *time > now));
            }
        });
        self.tell(id, message);
    }

    /// Puts it on the record each time that someone has missed another run of offers.
    pub(super) fn alert_to_misses(&mut self, entry: &Entry) {
        if self.list.settings().alert_after_misses.is_some_and(|run| entry.lapses.is_multiple_of(run)) {
            self.change(entry.id, EventKind::MissedOffers, Cause::by(Actor::System), |_| {});
            if self.list.settings().alert_email.is_some() {
                self.tell(entry.id, MessageKind::MissedOffers);
            }
        }
    }
}
