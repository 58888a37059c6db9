//! Counting the work that a batch does, since the core has no clock to time it by.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::List;

/// What things cost, in units of very roughly a tenth of a microsecond.
pub(crate) mod cost {
    /// Looking at one lane, pool or entry.
    pub const LOOK: usize = 1;
    /// Asking the rules about one person.
    pub const RULES: usize = 10;
    /// Taking up one command, or putting one entry into the list.
    pub const CHANGE: usize = 20;
    /// One query that the writer makes for a command.
    pub const QUERY: usize = 500;
}

/// Copies of a list share it, so work that is tried on a copy counts too. It runs only inside a batch.
#[derive(Clone, Debug, Default)]
pub(super) struct Meter(Option<Arc<AtomicU64>>);

impl List {
    pub(crate) fn start_meter(&mut self) {
        self.meter = Meter(Some(Arc::default()));
    }

    pub(crate) fn stop_meter(&mut self) {
        self.meter = Meter(None);
    }

    pub(crate) fn charge(&self, units: usize) {
        if let Some(meter) = &self.meter.0 {
            meter.fetch_add(units as u64, Ordering::Relaxed);
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.meter.0.as_ref().map_or(0, |meter| meter.load(Ordering::Relaxed))
    }
}
