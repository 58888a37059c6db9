//! One signed request to an endpoint.

use std::error::Error;
use std::fmt;
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::Policy;
use reqwest::{Client, StatusCode, header};
use seatline_core::Time;
use seatline_engine::Secret;
use seatline_store::Webhook;
use tokio::sync::OnceCell;

use super::Reach;
use super::signing::signatures;

pub(super) const TIMEOUT: Duration = Duration::from_secs(15);

pub(super) struct Courier {
    reach: Reach,
    secret: Secret,
    /// Made on first use, so that a site with no webhooks needs no certificates.
    client: OnceCell<Client>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub status: StatusCode,
    /// How long an endpoint that did not take the request asks to be left alone.
    pub retry_after: Option<Duration>,
}

/// `Retry-After` is a number of seconds, or a date.
fn retry_after(header: &str, now: Time) -> Option<Duration> {
    header.parse().map(Duration::from_secs).ok().or_else(|| {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header).ok()?;
        Duration::try_from(date.duration_since(now.timestamp())).ok()
    })
}

/// Why there was no answer. These words are stored, so none comes from the endpoint.
#[derive(Clone, Copy, Debug)]
pub(super) enum Unanswered {
    Private,
    UnknownHost,
    Unreachable,
    TimedOut,
    BrokenOff,
    Panicked,
}

impl fmt::Display for Unanswered {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Private => "Not sent: the address is private, and not among the server's --webhook-networks",
            Self::UnknownHost => "The host's name could not be looked up",
            Self::Unreachable => "No connection could be made, or its certificate is not valid",
            Self::TimedOut => "No answer came in time",
            Self::BrokenOff => "The connection ended without an answer",
            Self::Panicked => crate::worker::PANICKED,
        })
    }
}

impl Error for Unanswered {}

impl From<reqwest::Error> for Unanswered {
    fn from(error: reqwest::Error) -> Self {
        let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
        match causes.find_map(|cause| cause.downcast_ref::<Self>()) {
            Some(own) => *own,
            None if error.is_timeout() => Self::TimedOut,
            None if error.is_connect() || error.is_builder() => Self::Unreachable,
            None => Self::BrokenOff,
        }
    }
}

/// The client connects only to what this gives it, so a name cannot pass the check and then point elsewhere.
impl Resolve for Reach {
    fn resolve(&self, name: Name) -> Resolving {
        let reach = self.clone();
        Box::pin(async move {
            let found = tokio::net::lookup_host((name.as_str(), 0)).await.map_err(|_| Unanswered::UnknownHost)?;
            let allowed: Vec<_> = found.filter(|address| reach.allows(address.ip())).collect();
            if allowed.is_empty() {
                Err(Unanswered::Private.into())
            } else {
                Ok(Box::new(allowed.into_iter()) as Addrs)
            }
        })
    }
}

impl Courier {
    pub fn new(reach: Reach, secret: Secret) -> Self {
        Self { reach, secret, client: OnceCell::new() }
    }

    /// The answer's body is never read.
    pub async fn post(&self, webhook: &Webhook, id: &str, body: String, now: Time) -> Result<Answer, Unanswered> {
        // An address in the URL itself is never looked up, and the operator may have closed its network since.
        let url = self.reach.check(&webhook.subscription.url).map_err(|_| Unanswered::Private)?;
        let request = (self.client().await?.post(url))
            .header(header::CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", now.timestamp().as_second())
            .header("webhook-signature", signatures(&self.secret, webhook, id, now, &body));
        let response = request.body(body).send().await?;
        let status = response.status();
        let header = response.headers().get(header::RETRY_AFTER).filter(|_| !status.is_success());
        Ok(Answer { status, retry_after: header.and_then(|header| retry_after(header.to_str().ok()?, now)) })
    }

    async fn client(&self) -> reqwest::Result<&Client> {
        // A redirect or a proxy would reach addresses that were never checked.
        let guarded = || Client::builder().redirect(Policy::none()).no_proxy().dns_resolver(self.reach.clone());
        self.client.get_or_try_init(|| async { guarded().timeout(TIMEOUT).user_agent("seatline").build() }).await
    }
}
