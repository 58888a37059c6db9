//! Staff's sessions, and the record of what they do. The database holds only the hash of a session's token.

use std::time::Duration;

use seatline_core::{Actor, ListId, StaffId, Time};
use seatline_store::{Staff, Transaction};

use crate::credential::{self, hash};
use crate::{Engine, Result};

pub const STAFF_SESSION: Duration = Duration::from_secs(14 * 86_400);

/// Returns the session's token.
pub(crate) fn begin_session(tx: &Transaction<'_>, staff: StaffId, now: Time) -> seatline_store::Result<String> {
    let token = credential::generate();
    tx.accounts().begin_session(&hash(&token), staff, now, now.plus(STAFF_SESSION))?;
    Ok(token)
}

impl Engine {
    pub async fn staff_in_session(&self, token: &str) -> Result<Option<Staff>> {
        let (hash, now) = (hash(token), self.now());
        self.read(move |tx| tx.accounts().staff_in_session(&hash, now)).await
    }

    pub async fn end_session(&self, token: &str) -> Result<()> {
        let hash = hash(token);
        self.write(move |tx| tx.accounts().end_session(&hash)).await
    }

    /// The name of a member of staff or of an API key.
    pub async fn name_of(&self, actor: Actor) -> Result<Option<String>> {
        match actor {
            Actor::Key(key) => self.keys().key_name(key).await,
            Actor::Staff(staff) => self.read(move |tx| tx.accounts().staff_name(staff)).await,
            _ => Ok(None),
        }
    }

    /// For an action that writes nothing else, such as an export. One that does records itself in its own transaction.
    pub async fn record_action(&self, actor: Actor, list: Option<ListId>, what: String) -> Result<()> {
        let now = self.now();
        self.write(move |tx| tx.history().record_action(now, actor, list, &what)).await
    }
}
