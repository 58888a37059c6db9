//! Erasure, on request and by the retention schedule. Entries, offers and events stay, so that counts do.

use std::collections::BTreeSet;
use std::ops::RangeBounds;
use std::sync::Arc;

use super::{Batch, Cause};
use crate::action::Action;
use crate::command::{Command, Effect, Outcome};
use crate::contact::{Contact, ContactKey};
use crate::entry::{Entry, Nonce};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::id::{EntryId, PersonId};
use crate::list::cost;
use crate::person::Person;
use crate::refusal::{Refusal, Rejection};
use crate::status::{Status, Transition};

impl Batch {
    /// Someone all of whose stored entries must be [recalled](Self::recall_history) before the command can be decided.
    /// It is asked once nothing is [`missing`](Self::missing).
    pub fn missing_history(&self, command: &Command) -> Option<PersonId> {
        let person = match command {
            Command::Entry { id, action: Action::Erase | Action::Anonymise, .. } => self.find(*id)?.person,
            Command::Entry { id, action: Action::Edit(edit), .. } if !edit.contact.is_empty() => self.find(*id)?.person,
            Command::Forget(person) => *person,
            _ => return None,
        };
        (!self.histories.contains_key(&person)).then_some(person)
    }

    pub fn recall_history(&mut self, person: PersonId, stored: impl IntoIterator<Item = Entry>) {
        // One query however long the history is, or else each batch would have room for one command about it.
        self.list.charge(cost::QUERY);
        let written = self.changes.entries.values().filter(|change| change.after.person == person);
        let mut ids: BTreeSet<_> = written.map(|change| change.after.id).collect();
        for entry in stored {
            ids.insert(entry.id);
            self.recalled.insert(entry.id, Arc::new(entry));
        }
        self.histories.insert(person, ids);
    }

    /// Every entry that the person has had, oldest first, as it now stands.
    pub(super) fn history(&self, person: PersonId) -> Vec<Arc<Entry>> {
        self.history_in(person, ..).collect()
    }

    fn history_in(
        &self,
        person: PersonId,
        ids: impl RangeBounds<EntryId>,
    ) -> impl DoubleEndedIterator<Item = Arc<Entry>> {
        let history = self.histories.get(&person).expect("a history is recalled before it is used");
        let entries = history.range(ids).inspect(|_| self.list.charge(cost::LOOK)).map(|id| self.get(*id));
        // This batch may have confirmed a submission, and so moved its entries to their owner.
        entries.filter(move |entry| entry.person == person)
    }

    /// The entries that were swapped away on the way to this one, newest first.
    fn swapped_for(&self, entry: &Entry) -> Vec<EntryId> {
        let mut replaced = BTreeSet::from_iter(entry.replaces);
        let mut swapped = Vec::new();
        for earlier in self.history_in(entry.person, ..entry.id).rev() {
            if replaced.first().is_none_or(|oldest| earlier.id < *oldest) {
                break;
            }
            let gave_way = replaced.contains(&earlier.id) || earlier.replaces.is_some_and(|id| replaced.contains(&id));
            if earlier.end_reason == Some(Reason::Swapped) && gave_way {
                swapped.push(earlier.id);
                replaced.extend(earlier.replaces);
            }
        }
        swapped
    }

    /// A student stays on the roster, which is the registrar's record and not the entry's.
    pub(super) fn erase(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        let (actor, events) = (cause.actor, self.list.events);
        if entry.status.is_live() {
            let written = self.changes.messages.len();
            self.cancel(entry, Cause::by(actor))?;
            // There is about to be nobody to tell.
            self.changes.messages.truncate(written);
        }
        self.changes.erased.was_requested = true;
        // Or else joining, erasing and joining again would earn a referrer credit without end.
        self.revoke_credit(entry.id, actor);
        // A swap copies an entry's details, so those that it left behind go too.
        let swapped = if self.erased_with_swaps.contains(&entry.id) { Vec::new() } else { self.swapped_for(entry) };
        for id in [entry.id].into_iter().chain(swapped) {
            self.erased_with_swaps.insert(id);
            self.changes.erased.with_answers.insert(id);
            self.bar_code(&self.get(id));
            self.bar_enrollment(&self.get(id));
            self.strip(id, Cause::by(actor));
        }
        if self.list.student_of(entry.person).is_none() {
            self.forget_unless_kept(actor, entry.person);
        }
        Ok(if self.list.events == events { Effect::Unchanged } else { Effect::Changed })
    }

