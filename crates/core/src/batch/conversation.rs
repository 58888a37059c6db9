//! Words between staff and one guest. They are notes on the entry's record, so erasure reaches them.

use super::{Batch, Cause};
use crate::command::Effect;
use crate::entry::Entry;
use crate::event::EventKind;
use crate::fault::Fault;
use crate::input::{Invalid, check_prose, limit};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::status::Status;

impl Batch {
    pub(super) fn take_reply(&mut self, entry: &Entry, cause: Cause) -> Effect {
        self.change(entry.id, EventKind::Replied, cause, |_| {});
        Effect::Changed
    }

    pub(super) fn write_to(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        check_prose("text", cause.note.as_deref().ok_or_else(|| Invalid::missing("text"))?, limit::LINE)?;
        self.send(entry, EventKind::Written, MessageKind::Note, cause)
    }

    pub(super) fn forewarn(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        if entry.status != Status::Waiting {
            return Err(self.too_late(entry).into());
        }
        self.send(entry, EventKind::Forewarned, MessageKind::Forewarning, cause)
    }

    fn send(&mut self, entry: &Entry, event: EventKind, kind: MessageKind, cause: Cause) -> Result<Effect, Rejection> {
        if entry.status == Status::Unconfirmed || self.channel_to(entry.person).is_none() {
            return Err(Fault::Unreachable.into());
        }
        self.change(entry.id, event, cause, |entry| entry.annotated = true);
        self.tell(entry.id, kind);
        Ok(Effect::Changed)
    }
}
