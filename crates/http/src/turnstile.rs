//! Cloudflare Turnstile, for lists that switch it on.

use std::sync::Mutex;
use std::time::Duration;

use axum::http::StatusCode;
use reqwest::Client;
use reqwest::redirect::Policy;
use seatline_core::Settings;
use seatline_engine::{Error, Idempotency, ThrottledLog};
use seatline_words::ENGLISH;
use serde::Deserialize;
use tokio::sync::Semaphore;
use url::Url;

use crate::Site;
use crate::problem::{Problem, Result};

/// The field in which the widget puts its token.
pub const TOKEN_FIELD: &str = "cf-turnstile-response";
const MOST_TOKEN_BYTES: usize = 2_048;
const CHECKS_AT_ONCE: usize = 128;
const TIMEOUT: Duration = Duration::from_secs(5);

/// It has no `Debug`, to keep the secret out of logs.
pub struct Turnstile {
    pub site_key: String,
    secret: String,
    verify_url: Url,
    client: Client,
    checks: Semaphore,
    log: Mutex<ThrottledLog>,
}

#[derive(Deserialize)]
struct Verdict {
    success: bool,
    #[serde(default, rename = "error-codes")]
    errors: Vec<String>,
}

impl Turnstile {
    pub const VERIFY_URL: &str = "https://challenges.cloudflare.com/turnstile/v0/siteverify";

    pub fn new(site_key: String, secret: String, verify_url: Url) -> reqwest::Result<Self> {
        // A redirect could lead the secret anywhere.
        let client = Client::builder().redirect(Policy::none()).timeout(TIMEOUT).user_agent("seatline");
        let client = if verify_url.scheme() == "http" { client.no_proxy() } else { client }.build()?;
        Ok(Self { site_key, secret, verify_url, client, checks: Semaphore::new(CHECKS_AT_ONCE), log: Mutex::default() })
    }

    /// The widget is served from beside the verification.
    pub fn script_url(&self) -> String {
        self.verify_url.join("api.js").map(String::from).unwrap_or_default()
    }

    pub fn origin(&self) -> String {
        self.verify_url.origin().ascii_serialization()
    }

    /// Spends the token.
    pub async fn verify(&self, token: Option<&str>, idempotency: Option<Idempotency>) -> Result<()> {
        let failed = || Problem::new(StatusCode::FORBIDDEN, "challenge_failed", ENGLISH.challenge_failed());
        let token = token.filter(|token| token.len() <= MOST_TOKEN_BYTES).ok_or_else(failed)?;
        let _check = self.checks.try_acquire().map_err(|_| Error::Overloaded)?;
        // A token verifies once, except under the same key. A double click or a retry after a 503 needs that.
        let retry_key = idempotency.map(|idempotency| uuid(idempotency, token));
        let fields =
            [("secret", Some(&*self.secret)), ("response", Some(token)), ("idempotency_key", retry_key.as_deref())];
        let answer = async { self.client.post(self.verify_url.as_str()).form(&fields).send().await?.json().await };
        let is_ours = |code: &String| code.ends_with("-secret") || code == "internal-error" || code == "bad-request";
        let cause = match answer.await {
            Ok(Verdict { success: true, .. }) => return Ok(()),
            Ok(Verdict { errors, .. }) if errors.iter().any(is_ours) => errors.join(", "),
            Ok(_) => return Err(failed()),
            Err(error) => error.to_string(),
        };
        if let Ok(mut log) = self.log.try_lock() {
            log.failed("asking Turnstile", &cause);
        }
        let detail = "We cannot check that you are a person right now, and nothing was changed. Try again in a moment.";
        Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", detail))
    }
}

/// A guest's key covers all that they sent, so a token cannot be passed again for any other signup.
fn uuid(idempotency: Idempotency, token: &str) -> String {
    let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, &[&idempotency.key, token.as_bytes()].concat());
    let hex = data_encoding::HEXLOWER.encode(digest.as_ref());
    format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[12..15], &hex[15..18], &hex[18..30])
}

impl Site {
    pub fn turnstile_for(&self, settings: &Settings) -> Option<&Turnstile> {
        self.turnstile.as_ref().filter(|_| settings.turnstile)
    }
}
