//! Waiting for a list to change. It goes by the published state, so it hears of every process's commits.

use std::sync::Arc;

use seatline_core::{List, ListId};
use tokio::time::{Instant, timeout_at};

use crate::{Engine, ListHandle, Result};

/// It holds no handle, so it outlasts a writer that leaves memory. Each wait counts as a use of the list.
pub struct Watch {
    engine: Engine,
    list: ListId,
    seen_events: u64,
}

impl Engine {
    /// For what happens after this state.
    pub fn watch(&self, list: &List) -> Watch {
        Watch { engine: self.clone(), list: list.head().id, seen_events: list.progress().events }
    }
}

impl Watch {
    /// The list once more has happened on it, or as it stands at the deadline. Commits that came in between are not
    /// queued: a slow watcher skips them.
    pub async fn next(&mut self, deadline: Instant) -> Result<(ListHandle, Arc<List>)> {
        loop {
            let handle = self.engine.list_by_id(self.list).await?;
            let announced = handle.0.announcements.notified();
            let list = handle.state();
            let events = list.progress().events;
            if events > self.seen_events || Instant::now() >= deadline {
                self.seen_events = events;
                return Ok((handle.clone(), list));
            }
            // Or else every idle watcher would keep some old state alive.
            drop(list);
            let _ = timeout_at(deadline, announced).await;
        }
    }
}
