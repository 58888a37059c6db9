//! Answering an offer.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::{Action, Counts, Entry, Offer, OfferState, OnDecline, PoolId, Rejection, Seats, Status};
use seatline_engine::{Error, Purpose};
use seatline_http::body::Key;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Onlooker, Path};
use seatline_http::{Routes, Shared};
use seatline_words::ENGLISH;
use utoipa_axum::routes;

use super::{Standing, Visit, booking, door, endings, status};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(show_offer))
        .routes(routes!(accept_offer))
        .routes(routes!(show_decline_page, decline_offer))
}

/// How one of the entry's offers stands, and whether it is gone: lapsed, withdrawn, superseded or spent.
pub(super) fn page(visit: &Visit, number: u32) -> (Notice, bool) {
    let (head, entry, words) = (visit.head(), visit.entry(), visit.words);
    let see_status = Choice::link(words.see_your_status(), visit.path(Purpose::Status));
    if let Ok(offer) = entry.open_offer(Some(number), visit.site.engine.now()) {
        if let Some(called) = door::called(visit, offer) {
            return (called, false);
        }
        let [accept, decline] = answers(visit, entry, number);
        let until = visit.when(offer.deadline);
        let (heading, term) = match is_shared(visit, offer) {
            true => (words.you_have_an_offer(), words.offer_shared_until(until)),
            false => (words.offer_heading(head.preset), words.offer_held_until(until)),
        };
        let notice = visit
            .notice(heading)
            .say_any(visit.booking())
            .say_all(particulars(visit))
            .say(term)
            .say_any(booking::kept(visit).map(|kept| words.booking_given_up(kept)))
            .say_all(visit.consequences(entry))
            .say_any(if_declined(visit))
            .offer(accept)
            .offer(decline);
        return (notice, false);
    }
    if entry.status == Status::Joined && entry.answered(Some(number), OfferState::Accepted) {
        return (status::joined(visit), false);
    }
    let keeps_place = match entry.status.is_live() {
        true => Some(words.still_on_the_list()),
        false => (!visit.choices().is_empty()).then(|| words.other_choices_stand()),
    };
    let newer = entry.open_offer(None, visit.site.engine.now()).is_ok();
    let (keeps_place, see_status) = match newer {
        true => (Some(words.newer_offer()), Choice::link(words.see_newer_offer(), visit.path(Purpose::Offer))),
        false => (keeps_place, see_status),
    };
    if entry.answered(Some(number), OfferState::Declined) {
        return (
            visit.notice(words.declined_heading()).say(words.declined_thanks()).say_any(keeps_place).offer(see_status),
            false,
        );
    }
    let was_accepted = entry.answered(Some(number), OfferState::Accepted);
    if let Some(ending) = endings::notice(visit).filter(|_| was_accepted) {
        return (ending, true);
    }
    let why = match entry.answered(Some(number), OfferState::Lapsed) {
        true => words.offer_not_claimed(),
        false if has_gone_to_another(visit, number) => words.offer_taken(),
        false => words.offer_unanswerable(),
    };
    let notice = visit.notice(words.offer_ended_heading()).say(why);
    (notice.say_any(keeps_place).offer(see_status), true)
}

fn is_shared(visit: &Visit, offer: &Offer) -> bool {
    offer.holder().is_some() || visit.list().also_asked(visit.entry().id).next().is_some()
}

fn has_gone_to_another(visit: &Visit, number: u32) -> bool {
    let (list, entry) = (visit.list(), visit.entry());
    let offer = entry.offer.as_ref().filter(|_| entry.answered(Some(number), OfferState::Withdrawn));
    let is_taken = |pool: &PoolId| list.counts(*pool).taken > Seats::NONE && list.available(*pool) == Some(Seats::NONE);
    list.settings().offer_to > 1 && offer.is_some_and(|offer| offer.pools.iter().any(is_taken))
}

/// The ways to say yes and no to an open offer.
pub(super) fn answers(visit: &Visit, entry: &Entry, number: u32) -> [Choice; 2] {
    let (head, links) = (visit.head(), &visit.site.links);
    let here = links.path(Purpose::Offer, head.id, entry);
    let accept = match links.activation_url(head, entry, number) {
        Some(url) => Choice::link(visit.words.get_started(), url),
        None => Choice::post(visit.words.accept(), format!("{here}/accept")),
    };
    [accept, Choice::link(visit.words.decline(), format!("{here}/decline"))]
}

