//! Entries as CSV: the whole list, a row for each student and section, or one class.

mod columns;

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use seatline_core::{Invalid, List, Status};
use seatline_engine::{Engine, EntryPages, Selection};
use seatline_tables::Csv;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use self::columns::{BY_ENTRY, BY_SECTION, EntryRow, SectionRow};
use super::access::Staff;
use crate::Routes;
use crate::problem::{Problem, Result};
use crate::request::Query;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(export_entries)).routes(routes!(export_roster))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportFilter {
    /// The code of a pool. The pools within it count too.
    pub pool: Option<String>,
    pub status: Option<Status>,
    /// A row for each student and section, of live entries unless `status` says otherwise.
    #[serde(default)]
    pub by_section: bool,
}

/// A CSV file, a page of rows at a time.
pub struct Export {
    pages: EntryPages,
    by_section: bool,
    /// The first page, until it is taken.
    header: Option<Csv>,
}

impl Export {
    pub fn new(engine: &Engine, list: Arc<List>, filter: &ExportFilter) -> Result<Self, Invalid> {
        let ExportFilter { ref pool, status, by_section } = *filter;
        let find =
            |code: &String| list.pool_by_code(code).ok_or_else(|| Invalid::new("pool", "is not a pool of this list"));
        let is_wanted = |other: &Status| status.map_or(other.is_live() || !by_section, |status| status == *other);
        let selection = Selection {
            statuses: Status::ALL.iter().copied().filter(is_wanted).collect(),
            pool: pool.as_ref().map(find).transpose()?.map(|pool| pool.id),
            line_last: by_section || status == Some(Status::Waiting),
        };
        let mut header = Csv::default();
        match by_section {
            true => header.row(BY_SECTION.iter().map(|(name, _)| name)),
            false => header.row(BY_ENTRY.iter().map(|(name, _)| name)),
        }
        Ok(Self { pages: engine.entry_pages(list, selection), by_section, header: Some(header) })
    }

    pub async fn next_page(&mut self) -> seatline_engine::Result<Option<String>> {
        if let Some(header) = self.header.take() {
            return Ok(Some(header.into_text()));
        }
        let Some(page) = self.pages.next().await? else { return Ok(None) };
        let (list, mut csv) = (self.pages.list(), Csv::default());
        for described in &page {
            let row = EntryRow::new(list, described);
            if !self.by_section {
                csv.row(BY_ENTRY.iter().map(|(_, cell)| cell(&row)));
                continue;
            }
            for pool in row.sections().iter().filter(|pool| self.pages.selection().covers(list, **pool)) {
                let row = SectionRow { of: &row, spec: &list.pool(*pool).spec };
                csv.row(BY_SECTION.iter().map(|(_, cell)| cell(&row)));
            }
        }
        Ok(Some(csv.into_text()))
    }

    /// A failure part way breaks off the response, so that a client cannot take what it got for the whole.
    fn into_download(self, name: &str) -> Response {
        let pages = stream::try_unfold(self, |mut export| async move {
            let page = export.next_page().await.map_err(io::Error::other)?;
            io::Result::Ok(page.map(|page| (page, export)))
        });
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let headers = [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")),
        ];
        (headers, Body::from_stream(pages)).into_response()
    }
}

/// Export entries as CSV
///
/// The columns are named as in an entry's JSON. No cell can run as a formula in a spreadsheet.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/export", tag = "entries", params(ExportFilter),
    responses((status = 200, description = "The entries", body = String, content_type = "text/csv")))]
async fn export_entries(staff: Staff, Query(filter): Query<ExportFilter>) -> Result<Response> {
    Ok(Export::new(&staff.site.engine, staff.list.clone(), &filter)?.into_download(&staff.list.head().slug))
}

/// Export a class roster as CSV
///
/// Those who hold a seat, and then the line in order.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}/roster", tag = "pools",
    responses((status = 200, description = "The roster", body = String, content_type = "text/csv")))]
async fn export_roster(staff: Staff) -> Result<Response> {
    staff.list.pool_by_code(&staff.item).ok_or_else(|| Problem::not_found("pool"))?;
    let filter = ExportFilter { pool: Some(staff.item.clone()), status: None, by_section: true };
    let name = format!("{}-{}", staff.list.head().slug, staff.item);
    Ok(Export::new(&staff.site.engine, staff.list.clone(), &filter)?.into_download(&name))
}
