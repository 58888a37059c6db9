//! Counting the work that a batch does, since the core has no clock to time it by.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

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
pub(super) struct Meter(Option<Arc<Counts>>);

#[derive(Debug, Default)]
struct Counts {
    work: AtomicU64,
    /// While this is on, walks down a lane give up once they have run out of skips.
    limits_skips: AtomicBool,
    skips_left: AtomicUsize,
}

impl List {
    pub(crate) fn start_meter(&mut self) {
        self.meter = Meter(Some(Arc::default()));
    }

    pub(crate) fn stop_meter(&mut self) {
        self.meter = Meter(None);
    }

    pub(crate) fn charge(&self, units: usize) {
        if let Some(meter) = &self.meter.0 {
            meter.work.fetch_add(units as u64, Relaxed);
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.meter.0.as_ref().map_or(0, |meter| meter.work.load(Relaxed))
    }

    /// Runs a search that may walk past so many more people who cannot be served, and counts them off. `None` if it
    /// ran out, in which case the list remembers how far it got.
    pub(crate) fn within_skips<T>(&self, skips_left: &mut usize, search: impl FnOnce() -> T) -> Option<T> {
        let Some(meter) = &self.meter.0 else { return Some(search()) };
        meter.skips_left.store(*skips_left, Relaxed);
        meter.limits_skips.store(true, Relaxed);
        let found = search();
        meter.limits_skips.store(false, Relaxed);
        *skips_left = meter.skips_left.load(Relaxed);
        (*skips_left > 0).then_some(found)
    }

    /// Counts one person as skipped. False if the walk must stop there.
    pub(super) fn take_skip(&self) -> bool {
        let Some(meter) = self.meter.0.as_ref().filter(|meter| meter.limits_skips.load(Relaxed)) else { return true };
        let left = meter.skips_left.load(Relaxed).saturating_sub(1);
        meter.skips_left.store(left, Relaxed);
        left > 0
    }
}
