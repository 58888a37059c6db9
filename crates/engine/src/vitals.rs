//! What the engine can say about its own health.

use std::time::Duration;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use crate::Engine;

/// Cloning it gives another handle to the same histograms.
#[derive(Clone, Debug)]
pub struct BatchMetrics {
    /// Commands in each committed batch.
    pub size: Histogram,
    /// From asking for the list's lock until the commit is durable.
    pub commit_seconds: Histogram,
}

impl Default for BatchMetrics {
    fn default() -> Self {
        Self {
            size: Histogram::new(exponential_buckets(1.0, 2.0, 11)),
            commit_seconds: Histogram::new(exponential_buckets(0.000_5, 2.0, 14)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Vitals {
    /// By the slug of each list in memory, the requests that its writer has yet to take.
    pub queue_depths: Vec<(String, usize)>,
    pub is_database_up: bool,
    pub oldest_message_age: Option<Duration>,
    pub last_backup_age: Option<Duration>,
}

impl Engine {
    pub fn batch_metrics(&self) -> &BatchMetrics {
        &self.0.metrics
    }

    pub async fn vitals(&self) -> Vitals {
        let queue_depths = self.registry(|lists| {
            lists
                .by_slug
                .iter()
                .map(|(slug, handle)| (slug.clone(), handle.0.queue.max_capacity() - handle.0.queue.capacity()))
                .collect()
        });
        let times = self
            .read(|tx| Ok((tx.outbox().oldest_pending_message()?, tx.backups().latest_backups()?.proven)))
            .await
            .ok();
        let (message, backup) = times.unwrap_or_default();
        let age = |time| self.now().since(time);
        Vitals {
            queue_depths,
            is_database_up: times.is_some(),
            oldest_message_age: message.map(age),
            last_backup_age: backup.map(age),
        }
    }
}
