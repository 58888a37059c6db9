//! `messages`: the outbox.

use seatline_core::{About, Channel, ListId, Message, Recipient, Time, words};

use crate::sql::{Conflict, Row, Table, values};
use crate::value::Value;
use crate::{Error, Result, TextState, Transaction};

const MESSAGES: Table = Table {
    name: "messages",
    key_columns: 0,
    columns: &[
        "list_id",
        "entry_id",
        "person_id",
        "kind",
        "occasion",
        "position",
        "created_at",
        "urgent",
        "due_at",
        "channel",
    ],
};

pub(super) const COLUMNS: &str = "id, list_id, entry_id, person_id, kind, occasion, position, created_at, channel, state, attempts, last_error, text_state";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

/// What became of a leased message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    Dropped,
    Failed {
        error: String,
    },
    Retry {
        at: Time,
        error: String,
    },
    /// It was not tried, and is anyone's to take again.
    Released,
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
    })
}

impl Transaction<'_> {
    pub(crate) fn put_messages(&self, list: ListId, messages: &[Message]) -> Result<()> {
        let rows = messages.iter().map(|&Message { at, kind, channel, about, occasion, position }| {
            values![list, about.entry(), about.person(), kind, occasion, position, at, kind.is_urgent(), at, channel]
        });
        self.put(&MESSAGES, Conflict::Fail, rows)
    }

    /// Whether there is anything to lease, which can be asked without taking the write lock.
    pub fn has_due_messages(&self, channel: Channel, now: Time) -> Result<bool> {
        let statement = "SELECT 1 FROM messages WHERE state = 'pending' AND channel = ?2 AND urgent IN (0, 1) AND due_at <= ?1 LIMIT 1";
        self.exists(statement, &values![now, channel])
    }

    /// Takes due messages, urgent ones first, and hides them from other workers until `until`.
    pub fn lease_messages(&self, channel: Channel, now: Time, until: Time, limit: usize) -> Result<Vec<Queued>> {
        let statement = format!(
            "SELECT {COLUMNS} FROM messages WHERE state = 'pending' AND channel = ?4 AND urgent = ?2 AND due_at <= ?1
             ORDER BY due_at LIMIT ?3 FOR UPDATE SKIP LOCKED"
        );
        let mut leased: Vec<Queued> = Vec::new();
        for urgent in [true, false] {
            leased.append(&mut self.all(
                &statement,
                &values![now, urgent, limit - leased.len(), channel],
                read_queued,
            )?);
        }
        let ids = Value::ids(leased.iter().map(|queued| queued.id.0));
        self.sql.execute("UPDATE messages SET due_at = ?1 WHERE id = ANY(?2)", &[until.into(), ids])?;
        Ok(leased)
    }

    /// When the oldest message that has yet to go out was written.
    pub fn oldest_pending_message(&self) -> Result<Option<Time>> {
        let statement = "SELECT min(created_at) FROM messages WHERE state = 'pending'";
        Ok(self.one(statement, &[], |row| row.take())?.flatten())
    }

    pub fn record_delivery(&self, id: MessageId, delivery: &Delivery, now: Time) -> Result<()> {
        let (state, due_at, error) = match delivery {
            Delivery::Sent => (MessageState::Sent, None, None),
            Delivery::Dropped => (MessageState::Dropped, None, None),
            Delivery::Failed { error } => (MessageState::Failed, None, Some(error.as_str())),
            Delivery::Retry { at, error } => (MessageState::Pending, Some(*at), Some(error.as_str())),
            Delivery::Released => (MessageState::Pending, None, None),
        };
        let finished_at = (state != MessageState::Pending).then_some(now);
        self.sql.execute(
            "UPDATE messages SET state = ?2, due_at = coalesce(?3, created_at), finished_at = ?4, attempts = attempts + ?5,
                 last_error = coalesce(?6, last_error)
             WHERE id = ?1 AND state = 'pending'",
            &values![id.0, state, due_at, finished_at, error.is_some(), error],
        )?;
        Ok(())
    }

    pub fn any_message(&self, id: MessageId) -> Result<Option<Queued>> {
        self.one(&format!("SELECT {COLUMNS} FROM messages WHERE id = ?1"), &values![id.0], read_queued)
    }

    pub fn list_of_message(&self, id: MessageId) -> Result<Option<ListId>> {
        self.one("SELECT list_id FROM messages WHERE id = ?1", &values![id.0], |row| row.take())
    }

    /// Puts a failed message back in the queue, with a fresh set of attempts. Any other is left as it is.
    pub fn retry_message(&self, id: MessageId) -> Result<Option<Queued>> {
        let statement = "UPDATE messages SET state = 'pending', due_at = created_at, finished_at = NULL, attempts = 0
                         WHERE id = ?1 AND state = 'failed'";
        self.sql.execute(statement, &values![id.0])?;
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
        self.all(&statement, &values![filter.before.map_or(i64::MAX, |id| id.0), filter.list, to, limit], read_queued)
    }
}
