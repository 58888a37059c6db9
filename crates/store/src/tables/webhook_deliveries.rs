//! `webhook_deliveries`: what each endpoint is owed, and what came of it.

use std::cmp::Reverse;

use seatline_core::{EntryId, EventKind, Time, words};

use crate::parts::WebhookTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::Value;
use crate::{Result, Webhook, WebhookId};

const DELIVERIES: Table = Table {
    name: "webhook_deliveries",
    key_columns: 0,
    columns: &["webhook_id", "event_id", "kind", "entry_id", "created_at", "due_at"],
};

const SELECT: &str = "SELECT id, event_id, kind, entry_id, created_at, due_at, state, attempts, tried_at, last_status,
    last_error FROM webhook_deliveries WHERE webhook_id = ?1";

/// Events looked through in one transaction, which bounds how long it holds the write lock.
const EVENTS_AT_A_TIME: u64 = 2_000;

words! {
    pub enum DeliveryState {
        Pending = "pending",
        Delivered = "delivered",
        /// Out of attempts.
        Failed = "failed",
    }
}

#[derive(Clone, Debug)]
pub struct WebhookDelivery {
    pub id: i64,
    /// This and the next two are `None` in a test.
    pub event: Option<u64>,
    pub kind: Option<EventKind>,
    pub entry: Option<EntryId>,
    pub created_at: Time,
    pub due_at: Time,
    pub state: DeliveryState,
    pub attempts: u32,
    pub tried_at: Option<Time>,
    /// The HTTP status of the last attempt, or else why there was none.
    pub last_status: Option<u16>,
    pub last_error: Option<String>,
}

fn read_delivery(row: &mut Row<'_>) -> Result<WebhookDelivery> {
    Ok(WebhookDelivery {
        id: row.take()?,
        event: row.take()?,
        kind: row.take()?,
        entry: row.take()?,
        created_at: row.take()?,
        due_at: row.take()?,
        state: row.take()?,
        attempts: row.take()?,
        tried_at: row.take()?,
        last_status: row.take()?,
        last_error: row.take()?,
    })
}

