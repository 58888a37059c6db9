//! Ranked choices, as the events have them: nobody is granted a seat below one that they hold, and taking a seat
//! frees those below it at once.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::entry::Entry;
use crate::event::{Event, EventKind, Reason};
use crate::id::{EntryId, PersonId};

#[derive(Debug, Default)]
pub(super) struct Choices {
    /// The rank of each of a person's entries that holds seats.
    held: HashMap<PersonId, BTreeMap<EntryId, u8>>,
    /// The entries that a better seat should be about to end.
    owed: BTreeSet<EntryId>,
    faults: Vec<String>,
}

impl Choices {
    /// `is_in_force` says whether the list ranked choices when the event was written. A swap that `only_keeps` some
    /// of its seats is not seated anew.
    pub fn replay(&mut self, event: &Event, entry: &Entry, rank: Option<u8>, is_in_force: bool, only_keeps: bool) {
        if event.reason != Some(Reason::BetterChoice) && event.kind != EventKind::Edited {
            self.close();
        }
        let (Some(rank), Some(status)) = (rank, event.status) else { return };
        let held = self.held.entry(entry.person).or_default();
        if !status.holds_seats() {
            held.remove(&entry.id);
            self.owed.remove(&entry.id);
            return;
        }
        let is_new = held.insert(entry.id, rank).is_none() && !only_keeps;
        if !is_in_force || event.reason == Some(Reason::Imported) {
            return;
        }
        if let Some((higher, _)) = held.iter().find(|(_, theirs)| is_new && **theirs < rank) {
            self.faults.push(format!("event {} seated entry {} below entry {higher}", event.id, entry.id));
        }
        if event.kind == EventKind::Joined {
            self.owed.extend(held.iter().filter(|(_, theirs)| **theirs > rank).map(|(lower, _)| *lower));
        }
    }

    fn close(&mut self) {
        let kept = std::mem::take(&mut self.owed).into_iter();
        self.faults.extend(kept.map(|id| format!("entry {id} kept its seats when a higher choice was taken")));
    }

    pub fn finish(mut self) -> Vec<String> {
        self.close();
        self.faults
    }
}
