//! Giving an instructor or an adviser a person, once they first sign in or are written to.

use std::sync::Arc;

use super::Batch;
use crate::command::{Effect, Outcome};
use crate::contact::{Contact, Email};
use crate::id::PersonId;
use crate::person::{Person, Record, Student};
use crate::refusal::Rejection;

impl Batch {
    pub(super) fn admit_faculty(&mut self, email: &Email) -> Result<Outcome, Rejection> {
        if !self.list.names_as_faculty(email) {
            return Err(Rejection::NotFound("instructor or adviser"));
        }
        Ok(Outcome::Person { person: self.faculty_person(email), effect: Effect::Unchanged })
    }

    /// They get no key by their address, so no signup is ever taken to be theirs.
    pub(super) fn faculty_person(&mut self, email: &Email) -> PersonId {
        if let Some(known) = self.list.faculty_with(email) {
            return known;
        }
        let (id, address) = (self.list.next_person(), email.lower_case());
        let contact = Contact { email: address.parse().ok().or_else(|| Some(email.clone())), ..Contact::default() };
        let faculty = Some(Arc::new(Student::new(address, contact.clone(), Record::default())));
        self.changes.people.insert(id);
        self.changes.contacts.push((id, contact));
        self.list.put_person(Person { has_email: true, faculty, ..Person::new(id) });
        id
    }
}
