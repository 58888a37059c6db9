//! How the outbox is doing, at a cost that does not grow with its backlog.

use seatline_core::Time;

use crate::Result;
use crate::parts::OutboxTables;
use crate::sql::values;

#[derive(Clone, Copy, Debug, Default)]
pub struct MailHealth {
    pub pending: usize,
    /// Of those pending, the ones that have been tried in vain.
    pub retrying: usize,
    pub failed: usize,
    /// When the oldest of those counted was written.
    pub oldest: Option<Time>,
}

impl MailHealth {
    /// A count of this many or more is only a lower bound.
    pub const COUNTED: usize = 10_000;
}

impl OutboxTables<'_> {
    pub fn mail_health(&self) -> Result<MailHealth> {
        let failed = "SELECT count(*) FROM (SELECT 1 FROM messages WHERE state = 'failed' LIMIT ?1) AS failed";
        let failed = self.tx.one(failed, &values![MailHealth::COUNTED], |row| row.take())?.unwrap_or(0);
        let mut health = MailHealth { failed, ..MailHealth::default() };
        // Those that are ready, and then those that are leased or wait to be tried again.
        for condition in ["due_at = 0 ORDER BY priority, list_id, send_by", "due_at > 0 ORDER BY due_at"] {
            let statement = format!(
                "SELECT count(*), count(nullif(attempts, 0)), min(created_at) FROM (
                     SELECT attempts, created_at FROM messages
                     WHERE state = 'pending' AND channel = 'email' AND {condition} LIMIT ?1
                 ) AS counted"
            );
            self.tx.each(&statement, &values![MailHealth::COUNTED], |row| {
                health.pending += row.take::<usize>()?;
                health.retrying += row.take::<usize>()?;
                health.oldest = health.oldest.into_iter().chain(row.take::<Option<Time>>()?).min();
                Ok(())
            })?;
        }
        Ok(health)
    }
}
