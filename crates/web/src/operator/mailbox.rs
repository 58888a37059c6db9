//! The built-in mailbox: the outbox, readable in a browser by whoever has a full-access API key.

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::records;
use seatline_app::records::{MessageFilter, MessageId, MessageState};
use seatline_core::{Recipient, Zone};
use seatline_http::body::Submitted;
use seatline_http::page::{Frame, render};
use seatline_http::problem::Result;
use seatline_http::request::Query;
use seatline_http::{Shared, cookie};
use seatline_notify::templates::described;
use seatline_notify::{Composed, compose};
use seatline_words::ENGLISH;
use serde::Deserialize;
use serde_json::Value;

const COOKIE: &str = "seatline_mailbox";
const PAGE_SIZE: usize = 30;

#[derive(Template)]
#[template(path = "mailbox_locked.html")]
struct LockedPage {
    frame: Frame,
    was_wrong: bool,
}

/// The mail of every list is here, with its links.
async fn opens(site: &Shared, key: &str) -> Result<bool> {
    Ok(site.engine.keys().verify_key(key).await?.is_some_and(|key| key.scope.is_full()))
}

fn locked(was_wrong: bool) -> Response {
    render(StatusCode::FORBIDDEN, &LockedPage { frame: Frame::plain("Mailbox"), was_wrong })
}

#[derive(Template)]
#[template(path = "mailbox.html")]
struct MailboxPage {
    frame: Frame,
    delivers_mail: bool,
    delivers_texts: bool,
    rows: Vec<Row>,
    older: Option<i64>,
}

struct Row {
    to: Recipient,
    subject: String,
    text: String,
    written: String,
    state: &'static str,
    error: Option<String>,
}

impl Row {
    fn of(message: Composed) -> Option<Self> {
        let to = message.recipient()?;
        let Composed { queued, mail, text, is_owed, .. } = message;
        let (subject, text) = match mail {
            Some(mail) => (mail.subject, mail.text),
            None => (format!("Text: {}", described(queued.message.kind).0), text?.body),
        };
        let state = match queued.state {
            MessageState::Pending | MessageState::Dropped if is_owed => "Not sent",
            MessageState::Pending | MessageState::Dropped => "Out of date",
            MessageState::Sent => "Sent",
            MessageState::Failed => "Failed",
        };
        let error = queued.last_error.filter(|_| queued.state != MessageState::Sent);
        Some(Self { to, subject, text, written: ENGLISH.when(Zone::default().at(queued.message.at)), state, error })
    }
}

#[derive(Deserialize)]
pub(super) struct Older {
    before: Option<i64>,
}

pub(super) async fn show_mailbox(
    State(site): State<Shared>,
    headers: HeaderMap,
    Query(older): Query<Older>,
) -> Result<Response> {
    let key = cookie::get(&headers, COOKIE).unwrap_or_default();
    if site.demo.is_none() && !opens(&site, key).await? {
        return Ok(locked(false));
    }
    let filter = MessageFilter { before: older.before.map(MessageId), ..MessageFilter::default() };
    let mut messages = records::messages(&site.engine, filter, PAGE_SIZE + 1).await?;
    let older = (messages.len() > PAGE_SIZE).then(|| messages[PAGE_SIZE - 1].id.0);
    messages.truncate(PAGE_SIZE);
    let rows = compose(&site.engine, &site.links, messages).await?.into_iter().filter_map(Row::of).collect();
    Ok(render(
        StatusCode::OK,
        &MailboxPage {
            frame: Frame::plain("Mailbox"),
            delivers_mail: site.delivers_mail,
            delivers_texts: site.texts.twilio().is_some(),
            rows,
            older,
        },
    ))
}

pub(super) async fn unlock_mailbox(State(site): State<Shared>, submitted: Submitted) -> Result<Response> {
    let key = submitted.fields.get("key").and_then(Value::as_str).unwrap_or_default().trim();
    if !opens(&site, key).await? {
        return Ok(locked(true));
    }
    let secure = if cookie::is_secure(&site.links) { "; Secure" } else { "" };
    let cookie = format!("{COOKIE}={key}; Path=/mailbox; Max-Age=3600; HttpOnly; SameSite=Strict{secure}");
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("/mailbox")).into_response())
}
