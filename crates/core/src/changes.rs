//! What a batch changed, for the store to write in one transaction.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::contact::{Contact, ContactKey};
use crate::draw::Draw;
use crate::entry::{Details, Entry, Offer};
use crate::event::Event;
use crate::id::{EntryId, PersonId, PoolId};
use crate::message::Message;
use crate::names::IdRun;

/// Pools and people are named by id; their rows are in the list that the batch left.
#[derive(Debug, Default, PartialEq)]
pub struct Changes {
    pub head: bool,
    /// Those that a later one has taken the place of in the head.
    pub earlier_draws: Vec<Arc<Draw>>,
    pub pools: BTreeSet<PoolId>,
    pub people: BTreeSet<PersonId>,
    /// In the order given. Each replaces the stored one.
    pub contacts: Vec<(PersonId, Contact)>,
    /// People who may have given up an address or a number, which another may have taken since.
    pub corrected: BTreeSet<PersonId>,
    /// Keys that people no longer have, and that an old file may still know them by.
    pub former_keys: BTreeSet<(PersonId, ContactKey)>,
    pub entries: BTreeMap<EntryId, EntryChange>,
    pub offers: BTreeMap<(EntryId, u32), Offer>,
    /// In the order given.
    pub details: Vec<(EntryId, DetailsChange)>,
    pub events: Vec<Event>,
    pub messages: Vec<Message>,
    pub erased: Erased,
    pub id_run: Option<IdRun>,
}

/// Whose personal data must go from every table.
#[derive(Debug, Default, PartialEq)]
pub struct Erased {
    pub entries: BTreeSet<EntryId>,
    /// Those of the entries of which not even the answers that reports count are kept.
    pub with_answers: BTreeSet<EntryId>,
    /// What an import could know them by, so that it leaves them out. These are kept apart from any row.
    pub keys: BTreeSet<ContactKey>,
    pub people: BTreeSet<PersonId>,
    /// Those of the people whose former keys count among `keys`.
    pub barred: BTreeSet<PersonId>,
    /// Those of the people who were on the roster.
    pub students: BTreeSet<PersonId>,
    /// Whether anyone asked for it, as opposed to its time having come.
    pub was_requested: bool,
}

impl Erased {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.people.is_empty()
    }
}

#[derive(Debug, PartialEq)]
pub struct EntryChange {
    /// As the database has it; `None` for a new entry.
    pub before: Option<Arc<Entry>>,
    pub after: Arc<Entry>,
}

#[derive(Debug, PartialEq)]
pub enum DetailsChange {
    /// The fields that are given replace the stored ones; the others stay.
    Merge(Box<Details>),
    /// Only what the stored ones [lack](Details::new_to) is taken.
    Fill(Box<Details>),
    ClearSource,
    ClearConsent,
    /// The entry that a swap creates has the details of the one that it replaces.
    CopyOf(EntryId),
}
