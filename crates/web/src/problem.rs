//! Errors, as RFC 9457 problem documents. A browser gets the same problem as a page.

use std::sync::Mutex;
use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use seatline_core::{Invalid, Refusal, RefusalCode, Rejection};
use seatline_engine::{Error, Trouble};
use serde::Serialize;
use utoipa::ToSchema;

use crate::json::Json;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub(crate) struct Problem(Box<Document>);

#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub(crate) struct Document {
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// Stable, for programs to act on.
    code: &'static str,
    /// What happened and what to do about it, for a person.
    detail: String,
    /// The field at fault, in a 422.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// Every code that applies to a 409. `code` is the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<RefusalCode>,
    /// Each of the `reasons` in words, in the same order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    details: Vec<String>,
    /// What must be said of a file before it can be imported: each has a `text`, and `answers` with their `meaning` and
    /// the query's `parameter` and `value`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<Object>, required = false)]
    questions: Vec<serde_json::Value>,
    #[serde(skip)]
    retry_after_seconds: Option<u64>,
}

impl Problem {
    pub fn new(status: StatusCode, code: &'static str, detail: impl Into<String>) -> Self {
        Self(Box::new(Document {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code,
            detail: detail.into(),
            field: None,
            reasons: Vec::new(),
            details: Vec::new(),
            questions: Vec::new(),
            retry_after_seconds: None,
        }))
    }

    pub fn asking(mut self, questions: Vec<serde_json::Value>) -> Self {
        self.0.questions = questions;
        self
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", format!("There is no such {what}."))
    }

    pub fn malformed(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", detail)
    }

    pub fn unauthorized(detail: &str) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorized", detail)
    }

    pub fn forbidden(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", detail)
    }

    fn too_fast(wait: Duration) -> Self {
        let seconds = wait.as_secs() + 1;
        let when = match seconds {
            ..10 => "a few seconds".to_owned(),
            10..=60 => "a minute".to_owned(),
            61..=5_400 => format!("{} minutes", seconds.div_ceil(60)),
            _ => format!("{} hours", seconds.div_ceil(3_600)),
        };
        let detail = format!(
            "There have been a lot of requests like this one, so it was not taken. Anything sent earlier still stands. Try again in {when}."
        );
        let mut problem = Self::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", detail);
        problem.0.retry_after_seconds = Some(seconds);
        problem
    }

    pub fn internal() -> Self {
        let detail =
            "Something went wrong on our side, and is in the server's log. A change may or may not have gone through.";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", detail)
    }

    pub fn outcome_unknown() -> Self {
        let detail = "This may or may not have gone through. Send the very same request again to find out.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "outcome_unknown", detail)
    }

    /// For a failure to describe a change that has committed, which must not say that nothing was changed.
    pub fn after_commit(self) -> Self {
        if self.status() == StatusCode::SERVICE_UNAVAILABLE { Self::outcome_unknown() } else { self }
    }

    pub fn status(&self) -> StatusCode {
        StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    pub fn headers(&self) -> HeaderMap {
        let header = match self.status() {
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, HeaderValue::from_static("1"))),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            _ => self.0.retry_after_seconds.map(|seconds| (header::RETRY_AFTER, seconds.into())),
        };
        header.into_iter().collect()
    }

    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The field at fault, in a 422.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    pub fn detail(&self) -> &str {
        &self.0.detail
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        let mut problem = Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid", format!("{invalid}."));
        problem.0.field = Some(invalid.field);
        problem
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Rejection::from(refusal).into()
    }
}

impl From<Rejection> for Problem {
    fn from(rejection: Rejection) -> Self {
        let detail = rejection.to_string();
        match rejection {
            Rejection::NotFound(what) => Self::not_found(what),
            Rejection::Invalid(invalid) => invalid.into(),
            Rejection::Refused(refusals) => {
                let code = refusals.first().map_or("refused", |refusal| refusal.code.as_str());
                let mut problem = Self::new(StatusCode::CONFLICT, code, detail);
                (problem.0.reasons, problem.0.details) =
                    refusals.into_iter().map(|refusal| (refusal.code, refusal.detail)).unzip();
                problem
            }
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let busy = |code, detail| Self::new(StatusCode::SERVICE_UNAVAILABLE, code, detail);
        match error {
            Error::Rejected(rejection) => rejection.into(),
            Error::KeyReused => {
                let detail = "This Idempotency-Key was already used for a different request. Use a new key.";
                Self::new(StatusCode::UNPROCESSABLE_ENTITY, "idempotency_key_reused", detail)
            }
            Error::TooFast(wait) => Self::too_fast(wait),
            Error::Overloaded => {
                busy("overloaded", "The server is very busy, and nothing was changed. Try again in a moment.")
            }
            Error::Panicked => Self::internal(),
            Error::Unavailable(cause) => {
                log_outage(&cause);
                busy(
                    "unavailable",
                    "The server cannot do this right now, and nothing was changed. Try again in a moment.",
                )
            }
            Error::OutcomeUnknown(cause) => {
                log_outage(&cause);
                Self::outcome_unknown()
            }
        }
    }
}

/// While the database is away every request fails, so they share one allowance of lines in the log.
fn log_outage(cause: &str) {
    static TROUBLE: Mutex<Trouble> = Mutex::new(Trouble::NONE);
    if let Ok(mut trouble) = TROUBLE.try_lock() {
        trouble.failed("a request", &cause);
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (self.status(), self.headers(), content_type, Json(&self.0)).into_response();
        response.extensions_mut().insert(self);
        response
    }
}
