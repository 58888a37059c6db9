//! Reading a request's body within its limits, and its idempotency key.

use std::time::Duration;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use http_body_util::BodyExt;
use seatline_core::{Actor, Invalid, ListId, Object, limit};
use seatline_engine::{Idempotency, Secret, random};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Shared;
use crate::problem::{Problem, Result};
use crate::request::{Format, SentJson, header_text};
use crate::turnstile::TOKEN_FIELD;

pub(crate) const MOST_BYTES: usize = 64 * 1024;
const TIMEOUT: Duration = Duration::from_secs(10);
/// Closing on a client that is still sending can reset the connection before it reads the refusal, so an oversized
/// body is read and discarded up to this size.
const MOST_DISCARDED_BYTES: usize = 16 * 1024 * 1024;

pub async fn read(request: Request) -> Result<(Parts, Vec<u8>)> {
    read_up_to(request, MOST_BYTES).await
}

pub async fn read_up_to(request: Request, most_bytes: usize) -> Result<(Parts, Vec<u8>)> {
    let too_large = || {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "too_large",
            format!("The body must be at most {most_bytes} bytes."),
        )
    };
    let (parts, mut body) = request.into_parts();
    let declared: usize = header_text(&parts.headers, &header::CONTENT_LENGTH).parse().unwrap_or(0);
    if declared > if parts.headers.contains_key(header::EXPECT) { most_bytes } else { MOST_DISCARDED_BYTES } {
        return Err(too_large());
    }
    let (mut bytes, mut length) = (Vec::new(), 0);
    let reading = async {
        while length <= MOST_DISCARDED_BYTES
            && let Some(frame) = body.frame().await
        {
            let data = frame.map_err(|_| Problem::malformed("The body ended early."))?.into_data().unwrap_or_default();
            length += data.len();
            if length <= most_bytes {
                bytes.extend_from_slice(&data);
            }
        }
        Ok(())
    };
    let timeout = if declared > most_bytes { TIMEOUT / 10 } else { TIMEOUT };
    match tokio::time::timeout(timeout, reading).await {
        _ if length.max(declared) > most_bytes => Err(too_large()),
        Ok(read) => read.map(|()| (parts, bytes)),
        Err(_) => {
            Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "timeout", "The body took more than 10 seconds to arrive."))
        }
    }
}

fn trimmed(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii()
}

/// No body at all reads as an empty object, since several routes have only optional fields.
fn parse_json(bytes: &[u8]) -> Result<Object> {
    let bytes = trimmed(bytes);
    match serde_json::from_slice(if bytes.is_empty() { b"{}" } else { bytes }) {
        Ok(Value::Object(fields)) => Ok(fields),
        Ok(_) => Err(Problem::malformed("The body must be a JSON object.")),
        Err(error) => Err(Problem::malformed(format!("The body is not valid JSON: {error}."))),
    }
}

pub fn typed<T: DeserializeOwned>(fields: &Object) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(fields).map_err(|error| Invalid::from_serde(error.path(), error.inner()))
}

/// An `Idempotency-Key` and the request that it came with, before it is known whose it is.
pub struct Key(Option<(String, [u8; 16])>);

impl Key {
    fn of(parts: &Parts, in_form: Option<String>, fields: &Object, secret: &Secret) -> Result<Self> {
        let in_header =
            parts.headers.get("idempotency-key").map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned());
        let Some(key) = in_header.or(in_form) else { return Ok(Self(None)) };
        let key = key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(&key);
        if !(1..=limit::IDEMPOTENCY_KEY).contains(&key.len()) {
            return Err(Problem::malformed(format!(
                "The Idempotency-Key must be 1 to {} characters.",
                limit::IDEMPOTENCY_KEY
            )));
        }
        // The fields are sorted and respelled, so a retry need not match byte for byte.
        let content = serde_json::to_vec(fields).unwrap_or_default();
        let fingerprint =
            secret.digest("request", &[parts.method.as_str().as_bytes(), parts.uri.path().as_bytes(), &content]);
        Ok(Self(Some((key.to_owned(), fingerprint))))
    }

    /// A page can be come back to and sent with other choices, which is another request and not a misuse of its key.
    fn of_form(self, query: &str) -> Self {
        Self(self.0.map(|(key, fingerprint)| (format!("{key} {fingerprint:x?} {query}"), fingerprint)))
    }

    /// Guests cannot be told apart, so theirs is scoped to the request's own content.
    pub fn scoped(&self, secret: &Secret, actor: Actor, list: Option<ListId>) -> Option<Idempotency> {
        let (key, fingerprint) = self.0.as_ref()?;
        let whose = match actor {
            Actor::Guest => fingerprint.to_vec(),
            Actor::Student(person) | Actor::Faculty(person) => {
                [list.map_or(0, ListId::get), person.get()].map(u32::to_le_bytes).concat()
            }
            _ => actor.id().unwrap_or(0).to_le_bytes().to_vec(),
        };
        let key = secret.digest("idempotency key", &[actor.kind().as_bytes(), &whose, key.as_bytes()]);
        Some(Idempotency { key, fingerprint: *fingerprint, list })
    }
}

