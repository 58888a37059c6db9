//! A list's messages: what is waiting, what failed, and what each says. They hold guests' links, so hosts see none.

use std::time::Duration;

use axum::response::{IntoResponse, Response};
use seatline_app::records;
use seatline_app::records::{Backlog, MessageId, MessageState};
use seatline_core::Role;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_notify::templates::described;
use seatline_notify::{Composed, compose, retry_failed, retry_message};
use seatline_words::english::{counted, grouped};

use super::{delivery, preview, reach};
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

const PAGE_SIZE: usize = 50;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/outbox", manager, show_all)
        .get("/staff/lists/{slug}/outbox/retry", manager, show_retry)
        .post("/staff/lists/{slug}/outbox/retry", manager, retry_all)
        .get("/staff/lists/{slug}/outbox/{id}", manager, show)
        .post("/staff/lists/{slug}/outbox/{id}/retry", manager, retry)
}

fn at_least(count: usize) -> String {
    format!("{}{}", grouped(count), if count == Backlog::MOST_COUNTED { "+" } else { "" })
}

fn age(duration: Duration) -> String {
    match duration.as_secs() as usize {
        seconds @ ..120 => counted(seconds, "second"),
        seconds @ ..7_200 => counted(seconds / 60, "minute"),
        seconds @ ..172_800 => counted(seconds / 3_600, "hour"),
        seconds => counted(seconds / 86_400, "day"),
    }
}

fn state(Composed { queued, is_owed, .. }: &Composed) -> Cell {
    match queued.state {
        MessageState::Pending if !is_owed => Cell::badge("Waiting", Tone::Plain).note(Some("Will be dropped")),
        _ => reach::state(queued),
    }
}

fn recipient(message: &Composed) -> Cell {
    message.recipient().map_or_else(|| Cell::text("No address"), Cell::text)
}

async fn backlog(request: &StaffRequest) -> Result<Backlog> {
    let list = request.head().id;
    Ok(records::backlog(&request.site.engine, list).await?)
}

async fn table(request: &StaffRequest, query: &Answers) -> Result<Table> {
    let (only, to, before) = (query.parse("state")?, query.parse("to")?, query.whole("before")?.map(MessageId));
    let when_empty = if only.is_some() || to.is_some() { "No messages match." } else { "No messages yet." };
    let (engine, list) = (&request.site.engine, request.list.clone());
    let mut page = records::messages_of(engine, list, only, to, before, PAGE_SIZE + 1).await?;
    let older = page.get(PAGE_SIZE).map(|next| query.query_with("before", Some(&(next.id.0 + 1).to_string())));
    page.truncate(PAGE_SIZE);
    let messages = compose(engine, &request.site.links, page).await?;
    let has_texts = messages.iter().any(|message| message.text.is_some() || message.queued.text_state.is_some());
    let rows = messages.iter().map(|message| {
        let Composed { queued, .. } = message;
        let (path, has_failed) =
            (request.at(format_args!("/outbox/{}", queued.id.0)), queued.state == MessageState::Failed);
        [
            Cell::text(described(queued.message.kind).0).to(&path),
            recipient(message),
            if has_texts { reach::channel(queued) } else { Cell::default() },
            Cell::text(request.when(queued.message.at)),
            state(message),
            if has_failed { Cell::button("Retry", format!("{path}/retry")) } else { Cell::default() },
        ]
    });
    let older = older.map(|query| Link::new("Older", request.at(format_args!("/outbox{query}"))));
    Ok(Table::new(["Message", "To", "By", "Written", "State", "Action"], when_empty).rows(rows).more(older))
}

