//! What has been worked out about one state of a list, kept so that it is not worked out again.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whoever reads the list may add to it, and whoever changes the list must drop what that makes untrue. A copy of the
/// list gets a cache of its own, so `T` should be cheap to clone. No result may depend on what is in it.
#[derive(Debug, Default)]
pub(super) struct Cache<T>(Mutex<T>);

impl<T> Cache<T> {
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}
