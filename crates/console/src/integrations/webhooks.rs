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
    Pages::default()
        .get("/staff/lists/{slug}/webhooks", owner, show_all)
        .get("/staff/lists/{slug}/webhooks/new", owner, async |desk: StaffRequest| new_screen(&desk))
        .post("/staff/lists/{slug}/webhooks/new", owner, add)
        .get("/staff/lists/{slug}/webhooks/{id}/edit", owner, show_edit)
        .post("/staff/lists/{slug}/webhooks/{id}/edit", owner, edit)
        .get("/staff/lists/{slug}/webhooks/{id}/secret", owner, show_secret)
        .post("/staff/lists/{slug}/webhooks/{id}/secret", owner, rotate)
        .get("/staff/lists/{slug}/webhooks/{id}/remove", owner, show_removal)
        .post("/staff/lists/{slug}/webhooks/{id}/remove", owner, remove)
}

pub(super) fn endpoints<'a>(desk: &'a StaffRequest, key: Option<&Key>) -> Endpoints<'a> {
    Endpoints {
        engine: &desk.site.engine,
        reach: &desk.site.webhook_reach,
        list: desk.head().id,
        actor: desk.actor(),
        idempotency: key.and_then(|key| desk.idempotency(key)),
    }
}

pub(super) async fn find(desk: &StaffRequest, path: &Path) -> Result<Webhook> {
    let id = path.last.parse().map_err(|_| Problem::not_found("webhook"))?;
    Ok(endpoints(desk, None).get(WebhookId(id)).await?)
}

pub(super) fn page(desk: &StaffRequest, webhook: &Webhook, rest: impl Display) -> String {
    desk.at(format_args!("/webhooks/{}{rest}", webhook.id.0))
}

pub(super) fn state(webhook: &Webhook) -> Cell {
    match webhook.state {
        WebhookState::Active if webhook.failed_rounds > 0 => Cell::badge("Failing", Tone::Warning),
        WebhookState::Active => Cell::badge("On", Tone::Good),
        WebhookState::Paused => Cell::badge("Off", Tone::Plain),
        WebhookState::Gone => Cell::badge("Gone", Tone::Wrong),
    }
}

async fn show_all(desk: StaffRequest) -> Result<Screen> {
    let all = endpoints(&desk, None).all().await?;
    let rows = all.iter().map(|webhook| {
        let Subscription { url, kinds, .. } = &webhook.subscription;
        let events = if kinds.is_empty() { "All".into() } else { counted(kinds.len(), "kind") };
        let added = desk.when(webhook.created_at);
        [Cell::text(url).to(page(&desk, webhook, "")), state(webhook), Cell::text(events), Cell::text(added)]
    });
    let table = Table::new(["Address", "State", "Events", "Added"], "No webhooks yet, so nothing is sent anywhere.");
    Ok(desk
        .screen("Webhooks")
        .about("Tell another system, by a signed request, whenever something happens to an entry.")
        .aside([Link::new("Add a webhook", desk.at("/webhooks/new")).main()])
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

fn new_screen(desk: &StaffRequest) -> Screen {
    let form = Form::post(desk.at("/webhooks/new")).with(controls(&Subscription::default())).submit("Add webhook");
    desk.screen("Add a webhook")
        .within("Webhooks", desk.at("/webhooks"))
        .about("It is sent what happens from now on.")
        .panel(Panel::default().form(form))
}

async fn add(desk: StaffRequest, Posted(answers, key): Posted) -> Response {
    match async { Ok(endpoints(&desk, Some(&key)).add(subscription(&answers)?).await?) }.await {
        Ok(webhook) => {
            desk.done(&page(&desk, &webhook, "/secret"), "The webhook is on. Give its receiver this secret.")
        }
        Err(problem) => new_screen(&desk).refused(&answers, problem),
    }
}

fn screen_of(desk: &StaffRequest, webhook: &Webhook, title: &str) -> Screen {
    desk.screen(title).within("Webhook", page(desk, webhook, "")).about(&webhook.subscription.url)
}

fn edit_screen(desk: &StaffRequest, webhook: &Webhook) -> Screen {
    let is_on = Control::check("on", "Send events", webhook.state == WebhookState::Active)
        .hint("While this is off they wait, and are sent once it is on again.");
    let form = Form::edit(page(desk, webhook, "/edit")).with([is_on]).with(controls(&webhook.subscription));
    screen_of(desk, webhook, "Change the webhook")
        .aside([Link::new("Remove", page(desk, webhook, "/remove"))])
        .panel(Panel::default().form(form.submit("Save").or_back_to(page(desk, webhook, ""))))
}

async fn show_edit(desk: StaffRequest, path: Path) -> Result<Screen> {
    Ok(edit_screen(&desk, &find(&desk, &path).await?))
}

async fn edit(desk: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let (webhook, endpoints) = (find(&desk, &path).await?, endpoints(&desk, Some(&key)));
    let mut screen = edit_screen(&desk, &webhook);
    let saved = async {
        screen.merge(&mut answers)?;
        Ok(endpoints.change(&webhook, subscription(&answers)?, answers.flag("on")).await?)
    };
    Ok(match saved.await {
        Ok(()) => desk.done(&page(&desk, &webhook, ""), "Saved."),
        Err(problem) => screen.refused(&answers, problem),
    })
}

async fn show_secret(desk: StaffRequest, path: Path) -> Result<Screen> {
    let webhook = find(&desk, &path).await?;
    let overlap = webhook.old_nonce.filter(|(_, until)| *until > desk.site.engine.now());
    let secret = Panel::default()
        .say("The receiver checks each request against this secret, with any Standard Webhooks library.")
        .code(signing_secret(desk.site.links.secret(), &webhook))
        .call_out(
            Tone::Plain,
            overlap.map(|(_, until)| format!("The old secret also signs until {}.", desk.when(until))),
        );
    let keep = Control::check("keep_old", "Sign with the old secret too, for 24 hours", true)
        .hint("Without this, the receiver refuses every request until it has the new one.");
    let form = Form::post(page(&desk, &webhook, "/secret")).with([keep]).submit_gravely("Rotate the secret");
    Ok(screen_of(&desk, &webhook, "Signing secret").panel(secret).panel(Panel::new("Replace it").form(form)))
}

async fn rotate(desk: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let webhook = find(&desk, &path).await?;
    endpoints(&desk, Some(&key)).rotate(&webhook, answers.flag("keep_old")).await?;
    Ok(desk.done(&page(&desk, &webhook, "/secret"), "This is the new secret."))
}

async fn show_removal(desk: StaffRequest, path: Path) -> Result<Screen> {
    let webhook = find(&desk, &path).await?;
    let form =
        Form::post(page(&desk, &webhook, "/remove")).submit_gravely("Remove").or_back_to(page(&desk, &webhook, ""));
    let warning = "It will be sent nothing more, not even events that are waiting. Its secret and its log go with it.";
    Ok(screen_of(&desk, &webhook, "Remove the webhook?").panel(Panel::default().say(warning).form(form)))
}

async fn remove(desk: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    endpoints(&desk, Some(&key)).remove(&find(&desk, &path).await?).await?;
    Ok(desk.done(&desk.at("/webhooks"), "The webhook is removed."))
}
