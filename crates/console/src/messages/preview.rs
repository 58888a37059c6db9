//! A mail or a text shown inside a page, as its reader would see it.

use std::collections::BTreeSet;

use crate::StaffRequest;
use askama::Template;
use aws_lc_rs::digest::{SHA256, digest};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use data_encoding::BASE64;
use seatline_http::page::POLICY;
use seatline_http::problem::{Problem, Result};
use seatline_notify::Mail;
use seatline_notify::texts::Length;
use seatline_words::english::counted;

use crate::ui::{Cell, Panel, Tone};

#[derive(Template)]
#[template(path = "console/mail.html")]
struct Parts<'a> {
    html: String,
    text: &'a str,
}

pub(crate) fn panel(heading: &str, mail: &Mail) -> Panel {
    // The sandbox opens no window, so this makes a stray click on a guest's link do nothing.
    let html = mail.html.replacen("<head>", r#"<head><base target="_blank">"#, 1);
    Panel::new(heading).facts([("Subject", Cell::text(&mail.subject))]).embed(&Parts { html, text: &mail.text })
}

#[derive(Template)]
#[template(ext = "html", source = r#"<p class="text-bubble">{{ self.0 }}</p>"#)]
struct Bubble<'a>(&'a str);

pub(crate) fn text_panel(heading: &str, text: &str) -> Panel {
    let Length { is_gsm, characters, segments } = Length::of(text);
    let length = format!("{}, in {}.", counted(characters, "character"), counted(segments, "segment"));
    let costly = "It has an emoji or another character outside the texting alphabet, so a segment holds only 70.";
    (Panel::new(heading).embed(&Bubble(text)))
        .say(format!("{length} Each segment is charged for."))
        .call_out(Tone::Warning, (!is_gsm).then_some(costly))
}

/// Mail is styled inline, and a frame inherits its page's policy. So that one page allows the mail's own styles, by
/// their hashes, and nothing else. No text can pass for one of them, since its quotes and brackets are escaped.
pub(crate) fn with_styles_of(mail: &Mail, page: impl IntoResponse) -> Response {
    let between =
        |open, close| mail.html.split(open).skip(1).filter_map(move |rest: &str| Some(rest.split_once(close)?.0));
    let styles: BTreeSet<&str> = between("style=\"", "\"").chain(between("<style>", "</style>")).collect();
    let hash = |style: &str| format!(" 'sha256-{}'", BASE64.encode(digest(&SHA256, style.as_bytes()).as_ref()));
    let allowed = format!("style-src 'self' 'unsafe-hashes'{}", styles.into_iter().map(hash).collect::<String>());
    let mut response = page.into_response();
    if let Ok(policy) = HeaderValue::try_from(POLICY.replace("style-src 'self'", &allowed)) {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    response
}

/// Mails a sample to the member of staff who asked for it, on the record.
pub(crate) async fn send_test(request: &StaffRequest, sample: &Mail, of: &str) -> Result<()> {
    let engine = &request.site.engine;
    let unsent = |why: &str| Problem::new(StatusCode::CONFLICT, "not_sent", format!("The test was not sent: {why}."));
    let smtp = request.site.smtp.as_ref().ok_or_else(|| unsent("no mail server is set"))?;
    let mail = Mail { subject: format!("[Test] {}", sample.subject), unsubscribe_url: None, ..sample.clone() };
    smtp.send_sample(&mail, engine.now()).await.map_err(|why| unsent(&why))?;
    let what = format!("Sent themselves a test of {of}");
    Ok(engine.record_action(request.actor(), Some(request.head().id), what).await?)
}
