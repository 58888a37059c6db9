//! What a database would hold: only what batches said that they changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use seatline_core::check::{Audit, Violation};
use seatline_core::draw::Draw;
use seatline_core::{
    Changes, Contact, Entry, EntryId, Event, Head, IdRun, List, Message, Offer, Person, PersonId, Pool, PoolId,
    Progress,
};

#[derive(Clone, Debug)]
pub struct Rows {
    pub head: Head,
    pub earlier_draws: Vec<Arc<Draw>>,
    pub progress: Progress,
    pub pools: BTreeMap<PoolId, Pool>,
    pub people: BTreeMap<PersonId, Person>,
    pub contacts: BTreeMap<PersonId, Contact>,
    pub entries: BTreeMap<EntryId, Entry>,
    pub id_runs: Vec<IdRun>,
    pub offers: BTreeMap<(EntryId, u32), Offer>,
    pub events: Vec<Event>,
    pub messages: Vec<Message>,
}

impl Rows {
    pub fn new(head: Head) -> Self {
        Self {
            head,
            earlier_draws: Vec::new(),
            progress: Progress::default(),
            pools: BTreeMap::new(),
            people: BTreeMap::new(),
            contacts: BTreeMap::new(),
            entries: BTreeMap::new(),
            id_runs: Vec::new(),
            offers: BTreeMap::new(),
            events: Vec::new(),
            messages: Vec::new(),
        }
    }

    pub fn commit(&mut self, list: &List, changes: &Changes) {
        if changes.head {
            self.head = list.head().clone();
        }
        self.earlier_draws.extend(changes.earlier_draws.iter().cloned());
        self.progress = list.progress();
        self.pools.extend(changes.pools.iter().map(|id| (*id, list.pool(*id).clone())));
        self.people.extend(changes.people.iter().map(|id| (*id, list.person(*id).expect("a changed person").clone())));
        self.contacts.extend(changes.contacts.iter().cloned());
        self.id_runs.extend(changes.id_run);
        for (id, change) in &changes.entries {
            let stored = self.entries.insert(*id, Entry::clone(&change.after));
            assert_eq!(stored.as_ref(), change.before.as_deref(), "`before` is the stored row");
        }
        self.offers.extend(changes.offers.clone());
        self.events.extend(changes.events.iter().cloned());
        self.messages.extend(&changes.messages);
    }

    pub fn audit(&self) -> Vec<Violation> {
        let (pools, entries) = (self.pools.values().cloned().collect(), self.entries.values().cloned().collect());
        let mut audit = Audit::new(self.head.clone(), self.progress, pools, entries);
        self.people.values().for_each(|person| audit.add_person(person.clone()));
        self.events.iter().for_each(|event| audit.foresee(event));
        self.events.iter().for_each(|event| audit.replay(event));
        audit.finish()
    }

    /// The list as a server that has just started would have it.
    pub fn load(&self) -> List {
        let mut list = List::new(self.head.clone());
        self.earlier_draws.iter().for_each(|draw| list.put_earlier_draw(draw.clone()));
        self.id_runs.iter().for_each(|run| list.put_id_run(*run));
        self.pools.values().for_each(|pool| list.put_pool(pool.clone()));
        self.people.values().for_each(|person| list.put_person(person.clone()));
        for entry in self.live_entries() {
            list.put_entry(entry.clone());
        }
        list.put_progress(self.progress);
        list
    }

    pub fn live_entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().filter(|entry| entry.status.is_live())
    }
}
