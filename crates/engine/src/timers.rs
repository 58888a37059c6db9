//! What a server does unasked: waking lists that are due or have been changed elsewhere, and forgetting old keys.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{MissedTickBehavior, interval};

use crate::throttled_log::ThrottledLog;
use crate::{Engine, Error, Result, homes};

/// How late a deadline, or a change made by another process, can be noticed when a list is otherwise quiet.
const POLL: Duration = Duration::from_millis(100);
/// A list that nobody has used for this long leaves memory, though never while the database is away.
const IDLE: Duration = Duration::from_secs(30 * 60);
const REPORTS_FOLLOW: Duration = Duration::from_millis(250);
const KEYS_REREAD: Duration = Duration::from_secs(1);
const SWEEP: Duration = Duration::from_secs(60);
const REPLIES_KEPT: Duration = Duration::from_secs(24 * 3_600);
const REPLIES_PER_STEP: usize = 1_000;

impl Engine {
    pub fn start_timers(&self) {
        self.every(POLL, "checking the lists", Self::wake_lists);
        self.every(REPORTS_FOLLOW, "preparing reports", Self::follow_lists);
        self.every(
            KEYS_REREAD,
            "reading the API keys",
            |engine| async move { engine.keys().reread_keys().await.map(drop) },
        );
        self.every(SWEEP, "forgetting old uploads", Self::forget_uploads);
        self.every(SWEEP, "forgetting old idempotency keys", Self::forget_replies);
        self.every(Duration::from_secs(1), "indexing answers", Self::fill_indexes);
        self.every(Duration::from_secs(1), "tending the draws", Self::tend_draws);
        self.every(Duration::from_secs(2), "storing the counts of traffic", Self::store_traffic);
        self.every(homes::RENEW_EVERY, "renewing leases", |engine| async move { engine.homes().renew().await });
        self.every(Duration::from_secs(2), "clearing deleted lists", Self::clear_deleted_lists);
        self.start_retention();
    }

    fn every<Work: Future<Output = Result<()>> + Send + 'static>(
        &self,
        period: Duration,
        what: &'static str,
        work: fn(Self) -> Work,
    ) {
        let (engine, mut stopping) = (self.clone(), self.stopping());
        tokio::spawn(async move {
            let mut ticks = interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            let mut log = ThrottledLog::default();
            loop {
                let result = tokio::select! {
                    _ = stopping.wait_for(|stopping| *stopping) => return,
                    result = async { ticks.tick().await; unless_it_panics(work(engine.clone())).await } => result,
                };
                log.note(what, &result);
            }
        });
    }

    /// A list's row says when it is next due, so its timers run whether or not it is in memory. Lists that any node
    /// has written to lately are loaded too, which keeps their pages up here should the database go away.
    async fn wake_lists(self) -> Result<()> {
        let loaded: Vec<_> = self.registry(|lists| lists.by_id.keys().copied().collect());
        let mut unseen: HashSet<_> = loaded.iter().copied().collect();
        let pulses = self.blocking(move |engine| {
            Ok(engine.0.store.glance(|tx| {
                let now = engine.0.clock.synchronise(tx)?;
                tx.pulses(now, now.minus(IDLE / 2), &loaded)
            })?)
        });
        for pulse in pulses.await? {
            unseen.remove(&pulse.list);
            let handle = self.open(pulse.list)?;
            let is_behind = handle.0.published.load().as_ref().is_some_and(|ours| ours.version != pulse.version);
            if is_behind || pulse.due_at.is_some_and(|due| due <= self.now()) {
                handle.0.nudge.notify_one();
            }
            if pulse.written_at > handle.used_at() {
                handle.used(pulse.written_at);
            } else if self.now().since(handle.used_at()) > IDLE {
                handle.0.retire.notify_one();
            }
        }
        // These have no row any more, which their writers will find out.
        self.registry(|lists| {
            unseen.iter().filter_map(|id| lists.by_id.get(id)).for_each(|handle| handle.0.nudge.notify_one())
        });
        Ok(())
    }

    async fn forget_replies(self) -> Result<()> {
        let cutoff = self.now().minus(REPLIES_KEPT);
        while self.write(move |tx| tx.replies().forget_replies(cutoff, REPLIES_PER_STEP)).await? == REPLIES_PER_STEP {}
        Ok(())
    }
}

/// So that a fault in one round of background work does not end all later ones.
pub(crate) async fn unless_it_panics<T, E: From<Error>>(work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(Error::Panicked.into()))
}
