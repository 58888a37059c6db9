//! Fetching from the database what a batch needs and memory does not hold.

use seatline_core::{Batch, Command, Entry, EntryId, ListId, Outcome};
use seatline_store::{Error, Result, Transaction};

use crate::privacy::history;

pub(super) fn for_command(tx: &Transaction<'_>, batch: &mut Batch, command: &Command) -> Result<()> {
    let list = batch.list().head().id;
    while let Some(entry) = batch.missing(command) {
        batch.recall(stored(tx, list, entry)?);
    }
    if let Some(person) = batch.missing_history(command) {
        batch.recall_history(person, history(tx, list, person)?);
    }
    while let Some(person) = batch.missing_contact(command) {
        batch.recall_contact(person, tx.contacts(list, &[person])?.remove(&person).unwrap_or_default());
    }
    Ok(())
}

/// A stored outcome holds nothing personal, so that comes from the entry as it is now.
pub(super) fn replayed(tx: &Transaction<'_>, batch: &Batch, outcome: Outcome) -> Result<Outcome> {
    let Outcome::Entry { entry, .. } = &outcome else { return Ok(outcome) };
    let current = match batch.entry(entry.id) {
        Some(current) => Entry::clone(current),
        None => stored(tx, batch.list().head().id, entry.id)?,
    };
    Ok(outcome.replayed(&current))
}

fn stored(tx: &Transaction<'_>, list: ListId, entry: EntryId) -> Result<Entry> {
    tx.entries(list, &[entry])?.pop().ok_or_else(|| Error::Damaged(format!("entry {entry} of list {list} has no row")))
}
