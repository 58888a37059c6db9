//! Downloading a list as CSV or XLSX.

use axum::response::Response;
use seatline_app::export::{Export, ExportFilter};
use seatline_core::Role;
use seatline_http::Routes;
use seatline_http::download::Download;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use utoipa_axum::routes;

use super::access::Staff;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(export_entries)).routes(routes!(export_roster))
}

/// Export entries, the catalog or the roster as CSV or XLSX
///
/// The columns are named as in the JSON. No cell can run as a formula in a spreadsheet.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/export", tag = "entries", params(ExportFilter),
    responses((status = 200, description = "The entries", body = String, content_type = "text/csv")))]
async fn export_entries(staff: Staff, Query(filter): Query<ExportFilter>) -> Result<Response> {
    if filter.sensitive && staff.role() < Role::Manager {
        return Err(Problem::forbidden("A read-only API key is not shown sensitive answers."));
    }
    let export = Export::start(&staff.site.engine, &staff.handle, staff.list.clone(), staff.actor, &filter).await?;
    Ok(export.into_download(&filter.file_name(&staff.list.head().slug)))
}

/// Export a class roster as CSV
///
/// Those who hold a seat, and then the line in order.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}/roster", tag = "pools",
    responses((status = 200, description = "The roster", body = String, content_type = "text/csv")))]
async fn export_roster(staff: Staff) -> Result<Response> {
    staff.list.pool_by_code(&staff.item).ok_or_else(|| Problem::not_found("pool"))?;
    let filter = ExportFilter::of_class(&staff.item);
    let name = filter.file_name(&staff.list.head().slug);
    Ok(Export::start(&staff.site.engine, &staff.handle, staff.list.clone(), staff.actor, &filter)
        .await?
        .into_download(&name))
}
