//! Pending messages as a queue: adding to it, finding its front, leasing, and recording what came of a lease.
//!
//! A message that is ready to go has a `due_at` of 0. So the front of the queue is found in the index alone, however
//! many messages are behind it, are leased, or wait to be tried again.

use std::collections::HashMap;
use std::time::Duration;

use seatline_core::{Channel, EntryId, ListId, Message, MessageKind, Time};

use super::{COLUMNS, MessageId, MessageState, Queued, read_queued};
use crate::Result;
use crate::parts::OutboxTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Value;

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
        "priority",
        "send_by",
        "due_at",
        "channel",
    ],
};

/// With more lists than this in one priority, each is read less deeply, since each gets only a share of the turns.
const LISTS_READ_IN_FULL: usize = 8;
const MOST_WOKEN: usize = 1_000;
/// An announcement lets the list's other messages go first.
const AFTER_OTHERS: Duration = Duration::from_secs(86_400);

/// The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Bulk = 0,
    Offer = 1,
    /// Someone is waiting at a screen for it.
    Screen = 2,
}

impl Priority {
    pub fn of(kind: MessageKind) -> Self {
        if kind.is_about_an_open_offer() {
            Self::Offer
        } else if kind.is_urgent() || kind == MessageKind::Schedule {
            Self::Screen
        } else {
            Self::Bulk
        }
    }
}

/// A message that could be leased now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ready {
    pub id: MessageId,
    pub list: ListId,
    pub priority: Priority,
    /// An offer's deadline, or else when the message was written.
    pub send_by: Time,
}

/// What became of a leased message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delivery {
    Sent,
    /// It was sent, but its offer's record does not say so yet. It stays pending for that alone.
    Taken,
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

