//! Recognising people, keeping the roster, and sending people their links.

use std::sync::Arc;
use std::time::Duration;

use super::{Batch, Cause};
use crate::changes::ContactChange;
use crate::command::{Effect, Outcome, Who};
use crate::contact::Contact;
use crate::entry::{Channel, Entry};
use crate::event::{Actor, EventKind};
use crate::id::PersonId;
use crate::input::{Invalid, check_code};
use crate::message::MessageKind;
use crate::person::{Person, Student};
use crate::refusal::Rejection;
use crate::settings::Confirm;
use crate::status::Status;

/// Anyone can cause these by typing a person's address.
const LINK_MAILS: u8 = 3;
const LINK_MAIL_WINDOW: Duration = Duration::from_secs(6 * 3_600);

impl Batch {
    /// The person whom a signup is for, if the list knows them.
    pub(super) fn identify(&self, who: &Who, confirm: Confirm) -> Result<Option<PersonId>, Invalid> {
        match who {
            Who::Person(id) => {
                let person = self.list.person(*id).ok_or_else(|| Invalid::new("person", "is not on this list"))?;
                self.proof(confirm, person.has_email, person.has_phone).map(|_| Some(*id))
            }
            Who::Contact(Contact { email: None, phone: None, name: None, .. }) => {
                Err(Invalid::new("email", "is required, unless there is a `phone`, `person` or `name`"))
            }
            Who::Contact(contact) => {
                contact.check()?;
                let proof = self.proof(confirm, contact.email.is_some(), contact.phone.is_some())?;
                let known = self.recognise(&*self.provable(contact, proof)?);
                // Whoever once gave this number beside their own address never proved it, and gets no new entry by it.
                let is_unproven =
                    |person: &Person| confirm == Confirm::Email && self.would_yield_number(person, contact);
                Ok(known.filter(|person| !is_unproven(person)).map(|person| person.id))
            }
        }
    }

    pub(super) fn normalised(&self, who: Who) -> Who {
        match who {
            Who::Contact(contact) => Who::Contact(contact.normalised(self.list.head())),
            person => person,
        }
    }

    /// An address outranks a phone: two addresses that share a number are two people, and so nobody can lock
    /// someone out by signing up with their number.
    fn recognise(&self, contact: &Contact) -> Option<&Person> {
        let salt = self.list.head().salt;
        let could_be_them =
            |person: &&Person| contact.email.is_none() || !person.has_email && self.is_active(person.id);
        let by_phone = || self.list.person_with_phone(contact).filter(could_be_them);
        self.list.person_with(contact.email_key(salt)).or_else(by_phone)
    }

    /// A number is all that some people can be known by, so they come before someone who has an address and has left.
    fn would_yield_number(&self, owner: &Person, to: &Contact) -> bool {
        to.email.is_none() && owner.has_email && owner.student.is_none() && !self.is_active(owner.id)
    }

    fn is_active(&self, person: PersonId) -> bool {
        self.list.entries_of(person).next().is_some()
    }

    /// Stores the contact of someone who is about to get a new entry.
    pub(super) fn enrol(&mut self, id: PersonId, who: Who, vouched: bool) {
        let Who::Contact(contact) = who else { return };
        match self.list.person(id) {
            None => self.set_contact(Person::new(id), contact),
            // Someone who comes back may have a new spelling or name. A guest's word is not enough for that, since
            // anyone can type their address.
            Some(person) if vouched && person.student.is_none() && !self.is_active(id) => {
                let refreshed = Contact { email: contact.email, name: contact.name, ..Contact::default() };
                self.changes.contacts.push((id, ContactChange::Merge(refreshed)));
            }
            Some(_) => {}
        }
    }

    pub(super) fn set_contact(&mut self, mut person: Person, contact: Contact) {
        let salt = self.list.head().salt;
        let owner = self.list.person_with_phone(&contact).filter(|owner| owner.id < person.id);
        if let Some(owner) = owner.filter(|owner| self.would_yield_number(owner, &contact)) {
            self.change_person(owner.id, |owner| owner.phone_key = None);
        }
        let is_free = |key: &_| self.list.person_with(Some(*key)).is_none_or(|owner| owner.id == person.id);
        let is_own_number = self.list.person_with_phone(&contact).is_none_or(|owner| owner.id == person.id);
        (person.email_key, person.phone_key) =
            (contact.email_key(salt).filter(is_free), contact.phone_key(salt).filter(|_| is_own_number));
        (person.has_email, person.has_phone) = (contact.email.is_some(), contact.phone.is_some());
        self.changes.people.insert(person.id);
        self.changes.contacts.push((person.id, ContactChange::Replace(contact)));
        self.list.put_person(person);
    }

