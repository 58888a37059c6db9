//! The one address to which the OpenID provider sends back both students and staff.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use seatline_http::single_sign_on::attempt::Attempt;
use seatline_http::single_sign_on::{Arrival, provider};
use seatline_http::{Routes, Shared};
use utoipa_axum::routes;

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(return_from_provider))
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
    if slug == seatline_console::IN_PLACE_OF_SLUG {
        return seatline_console::arrive(&site, provider, &arrival, &headers).await;
    }
    seatline_pages::arrive(&site, provider, slug, &arrival, &headers).await
}
