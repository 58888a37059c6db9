//! `people`, and their `contacts`, which are kept apart because loading a list does not need them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use seatline_core::{
    Changes, Claim, Contact, ContactKey, Email, Language, LinkMails, List, ListId, Person, PersonId, Phone, Student,
};

use super::Only;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::{Json, Value};
use crate::{Result, Transaction};

#[rustfmt::skip]
const PEOPLE: Table = Table {
    name: "people",
    key_columns: 2,
    columns: &[
        "list_id", "id", "email_key", "phone_key", "claim_key", "submission", "has_email", "has_phone", "unsubscribed",
        "bounced", "declines_texts", "on_leaderboard", "credited",
        "link_mails_since", "link_mails", "roster_id", "is_faculty", "record", "account",
    ],
};

const CONTACTS: Table = Table {
    name: "contacts",
    key_columns: 2,
    columns: &["list_id", "person_id", "email", "phone", "name", "applicant", "language"],
};

#[rustfmt::skip]
const ACCOUNT: &[&str] = &[
    "claim_key", "submission", "has_email", "has_phone", "unsubscribed", "bounced", "declines_texts", "on_leaderboard",
    "credited", "link_mails_since", "link_mails", "account",
];

fn person_row(list: ListId, person: &Person, with_record: bool) -> [Value<'_>; 19] {
    let student = person.student.as_deref();
    values![
        list,
        person.id,
        person.email_key,
        person.phone_key,
        person.claim.as_ref().map(|claim| claim.key),
        person.claim.as_ref().and_then(|claim| claim.submission).map(ContactKey),
        person.has_email,
        person.has_phone,
        person.unsubscribed,
        person.has_bounced,
        person.declines_texts,
        person.is_on_leaderboard,
        person.credited,
        person.link_mails.since,
        person.link_mails.count,
        student.map(|student| &*student.id),
        person.faculty.is_some(),
        student.filter(|_| with_record).map(|student| Json(&student.record)),
        person.signer().and_then(|signer| Json::unless_default(&signer.account)),
    ]
}

fn read_contact(row: &mut Row<'_>) -> Result<Contact> {
    Ok(Contact {
        email: row.take()?,
        phone: row.take()?,
        name: row.take()?,
        applicant: row.take()?,
        language: row.take()?,
    })
}

fn read_claim(row: &mut Row<'_>) -> Result<Option<Box<Claim>>> {
    let (key, submission): (Option<_>, Option<ContactKey>) = (row.take()?, row.take()?);
    Ok(key.map(|key| Box::new(Claim { key, submission: submission.map(|hash| hash.0) })))
}

impl Transaction<'_> {
    pub(crate) fn put_people(&self, list: &List, changes: &Changes) -> Result<()> {
        // A student's keys and record change only together with their contact. A cart changes far more often.
        let mut rewritten = BTreeSet::from_iter(changes.contacts.iter().map(|(person, _)| *person));
        rewritten.extend(&changes.corrected);
        let people = changes.people.iter().filter_map(|person| list.person(*person));
        let (accounts, people): (Vec<_>, Vec<_>) =
            people.partition(|person| person.student.is_some() && !rewritten.contains(&person.id));
        let list = list.head().id;
        // One student may take over the address that another gives up in the same batch.
        let students: Vec<_> =
            people.iter().filter(|person| person.student.is_some()).map(|person| person.id).collect();
        if !students.is_empty() {
            let statement = "UPDATE people SET email_key = NULL, phone_key = NULL
                             WHERE (list_id, id) IN (SELECT ?1, unnest(?2))";
            self.sql.execute(statement, &[list.into(), Value::ids(students)])?;
        }
        self.put(&PEOPLE, Conflict::Replace, people.iter().map(|person| person_row(list, person, true)))?;
        self.put(&PEOPLE, Conflict::Update(ACCOUNT), accounts.iter().map(|person| person_row(list, person, false)))
    }

    pub(crate) fn put_contacts(&self, list: ListId, contacts: &[(PersonId, Contact)]) -> Result<()> {
        let rows = contacts.iter().map(|(person, Contact { email, phone, name, applicant, language })| {
            let (email, phone) = (email.as_ref().map(Email::as_str), phone.as_ref().map(Phone::as_str));
            values![
                list,
                *person,
                email,
                phone,
                name.as_deref(),
                applicant.as_deref(),
                language.as_ref().map(Language::as_str)
            ]
        });
        self.put(&CONTACTS, Conflict::Replace, rows)
    }

    pub(crate) fn each_person(
        &self,
        list: ListId,
        only: Only<'_, PersonId>,
        mut each: impl FnMut(Person) -> Result<()>,
    ) -> Result<()> {
        let (clause, parameters) = only.clause("people", list);
        let statement = format!(
            "SELECT {}, {} FROM people
             LEFT JOIN contacts ON contacts.list_id = people.list_id
                 AND contacts.person_id = CASE WHEN people.roster_id IS NOT NULL OR people.is_faculty = 1 THEN people.id END
             WHERE {clause} ORDER BY people.id",
            PEOPLE.select(1),
            CONTACTS.select(2),
        );
        self.each(&statement, &parameters, |row| {
            let mut person = Person {
                id: row.take()?,
                email_key: row.take()?,
                phone_key: row.take()?,
                claim: read_claim(row)?,
                has_email: row.take()?,
                has_phone: row.take()?,
                unsubscribed: row.take()?,
                has_bounced: row.take()?,
                declines_texts: row.take()?,
                is_on_leaderboard: row.take()?,
                credited: row.take()?,
                link_mails: LinkMails { since: row.take()?, count: row.take()? },
                student: None,
                faculty: None,
            };
            let (roster_id, is_faculty): (Option<String>, bool) = (row.take()?, row.take()?);
            if roster_id.is_some() || is_faculty {
                let (record, account, contact) = (row.json()?, row.json()?, read_contact(row)?);
                let id = roster_id.or_else(|| contact.email.as_ref().map(Email::lower_case)).unwrap_or_default().into();
                let role = if is_faculty { &mut person.faculty } else { &mut person.student };
                *role = Some(Arc::new(Student { id, contact, record, account }));
            }
            each(person)
        })
    }

    pub fn contacts(&self, list: ListId, people: &[PersonId]) -> Result<HashMap<PersonId, Contact>> {
        let statement = format!(
            "SELECT {} FROM contacts WHERE (list_id, person_id) IN (SELECT ?1, unnest(?2))",
            CONTACTS.select(1)
        );
        self.all(&statement, &[list.into(), Value::ids(people.iter().copied())], |row| {
            Ok((row.take()?, read_contact(row)?))
        })
    }
}
