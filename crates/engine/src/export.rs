//! A list's entries a page at a time, for an export that is too large to hold whole.

use std::collections::HashSet;
use std::sync::Arc;

use seatline_core::{Entry, EntryId, List, PoolId, Status, limit};

use crate::{Described, Engine, Result};

/// Which entries to export.
#[derive(Clone, Debug)]
pub struct Selection {
    pub statuses: Vec<Status>,
    /// Those that asked for, hold or wait for this pool, or one within it.
    pub pool: Option<PoolId>,
    /// Whether waiting entries come last and in line order. All others are in order of arrival.
    pub line_last: bool,
}

/// Live entries all come from one state of the list, so a swap during a long export is neither lost nor doubled.
pub struct EntryPages {
    engine: Engine,
    list: Arc<List>,
    selection: Selection,
    /// The live entries that were selected, and any ended ones that may be.
    ids: std::vec::IntoIter<EntryId>,
}

impl Engine {
    pub fn entry_pages(&self, list: Arc<List>, selection: Selection) -> EntryPages {
        let wants_ended = selection.statuses.iter().any(|status| !status.is_live());
        let mut ids: Vec<_> = (0..list.next_entry().index()).map(EntryId::from_index).collect();
        let line = list.line(selection.pool, None, if selection.pool.is_some() { usize::MAX } else { 0 });
        let line: HashSet<_> = line.into_iter().map(|entry| entry.id).collect();
        ids.retain(|id| {
            list.entry(*id).map_or(wants_ended, |entry| {
                selection.statuses.contains(&entry.status) && (line.contains(id) || selection.names(&list, entry))
            })
        });
        if selection.line_last {
            let waiting = |id: &EntryId| list.entry(*id).filter(|entry| entry.status == Status::Waiting);
            ids.sort_by_cached_key(|id| waiting(id).map(|entry| list.order(entry)));
        }
        EntryPages { engine: self.clone(), list, selection, ids: ids.into_iter() }
    }
}

impl EntryPages {
    pub fn list(&self) -> &List {
        &self.list
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// `None` after the last. A page before that may be empty.
    pub async fn next(&mut self) -> Result<Option<Vec<Described>>> {
        let ids: Vec<_> = self.ids.by_ref().take(limit::BULK_STEP).collect();
        if ids.is_empty() {
            return Ok(None);
        }
        let (list, selection) = (&self.list, &self.selection);
        let mut found = self.engine.entries(list, ids.clone()).await?;
        let is_selected = |entry: &Arc<Entry>| {
            list.entry(entry.id).is_some() || selection.statuses.contains(&entry.status) && selection.names(list, entry)
        };
        let entries = ids.iter().filter_map(|id| found.remove(id)).filter(is_selected).collect();
        self.engine.describe(list, entries).await.map(Some)
    }
}

impl Selection {
    pub fn covers(&self, list: &List, pool: PoolId) -> bool {
        let mut outwards = std::iter::successors(Some(pool), |pool| list.pool(*pool).parent);
        self.pool.is_none_or(|selected| outwards.any(|pool| pool == selected))
    }

    fn names(&self, list: &List, entry: &Entry) -> bool {
        let mut pools = entry.ask.choice.pools().iter().chain(&entry.granted);
        self.pool.is_none() || pools.any(|pool| self.covers(list, *pool))
    }
}
