//! Entries as CSV or XLSX: the whole list, a row for each student and section, or one class.

mod columns;
mod file;

use std::io;
use std::sync::Arc;

use axum::body::Body;
use axum::response::Response;
use futures_util::stream;
use seatline_core::{Actor, CustomField, Invalid, List, Role, Status};
use seatline_engine::{Described, Engine, EntryPages, ListHandle, Selection};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use self::columns::{BY_ENTRY, BY_SECTION, EntryRow, NUMERIC, SectionRow};
pub use self::file::ExportFormat;
use self::file::File;
use super::access::Staff;
use crate::Routes;
use crate::download::attachment;
use crate::problem::{Problem, Result};
use crate::request::Query;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(export_entries)).routes(routes!(export_roster))
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportFilter {
    /// The code of a pool. The pools within it count too.
    pub pool: Option<String>,
    pub status: Option<Status>,
    /// A row for each student and section, of live entries unless `status` says otherwise.
    #[serde(default)]
    pub by_section: bool,
    #[serde(default)]
    #[param(inline)]
    pub format: ExportFormat,
    /// Includes the answers to questions that are marked sensitive.
    #[serde(default)]
    pub sensitive: bool,
}

/// A file, a piece at a time.
pub struct Export {
    pages: EntryPages,
    by_section: bool,
    /// Whose view of the answers it has.
    role: Role,
    /// Those that have a column of their own.
    questions: Vec<CustomField>,
    format: ExportFormat,
    file: File,
}

impl Export {
    /// Puts the export on the record before any of it is given.
    pub async fn start(
        engine: &Engine,
        handle: &ListHandle,
        list: Arc<List>,
        actor: Actor,
        filter: &ExportFilter,
    ) -> seatline_engine::Result<Self> {
        let ExportFilter { ref pool, status, by_section, format, sensitive } = *filter;
        let find =
            |code: &String| list.pool_by_code(code).ok_or_else(|| Invalid::new("pool", "is not a pool of this list"));
        let is_wanted = |other: &Status| status.map_or(other.is_live() || !by_section, |status| status == *other);
        let selection = Selection {
            statuses: Status::ALL.iter().copied().filter(is_wanted).collect(),
            pool: pool.as_ref().map(find).transpose()?.map(|pool| pool.id),
            line_last: by_section || status == Some(Status::Waiting),
        };
        let role = if sensitive { Role::Owner } else { Role::Viewer };
        let questions: Vec<_> =
            list.settings().fields.iter().filter(|field| field.is_shown_to(role)).cloned().collect();
        let column = |name: &str| (name.to_owned(), NUMERIC.contains(&name));
        let columns = match by_section {
            true => BY_SECTION.iter().map(|(name, _)| column(name)).collect(),
            false => BY_ENTRY.iter().map(|(name, _)| column(name)).chain(columns::answer_names(&questions)).collect(),
        };
        let file =
            File::new(format, columns).map_err(|error| seatline_engine::Error::Unavailable(error.to_string()))?;

        let (now, id, what) = (engine.now(), list.head().id, filter.in_words());
        engine.write(move |tx| tx.record_action(now, actor, Some(id), &what)).await?;
        // Sorting a million entries into line order would stall an async thread.
        let (own, handle) = (engine.clone(), handle.clone());
        let pages = engine.with_store(move |_| own.entry_pages(handle, list, selection)).await?;
        Ok(Self { pages, by_section, role, questions, format, file })
    }

    /// `None` after the last. A piece before that may be empty.
    pub async fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let page = self.pages.next().await.map_err(io::Error::other)?;
        let rows = page.map(|page| page.iter().flat_map(|(list, described)| self.rows(list, described)).collect());
        self.file.advance(rows).await
    }

    fn rows(&self, list: &List, described: &Described) -> Vec<Vec<String>> {
        let row = EntryRow::new(list, described, self.role);
        if !self.by_section {
            return vec![BY_ENTRY.iter().map(|(_, cell)| cell(&row)).chain(row.answers(&self.questions)).collect()];
        }
        let sections = described.entry.pools().iter().filter(|pool| self.pages.selection().covers(list, **pool));
        let sections = sections.map(|pool| SectionRow { of: &row, spec: &list.pool(*pool).spec });
        sections.map(|row| BY_SECTION.iter().map(|(_, cell)| cell(&row)).collect()).collect()
    }

    /// A failure part way breaks off the response, so that a client cannot take what it got for the whole.
    pub(crate) fn into_download(self, name: &str) -> Response {
        let format = self.format;
        let pieces = stream::try_unfold(self, |mut export| async move {
            io::Result::Ok(export.next_bytes().await?.map(|bytes| (bytes, export)))
        });
        attachment(name, format.as_str(), format.content_type(), Body::from_stream(pieces))
    }
}

impl ExportFilter {
    fn in_words(&self) -> String {
        let status = self.status.map(|status| format!("{status} ")).unwrap_or_default();
        let pool = self.pool.as_ref().map(|pool| format!(" of {pool}")).unwrap_or_default();
        let sensitive = if self.sensitive { ", with sensitive answers" } else { "" };
        format!("Exported the {status}entries{pool} as {}{sensitive}", self.format.as_str().to_uppercase())
    }
}

/// Export entries as CSV or XLSX
///
/// The columns are named as in an entry's JSON. No cell can run as a formula in a spreadsheet.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/export", tag = "entries", params(ExportFilter),
    responses((status = 200, description = "The entries", body = String, content_type = "text/csv")))]
async fn export_entries(staff: Staff, Query(filter): Query<ExportFilter>) -> Result<Response> {
    if filter.sensitive && staff.role() < Role::Manager {
        return Err(Problem::forbidden("A read-only API key is not shown sensitive answers."));
    }
    let export = Export::start(&staff.site.engine, &staff.handle, staff.list.clone(), staff.actor, &filter).await?;
    Ok(export.into_download(&staff.list.head().slug))
}

/// Export a class roster as CSV
///
/// Those who hold a seat, and then the line in order.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}/roster", tag = "pools",
    responses((status = 200, description = "The roster", body = String, content_type = "text/csv")))]
async fn export_roster(staff: Staff) -> Result<Response> {
    staff.list.pool_by_code(&staff.item).ok_or_else(|| Problem::not_found("pool"))?;
    let filter = ExportFilter { pool: Some(staff.item.clone()), by_section: true, ..ExportFilter::default() };
    let name = format!("{}-{}", staff.list.head().slug, staff.item);
    Ok(Export::start(&staff.site.engine, &staff.handle, staff.list.clone(), staff.actor, &filter)
        .await?
        .into_download(&name))
}
