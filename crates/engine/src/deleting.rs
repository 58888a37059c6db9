//! Deleting a list that is archived, or was only for practice.

use std::time::Duration;

use seatline_core::{Actor, Fault, Rejection};

use crate::{Engine, Error, ListHandle, Result};

const ROWS_PER_STEP: usize = 5_000;
/// Between steps, so that other lists get their turns.
const PAUSE: Duration = Duration::from_millis(3);

impl Engine {
    /// The list is gone at once, and its rows follow in steps, on whichever node comes to them.
    pub async fn delete_list(&self, actor: Actor, handle: &ListHandle) -> Result<()> {
        let (id, now) = (handle.state().head().id, self.now());
        let deleted = self.write(move |tx| {
            tx.site().lock_site()?;
            if tx.version(id)?.is_none() {
                return Ok(Err(Error::no_such_list()));
            }
            tx.lock(id)?;
            let Some(head) = tx.head(id)?.filter(|head| head.settings.scratch || head.settings.archived.is_some())
            else {
                return Ok(Err(Rejection::from(Fault::NotForPractice).into()));
            };
            tx.site().delete_list(id)?;
            let what = if head.settings.scratch { "practice list" } else { "list" };
            tx.history().record_action(now, actor, None, &format!("Deleted the {what} {}", head.name)).map(Ok)
        });
        deleted.await??;
        self.change_registry(|lists| lists.by_slug.retain(|_, other| other.state().head().id != id));
        handle.0.retire.notify_one();
        Ok(())
    }

    pub(crate) async fn clear_deleted_lists(self) -> Result<()> {
        while let Some(list) = self.read(|tx| tx.site().list_to_clear()).await? {
            self.write(move |tx| tx.site().clear_deleted_list(list, ROWS_PER_STEP)).await?;
            tokio::time::sleep(PAUSE).await;
        }
        Ok(())
    }
}
