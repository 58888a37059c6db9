//! Ending waits that can no longer end in a seat, and appointments whose time has come.

use super::{Batch, Cause};
use crate::event::{Actor, Reason};
use crate::id::EntryId;
use crate::message::MessageKind;
use crate::status::{Status, Transition};

impl Batch {
    /// False if the batch ran out of steps first, and then the next one reviews the list again.
    pub(super) fn end_overtaken(&mut self) -> bool {
        for entry in self.list.overtaken(self.steps_left + 1) {
            if !self.take_step() {
                (self.needs_review, self.list.review_at) = (true, Some(self.now));
                return false;
            }
            self.end_by_the_clock(entry.id);
        }
        true
    }

    pub(super) fn end_if_too_late(&mut self, id: EntryId) {
        if self.list.is_too_late_for(&self.get(id)) {
            self.end_by_the_clock(id);
        }
    }

    fn end_by_the_clock(&mut self, id: EntryId) {
        let (status, archived) = (self.get(id).status, self.list.settings().archived);
        let cause = Cause::by(Actor::System).because(archived.map_or(Reason::TimePassed, |_| Reason::Archived));
        match status {
            Status::Joined => self.end(id, Transition::Finish, cause),
            Status::Unconfirmed => self.end(id, Transition::Dismiss, cause),
            Status::Waiting | Status::Invited => {
                self.end(id, Transition::Dismiss, cause);
                match self.changes.events.iter_mut().rfind(|event| event.entry == Some(id)) {
                    Some(event) if archived.is_some_and(|archive| !archive.notify) => event.facts.is_silent = true,
                    _ => self.tell(id, MessageKind::WaitEnded),
                }
            }
            _ => {}
        }
    }
}