    pub(super) fn change_person(&mut self, id: PersonId, edit: impl FnOnce(&mut Person)) {
        let Some(before) = self.list.person(id) else { return };
        let mut after = before.clone();
        edit(&mut after);
        if after != *before {
            self.changes.people.insert(id);
            self.list.put_person(after);
        }
    }

    pub(super) fn put_student(&mut self, actor: Actor, mut student: Student) -> Result<Outcome, Rejection> {
        check_code("id", &student.id)?;
        student.contact.check()?;
        student.record.check()?;
        student.contact = student.contact.normalised(self.list.head());
        // Someone who was added by address before the roster arrived keeps their entries.
        let unrostered =
            || self.list.person_with(student.contact.email_key(self.list.head().salt)).filter(|p| p.student.is_none());
        let known = self.list.student(&student.id).or_else(unrostered);
        let mut person = known.cloned().unwrap_or_else(|| Person::new(self.list.next_person()));
        let id = person.id;
        student.account = person.student.as_ref().map(|stored| stored.account.clone()).unwrap_or_default();
        let effect = match person.student.as_deref() {
            Some(stored) if *stored == student => return Ok(Outcome::Person { person: id, effect: Effect::Unchanged }),
            Some(_) => Effect::Changed,
            None => Effect::Created,
        };
        let contact = student.contact.clone();
        person.student = Some(Arc::new(student));
        self.set_contact(person, contact);
        self.record_person(id, EventKind::PersonSaved, Cause::by(actor), None);
        self.wake_person(id);
        Ok(Outcome::Person { person: id, effect })
    }

    pub(super) fn send_links(&mut self, contact: &Contact) -> Outcome {
        let person = self.recognise(contact).map(|person| person.id);
        let entries: Vec<_> = person.into_iter().flat_map(|person| self.list.entries_of(person)).cloned().collect();
        if person.is_some_and(|person| self.count_link_mail(person)) {
            entries.iter().for_each(|entry| self.send_link(entry, contact.email.is_some()));
        }
        Outcome::Done
    }

    pub(super) fn resend_link(&mut self, entry: &Entry, asker: &Who) {
        if self.count_link_mail(entry.person) {
            self.send_link(entry, !matches!(asker, Who::Contact(Contact { email: None, .. })));
        }
    }

    /// It goes where the asker will be looking for it.
    fn send_link(&mut self, entry: &Entry, gave_address: bool) {
        let Some(person) = self.list.person(entry.person) else { return };
        let by_mail = person.has_email && gave_address && self.list.settings().confirm != Confirm::Sms;
        match entry.status {
            Status::Unconfirmed => self.tell(entry.id, MessageKind::Confirm),
            _ if by_mail || !person.has_phone => self.tell_by(Channel::Email, entry.id, MessageKind::Link, 0),
            _ => self.tell_by(Channel::Sms, entry.id, MessageKind::Link, 0),
        }
    }

    /// False, and counts nothing, if the person has had their share.
    pub(super) fn count_link_mail(&mut self, id: PersonId) -> bool {
        let person = self.list.person(id).filter(|person| (person.has_email || person.has_phone) && self.is_active(id));
        let counted = person.and_then(|person| person.link_mails.one_more(self.now, LINK_MAILS, LINK_MAIL_WINDOW));
        counted.map(|counted| self.change_person(id, |person| person.link_mails = counted)).is_some()
    }

    pub(super) fn subscribe(&mut self, entry: &Entry, subscribed: bool, cause: Cause) -> Effect {
        if self.list.person(entry.person).is_none_or(|person| person.unsubscribed != subscribed) {
            return Effect::Unchanged;
        }
        self.change_person(entry.person, |person| person.unsubscribed = !subscribed);
        let kind = if subscribed { EventKind::Resubscribed } else { EventKind::Unsubscribed };
        self.change(entry.id, kind, cause, |_| {});
        Effect::Changed
    }
}
