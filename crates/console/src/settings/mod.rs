//! A list's settings and branding, and pausing and closing it.

mod field;
mod fields;
mod form;

use crate::life;
use axum::response::{IntoResponse, Response};
use seatline_app::lists;
use seatline_core::{Capability, Invalid, ListPatch, Role, Time};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use serde_json::json;

pub(super) use self::form::controls;
use super::staff_request::settings_patch;
use super::ui::{Answers, Form, Link, Panel, Posted, Screen};
use super::{Need, Pages, StaffRequest, consequences, registrar};

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/settings", manager, show_settings)
        .post("/staff/lists/{slug}/settings", manager, save_settings)
        .post("/staff/lists/{slug}/settings/state", manager, change_state)
}

async fn show_settings(request: StaffRequest) -> Screen {
    let head = request.head();
    let form =
        Form::edit(request.at("/settings")).with(form::used_controls(head, request.can_text())).submit("Save settings");
    (request.screen("Settings").aside([Link::new("See the public page", format!("/l/{}", head.slug))]))
        .panels(head.settings.archived.is_none().then(|| state(&request)))
        .panels((head.preset.has(Capability::Roster)).then(|| registrar::windows::panel(&request)))
        .panel(Panel::default().form(form))
        .panel(life::panel(&request))
}

fn state(request: &StaffRequest) -> Panel {
    let settings = request.list.settings();
    let form = Form::post(request.at("/settings/state"));
    let (form, entries) = match settings.open {
        true if request.list.has_no_opening() => (
            form.or("Open to students now", "begin").or("Close the list", "close"),
            "No opening is set. Give one under “Opens at”, add windows, or open the term to every student now.",
        ),
        // Opening it now could put those who have no window ahead of those who have one, so it is not offered.
        true if settings.needs_opening && settings.opens_at.is_none() => (
            form.or("Close the list", "close"),
            "Only students who have a window can enroll, from its time. Set “Opens at” for the rest.",
        ),
        true => (
            form.or("Close the list", "close"),
            "The list is open. Closing it stops new entries, and those on it keep their places.",
        ),
        false => (form.or("Open the list", "open"), "The list is closed to new entries."),
    };
    let (form, seats) = match settings.is_on_hold() {
        true => (
            form.or("Resume", "resume"),
            "It is paused, so free seats are kept for the line. Resuming gives them out, and tells those who get one.",
        ),
        false => {
            (form.or("Pause", "pause"), "Pausing it keeps free seats for the line, and gives none out except by hand.")
        }
    };
    Panel::new("State").say(format!("{entries}\n{seats}")).form(form)
}

async fn save_settings(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = show_settings(request.clone()).await;
    let saved = async {
        page.merge(&mut answers)?;
        update(&request, form::read(request.head(), request.can_text(), &answers)?, &answers, &key, "Settings saved.")
            .await
    };
    match saved.await {
        Ok(response) => response,
        Err(problem) => page.refused(&answers, problem),
    }
}

async fn change_state(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    // To the minute, which is all that the settings form can show and send back.
    let now = Time::from_millis(request.site.engine.now().millis() / 60_000 * 60_000);
    let (settings, news) = match answers.text("intent") {
        Some("close") => (json!({"open": false}), "The list is closed."),
        Some("open") if request.list.has_no_opening() => (json!({"open": true}), "Now set when students may begin."),
        Some("begin") => (json!({"opens_at": now}), "Students who have no window can enroll now."),
        Some("open") => (json!({"open": true}), "The list is open."),
        Some("pause") => (json!({"paused": true}), "The list is paused."),
        Some("resume") => (json!({"paused": false, "awaiting_draw": false}), "The line is moving again."),
        _ => return Err(Invalid::new("intent", "must be close, open, begin, pause or resume").into()),
    };
    update(&request, settings_patch(settings), &answers, &key, news).await
}

async fn update(
    request: &StaffRequest,
    patch: ListPatch,
    answers: &Answers,
    key: &Key,
    news: &str,
) -> Result<Response> {
    let (updating, back) = (lists::update(patch)?, request.at("/settings"));
    if let Some(question) = consequences::question(request, &updating, answers, back.clone()).await? {
        return Ok(question.into_response());
    }
    request.run(updating, key).await?;
    Ok(request.done(&back, news))
}
