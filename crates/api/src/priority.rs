//! Verifying claims to priority.

use axum::response::Response;
use seatline_core::Action;
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::problem::Result;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::entry_view::EntryView;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(review_priority))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PriorityReview {
    /// One of the list's `tiers` must have it.
    priority_reason: String,
    /// True, unless given.
    priority_verified: Option<bool>,
    /// Goes on the record with the change.
    reason: Option<String>,
}

/// Verify or reject a claim to priority
///
/// It applies to every choice of the person's application. A verified claim puts them in its tier, and rejecting one
/// takes that back.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/priority", tag = "entries", request_body = PriorityReview,
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn review_priority(staff: Staff, Body(body, key): Body<PriorityReview>) -> Result<Response> {
    let action =
        Action::ReviewPriority { reason: body.priority_reason, is_verified: body.priority_verified.unwrap_or(true) };
    staff.act(action, body.reason, &key).await
}
