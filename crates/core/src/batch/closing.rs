//! The end of a service, and of a stay that nobody marked as finished.

use super::{Batch, Cause};
use crate::command::Outcome;
use crate::event::{Actor, EventKind, Reason};
use crate::list::Head;
use crate::message::MessageKind;
use crate::status::{Status, Transition};

impl Batch {
    /// Brings the closing forward. The list opens again at its next service or, if it has none, when staff open it.
    pub(super) fn close_now(&mut self, actor: Actor) -> Outcome {
        let mut head = Head::clone(self.list.head());
        if head.is_open(self.now) {
            match head.closing(self.now).and_then(|closing| head.opening(closing)) {
                Some(opening) => head.settings.opens_at = Some(opening),
                None => head.settings.open = false,
            }
        }
        head.settings.closes_at = Some(self.now);
        self.list.put_head(head);
        self.record_head(EventKind::ListChanged, actor);
        Outcome::Done
    }

    /// Empties the list if its service has ended. False if the batch ran out of steps first.
    pub(super) fn close_if_due(&mut self) -> bool {
        if self.list.settings().closes_at.is_none_or(|closing| closing > self.now) {
            return true;
        }
        let live = self.list.entries().map(|entry| (entry.id, entry.status));
        for (id, status) in live.take(self.steps_left + 1).collect::<Vec<_>>() {
            if !self.take_step() {
                return false;
            }
            let exit = if status == Status::Joined { Transition::Finish } else { Transition::Dismiss };
            self.end(id, exit, Cause::by(Actor::System).because(Reason::Closed));
            if matches!(status, Status::Waiting | Status::Invited) {
                self.tell(id, MessageKind::Closed);
            }
        }
        self.list.put_head(Head::clone(self.list.head()).scheduled(self.now));
        self.record_head(EventKind::ListChanged, Actor::System);
        true
    }

    /// False if the batch ran out of steps first.
    pub(super) fn end_stays(&mut self) -> bool {
        while let Some((_, id)) = self.list.first_stay_to_end().filter(|(end, _)| *end <= self.now) {
            if !self.take_step() {
                return false;
            }
            self.end(id, Transition::Finish, Cause::by(Actor::System).because(Reason::LongestStay));
        }
        true
    }
}
