//! Reading a request's head: path parameters, the query, and what kind of answer it wants.

mod onlooker;

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, header};
pub use onlooker::Onlooker;
use seatline_core::Invalid;
use serde::de::DeserializeOwned;

use crate::problem::{Problem, Result};

pub fn header_text<'a>(headers: &'a HeaderMap, name: &HeaderName) -> &'a str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// The slug in the path of a list's page or API route, and what follows the slash after it.
pub fn within_list(path: &str) -> Option<(&str, &str)> {
    let rest = path.strip_prefix("/api/v1/lists/").or_else(|| path.strip_prefix("/l/"))?;
    Some(rest.split_once('/').unwrap_or((rest, "")))
}

/// The route's path parameters, decoded. No route has more than two.
pub struct Path {
    pub first: String,
    pub last: String,
}

impl<S: Send + Sync> FromRequestParts<S> for Path {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let parameters = RawPathParams::from_request_parts(parts, state).await;
        let parameters = parameters.map_err(|_| Problem::malformed("The path is not valid UTF-8."))?;
        let text = |parameter: Option<(&str, &str)>| parameter.map(|(_, value)| value.to_owned()).unwrap_or_default();
        Ok(Self { first: text(parameters.iter().next()), last: text(parameters.iter().last()) })
    }
}

pub struct Query<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let pairs = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let query = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        Ok(Self(query.map_err(|error| {
            repeated(&error.inner().to_string()).unwrap_or_else(|| Invalid::from_serde(error.path(), error.inner()))
        })?))
    }
}

/// Serde gives no path for a name that came twice, only these words.
fn repeated(complaint: &str) -> Option<Invalid> {
    Some(Invalid::new(complaint.strip_prefix("duplicate field `")?.strip_suffix('`')?, "may be given only once"))
}

/// Which form of answer a route that serves both people and programs should give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Page,
    Json,
}

impl Format {
    pub fn of(headers: &HeaderMap) -> Self {
        let is_json = |name| header_text(headers, name).to_ascii_lowercase().contains("json");
        if is_json(&header::ACCEPT) || is_json(&header::CONTENT_TYPE) { Self::Json } else { Self::Page }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Format {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(&parts.headers))
    }
}

/// Raised once a body proves to be JSON that its headers did not announce, so that its sender is not sent a page.
#[derive(Clone, Default)]
pub struct SentJson(Arc<AtomicBool>);

impl SentJson {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
