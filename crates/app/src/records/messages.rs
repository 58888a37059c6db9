//! The outbox, and deliveries to webhooks.

use std::sync::Arc;

use seatline_core::{Channel, EntryId, List, ListId, Recipient};
use seatline_engine::{Engine, ListHandle, Result};
use seatline_store::{
    Backlog, DeliveryState, MailHealth, MessageFilter, MessageId, MessageState, Outage, Queued, WebhookDelivery,
    WebhookId,
};

pub async fn backlog(engine: &Engine, list: ListId) -> Result<Backlog> {
    engine.read(move |tx| tx.outbox().backlog(list)).await
}

pub async fn messages(engine: &Engine, filter: MessageFilter, limit: usize) -> Result<Vec<Queued>> {
    engine.read(move |tx| tx.outbox().messages(&filter, limit)).await
}

pub async fn messages_of(
    engine: &Engine,
    list: Arc<List>,
    only: Option<MessageState>,
    to: Option<Recipient>,
    before: Option<MessageId>,
    limit: usize,
) -> Result<Vec<Queued>> {
    engine.read(move |tx| tx.outbox().messages_of(list.head(), only, to.as_ref(), before, limit)).await
}

pub async fn message(engine: &Engine, list: ListId, id: MessageId) -> Result<Option<Queued>> {
    engine.read(move |tx| tx.outbox().message(list, id)).await
}

pub async fn list_of_message(engine: &Engine, id: MessageId) -> Result<Option<ListId>> {
    engine.read(move |tx| tx.outbox().list_of_message(id)).await
}

pub async fn messages_about(engine: &Engine, list: ListId, entry: EntryId, limit: usize) -> Result<Vec<Queued>> {
    engine.read(move |tx| tx.outbox().messages_about(list, entry, limit)).await
}

/// The channels that are down, and the messages about each of these entries.
pub async fn calls(engine: &Engine, list: ListId, entries: Vec<EntryId>) -> Result<(Vec<Channel>, Vec<Vec<Queued>>)> {
    let read = engine.read(move |tx| {
        let mut down = Vec::new();
        for channel in [Channel::Email, Channel::Sms] {
            down.extend(tx.outbox().outage(channel)?.map(|_| channel));
        }
        let messages = entries.iter().map(|entry| tx.outbox().messages_about(list, *entry, usize::MAX));
        Ok((down, messages.collect::<Result<_, _>>()?))
    });
    read.await
}

/// How mail is going, and then texts.
pub async fn delivery(
    engine: &Engine,
    sends_mail: bool,
    sends_texts: bool,
) -> Result<((MailHealth, Option<Outage>), Option<Outage>)> {
    let read = engine.read(move |tx| {
        let mail = if sends_mail {
            (tx.outbox().mail_health()?, tx.outbox().outage(Channel::Email)?)
        } else {
            Default::default()
        };
        Ok((mail, if sends_texts { tx.outbox().outage(Channel::Sms)? } else { None }))
    });
    read.await
}

pub async fn deliveries(
    engine: &Engine,
    handle: &ListHandle,
    webhook: WebhookId,
    only: Option<DeliveryState>,
    before: Option<i64>,
    limit: usize,
) -> Result<(Arc<List>, Vec<WebhookDelivery>)> {
    engine.read_with(handle, move |tx| tx.webhooks().deliveries(webhook, only, before, limit)).await
}

/// With whether any at all has failed.
pub async fn deliveries_and_failure(
    engine: &Engine,
    webhook: WebhookId,
    only: Option<DeliveryState>,
    before: Option<i64>,
    limit: usize,
) -> Result<(Vec<WebhookDelivery>, bool)> {
    let read = engine.read(move |tx| {
        let has_failed = !tx.webhooks().deliveries(webhook, Some(DeliveryState::Failed), None, 1)?.is_empty();
        Ok((tx.webhooks().deliveries(webhook, only, before, limit)?, has_failed))
    });
    read.await
}
