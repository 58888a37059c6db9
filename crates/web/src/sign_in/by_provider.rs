//! Signing in through the provider: there, and back again.

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::{Head, List};
use seatline_engine::Links;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::attempt::Attempt;
use super::oidc::{Error, Fault, Identity, Provider, Wanted};
use super::{browser, for_staff, paths, provider_session, session};
use crate::page::{Choice, Notice};
use crate::problem::{Problem, Result};
use crate::reader;
use crate::request::{Path, Query};
use crate::{Routes, Shared, Site};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(go_to_provider)).routes(routes!(return_from_provider))
}

pub(super) fn provider(site: &Site) -> Result<&Provider> {
    site.provider.as_ref().ok_or_else(|| Problem::not_found("sign-in provider"))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Departure {
    /// Where to go once signed in.
    next: Option<String>,
    /// Have the provider ask who they are, even if it already knows.
    afresh: Option<bool>,
}

/// Go to the provider to sign in
#[utoipa::path(get, path = "/l/{slug}/sign-in/provider", tag = "sign-in", params(Departure),
    responses((status = 303, description = "To the provider")))]
async fn go_to_provider(
    State(site): State<Shared>,
    path: Path,
    Query(departure): Query<Departure>,
    headers: HeaderMap,
) -> Result<Response> {
    let provider = provider(&site)?;
    let list = site.engine.list(&path.first).await?.state();
    let head = list.head();
    let next = paths::within(&head.slug, departure.next.as_deref());
    let afresh = departure.afresh.unwrap_or(false) || provider_session::is_abandoned(&site.links, &headers);
    let attempt = Attempt::new(&head.slug, next, afresh, site.engine.now());
    let sent = send_off(&site, provider, Wanted::RosterId, &attempt, &headers).await;
    Ok(sent.unwrap_or_else(|failure| failure.page(head, attempt.next.as_deref())))
}

/// Redirects to the provider, and has the browser keep the attempt meanwhile.
pub(super) async fn send_off(
    site: &Site,
    provider: &Provider,
    wanted: Wanted,
    attempt: &Attempt,
    headers: &HeaderMap,
) -> Result<Response, SignInError> {
    let links = &site.links;
    let url = provider.authorization_url(wanted, &attempt.challenge, &links.absolute(paths::CALLBACK)).await?;
    Ok((Attempt::make_room(links, headers), attempt.keep(links), Redirect::to(url.as_str())).into_response())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Arrival {
    pub state: Option<String>,
    code: Option<String>,
    iss: Option<String>,
    error: Option<String>,
}

/// Come back from the provider
///
/// This is the redirect URI to register with it.
#[utoipa::path(get, path = "/sign-in/callback", tag = "sign-in", params(Arrival),
    responses((status = 303, description = "Signed in")))]
async fn return_from_provider(
    State(site): State<Shared>,
    Query(arrival): Query<Arrival>,
    headers: HeaderMap,
) -> Result<Response> {
    let provider = provider(&site)?;
    let state = arrival.state.as_deref().unwrap_or_default();
    let slug = Attempt::slug_in(state)
        .ok_or_else(|| Problem::malformed("This address only finishes a sign-in. Start from your enrollment page."))?;
    if slug == for_staff::IN_PLACE_OF_SLUG {
        return for_staff::arrive(&site, provider, &arrival, &headers).await;
    }
    // Read before the code is spent, so that a busy database leaves a page that can be reloaded.
    let list = site.engine.fresh(&site.engine.list(slug).await?).await?;
    let Some(attempt) = Attempt::resume(&site.links, &headers, state, site.engine.now()) else {
        return Ok(SignInError::Lapsed.page(list.head(), None));
    };
    let outcome = admit(&site, provider, &list, &attempt, &arrival, &headers).await;
    let response = outcome.unwrap_or_else(|failure| failure.page(list.head(), attempt.next.as_deref()));
    Ok((attempt.forget(&site.links), response).into_response())
}

