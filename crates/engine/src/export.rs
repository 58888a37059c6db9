//! A list's entries a page at a time, for an export that is too large to hold whole.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use seatline_core::{Entry, EntryId, List, PoolId, Status, limit};
use seatline_store::{Loaded, Transaction};

use crate::fresh::bring_up_to_date;
use crate::{Described, Engine, Error, ListHandle, Result};

/// Which entries to export.
#[derive(Clone, Debug)]
pub struct Selection {
    pub statuses: Vec<Status>,
    /// Those that asked for, hold or wait for this pool, or one within it.
    pub pool: Option<PoolId>,
    /// Whether waiting entries come last and in line order. All others are in order of arrival.
    pub line_last: bool,
}

/// Entries that are live at the start are given as they stood then, so a swap during a long export is neither lost nor
/// doubled, and positions agree with each other. The rest, and anyone who is erased meanwhile, are given as they stand
/// when their page is read.
pub struct EntryPages {
    engine: Engine,
    handle: ListHandle,
    at_start: Arc<List>,
    /// The list as of the last page. A command's own copy stays as it was loaded, and falls ever further behind.
    latest: Arc<Loaded>,
    selection: Selection,
    /// The live entries that were selected, and any ended ones that may be.
    ids: std::vec::IntoIter<EntryId>,
}

/// Some entries, each with a list that has every pool and person that it names.
pub struct EntryPage {
    entries: Vec<Described>,
    at_start: Arc<List>,
    /// From the snapshot that the stored rows came from.
    current: Arc<List>,
}

impl EntryPage {
    pub fn iter(&self) -> impl Iterator<Item = (&List, &Described)> {
        self.entries.iter().map(|described| {
            let list = if is_from(&self.at_start, &described.entry) { &self.at_start } else { &self.current };
            (&**list, described)
        })
    }
}

fn is_from(list: &List, entry: &Arc<Entry>) -> bool {
    list.entry(entry.id).is_some_and(|own| Arc::ptr_eq(own, entry))
}

impl Engine {
    pub fn entry_pages(&self, handle: ListHandle, list: Arc<List>, selection: Selection) -> EntryPages {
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
        let latest = handle.published();
        EntryPages { engine: self.clone(), handle, at_start: list, latest, selection, ids: ids.into_iter() }
    }
}

impl EntryPages {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// `None` after the last. A page before that may be empty.
    pub async fn next(&mut self) -> Result<Option<EntryPage>> {
        let ids: Vec<_> = self.ids.by_ref().take(limit::BULK_STEP).collect();
        if ids.is_empty() {
            return Ok(None);
        }
        let mut known = [self.latest.clone(), self.handle.published()];
        known.sort_by_key(|state| Reverse(state.version.count));
        let own_ids = ids.clone();
        let read = self.engine.read(move |tx| read_page(tx, &known, &own_ids)).await?;
        let (latest, mut rows) = read.ok_or_else(Error::no_such_list)?;
        let (at_start, current) = (self.at_start.clone(), latest.list.clone());
        self.latest = Arc::new(latest);
        self.handle.publish_if_later(&self.latest);

        let selection = &self.selection;
        let selected = |id: &EntryId| {
            let row = rows.remove(id)?;
            match at_start.entry(*id) {
                Some(live) if live.is_erased() == row.is_erased() => Some(live.clone()),
                _ => (selection.statuses.contains(&row.status) && selection.names(&current, &row)).then_some(row),
            }
        };
        let entries = self.engine.describe(&current, ids.iter().filter_map(selected).collect()).await?;
        Ok(Some(EntryPage { entries, at_start, current }))
    }
}

type Rows = HashMap<EntryId, Arc<Entry>>;

/// The list and these entries as of one snapshot. `None` if the list is gone.
fn read_page(
    tx: &Transaction<'_>,
    known: &[Arc<Loaded>],
    ids: &[EntryId],
) -> seatline_store::Result<Option<(Loaded, Rows)>> {
    let Some(current) = bring_up_to_date(tx, known)? else { return Ok(None) };
    let live = ids.iter().filter_map(|id| current.list.entry(*id).cloned());
    let ended: Vec<_> = ids.iter().copied().filter(|id| current.list.entry(*id).is_none()).collect();
    let stored = if ended.is_empty() { Vec::new() } else { tx.entries(current.list.head().id, &ended)? };
    let rows = live.chain(stored.into_iter().map(Arc::new)).map(|entry| (entry.id, entry)).collect();
    Ok(Some((current, rows)))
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
