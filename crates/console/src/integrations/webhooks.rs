//! Adding, changing and removing a list's webhooks, and their secrets.

use std::fmt::Display;

use axum::response::Response;
use seatline_app::records::{Subscription, Webhook, WebhookId, WebhookState};
use seatline_core::{EventKind, Invalid, Role};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_notify::webhooks::{self, Endpoints, signing_secret};
use seatline_words::english::counted;

use super::event_names::event_name;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let owner = Need::List(Role::Owner);
    Pages::asking_again()
        .get("/staff/lists/{slug}/webhooks", owner, show_all)
        .get("/staff/lists/{slug}/webhooks/new", owner, async |request: StaffRequest| new_screen(&request))
        .post("/staff/lists/{slug}/webhooks/new", owner, add)
        .get("/staff/lists/{slug}/webhooks/{id}/edit", owner, show_edit)
        .post("/staff/lists/{slug}/webhooks/{id}/edit", owner, edit)
        .get("/staff/lists/{slug}/webhooks/{id}/secret", owner, show_secret)
        .post("/staff/lists/{slug}/webhooks/{id}/secret", owner, rotate)
        .get("/staff/lists/{slug}/webhooks/{id}/remove", owner, show_removal)
        .post("/staff/lists/{slug}/webhooks/{id}/remove", owner, remove)
}

pub(super) fn endpoints<'a>(request: &'a StaffRequest, key: Option<&Key>) -> Endpoints<'a> {
    Endpoints {
        engine: &request.site.engine,
        reach: &request.site.webhook_reach,
        list: request.head().id,
        actor: request.actor(),
        idempotency: key.and_then(|key| request.idempotency(key)),
    }
}

pub(super) async fn find(request: &StaffRequest, path: &Path) -> Result<Webhook> {
    let id = path.last.parse().map_err(|_| Problem::not_found("webhook"))?;
    Ok(endpoints(request, None).get(WebhookId(id)).await?)
}

pub(super) fn page(request: &StaffRequest, webhook: &Webhook, rest: impl Display) -> String {
    request.at(format_args!("/webhooks/{}{rest}", webhook.id.0))
}

pub(super) fn state(webhook: &Webhook) -> Cell {
    match webhook.state {
        WebhookState::Active if webhook.failed_rounds > 0 => Cell::badge("Failing", Tone::Warning),
        WebhookState::Active => Cell::badge("On", Tone::Good),
        WebhookState::Paused => Cell::badge("Off", Tone::Plain),
        WebhookState::Gone => Cell::badge("Gone", Tone::Wrong),
    }
}

async fn show_all(request: StaffRequest) -> Result<Screen> {
    let all = endpoints(&request, None).all().await?;
    let rows = all.iter().map(|webhook| {
        let Subscription { url, kinds, .. } = &webhook.subscription;
        let events = if kinds.is_empty() { "All".into() } else { counted(kinds.len(), "kind") };
        let added = request.when(webhook.created_at);
        [Cell::text(url).to(page(&request, webhook, "")), state(webhook), Cell::text(events), Cell::text(added)]
    });
    let table = Table::new(["Address", "State", "Events", "Added"], "No webhooks yet, so nothing is sent anywhere.");
    Ok(request
        .screen("Webhooks")
        .about("Tell another system, by a signed request, whenever something happens to an entry.")
        .aside([Link::new("Add a webhook", request.at("/webhooks/new")).main()])
        .panel(Panel::bare().table(table.rows(rows))))
}

fn controls(subscription: &Subscription) -> [Control; 3] {
    let types = webhooks::kinds().map(|kind| (kind, event_name(Some(kind))));
    [
        Control::of("url", "url", "Address")
            .value(&subscription.url)
            .required()
            .hint("It will be sent people's names and contact details, so use https."),
        Control::check(
            "include_sensitive",
            "Include the answers to sensitive questions",
            subscription.include_sensitive,
        ),
        Control::checkboxes("events", "Send it whenever someone…", types)
            .maybe(&subscription.kinds)
            .hint("Tick none to be sent every event."),
    ]
}

fn subscription(answers: &Answers) -> Result<Subscription, Invalid> {
    let kind = |name: &str| {
        let known: Option<EventKind> = webhooks::kinds().find(|kind| kind.as_str() == name);
        known.ok_or_else(|| Invalid::new("events", "must be among those shown"))
    };
    Ok(Subscription {
        url: answers.require("url")?,
        kinds: answers.all("events").map(kind).collect::<Result<_, _>>()?,
        include_sensitive: answers.flag("include_sensitive"),
    })
}

