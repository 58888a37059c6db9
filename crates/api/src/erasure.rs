//! Erasing an entry, or a person with all of theirs.

use axum::response::Response;
use seatline_core::Action;
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::entry_view::EntryView;
use super::ids;
use super::people::{self, PersonView};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(erase_person))
}

pub(super) fn entry_route() -> Routes {
    Routes::new().routes(routes!(erase_entry))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Erasure {
    /// Taken as for any other action, but not kept, since it might name the person.
    reason: Option<String>,
}

/// Erase an entry's personal data
///
/// A live entry is cancelled first. Its referral is taken back and its links stop working. The person's contact goes
/// once none of their entries keeps it, unless they are on the roster. This cannot be undone.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/erase", tag = "entries", request_body = Option<Erasure>,
    responses((status = 200, description = "The entry, without personal data", body = EntryView)))]
async fn erase_entry(staff: Staff, Body(body, key): Body<Erasure>) -> Result<Response> {
    staff.act(Action::Erase, body.reason, &key).await
}

/// Erase a person
///
/// Erases each of their entries, and takes them off the roster. This cannot be undone.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/people/{id}/erase", tag = "people", request_body = Option<Erasure>,
    responses((status = 200, description = "The person, without personal data", body = PersonView)))]
async fn erase_person(staff: Staff, Body(_, key): Body<Erasure>) -> Result<Json<PersonView>> {
    let person = ids::person(&staff.list, &staff.item).ok_or_else(|| Problem::not_found("person"))?.id;
    let list = staff.caller(&key).erase_person(person).await?;
    Ok(Json(people::view(&staff, &list, person).await.map_err(Problem::after_commit)?))
}
