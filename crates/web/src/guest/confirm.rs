//! Confirming an address or a number.

use axum::extract::State;
use axum::response::{IntoResponse, Response};
use seatline_core::{Action, Channel, Status};
use seatline_engine::Purpose;
use seatline_notify::wording::{booking, choices};
use utoipa_axum::routes;

use super::{Standing, Visit};
use crate::body::Key;
use crate::page::{Choice, Notice};
use crate::problem::Result;
use crate::request::{Format, Path};
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_confirmation, confirm_address))
}

/// The page with the confirm button
#[utoipa::path(get, path = "/confirm/{token}", tag = "guests", responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_confirmation(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Confirm, &path).await?;
    let notice = match visit.entry().status {
        Status::Unconfirmed => Notice::new(Some(visit.head()), "Confirm your place")
            .concerning(visit.particulars().await?.applicant)
            .say_all(asked_for(&visit))
            .say(match visit.head().takes_entrants() {
                true => "One more click and you're in the draw.",
                false => "One more click and you're on the list. Your place counts from when you signed up.",
            })
            .say_all(also_confirmed(&visit).await?)
            .offer(Choice::post("Confirm my place", visit.path(Purpose::Confirm))),
        _ => Notice::new(Some(visit.head()), "There's nothing left to confirm")
            .offer(Choice::link("See your status", visit.path(Purpose::Status))),
    };
    Ok(notice.into_response())
}

fn asked_for(visit: &Visit) -> Vec<String> {
    let words = choices(visit.list(), visit.entry()).or_else(|| booking(visit.list(), visit.entry()));
    words.iter().flat_map(|words| words.lines()).map(str::to_owned).collect()
}

/// Anyone can type an address, add a number and tick the box, so its owner is shown what they would be confirming.
async fn also_confirmed(visit: &Visit) -> Result<Vec<String>> {
    let Some(described) = visit.describe(&visit.link.entry).await? else { return Ok(Vec::new()) };
    let number = described.contact.phone.filter(|_| visit.channel() == Some(Channel::Sms));
    let consent = described.annotations.details.consent.and_then(|consent| consent.text);
    let sentences = [
        number.map(|number| format!("We'll text you at {number}.")),
        consent.map(|wording| format!("You ticked “{wording}” Every message has a link to unsubscribe.")),
    ];
    Ok(sentences.into_iter().flatten().collect())
}

/// Confirm an address
#[utoipa::path(post, path = "/confirm/{token}", tag = "guests",
    responses((status = 200, description = "Confirmed", body = Standing), (status = 303, description = "To the status page")))]
async fn confirm_address(State(site): State<Shared>, path: Path, format: Format, key: Key) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Confirm, &path).await?;
    // Someone who has since left is better served by their status page than by a refusal.
    if format == Format::Json || visit.entry().status.is_live() {
        visit.act(Action::Confirm, &key).await?;
    }
    Ok(visit.answer(format, || visit.to_status_page()))
}