impl WebhookTables<'_> {
    /// Makes deliveries of at most `limit` more events, and moves the endpoint's cursor past them.
    pub fn follow_events(&self, webhook: &Webhook, limit: usize, now: Time) -> Result<()> {
        let until = self.tx.last_event(webhook.list)?.min(webhook.last_event + EVENTS_AT_A_TIME);
        if limit == 0 || until <= webhook.last_event {
            return Ok(());
        }
        // An imported entry also takes its place in the same breath, which is no more news than its creation.
        let statement = "SELECT id, kind, entry_id FROM events
             WHERE list_id = ?1 AND id > ?2 AND id <= ?3 AND entry_id IS NOT NULL
                 AND (?4 = '' OR ?4 LIKE '%<' || kind || '>%') AND NOT EXISTS (
                     SELECT 1 FROM events AS cause
                     WHERE cause.list_id = events.list_id AND cause.id BETWEEN events.id - 3 AND events.id
                         AND cause.entry_id = events.entry_id AND cause.at = events.at AND cause.reason = 'imported'
                 )
             ORDER BY id LIMIT ?5";
        let kinds: String = webhook.subscription.kinds.iter().map(|kind| format!("<{kind}>")).collect();
        let events: Vec<(u64, EventKind, EntryId)> =
            self.tx.all(statement, &values![webhook.list, webhook.last_event, until, kinds, limit], |row| {
                Ok((row.take()?, row.take()?, row.take()?))
            })?;
        let reached = events.get(limit - 1).map_or(until, |(id, ..)| *id);
        let rows = events.into_iter().map(|(id, kind, entry)| values![webhook.id.0, id, kind, entry, now, now]);
        self.tx.put(&DELIVERIES, Conflict::Fail, rows)?;
        self.tx
            .sql
            .execute("UPDATE webhooks SET last_event = ?2 WHERE id = ?1", &values![webhook.id.0, reached])
            .map(drop)
    }

    pub fn add_test_delivery(&self, webhook: WebhookId, now: Time) -> Result<()> {
        let row = values![webhook.0, Value::Null, Value::Null, Value::Null, now, Time::EARLIEST];
        self.tx.put(&DELIVERIES, Conflict::Fail, [row])
    }

    /// Those due from `from` until `until`, longest overdue first.
    pub fn due_deliveries(
        &self,
        webhook: WebhookId,
        from: Time,
        until: Time,
        limit: usize,
    ) -> Result<Vec<WebhookDelivery>> {
        let statement =
            format!("{SELECT} AND state = 'pending' AND due_at BETWEEN ?2 AND ?3 ORDER BY due_at, id LIMIT ?4");
        self.tx.all(&statement, &values![webhook.0, from, until, limit], read_delivery)
    }

    /// Stores the outcome of an attempt.
    pub fn update_delivery(&self, delivery: &WebhookDelivery) -> Result<()> {
        let WebhookDelivery { id, due_at, state, attempts, tried_at, last_status, ref last_error, .. } = *delivery;
        let statement = "UPDATE webhook_deliveries
                         SET due_at = ?2, state = ?3, attempts = ?4, tried_at = ?5, last_status = ?6, last_error = ?7
                         WHERE id = ?1 AND state = 'pending'";
        let row = values![id, due_at, state, attempts, tried_at, last_status, last_error.as_deref()];
        self.tx.sql.execute(statement, &row).map(drop)
    }

    pub fn delivery(&self, webhook: WebhookId, id: i64) -> Result<Option<WebhookDelivery>> {
        self.tx.one(&format!("{SELECT} AND id = ?2"), &values![webhook.0, id], read_delivery)
    }

    /// A page of an endpoint's deliveries, newest first.
    pub fn deliveries(
        &self,
        webhook: WebhookId,
        only: Option<DeliveryState>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<WebhookDelivery>> {
        let statement = format!("{SELECT} AND state = ?2 AND id < ?3 ORDER BY id DESC LIMIT ?4");
        let mut page: Vec<WebhookDelivery> = Vec::new();
        for &state in DeliveryState::ALL.iter().filter(|state| only.is_none_or(|only| only == **state)) {
            let parameters = values![webhook.0, state, before.unwrap_or(i64::MAX), limit];
            page.append(&mut self.tx.all(&statement, &parameters, read_delivery)?);
        }
        page.sort_by_key(|delivery| Reverse(delivery.id));
        page.truncate(limit);
        Ok(page)
    }

    /// Makes deliveries due at once, with a fresh set of attempts.
    pub fn replay_deliveries(&self, ids: &[i64]) -> Result<()> {
        let statement = "UPDATE webhook_deliveries SET state = 'pending', due_at = 0, attempts = 0 WHERE id = ANY(?1)";
        self.tx.sql.execute(statement, &[Value::ids(ids.iter().copied())]).map(drop)
    }

    /// The oldest deliveries that are over and were made before `before`, or whose endpoint was removed.
    pub fn stale_deliveries(&self, before: Time, limit: usize) -> Result<Vec<i64>> {
        let webhooks: Vec<(i64, Option<Time>)> =
            self.tx.all("SELECT id, removed_at FROM webhooks", &[], |row| Ok((row.take()?, row.take()?)))?;
        let statement =
            "SELECT id, created_at FROM webhook_deliveries WHERE webhook_id = ?1 AND state = ?2 ORDER BY id LIMIT ?3";
        let mut stale = Vec::new();
        for (webhook, removed_at) in webhooks {
            for &state in DeliveryState::ALL {
                self.tx.each(statement, &values![webhook, state, limit - stale.len()], |row| {
                    let (id, created_at): (i64, Time) = (row.take()?, row.take()?);
                    let is_old = state != DeliveryState::Pending && created_at < before;
                    stale.extend((is_old || removed_at.is_some()).then_some(id));
                    Ok(())
                })?;
            }
        }
        Ok(stale)
    }

    pub fn delete_deliveries(&self, ids: &[i64]) -> Result<()> {
        self.tx
            .sql
            .execute("DELETE FROM webhook_deliveries WHERE id = ANY(?1)", &[Value::ids(ids.iter().copied())])
            .map(drop)
    }
}
