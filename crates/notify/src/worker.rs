//! What the workers for mail, texts and webhooks share: their timings, and surviving a panic.

use std::time::Duration;

use seatline_core::Time;
use seatline_engine::{Error, Result};
use seatline_store::{Delivery, Priority, Queued};

/// How soon retries, and messages written by other processes, are noticed.
pub(crate) const POLL: Duration = Duration::from_millis(500);
/// After a crash, this is how long leased messages wait to be taken again.
pub(crate) const LEASE: Duration = Duration::from_secs(30);
/// Stored when writing or sending a message panics. A panic's own words could quote anything.
pub(crate) const PANICKED: &str = "A fault in Seatline stopped this message. The server's log has the details";

/// A message that is still being deferred after this long, and after this many tries, has failed.
const DEFERRED_FOR: Duration = Duration::from_secs(3 * 86_400);
const DEFERRED_TIMES: u32 = 12;

/// One second, doubling with each failure.
pub(crate) fn backoff(failures: u32, longest: Duration) -> Duration {
    Duration::from_secs(1 << failures.min(20)).min(longest)
}

/// For a failure that is this message's own, and may pass.
pub(crate) fn deferred(queued: &Queued, error: String, now: Time) -> Delivery {
    if now.since(queued.message.at) >= DEFERRED_FOR && queued.attempts >= DEFERRED_TIMES {
        return Delivery::Failed { error };
    }
    let longest_seconds = if Priority::of(queued.message.kind) == Priority::Bulk { 3_600 } else { 300 };
    Delivery::Retry { at: now.plus(backoff(queued.attempts, Duration::from_secs(longest_seconds))), error }
}

/// Runs `work` as a task of its own, so that a panic in it is only an error.
pub(crate) async fn isolated<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.map_err(|_| Error::OutcomeUnknown(PANICKED.into()))
}
