//! Mailgun's, SendGrid's and Postmark's webhooks.

use std::time::Duration;

use aws_lc_rs::hmac;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_ASN1, ParsedPublicKey};
use data_encoding::{BASE64, HEXLOWER_PERMISSIVE};
use seatline_core::{AddressNews, Time};
use serde_json::Value;
use subtle::ConstantTimeEq;

use super::{Refusal, Report, report};

fn json(body: &[u8]) -> Result<Value, Refusal> {
    serde_json::from_slice(body).map_err(|_| Refusal::Unreadable)
}

pub struct Mailgun(hmac::Key);

impl Mailgun {
    /// Its signature does not cover the event, so an old one must not be good for ever. It retries for eight hours.
    const LONGEST_DELAY: Duration = Duration::from_secs(12 * 3_600);

    pub fn new(signing_key: &str) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, signing_key.as_bytes()))
    }

    pub fn read(&self, body: &[u8], now: Time) -> Result<Vec<Report>, Refusal> {
        let body = json(body)?;
        let part = |name: &str| body["signature"][name].as_str().ok_or(Refusal::Unproven);
        let signature = HEXLOWER_PERMISSIVE.decode(part("signature")?.as_bytes()).map_err(|_| Refusal::Unproven)?;
        let signed = [part("timestamp")?, part("token")?].concat();
        hmac::verify(&self.0, signed.as_bytes(), &signature).map_err(|_| Refusal::Unproven)?;
        let seconds: i64 = part("timestamp")?.parse().map_err(|_| Refusal::Unproven)?;
        if now.since(Time::from_millis(seconds.saturating_mul(1_000))) > Self::LONGEST_DELAY {
            return Err(Refusal::Unproven);
        }
        let field = |name: &str| body["event-data"][name].as_str();
        let news = match (field("event"), field("severity"), field("reason")) {
            (Some("complained"), ..) | (Some("failed"), _, Some("suppress-complaint")) => AddressNews::Complaint,
            // It gave up after retrying, was blocked, or kept the mail back, none of which is the address's doing.
            (_, _, Some("old" | "espblock" | "suppress-unsubscribe")) => return Ok(Vec::new()),
            (Some("failed"), Some("permanent"), _) => AddressNews::Dead,
            _ => return Ok(Vec::new()),
        };
        Ok(Vec::from_iter(report(field("recipient"), news)))
    }
}

pub struct SendGrid(ParsedPublicKey);

impl SendGrid {
    /// The key as SendGrid shows it, which is a P-256 public key in base64.
    pub fn new(verification_key: &str) -> Option<Self> {
        let key = BASE64.decode(verification_key.trim().as_bytes()).ok()?;
        ParsedPublicKey::new(&ECDSA_P256_SHA256_ASN1, key).ok().map(Self)
    }

    pub fn read(&self, timestamp: &str, signature: &str, body: &[u8]) -> Result<Vec<Report>, Refusal> {
        let signature = BASE64.decode(signature.as_bytes()).map_err(|_| Refusal::Unproven)?;
        self.0.verify_sig(&[timestamp.as_bytes(), body].concat(), &signature).map_err(|_| Refusal::Unproven)?;
        let of_event = |event: &Value| {
            let news = match (event["event"].as_str()?, event["type"].as_str(), event["reason"].as_str()) {
                ("bounce", Some("blocked"), _) => return None,
                ("bounce", ..) | ("dropped", _, Some("Bounced Address" | "Invalid")) => AddressNews::Dead,
                ("spamreport", ..) | ("dropped", _, Some("Spam Reporting Address")) => AddressNews::Complaint,
                _ => return None,
            };
            report(event["email"].as_str(), news)
        };
        Ok(json(body)?.as_array().ok_or(Refusal::Unreadable)?.iter().filter_map(of_event).collect())
    }
}

/// It has no `Debug`, to keep it out of logs.
pub struct Password(pub String);

impl Password {
    /// The user's name may be anything.
    pub fn check(&self, authorization: &str) -> Result<(), Refusal> {
        let given = || {
            let (scheme, encoded) = authorization.split_once(' ')?;
            let pair =
                BASE64.decode(encoded.trim().as_bytes()).ok().filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
            Some(pair.splitn(2, |byte| *byte == b':').nth(1)?.to_vec())
        };
        given().filter(|given| given.ct_eq(self.0.as_bytes()).into()).map(drop).ok_or(Refusal::Unproven)
    }
}

pub fn postmark(body: &[u8]) -> Result<Vec<Report>, Refusal> {
    let body = json(body)?;
    let news = match body["Type"].as_str() {
        Some("HardBounce" | "BadEmailAddress") => AddressNews::Dead,
        Some("SpamComplaint") => AddressNews::Complaint,
        _ => return Ok(Vec::new()),
    };
    Ok(Vec::from_iter(report(body["Email"].as_str(), news)))
}
