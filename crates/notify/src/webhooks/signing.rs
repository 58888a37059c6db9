//! An endpoint's secret, and the signatures made with it. It is derived from the site's, so the database holds none.

use aws_lc_rs::hmac;
use data_encoding::BASE64;
use seatline_core::{Nonce, Time};
use seatline_engine::Secret;
use seatline_store::{Webhook, WebhookDelivery};

fn key(site: &Secret, webhook: &Webhook, nonce: Nonce) -> Vec<u8> {
    let half = |half| site.digest("webhook", &[&webhook.id.0.to_le_bytes(), &nonce.0.to_le_bytes(), &[half]]);
    [half(0), half(1)].concat()
}

pub fn signing_secret(site: &Secret, webhook: &Webhook) -> String {
    format!("whsec_{}", BASE64.encode(&key(site, webhook, webhook.nonce)))
}

/// The `webhook-id` of every attempt and replay. The time keeps ids apart across a restore that reuses row ids.
pub fn message_id(delivery: &WebhookDelivery) -> String {
    format!("msg_{}_{}", delivery.id, delivery.created_at.millis())
}

/// The `webhook-signature`: one with the secret, and for a while after a rotation one with the secret before it.
pub(super) fn signatures(site: &Secret, webhook: &Webhook, id: &str, now: Time, body: &str) -> String {
    let signed = format!("{id}.{}.{body}", now.timestamp().as_second());
    let sign = |nonce| {
        let key = hmac::Key::new(hmac::HMAC_SHA256, &key(site, webhook, nonce));
        format!("v1,{}", BASE64.encode(hmac::sign(&key, signed.as_bytes()).as_ref()))
    };
    let old = webhook.old_nonce.filter(|(_, until)| now < *until).map(|(nonce, _)| nonce);
    [webhook.nonce].into_iter().chain(old).map(sign).collect::<Vec<_>>().join(" ")
}
