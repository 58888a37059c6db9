//! Reports. Each is one pass over a [`Ledger`]: a compact copy in memory of what reports need, which is built when a
//! list's figures are first asked for, and follows the list's events from then on.

mod calendar;
mod dictionary;
mod figures;
mod ledger;
mod question;
mod tally;

use std::sync::Arc;

use arc_swap::ArcSwapOption;
pub use calendar::Interval;
pub use figures::Figures;
use ledger::Ledger;
pub use question::{Dimension, Origin, Question};
use seatline_core::{Head, List, Zone};
use seatline_store::Transaction;
use tokio::sync::Mutex;

use crate::{Engine, Error, ListHandle, Result};

/// A page can wait for this many events to be read. With more to go, it says that its figures are being prepared.
const EVENTS_WHILE_WAITING: u64 = 30_000;

#[derive(Clone, Debug)]
pub struct Report {
    pub time_zone: Zone,
    pub total: Figures,
    /// Dates and tiers are in order, and other groups have the most signups first. Empty ones are left out.
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug)]
pub struct Group {
    /// `None` stands for those who have no such thing.
    pub key: Option<String>,
    pub figures: Figures,
}

/// One list's ledger.
#[derive(Default)]
pub(crate) struct ReportCache {
    ledger: Arc<Mutex<Ledger>>,
    /// How far the ledger has got, for those who cannot wait for its lock. `None` until somebody wants it.
    reached: ArcSwapOption<Reached>,
}

#[derive(Default)]
struct Reached {
    events: u64,
    fields: Vec<String>,
}

impl ReportCache {
    fn unread_events(&self, list: &List) -> u64 {
        let reached = self.reached.load();
        let usable = reached.as_ref().filter(|reached| reached.fields == ledger::field_keys(list.settings()));
        list.progress().events.saturating_sub(usable.map_or(0, |reached| reached.events))
    }
}

impl Engine {
    /// Counts every write that any process had committed when it was called, however long that takes to read.
    pub async fn report(&self, handle: &ListHandle, question: Question) -> Result<Report> {
        let report = self.with_ledger(handle, move |tx, ledger, head| {
            let is_by_pool = question.by == Some(Dimension::Pool);
            let pool_codes = if is_by_pool { tx.history().pool_codes(head.id)? } else { Vec::new() };
            Ok(tally::answer(ledger, &question, head.time_zone, &pool_codes))
        });
        let report = report.await?.ok_or_else(Error::no_such_list)?;
        // Whoever reads the report may next ask for the entries that it counts.
        self.read_with(handle, |_| Ok(())).await.map(|_| report)
    }

    /// Whether a report would be quick. If not, its figures are prepared in the background.
    pub fn prepare_reports(&self, handle: &ListHandle) -> bool {
        let reports = &handle.0.reports;
        reports.reached.rcu(|reached| Some(reached.clone().unwrap_or_default()));
        reports.unread_events(&handle.state()) <= EVENTS_WHILE_WAITING
    }

    /// Keeps the ledgers that anybody has wanted close behind their lists.
    pub(crate) async fn follow_lists(self) -> Result<()> {
        let handles: Vec<_> = self.registry(|lists| lists.by_slug.values().cloned().collect());
        for handle in handles {
            let reports = &handle.0.reports;
            if reports.reached.load().is_some() && reports.unread_events(&handle.state()) > 0 {
                self.with_ledger(&handle, |_, _, _| Ok(())).await?;
            }
        }
        Ok(())
    }

    /// `None` if the list is gone.
    async fn with_ledger<T: Send + 'static>(
        &self,
        handle: &ListHandle,
        work: impl FnOnce(&Transaction<'_>, &Ledger, Head) -> seatline_store::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let mut ledger = handle.0.reports.ledger.clone().lock_owned().await;
        let handle = handle.clone();
        self.read(move |tx| {
            let id = handle.state().head().id;
            if tx.version(id)?.is_none() {
                return Ok(None);
            }
            let (head, progress) = tx.history().head_and_progress(id)?;
            ledger.catch_up(tx, &head, progress)?;
            let reached = Reached { events: progress.events, fields: ledger::field_keys(&head.settings) };
            handle.0.reports.reached.store(Some(Arc::new(reached)));
            work(tx, &ledger, head).map(Some)
        })
        .await
    }
}
