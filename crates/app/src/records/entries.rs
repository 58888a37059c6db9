//! Entries, the people behind them, and what has happened to them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use seatline_core::{Contact, Entry, EntryId, Event, Head, List, ListId, PersonId, Stage, Time, answer_text};
use seatline_engine::{Engine, ListHandle, Result};
use seatline_store::EntryFilter;

#[derive(Clone, Copy)]
pub enum Subject {
    Entry(EntryId),
    /// A student's record, overrides and sign-ins.
    Person(PersonId),
}

pub async fn entries(
    engine: &Engine,
    handle: &ListHandle,
    filter: EntryFilter,
    limit: usize,
) -> Result<(Arc<List>, Vec<Entry>)> {
    let list = handle.state().head().id;
    engine.read_with(handle, move |tx| tx.find_entries(list, filter, limit)).await
}

/// The matches of one short read, and where the next begins. The first pair leads the search.
pub async fn entries_by_answers(
    engine: &Engine,
    list: ListId,
    pairs: Vec<(String, String)>,
    after: u32,
) -> Result<(Vec<EntryId>, Option<u32>)> {
    let read = engine.read(move |tx| {
        let Some(((key, value), others)) = pairs.split_first() else { return Ok((Vec::new(), None)) };
        let mut found = tx.answers().search_metadata(list, key, value, after)?;
        if !others.is_empty() {
            let mut all = tx.answers().metadata_of(list, &found.entries)?;
            all.retain(|(_, metadata)| {
                others.iter().all(|(key, value)| metadata.get(key).and_then(answer_text).as_ref() == Some(value))
            });
            found.entries = all.into_iter().map(|(entry, _)| entry).collect();
            found.entries.sort();
        }
        Ok((found.entries, found.resume_after))
    });
    read.await
}

pub async fn events(
    engine: &Engine,
    handle: &ListHandle,
    of: Subject,
    after: u64,
    limit: usize,
) -> Result<(Arc<List>, Vec<Event>)> {
    let list = handle.state().head().id;
    let read = engine.read_with(handle, move |tx| match of {
        Subject::Entry(entry) => tx.events_of(list, entry, after, limit),
        Subject::Person(person) => tx.events_about(list, person, after, limit),
    });
    read.await
}

pub async fn entry_events(engine: &Engine, list: ListId, entry: EntryId) -> Result<Vec<Event>> {
    engine.read(move |tx| tx.events_of(list, entry, 0, usize::MAX)).await
}

pub async fn entry_with_events(
    engine: &Engine,
    handle: &ListHandle,
    id: EntryId,
) -> Result<(Arc<List>, (Vec<Entry>, Vec<Event>))> {
    let list = handle.state().head().id;
    engine.read_with(handle, move |tx| Ok((tx.entries(list, &[id])?, tx.events_of(list, id, 0, usize::MAX)?))).await
}

pub async fn contacts(engine: &Engine, list: ListId, people: Vec<PersonId>) -> Result<HashMap<PersonId, Contact>> {
    engine.read(move |tx| tx.contacts(list, &people)).await
}

/// Entries of any lists with their contacts, found without loading those lists.
pub async fn holders(engine: &Engine, entries: Vec<(ListId, EntryId)>) -> Result<Vec<(ListId, Entry, Contact)>> {
    let read = engine.read(move |tx| {
        let (mut by_list, mut found) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        entries.into_iter().for_each(|(list, entry)| by_list.entry(list).or_default().push(entry));
        for (list, ids) in by_list {
            let entries = tx.entries(list, &ids)?;
            let contacts = tx.contacts(list, &Vec::from_iter(entries.iter().map(|entry| entry.person)))?;
            found.extend(
                entries
                    .into_iter()
                    .filter_map(|entry| contacts.get(&entry.person).map(|contact| (list, entry, contact.clone()))),
            );
        }
        Ok(found)
    });
    read.await
}

/// The other guests who have this address, and those who have this number.
pub async fn sharers(engine: &Engine, list: Arc<List>, own: PersonId, contact: Contact) -> Result<[Vec<PersonId>; 2]> {
    let read = engine.read(move |tx| {
        let by_email = contact.email.map(|email| tx.people_with_address(list.head(), &email)).transpose()?;
        let by_phone = contact.phone.map(|phone| tx.people_with_number(list.head(), &phone)).transpose()?;
        let is_another_guest = |id: &PersonId| *id != own && list.student_of(*id).is_none();
        Ok([by_email, by_phone].map(|people| people.into_iter().flatten().filter(is_another_guest).collect()))
    });
    read.await
}

/// The entries of everyone who has this address and this number, in any spelling, oldest first.
pub async fn entries_by_contact(
    engine: &Engine,
    handle: &ListHandle,
    Contact { email, phone, .. }: Contact,
) -> Result<(Arc<List>, Vec<Entry>)> {
    let list = handle.state();
    let read = engine.read_with(handle, move |tx| {
        let by_email = email.map(|email| tx.people_with_address(list.head(), &email)).transpose()?;
        let by_phone = phone.map(|phone| tx.people_with_number(list.head(), &phone)).transpose()?;
        let mut people = by_email.or_else(|| by_phone.clone()).unwrap_or_default();
        people.retain(|person| by_phone.iter().all(|by_phone| by_phone.contains(person)));
        tx.recipients().entries_of(list.head().id, people)
    });
    read.await
}

pub async fn unreviewed_claims(engine: &Engine, list: ListId) -> Result<Vec<EntryId>> {
    engine.read(move |tx| tx.unreviewed_claims(list)).await
}

/// How many entries of each stage this head's schedule would erase now, counting no further than `most`.
pub async fn overdue(engine: &Engine, head: Head, now: Time, most: usize) -> Result<Vec<(Stage, usize)>> {
    let read = engine.read(move |tx| {
        let cutoffs = Stage::ALL.iter().filter_map(|stage| Some((*stage, head.retention_cutoff(*stage, now)?)));
        cutoffs.map(|(stage, cutoff)| Ok((stage, tx.overdue_entries(head.id, stage, cutoff, most)?.len()))).collect()
    });
    read.await
}
