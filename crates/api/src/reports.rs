//! A list's figures, as JSON or CSV.

use axum::response::{IntoResponse, Response};
use seatline_core::Zone;
use seatline_engine::reports::{Figures, Question, Report};
use seatline_http::Routes;
use seatline_http::download::report_as_csv;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Staff;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_report))
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReportFormat {
    Json,
    Csv,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReportQuery {
    /// `day`, `week`, `month`, `source`, `campaign`, `utm_source`, `utm_medium`, `utm_term`, `utm_content`, `tier`,
    /// `pool`, `channel`, or `metadata.KEY` for a field of the list's form that is not sensitive.
    by: Option<String>,
    /// The first date, in the list's zone.
    #[param(format = Date)]
    from: Option<String>,
    /// The last date, in the list's zone.
    #[param(format = Date)]
    until: Option<String>,
    #[param(inline)]
    format: Option<ReportFormat>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Report)]
struct ReportView {
    #[serde(flatten)]
    total: Figures,
    time_zone: Zone,
    /// Empty without `by`. Dates and tiers are in order, and other groups have the most signups first.
    groups: Vec<GroupView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ReportGroup)]
struct GroupView {
    /// A period's first date, a pool's code, or the cohort's value. Null stands for those who have none.
    key: Option<String>,
    #[serde(flatten)]
    figures: Figures,
}

/// Show a list's figures
///
/// They count every write that was acknowledged before the request.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/report", tag = "lists", params(ReportQuery),
    responses((status = 200, description = "The report", content((ReportView = "application/json"), (String = "text/csv")))))]
async fn show_report(staff: Staff, Query(query): Query<ReportQuery>) -> Result<Response> {
    let question =
        Question::parse(staff.list.settings(), [&query.by, &query.from, &query.until].map(Option::as_deref))?;
    let report = staff.site.engine.report(&staff.handle, question.clone()).await?;
    if let Some(ReportFormat::Csv) = query.format {
        return Ok(report_as_csv(staff.list.head(), &question, &report));
    }
    let Report { time_zone, total, groups } = report;
    let groups = groups.into_iter().map(|group| GroupView { key: group.key, figures: group.figures }).collect();
    Ok(Json(ReportView { total, time_zone, groups }).into_response())
}
