//! Signing out, of this browser or of all of them.

use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use seatline_core::{AccountChange, Command, Rejection};
use seatline_engine::{Error, SignedIn};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{browser, paths, provider_session, session};
use crate::body::{Submitted, typed};
use crate::origin::SameOrigin;
use crate::page::{Choice, Notice};
use crate::problem::Result;
use crate::request::Path;
use crate::{Routes, Shared, Site};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(sign_out))
}

#[derive(Deserialize, ToSchema)]
struct SignOut {
    /// `1` also ends the student's sign-ins on every other device.
    everywhere: Option<String>,
}

/// Sign out
#[utoipa::path(post, path = "/l/{slug}/sign-out", tag = "sign-in",
    request_body(content = SignOut, content_type = "application/x-www-form-urlencoded"),
    responses((status = 200, description = "The page", content_type = "text/html"),
        (status = 503, description = "The cookie is removed, but the sign-out could not be stored")))]
async fn sign_out(
    State(site): State<Shared>,
    _: SameOrigin,
    path: Path,
    headers: HeaderMap,
    submitted: Submitted,
) -> Result<Response> {
    let slug = &path.first;
    let SignOut { everywhere } = typed(&submitted.fields)?;
    let everywhere = everywhere.as_deref() == Some("1");
    let list = match site.engine.list(slug).await {
        Err(error @ Error::Rejected(_)) => return Err(error.into()),
        handle => handle.ok().map(|handle| handle.state()),
    };
    // Leaving this browser must work even when nothing can be stored.
    let ended = end_all(&site, &headers, slug, everywhere).await;
    let extent = match (&ended, everywhere) {
        (Ok(true), true) => "You're signed out on every device.",
        (Ok(false), true) => "You were already signed out on this device. To sign out of the others, sign in first.",
        (Ok(_), false) => "You're signed out on this device.",
        (Err(_), _) => {
            "This browser is signed out, but we couldn't record that just now, so any copy of your sign-in still works. \
             To end them all, sign in later and choose “Sign out on every device”."
        }
    };
    let mut notice = Notice::new(list.as_ref().map(|list| list.head()), "Signed out")
        .without_sign_out()
        .say(format!("{extent} Your courses and your places in line stay as they are."));
    if site.provider.is_some() {
        // A link, because the content security policy lets no form lead to another site.
        let url = provider_session::sign_out_url(&site, &headers);
        notice = notice
            .say("On a shared computer, sign out of your university account too, since other sites use it.")
            .offer_any(url.map(|url| Choice::link("Sign out there too", url)));
    }
    let status = if ended.is_ok() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let page = notice.offer(Choice::link("Sign in again", paths::sign_in(slug, None))).with_status(status);
    let mut response =
        (browser::end(&site, slug), provider_session::abandon(&site, &paths::sign_out(slug)), page).into_response();
    for (other, _) in browser::all(&headers, slug).into_iter().filter(|(other, _)| other != slug) {
        let id_token = provider_session::forget(&site, &paths::sign_out(other));
        response = (browser::end(&site, other), id_token, response).into_response();
    }
    Ok((browser::note_signed_out(&site), response).into_response())
}

/// Ends the browser's session in every list, even if one of them fails. False if it had none in this list.
async fn end_all(site: &Site, headers: &HeaderMap, slug: &str, everywhere: bool) -> Result<bool> {
    let own = session::of_browser(site, headers, slug).await;
    let student = own.as_ref().ok().and_then(Option::as_ref).map(|session| session.student.id.clone());
    let mut ended = own.map(|own| own.is_some());
    for (slug, token) in browser::all(headers, slug) {
        let result = match session::of_token(site, token, slug).await {
            // On a shared computer, another list's session may be somebody else's.
            Ok(Some(session)) => end(site, &session, everywhere && student.as_ref() == Some(&session.student.id)).await,
            other => other.map(drop),
        };
        ended = result.and(ended);
    }
    ended
}

/// No rate limit applies, since nobody may be kept from signing out.
async fn end(site: &Site, session: &SignedIn, everywhere: bool) -> Result<()> {
    let change = if everywhere { AccountChange::RevokeSignIns } else { AccountChange::SignOut(session.token) };
    let request = session.request(Command::Account { person: session.person, change });
    match site.engine.list_by_id(session.list.head().id).await?.submit(request).await {
        Ok(_) | Err(Error::Rejected(Rejection::NotFound(_))) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Where the page at `path` posts to sign out, if the browser is signed in to its list.
pub(crate) async fn way_out(site: &Site, path: &str, headers: &HeaderMap) -> Option<String> {
    const LONGEST_WAIT: Duration = Duration::from_millis(250);
    let slug = path.strip_prefix("/l/")?.split('/').next()?;
    if let Some(token) = browser::overlooked(headers, slug) {
        let finish = async { end(site, &session::of_token(site, token, slug).await.ok()??, false).await.ok() };
        let _ = tokio::time::timeout(LONGEST_WAIT, finish).await;
    }
    let token = browser::token(headers, slug)?;
    // If there is no telling, the button does no harm.
    let checked = tokio::time::timeout(LONGEST_WAIT, session::of_token(site, token, slug)).await;
    (!matches!(checked, Ok(Ok(None)))).then(|| paths::sign_out(slug))
}
