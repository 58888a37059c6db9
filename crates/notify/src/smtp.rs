//! Handing one mail to an SMTP server, and telling what its answer means.

use std::str::FromStr;
use std::time::Duration;

use lettre::address::Envelope;
use lettre::transport::smtp::{self, PoolConfig};
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;
use mail_builder::headers::url::URL;
use seatline_core::{Email, Time, input, limit};

use crate::Mail;

pub(crate) const SEND_TIMEOUT: Duration = Duration::from_secs(20);

/// Who mail is from: `hello@example.com`, or `Acme <hello@example.com>`.
#[derive(Clone, Debug)]
pub struct Sender {
    name: Option<String>,
    address: Address,
}

impl FromStr for Sender {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "must be an address, like hello@example.com or \"Acme <hello@example.com>\"";
        let (name, address) =
            text.trim().strip_suffix('>').and_then(|text| text.rsplit_once('<')).unwrap_or(("", text));
        let name = name.trim().trim_matches('"');
        input::check_line("name", name, limit::LINE).map_err(|_| FORM)?;
        // A host with no dot, such as localhost, is no guest's address but will do for a sender.
        let address = address.parse::<Email>().map_or_else(|_| address.trim().to_owned(), |email| email.routable());
        Ok(Self { name: (!name.is_empty()).then(|| name.to_owned()), address: address.parse().map_err(|_| FORM)? })
    }
}

#[derive(Debug)]
pub(crate) enum Failure {
    /// The server cannot be reached, or will take nothing from us. That is no fault of the message.
    Outage(String),
    /// The server asks us to try this message later.
    Deferred(String),
    /// The server will never take this message.
    Refused(String),
}

#[derive(Clone)]
pub struct Smtp {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    sender: Sender,
    /// The most messages in flight. Connections are opened as those need them.
    pub(crate) connections: usize,
}

impl Smtp {
    pub const USUAL_CONNECTIONS: u8 = 16;

    /// Connects only once there is something to send. The error never quotes the URL, which may hold a password.
    pub fn new(url: &str, sender: Sender) -> Result<Self, String> {
        let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).map_err(|error| error.to_string())?;
        let pool = PoolConfig::new().max_size(u8::MAX.into());
        let transport = builder.pool_config(pool).timeout(Some(SEND_TIMEOUT)).build();
        Ok(Self { transport, sender, connections: Self::USUAL_CONNECTIONS.into() })
    }

    #[must_use]
    pub fn with_connections(self, most: u8) -> Self {
        Self { connections: most.max(1).into(), ..self }
    }

    /// `id` goes into the Message-ID, so that a mail sent twice can be recognised as one.
    pub(crate) async fn send(&self, mail: &Mail, id: &str, now: Time) -> Result<(), Failure> {
        let (from, to) = (&self.sender.address, mail.to.routable());
        let envelope = to.parse().ok().and_then(|to| Envelope::new(Some(from.clone()), vec![to]).ok());
        let envelope = envelope.ok_or_else(|| Failure::Refused("SMTP cannot carry this address".into()))?;
        let mut message = MessageBuilder::new()
            .from((self.sender.name.as_deref().unwrap_or(&mail.list_name), from.as_ref()))
            .to(to.as_str())
            .subject(mail.subject.as_str())
            .date(now.timestamp().as_second())
            .message_id(format!("{id}@{}", from.domain()))
            .header("Auto-Submitted", Raw::new("auto-generated"))
            .text_body(mail.text.as_str())
            .html_body(mail.html.as_str());
        if let Some(url) = &mail.unsubscribe_url {
            message = message
                .header("List-Unsubscribe", URL::new(url.as_str()))
                .header("List-Unsubscribe-Post", Raw::new("List-Unsubscribe=One-Click"));
        }
        let mut bytes = Vec::new();
        message.serialize(&mut bytes);
        let sent = tokio::time::timeout(SEND_TIMEOUT, self.hand_over(&envelope, &bytes, &to)).await;
        sent.unwrap_or_else(|_| Err(Failure::Outage("the mail server did not answer in time".into())))
    }

    /// Sends a sample while its sender waits. The error says why the server did not take it.
    pub async fn send_sample(&self, mail: &Mail, now: Time) -> Result<(), String> {
        let id = format!("sample.{:x}.seatline", u64::from_le_bytes(seatline_engine::random()));
        self.send(mail, &id, now)
            .await
            .map_err(|(Failure::Outage(why) | Failure::Deferred(why) | Failure::Refused(why))| why)
    }

    async fn hand_over(&self, envelope: &Envelope, bytes: &[u8], to: &str) -> Result<(), Failure> {
        let Err(error) = self.transport.send_raw(envelope, bytes).await else { return Ok(()) };
        Err(match classify(&error, to) {
            // An error does not say which step it answered. If we cannot even be greeted, it was not about this message.
            Failure::Deferred(text) | Failure::Refused(text) if self.transport.test_connection().await.is_err() => {
                Failure::Outage(text)
            }
            failure => failure,
        })
    }
}

fn classify(error: &smtp::Error, to: &str) -> Failure {
    let text = without_recipient(&error.to_string(), to);
    match error.status().map(u16::from) {
        // Closing down, and the ways of saying that TLS or our credentials are missing or wrong.
        Some(421 | 454 | 530 | 534 | 535 | 538) => Failure::Outage(text),
        Some(400..=499) => Failure::Deferred(text),
        Some(_) => Failure::Refused(text),
        // The server lacks SMTPUTF8, which this address needs.
        None if error.is_client() && !to.is_ascii() => Failure::Refused(text),
        None => Failure::Outage(text),
    }
}

/// Servers quote the recipient, whole or by the name before the `@`, and neither the outbox nor the log may hold that.
fn without_recipient(text: &str, to: &str) -> String {
    let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let local = to.split('@').next().unwrap_or_default();
    let names = [local, local.split('+').next().filter(|name| !name.is_empty()).unwrap_or(local)].map(bare);
    let is_private =
        |word: &str| word.contains('@') || word.split(['/', '=', ':']).any(|part| names.contains(&bare(part)));
    let words: Vec<_> = text.split_whitespace().map(|word| if is_private(word) { "[address]" } else { word }).collect();
    words.join(" ").chars().take(limit::LINE).collect()
}
