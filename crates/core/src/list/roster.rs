//! What depends on the whole roster: when a student with no window may begin, and who shares an address.

use std::collections::BTreeSet;

use imbl::OrdSet;
use siphasher::sip::SipHasher24;

use super::List;
use crate::contact::{Contact, ContactKey, Email, Salt};
use crate::id::PersonId;
use crate::person::{Person, Student};
use crate::settings::Settings;
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct RosterIndex {
    own_openings: OrdSet<(Time, PersonId)>,
    /// Every student's, where the list's `contacts` has only the first owner of each.
    addresses: OrdSet<(AddressKey, PersonId)>,
}

/// A mailbox, and then a hash of one spelling of it.
type AddressKey = (ContactKey, u64);

fn address_key(email: &Email, salt: Salt) -> Option<AddressKey> {
    let mailbox = Contact { email: Some(email.clone()), ..Contact::default() }.email_key(salt)?;
    Some((mailbox, SipHasher24::new_with_key(&salt.0).hash(email.lower_case().as_bytes())))
}

impl RosterIndex {
    pub fn update(&mut self, person: PersonId, old: Option<&Student>, new: Option<&Student>, salt: Salt) {
        let [old, new] = [old, new].map(|student| student.filter(|student| !student.account.withdrawn));
        let [old_opening, new_opening] = [old, new].map(|student| student?.record.opens_at);
        if old_opening != new_opening {
            if let Some(time) = old_opening {
                self.own_openings.remove(&(time, person));
            }
            self.own_openings.extend(new_opening.map(|time| (time, person)));
        }
        let [old_email, new_email] = [old, new].map(|student| student?.contact.email.as_ref());
        if old_email != new_email {
            if let Some(key) = old_email.and_then(|email| address_key(email, salt)) {
                self.addresses.remove(&(key, person));
            }
            self.addresses.extend(new_email.and_then(|email| address_key(email, salt)).map(|key| (key, person)));
        }
    }
}

impl Settings {
    /// The last window of a term with no general opening, on whose roster `with_own_time` students have their own time.
    ///
    /// Where there are no windows, a few such times are exceptions in a term that is open, and hold nobody else back.
    pub(crate) fn last_window(&self, roster: usize, with_own_time: usize, last_own_time: Option<Time>) -> Option<Time> {
        let goes_by_windows = !self.windows.is_empty() || with_own_time * 2 > roster;
        if self.opens_at.is_some() || self.needs_opening || !goes_by_windows {
            return None;
        }
        self.windows.values().copied().chain(last_own_time).max()
    }
}

impl List {
    /// The student with this roster id, unless they have been withdrawn.
    pub fn current_student(&self, id: &str) -> Option<&Person> {
        self.student(id).filter(|person| person.student.as_ref().is_some_and(|student| !student.account.withdrawn))
    }

    /// When students who have no window may begin, in a term that has windows and no general opening.
    pub fn last_window(&self) -> Option<Time> {
        let own = &self.roster_index.own_openings;
        self.settings().last_window(self.roster.len(), own.len(), own.get_max().map(|(time, _)| *time))
    }

    /// Of the students who have a time of their own.
    pub(super) fn own_openings(&self) -> impl Iterator<Item = Time> {
        let after =
            |time: Time| self.roster_index.own_openings.range((time, PersonId::from_index(usize::MAX))..).next();
        std::iter::successors(self.roster_index.own_openings.get_min(), move |(time, _)| after(*time))
            .map(|(time, _)| *time)
    }

    /// When a student may begin. With `None` they may at any time, unless they [await an opening](Self::awaits_opening).
    pub fn opening_for(&self, student: &Student) -> Option<Time> {
        self.settings().opening_for(student).or_else(|| self.last_window())
    }

    /// Whether the student is kept out until the registrar gives them a time.
    pub fn awaits_opening(&self, student: &Student) -> bool {
        self.settings().needs_opening && self.settings().opening_for(student).is_none()
    }

    /// Whether every student, even one who is yet to be added, is kept out until the registrar sets a time.
    pub fn has_no_opening(&self) -> bool {
        let settings = self.settings();
        let has_windows = !settings.windows.is_empty() || !self.roster_index.own_openings.is_empty();
        settings.needs_opening && settings.opens_at.is_none() && !has_windows
    }

    /// The current student whom a provider calls this. An id that is an address may come in another case.
    pub fn student_known_as(&self, id: &str) -> Option<&Person> {
        let in_any_case = || {
            let email: Email = id.parse().ok()?;
            let ids = self
                .students_with_address(&email)
                .filter_map(|person| self.student_of(person))
                .map(|it| it.id.to_string());
            let mut alike = BTreeSet::from_iter(ids.chain([id.to_lowercase()]));
            alike.retain(|other| other.eq_ignore_ascii_case(id) && self.student(other).is_some());
            self.current_student(alike.first().filter(|_| alike.len() == 1)?)
        };
        if self.student(id).is_some() { self.current_student(id) } else { in_any_case() }
    }

    /// The students whose address is this one, whatever its case. `home+ann@` and `home+ben@` are two addresses.
    pub fn students_with_address(&self, email: &Email) -> impl Iterator<Item = PersonId> {
        address_key(email, self.head.salt).into_iter().flat_map(|key| {
            let onward = self.roster_index.addresses.range((key, PersonId::FIRST)..);
            onward.take_while(move |(other, _)| *other == key).map(|(_, person)| *person)
        })
    }

    /// The first student who has this very address, or else the only one who has another spelling of it.
    pub(crate) fn student_reached_at(&self, email: &Email) -> Option<PersonId> {
        self.students_with_address(email).next().or_else(|| {
            let (mailbox, _) = address_key(email, self.head.salt)?;
            let onward = self.roster_index.addresses.range(((mailbox, 0), PersonId::FIRST)..);
            let mut owners = onward.take_while(|((other, _), _)| *other == mailbox).map(|(_, person)| *person);
            owners.next().filter(|_| owners.next().is_none())
        })
    }

    /// Whether another student has their address, so that reading its mail does not prove who someone is.
    pub fn shares_address(&self, student: &Student) -> bool {
        student.contact.email.as_ref().is_some_and(|email| self.students_with_address(email).nth(1).is_some())
    }
}
