//! Signing staff in through the same provider and callback as students. It admits only those who have an account.

use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use seatline_core::Email;

use super::attempt::Attempt;
use super::by_provider::{Arrival, Setback, identify, provider, send_off};
use super::oidc::{Provider, Wanted};
use crate::page::{Choice, Notice};
use crate::problem::Result;
use crate::{Site, console};

pub(crate) const START: &str = "/staff/sign-in/provider";
/// No list can have this slug.
pub(super) const IN_PLACE_OF_SLUG: &str = "~staff";

pub(crate) async fn depart(site: &Site, next: Option<String>, afresh: bool, headers: &HeaderMap) -> Result<Response> {
    let attempt = Attempt::new(IN_PLACE_OF_SLUG, next, site.engine.now());
    Ok(send_off(site, provider(site)?, Wanted::Email, &attempt, afresh, headers).await.unwrap_or_else(page))
}

pub(super) async fn arrive(
    site: &Site,
    provider: &Provider,
    arrival: &Arrival,
    headers: &HeaderMap,
) -> Result<Response> {
    let state = arrival.state.as_deref().unwrap_or_default();
    let Some(attempt) = Attempt::resume(&site.links, headers, state, site.engine.now()) else {
        return Ok(page(Setback::Lapsed));
    };
    let response = match identify(site, provider, Wanted::Email, &attempt, arrival).await {
        Ok(address) => match admit(site, &address, attempt.next.as_deref()).await? {
            Some(welcome) => welcome,
            None => page(Setback::NotOnRoster(address)),
        },
        Err(setback) => page(setback),
    };
    Ok((attempt.forget(&site.links), response).into_response())
}

async fn admit(site: &Site, address: &str, next: Option<&str>) -> Result<Option<Response>> {
    let Ok(email) = address.parse::<Email>() else { return Ok(None) };
    let session = site.engine.sign_in_vouched(email.clone(), "with single sign-on").await?;
    Ok(session.map(|session| console::enter(site, &email, &session, next)))
}

fn page(setback: Setback) -> Response {
    let (status, why) = match setback {
        Setback::Lapsed => (
            StatusCode::BAD_REQUEST,
            "That sign-in took too long, was already used, or began in another browser.".into(),
        ),
        Setback::Declined => (StatusCode::FORBIDDEN, "The sign-in was cancelled, or was not allowed.".into()),
        Setback::Unavailable => (StatusCode::BAD_GATEWAY, "The sign-in provider cannot be reached right now.".into()),
        Setback::Refused(fault) => (StatusCode::FORBIDDEN, format!("The provider's ID token {fault}.")),
        Setback::NotOnRoster(address) => {
            (StatusCode::FORBIDDEN, format!("{address} has no staff account here. Ask an owner to add it."))
        }
    };
    Notice::new(None, "You're not signed in")
        .say(why)
        .offer(Choice::link("Try again", format!("{START}?afresh=true")))
        .offer(Choice::link("Use a password", "/staff/sign-in").quietly())
        .with_status(status)
}
