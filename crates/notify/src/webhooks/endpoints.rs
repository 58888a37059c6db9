//! What staff do with a list's endpoints, each on the record.

use std::time::Duration;

use seatline_core::{Actor, Fault, Invalid, ListId, Nonce, Refusal, Rejection};
use seatline_engine::{Engine, Idempotency, Result, random};
use seatline_store::{DeliveryState, Subscription, Transaction, Webhook, WebhookId, WebhookState};
use url::Url;

use super::Reach;

const MOST_PER_LIST: usize = 10;
const REPLAY_STEP: usize = 1_000;

type Verdict = seatline_store::Result<Result<(), Rejection>>;

/// One list's endpoints, in the hands of one actor for one request.
pub struct Endpoints<'a> {
    pub engine: &'a Engine,
    pub reach: &'a Reach,
    pub list: ListId,
    pub actor: Actor,
    pub idempotency: Option<Idempotency>,
}

fn new_nonce() -> Nonce {
    Nonce(u64::from_le_bytes(random()))
}

/// The rest of an address may be a secret, and the record is never erased.
fn host_of(url: &str) -> String {
    Url::parse(url).ok().and_then(|url| url.host_str().map(str::to_owned)).unwrap_or_default()
}

fn taken() -> Rejection {
    Invalid::new("url", "is already a webhook of this list").into()
}

fn check_active(webhook: &Webhook) -> Result<(), Refusal> {
    if webhook.state == WebhookState::Active { Ok(()) } else { Err(Fault::WebhookOff.into()) }
}