    /// It moves nobody: a seat stays taken, and a referral stays counted.
    pub(super) fn anonymise(&mut self, entry: &Entry) -> Effect {
        if !self.list.has_outlived_retention(entry, self.now) {
            return Effect::Unchanged;
        }
        let cause = Cause::by(Actor::System).because(Reason::Retention);
        if entry.status == Status::Unconfirmed {
            self.end(entry.id, Transition::Cancel, cause.clone());
        }
        self.bar_code(entry);
        self.strip(entry.id, cause);
        // A student who has only dropped courses may yet want others. One whose seat is this old has had their term.
        if matches!(entry.status, Status::Joined | Status::Finished) || self.list.student_of(entry.person).is_none() {
            self.forget_unless_kept(Actor::System, entry.person);
        }
        Effect::Changed
    }

    pub(super) fn forget(&mut self, actor: Actor, person: PersonId) -> Result<Outcome, Rejection> {
        let was_rostered = self.list.person(person).ok_or(Rejection::NotFound("person"))?.student.is_some();
        if !self.forget_unless_kept(actor, person) {
            return Err(Fault::StillHasEntries.into());
        }
        self.changes.erased.was_requested = true;
        Ok(Outcome::Person { person, effect: if was_rostered { Effect::Changed } else { Effect::Unchanged } })
    }

    /// The store clears an entry that is already erased once more, since staff may have left a note on it since.
    pub(super) fn strip(&mut self, id: EntryId, cause: Cause) {
        self.changes.erased.entries.insert(id);
        if !self.get(id).is_erased() {
            // Whoever was given the referral link knows whose code that is.
            let code = self.new_code();
            self.change(id, EventKind::Erased, cause, |entry| {
                (entry.nonce, entry.code) = (Nonce::ERASED, code);
                entry.set_group(None);
            });
        }
    }

    /// A file may know an entry by nothing but its code.
    fn bar_code(&mut self, entry: &Entry) {
        if !entry.is_erased() {
            self.changes.erased.keys.insert(ContactKey::of_code(self.list.head().salt, entry.code));
        }
    }

    /// A student stays on the roster, so a file knows their entry by their id and its sections.
    fn bar_enrollment(&mut self, entry: &Entry) {
        let (salt, student) =
            (self.list.head().salt, self.list.student_of(entry.person).filter(|_| !entry.is_erased()));
        let keys = student.into_iter().flat_map(|student| {
            entry.pools().iter().map(move |pool| ContactKey::of_enrollment(salt, &student.id, *pool))
        });
        self.changes.erased.keys.extend(keys);
    }

    /// Someone who asked to be erased is left out of later imports, and takes their unconfirmed signups with them.
    /// If they never proved their contact, its owner is left out only under the same name.
    fn bar_person(&mut self, actor: Actor, id: PersonId) {
        let (Some(person), salt) = (self.list.person(id), self.list.head().salt) else { return };
        let is_unproven = actor == Actor::Guest && self.took_only_their_word(self.history(id).iter().map(Arc::as_ref));
        if let Some(contact) = self.recalled_contact(id).filter(|_| is_unproven) {
            return self.changes.erased.keys.extend(contact.named_key(salt));
        }
        let roster_id = person.student.as_ref().map(|it| ContactKey::of_roster_id(salt, &it.id));
        self.changes.erased.keys.extend([person.email_key, person.phone_key, roster_id].into_iter().flatten());
        self.changes.erased.barred.insert(id);
        for claimant in self.submissions_of(id) {
            self.discard_submission(claimant, None);
        }
    }

    /// False if one of their entries still needs the contact.
    fn forget_unless_kept(&mut self, actor: Actor, id: PersonId) -> bool {
        // A long history is erased from one end or the other, so the newest is tried first and then the oldest.
        let newest = self.history_in(id, ..).next_back();
        if !newest.into_iter().chain(self.history_in(id, ..)).all(|entry| entry.is_erased()) {
            return false;
        }
        if actor != Actor::System {
            self.bar_person(actor, id);
        }
        if let Some(overrides) = self.list.student_of(id).map(|student| student.account.overrides.clone()) {
            for lifted in overrides {
                self.record_person(id, EventKind::OverrideWithdrawn, Cause::by(actor), Some(lifted));
            }
            self.record_person(id, EventKind::Erased, Cause::by(actor), None);
            self.changes.erased.students.insert(id);
        }
        self.change_person(id, |person| *person = Person { credited: person.credited, ..Person::new(id) });
        self.changes.contacts.push((id, Contact::default()));
        self.changes.erased.people.insert(id);
        true
    }

    pub(super) fn refuse_if_erased(entry: &Entry, action: &Action) -> Result<(), Refusal> {
        if entry.is_erased() && action.kind().guards().needs_its_person { Err(Fault::Erased.into()) } else { Ok(()) }
    }
}
