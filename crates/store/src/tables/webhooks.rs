//! `webhooks`: the endpoints that follow a list's events.

use seatline_core::{EventKind, ListId, Nonce, Time, words};

use super::counters::Counted;
use crate::Result;
use crate::journal::{Fact, Mark};
use crate::parts::WebhookTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::value::Json;

const WEBHOOKS: Table = Table {
    name: "webhooks",
    key_columns: 1,
    columns: &[
        "id",
        "list_id",
        "url",
        "event_kinds",
        "include_sensitive",
        "state",
        "nonce",
        "created_at",
        "last_event",
    ],
};

const SELECT: &str =
    "SELECT id, list_id, url, event_kinds, include_sensitive, state, nonce, old_nonce, old_nonce_until,
    created_at, last_event, failed_rounds FROM webhooks WHERE removed_at IS NULL";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WebhookId(pub i64);

words! {
    pub enum WebhookState {
        Active = "active",
        /// Events wait for it.
        Paused = "paused",
        /// It answered 410. Events wait for it, as when paused.
        Gone = "gone",
    }
}

/// What an endpoint's owner chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subscription {
    pub url: String,
    /// None stands for all, including those that a later release adds.
    pub kinds: Vec<EventKind>,
    pub include_sensitive: bool,
}

#[derive(Clone, Debug)]
pub struct Webhook {
    pub id: WebhookId,
    pub list: ListId,
    pub subscription: Subscription,
    pub state: WebhookState,
    pub nonce: Nonce,
    /// The nonce before the last rotation, and when it stops signing.
    pub old_nonce: Option<(Nonce, Time)>,
    pub created_at: Time,
    /// Every wanted event up to this one has a delivery.
    pub last_event: u64,
    /// Rounds in a row in which it took nothing.
    pub failed_rounds: u32,
}

fn read_webhook(row: &mut Row<'_>) -> Result<Webhook> {
    Ok(Webhook {
        id: WebhookId(row.take()?),
        list: row.take()?,
        subscription: Subscription { url: row.take()?, kinds: row.json()?, include_sensitive: row.take()? },
        state: row.take()?,
        nonce: row.take()?,
        old_nonce: row.take::<Option<Nonce>>()?.zip(row.take()?),
        created_at: row.take()?,
        last_event: row.take()?,
        failed_rounds: row.take()?,
    })
}

impl WebhookTables<'_> {
    /// Oldest first.
    pub fn of_list(&self, list: ListId) -> Result<Vec<Webhook>> {
        self.tx.all(&format!("{SELECT} AND list_id = ?1 ORDER BY id"), &values![list], read_webhook)
    }

    fn webhook(&self, id: WebhookId) -> Result<Option<Webhook>> {
        self.tx.one(&format!("{SELECT} AND id = ?1"), &values![id.0], read_webhook)
    }

    /// It begins with the list's next event.
    pub fn add_webhook(&self, list: ListId, subscription: &Subscription, nonce: Nonce, now: Time) -> Result<()> {
        let Subscription { url, kinds, include_sensitive } = subscription;
        let (state, last_event) = (WebhookState::Active, self.tx.last_event(list)?);
        let id = self.tx.site().new_id(Counted::Webhooks)?;
        let row = values![id, list, url.as_str(), Json(kinds), *include_sensitive, state, nonce, now, last_event];
        self.tx.put(&WEBHOOKS, Conflict::Fail, [row])
    }

    pub fn set_subscription(&self, id: WebhookId, subscription: &Subscription) -> Result<()> {
        let Subscription { url, kinds, include_sensitive } = subscription;
        let statement = "UPDATE webhooks SET url = ?2, event_kinds = ?3, include_sensitive = ?4 WHERE id = ?1";
        let old = self.webhook(id)?;
        self.tx.sql.execute(statement, &values![id.0, url.as_str(), Json(kinds), *include_sensitive])?;
        let is_withdrawn = |old: &Subscription| old.url != *url || old.include_sensitive && !include_sensitive;
        let old = old.filter(|old| is_withdrawn(&old.subscription));
        self.tx
            .journal()
            .journal(old.map(|old| Fact::WebhookRedirected { old_target: Mark::of_target(&old, &old.subscription) }))
    }

    pub fn set_webhook_state(&self, id: WebhookId, state: WebhookState) -> Result<()> {
        self.tx.sql.execute("UPDATE webhooks SET state = ?2 WHERE id = ?1", &values![id.0, state]).map(drop)
    }

    pub fn set_webhook_nonce(&self, id: WebhookId, nonce: Nonce, old_until: Time) -> Result<()> {
        let statement = "UPDATE webhooks SET old_nonce = nonce, old_nonce_until = ?3, nonce = ?2 WHERE id = ?1";
        self.tx.sql.execute(statement, &values![id.0, nonce, old_until])?;
        let webhook = self.webhook(id)?.as_ref().map(Mark::of_webhook);
        self.tx.journal().journal(webhook.map(|webhook| Fact::WebhookRotated { webhook, nonce: nonce.0, old_until }))
    }

    /// Cuts short its rest after failures.
    pub fn wake_webhook(&self, id: WebhookId) -> Result<()> {
        self.tx.sql.execute("UPDATE webhooks SET resting_until = 0 WHERE id = ?1", &values![id.0]).map(drop)
    }

    pub fn remove_webhook(&self, id: WebhookId, now: Time) -> Result<()> {
        let webhook = self.webhook(id)?.as_ref().map(Mark::of_webhook);
        self.tx.sql.execute("UPDATE webhooks SET removed_at = ?2, url = '' WHERE id = ?1", &values![id.0, now])?;
        self.tx.journal().journal_at(now, webhook.map(|webhook| Fact::WebhookRemoved { webhook }))
    }

    /// The endpoints that have something to do and nobody doing it, those that have waited longest first.
    pub fn due_webhooks(&self, now: Time) -> Result<Vec<WebhookId>> {
        let statement = "SELECT id FROM webhooks
             WHERE removed_at IS NULL AND state = 'active' AND leased_until <= ?1 AND resting_until <= ?1 AND (
                 last_event < (SELECT event_count FROM lists WHERE lists.id = webhooks.list_id) OR EXISTS (
                     SELECT 1 FROM webhook_deliveries AS deliveries
                     WHERE webhook_id = webhooks.id AND deliveries.state = 'pending' AND due_at <= ?1
                 )
             ) ORDER BY resting_until";
        self.tx.all(statement, &values![now], |row| row.take().map(WebhookId))
    }

    /// Keeps other workers off an endpoint until `until`. `None` if one of them was first.
    pub fn lease_webhook(&self, id: WebhookId, now: Time, until: Time) -> Result<Option<Webhook>> {
        let statement = "UPDATE webhooks SET leased_until = ?3
                         WHERE id = ?1 AND state = 'active' AND leased_until <= ?2 AND resting_until <= ?2";
        if self.tx.sql.execute(statement, &values![id.0, now, until])? == 0 {
            return Ok(None);
        }
        self.webhook(id)
    }

    /// Ends the lease that was taken until `lease`, unless it has run out and gone to another worker.
    pub fn release_webhook(&self, id: WebhookId, lease: Time, failed_rounds: u32, resting_until: Time) -> Result<()> {
        let statement = "UPDATE webhooks SET leased_until = 0, failed_rounds = ?3, resting_until = ?4
                         WHERE id = ?1 AND leased_until = ?2";
        self.tx.sql.execute(statement, &values![id.0, lease, failed_rounds, resting_until]).map(drop)
    }
}
