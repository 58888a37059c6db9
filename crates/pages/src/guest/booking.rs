//! What a guest can do with a booking: put it in their calendar, and wait for an earlier one.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::new_entry::wants_of;
use seatline_core::{Action, Attribute, Capability, Entry, Invalid, Object, Role, Status, Wants};
use seatline_engine::Purpose;
use seatline_http::body::{Submitted, typed};
use seatline_http::download::attachment;
use seatline_http::page::Choice;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared};
use seatline_notify::calendar;
use utoipa_axum::routes;

use super::request_form::{self, Edits, RequestForm};
use super::{Standing, Visit};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(download_booking)).routes(routes!(show_earlier_page, wait_for_earlier))
}

/// The seat that the entry is, or was, waiting to improve on.
fn seat(visit: &Visit) -> Option<&Arc<Entry>> {
    visit.list().entry(visit.entry().replaces?).filter(|seat| seat.status == Status::Joined)
}

pub(super) fn kept(visit: &Visit) -> Option<String> {
    visit.words.booking(visit.list(), seat(visit)?)
}

pub(super) fn link(visit: &Visit) -> Option<Choice> {
    Some(Choice::link(visit.words.see_my_booking(), visit.status_path_of(seat(visit)?)))
}

fn has_a_start(visit: &Visit) -> bool {
    let has_start = |pool| visit.list().pool(pool).spec.starts_at.is_some();
    visit.entry().status == Status::Joined && visit.entry().granted.iter().copied().any(has_start)
}

fn waiting_swap(visit: &Visit) -> Option<&Arc<Entry>> {
    let is_its_swap = |other: &&Arc<Entry>| other.replaces == Some(visit.entry().id);
    visit.list().entries_of(visit.entry().person).find(is_its_swap)
}

fn may_wait_for_earlier(visit: &Visit) -> bool {
    let head = visit.head();
    head.preset.has(Capability::Appointments) && head.settings.open && has_a_start(visit)
}

/// For the page of a booking.
pub(super) fn choices(visit: &Visit) -> Vec<Choice> {
    let (words, here) = (visit.words, visit.path(Purpose::Status));
    let calendar = has_a_start(visit).then(|| Choice::link(words.add_to_calendar(), format!("{here}/calendar.ics")));
    let earlier = match waiting_swap(visit) {
        Some(swap) => Some(Choice::link(words.also_waiting(), visit.status_path_of(swap))),
        None => may_wait_for_earlier(visit).then(|| Choice::link(words.wait_for_earlier(), format!("{here}/earlier"))),
    };
    calendar.into_iter().chain(earlier).collect()
}

/// A booking as a calendar file
///
/// A calendar that is given it again after a move updates the event that it has.
#[utoipa::path(get, path = "/status/{token}/calendar.ics", tag = "guests",
    responses((status = 200, description = "The file", content_type = "text/calendar")))]
async fn download_booking(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let (entry, now) = (visit.entry(), visit.site.engine.now());
    let file = calendar::of_booking(visit.words, visit.list(), entry, &entry.granted, now);
    let file = file.filter(|_| has_a_start(&visit)).ok_or_else(|| Problem::not_found("booking"))?;
    Ok(attachment(&visit.head().slug, "ics", "text/calendar; charset=utf-8", file))
}

fn form(visit: &Visit) -> RequestForm {
    let words = visit.words;
    let fields = request_form::wants(visit, &visit.entry().wants_shown_to(Role::Owner).unwrap_or_default());
    let paragraphs = visit.booking().into_iter().chain([words.earlier_effect()]).collect();
    RequestForm::new(visit, "earlier", [words.wait_for_earlier(), words.wait_for_earlier()], paragraphs, fields)
}

/// The form for an earlier appointment
#[utoipa::path(get, path = "/status/{token}/earlier", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_earlier_page(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let is_offered = may_wait_for_earlier(&visit) && waiting_swap(&visit).is_none();
    Ok(if is_offered { form(&visit).respond(StatusCode::OK) } else { visit.to_status_page().into_response() })
}

#[derive(serde::Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
struct Earlier {
    /// Left out, it is what was wanted of the booking.
    wants: Option<BTreeMap<String, Attribute>>,
}

/// Keep an appointment, and wait for an earlier one
#[utoipa::path(post, path = "/status/{token}/earlier", tag = "guests", request_body = Option<Earlier>, responses(
    (status = 200, description = "The entry that waits", body = Standing),
    (status = 303, description = "To its status page")))]
async fn wait_for_earlier(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    submitted: Submitted,
) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    let format = submitted.answer_in(format);
    if !may_wait_for_earlier(&visit) {
        return Err(Problem::not_found("booking"));
    }
    let form = form(&visit);
    let asked = async {
        let wants = read(&visit, &submitted.fields, submitted.is_form)?;
        Ok::<_, Problem>(visit.act(Action::SwapForAny { wants, earlier_only: true }, &submitted.key).await?)
    };
    match asked.await {
        Ok(()) => Ok(visit.answer(format, || visit.to_status_page())),
        Err(problem) => form.refused(format, &submitted.fields, problem),
    }
}

fn read(visit: &Visit, sent: &Object, is_form: bool) -> Result<Wants, Invalid> {
    let old = visit.entry().wants_shown_to(Role::Owner).unwrap_or_default();
    let wants = match is_form {
        true => Edits::of(sent).wants(&old),
        false => typed::<Earlier>(sent)?.wants.as_ref().map(wants_of),
    };
    let wants = wants.unwrap_or_else(|| old.clone());
    request_form::check_wants(visit, &old, &wants, visit.entry().ask.party_size).map(|()| wants)
}
