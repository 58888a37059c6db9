//! Logging work that is tried again and again, without flooding the log while it fails.

use std::fmt::Display;
use std::time::{Duration, Instant};

const REMINDER: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub struct ThrottledLog {
    logged_at: Option<Instant>,
}

impl ThrottledLog {
    pub const NONE: Self = Self { logged_at: None };

    /// Logs the first failure, the latest one every few seconds while they go on, and the recovery.
    pub fn note<T>(&mut self, what: &str, result: &Result<T, impl Display>) {
        match result {
            Err(error) => self.failed(what, error),
            Ok(_) if self.logged_at.take().is_some() => tracing::info!("{what} works again"),
            Ok(_) => {}
        }
    }

    pub fn failed(&mut self, what: &str, error: &impl Display) {
        if self.logged_at.is_none_or(|logged_at| logged_at.elapsed() >= REMINDER) {
            tracing::error!(%error, "{what} failed");
            self.logged_at = Some(Instant::now());
        }
    }
}
