//! Recognising the people in a file who are on a list already, or were.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use seatline_core::{Arrival, Ask, ContactKey, EntryId, List, ListId, OneEntryPer, PersonId, ReferralCode, limit};

use crate::Result;
use crate::parts::Imports;

/// A list's ended entries and erased people, as far as recognising them takes.
#[derive(Default)]
pub struct Ended {
    by_person: HashMap<PersonId, Vec<(EntryId, Arc<Ask>)>>,
    by_code: HashMap<ReferralCode, (EntryId, PersonId)>,
    erased: HashSet<ContactKey>,
}

impl Ended {
    /// The entry, live or ended, that has this code.
    pub(super) fn holder_of(&self, list: &List, code: ReferralCode) -> Option<(EntryId, PersonId)> {
        let holder = list.holder_of(code).and_then(|id| list.entry(id));
        holder.map(|entry| (entry.id, entry.person)).or_else(|| self.by_code.get(&code).copied())
    }

    /// The entry that a row is for. Each answers for one row, so someone who has left since an earlier import is not
    /// brought back. Those that have answered are `claimed`.
    pub(super) fn entry_for(&self, list: &List, arrival: &Arrival, claimed: &HashSet<EntryId>) -> Option<EntryId> {
        // A walk-in, or someone who has yet to confirm, can be known only by their code.
        let is_unreachable = arrival.contact.email.is_none() && arrival.contact.phone.is_none();
        let is_nameless = |person| list.person(person).is_some_and(|it| it.email_key.or(it.phone_key).is_none());
        let by_code = arrival.code.and_then(|code| self.holder_of(list, code));
        by_code.filter(|(_, person)| is_unreachable || is_nameless(*person)).map(|(id, _)| id).or_else(|| {
            let person = list.owner_of(&arrival.contact)?;
            let is_one_each = list.settings().one_entry_per == OneEntryPer::List;
            let past = self.by_person.get(&person).into_iter().flatten().map(|(id, ask)| (*id, ask));
            let own = past.chain(list.entries_of(person).map(|entry| (entry.id, &entry.ask)));
            let mut same = own.filter(|(_, ask)| is_one_each || ask.choice == arrival.ask.choice).map(|(id, _)| id);
            same.find(|id| !claimed.contains(id) || arrival.status.is_live() && list.entry(*id).is_some())
        })
    }

    /// Someone who has since come back of their own accord is no longer left out.
    pub(super) fn has_erased(&self, list: &List, Arrival { contact, code, .. }: &Arrival) -> bool {
        if self.erased.is_empty() {
            return false;
        }
        let salt = list.head().salt;
        let is_erased = |key: Option<ContactKey>| key.is_some_and(|key| self.erased.contains(&key));
        let by_contact = is_erased(contact.email_key(salt).or_else(|| contact.phone_key(salt)))
            || is_erased(contact.named_key(salt));
        by_contact && list.owner_of(contact).is_none() || is_erased(code.map(|code| ContactKey::of_code(salt, code)))
    }
}

impl Imports<'_> {
    pub async fn ended_entries(self, list: &List) -> Result<Ended> {
        let ids = (0..list.next_entry().index()).map(EntryId::from_index);
        let ids: Vec<_> = ids.filter(|id| list.entry(*id).is_none()).collect();
        let (mut ended, list) = (Ended::default(), list.head().id);
        for page in ids.chunks(limit::BULK_STEP).map(<[_]>::to_vec) {
            for entry in self.engine.read(move |tx| tx.entries(list, &page)).await? {
                ended.by_code.insert(entry.code, (entry.id, entry.person));
                ended.by_person.entry(entry.person).or_default().push((entry.id, entry.ask));
            }
        }
        ended.erased = self.erased_keys(list).await?;
        Ok(ended)
    }

    pub async fn erased_keys(self, list: ListId) -> Result<HashSet<ContactKey>> {
        self.engine.read(move |tx| tx.erased_keys(list)).await
    }
}
