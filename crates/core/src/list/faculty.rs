//! Instructors and advisers. Each is whoever has an address that the catalog or the roster gives as one.

use std::sync::Arc;

use crate::event::Actor;
use imbl::{OrdMap, OrdSet};

use super::List;
use crate::contact::Email;
use crate::id::{PersonId, PoolId};
use crate::person::Person;
use crate::pool::Pool;

/// In lower case.
type Address = Arc<str>;

fn address(email: &Email) -> Address {
    email.lower_case().into()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Faculty {
    sections: OrdSet<(Address, PoolId)>,
    advisees: OrdSet<(Address, PersonId)>,
    /// Those who are not on the roster, and have signed in or been written to.
    people: OrdMap<Address, PersonId>,
}

fn replace<Id: Ord + Copy>(pairs: &mut OrdSet<(Address, Id)>, id: Id, old: &[Email], new: &[Email]) {
    if old != new {
        for email in old {
            pairs.remove(&(address(email), id));
        }
        pairs.extend(new.iter().map(|email| (address(email), id)));
    }
}

fn ids_of<Id: Ord + Copy>(pairs: &OrdSet<(Address, Id)>, own: Option<Address>, first: Id) -> impl Iterator<Item = Id> {
    own.into_iter().flat_map(move |own| {
        pairs.range((own.clone(), first)..).take_while(move |(other, _)| *other == own).map(|(_, id)| *id)
    })
}

fn advisers(person: Option<&Person>) -> &[Email] {
    let student = person.and_then(|person| person.student.as_ref()).filter(|student| !student.account.withdrawn);
    student.map_or(&[], |student| &student.record.advisers)
}

impl Faculty {
    pub fn put_pool(&mut self, old: Option<&Pool>, new: &Pool) {
        replace(
            &mut self.sections,
            new.id,
            old.map_or(&[], |old| &old.spec.instructor_emails),
            &new.spec.instructor_emails,
        );
    }

    pub fn put_person(&mut self, old: Option<&Person>, new: &Person) {
        replace(&mut self.advisees, new.id, advisers(old), advisers(Some(new)));
        let own = |person: &Person| person.faculty.as_ref()?.contact.email.as_ref().map(address);
        // While catching up, the address's next owner may have been put first.
        if let Some(old) = old.and_then(own).filter(|old| self.people.get(old) == Some(&new.id)) {
            self.people.remove(&old);
        }
        self.people.extend(own(new).map(|address| (address, new.id)));
    }
}

impl List {
    /// Whether the catalog or the roster gives this as an instructor's or an adviser's address.
    pub fn names_as_faculty(&self, email: &Email) -> bool {
        ids_of(&self.faculty.sections, Some(address(email)), PoolId::FIRST).next().is_some()
            || ids_of(&self.faculty.advisees, Some(address(email)), PersonId::FIRST).next().is_some()
    }

    /// Who has this address: a student who also teaches, or else someone who is not on the roster.
    pub fn faculty_with(&self, email: &Email) -> Option<PersonId> {
        let mut students = self.students_with_address(email);
        students.next().filter(|_| students.next().is_none()).or_else(|| self.unrostered_faculty_with(email))
    }

    /// They stay, with the codes that they made, when a student with their address is added.
    pub(crate) fn unrostered_faculty_with(&self, email: &Email) -> Option<PersonId> {
        self.faculty.people.get(&address(email)).copied()
    }

    /// An address that students share makes none of them anything more.
    fn address_of(&self, person: PersonId) -> Option<Address> {
        let is_alone = self.student_of(person).is_none_or(|it| !it.account.withdrawn && !self.shares_address(it));
        self.signer(person).filter(|_| is_alone)?.contact.email.as_ref().map(address)
    }

    /// The address of an instructor or an adviser who did something.
    pub fn faculty_name(&self, actor: Actor) -> Option<String> {
        let Actor::Faculty(person) = actor else { return None };
        Some(self.signer(person)?.contact.email.as_ref()?.as_str().to_owned())
    }

    pub fn sections_taught_by(&self, person: PersonId) -> impl Iterator<Item = PoolId> {
        ids_of(&self.faculty.sections, self.address_of(person), PoolId::FIRST)
    }

    /// Nobody advises themselves.
    pub fn advisees_of(&self, person: PersonId) -> impl Iterator<Item = PersonId> {
        ids_of(&self.faculty.advisees, self.address_of(person), PersonId::FIRST).filter(move |other| *other != person)
    }

    pub fn has_faculty(&self) -> bool {
        !(self.faculty.sections.is_empty() && self.faculty.advisees.is_empty())
    }

    pub fn is_faculty(&self, person: PersonId) -> bool {
        self.has_faculty()
            && (self.sections_taught_by(person).next().is_some() || self.advisees_of(person).next().is_some())
    }

    pub fn teaches(&self, person: PersonId, pool: PoolId) -> bool {
        self.address_of(person).is_some_and(|own| self.faculty.sections.contains(&(own, pool)))
    }

    pub fn advises(&self, person: PersonId, student: PersonId) -> bool {
        person != student && self.address_of(person).is_some_and(|own| self.faculty.advisees.contains(&(own, student)))
    }
}
