//! What waits for staff: guests' replies, dead addresses, and applications that look like one.

use std::collections::BTreeMap;
use std::sync::Arc;

use seatline_core::{Entry, EntryId, Event, List, ListId, PersonId, Status, Time, fold};
use seatline_engine::{Engine, Result};
pub use seatline_store::Attention;

/// For each list, in the order given.
pub async fn attention(engine: &Engine, lists: Vec<ListId>, replied_since: Time) -> Result<Vec<Attention>> {
    engine.read(move |tx| lists.iter().map(|list| tx.history().attention(*list, replied_since)).collect()).await
}

/// Newest first.
pub async fn replies(engine: &Engine, list: ListId, since: Time, limit: usize) -> Result<Vec<Event>> {
    let mut replies = engine.read(move |tx| tx.recipients().replies(list, limit)).await?;
    replies.retain(|reply| reply.at >= since && reply.note.is_some());
    Ok(replies)
}

/// Each person whose address is dead, with an entry of theirs if they have one.
pub async fn bounced(engine: &Engine, list: ListId, limit: usize) -> Result<Vec<(PersonId, Option<EntryId>)>> {
    engine.read(move |tx| tx.recipients().bounced(list, limit)).await
}

/// Applicants who share a contact and the first and last words of their names, with an entry of each.
pub async fn lookalikes(engine: &Engine, list: &List) -> Result<Vec<Vec<Arc<Entry>>>> {
    let (id, mut alike) = (list.head().id, BTreeMap::<_, Vec<_>>::new());
    for (person, contact, name) in engine.read(move |tx| tx.recipients().applicants(id)).await? {
        let name = fold(&name);
        let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        // "None, Ned" is "Ned None".
        let mut ends = [words.first(), words.last()].map(|word| word.map(|word| (*word).to_owned()));
        ends.sort();
        let entry = list.entries_of(person).find(|entry| entry.status != Status::Unconfirmed);
        alike.entry((contact, ends)).or_default().extend(entry.cloned());
    }
    Ok(alike.into_values().filter(|entries| entries.len() > 1).collect())
}
