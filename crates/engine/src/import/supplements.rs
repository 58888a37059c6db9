//! What a later file adds to entries that a list has already. Nothing that is stored is replaced.

use std::collections::HashMap;

use seatline_core::{Action, Command, Contact, Correction, Details, Edit, EntryId, FileEntry, List};

use crate::{Engine, Result};

/// Whether a row has anything that an entry could lack.
pub(super) fn may_add(FileEntry { arrival, .. }: &FileEntry) -> bool {
    arrival.details.is_some()
        || arrival.unsubscribed
        || arrival.contact.name.is_some()
        || arrival.contact.phone.is_some()
        || arrival.contact.language.is_some()
}

/// For each of these entries and its row, the commands that give it what it lacks.
pub(super) async fn commands(
    engine: &Engine,
    list: &List,
    rows: Vec<(EntryId, FileEntry)>,
) -> Result<Vec<Vec<Command>>> {
    let (id, ids): (_, Vec<_>) = (list.head().id, rows.iter().map(|(id, _)| *id).collect());
    let read = engine.read(move |tx| {
        let entries = tx.entries(id, &ids)?;
        let people: Vec<_> = entries.iter().map(|entry| entry.person).collect();
        let owners = entries.into_iter().filter(|entry| !entry.is_erased()).map(|entry| (entry.id, entry.person));
        Ok((HashMap::<_, _>::from_iter(owners), tx.details(id, &ids)?, tx.contacts(id, &people)?))
    });
    let ((owners, details, contacts), none) = (read.await?, Details::default());
    let of_row = |(id, FileEntry { arrival, .. }): (EntryId, FileEntry)| {
        let Some(person) = owners.get(&id).and_then(|person| list.person(*person)) else { return Vec::new() };
        let details = arrival.details.filter(|given| given.new_to(details.get(&id).unwrap_or(&none)).is_some());
        let unsubscribed = arrival.unsubscribed && !person.unsubscribed;
        let supplement = (details.is_some() || unsubscribed).then_some(Action::Supplement { details, unsubscribed });
        let stored = contacts.get(&person.id).filter(|_| person.student.is_none());
        let contact = stored.map(|stored| correction(list, stored, arrival.contact)).filter(|it| !it.is_empty());
        let edit = contact.map(|contact| Action::Edit(Box::new(Edit { contact, ..Edit::default() })));
        supplement.into_iter().chain(edit).map(|action| Command::Entry { id, action, note: None }).collect()
    };
    Ok(rows.into_iter().map(of_row).collect())
}

/// A number is added only beside an address, since it would otherwise be where their links go.
fn correction(list: &List, stored: &Contact, given: Contact) -> Correction {
    let takes_number = stored.phone.is_none() && stored.email.is_some() && list.person_with_phone(&given).is_none();
    Correction {
        name: given.name.filter(|_| stored.name.is_none()).map(Some),
        phone: given.phone.filter(|_| takes_number).map(Some),
        language: given.language.filter(|_| stored.language.is_none()).map(Some),
        ..Correction::default()
    }
}
