//! One list's messages, as staff look through them. Every query here follows an index.

use std::cmp::Reverse;

use seatline_core::{Contact, EntryId, Head, ListId, PersonId, Recipient, Time};

use super::messages::{COLUMNS, read_queued};
use crate::parts::OutboxTables;
use crate::sql::values;
use crate::value::Value;
use crate::{MessageId, MessageState, Queued, Result};

#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    pub pending: usize,
    pub failed: usize,
    /// When the oldest pending message was written.
    pub since: Option<Time>,
}

impl Backlog {
    /// Counting stops here, so that it stays quick.
    pub const MOST_COUNTED: usize = 100_000;
}

impl OutboxTables<'_> {
    pub fn backlog(&self, list: ListId) -> Result<Backlog> {
        let count = |state: MessageState| {
            let statement =
                "SELECT count(*) FROM (SELECT 1 FROM messages WHERE list_id = ?1 AND state = ?2 LIMIT ?3) AS counted";
            self.tx
                .one(statement, &values![list, state, Backlog::MOST_COUNTED], |row| row.take())
                .map(Option::unwrap_or_default)
        };
        let oldest = "SELECT created_at FROM messages WHERE list_id = ?1 AND state = ?2 ORDER BY id LIMIT 1";
        Ok(Backlog {
            pending: count(MessageState::Pending)?,
            failed: count(MessageState::Failed)?,
            since: self.tx.one(oldest, &values![list, MessageState::Pending], |row| row.take())?,
        })
    }

    pub fn message(&self, list: ListId, id: MessageId) -> Result<Option<Queued>> {
        self.tx.one(
            &format!("SELECT {COLUMNS} FROM messages WHERE id = ?1 AND list_id = ?2"),
            &values![id.0, list],
            read_queued,
        )
    }

    /// An entry's latest messages, newest first.
    pub fn messages_about(&self, list: ListId, entry: EntryId, limit: usize) -> Result<Vec<Queued>> {
        let statement = format!("SELECT {COLUMNS} FROM messages WHERE list_id = ?1 AND entry_id = ?2");
        let mut messages: Vec<Queued> = self.tx.all(&statement, &values![list, entry], read_queued)?;
        messages.sort_by_key(|queued| Reverse(queued.id));
        messages.truncate(limit);
        Ok(messages)
    }

    /// A page of a list's messages, newest first. `to` matches as a signup's address does, whatever its case or tag.
    pub fn messages_of(
        &self,
        head: &Head,
        only: Option<MessageState>,
        to: Option<&Recipient>,
        before: Option<MessageId>,
        limit: usize,
    ) -> Result<Vec<Queued>> {
        let (before, is_wanted) = (before.map_or(i64::MAX, |id| id.0), |state| only.is_none_or(|only| only == state));
        let mut page = Vec::new();
        if let Some(to) = to {
            page = self.messages_to(head, to)?;
            page.retain(|queued| queued.id.0 < before && is_wanted(queued.state));
        } else {
            let statement = format!(
                "SELECT {COLUMNS} FROM messages WHERE list_id = ?1 AND state = ?2 AND id < ?3 ORDER BY id DESC LIMIT ?4"
            );
            for &state in MessageState::ALL.iter().filter(|state| is_wanted(**state)) {
                page.append(&mut self.tx.all(&statement, &values![head.id, state, before, limit], read_queued)?);
            }
        }
        page.sort_by_key(|queued| Reverse(queued.id));
        page.truncate(limit);
        Ok(page)
    }

    fn messages_to(&self, head: &Head, to: &Recipient) -> Result<Vec<Queued>> {
        let contact = Contact::from(to.clone()).normalised(head);
        let keys = values![head.id, contact.email_key(head.salt), to.as_str(), contact.phone_key(head.salt)];
        let statement = "SELECT id FROM people WHERE list_id = ?1 AND email_key = ?2 UNION
             SELECT id FROM people WHERE list_id = ?1 AND phone_key = ?4 UNION
             SELECT person_id FROM contacts WHERE list_id = ?1 AND lower(email) = lower(?3) AND applicant IS NOT NULL";
        let people: Vec<PersonId> = self.tx.all(statement, &keys, |row| row.take::<PersonId>())?;
        let statement = "SELECT id FROM entries WHERE (list_id, person_id) IN (SELECT ?1, unnest(?2))";
        let entries: Vec<EntryId> =
            self.tx.all(statement, &[head.id.into(), Value::ids(people.clone())], |row| row.take::<EntryId>())?;
        let mut messages = Vec::new();
        for (column, ids) in [("person_id", Value::ids(people)), ("entry_id", Value::ids(entries))] {
            let statement = format!(
                "SELECT {COLUMNS} FROM messages WHERE {column} IS NOT NULL AND (list_id, {column}) IN (SELECT ?1, unnest(?2))"
            );
            messages.append(&mut self.tx.all(&statement, &[head.id.into(), ids], read_queued)?);
        }
        Ok(messages)
    }

    /// Queues at most `limit` failed messages again, the oldest that come after `after`, and gives their ids.
    pub fn retry_failed_messages(&self, list: ListId, after: MessageId, limit: usize) -> Result<Vec<MessageId>> {
        let statement =
            "SELECT id FROM messages WHERE list_id = ?1 AND state = ?2 AND id > ?3 ORDER BY id LIMIT ?4 FOR UPDATE";
        let ids: Vec<i64> =
            self.tx.all(statement, &values![list, MessageState::Failed, after.0, limit], |row| row.take::<i64>())?;
        let statement =
            "UPDATE messages SET state = 'pending', due_at = 0, finished_at = NULL, attempts = 0 WHERE id = ANY(?1)";
        self.tx.sql.execute(statement, &[Value::ids(ids.clone())])?;
        Ok(ids.into_iter().map(MessageId).collect())
    }
}
