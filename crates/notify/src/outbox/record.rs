//! Storing what came of mails, many to a commit.

use std::time::Duration;

use seatline_core::{AddressNews, Channel};
use seatline_engine::{Engine, Result};
use seatline_store::{Delivery, MessageId};

use crate::Composed;
use crate::bounces::{self, Addressee};
use crate::offers::{self, Fate};

#[derive(Clone, Default)]
pub(super) struct Outcomes {
    pub messages: Vec<(Composed, Delivery)>,
    /// Those whose address the server will never take mail for.
    pub dead: Vec<Addressee>,
    /// By the link's hash.
    pub links: Vec<([u8; 32], Delivery)>,
    /// The latest that is known of the server: that it takes mail, or why it does not.
    pub server: Option<Result<(), String>>,
}

impl Outcomes {
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty() && self.links.is_empty() && self.server.is_none()
    }

    /// Takes back earlier ones, which could not be stored.
    pub fn restore(&mut self, earlier: Self) {
        self.messages.extend(earlier.messages);
        self.dead.extend(earlier.dead);
        self.links.extend(earlier.links);
        self.server = self.server.take().or(earlier.server);
    }

    /// Offers' records are put right first, so that a crash in between leaves their messages pending.
    pub async fn store(self, engine: Engine) -> Result<()> {
        let Self { messages, dead, links, server } = self;
        let fates = messages.iter().filter_map(|(message, delivery)| match delivery {
            Delivery::Sent => Some((message, Fate::Taken(Channel::Email))),
            Delivery::Failed { .. } => Some((message, Fate::Undeliverable)),
            Delivery::Dropped => Some((message, Fate::Dropped)),
            _ => None,
        });
        let unrecorded = offers::record(&engine, fates.collect()).await;
        // If this is lost, the next mail to the address finds it out again.
        let marked = tokio::time::timeout(offers::TIMEOUT, bounces::mark(&engine, dead, AddressNews::Dead)).await;
        if !matches!(marked, Ok(Ok(()))) {
            tracing::warn!("some addresses that were refused could not be marked");
        }
        let now = engine.now();
        let mut alike: Vec<(Delivery, Vec<MessageId>)> = Vec::new();
        for (message, delivery) in messages {
            let delivery = match delivery {
                delivery if !unrecorded.contains(&message.queued.id) => delivery,
                Delivery::Sent => Delivery::Taken,
                _ => Delivery::Retry { at: now.plus(Duration::from_secs(1)), error: offers::UNRECORDED.into() },
            };
            match alike.iter_mut().find(|(other, _)| *other == delivery) {
                Some((_, ids)) => ids.push(message.queued.id),
                None => alike.push((delivery, vec![message.queued.id])),
            }
        }
        let stored = engine.write(move |tx| {
            alike.iter().try_for_each(|(delivery, ids)| tx.outbox().record_delivery(ids, delivery, now))?;
            links.iter().try_for_each(|(hash, delivery)| tx.accounts().record_link_delivery(hash, delivery, now))?;
            match server {
                Some(Ok(())) => tx.outbox().end_outage(Channel::Email),
                Some(Err(error)) => tx.outbox().record_outage(Channel::Email, &error, now),
                None => Ok(()),
            }
        });
        stored.await
    }
}
