//! Reads that must not trail the database, as published state can by up to a poll.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use seatline_core::List;
use seatline_store::{Loaded, Transaction};
use tokio::sync::Mutex;

use crate::{Engine, Error, ListHandle, Result};

/// One list's version checks. They run one at a time, and each serves every read that arrived before it began.
#[derive(Default)]
pub(crate) struct VersionChecks {
    begun: AtomicU64,
    /// The number of the latest to end, and what it found.
    latest: Mutex<Option<(u64, Result<Arc<Loaded>>)>>,
}

impl Engine {
    /// The list with every write that any node has acknowledged, so that a person sees their own wherever they land.
    pub async fn fresh(&self, handle: &ListHandle) -> Result<Arc<List>> {
        if !self.0.store.is_shared() {
            return Ok(handle.state());
        }
        let checks = &handle.0.version_checks;
        let begun_on_arrival = checks.begun.load(Ordering::SeqCst);
        let mut latest = checks.latest.lock().await;
        let found = match &*latest {
            Some((number, found)) if *number > begun_on_arrival => found,
            _ => {
                let number = checks.begun.fetch_add(1, Ordering::SeqCst) + 1;
                let (handle, known) = (handle.clone(), latest.as_ref().and_then(|(_, found)| found.clone().ok()));
                &latest.insert((number, self.blocking(move |engine| engine.check_version(&handle, known)).await)).1
            }
        };
        found.as_ref().map(|current| current.list.clone()).map_err(Error::clone)
    }

    /// Catches up by itself if it must, because the writer may be a long time waiting for the list's lock.
    fn check_version(&self, handle: &ListHandle, known: Option<Arc<Loaded>>) -> Result<Arc<Loaded>> {
        let id = handle.state().head().id;
        let version = self.0.store.glance(|tx| tx.version(id))?.ok_or_else(Error::no_such_list)?;
        let mut candidates: Vec<_> = [handle.published()].into_iter().chain(known).collect();
        if let Some(current) = candidates.iter().find(|candidate| candidate.version == version) {
            return Ok(current.clone());
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.version.count));
        self.0.store.read(|tx| bring_up_to_date(tx, &candidates))?.map(Arc::new).ok_or_else(Error::no_such_list)
    }

    /// Runs a query, and gives the list as of the very same snapshot, so that every pool and person that the rows
    /// name is in it.
    pub async fn read_with<T: Send + 'static>(
        &self,
        handle: &ListHandle,
        work: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<T> + Send + 'static,
    ) -> Result<(Arc<List>, T)> {
        let handle = handle.clone();
        let read = self.read(move |tx| handle.as_of(tx)?.map(|list| Ok((list, work(tx)?))).transpose());
        read.await?.ok_or_else(Error::no_such_list)
    }
}

impl ListHandle {
    /// The list as of a snapshot, or `None` if it is gone. This must be the snapshot's first query: a state that was
    /// published after that cannot be taken back to it, and the whole list would be loaded.
    fn as_of(&self, tx: &Transaction<'_>) -> seatline_store::Result<Option<Arc<List>>> {
        let published = self.published();
        if tx.version(published.list.head().id)? == Some(published.version) {
            return Ok(Some(published.list.clone()));
        }
        let Some(current) = bring_up_to_date(tx, &[published])?.map(Arc::new) else { return Ok(None) };
        self.publish_if_later(&current);
        Ok(Some(current.list.clone()))
    }

    /// For a reader that has got ahead of the writer, so that no later answer is behind its own.
    pub(crate) fn publish_if_later(&self, state: &Arc<Loaded>) {
        let is_behind =
            |shown: &Option<Arc<Loaded>>| shown.as_ref().is_some_and(|shown| shown.version.count < state.version.count);
        let before = self.0.published.rcu(|shown| if is_behind(shown) { Some(state.clone()) } else { shown.clone() });
        if is_behind(&before) {
            self.0.announcements.notify_waiters();
            self.0.nudge.notify_one();
        }
    }
}

/// From the first of these states that is in the database's history, or else from scratch. `None` if the list is gone.
pub(crate) fn bring_up_to_date(
    tx: &Transaction<'_>,
    candidates: &[Arc<Loaded>],
) -> seatline_store::Result<Option<Loaded>> {
    for candidate in candidates {
        if let Some(current) = tx.catch_up(candidate)? {
            return Ok(Some(current));
        }
    }
    let Some(head) = candidates.first().map(|stale| stale.list.head()) else { return Ok(None) };
    // A database that has gone back in time may since have given the id to another list.
    Ok(tx.load(head.id)?.filter(|current| current.list.head().salt == head.salt))
}
