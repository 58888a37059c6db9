//! `messages`: the outbox.

mod outages;
mod pruning;
mod queue;

pub use outages::Outage;
pub use queue::{Delivery, Priority, Ready};
use seatline_core::{About, ListId, Message, Recipient, Time, words};

use crate::parts::OutboxTables;
use crate::sql::{Row, values};
use crate::{Error, Result, TextState};

pub(super) const COLUMNS: &str = "id, list_id, entry_id, person_id, kind, occasion, position, created_at, channel, state, attempts, last_error, text_state, finished_at";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub i64);

words! {
    pub enum MessageState {
        /// Not yet accepted by a mail server, or by the provider of texts.
        Pending = "pending",
        Sent = "sent",
        /// No longer true when its turn came.
        Dropped = "dropped",
        /// Refused for good, or out of attempts.
        Failed = "failed",
    }
}

/// A message with its progress through the outbox.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queued {
    pub id: MessageId,
    pub list: ListId,
    pub message: Message,
    pub state: MessageState,
    /// Tries that have failed.
    pub attempts: u32,
    pub last_error: Option<String>,
    /// On a mail, this says why it is not a text.
    pub text_state: Option<TextState>,
    /// One that is still pending has this only after [`Delivery::Taken`].
    pub finished_at: Option<Time>,
}

#[derive(Clone, Debug, Default)]
pub struct MessageFilter {
    pub state: Option<MessageState>,
    pub list: Option<ListId>,
    pub to: Option<Recipient>,
    pub before: Option<MessageId>,
}

pub(super) fn read_queued(row: &mut Row<'_>) -> Result<Queued> {
    Ok(Queued {
        id: MessageId(row.take()?),
        list: row.take()?,
        message: Message {
            about: match (row.take()?, row.take()?) {
                (Some(entry), _) => About::Entry(entry),
                (_, Some(person)) => About::Person(person),
                _ => return Err(Error::Damaged("a message is about nobody".into())),
            },
            kind: row.take()?,
            occasion: row.take()?,
            position: row.take()?,
            at: row.take()?,
            channel: row.take()?,
        },
        state: row.take()?,
        attempts: row.take()?,
        last_error: row.take()?,
        text_state: row.take()?,
        finished_at: row.take()?,
    })
}

impl OutboxTables<'_> {
    /// When the oldest message that has yet to go out was written.
    pub fn oldest_pending_message(&self) -> Result<Option<Time>> {
        let statement = "SELECT min(created_at) FROM messages WHERE state = 'pending'";
        Ok(self.tx.one(statement, &[], |row| row.take())?.flatten())
    }

    pub fn any_message(&self, id: MessageId) -> Result<Option<Queued>> {
        self.tx.one(&format!("SELECT {COLUMNS} FROM messages WHERE id = ?1"), &values![id.0], read_queued)
    }

    pub fn list_of_message(&self, id: MessageId) -> Result<Option<ListId>> {
        self.tx.one("SELECT list_id FROM messages WHERE id = ?1", &values![id.0], |row| row.take())
    }

    /// Puts a failed message back in the queue, with a fresh set of attempts. Any other is left as it is.
    pub fn retry_message(&self, id: MessageId) -> Result<Option<Queued>> {
        let statement = "UPDATE messages SET state = 'pending', due_at = 0, finished_at = NULL, attempts = 0
                         WHERE id = ?1 AND state = 'failed'";
        self.tx.sql.execute(statement, &values![id.0])?;
        self.any_message(id)
    }

    /// A page of messages, newest first.
    pub fn messages(&self, filter: &MessageFilter, limit: usize) -> Result<Vec<Queued>> {
        // The state is spelled out so that the planner can use the partial index on failed messages.
        let state = filter.state.map_or_else(String::new, |state| format!("AND state = '{state}'"));
        let (is_theirs, to) = match &filter.to {
            Some(Recipient::Number(phone)) => ("contacts.phone = ?3", phone.as_str()),
            to => ("lower(contacts.email) = lower(?3)", to.as_ref().map_or("", Recipient::as_str)),
        };
        let statement = format!(
            "SELECT {COLUMNS} FROM messages WHERE id < ?1 {state} AND list_id = coalesce(?2, list_id) AND (?3 = '' OR EXISTS (
                 SELECT 1 FROM contacts WHERE contacts.list_id = messages.list_id AND {is_theirs}
                     AND contacts.person_id = coalesce(messages.person_id, (
                         SELECT person_id FROM entries WHERE entries.list_id = messages.list_id AND entries.id = messages.entry_id
                     ))
             )) ORDER BY id DESC LIMIT ?4"
        );
        self.tx.all(
            &statement,
            &values![filter.before.map_or(i64::MAX, |id| id.0), filter.list, to, limit],
            read_queued,
        )
    }
}
