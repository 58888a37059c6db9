//! Who is in a segment, found a stretch of people at a time so that a list of any size takes the same memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use seatline_core::{Details, Entry, EntryId, List, PersonId, Segment, Time};
use seatline_store::{Result, Transaction};
use seatline_words::Words;

/// How many people one read looks at.
pub const STRETCH: usize = 1_000;

/// Whom to look for, besides the segment.
pub struct Audience<'a> {
    pub segment: &'a Segment,
    pub needs_consent: bool,
    /// Those who came later are left out.
    pub as_of: Time,
}

impl Audience<'_> {
    /// Each of these people who is in it, with an entry that they are in it by unless they are a student who needs none.
    pub fn among(
        &self,
        tx: &Transaction<'_>,
        list: &List,
        people: Range<usize>,
    ) -> Result<Vec<(PersonId, Option<EntryId>)>> {
        let ids = || people.clone().map(PersonId::from_index);
        let entries = match self.segment.status {
            Some(status) if !status.is_live() => {
                tx.recipients().entries_of(list.head().id, ids())?.into_iter().map(Arc::new).collect()
            }
            _ => ids().flat_map(|person| list.entries_of(person)).cloned().collect(),
        };
        let mut found: Vec<_> =
            self.entries_among(tx, list, entries)?.iter().map(|it| (it.person, Some(it.id))).collect();
        if !self.segment.is_about_entries() && !self.needs_consent {
            let students = ids().filter(|id| list.student_of(*id).is_some_and(|student| !student.account.withdrawn));
            found.extend(self.speaking(tx, list, students.collect(), |id| *id)?.into_iter().map(|id| (id, None)));
        }
        found.sort_by_key(|(person, entry)| (*person, entry.is_none(), *entry));
        found.dedup_by_key(|(person, _)| *person);
        Ok(found)
    }

    /// Those of these entries that are in it, in the same order.
    pub fn entries_among(
        &self,
        tx: &Transaction<'_>,
        list: &List,
        mut entries: Vec<Arc<Entry>>,
    ) -> Result<Vec<Arc<Entry>>> {
        let is_proven = |entry: &Entry| list.person(entry.person).is_some_and(|person| !person.is_unproven());
        entries.retain(|entry| {
            entry.signup_time <= self.as_of && self.segment.could_have(list, entry) && is_proven(entry)
        });
        if self.segment.needs_details() || self.needs_consent {
            let annotated = Vec::from_iter(entries.iter().filter(|entry| entry.annotated).map(|entry| entry.id));
            let (stored, none) = (tx.details(list.head().id, &annotated)?, Details::default());
            entries.retain(|entry| {
                let details = stored.get(&entry.id).unwrap_or(&none);
                self.segment.has_details(details) && (details.consent.is_some() || !self.needs_consent)
            });
        }
        self.speaking(tx, list, entries, |entry| entry.person)
    }

    fn speaking<T>(
        &self,
        tx: &Transaction<'_>,
        list: &List,
        mut items: Vec<T>,
        person: fn(&T) -> PersonId,
    ) -> Result<Vec<T>> {
        let Some(wanted) = &self.segment.language else { return Ok(items) };
        let wanted = Words::nearest(wanted).map(Words::written_as);
        let contacts = tx.contacts(list.head().id, &Vec::from_iter(items.iter().map(person)))?;
        let mut is_wanted = BTreeMap::new();
        items.retain(|item| {
            let chosen = list.student_of(person(item)).and_then(|student| student.language());
            let own = chosen.or(contacts.get(&person(item)).and_then(|contact| contact.language.as_ref()));
            *is_wanted
                .entry(own)
                .or_insert_with(|| Some(Words::for_messages(list.settings(), own).written_as()) == wanted)
        });
        Ok(items)
    }
}
