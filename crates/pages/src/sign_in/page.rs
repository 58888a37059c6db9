//! The sign-in page, which offers whichever way in the site has.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::Object;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::Result;
use seatline_http::request::{Path, Query};
use seatline_http::{Routes, Shared, reader};
use utoipa_axum::routes;

use super::paths::{self, Onward};
use super::{Anyone, by_mail};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_sign_in))
}

/// The sign-in page
#[utoipa::path(get, path = "/l/{slug}/sign-in", tag = "sign-in", params(Onward),
    responses((status = 200, description = "The page", content_type = "text/html"), (status = 303, description = "Already signed in")))]
async fn show_sign_in(
    State(site): State<Shared>,
    path: Path,
    Query(onward): Query<Onward>,
    session: Option<Anyone>,
) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let head = list.head();
    let next = paths::within(&head.slug, onward.next.as_deref());
    let next = next.as_deref();
    if session.is_some() {
        return Ok(Redirect::to(&paths::destination(&head.slug, next)).into_response());
    }
    if site.provider.is_none() {
        return Ok(by_mail::form(StatusCode::OK, head, next, &Object::new(), &[]));
    }
    let words = reader::words(head);
    // A link, because the content security policy lets no form lead to another site.
    let notice = Notice::new(head, words.sign_in())
        .say(words.use_university_account())
        .say(words.stay_signed_in())
        .offer(Choice::link(words.continue_to_sign_in(), paths::provider(&head.slug, next, false)));
    let faculty = paths::faculty(&head.slug);
    let is_offered = list.has_faculty() && !next.is_some_and(|next| next.starts_with(&faculty));
    let for_faculty = Choice::link(words.sign_in_as_faculty(), paths::provider(&head.slug, Some(&faculty), false));
    Ok(notice.offer_any(is_offered.then(|| for_faculty.quietly())).into_response())
}
