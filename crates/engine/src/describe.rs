//! Joining entries with what stays in the database: ended entries, contacts and annotations.

use std::collections::HashMap;
use std::sync::Arc;

use seatline_core::{Contact, Entry, EntryId, List, PersonId, ReferralCode};
use seatline_store::Annotations;

use crate::privacy::history;
use crate::{Engine, ListHandle, Result};

#[derive(Clone, Debug)]
pub struct Described {
    pub entry: Arc<Entry>,
    pub contact: Contact,
    pub annotations: Annotations,
    pub referrer_code: Option<ReferralCode>,
}

impl Engine {
    /// An entry, live or ended. Like [`entries`](Self::entries), it may move `list` on.
    pub async fn entry(&self, list: &mut Arc<List>, id: EntryId) -> Result<Option<Arc<Entry>>> {
        Ok(self.entries(list, [id]).await?.remove(&id))
    }

    /// Those of these entries that exist. Only ended ones cost a query. A stored row may be newer than `list`, which
    /// is therefore moved on to the moment at which the rows were read.
    pub async fn entries(
        &self,
        list: &mut Arc<List>,
        ids: impl IntoIterator<Item = EntryId>,
    ) -> Result<HashMap<EntryId, Arc<Entry>>> {
        let ids: Vec<_> = ids.into_iter().filter(|id| *id < list.next_entry()).collect();
        if let Some(live) = ids.iter().map(|id| Some((*id, list.entry(*id)?.clone()))).collect() {
            return Ok(live);
        }
        let id = list.head().id;
        let stored;
        (*list, stored) = self.read_with(&self.list_by_id(id).await?, move |tx| tx.entries(id, &ids)).await?;
        Ok(stored.into_iter().map(|entry| (entry.id, Arc::new(entry))).collect())
    }

    /// Every entry that a person has had, oldest first, with the list of the same moment.
    pub async fn entries_of(&self, handle: &ListHandle, person: PersonId) -> Result<(Arc<List>, Vec<Entry>)> {
        let list = handle.state().head().id;
        self.read_with(handle, move |tx| history(tx, list, person)).await
    }

    /// Describes entries, in the order given. A student's plain entries cost no query.
    pub async fn describe(&self, list: &List, entries: Vec<Arc<Entry>>) -> Result<Vec<Described>> {
        let student = |entry: &Entry| list.person(entry.person).and_then(|person| person.student.as_ref());
        let guests: Vec<_> =
            entries.iter().filter(|entry| student(entry).is_none()).map(|entry| entry.person).collect();
        let annotated: Vec<_> = entries.iter().filter(|entry| entry.annotated).map(|entry| entry.id).collect();
        let referrers = entries.iter().filter_map(|entry| entry.referrer);
        let ended: Vec<_> = referrers.filter(|referrer| list.entry(*referrer).is_none()).collect();
        // None of what is read here names a pool or a person, so it may be newer than the list.
        let (contacts, mut annotations, codes) = if guests.is_empty() && annotated.is_empty() && ended.is_empty() {
            Default::default()
        } else {
            let list = list.head().id;
            let read = self.read(move |tx| {
                let ended = if ended.is_empty() { Vec::new() } else { tx.entries(list, &ended)? };
                let codes: HashMap<_, _> = ended.iter().map(|entry| (entry.id, entry.code)).collect();
                Ok((tx.contacts(list, &guests)?, tx.annotations(list, &annotated)?, codes))
            });
            read.await?
        };
        let code_of = |id| list.entry(id).map(|entry| entry.code).or_else(|| codes.get(&id).copied());
        let describe = |entry: Arc<Entry>| Described {
            contact: student(&entry)
                .map(|student| &student.contact)
                .or(contacts.get(&entry.person))
                .filter(|_| !entry.is_erased())
                .cloned()
                .unwrap_or_default(),
            annotations: annotations.remove(&entry.id).unwrap_or_default(),
            referrer_code: entry.referrer.and_then(code_of),
            entry,
        };
        Ok(entries.into_iter().map(describe).collect())
    }
}
