//! Confirming an address or a number.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::{Action, Channel, RefusalCode, Rejection, Status};
use seatline_engine::{Error, Purpose};
use seatline_http::body::Key;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared};
use utoipa_axum::routes;

use super::{Standing, Visit};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_confirmation, confirm_address))
}

/// The page with the confirm button
#[utoipa::path(get, path = "/confirm/{token}", tag = "guests", responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_confirmation(State(site): State<Shared>, path: Path) -> Result<Response> {
    let Some(visit) = follow(site, &path).await? else { return Ok(gone()) };
    let words = visit.words;
    let notice = match visit.entry().status {
        Status::Unconfirmed => visit
            .notice(words.confirm_heading())
            .concerning(visit.particulars().await?.applicant)
            .say_all(asked_for(&visit))
            .say(match visit.head().takes_entrants() {
                true => words.confirm_for_draw(),
                false => words.confirm_for_line(),
            })
            .say_all(also_confirmed(&visit).await?)
            .offer(Choice::post(words.confirm_my_place(), visit.path(Purpose::Confirm)))
            .offer_any(
                visit
                    .is_unproven()
                    .then(|| Choice::post(words.not_me(), format!("{}/erase", visit.path(Purpose::Status))).quietly()),
            ),
        _ => visit
            .notice(words.nothing_to_confirm())
            .offer(Choice::link(words.see_your_status(), visit.path(Purpose::Status))),
    };
    Ok(notice.into_response())
}

/// `None` for a link that leads nowhere.
async fn follow(site: Shared, path: &Path) -> Result<Option<Visit>> {
    let link = site.links.follow(&site.engine, Purpose::Confirm, &path.last).await?;
    let Some(link) = link else { return Ok(None) };
    Visit::new(site, link).await.map(Some)
}

fn gone() -> Response {
    let words = Reader::current().any_words();
    Notice::plain(words, words.link_dead_heading())
        .say(words.link_dead_if_confirmed())
        .say(words.link_dead_otherwise())
        .with_status(StatusCode::NOT_FOUND)
}

fn asked_for(visit: &Visit) -> Vec<String> {
    let asked = visit.words.choices(visit.list(), visit.entry()).or_else(|| visit.booking());
    asked.iter().flat_map(|asked| asked.lines()).map(str::to_owned).collect()
}

/// Anyone can type an address, add a name or a number and tick the box, so its owner is shown what they would be confirming.
async fn also_confirmed(visit: &Visit) -> Result<Vec<String>> {
    let Some(described) = visit.describe(&visit.link.entry).await? else { return Ok(Vec::new()) };
    let number = described.contact.phone.filter(|_| visit.channel() == Some(Channel::Sms));
    let consent = described.annotations.details.consent.and_then(|consent| consent.text);
    let sentences = [
        described.contact.name.map(|name| visit.words.confirm_name(name)),
        number.map(|number| visit.words.confirm_number(number.as_str())),
        consent.map(|wording| visit.words.confirm_consent(wording)),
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
        visit.caller(None).forgive_answered(&answered).await;
    }
    Ok(visit.answer(format, || visit.to_status_page()))
}

fn already_on_the_list(visit: &Visit) -> Response {
    visit
        .notice(visit.words.already_listed_heading())
        .say(visit.words.already_listed())
        .offer(Choice::link(visit.words.get_your_link_again(), format!("/l/{}/link", visit.head().slug)))
        .with_status(StatusCode::CONFLICT)
}
