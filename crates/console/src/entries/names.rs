//! What staff call the person behind an entry.

use std::collections::HashMap;

use seatline_app::records;
use seatline_core::{Contact, Entry, EntryId, ListId};
use seatline_engine::Described;
use seatline_http::problem::Result;

use crate::Member;

const NAMELESS: &str = "Unnamed guest";
const ERASED: &str = "Erased guest";

/// Their name, or failing that how they are reached.
fn name(entry: &Entry, contact: &Contact) -> String {
    let reached =
        || contact.email.as_ref().map(|email| email.as_str()).or(contact.phone.as_ref().map(|phone| phone.as_str()));
    let name = contact.applicant.as_deref().or(contact.name.as_deref()).or_else(reached);
    if entry.is_erased() { ERASED } else { name.unwrap_or(NAMELESS) }.into()
}

pub(crate) fn called(described: &Described) -> String {
    name(&described.entry, &described.contact)
}

/// The names behind some entries, found without loading their lists.
pub(crate) struct Names(HashMap<(ListId, EntryId), String>);

impl Names {
    pub async fn of(member: &Member, entries: Vec<(ListId, EntryId)>) -> Result<Self> {
        let found = records::holders(&member.site.engine, entries).await?.into_iter();
        Ok(Self(found.map(|(list, entry, contact)| ((list, entry.id), name(&entry, &contact))).collect()))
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
