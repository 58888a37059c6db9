//! Deleting messages that are long over.

use seatline_core::{ListId, Time};

use super::{MessageId, MessageState};
use crate::Result;
use crate::parts::OutboxTables;
use crate::sql::values;
use crate::value::Value;

impl OutboxTables<'_> {
    /// The oldest messages that were sent, dropped or given up on before `before`.
    pub fn stale_messages(&self, before: Time, limit: usize) -> Result<Vec<MessageId>> {
        let lists: Vec<ListId> = self.tx.all("SELECT id FROM lists", &[], |row| row.take::<ListId>())?;
        let statement = "SELECT id FROM (
                             SELECT id, coalesce(finished_at, created_at) AS ended_at FROM messages
                             WHERE list_id = ?1 AND state = ?2 ORDER BY id LIMIT ?3
                         ) AS oldest WHERE ended_at < ?4";
        let mut stale = Vec::new();
        for list in lists {
            for state in [MessageState::Sent, MessageState::Dropped, MessageState::Failed] {
                self.tx.each(statement, &values![list, state, limit, before], |row| {
                    stale.push(MessageId(row.take()?));
                    Ok(())
                })?;
                if stale.len() >= limit {
                    stale.truncate(limit);
                    return Ok(stale);
                }
            }
        }
        Ok(stale)
    }

    /// Leaves any that has been queued again since it was found.
    pub fn delete_finished_messages(&self, ids: &[MessageId]) -> Result<()> {
        let statement = "DELETE FROM messages WHERE id = ANY(?1) AND state <> 'pending'";
        self.tx.sql.execute(statement, &[Value::ids(ids.iter().map(|id| id.0))]).map(drop)
    }
}
