//! The page that stands in for any other while the server is overloaded, and that asks again with the same key.

use askama::Template;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use seatline_http::body;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::Format;
use seatline_words::Words;

#[derive(Template)]
#[template(path = "student/busy.html")]
struct BusyPage {
    frame: Frame,
    words: Words,
    posts: bool,
    /// The request's own fields, its idempotency key among them.
    fields: Vec<(String, String)>,
    may_have_gone_through: bool,
    sign_out: String,
}

pub(super) async fn retry_when_busy(request: Request, next: Next) -> Result<Response> {
    let (parts, bytes) = body::read(request).await?;
    let (posts, format, uri) = (parts.method == Method::POST, Format::of(&parts.headers), parts.uri.clone());
    let response = next.run(Request::from_parts(parts, bytes.clone().into())).await;
    let is_busy = |problem: &&Problem| format == Format::Page && problem.status() == StatusCode::SERVICE_UNAVAILABLE;
    let Some(problem) = response.extensions().get::<Problem>().filter(is_busy) else { return Ok(response) };
    let sent = if posts { &bytes } else { uri.query().unwrap_or_default().as_bytes() };
    let words = Reader::current().any_words();
    let page = BusyPage {
        frame: Frame::in_words(words, words.busy_heading()),
        words,
        posts,
        fields: form_urlencoded::parse(sent).into_owned().collect(),
        may_have_gone_through: problem.code() == "outcome_unknown",
        sign_out: format!("/l/{}/sign-out", uri.path().split('/').nth(2).unwrap_or_default()),
    };
    Ok((problem.headers(), render(problem.status(), &page)).into_response())
}
