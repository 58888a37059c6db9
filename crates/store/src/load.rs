//! Reading a list into memory: whole, or only what has changed.

use std::sync::Arc;

use seatline_core::check::{Audit, Violation};
use seatline_core::{Entry, List, ListId, Person, Pool, Time};

use crate::tables::Only;
use crate::tables::lists::missing;
use crate::{Error, Result, Transaction, Version};

/// A list as it stood at one version.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub list: Arc<List>,
    pub version: Version,
}

/// Enough of a list's row to tell whether its writer has work.
#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    pub list: ListId,
    pub version: Version,
    pub due_at: Option<Time>,
    pub written_at: Time,
}

impl Transaction<'_> {
    pub fn load(&self, id: ListId) -> Result<Option<Loaded>> {
        let Some((head, version, progress)) = self.list_row(id)? else { return Ok(None) };
        let mut list = List::new(head);
        list.put_clock(progress.as_of.unwrap_or(list.head().created_at));
        self.draws().load_earlier_draws(&mut list)?;
        self.id_runs_after(&list)?.into_iter().for_each(|run| list.put_id_run(run));
        put_pools(&mut list, self.pools(id, Only::All)?)?;
        self.each_person(id, Only::All, |person| put_person(&mut list, person))?;
        self.each_live_entry(id, |entry| put_entry(&mut list, entry))?;
        list.put_progress(progress);
        Ok(Some(Loaded { list: Arc::new(list), version }))
    }

    /// Brings a list up to date by rereading the rows that later versions touched. `None` if its version is too old,
    /// or is not in this database's history at all, and it has to be loaded afresh.
    pub fn catch_up(&self, stale: &Loaded) -> Result<Option<Loaded>> {
        let id = stale.list.head().id;
        let Some((head, version, progress)) = self.list_row(id)? else { return Ok(None) };
        if version == stale.version {
            return Ok(Some(stale.clone()));
        }
        let Some(touched) = self.touched_since(id, stale.version)? else { return Ok(None) };
        let mut list = List::clone(&stale.list);
        list.put_head(head);
        self.draws().load_earlier_draws(&mut list)?;
        if progress.entries > list.progress().entries || touched.people.iter().any(|id| *id >= list.next_person()) {
            self.id_runs_after(&list)?.into_iter().for_each(|run| list.put_id_run(run));
        }
        put_pools(&mut list, self.pools(id, Only::These(&touched.pools))?)?;
        self.each_person(id, Only::These(&touched.people), |person| put_person(&mut list, person))?;
        self.entries(id, &touched.entries)?.into_iter().try_for_each(|entry| put_entry(&mut list, entry))?;
        list.put_progress(progress);
        Ok(Some(Loaded { list: Arc::new(list), version }))
    }

    /// Checks a list's rows and events against the invariants.
    pub fn audit(&self, id: ListId) -> Result<Vec<Violation>> {
        let (head, _, progress) = self.list_row(id)?.ok_or_else(|| missing(id))?;
        let mut audit = Audit::new(head, progress, self.pools(id, Only::All)?, self.entries_for_audit(id)?);
        self.each_person(id, Only::All, |person| {
            audit.add_person(person);
            Ok(())
        })?;
        self.each_changed_request(id, |event| audit.foresee(&event))?;
        self.each_event(id, |event| audit.replay(&event))?;
        Ok(audit.finish())
    }
}

// A list indexes its rows by id, so rows that were deleted by hand must be refused here, not trusted there.

fn put_pools(list: &mut List, pools: Vec<Pool>) -> Result<()> {
    for pool in pools {
        require(pool.id.index() <= list.pool_count(), || format!("the pool before pool {} is missing", pool.id))?;
        list.put_pool(pool);
    }
    let orphan = list.pools().find(|pool| pool.parent.is_some_and(|parent| parent.index() >= list.pool_count()));
    orphan.map_or(Ok(()), |pool| Err(Error::Damaged(format!("the parent of pool {} is missing", pool.id))))
}

fn put_person(list: &mut List, person: Person) -> Result<()> {
    require(person.id <= list.next_person(), || format!("the person before person {} is missing", person.id))?;
    list.put_person(person);
    Ok(())
}

fn put_entry(list: &mut List, entry: Entry) -> Result<()> {
    let mut pools = entry.ask.choice.pools().iter().chain(&entry.granted);
    let is_whole = entry.person < list.next_person() && pools.all(|pool| pool.index() < list.pool_count());
    require(is_whole, || format!("the person or a pool of entry {} is missing", entry.id))?;
    list.put_entry(entry);
    Ok(())
}

fn require(condition: bool, otherwise: impl FnOnce() -> String) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Damaged(otherwise())) }
}
