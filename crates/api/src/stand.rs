//! What a host stand does, for a till or a tablet app of the restaurant's own.

use axum::response::Response;
use seatline_app::lists;
use seatline_core::{Action, Estimate, Invalid, Seats, Time};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Staff;
use super::entry_view::EntryView;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(close_line)).routes(routes!(estimate_wait))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AtTable {
    /// Any free pool that is large enough, whatever the entry `wants`. Left out, it is the one that suits best.
    pool: Option<String>,
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Call a waiting party to a table
///
/// To call whoever is next, see `POST /invites`.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/call", tag = "stand", request_body = Option<AtTable>,
    responses((status = 200, description = "The entry, now invited", body = EntryView)))]
pub(super) async fn call_entry(staff: Staff, Body(body, key): Body<AtTable>) -> Result<Response> {
    staff.act_telling(Action::Call { table: body.pool }, body.reason, body.notify, &key).await
}

/// Seat a party, whether or not it was called
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/seat", tag = "stand", request_body = Option<AtTable>,
    responses((status = 200, description = "The entry, now joined", body = EntryView)))]
pub(super) async fn seat_entry(staff: Staff, Body(body, key): Body<AtTable>) -> Result<Response> {
    staff.act_telling(Action::Seat { table: body.pool }, body.reason, body.notify, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ToTable {
    pool: String,
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Move a called or seated party to another table
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/move", tag = "stand", request_body = ToTable,
    responses((status = 200, description = "The entry", body = EntryView)))]
pub(super) async fn move_entry(staff: Staff, Body(body, key): Body<ToTable>) -> Result<Response> {
    staff.act_telling(Action::Move { table: body.pool }, body.reason, body.notify, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NoShow {
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// End the entry of a party that did not come
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/no-show", tag = "stand", request_body = Option<NoShow>,
    responses((status = 200, description = "The entry, now expired", body = EntryView)))]
pub(super) async fn mark_no_show(staff: Staff, Body(body, key): Body<NoShow>) -> Result<Response> {
    staff.act_telling(Action::NoShow, body.reason, body.notify, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Undo {
    /// The id of the event to undo. With it, a repeat is refused where it would otherwise undo the step before.
    event: Option<String>,
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Undo the last thing that staff did to an entry
///
/// That is adding, calling, seating, moving, finishing or cancelling it, or a no-show. Nobody is evicted, so it is
/// refused as `full` if the table has gone since.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/undo", tag = "stand", request_body = Option<Undo>,
    responses((status = 200, description = "The entry, as it was before", body = EntryView)))]
pub(super) async fn undo_slip(staff: Staff, Body(body, key): Body<Undo>) -> Result<Response> {
    let unknown = || Invalid::new("event", "is not the id of one of this list's events");
    let event = body.event.map(|id| staff.list.sequence_with_id(&id).ok_or_else(unknown));
    let action = staff.site.engine.undoing(&staff.list, staff.entry_id()?, event.transpose()?).await?;
    staff.act_telling(action, body.reason, body.notify, &key).await
}

#[derive(Serialize, ToSchema)]
struct Closed {
    /// When its next service begins. Null if it stays closed until `open` is set again.
    opens_at: Option<Time>,
}

/// Close the line now
///
/// Those who wait or hold an offer are expired and told, and those who are seated are finished.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/close", tag = "stand",
    responses((status = 200, description = "Closed", body = Closed)))]
async fn close_line(staff: Staff, key: Key) -> Result<Json<Closed>> {
    let list = staff.run(lists::close(), &key).await?.list;
    Ok(Json(Closed { opens_at: list.head().opening(staff.site.engine.now()).filter(|_| list.settings().open) }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Newcomer {
    party_size: u32,
}

#[derive(Serialize, ToSchema)]
struct Quote {
    position: Option<u32>,
    /// Null until enough parties like it have been served, and on a list without `host_stand`.
    estimate: Option<Estimate>,
}

/// Estimate the wait of a party that joined now
#[utoipa::path(get, path = "/api/v1/lists/{slug}/wait", tag = "stand", params(Newcomer),
    responses((status = 200, description = "Its position and its wait", body = Quote)))]
async fn estimate_wait(staff: Staff, Query(newcomer): Query<Newcomer>) -> Result<Json<Quote>> {
    let size = Seats(newcomer.party_size);
    let position = staff.list.position_of_next(&staff.list.ask(&[], None, size)?.into());
    staff.site.engine.learn_waits(&staff.handle).await;
    Ok(Json(Quote { position, estimate: position.and_then(|position| staff.handle.waits().estimate(size, position)) }))
}
