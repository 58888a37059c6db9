//! Who is next for a pool.

use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use seatline_core::{Entry, Seats, WaitReason, limit};
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::entry_view::{EntryView, Fetched};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_next))
}

#[derive(Serialize, ToSchema)]
struct UpNext<'a> {
    /// An entry, or the members of a group. Empty before a draw, or if no opening would suit anyone in line.
    next: Vec<EntryView<'a>>,
    /// How many more seats must open first. With 0, only a pause or the wait for an invite holds them up.
    seats_needed: Option<Seats>,
    /// The first 100 of those who stand ahead.
    passed_over: Vec<PassedOver>,
    total_passed_over: usize,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PassedOver {
    pub entry: String,
    pub reason: WaitReason,
}

/// Show who is next for a pool, and who would be passed over
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}/next", tag = "pools",
    responses((status = 200, description = "Who would be served first as seats open", body = UpNext)))]
async fn show_next(staff: Staff) -> Result<Response> {
    let list = &*staff.list;
    let pool = list.pool_by_code(&staff.item).ok_or_else(|| Problem::not_found("pool"))?;
    let prospect = list.up_next(pool.id, limit::ITEMS);
    let view = |(entry, reason): (Arc<Entry>, _)| PassedOver { entry: list.entry_id(entry.id).to_string(), reason };
    let fetched = Fetched::about(&staff, list, &prospect.next).await?;
    let up_next = UpNext {
        seats_needed: (!prospect.next.is_empty()).then_some(prospect.seats_needed),
        next: prospect.next.iter().map(|entry| fetched.view(&staff, list, entry)).collect(),
        passed_over: prospect.passed_over.into_iter().map(view).collect(),
        total_passed_over: prospect.total_passed_over,
    };
    Ok(Json(up_next).into_response())
}