impl OutboxTables<'_> {
    /// The offers that these tell of must have been written first.
    pub(crate) fn put_messages(&self, list: ListId, messages: &[Message]) -> Result<()> {
        let offered = |message: &Message| message.about.entry().filter(|_| message.kind.is_about_an_open_offer());
        let deadlines = self.open_deadlines(list, messages.iter().filter_map(offered).collect())?;
        let rows = messages.iter().map(|message| {
            let Message { at, kind, channel, about, occasion, position } = *message;
            let send_by = offered(message).and_then(|entry| deadlines.get(&entry).copied());
            let send_by = send_by.unwrap_or(if kind.is_announced() { at.plus(AFTER_OTHERS) } else { at });
            let priority = Priority::of(kind) as i64;
            values![
                list,
                about.entry(),
                about.person(),
                kind,
                occasion,
                position,
                at,
                priority,
                send_by,
                0_i64,
                channel
            ]
        });
        self.tx.put(&MESSAGES, Conflict::Fail, rows)
    }

    fn open_deadlines(&self, list: ListId, entries: Vec<EntryId>) -> Result<HashMap<EntryId, Time>> {
        if entries.is_empty() {
            return Ok(HashMap::new());
        }
        let statement = "SELECT entry_id, deadline FROM offers
                         WHERE state = 'open' AND (list_id, entry_id) IN (SELECT ?1, unnest(?2))";
        self.tx.all(statement, &[list.into(), Value::ids(entries)], |row| {
            Ok((row.take::<EntryId>()?, row.take::<Time>()?))
        })
    }

    /// Whether there is anything to wake or to lease, which can be asked without taking the write lock.
    pub fn has_due_messages(&self, channel: Channel, now: Time) -> Result<bool> {
        self.has_messages_due_between(channel, 0, now)
    }

    pub fn has_messages_to_wake(&self, channel: Channel, now: Time) -> Result<bool> {
        self.has_messages_due_between(channel, 1, now)
    }

    fn has_messages_due_between(&self, channel: Channel, from_millis: i64, until: Time) -> Result<bool> {
        let statement = "SELECT 1 FROM messages WHERE state = 'pending' AND channel = ?1 AND due_at BETWEEN ?2 AND ?3
                         ORDER BY due_at LIMIT 1";
        self.tx.exists(statement, &values![channel, from_millis, until])
    }

    /// Gives messages whose wait or lease has run out their old place in the queue.
    pub fn wake_messages(&self, channel: Channel, now: Time) -> Result<()> {
        let statement = "SELECT id FROM messages WHERE state = 'pending' AND channel = ?1 AND due_at BETWEEN 1 AND ?2
                         ORDER BY due_at LIMIT ?3 FOR UPDATE SKIP LOCKED";
        let ids: Vec<i64> = self.tx.all(statement, &values![channel, now, MOST_WOKEN], |row| row.take::<i64>())?;
        self.tx.sql.execute("UPDATE messages SET due_at = 0 WHERE id = ANY(?1)", &[Value::ids(ids)]).map(drop)
    }

    /// The first few ready messages of each priority of each list. A list's come in the order that they should go.
    pub fn ready_messages(&self, channel: Channel, depth: usize, only_untried: bool) -> Result<Vec<Ready>> {
        const READY: &str = "FROM messages WHERE state = 'pending' AND channel = ?1 AND due_at = 0 AND priority = ?2";
        let untried = if only_untried { "AND attempts = 0" } else { "" };
        let front = format!(
            "SELECT id, list_id, send_by {READY} {untried}
                 AND list_id = (SELECT list_id {READY} {untried} AND list_id > ?3 ORDER BY list_id, send_by LIMIT 1)
             ORDER BY send_by, id LIMIT ?4"
        );
        let mut ready = Vec::new();
        for priority in [Priority::Screen, Priority::Offer, Priority::Bulk] {
            let mut after = Value::from(0_i64);
            for lists in 0.. {
                let depth = if lists < LISTS_READ_IN_FULL { depth } else { depth.div_ceil(LISTS_READ_IN_FULL) };
                let of_list: Vec<Ready> =
                    self.tx.all(&front, &values![channel, priority as i64, after, depth], |row| {
                        Ok(Ready { id: MessageId(row.take()?), list: row.take()?, priority, send_by: row.take()? })
                    })?;
                let Some(first) = of_list.first() else { break };
                after = first.list.into();
                ready.extend(of_list);
            }
        }
        Ok(ready)
    }

    /// Hides these from other workers until `until`, and gives them in the same order. Any that another worker took
    /// first is left out.
    pub fn lease_messages(&self, channel: Channel, ids: &[MessageId], until: Time) -> Result<Vec<Queued>> {
        // The rows are found by id alone. Given a choice, a planner may walk the index of all that are pending.
        let statement = format!("SELECT {COLUMNS}, due_at FROM messages WHERE id = ANY(?1) FOR UPDATE SKIP LOCKED");
        let mut free = HashMap::new();
        self.tx.each(&statement, &[Value::ids(ids.iter().map(|id| id.0))], |row| {
            let (queued, due_at) = (read_queued(row)?, row.take::<i64>()?);
            if due_at == 0 && queued.state == MessageState::Pending && queued.message.channel == channel {
                free.insert(queued.id, queued);
            }
            Ok(())
        })?;
        let leased = Value::ids(free.keys().map(|id| id.0));
        self.tx.sql.execute("UPDATE messages SET due_at = ?1 WHERE id = ANY(?2)", &[until.into(), leased])?;
        Ok(ids.iter().filter_map(|id| free.remove(id)).collect())
    }

    pub fn renew_lease(&self, id: MessageId, until: Time) -> Result<()> {
        self.tx.sql.execute("UPDATE messages SET due_at = ?2 WHERE id = ?1", &values![id.0, until]).map(drop)
    }

    /// Records the same outcome for each of these that is still pending.
    pub fn record_delivery(&self, ids: &[MessageId], delivery: &Delivery, now: Time) -> Result<()> {
        let (state, due_at, finished_at, error) = match delivery {
            Delivery::Sent => (MessageState::Sent, None, Some(now), None),
            Delivery::Taken => (MessageState::Pending, Some(now.plus(Duration::from_secs(1))), Some(now), None),
            Delivery::Dropped => (MessageState::Dropped, None, Some(now), None),
            Delivery::Failed { error } => (MessageState::Failed, None, Some(now), Some(error.as_str())),
            Delivery::Retry { at, error } => (MessageState::Pending, Some(*at), None, Some(error.as_str())),
            Delivery::Released => (MessageState::Pending, None, None, None),
        };
        let ids = Value::ids(ids.iter().map(|id| id.0));
        // `state || ''` keeps the planner from the indexes on state, as in `lease_messages`.
        let statement = "UPDATE messages SET state = ?2, due_at = ?3, finished_at = coalesce(finished_at, ?4),
                             attempts = attempts + ?5, last_error = coalesce(?6, last_error)
                         WHERE id = ANY(?1) AND state || '' = 'pending'";
        let due_at = due_at.map_or(0, Time::millis);
        self.tx.sql.execute(statement, &values![ids, state, due_at, finished_at, error.is_some(), error]).map(drop)
    }
}
