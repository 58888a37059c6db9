//! What a server does unasked: waking lists that are due or have been changed elsewhere, and forgetting old keys.

use std::time::Duration;

use tokio::time::{MissedTickBehavior, interval};

use crate::{Engine, ListHandle, Result};

/// How late a deadline, or a change made by another process, can be noticed when a list is otherwise quiet.
const POLL: Duration = Duration::from_millis(100);
const SWEEP: Duration = Duration::from_secs(60);
const REPLIES_KEPT: Duration = Duration::from_secs(24 * 3_600);
const REPLIES_PER_STEP: usize = 1_000;

impl Engine {
    pub fn start_timers(&self) {
        self.every(POLL, "checking the lists", Self::wake_lists);
        self.every(SWEEP, "forgetting old idempotency keys", Self::forget_replies);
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
            let mut was_failing = false;
            loop {
                let result = tokio::select! {
                    _ = stopping.wait_for(|stopping| *stopping) => return,
                    result = async { ticks.tick().await; work(engine.clone()).await } => result,
                };
                if let (Err(error), false) = (&result, was_failing) {
                    tracing::error!(%error, "{what} failed");
                }
                was_failing = result.is_err();
            }
        });
    }

    /// A list's row says when it is next due, so its timers run whether or not it is in memory.
    async fn wake_lists(self) -> Result<()> {
        let (now, loaded) = (self.now(), self.registry(|lists| lists.by_id.keys().copied().collect::<Vec<_>>()));
        for pulse in self.read(move |tx| tx.pulses(now, &loaded)).await? {
            let handle = match pulse.is_due {
                true => Some(self.open(pulse.list)?),
                false => self.registry(|lists| lists.by_id.get(&pulse.list).cloned()),
            };
            let is_behind = |handle: &ListHandle| {
                handle.0.published.load().as_ref().is_some_and(|ours| ours.version != pulse.version)
            };
            if let Some(handle) = handle.filter(|handle| pulse.is_due || is_behind(handle)) {
                handle.0.nudge.notify_one();
            }
        }
        Ok(())
    }

    async fn forget_replies(self) -> Result<()> {
        let cutoff = self.now().minus(REPLIES_KEPT);
        while self.write(move |tx| tx.forget_replies(cutoff, REPLIES_PER_STEP)).await? == REPLIES_PER_STEP {}
        Ok(())
    }
}
