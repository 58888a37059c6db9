//! Recognising people, keeping the roster, and sending people their links.

use std::sync::Arc;
use std::time::Duration;

use super::{Batch, Cause};
use crate::account::Account;
use crate::command::{Effect, Outcome, Signup, Who};
use crate::contact::{Contact, ContactKey};
use crate::entry::{Channel, Entry};
use crate::event::{Actor, EventKind};
use crate::flaw::Flaw;
use crate::id::PersonId;
use crate::input::{Invalid, check_code};
use crate::message::MessageKind;
use crate::person::{Claim, Person, Student};
use crate::refusal::Rejection;
use crate::settings::{Capability, Confirm};
use crate::status::Status;

/// Anyone can cause these by typing a person's address.
const LINK_MAILS: u8 = 3;
const LINK_MAIL_WINDOW: Duration = Duration::from_secs(6 * 3_600);

impl Batch {
    /// The person whom a signup is for, if the list knows them.
    pub(super) fn identify(&self, who: &Who, confirm: Confirm) -> Result<Option<PersonId>, Invalid> {
        match who {
            Who::Person(id) => {
                let person = self.list.person(*id).ok_or_else(|| Invalid::new("person", Flaw::NotOnTheList))?;
                self.proof(confirm, person.has_email, person.has_phone).map(|_| Some(*id))
            }
            Who::Contact(Contact { email: None, phone: None, name: None, .. }) => {
                Err(Invalid::new("email", Flaw::NobodyNamed))
            }
            Who::Contact(contact) => {
                contact.check()?;
                let proof = self.proof(confirm, contact.email.is_some(), contact.phone.is_some())?;
                let known = self.recognise(&*self.provable(contact, proof)?);
                // Whoever once gave this number beside their own address never proved it, and gets no new entry by it.
                let is_unproven =
                    |person: &Person| confirm == Confirm::Email && self.gave_number_unproven(person, contact);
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

    /// Patients may share a phone. One who has no address, and another name than the patient who has the number, is
    /// known by both.
    pub(super) fn told_apart(&self, who: Who) -> Who {
        let Who::Contact(given @ Contact { email: None, applicant: None, .. }) = &who else { return who };
        if !self.list.head().preset.has(Capability::Appointments) {
            return who;
        }
        let by_name = Contact { applicant: given.name.clone(), ..given.clone() };
        let holder = self.list.person_with_phone(given).filter(|holder| self.is_active(holder.id));
        let stored = holder.and_then(|holder| self.recalled_contact(holder.id));
        let is_known_by_name = given.name.is_some() && self.list.person_with_phone(&by_name).is_some();
        let is_another = is_known_by_name || stored.is_some_and(|stored| !given.could_be_named_as(&stored));
        if is_another { Who::Contact(by_name) } else { who }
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

    /// Whether the holder of a number only typed it beside their own address, or has left, while another has nothing
    /// but that number to be known by.
    pub(super) fn gave_number_unproven(&self, holder: &Person, other: &Contact) -> bool {
        let has_only_typed_it = self.list.entries_of(holder.id).all(|entry| entry.entered_by == Actor::Guest);
        self.list.settings().confirm != Confirm::Sms
            && other.email.is_none()
            && holder.has_email
            && holder.student.is_none()
            && has_only_typed_it
    }

    pub(super) fn is_active(&self, person: PersonId) -> bool {
        self.list.entries_of(person).next().is_some()
    }

    /// Whether the holder of a contact is the one who now comes with it, where that needs no proof. A number may have
    /// changed hands, and a guest's word is not enough to change what is known of anyone.
    pub(super) fn is_returning(&self, id: PersonId, signup: &Signup) -> bool {
        let (Who::Contact(given), Some(person)) = (&signup.who, self.list.person(id)) else { return true };
        if person.student.is_some() {
            return true;
        }
        let Some(stored) = self.recalled_contact(id) else { return self.is_active(id) };
        if self.is_active(id) {
            return !self.outranks(signup, given, (person, &stored));
        }
        let is_by_address = person.email_key.is_some() && person.email_key == given.email_key(self.list.head().salt);
        if signup.vouched { is_by_address || given.could_be_named_as(&stored) } else { given.is_typed_as(&stored) }
    }

    /// Whether a holder who never proved the contact gives way to someone with a better claim on it: one whom staff
    /// know by another name, or one whose address the holder only gave with a tag, and who would get none of its mail.
    fn outranks(&self, signup: &Signup, given: &Contact, (holder, stored): (&Person, &Contact)) -> bool {
        let is_unproven = self.took_only_their_word(self.list.entries_of(holder.id).map(Arc::as_ref));
        let is_named_otherwise = signup.vouched && !given.could_be_named_as(stored);
        let lacks_the_tag =
            given.email.iter().zip(&stored.email).any(|(given, held)| held.has_tag() && !given.has_tag());
        is_unproven && (is_named_otherwise || lacks_the_tag)
            || is_named_otherwise && self.gave_number_unproven(holder, given)
    }

    /// Whether nobody has confirmed or vouched for any of these entries.
    pub(super) fn took_only_their_word<'a>(&self, mut entries: impl Iterator<Item = &'a Entry>) -> bool {
        self.list.settings().confirm == Confirm::None && entries.all(|entry| entry.entered_by == Actor::Guest)
    }

    /// Stores the contact of someone who is about to get a new entry. Someone who comes back may have new details.
    /// `known` is whoever was recognised by that contact.
    pub(super) fn enrol(&mut self, id: PersonId, who: Who, known: Option<PersonId>, claim: Option<Claim>) {
        let Who::Contact(contact) = who else { return };
        match self.list.person(id) {
            None if claim.is_some() => {
                self.set_contact(Person { claim: claim.map(Box::new), ..Person::new(id) }, contact)
            }
            None => self.settle_in_place_of(known, Person::new(id), contact),
            Some(_) if self.is_active(id) => {}
            Some(_) => self.update_contact(id, contact),
        }
    }

    /// What is given replaces what was known, except of a student, whose contact is the roster's.
    pub(super) fn update_contact(&mut self, id: PersonId, given: Contact) {
        let person = self.list.person(id).filter(|person| person.student.is_none()).cloned();
        if let Some((person, stored)) = person.zip(self.recalled_contact(id)) {
            let has_bounced =
                person.has_bounced && given.email.as_ref().is_none_or(|it| Some(it) == stored.email.as_ref());
            self.settle_in(Person { has_bounced, ..person }, given.or(stored));
        }
    }

    /// Gives someone their contact, and with it the keys of anyone who had it before and has left.
    pub(super) fn settle_in(&mut self, person: Person, contact: Contact) {
        self.settle_in_place_of(None, person, contact);
    }

    fn settle_in_place_of(&mut self, outranked: Option<PersonId>, mut person: Person, contact: Contact) {
        let number = self.list.person_with_phone(&contact).and_then(|holder| holder.phone_key);
        for key in [contact.email_key(self.list.head().salt), number] {
            if self
                .list
                .person_with(key)
                .is_some_and(|holder| !self.is_active(holder.id) || outranked == Some(holder.id))
            {
                self.take_key(key, &mut person);
            }
        }
        if person.email_key.or(person.phone_key).is_some() {
            self.changes.corrected.insert(person.id);
        }
        self.set_contact(person, contact);
    }

    /// Its holder keeps their own contact and entries, and can still be found by staff. A wish for no news stays with
    /// the address.
    pub(super) fn take_key(&mut self, key: Option<ContactKey>, taker: &mut Person) {
        let holder = self.list.person_with(key).filter(|holder| holder.id != taker.id && holder.student.is_none());
        let Some((key, holder)) = key.zip(holder) else { return };
        taker.unsubscribed |= holder.unsubscribed && holder.email_key == Some(key);
        self.changes.corrected.insert(holder.id);
        self.change_person(holder.id, |holder| {
            holder.email_key.take_if(|own| *own == key);
            holder.phone_key.take_if(|own| *own == key);
            holder.claim.get_or_insert_with(|| Box::new(Claim { key, submission: None }));
        });
    }

    /// Whoever has yet to prove a contact gets no key by it, and nor does anyone while another holds that key.
    pub(super) fn set_contact(&mut self, mut person: Person, contact: Contact) {
        let salt = self.list.head().salt;
        let is_free = |key: &_| self.list.person_with(Some(*key)).is_none_or(|owner| owner.id == person.id);
        let is_own_number = || self.list.person_with_phone(&contact).is_none_or(|owner| owner.id == person.id);
        if !person.is_unproven() {
            let keys = [contact.email_key(salt).filter(is_free), contact.phone_key(salt).filter(|_| is_own_number())];
            let former = [person.email_key, person.phone_key].into_iter().filter(|key| !keys.contains(key)).flatten();
            self.changes.former_keys.extend(former.map(|key| (person.id, key)));
            [person.email_key, person.phone_key] = keys;
        }
        (person.has_email, person.has_phone) = (contact.email.is_some(), contact.phone.is_some());
        self.changes.people.insert(person.id);
        self.changes.contacts.push((person.id, contact));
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
        let stored = person.student.as_ref().map(|stored| stored.account.clone()).unwrap_or_default();
        student.account = Account { withdrawn: stored.withdrawn && student.account.withdrawn, ..stored };
        student.account.advice.lifted_holds.retain(|hold| student.record.holds.contains(hold));
        // A limit that is lowered, as for probation, outranks an overload from before.
        let usual = |student: &Student| self.list.settings().usual_credit_limit_for(Some(student));
        if person.student.as_deref().and_then(usual).zip(usual(&student)).is_some_and(|(old, new)| new < old) {
            student.account.advice.overload = None;
        }
        let effect = match person.student.as_deref() {
            Some(stored) if *stored == student => return Ok(Outcome::Person { person: id, effect: Effect::Unchanged }),
            Some(_) => Effect::Changed,
            None => Effect::Created,
        };
        let contact = student.contact.clone();
        person.has_bounced &= person.student.as_ref().is_none_or(|stored| stored.contact.email == contact.email);
        let salt = self.list.head().salt;
        let has_moved = |stored: &&Arc<Student>| stored.contact.email_key(salt) != contact.email_key(salt);
        let former = person.student.as_ref().filter(has_moved).and_then(|stored| stored.contact.email.clone());
        let former = former.filter(|_| known.is_some_and(|known| !known.has_bounced));
        person.student = Some(Arc::new(student));
        self.set_contact(person, contact);
        self.record_person(id, EventKind::PersonSaved, Cause::by(actor), None);
        if let Some(address) = former {
            let cause = Cause { note: Some(address.to_string()), ..Cause::by(actor) };
            self.record_person(id, EventKind::Readdressed, cause, None);
            self.tell_person(id, MessageKind::AddressChanged, u32::try_from(self.list.events).unwrap_or(u32::MAX));
            let first = self.list.entries_of(id).next().map(|entry| entry.id);
            first.into_iter().for_each(|entry| self.tell(entry, MessageKind::Link));
        }
        self.wake_person(id);
        // In a new group, they may be able to make room in the block that they sit in.
        let blocks = self.list.entries_of(id).flat_map(|entry| entry.blocks());
        Vec::from_iter(blocks.map(|block| block.pool)).into_iter().for_each(|pool| self.wake(pool));
        Ok(Outcome::Person { person: id, effect })
    }

    /// Of the submissions that are still unconfirmed, only the latest is sent again.
    pub(super) fn send_links(&mut self, contact: &Contact) -> Outcome {
        let people = [self.recognise(contact), self.submissions_with(contact).next()];
        for person in people.map(|person| person.map(|person| person.id)).into_iter().flatten() {
            if self.count_link_mail(person) {
                for entry in self.list.entries_of(person).cloned().collect::<Vec<_>>() {
                    self.send_link(&entry, contact.email.is_some());
                }
            }
        }
        Outcome::Done
    }

    pub(super) fn resend_link(&mut self, entry: &Entry, repeat: &Signup) {
        if !repeat.muted && self.count_link_mail(entry.person) {
            self.send_link(entry, repeat.who.has_email());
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