async fn show_all(request: StaffRequest, query: Answers) -> Result<Response> {
    let Backlog { pending, failed, since } = backlog(&request).await?;
    let waited = since.map_or_else(|| "None".into(), |since| age(request.site.engine.now().since(since)));
    let undelivered = "Until a mail server is set, messages wait here, where you can read them.";
    let figures = Panel::bare()
        .live("backlog")
        .call_out(Tone::Warning, delivery::warnings(&request).await?)
        .call_out(Tone::Plain, (!request.site.delivers_mail).then_some(undelivered))
        .figures([
            ("Waiting", at_least(pending), None),
            ("Longest wait", waited, None),
            ("Failed", at_least(failed), None),
        ]);
    let states = [("", "Any"), ("pending", "Waiting"), ("failed", "Failed"), ("sent", "Sent"), ("dropped", "Dropped")];
    let filter = Form::get(request.at("/outbox"))
        .inline()
        .with([Control::of("search", "to", "Email address or phone number"), Control::menu("state", "State", states)])
        .answered(&query);
    let screen = request
        .screen("Outbox")
        .aside((failed > 0).then(|| Link::new("Retry all that failed", request.at("/outbox/retry"))))
        .panel(figures)
        .panel(Panel::bare().form(filter.submit("Filter")));
    Ok(match table(&request, &query).await {
        Ok(table) => screen.panel(Panel::bare().table(table)).into_response(),
        Err(problem) => screen.refused(&query, problem),
    })
}

fn message_id(path: &Path) -> Result<MessageId> {
    path.last.parse().map(MessageId).map_err(|_| Problem::not_found("message"))
}

async fn show(request: StaffRequest, path: Path) -> Result<Response> {
    let (engine, list, id) = (&request.site.engine, request.head().id, message_id(&path)?);
    let queued = records::message(engine, list, id).await?;
    let message = compose(engine, &request.site.links, queued.into_iter().collect()).await?.pop();
    let message = message.ok_or_else(|| Problem::not_found("message"))?;
    let Composed { queued, mail, text, .. } = &message;
    let mut facts = Panel::default().facts([
        ("To", recipient(&message)),
        ("By", reach::channel(queued)),
        ("Written", Cell::text(request.when(queued.message.at))),
        ("State", state(&message)),
        ("Failed attempts", Cell::maybe((queued.attempts > 0).then_some(queued.attempts))),
    ]);
    if queued.state == MessageState::Failed {
        facts = facts.form(Form::post(request.at(format_args!("/outbox/{}/retry", id.0))).submit("Retry"));
    }
    let screen = request
        .screen(described(queued.message.kind).0)
        .within("Outbox", request.at("/outbox"))
        .about("No copy is kept, so this is what it would say now. Its links are its reader's keys: pass them on to nobody else.")
        .panel(facts);
    Ok(match mail {
        Some(mail) => {
            let hint = "Links do nothing in this preview. To follow one, copy it from the plain text.";
            preview::with_styles_of(mail, screen.panel(preview::panel("What it says", mail).say(hint)))
        }
        None => {
            screen.panels(text.as_ref().map(|text| preview::text_panel("What it says", &text.body))).into_response()
        }
    })
}

async fn retry(request: StaffRequest, path: Path) -> Result<Response> {
    let queued = retry_message(&request.site.engine, request.actor(), request.head().id, message_id(&path)?).await?;
    let is_queued = queued.ok_or_else(|| Problem::not_found("message"))?.state == MessageState::Pending;
    Ok(request.done(&request.at("/outbox"), if is_queued { "It is in the queue again." } else { "It needs no retry." }))
}

async fn show_retry(request: StaffRequest) -> Result<Screen> {
    let failed = backlog(&request).await?.failed;
    let form = Form::post(request.at("/outbox/retry"))
        .submit(format!("Retry {}", at_least(failed)))
        .or_back_to(request.at("/outbox"));
    let question = Panel::default().say("Each of these is tried again, unless it is no longer true.").form(form);
    let only_failed = Answers([("state".to_owned(), "failed".into())].into_iter().collect());
    Ok(request
        .screen("Retry all that failed?")
        .within("Outbox", request.at("/outbox"))
        .panels((failed > 0).then_some(question))
        .panel(Panel::bare().table(table(&request, &only_failed).await?)))
}

async fn retry_all(request: StaffRequest) -> Result<Response> {
    let count = retry_failed(&request.site.engine, request.actor(), request.head().id).await?;
    Ok(request.done(&request.at("/outbox"), format!("{} queued again.", counted(count, "message"))))
}
