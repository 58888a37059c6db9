//! Taking personal data out of every table that holds some, and finding the entries whose time has come.
//!
//! `replies` and `batches` need nothing: they hold ids, outcomes and keyed hashes, and never a contact or an answer.

use std::collections::{BTreeSet, HashSet};

use seatline_core::{ContactKey, Details, DetailsChange, EntryId, Erased, Facts, List, ListId, PersonId, Stage, Time};

use crate::sql::{Conflict, Table, values};
use crate::value::Value;
use crate::{Result, Transaction};

const ERASED_KEYS: Table = Table { name: "erased_keys", key_columns: 2, columns: &["list_id", "key"] };
const FORMER_KEYS: Table = Table { name: "former_keys", key_columns: 3, columns: &["list_id", "person_id", "key"] };

/// Each takes the list, and the ids of the entries.
const OF_ENTRIES: &[&str] = &[
    "UPDATE entry_details SET consent_at = NULL, consent_text = NULL, ip_hash = NULL, metadata = NULL,
         shares_draw = NULL, accessibility_needs = NULL, application_id = NULL, priority_reason = NULL,
         priority_verified = NULL, labels = NULL
     WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
    "DELETE FROM entry_answers WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
    "DELETE FROM notes WHERE (list_id, event_id) IN (
         SELECT list_id, id FROM events WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))
     )",
    // A mail server's refusal may quote anything that it knows of the recipient.
    "UPDATE messages SET last_error = NULL, state = CASE state WHEN 'failed' THEN 'dropped' ELSE state END
     WHERE last_error IS NOT NULL AND (list_id, entry_id) IN (SELECT ?1, unnest(?2))",
];

/// Each is spelled as its partial index is, which is what lets SQLite use that.
fn overdue(stage: Stage) -> &'static str {
    match stage {
        Stage::Unconfirmed => "status = 'unconfirmed' AND signup_time <= ?2",
        Stage::Ended => "ended_at IS NOT NULL AND status <> 'finished' AND nonce <> 0 AND ended_at <= ?2",
        Stage::Joined => {
            "(status = 'joined' OR status = 'finished') AND nonce <> 0 AND coalesce(ended_at, joined_at) <= ?2
             AND NOT EXISTS (
                 SELECT 1 FROM grants JOIN pools ON pools.list_id = grants.list_id AND pools.id = grants.pool_id
                 WHERE grants.list_id = entries.list_id AND grants.entry_id = entries.id AND pools.starts_at > ?2
             )"
        }
    }
}

fn clock(stage: Stage) -> &'static str {
    match stage {
        Stage::Unconfirmed => "signup_time",
        Stage::Ended => "ended_at",
        Stage::Joined => "coalesce(ended_at, joined_at)",
    }
}

