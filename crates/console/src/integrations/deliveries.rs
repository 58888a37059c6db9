//! One webhook's log, with replay and a test.

use axum::http::StatusCode;
use axum::response::Response;
use seatline_app::records;
use seatline_app::records::{DeliveryState, Webhook, WebhookDelivery, WebhookState};
use seatline_core::Role;
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_words::english::grouped;

use super::event_names::event_name;
use super::webhooks::{endpoints, find, page, state};
use crate::entries::Names;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

const PAGE_SIZE: usize = 50;

pub(super) fn pages() -> Pages {
    let owner = Need::List(Role::Owner);
    Pages::default()
        .get("/staff/lists/{slug}/webhooks/{id}", owner, show)
        .post("/staff/lists/{slug}/webhooks/{id}/test", owner, test)
        .post("/staff/lists/{slug}/webhooks/{id}/replay", owner, replay)
}

async fn show(request: StaffRequest, path: Path, query: Answers) -> Result<Screen> {
    let webhook = find(&request, &path).await?;
    let (id, only, before) = (webhook.id, query.parse("state")?, query.whole("before")?);
    let log = records::deliveries_and_failure(&request.site.engine, id, only, before, PAGE_SIZE + 1);
    let (deliveries, has_failed) = log.await?;
    let entries = deliveries.iter().filter_map(|delivery| Some((webhook.list, delivery.entry?)));
    let names = Names::of(&request, entries.collect()).await?;
    let (here, is_on) = (page(&request, &webhook, ""), webhook.state == WebhookState::Active);

    let older = deliveries.get(PAGE_SIZE).map(|next| query.query_with("before", Some(&(next.id + 1).to_string())));
    let when_empty = if only.is_some() { "No deliveries match." } else { "Nothing has been sent in the last 30 days." };
    let table = Table::new(["Event", "When", "State", "Last answer", "Attempts", "Action"], when_empty)
        .rows(deliveries.iter().take(PAGE_SIZE).map(|delivery| row(&request, &webhook, &names, delivery)))
        .more(older.map(|query| Link::new("Older", format!("{here}{query}"))));
    let states = [("", "Any"), ("pending", "Pending"), ("delivered", "Delivered"), ("failed", "Failed")];
    let filter = Form::get(&here).inline().with([Control::menu("state", "State", states)]).answered(&query);

    let mut summary = summary(&request, &webhook);
    if is_on {
        summary = summary.form(Form::post(format!("{here}/test")).submit("Send a test event"));
    }
    let replay_all = Form::post(format!("{here}/replay")).submit("Replay every failed delivery");
    let failures = Panel::bare().call_out(Tone::Wrong, ["Some deliveries ran out of attempts."]).form(replay_all);
    Ok(request
        .screen("Webhook")
        .within("Webhooks", request.at("/webhooks"))
        .about(&webhook.subscription.url)
        .aside([Link::new("Change", format!("{here}/edit")), Link::new("Signing secret", format!("{here}/secret"))])
        .panel(summary)
        .panels((is_on && has_failed).then_some(failures))
        .panel(Panel::bare().form(filter.submit("Filter")))
        .panel(Panel::bare().live("deliveries").table(table)))
}

fn summary(request: &StaffRequest, webhook: &Webhook) -> Panel {
    let trouble = match webhook.state {
        WebhookState::Active if webhook.failed_rounds == 0 => None,
        WebhookState::Active => Some("It is taking nothing. Events wait, and it is tried about once a minute."),
        WebhookState::Paused => Some("It is off. Events wait until you turn it on."),
        WebhookState::Gone => Some("It answered 410 Gone, and so was turned off. Events wait until you turn it on."),
    };
    let types: Vec<_> = webhook.subscription.kinds.iter().map(|kind| event_name(Some(*kind))).collect();
    Panel::default().call_out(Tone::Warning, trouble).facts([
        ("State", state(webhook)),
        ("Events", Cell::text(if types.is_empty() { "All".into() } else { types.join("\n") })),
        ("Sensitive answers", Cell::text(if webhook.subscription.include_sensitive { "Included" } else { "Left out" })),
        ("Added", Cell::text(request.when(webhook.created_at))),
    ])
}

fn row(request: &StaffRequest, webhook: &Webhook, names: &Names, delivery: &WebhookDelivery) -> [Cell; 6] {
    let state = match delivery.state {
        DeliveryState::Delivered => Cell::badge("Delivered", Tone::Good),
        DeliveryState::Failed => Cell::badge("Failed", Tone::Wrong),
        DeliveryState::Pending if delivery.attempts == 0 => Cell::badge("Pending", Tone::Plain),
        DeliveryState::Pending => Cell::badge("Retrying", Tone::Warning).note(Some(request.when(delivery.due_at))),
    };
    let status = delivery.last_status.map(|code| {
        match StatusCode::from_u16(code).ok().and_then(|code| code.canonical_reason()) {
            Some(reason) => format!("{code} {reason}"),
            None => code.to_string(),
        }
    });
    let may_replay = webhook.state == WebhookState::Active && delivery.attempts > 0;
    let replay = page(request, webhook, format_args!("/replay?delivery={}", delivery.id));
    [
        Cell::text(event_name(delivery.kind)).note(delivery.entry.map(|entry| names.get(webhook.list, entry))),
        Cell::text(request.when(delivery.created_at)),
        state,
        Cell::maybe(status.or(delivery.last_error.clone())),
        Cell::count(delivery.attempts),
        if may_replay { Cell::button("Replay", replay) } else { Cell::default() },
    ]
}

async fn test(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    let webhook = find(&request, &path).await?;
    endpoints(&request, Some(&key)).test(&webhook).await?;
    Ok(request.done(&page(&request, &webhook, ""), "A test event is on its way. Its answer will be in the log below."))
}

/// A page's buttons share one idempotency key, and replaying twice does no harm, so none is kept.
async fn replay(request: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    let (webhook, endpoints) = (find(&request, &path).await?, endpoints(&request, None));
    let news = match query.whole("delivery")? {
        Some(delivery) => endpoints.replay(&webhook, delivery).await.map(|()| "It will be sent again.".into()),
        None => endpoints.replay_failed(&webhook).await.map(|count| format!("{} will be sent again.", grouped(count))),
    };
    Ok(request.done(&page(&request, &webhook, ""), news?))
}
