//! `outages`: the channels that are taking no messages. It is stored so that every node can tell staff.

use seatline_core::{Channel, Time};

use crate::Result;
use crate::parts::OutboxTables;
use crate::sql::values;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outage {
    pub since: Time,
    /// The latest reason given.
    pub error: String,
}

impl OutboxTables<'_> {
    pub fn record_outage(&self, channel: Channel, error: &str, now: Time) -> Result<()> {
        let statement = "INSERT INTO outages (channel, since, error) VALUES (?1, ?2, ?3)
                         ON CONFLICT (channel) DO UPDATE SET error = excluded.error";
        self.tx.sql.execute(statement, &values![channel, now, error]).map(drop)
    }

    pub fn end_outage(&self, channel: Channel) -> Result<()> {
        self.tx.sql.execute("DELETE FROM outages WHERE channel = ?1", &values![channel]).map(drop)
    }

    /// `None` also if nothing waits for the channel, since then nothing would find out that it works again.
    pub fn outage(&self, channel: Channel) -> Result<Option<Outage>> {
        let statement = "SELECT since, error FROM outages WHERE channel = ?1 AND (
                             SELECT due_at FROM messages WHERE state = 'pending' AND channel = ?1 ORDER BY due_at LIMIT 1
                         ) IS NOT NULL";
        self.tx.one(statement, &values![channel], |row| Ok(Outage { since: row.take()?, error: row.take()? }))
    }
}