impl Transaction<'_> {
    /// Someone else may take an address or a roster id that was given up in the same batch, and be written first.
    pub(crate) fn release_keys(&self, list: ListId, people: &BTreeSet<PersonId>) -> Result<()> {
        if !people.is_empty() {
            let statement = "UPDATE people SET email_key = NULL, phone_key = NULL, roster_id = NULL
                             WHERE (list_id, id) IN (SELECT ?1, unnest(?2))";
            self.sql.execute(statement, &[list.into(), Value::ids(people.iter().copied())])?;
        }
        Ok(())
    }

    pub(crate) fn put_former_keys(&self, list: ListId, keys: &BTreeSet<(PersonId, ContactKey)>) -> Result<()> {
        self.put(&FORMER_KEYS, Conflict::Keep, keys.iter().map(|(person, key)| values![list, *person, *key]))
    }

    /// Deletes those of everyone who is erased, and gives those of the barred.
    fn take_former_keys(&self, list: ListId, erased: &Erased) -> Result<BTreeSet<ContactKey>> {
        const THEIRS: &str = "FROM former_keys WHERE (list_id, person_id) IN (SELECT ?1, unnest(?2))";
        if erased.people.is_empty() {
            return Ok(BTreeSet::new());
        }
        let of = |people: &BTreeSet<PersonId>| [list.into(), Value::ids(people.iter().copied())];
        let keys = self.all(&format!("SELECT key {THEIRS}"), &of(&erased.barred), |row| row.take::<ContactKey>())?;
        self.sql.execute(&format!("DELETE {THEIRS}"), &of(&erased.people)).map(|_| keys)
    }

    /// Runs after the rest of a batch is written, and so covers that too.
    pub(crate) fn erase(&self, list: &List, erased: &Erased) -> Result<()> {
        let id = list.head().id;
        if !erased.entries.is_empty() {
            self.erase_entries(list, erased)?;
        }
        if !erased.people.is_empty() {
            self.announcements().erase_for(id, erased.people.iter().copied())?;
        }
        let former = self.take_former_keys(id, erased)?;
        self.put_erased_keys(id, erased.keys.union(&former).copied())?;
        if erased.was_requested {
            self.uploads().discard_uploads(id)?;
        }
        if erased.students.is_empty() { Ok(()) } else { self.erase_students(id, &erased.students) }
    }

    pub(crate) fn put_erased_keys(&self, list: ListId, keys: impl Iterator<Item = ContactKey>) -> Result<()> {
        self.put(&ERASED_KEYS, Conflict::Keep, keys.map(|key| values![list, key]))
    }

    /// What the people who have been erased from a list could be known by in a file.
    pub fn erased_keys(&self, list: ListId) -> Result<HashSet<ContactKey>> {
        self.all("SELECT key FROM erased_keys WHERE list_id = ?1", &values![list], |row| row.take::<ContactKey>())
    }

    pub fn is_erased_key(&self, list: ListId, key: ContactKey) -> Result<bool> {
        self.exists("SELECT 1 FROM erased_keys WHERE list_id = ?1 AND key = ?2", &values![list, key])
    }

    fn erase_entries(&self, list: &List, erased: &Erased) -> Result<()> {
        let (id, settings, entries) = (list.head().id, list.settings(), &erased.entries);
        let mut kept =
            self.answers().metadata_of(id, &Vec::from_iter(entries.difference(&erased.with_answers).copied()))?;
        kept.retain_mut(|(_, metadata)| {
            settings.anonymise(metadata);
            !metadata.is_empty()
        });
        let parameters = [id.into(), Value::ids(entries.iter().copied())];
        OF_ENTRIES.iter().try_for_each(|statement| self.sql.execute(statement, &parameters).map(drop))?;
        self.answers().put_answers(
            id,
            &Vec::from_iter(settings.fields.iter().map(|field| field.key.as_str())),
            &kept,
        )?;
        let details = |metadata| DetailsChange::Merge(Box::new(Details { metadata, ..Details::default() }));
        self.put_details(id, &Vec::from_iter(kept.into_iter().map(|(entry, kept)| (entry, details(Some(kept))))))
    }

    /// Only a student has notes and messages that are about no entry.
    fn erase_students(&self, list: ListId, students: &BTreeSet<PersonId>) -> Result<()> {
        let statement = "SELECT event_id, (
                             SELECT facts FROM events
                             WHERE events.list_id = notes.list_id AND events.id = notes.event_id AND entry_id IS NULL
                         ) FROM notes WHERE list_id = ?1";
        let mut events: Vec<u64> = Vec::new();
        self.each(statement, &values![list], |row| {
            let (event, facts) = (row.take()?, row.json::<Facts>()?);
            events.extend(facts.person.is_some_and(|person| students.contains(&person)).then_some::<u64>(event));
            Ok(())
        })?;
        let statement = "DELETE FROM notes WHERE (list_id, event_id) IN (SELECT ?1, unnest(?2))";
        self.sql.execute(statement, &[list.into(), Value::ids(events)])?;
        let statement = "UPDATE messages SET last_error = NULL
                         WHERE last_error IS NOT NULL AND list_id = ?1 AND entry_id IS NULL AND person_id = ANY(?2)";
        self.sql.execute(statement, &[list.into(), Value::ids(students.iter().copied())]).map(drop)
    }

    /// Entries that had reached this stage by `cutoff` and still have their personal data, oldest first.
    pub fn overdue_entries(&self, list: ListId, stage: Stage, cutoff: Time, limit: usize) -> Result<Vec<EntryId>> {
        let (overdue, clock) = (overdue(stage), clock(stage));
        let statement = format!("SELECT id FROM entries WHERE list_id = ?1 AND {overdue} ORDER BY {clock} LIMIT ?3");
        self.all(&statement, &values![list, cutoff, limit], |row| row.take::<EntryId>())
    }
}
