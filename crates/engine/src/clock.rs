//! The time. Where several machines share a database, its clock is the one that counts.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use seatline_core::Time;
use seatline_store::Transaction;

use crate::{Engine, Result};

/// This machine's time.
pub type Clock = Arc<dyn Fn() -> Time + Send + Sync>;

pub fn system_clock() -> Clock {
    Arc::new(|| jiff::Timestamp::now().into())
}

/// This machine's clock, plus its last measured distance from the database's.
pub(crate) struct Corrected {
    local: Clock,
    offset_millis: AtomicI64,
}

impl Corrected {
    /// A reading that took longer than this says too little about when it was made.
    const SLOWEST_READING: Duration = Duration::from_millis(250);

    pub fn new(local: Clock) -> Self {
        Self { local, offset_millis: AtomicI64::new(0) }
    }

    pub fn now(&self) -> Time {
        Time::from_millis((self.local)().millis() + self.offset_millis.load(Ordering::Relaxed))
    }

    /// Measures the distance again, and gives the time.
    pub fn synchronise(&self, tx: &Transaction<'_>) -> seatline_store::Result<Time> {
        let asked = Instant::now();
        if let Some(theirs) = tx.site().clock()?.filter(|_| asked.elapsed() < Self::SLOWEST_READING) {
            let ours = (self.local)().minus(asked.elapsed() / 2);
            self.offset_millis.store(theirs.millis() - ours.millis(), Ordering::Relaxed);
        }
        Ok(self.now())
    }
}

impl Engine {
    /// Takes up the database's clock. A server's timers go on doing so.
    pub async fn synchronise_clock(&self) -> Result<()> {
        self.blocking(|engine| Ok(engine.0.store.glance(|tx| engine.0.clock.synchronise(tx)).map(drop)?)).await
    }
}
