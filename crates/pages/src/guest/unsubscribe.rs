//! Stopping and resuming optional mail. Neither touches a place in line.

use axum::extract::State;
use seatline_core::Action;
use seatline_engine::Purpose;
use seatline_http::body::Key;
use seatline_http::page::{Choice, Notice};
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_http::{Routes, Shared};
use utoipa_axum::routes;

use super::Visit;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_subscription, unsubscribe_guest)).routes(routes!(resubscribe_guest))
}

/// It does not link to the status page: mail providers fetch this address, and should not get the stronger key.
fn page(visit: &Visit) -> Notice {
    let here = visit.path(Purpose::Unsubscribe);
    let (words, terms) = (visit.words, visit.words.unsubscribe_terms(visit.head().preset));
    if visit.list().person(visit.entry().person).is_some_and(|person| person.unsubscribed) {
        let undo = Choice::post(words.resubscribe(), format!("{here}/undo")).quietly();
        visit.notice(words.unsubscribed_heading()).say(terms).offer(undo)
    } else {
        visit.notice(words.unsubscribe_heading()).say(terms).offer(Choice::post(words.unsubscribe(), here))
    }
}

async fn subscribe(site: Shared, path: Path, key: Key, subscribed: bool) -> Result<Notice> {
    let mut visit = Visit::follow(site, Purpose::Unsubscribe, &path).await?;
    visit.act(Action::Subscribe(subscribed), &key).await?;
    Ok(page(&visit))
}

/// The page with the unsubscribe button
#[utoipa::path(get, path = "/unsubscribe/{token}", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_subscription(State(site): State<Shared>, path: Path) -> Result<Notice> {
    Ok(page(&Visit::follow(site, Purpose::Unsubscribe, &path).await?))
}

/// Unsubscribe
///
/// This is the one-click address of RFC 8058: it needs no cookie, takes any body, and never redirects.
#[utoipa::path(post, path = "/unsubscribe/{token}", tag = "guests",
    responses((status = 200, description = "Unsubscribed, now or before", content_type = "text/html")))]
async fn unsubscribe_guest(State(site): State<Shared>, path: Path, key: Key) -> Result<Notice> {
    subscribe(site, path, key, false).await
}

/// Resume updates
#[utoipa::path(post, path = "/unsubscribe/{token}/undo", tag = "guests",
    responses((status = 200, description = "Subscribed", content_type = "text/html")))]
async fn resubscribe_guest(State(site): State<Shared>, path: Path, key: Key) -> Result<Notice> {
    subscribe(site, path, key, true).await
}