fn new_screen(request: &StaffRequest) -> Screen {
    let form = Form::post(request.at("/webhooks/new")).with(controls(&Subscription::default())).submit("Add webhook");
    request
        .screen("Add a webhook")
        .within("Webhooks", request.at("/webhooks"))
        .about("It is sent what happens from now on.")
        .panel(Panel::default().form(form))
}

async fn add(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    match async { Ok(endpoints(&request, Some(&key)).add(subscription(&answers)?).await?) }.await {
        Ok(webhook) => {
            request.done(&page(&request, &webhook, "/secret"), "The webhook is on. Give its receiver this secret.")
        }
        Err(problem) => new_screen(&request).refused(&answers, problem),
    }
}

fn screen_of(request: &StaffRequest, webhook: &Webhook, title: &str) -> Screen {
    request.screen(title).within("Webhook", page(request, webhook, "")).about(&webhook.subscription.url)
}

fn edit_screen(request: &StaffRequest, webhook: &Webhook) -> Screen {
    let is_on = Control::check("on", "Send events", webhook.state == WebhookState::Active)
        .hint("While this is off they wait, and are sent once it is on again.");
    let form = Form::edit(page(request, webhook, "/edit")).with([is_on]).with(controls(&webhook.subscription));
    screen_of(request, webhook, "Change the webhook")
        .aside([Link::new("Remove", page(request, webhook, "/remove"))])
        .panel(Panel::default().form(form.submit("Save").or_back_to(page(request, webhook, ""))))
}

async fn show_edit(request: StaffRequest, path: Path) -> Result<Screen> {
    Ok(edit_screen(&request, &find(&request, &path).await?))
}

async fn edit(request: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let (webhook, endpoints) = (find(&request, &path).await?, endpoints(&request, Some(&key)));
    let mut screen = edit_screen(&request, &webhook);
    let saved = async {
        screen.merge(&mut answers)?;
        Ok(endpoints.change(&webhook, subscription(&answers)?, answers.flag("on")).await?)
    };
    Ok(match saved.await {
        Ok(()) => request.done(&page(&request, &webhook, ""), "Saved."),
        Err(problem) => screen.refused(&answers, problem),
    })
}

async fn show_secret(request: StaffRequest, path: Path) -> Result<Screen> {
    let webhook = find(&request, &path).await?;
    let overlap = webhook.old_nonce.filter(|(_, until)| *until > request.site.engine.now());
    let secret = Panel::default()
        .say("The receiver checks each request against this secret, with any Standard Webhooks library.")
        .code(signing_secret(request.site.links.secret(), &webhook))
        .call_out(
            Tone::Plain,
            overlap.map(|(_, until)| format!("The old secret also signs until {}.", request.when(until))),
        );
    let keep = Control::check("keep_old", "Sign with the old secret too, for 24 hours", true)
        .hint("Without this, the receiver refuses every request until it has the new one.");
    let form = Form::post(page(&request, &webhook, "/secret")).with([keep]).submit_gravely("Rotate the secret");
    Ok(screen_of(&request, &webhook, "Signing secret").panel(secret).panel(Panel::new("Replace it").form(form)))
}

async fn rotate(request: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let webhook = find(&request, &path).await?;
    endpoints(&request, Some(&key)).rotate(&webhook, answers.flag("keep_old")).await?;
    Ok(request.done(&page(&request, &webhook, "/secret"), "This is the new secret."))
}

async fn show_removal(request: StaffRequest, path: Path) -> Result<Screen> {
    let webhook = find(&request, &path).await?;
    let form = Form::post(page(&request, &webhook, "/remove"))
        .submit_gravely("Remove")
        .or_back_to(page(&request, &webhook, ""));
    let warning = "It will be sent nothing more, not even events that are waiting. Its secret and its log go with it.";
    Ok(screen_of(&request, &webhook, "Remove the webhook?").panel(Panel::default().say(warning).form(form)))
}

async fn remove(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    endpoints(&request, Some(&key)).remove(&find(&request, &path).await?).await?;
    Ok(request.done(&request.at("/webhooks"), "The webhook is removed."))
}
