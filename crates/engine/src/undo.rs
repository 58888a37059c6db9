//! Reading the record for what staff could take back.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use seatline_core::{Action, EntryId, Event, List, ListId, UndoableAction};
use seatline_store::Transaction;

use crate::{Engine, ListHandle, Result};

const RECENT_EVENTS: u64 = 60;

impl Engine {
    /// The latest action of each entry that has changed lately, newest first, with the list of the same moment.
    pub async fn undoable_actions(&self, handle: &ListHandle, seen: &List) -> Result<(Arc<List>, Vec<UndoableAction>)> {
        let (id, last) = (seen.head().id, seen.progress().events);
        let recent: Vec<_> = (last.saturating_sub(RECENT_EVENTS) + 1..=last).collect();
        self.read_with(handle, move |tx| {
            let entries: Vec<_> = tx.events_by_id(id, &recent)?.into_iter().filter_map(|event| event.entry).collect();
            undoable_of(tx, id, &entries)
        })
        .await
    }

    /// The action that takes back an entry's latest action, which must be `event` if that is given.
    pub async fn undoing(&self, list: &List, entry: EntryId, event: Option<u64>) -> Result<Action> {
        let id = list.head().id;
        let done = self.read(move |tx| undoable_of(tx, id, &[entry])).await?.pop();
        Ok(Action::Undo(done.filter(|done| event.is_none_or(|event| event == done.event)).map(Box::new)))
    }
}

fn undoable_of(tx: &Transaction<'_>, list: ListId, entries: &[EntryId]) -> seatline_store::Result<Vec<UndoableAction>> {
    let mut records = BTreeMap::<_, Vec<Event>>::new();
    tx.each_event_of(list, entries, |event| records.entry(event.entry).or_default().push(event))?;
    let mut undoable: Vec<_> = records.values().filter_map(UndoableAction::latest).collect();
    undoable.sort_unstable_by_key(|done| Reverse(done.event));
    Ok(undoable)
}
