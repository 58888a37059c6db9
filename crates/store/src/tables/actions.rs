//! `actions`: what staff did that is not an event of any list.

use seatline_core::{Actor, ListId, Time};

use crate::Result;
use crate::parts::HistoryTables;
use crate::sql::{Conflict, Table, values};

const ACTIONS: Table =
    Table { name: "actions", key_columns: 0, columns: &["at", "actor", "actor_id", "list_id", "what"] };

impl HistoryTables<'_> {
    /// `what` is a short sentence in the past tense. It is never erased, so it must name no guest.
    pub fn record_action(&self, at: Time, actor: Actor, list: Option<ListId>, what: &str) -> Result<()> {
        self.tx.put(&ACTIONS, Conflict::Fail, [values![at, actor.kind(), actor.id(), list, what]])
    }
}
