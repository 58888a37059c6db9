//! A list's settings and branding, and pausing and closing it.

mod field;
mod fields;
mod form;

use axum::response::{IntoResponse, Response};
use seatline_core::{Capability, Command, Invalid, ListPatch, Role, Time};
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

async fn show_settings(desk: StaffRequest) -> Screen {
    let head = desk.head();
    let form =
        Form::edit(desk.at("/settings")).with(form::used_controls(head, desk.can_text())).submit("Save settings");
    (desk.screen("Settings").aside([Link::new("See the public page", format!("/l/{}", head.slug))]))
        .panel(state(&desk))
        .panels((head.preset.has(Capability::Roster)).then(|| registrar::windows::panel(&desk)))
        .panel(Panel::default().form(form))
}

fn state(desk: &StaffRequest) -> Panel {
    let settings = desk.list.settings();
    let form = Form::post(desk.at("/settings/state"));
    let (form, entries) = match settings.open {
        true if desk.list.has_no_opening() => (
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

async fn save_settings(desk: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = show_settings(desk.clone()).await;
    let saved = async {
        page.merge(&mut answers)?;
        update(&desk, form::read(desk.head(), desk.can_text(), &answers)?, &answers, &key, "Settings saved.").await
    };
    match saved.await {
        Ok(response) => response,
        Err(problem) => page.refused(&answers, problem),
    }
}

async fn change_state(desk: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    // To the minute, which is all that the settings form can show and send back.
    let now = Time::from_millis(desk.site.engine.now().millis() / 60_000 * 60_000);
    let (settings, news) = match answers.text("intent") {
        Some("close") => (json!({"open": false}), "The list is closed."),
        Some("open") if desk.list.has_no_opening() => (json!({"open": true}), "Now set when students may begin."),
        Some("begin") => (json!({"opens_at": now}), "Students who have no window can enroll now."),
        Some("open") => (json!({"open": true}), "The list is open."),
        Some("pause") => (json!({"paused": true}), "The list is paused."),
        Some("resume") => (json!({"paused": false, "awaiting_draw": false}), "The line is moving again."),
        _ => return Err(Invalid::new("intent", "must be close, open, begin, pause or resume").into()),
    };
    update(&desk, settings_patch(settings), &answers, &key, news).await
}

async fn update(desk: &StaffRequest, patch: ListPatch, answers: &Answers, key: &Key, news: &str) -> Result<Response> {
    let (command, back) = (Command::UpdateList(patch), desk.at("/settings"));
    if let Some(question) = consequences::question(desk, &command, answers, back.clone()).await? {
        return Ok(question.into_response());
    }
    desk.submit(command, key).await?;
    Ok(desk.done(&back, news))
}
