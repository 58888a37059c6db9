//! The page that stands in for any other while the server is overloaded or a request waits for its turn, and that asks
//! again with the same key.

use askama::Template;
use axum::extract::Request;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use seatline_http::body;
use seatline_http::compression::{accepts_gzip, gzipped};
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
    heading: String,
    /// How many go first, if the request is in line.
    ahead: Option<usize>,
    sign_out: String,
}

/// What is done for each of a student's pages.
pub(crate) async fn finish(request: Request, next: Next) -> Result<Response> {
    // A page repeats its own query in its links. Compressed beside that, its length would give away what else it says.
    let is_gzipped = accepts_gzip(request.headers()) && request.uri().query().is_none();
    let response = retry_when_busy(request, next).await?;
    Ok(if is_gzipped { gzipped(response).await } else { response })
}

async fn retry_when_busy(request: Request, next: Next) -> Result<Response> {
    let (parts, bytes) = body::read(request).await?;
    let (posts, format, uri) = (parts.method == Method::POST, Format::of(&parts.headers), parts.uri.clone());
    let response = next.run(Request::from_parts(parts, bytes.clone().into())).await;
    let is_busy = |problem: &&Problem| {
        format == Format::Page && matches!(problem.status(), StatusCode::SERVICE_UNAVAILABLE | StatusCode::ACCEPTED)
    };
    let Some(problem) = response.extensions().get::<Problem>().filter(is_busy) else { return Ok(response) };
    let sent = if posts { &bytes } else { uri.query().unwrap_or_default().as_bytes() };
    let words = Reader::current().any_words();
    let heading = if problem.ahead().is_some() { words.in_turn_heading() } else { words.busy_heading() };
    let page = BusyPage {
        frame: Frame::in_words(words, heading.clone()),
        heading,
        ahead: problem.ahead(),
        words,
        posts,
        fields: form_urlencoded::parse(sent).into_owned().collect(),
        may_have_gone_through: problem.code() == "outcome_unknown",
        sign_out: format!("/l/{}/sign-out", uri.path().split('/').nth(2).unwrap_or_default()),
    };
    Ok((problem.headers(), render(problem.status(), &page)).into_response())
}