async fn admit(
    site: &Site,
    provider: &Provider,
    list: &List,
    attempt: &Attempt,
    arrival: &Arrival,
    headers: &HeaderMap,
) -> Result<Response, SignInError> {
    let Identity { id, id_token } = identify(site, provider, Wanted::RosterId, attempt, arrival).await?;
    let person = list.current_student(&id).ok_or(SignInError::NotOnRoster(id))?;
    session::note_language(site, list, person.id).await;
    let destination = paths::destination(&list.head().slug, attempt.next.as_deref());
    let sign_out = paths::sign_out(&list.head().slug);
    let at_provider = provider_session::begin(&site.links, headers, &id_token, &sign_out, Links::SIGN_IN);
    Ok((browser::begin(site, list.head(), person), at_provider, Redirect::to(&destination)).into_response())
}

pub(super) async fn identify(
    site: &Site,
    provider: &Provider,
    wanted: Wanted,
    attempt: &Attempt,
    arrival: &Arrival,
) -> Result<Identity, SignInError> {
    if arrival.iss.as_ref().is_some_and(|issuer| !provider.is_issuer(issuer)) {
        return Err(Error::from(Fault::Issuer).into());
    }
    let code = match (&arrival.code, arrival.error.as_deref()) {
        (Some(code), None) => code,
        (_, None | Some("access_denied")) => return Err(SignInError::Declined),
        (_, Some(error)) => {
            // Anyone can write this parameter, and it is on its way to the log.
            let error: String = error.escape_debug().take(64).collect();
            return Err(Error::Unavailable(format!("the provider sent back {error}")).into());
        }
    };
    let callback = site.links.absolute(paths::CALLBACK);
    Ok(provider.redeem(wanted, code, &attempt.challenge, &callback, site.engine.now()).await?)
}

/// Why someone is not signed in after all.
pub(super) enum SignInError {
    Lapsed,
    Declined,
    Unavailable,
    Refused(Fault),
    NotOnRoster(String),
}

impl From<Error> for SignInError {
    fn from(error: Error) -> Self {
        error.log();
        match error {
            Error::Unavailable(_) => Self::Unavailable,
            Error::SpentCode => Self::Lapsed,
            Error::Refused(fault) => Self::Refused(fault),
        }
    }
}

impl SignInError {
    fn page(self, head: &Head, next: Option<&str>) -> Response {
        let words = reader::words(head);
        let notice = |heading, sentence| Notice::new(head, heading).say(sentence);
        let again = |label, afresh| Choice::link(label, paths::provider(&head.slug, next, afresh));
        match self {
            Self::Lapsed => notice(words.sign_in_lapsed_heading(), words.sign_in_lapsed())
                .say(words.allow_cookies())
                .offer(again(words.try_again(), false))
                .with_status(StatusCode::BAD_REQUEST),
            Self::Declined => notice(words.sign_in_declined_heading(), words.sign_in_declined())
                .offer(again(words.try_again(), false))
                .with_status(StatusCode::FORBIDDEN),
            Self::Unavailable => notice(words.sign_in_unavailable_heading(), words.sign_in_unavailable())
                .offer(again(words.try_again(), false))
                .with_status(StatusCode::BAD_GATEWAY),
            Self::Refused(Fault::NotAskedAgain) => notice(words.not_asked_heading(), words.not_asked())
                .say(words.not_asked_remedy())
                .offer(again(words.try_again(), true))
                .with_status(StatusCode::FORBIDDEN),
            Self::Refused(fault) => {
                notice(words.sign_in_refused_heading(), words.sign_in_refused(Error::Refused(fault).to_string()))
                    .offer(again(words.try_again(), false))
                    .with_status(StatusCode::FORBIDDEN)
            }
            Self::NotOnRoster(id) => notice(words.not_on_roster_heading(), words.not_on_roster(id, &head.name))
                .say(words.not_on_roster_remedy())
                .offer(again(words.use_another_account(), true))
                .with_status(StatusCode::FORBIDDEN),
        }
    }
}
