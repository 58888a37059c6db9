//! Confirming an address or a number.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::{Action, Channel, RefusalCode, Rejection, Status};
use seatline_engine::{Error, Purpose};
use seatline_notify::wording::{booking, choices};
use utoipa_axum::routes;

use super::{Standing, Visit};
use crate::body::Key;
use crate::page::{Choice, Notice};
use crate::problem::{Problem, Result};
use crate::request::{Format, Path};
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_confirmation, confirm_address))
}

/// The page with the confirm button
#[utoipa::path(get, path = "/confirm/{token}", tag = "guests", responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_confirmation(State(site): State<Shared>, path: Path) -> Result<Response> {
    let Some(visit) = follow(site, &path).await? else { return Ok(gone()) };
    let notice = match visit.entry().status {
        Status::Unconfirmed => Notice::new(Some(visit.head()), "Confirm your place")
            .concerning(visit.particulars().await?.applicant)
            .say_all(asked_for(&visit))
            .say(match visit.head().takes_entrants() {
                true => "One more click and you're in the draw.",
                false => "One more click and you're on the list. Your place counts from when you signed up.",
            })
            .say_all(also_confirmed(&visit).await?)
            .offer(Choice::post("Confirm my place", visit.path(Purpose::Confirm)))
            .offer_any(visit.is_unproven().then(|| {
                Choice::post("I didn't ask for this", format!("{}/erase", visit.path(Purpose::Status))).quietly()
            })),
        _ => Notice::new(Some(visit.head()), "There's nothing left to confirm")
            .offer(Choice::link("See your status", visit.path(Purpose::Status))),
    };
    Ok(notice.into_response())
}

/// `None` for a link that leads nowhere.
async fn follow(site: Shared, path: &Path) -> Result<Option<Visit>> {
    let link = site.links.follow(&site.engine, Purpose::Confirm, &path.last).await?;
    Ok(link.map(|link| Visit { site, link }))
}

fn gone() -> Response {
    Notice::new(None, "This link no longer works")
        .say(
            "If you signed up more than once and have confirmed one of those, you are on the list and need do nothing.",
        )
        .say("Otherwise, please sign up again.")
        .with_status(StatusCode::NOT_FOUND)
}

fn asked_for(visit: &Visit) -> Vec<String> {
    let words = choices(visit.list(), visit.entry()).or_else(|| booking(visit.list(), visit.entry()));
    words.iter().flat_map(|words| words.lines()).map(str::to_owned).collect()
}

/// Anyone can type an address, add a name or a number and tick the box, so its owner is shown what they would be confirming.
async fn also_confirmed(visit: &Visit) -> Result<Vec<String>> {
    let Some(described) = visit.describe(&visit.link.entry).await? else { return Ok(Vec::new()) };
    let number = described.contact.phone.filter(|_| visit.channel() == Some(Channel::Sms));
    let consent = described.annotations.details.consent.and_then(|consent| consent.text);
    let sentences = [
        described.contact.name.map(|name| format!("The name given is {name}.")),
        number.map(|number| format!("We'll text you at {number}.")),
        consent.map(|wording| format!("You ticked “{wording}” Every message has a link to unsubscribe.")),
    ];
    Ok(sentences.into_iter().flatten().collect())
}

/// Confirm an address
#[utoipa::path(post, path = "/confirm/{token}", tag = "guests",
    responses((status = 200, description = "Confirmed", body = Standing), (status = 303, description = "To the status page")))]
async fn confirm_address(State(site): State<Shared>, path: Path, format: Format, key: Key) -> Result<Response> {
    let mut visit = match (follow(site, &path).await?, format) {
        (Some(visit), _) => visit,
        (None, Format::Page) => return Ok(gone()),
        (None, Format::Json) => return Err(Problem::not_found("link")),
    };
    let unanswered = visit.unanswered().await?;
    // Someone who has since left is better served by their status page than by a refusal.
    if format == Format::Json || visit.entry().status.is_live() {
        match visit.act(Action::Confirm, &key).await {
            Err(Error::Rejected(Rejection::Refused(refusals)))
                if format == Format::Page && refusals[0].code == RefusalCode::AlreadyEnrolled =>
            {
                return Ok(already_on_the_list(&visit));
            }
            confirmed => confirmed?,
        }
    }
    if let Some(answered) = unanswered {
        visit.site.forgive_answered(visit.head(), &answered).await;
    }
    Ok(visit.answer(format, || visit.to_status_page()))
}

fn already_on_the_list(visit: &Visit) -> Response {
    Notice::new(Some(visit.head()), "You're already on the list")
        .say("You keep the place that you have, so there is no need to confirm this signup too.")
        .offer(Choice::link("Get your link again", format!("/l/{}/link", visit.head().slug)))
        .with_status(StatusCode::CONFLICT)
}
