//! Keeping newcomers waiting while a file's people are taken in, on whichever node they arrive.

use std::time::Duration;

use seatline_core::{Actor, Command, ImportHold};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::{ListHandle, Request, Result, random};

const RENEW_EVERY: Duration = Duration::from_secs(ImportHold::LEASE.as_secs() / 5);

/// The list is held until this is released or dropped.
pub struct Hold {
    release: oneshot::Sender<()>,
    renewing: JoinHandle<()>,
}

impl ListHandle {
    /// Waits for any earlier import to end.
    pub async fn hold_for_import(&self, actor: Actor) -> Result<Hold> {
        let (handle, import) = (self.clone(), u64::from_le_bytes(random()));
        let renewal = move || Request::new(actor, Command::HoldForImport { import });
        handle.submit(renewal()).await?;
        let (release, mut released) = oneshot::channel();
        // A renewal that fails is tried again well within the lease, and the lease makes up for a release that fails.
        let renewing = tokio::spawn(async move {
            while tokio::time::timeout(RENEW_EVERY, &mut released).await.is_err() {
                let _ = handle.submit(renewal()).await;
            }
            let _ = handle.submit(Request::new(actor, Command::ReleaseImport { import })).await;
        });
        Ok(Hold { release, renewing })
    }
}

impl Hold {
    /// Returns once the list is free.
    pub async fn release(self) {
        drop(self.release);
        let _ = self.renewing.await;
    }

    /// For an import that stopped part way. Its lease runs out, as that of one which crashed would.
    pub fn break_off(self) {
        self.renewing.abort();
    }
}
