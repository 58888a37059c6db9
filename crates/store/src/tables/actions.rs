//! `actions`: what staff did that is not an event of any list.

use seatline_core::{Actor, ListId, Time};

use crate::sql::{Conflict, Table, values};
use crate::{Result, Transaction};

const ACTIONS: Table =
    Table { name: "actions", key_columns: 0, columns: &["at", "actor", "actor_id", "list_id", "what"] };

impl Transaction<'_> {
    /// `what` is a short sentence in the past tense. It is never erased, so it must name no guest.
    pub fn record_action(&self, at: Time, actor: Actor, list: Option<ListId>, what: &str) -> Result<()> {
        self.put(&ACTIONS, Conflict::Fail, [values![at, actor.kind(), actor.id(), list, what]])
    }
}