/// For a route whose body, if it has one, means nothing.
impl FromRequestParts<Shared> for Key {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self> {
        Self::of(parts, None, &Object::new(), site.links.secret())
    }
}

/// A JSON body, whatever its content type says: `curl -d` should just work.
pub struct Body<T>(pub T, pub Key);

impl<T: DeserializeOwned> FromRequest<Shared> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, site: &Shared) -> Result<Self> {
        let (parts, bytes) = read(request).await?;
        let fields = parse_json(&bytes)?;
        Ok(Self(typed(&fields)?, Key::of(&parts, None, &fields, site.links.secret())?))
    }
}

/// What a browser's form or a script posts. A form's values are all text, and its blank fields are left out.
pub struct Submitted {
    pub fields: Object,
    pub is_form: bool,
    pub key: Key,
    /// Turnstile's token, which is no part of the request that the key stands for: a retry may bring another.
    pub challenge: Option<String>,
}

impl Submitted {
    /// Whoever sends JSON is answered in it, whatever they accept.
    pub fn answer_in(&self, accepted: Format) -> Format {
        if self.is_form { accepted } else { Format::Json }
    }
}

impl FromRequest<Shared> for Submitted {
    type Rejection = Problem;

    async fn from_request(request: Request, site: &Shared) -> Result<Self> {
        let (parts, bytes) = read(request).await?;
        let content_type = header_text(&parts.headers, &header::CONTENT_TYPE).to_ascii_lowercase();
        if content_type.starts_with("multipart/") {
            let detail = "Send this form URL-encoded, or as JSON.";
            return Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", detail));
        }
        let is_form = !content_type.contains("json") && !trimmed(&bytes).starts_with(b"{");
        if let Some(sent_json) = parts.extensions.get::<SentJson>().filter(|_| !is_form) {
            sent_json.raise();
        }
        let mut fields = if is_form { parse_form(&bytes) } else { parse_json(&bytes)? };
        let in_form =
            is_form.then(|| fields.remove("idempotency_key")).flatten().and_then(|key| key.as_str().map(str::to_owned));
        let challenge = fields.remove(TOKEN_FIELD).and_then(|token| token.as_str().map(str::to_owned));
        let key = Key::of(&parts, in_form, &fields, site.links.secret())?;
        Ok(Self { fields, is_form, key, challenge })
    }
}

/// A form that our own page made, so every value is text or a list of texts.
pub struct Form<T>(pub T, pub Key);

impl<T: DeserializeOwned> FromRequest<Shared> for Form<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, site: &Shared) -> Result<Self> {
        let query = request.uri().query().unwrap_or_default().to_owned();
        let Submitted { fields, key, .. } = Submitted::from_request(request, site).await?;
        Ok(Self(typed(&fields)?, key.of_form(&query)))
    }
}

/// For a form's `idempotency_key`.
pub fn fresh_key() -> String {
    format!("{:x}", u128::from_le_bytes(random()))
}

/// A field that is given more than once becomes an array.
pub fn parse_form(bytes: &[u8]) -> Object {
    let mut fields = Object::new();
    for (name, value) in form_urlencoded::parse(bytes).filter(|(_, value)| !value.trim().is_empty()) {
        let slot = fields.entry(name).or_insert(Value::Null);
        match slot {
            Value::Null => *slot = value.into(),
            Value::Array(values) => values.push(value.into()),
            _ => *slot = Value::Array(vec![slot.take(), value.into()]),
        }
    }
    fields
}

/// Takes out of a body a flag that is about the request, and no part of what it describes.
pub fn take_flag(fields: &mut Object, name: &str) -> Result<Option<bool>, Invalid> {
    let flag = fields.remove(name).filter(|flag| !flag.is_null());
    flag.map(|flag| flag.as_bool().ok_or_else(|| Invalid::new(name, "must be true or false"))).transpose()
}
