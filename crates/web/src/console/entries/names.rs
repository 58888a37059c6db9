//! What staff call the person behind an entry.

use std::collections::{BTreeMap, HashMap};

use seatline_core::{Contact, Entry, EntryId, ListId};
use seatline_engine::Described;

use crate::console::Member;
use crate::problem::Result;

const NAMELESS: &str = "Unnamed guest";
const ERASED: &str = "Erased guest";

/// Their name, or failing that how they are reached.
fn name(entry: &Entry, contact: &Contact) -> String {
    let reached =
        || contact.email.as_ref().map(|email| email.as_str()).or(contact.phone.as_ref().map(|phone| phone.as_str()));
    let name = contact.applicant.as_deref().or(contact.name.as_deref()).or_else(reached);
    if entry.is_erased() { ERASED } else { name.unwrap_or(NAMELESS) }.into()
}

pub(in crate::console) fn called(described: &Described) -> String {
    name(&described.entry, &described.contact)
}

/// The names behind some entries, found without loading their lists.
pub(in crate::console) struct Names(HashMap<(ListId, EntryId), String>);

impl Names {
    pub async fn of(member: &Member, entries: Vec<(ListId, EntryId)>) -> Result<Self> {
        let mut by_list = BTreeMap::<_, Vec<_>>::new();
        entries.into_iter().for_each(|(list, entry)| by_list.entry(list).or_default().push(entry));
        let read = member.site.engine.read(move |tx| {
            let mut names = HashMap::new();
            for (list, ids) in by_list {
                let entries = tx.entries(list, &ids)?;
                let contacts = tx.contacts(list, &Vec::from_iter(entries.iter().map(|entry| entry.person)))?;
                let named = |entry: &Entry| Some(((list, entry.id), name(entry, contacts.get(&entry.person)?)));
                names.extend(entries.iter().filter_map(named));
            }
            Ok(Self(names))
        });
        Ok(read.await?)
    }

    pub fn in_a_sentence(&self, list: ListId, entry: EntryId) -> &str {
        match self.get(list, entry) {
            ERASED => "a guest who has since been erased",
            NAMELESS => "an unnamed guest",
            name => name,
        }
    }

    pub fn get(&self, list: ListId, entry: EntryId) -> &str {
        self.0.get(&(list, entry)).map_or(NAMELESS, String::as_str)
    }
}
