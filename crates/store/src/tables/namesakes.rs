//! The people who gave one address or number. Where nothing is confirmed, each spelling of a name is a person apart.

use seatline_core::{Contact, Email, Head, PersonId, Phone};

use crate::sql::values;
use crate::{Result, Transaction};

impl Transaction<'_> {
    /// It matches as a signup's address does, whatever its case or tag.
    pub fn people_with_address(&self, head: &Head, address: &Email) -> Result<Vec<PersonId>> {
        let key = |email| Contact { email, ..Contact::default() }.email_key(head.salt);
        let sought = key(Some(address.clone()));
        let initial = address.as_str().chars().take(1).filter(char::is_ascii_alphanumeric);
        let pattern: String = initial.chain(['%']).collect();
        self.people_where(head, "email", &pattern, |stored| key(stored.parse().ok()) == sought)
    }

    pub fn people_with_number(&self, head: &Head, number: &Phone) -> Result<Vec<PersonId>> {
        let (sought, digits) = (number.clone().in_region(head.region()), number.as_str());
        let pattern = format!("%{}", &digits[digits.len().saturating_sub(4)..]);
        let is_same = |stored: &str| stored.parse::<Phone>().is_ok_and(|it| it.in_region(head.region()) == sought);
        self.people_where(head, "phone", &pattern, is_same)
    }

    /// No index holds contacts, so `pattern` only saves looking closely at most of them.
    fn people_where(
        &self,
        head: &Head,
        column: &str,
        pattern: &str,
        is_same: impl Fn(&str) -> bool,
    ) -> Result<Vec<PersonId>> {
        let statement = format!("SELECT person_id, {column} FROM contacts WHERE list_id = ?1 AND {column} ILIKE ?2");
        let mut people = Vec::new();
        self.each(&statement, &values![head.id, pattern], |row| {
            let (person, stored): (PersonId, String) = (row.take()?, row.take()?);
            people.extend(is_same(&stored).then_some(person));
            Ok(())
        })?;
        Ok(people)
    }
}
