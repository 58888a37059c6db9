//! The outbox, which is also the built-in mailbox when no SMTP server is set.

use std::cmp::Reverse;

use axum::extract::State;
use seatline_app::records;
use seatline_app::records::{MessageFilter, MessageId, MessageState, TextState};
use seatline_core::{Actor, Channel, MessageKind, Recipient, Time};
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, Query};
use seatline_http::{Routes, Shared};
use seatline_notify::{Composed, compose};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Scoped;
use super::collection::{Collection, Paging};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_messages)).routes(routes!(retry_message))
}

/// The words are written afresh for each read, as they would be if the message went out now.
#[derive(Serialize, ToSchema)]
#[schema(as = Message)]
struct MessageView {
    id: String,
    list: String,
    /// Null for a message that a student asked for, which is about no one entry.
    entry: Option<String>,
    kind: MessageKind,
    channel: Channel,
    state: MessageState,
    /// What came of texting it. On a mail, this is why the text did not get through.
    text_state: Option<TextState>,
    /// Whether it is still true and wanted. A pending message that is not will be dropped.
    owed: bool,
    failed_attempts: u32,
    last_error: Option<String>,
    created_at: Time,
    to: Option<Recipient>,
    /// This and the two bodies may hold links, so a read-only key gets null. A text has only `text`.
    subject: Option<String>,
    text: Option<String>,
    html: Option<String>,
}

impl From<Composed> for MessageView {
    fn from(message: Composed) -> Self {
        let to = message.recipient();
        let Composed { queued, list_slug, entry_id, mail, text, is_owed, .. } = message;
        let (subject, html, text) = match mail {
            Some(mail) => (Some(mail.subject), Some(mail.html), Some(mail.text)),
            None => (None, None, text.map(|text| text.body)),
        };
        Self {
            id: queued.id.0.to_string(),
            list: list_slug,
            entry: entry_id.map(|id| id.to_string()),
            kind: queued.message.kind,
            channel: queued.message.channel,
            state: queued.state,
            text_state: queued.text_state,
            owed: is_owed,
            failed_attempts: queued.attempts,
            last_error: queued.last_error,
            created_at: queued.message.at,
            to,
            subject,
            text,
            html,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    #[param(inline)]
    state: Option<MessageState>,
    /// A list's slug.
    list: Option<String>,
    #[param(inline)]
    to: Option<Recipient>,
}

/// List messages
#[utoipa::path(get, path = "/api/v1/outbox", tag = "outbox", params(Filter, Paging),
    responses((status = 200, description = "Messages, newest first", body = Collection<MessageView>)))]
async fn list_messages(
    State(site): State<Shared>,
    scope: Scoped,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<MessageView>>> {
    let page = paging.page::<i64>()?;
    let list = match filter.list {
        Some(slug) => Some(site.engine.list(&slug).await?.state().head().id),
        None => None,
    };
    let lists = match (list, &scope.lists) {
        (Some(list), _) if !scope.covers(list) => return Err(Problem::not_found("list")),
        (None, Some(lists)) => lists.iter().copied().map(Some).collect(),
        (list, _) => vec![list],
    };
    let (mut messages, before, fetch) = (Vec::new(), page.cursor.map(MessageId), page.fetch());
    for list in lists {
        let filter = MessageFilter { state: filter.state, list, to: filter.to.clone(), before };
        messages.extend(records::messages(&site.engine, filter, fetch).await?);
    }
    messages.sort_by_key(|queued| Reverse(queued.id));
    messages.truncate(fetch);
    let next = page.cut(&mut messages, |queued| queued.id.0);
    let views = compose(&site.engine, &site.links, messages).await?.into_iter().map(MessageView::from);
    let shown = |view| {
        if scope.sees_credentials() { view } else { MessageView { subject: None, text: None, html: None, ..view } }
    };
    Ok(Collection::of(views.map(shown), next))
}

/// Queue a failed message again
#[utoipa::path(post, path = "/api/v1/outbox/{id}/retry", tag = "outbox",
    responses((status = 200, description = "The message", body = MessageView)))]
async fn retry_message(State(site): State<Shared>, scope: Scoped, path: Path) -> Result<Json<MessageView>> {
    let id = MessageId(path.last.parse().map_err(|_| Problem::not_found("message"))?);
    let list = records::list_of_message(&site.engine, id).await?;
    let list = list.filter(|list| scope.covers(*list)).ok_or_else(|| Problem::not_found("message"))?;
    let queued = seatline_notify::retry_message(&site.engine, Actor::Key(scope.0.id), list, id).await?;
    let composed = compose(&site.engine, &site.links, queued.into_iter().collect()).await;
    let composed = composed.map_err(|error| Problem::from(error).after_commit())?.pop();
    Ok(Json(composed.ok_or_else(|| Problem::not_found("message"))?.into()))
}
