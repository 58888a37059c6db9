//! How one list's mail is getting on.

use seatline_app::records;
use seatline_app::records::Backlog;
use seatline_core::Time;
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_notify::retry_failed;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_backlog)).routes(routes!(retry_failed_messages))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Backlog)]
struct BacklogView {
    /// Counted as far as 100,000, like `failed`.
    pending: usize,
    failed: usize,
    oldest_pending_at: Option<Time>,
}

/// Show a list's backlog of mail
#[utoipa::path(get, path = "/api/v1/lists/{slug}/backlog", tag = "outbox",
    responses((status = 200, description = "The backlog", body = BacklogView)))]
async fn show_backlog(staff: Staff) -> Result<Json<BacklogView>> {
    let list = staff.list.head().id;
    let Backlog { pending, failed, since } = records::backlog(&staff.site.engine, list).await?;
    Ok(Json(BacklogView { pending, failed, oldest_pending_at: since }))
}

#[derive(Serialize, ToSchema)]
struct Retried {
    retried: usize,
}

/// Queue all of a list's failed messages again
#[utoipa::path(post, path = "/api/v1/lists/{slug}/backlog/retry", tag = "outbox",
    responses((status = 200, description = "How many were queued", body = Retried)))]
async fn retry_failed_messages(staff: Staff) -> Result<Json<Retried>> {
    Ok(Json(Retried { retried: retry_failed(&staff.site.engine, staff.actor, staff.list.head().id).await? }))
}