impl Endpoints<'_> {
    /// How long the old secret goes on signing after a rotation.
    pub const OVERLAP: Duration = Duration::from_secs(86_400);

    pub async fn all(&self) -> Result<Vec<Webhook>> {
        let list = self.list;
        self.engine.read(move |tx| tx.webhooks().of_list(list)).await
    }

    pub async fn get(&self, id: WebhookId) -> Result<Webhook> {
        self.find(|webhook| webhook.id == id).await
    }

    async fn find(&self, is_it: impl FnMut(&Webhook) -> bool) -> Result<Webhook> {
        Ok(self.all().await?.into_iter().find(is_it).ok_or(Rejection::NotFound("webhook"))?)
    }

    fn checked(&self, mut subscription: Subscription) -> Result<Subscription, Invalid> {
        subscription.kinds.sort();
        subscription.kinds.dedup();
        Ok(Subscription { url: self.reach.check(subscription.url.trim())?.into(), ..subscription })
    }

    pub async fn add(&self, subscription: Subscription) -> Result<Webhook> {
        let (subscription, list, actor, now) = (self.checked(subscription)?, self.list, self.actor, self.engine.now());
        let url = subscription.url.clone();
        let added = self.engine.write_once(self.idempotency, move |tx| {
            let others = tx.webhooks().of_list(list)?;
            if others.iter().any(|other| other.subscription.url == subscription.url) {
                return Ok(Err(taken()));
            }
            if others.len() >= MOST_PER_LIST {
                return Ok(Err(Invalid::new(
                    "url",
                    format!("cannot be added: a list has at most {MOST_PER_LIST} webhooks"),
                )
                .into()));
            }
            tx.webhooks().add_webhook(list, &subscription, new_nonce(), now)?;
            tx.history()
                .record_action(now, actor, Some(list), &format!("Added a webhook to {}", host_of(&subscription.url)))
                .map(Ok)
        });
        added.await?;
        self.find(|webhook| webhook.subscription.url == url).await
    }

    pub async fn change(&self, webhook: &Webhook, subscription: Subscription, is_on: bool) -> Result<()> {
        // An address that is no longer allowed must not stand in the way of turning its webhook off.
        let subscription =
            if subscription == webhook.subscription { subscription } else { self.checked(subscription)? };
        let (id, list, was_on) = (webhook.id, self.list, webhook.state == WebhookState::Active);
        let verb = match (was_on, is_on) {
            (true, false) => "Turned off",
            (false, true) => "Turned on",
            _ => "Changed",
        };
        let changed = Webhook { subscription: subscription.clone(), ..webhook.clone() };
        self.act(&changed, verb, move |tx| {
            if tx
                .webhooks()
                .of_list(list)?
                .iter()
                .any(|other| other.id != id && other.subscription.url == subscription.url)
            {
                return Ok(Err(taken()));
            }
            if is_on != was_on {
                tx.webhooks().set_webhook_state(id, if is_on { WebhookState::Active } else { WebhookState::Paused })?;
            }
            tx.webhooks().set_subscription(id, &subscription).map(Ok)
        })
        .await
    }

    pub async fn remove(&self, webhook: &Webhook) -> Result<()> {
        let (id, now) = (webhook.id, self.engine.now());
        self.act(webhook, "Removed", move |tx| tx.webhooks().remove_webhook(id, now).map(Ok)).await
    }

    pub async fn rotate(&self, webhook: &Webhook, keeps_old: bool) -> Result<()> {
        let (id, old_until) =
            (webhook.id, self.engine.now().plus(if keeps_old { Self::OVERLAP } else { Duration::ZERO }));
        self.act(webhook, "Rotated the secret of", move |tx| {
            tx.webhooks().set_webhook_nonce(id, new_nonce(), old_until).map(Ok)
        })
        .await
    }

    pub async fn test(&self, webhook: &Webhook) -> Result<()> {
        check_active(webhook).map_err(Rejection::from)?;
        let (id, now) = (webhook.id, self.engine.now());
        self.act(webhook, "Tested", move |tx| tx.webhooks().add_test_delivery(id, now).map(Ok)).await
    }

    pub async fn replay(&self, webhook: &Webhook, delivery: i64) -> Result<()> {
        check_active(webhook).map_err(Rejection::from)?;
        let id = webhook.id;
        self.act(webhook, "Replayed a delivery of", move |tx| match tx.webhooks().delivery(id, delivery)? {
            Some(_) => tx.webhooks().replay_deliveries(&[delivery]).map(Ok),
            None => Ok(Err(Rejection::NotFound("delivery"))),
        })
        .await
    }

    /// Says how many there were.
    pub async fn replay_failed(&self, webhook: &Webhook) -> Result<usize> {
        check_active(webhook).map_err(Rejection::from)?;
        self.act(webhook, "Replayed the failed deliveries of", |_| Ok(Ok(()))).await?;
        let (id, mut count, mut before) = (webhook.id, 0, None);
        loop {
            let step = self.engine.write(move |tx| {
                let failed = tx.webhooks().deliveries(id, Some(DeliveryState::Failed), before, REPLAY_STEP)?;
                let ids: Vec<_> = failed.iter().map(|delivery| delivery.id).collect();
                tx.webhooks().replay_deliveries(&ids).map(|()| ids)
            });
            let ids = step.await?;
            let Some(last) = ids.last() else { return Ok(count) };
            (count, before) = (count + ids.len(), Some(*last));
        }
    }

    /// Whatever staff do may have mended the endpoint, so it also ends its rest.
    async fn act(
        &self,
        webhook: &Webhook,
        verb: &str,
        work: impl FnOnce(&Transaction<'_>) -> Verdict + Send + 'static,
    ) -> Result<()> {
        let (id, list, actor, now) = (webhook.id, self.list, self.actor, self.engine.now());
        let what = format!("{verb} the webhook to {}", host_of(&webhook.subscription.url));
        let done = self.engine.write_once(self.idempotency, move |tx| {
            // The endpoint's row is locked before any delivery's, as a worker does it.
            tx.webhooks().wake_webhook(id)?;
            let verdict = work(tx)?;
            if verdict.is_ok() {
                tx.history().record_action(now, actor, Some(list), &what)?;
            }
            Ok(verdict)
        });
        done.await
    }
}