/// What else there is to know of the seats before saying yes.
fn particulars(visit: &Visit) -> Vec<String> {
    let (list, entry) = (visit.list(), visit.entry());
    let specs = || entry.offered().iter().map(|pool| &list.pool(*pool).spec);
    let size = entry.ask.party_size;
    let seats = (size.0 > 1 && specs().any(|spec| spec.counts == Counts::Seats)).then(|| visit.words.offer_seats(size));
    let group = entry.group().map(|_| visit.words.offer_group());
    let described = specs().filter(|spec| !list.settings().discreet && spec.course.is_none());
    described
        .filter_map(|spec| Some(visit.words.own(list.settings(), spec.description.as_ref()?)))
        .chain(seats)
        .chain(group)
        .collect()
}

fn if_declined(visit: &Visit) -> Option<String> {
    let keeps_place = visit.list().settings().on_decline == OnDecline::KeepPlace;
    keeps_place.then(|| visit.words.offer_may_decline())
}

async fn respond(visit: &Visit, format: Format) -> Result<Response> {
    let (notice, is_gone) = page(visit, visit.link.offer);
    let notice = notice.concerning(visit.particulars().await?.applicant);
    match (is_gone, format) {
        (true, Format::Json) => Err(Problem::new(StatusCode::GONE, "offer_expired", ENGLISH.offer_gone())),
        (true, Format::Page) => Ok(notice.with_status(StatusCode::GONE)),
        (false, _) => Ok(visit.answer(format, || notice)),
    }
}

/// The offer's page
#[utoipa::path(get, path = "/offer/{token}", tag = "guests", responses(
    (status = 200, description = "The offer", content((Standing = "application/json"), ("text/html"))),
    (status = 410, description = "It has lapsed or was withdrawn")))]
async fn show_offer(State(site): State<Shared>, path: Path, format: Format, onlooker: Onlooker) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Offer, &path).await?;
    if format == Format::Page && visit.entry().open_offer(Some(visit.link.offer), visit.site.engine.now()).is_ok() {
        visit.see_offers(onlooker).await;
    }
    respond(&visit, format).await
}

async fn answer(
    site: Shared,
    path: Path,
    format: Format,
    key: Key,
    action: fn(Option<u32>) -> Action,
) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Offer, &path).await?;
    match visit.act(action(Some(visit.link.offer)), &key).await {
        Ok(()) => respond(&visit, format).await,
        Err(Error::Rejected(refused @ Rejection::Refused(_))) => {
            // Looked at again, since the offer may have lapsed on the way to the writer.
            let visit = Visit::follow(visit.site, Purpose::Offer, &path).await?;
            match (page(&visit, visit.link.offer), format) {
                ((_, true), _) => respond(&visit, format).await,
                ((notice, false), Format::Page) => Ok(notice.with_status(StatusCode::CONFLICT)),
                (_, Format::Json) => Err(refused.into()),
            }
        }
        Err(error) => Err(error.into()),
    }
}

/// Accept an offer
#[utoipa::path(post, path = "/offer/{token}/accept", tag = "guests", responses(
    (status = 200, description = "Accepted, now or before", content((Standing = "application/json"), ("text/html"))),
    (status = 410, description = "It has lapsed or was withdrawn")))]
async fn accept_offer(State(site): State<Shared>, path: Path, format: Format, key: Key) -> Result<Response> {
    answer(site, path, format, key, |offer| Action::Accept { offer }).await
}

/// The page that asks whether to decline
#[utoipa::path(get, path = "/offer/{token}/decline", tag = "guests", responses(
    (status = 200, description = "The page", content_type = "text/html"),
    (status = 410, description = "It has lapsed or was withdrawn")))]
async fn show_decline_page(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Offer, &path).await?;
    if visit.entry().open_offer(Some(visit.link.offer), visit.site.engine.now()).is_err() {
        return respond(&visit, Format::Page).await;
    }
    let (words, here) = (visit.words, visit.path(Purpose::Offer));
    let keeps_place = visit.list().settings().on_decline == OnDecline::KeepPlace;
    let notice = visit
        .notice(words.decline_heading())
        .concerning(visit.particulars().await?.applicant)
        .say_any(visit.booking())
        .say(if keeps_place { words.decline_keeps_place() } else { words.decline_ends_place() })
        .say_any(booking::kept(&visit).map(|_| words.booking_stands()))
        .say_any((visit.choices().len() > 1).then(|| words.other_choices_stand()))
        .offer(Choice::post(words.decline_yes(), format!("{here}/decline")))
        .offer(Choice::link(words.no_keep_it(), here));
    Ok(notice.into_response())
}

/// Decline an offer
#[utoipa::path(post, path = "/offer/{token}/decline", tag = "guests", responses(
    (status = 200, description = "Declined, now or before", content((Standing = "application/json"), ("text/html"))),
    (status = 410, description = "It has lapsed or was withdrawn")))]
async fn decline_offer(State(site): State<Shared>, path: Path, format: Format, key: Key) -> Result<Response> {
    answer(site, path, format, key, |offer| Action::Decline { offer }).await
}
