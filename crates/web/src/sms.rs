//! Where Twilio reports on a text, and passes on a guest's reply. Its signature is the only credential.

use axum::extract::{FromRequest, Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::IntoResponse;
use seatline_app::replies;
use seatline_core::Phone;
use seatline_engine::Idempotency;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, header_text};
use seatline_http::{Routes, Shared, body};
use utoipa_axum::routes;

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(take_text_status)).routes(routes!(take_inbound_text))
}

/// A form that Twilio is proven to have sent to this address.
struct Signed(Vec<(String, String)>);

impl Signed {
    fn field(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, value)| own == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }
}

impl FromRequest<Shared> for Signed {
    type Rejection = Problem;

    async fn from_request(request: Request, site: &Shared) -> Result<Self> {
        let (parts, bytes) = body::read(request).await?;
        let form: Vec<_> = form_urlencoded::parse(&bytes).into_owned().collect();
        let signature = header_text(&parts.headers, &HeaderName::from_static("x-twilio-signature"));
        // Behind a proxy, the request's own host and scheme are not the ones that Twilio called.
        let url = parts.uri.path_and_query().and_then(|path| site.links.absolute(path).parse().ok());
        match site.texts.twilio().zip(url) {
            Some((twilio, url)) if twilio.has_signed(&url, &form, signature) => Ok(Self(form)),
            _ => Err(Problem::forbidden("X-Twilio-Signature does not match this site's auth token and public URL.")),
        }
    }
}

/// Twilio's report on a text
///
/// Each text names this as its `StatusCallback`. It reads `MessageStatus` and `ErrorCode`, and needs
/// `X-Twilio-Signature`.
#[utoipa::path(post, path = "/sms/status/{message}", tag = "outbox", responses((status = 204, description = "Noted")))]
async fn take_text_status(State(site): State<Shared>, path: Path, form: Signed) -> Result<StatusCode> {
    let (status, code) = (form.field("MessageStatus"), form.field("ErrorCode").and_then(|code| code.parse().ok()));
    site.texts.hear_status(&path.last, status.unwrap_or_default(), code).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A text from a guest, by way of Twilio
///
/// STOP and its synonyms end texts to the number, and START allows them again. Staff see every text, and a clear
/// yes or no answers the open offer. It reads `From`, `Body`, `MessageSid` and `OptOutType`,
/// and needs `X-Twilio-Signature`.
#[utoipa::path(post, path = "/sms/inbound", tag = "outbox",
    responses((status = 200, description = "TwiML that sends no reply", content_type = "text/xml")))]
async fn take_inbound_text(State(site): State<Shared>, form: Signed) -> Result<impl IntoResponse> {
    if let Some(from) = form.field("From").and_then(|from| from.parse::<Phone>().ok()) {
        let body = form.field("Body").unwrap_or_default();
        site.texts.hear_opt_out(&from, body, form.field("OptOutType")).await?;
        let key = form.field("MessageSid").map(|sid| site.links.secret().digest("text", &[sid.as_bytes()]));
        replies::hear(&site.engine, from, body, key.map(|key| Idempotency { key, fingerprint: key, list: None }))
            .await?;
    }
    Ok(([(header::CONTENT_TYPE, "text/xml")], "<Response/>"))
}
