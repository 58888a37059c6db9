//! Joining entries with what stays in the database: ended entries, contacts and annotations.

use std::collections::HashMap;
use std::sync::Arc;

use seatline_core::{Contact, Details, DetailsChange, Entry, EntryId, List, ReferralCode};
use seatline_store::Annotations;

use crate::{Decided, Engine, Result};

#[derive(Clone, Debug)]
pub struct Described {
    pub entry: Arc<Entry>,
    pub contact: Contact,
    pub annotations: Annotations,
    pub referrer_code: Option<ReferralCode>,
}

impl Decided {
    /// Describes a newcomer's entry from what its own batch wrote, which saves every signup a query. `None` if
    /// anything about it is older than that, or was changed again in the batch.
    pub fn describe_newcomer(&self, entry: &Arc<Entry>) -> Option<Described> {
        let changes = &self.changes;
        changes.entries.get(&entry.id).filter(|change| change.before.is_none() && change.after == *entry)?;
        let (_, contact) = changes.contacts.iter().rfind(|(id, _)| *id == entry.person)?;
        let details = match changes.details.iter().filter(|(id, _)| *id == entry.id).collect::<Vec<_>>()[..] {
            [] => Details::default(),
            [(_, DetailsChange::Merge(details))] => Details::clone(details),
            _ => return None,
        };
        let mut annotations = Annotations { details, ..Annotations::default() };
        changes.events.iter().filter(|event| event.entry == Some(entry.id)).for_each(|event| annotations.note(event));
        let referrer_code = match entry.referrer {
            Some(referrer) => Some(self.list.entry(referrer)?.code),
            None => None,
        };
        Some(Described { entry: entry.clone(), contact: contact.clone(), annotations, referrer_code })
    }
}

impl Engine {
    /// An entry, live or ended.
    pub async fn entry(&self, list: &List, id: EntryId) -> Result<Option<Arc<Entry>>> {
        Ok(self.entries(list, [id]).await?.remove(&id))
    }

    /// Those of these entries that exist. Only ended ones cost a query.
    pub async fn entries(
        &self,
        list: &List,
        ids: impl IntoIterator<Item = EntryId>,
    ) -> Result<HashMap<EntryId, Arc<Entry>>> {
        let (mut found, mut ended) = (HashMap::new(), Vec::new());
        for id in ids.into_iter().filter(|id| *id < list.next_entry()) {
            match list.entry(id) {
                Some(entry) => found.extend([(id, entry.clone())]),
                None => ended.push(id),
            }
        }
        if !ended.is_empty() {
            let list = list.head().id;
            let stored = self.read(move |tx| tx.entries(list, &ended)).await?;
            found.extend(stored.into_iter().map(|entry| (entry.id, Arc::new(entry))));
        }
        Ok(found)
    }

    /// Describes entries, in the order given. A student's plain entries cost no query.
    pub async fn describe(&self, list: &List, entries: Vec<Arc<Entry>>) -> Result<Vec<Described>> {
        let student = |entry: &Entry| list.person(entry.person).and_then(|person| person.student.as_ref());
        let guests: Vec<_> =
            entries.iter().filter(|entry| student(entry).is_none()).map(|entry| entry.person).collect();
        let annotated: Vec<_> = entries.iter().filter(|entry| entry.annotated).map(|entry| entry.id).collect();
        let (contacts, mut annotations) = if guests.is_empty() && annotated.is_empty() {
            Default::default()
        } else {
            let list = list.head().id;
            self.read(move |tx| Ok((tx.contacts(list, &guests)?, tx.annotations(list, &annotated)?))).await?
        };
        let referrers =
            self.entries(list, entries.iter().filter_map(|entry| entry.referrer).collect::<Vec<_>>()).await?;
        let describe = |entry: Arc<Entry>| Described {
            contact: student(&entry)
                .map(|student| &student.contact)
                .or(contacts.get(&entry.person))
                .filter(|_| !entry.is_erased())
                .cloned()
                .unwrap_or_default(),
            annotations: annotations.remove(&entry.id).unwrap_or_default(),
            referrer_code: entry.referrer.and_then(|referrer| referrers.get(&referrer)).map(|referrer| referrer.code),
            entry,
        };
        Ok(entries.into_iter().map(describe).collect())
    }
}
