//! Signing out, of this browser or of all of them.

use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use seatline_app::{Identity, people};
use seatline_core::{AccountChange, Rejection};
use seatline_engine::{Error, SignedIn};
use seatline_http::body::{Submitted, typed};
use seatline_http::origin::SameOrigin;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::Result;
use seatline_http::reader::Reader;
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, Site, reader};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{browser, paths, provider_session, session};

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
    let words = list.as_ref().map_or_else(|| Reader::current().any_words(), |list| reader::words(list.head()));
    let extent = match (&ended, everywhere) {
        (Ok(true), true) => words.signed_out_everywhere(),
        (Ok(false), true) => words.signed_out_already(),
        (Ok(_), false) => words.signed_out_here(),
        (Err(_), _) => words.signed_out_unrecorded(),
    };
    let notice = match &list {
        Some(list) => Notice::new(list.head(), words.signed_out_heading()),
        None => Notice::plain(words, words.signed_out_heading()),
    };
    let mut notice = notice.without_sign_out().say(format!("{extent} {}", words.courses_stay()));
    if site.provider.is_some() {
        // A link, because the content security policy lets no form lead to another site.
        let url = provider_session::sign_out_url(&site, &headers);
        notice = notice
            .say(words.sign_out_at_university())
            .offer_any(url.map(|url| Choice::link(words.sign_out_there_too(), url)));
    }
    let status = if ended.is_ok() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    let page = notice.offer(Choice::link(words.sign_in_again(), paths::sign_in(slug, None))).with_status(status);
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

async fn end(site: &Site, session: &SignedIn, everywhere: bool) -> Result<()> {
    let change = if everywhere { AccountChange::RevokeSignIns } else { AccountChange::SignOut(session.token) };
    let handle = site.engine.list_by_id(session.list.head().id).await?;
    match site
        .caller(Identity::Student(session), &handle, None)
        .run(people::change_account(session.person, change))
        .await
    {
        Ok(_) | Err(Error::Rejected(Rejection::NotFound(_))) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Where the page at `path` posts to sign out, if the browser is signed in to its list.
pub async fn way_out(site: &Site, path: &str, headers: &HeaderMap) -> Option<String> {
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
