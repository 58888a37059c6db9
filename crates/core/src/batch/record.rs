//! Changing an entry, together with the event and the messages that go with the change.

use std::sync::Arc;

use crate::place::Place;
use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::changes::EntryChange;
use crate::entry::{Channel, Entry};
use crate::event::{Event, EventKind, Facts};
use crate::fault::Fault;
use crate::id::EntryId;
use crate::message::{About, Message, MessageKind};
use crate::refusal::Refusal;
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn allow(entry: &Entry, transition: Transition) -> Result<(), Refusal> {
        let fault = Fault::WrongStatus { status: entry.status, transition };
        entry.status.after(transition).map(drop).ok_or_else(|| fault.into())
    }

    /// Moves an entry to its next status. The caller has checked that the table allows it.
    pub(super) fn transit(
        &mut self,
        id: EntryId,
        transition: Transition,
        kind: EventKind,
        cause: Cause,
        edit: impl FnOnce(&mut Entry),
    ) {
        let actor = cause.actor;
        self.change(id, kind, cause, |entry| {
            entry.status = entry.status.after(transition).expect("a transition is checked before it is made");
            edit(entry);
            if !entry.status.holds_seats() {
                entry.granted = ThinVec::new();
                entry.set_blocks(ThinVec::new());
            }
            if !matches!(entry.status, Status::Waiting | Status::Invited) {
                entry.set_passes(ThinVec::new());
            }
        });
        if matches!(transition, Transition::Admit | Transition::Accept) {
            self.free_lower_choices(id, actor);
            self.end_alternatives(id);
        }
        self.follow_holder(id);
    }

    pub(super) fn change(&mut self, id: EntryId, kind: EventKind, cause: Cause, edit: impl FnOnce(&mut Entry)) {
        let before = self.get(id);
        let mut after = Entry::clone(&before);
        edit(&mut after);
        self.write(Some(before), after, kind, cause);
    }

    /// Stores a new version of an entry, puts the change on the record, and wakes the lines that it may move.
    pub(super) fn write(&mut self, before: Option<Arc<Entry>>, mut after: Entry, kind: EventKind, cause: Cause) {
        after.annotated |= cause.note.is_some();
        let position_before = before.as_ref().and_then(|before| self.list.position(before));
        let after = self.list.put_entry(after);
        let old = before.as_deref();
        let event = Event {
            entry: Some(after.id),
            status: Some(after.status),
            position_before,
            position_after: self.list.position(&after),
            facts: Facts { is_silent: self.is_silent && cause.actor.is_staff(), ..facts(old, &after) },
            ..self.event(kind, cause)
        };
        if let Some(old) = old {
            self.wake_after(old, &after);
        }
        self.track(before.clone(), after);
        self.record(event, old);
    }

    /// A change that moves no line, and is no event of its own.
    pub(super) fn amend(&mut self, id: EntryId, edit: impl FnOnce(&mut Entry)) {
        let before = self.get(id);
        let mut after = Entry::clone(&before);
        edit(&mut after);
        let after = self.list.put_entry(after);
        self.track(Some(before), after);
    }

    pub(super) fn track(&mut self, before: Option<Arc<Entry>>, after: Arc<Entry>) {
        if let Some(history) = self.histories.get_mut(&after.person) {
            history.insert(after.id);
        }
        if let Some(offer) = after.offer.as_ref().filter(|_| before.as_ref().is_none_or(|old| old.offer != after.offer))
        {
            self.changes.offers.insert((after.id, offer.number), *offer.clone());
        }
        let change = self.changes.entries.entry(after.id);
        change.and_modify(|change| change.after = after.clone()).or_insert(EntryChange { before, after });
    }

    /// A new event with the next id and nothing but its cause.
    pub(super) fn event(&mut self, kind: EventKind, cause: Cause) -> Event {
        self.list.events += 1;
        let microseconds = self.now.millis().max(0).cast_unsigned() * 1_000;
        self.list.sequence = microseconds.max(self.list.sequence + 1);
        Event {
            id: self.list.events,
            sequence: self.list.sequence,
            at: self.now,
            kind,
            actor: cause.actor,
            reason: cause.reason,
            entry: None,
            pool: None,
            status: None,
            position_before: None,
            position_after: None,
            facts: Facts { is_silent: self.is_silent && cause.actor.is_staff(), ..Facts::default() },
            note: cause.note,
        }
    }

    /// Writes a message to the entry's person, if it is one that they can and would get.
    pub(super) fn tell(&mut self, id: EntryId, kind: MessageKind) {
        let entry = self.get(id);
        let occasion = match kind {
            MessageKind::MovedUp => entry.referral_count,
            _ if kind.is_of_an_event() => u32::try_from(self.list.events).unwrap_or(u32::MAX),
            _ => entry.offer.as_ref().map_or(0, |offer| offer.number),
        };
        self.tell_of(id, kind, occasion);
    }

    pub(super) fn tell_of(&mut self, id: EntryId, kind: MessageKind, occasion: u32) {
        let person = self.list.person(self.get(id).person);
        if let Some(channel) = person.and_then(|person| self.list.settings().channel_for(kind, person, self.can_text)) {
            self.tell_by(channel, id, kind, occasion);
        }
    }

    pub(super) fn tell_by(&mut self, channel: Channel, id: EntryId, kind: MessageKind, occasion: u32) {
        let entry = self.get(id);
        if self.is_hushed() || self.is_told_with_higher_choice(&entry, kind) {
            return;
        }
        let position = self.list.provisional_position(&entry);
        let message = Message { at: self.now, kind, channel, about: About::Entry(id), occasion, position };
        if self.list.person(entry.person).is_some_and(|person| message.is_owed(Some(&entry), person, self.now)) {
            self.changes.messages.push(message);
        }
    }
}

/// The fields that differ between two versions of an entry and matter to seats or order.
fn facts(before: Option<&Entry>, after: &Entry) -> Facts {
    pub(super) fn changed<T: PartialEq + Default>(
        before: Option<&Entry>,
        after: &Entry,
        field: fn(&Entry) -> T,
    ) -> Option<T> {
        Some(field(after)).filter(|value| *value != before.map(field).unwrap_or_default())
    }
    let drawn = changed(before, after, |entry| Some(entry.place).filter(|place| place.is_drawn())).flatten();
    Facts {
        granted: changed(before, after, |entry| entry.granted.clone()).unwrap_or_default(),
        deadline: changed(before, after, |entry| entry.offer.as_ref().map(|offer| offer.deadline)).flatten(),
        tier: changed(before, after, |entry| entry.tier),
        priority_boost: changed(before, after, |entry| entry.boost),
        referral_count: changed(before, after, |entry| entry.referral_count),
        place: drawn.map(Place::get),
        round: drawn.and_then(Place::round).unwrap_or(0),
        asked: before.map(|before| before.ask.clone()).filter(|asked| *asked != after.ask),
        ranked: before.and_then(|before| before.rank).filter(|rank| Some(*rank) != after.rank),
        ..Facts::default()
    }
}
