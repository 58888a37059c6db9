//! A list as CSV or XLSX: its entries, a row for each student and section, one class, its catalog or its roster.

mod columns;
mod file;

use std::io;
use std::sync::Arc;

use seatline_core::{Actor, CustomField, Invalid, List, PoolId, Role, Status};
use seatline_engine::{Described, Engine, EntryPages, ListHandle, Selection};
use seatline_tables::{catalog_rows, roster_rows};
use serde::Deserialize;
use utoipa::IntoParams;

use self::columns::{BY_ENTRY, BY_SECTION, EntryRow, NUMERIC, SectionColumn, SectionRow};
pub use self::file::ExportFormat;
use self::file::File;
use crate::import::ImportKind;

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportFilter {
    /// `entries` unless given. A `catalog` and `people` import back unchanged, and take only `format`.
    pub kind: Option<ImportKind>,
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
    rows: Rows,
    format: ExportFormat,
    file: File,
}

enum Rows {
    Entries(EntryRows),
    /// A catalog and a roster are in memory anyway.
    Whole(Option<Vec<Vec<String>>>),
}

struct EntryRows {
    pages: EntryPages,
    /// The columns, if there is a row for each student and section.
    by_section: Option<Vec<SectionColumn>>,
    /// Whose view of the answers it has.
    role: Role,
    /// Those that have a column of their own.
    questions: Vec<CustomField>,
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
        let (id, format) = (list.head().id, filter.format);
        let (columns, rows) = match filter.kind.unwrap_or_default() {
            ImportKind::Entries => EntryRows::start(engine, handle, list, actor, filter).await?,
            _ if filter.pool.is_some() || filter.status.is_some() || filter.by_section || filter.sensitive => {
                return Err(Invalid::new(
                    "kind",
                    "must be entries to choose a pool, a status, sections or sensitive answers",
                )
                .into());
            }
            kind => tokio::task::spawn_blocking(move || whole(&list, kind)).await?,
        };
        let file =
            File::new(format, columns).map_err(|error| seatline_engine::Error::Unavailable(error.to_string()))?;
        let (now, what) = (engine.now(), filter.in_words());
        engine.write(move |tx| tx.history().record_action(now, actor, Some(id), &what)).await?;
        Ok(Self { rows, format, file })
    }

    pub(crate) async fn for_instructor(
        engine: &Engine,
        handle: &ListHandle,
        actor: Actor,
        pool: PoolId,
    ) -> seatline_engine::Result<Self> {
        let list = handle.state();
        let filter = ExportFilter::of_class(&list.pool(pool).spec.code);
        Self::start(engine, handle, list, actor, &filter).await
    }

    pub fn format(&self) -> ExportFormat {
        self.format
    }

    /// `None` after the last. A piece before that may be empty.
    pub async fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let rows = match &mut self.rows {
            Rows::Entries(entries) => entries.next().await?,
            Rows::Whole(rows) => rows.take(),
        };
        self.file.advance(rows).await
    }
}

/// Students who have been withdrawn are no longer on the roster.
fn whole(list: &List, kind: ImportKind) -> (Vec<(String, bool)>, Rows) {
    let students = list.people().filter_map(|person| person.student.as_deref()).filter(|it| !it.account.withdrawn);
    let (names, rows) = match kind {
        ImportKind::Catalog => catalog_rows(&Vec::from_iter(list.pools().map(|pool| &pool.spec))),
        _ => roster_rows(&Vec::from_iter(students)),
    };
    (names.into_iter().map(|name| (name, false)).collect(), Rows::Whole(Some(rows)))
}

impl EntryRows {
    /// With the columns, and whether each is numeric.
    async fn start(
        engine: &Engine,
        handle: &ListHandle,
        list: Arc<List>,
        actor: Actor,
        filter: &ExportFilter,
    ) -> seatline_engine::Result<(Vec<(String, bool)>, Rows)> {
        let ExportFilter { ref pool, status, by_section, sensitive, .. } = *filter;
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
        // What a swap would give up is another section, and so no business of an instructor's.
        let is_shown = |(name, _): &SectionColumn| actor.is_staff() || *name != "gives_up";
        let by_section = by_section.then(|| Vec::from_iter(BY_SECTION.iter().copied().filter(is_shown)));
        let columns = match &by_section {
            Some(columns) => columns.iter().map(|(name, _)| column(name)).collect(),
            None => BY_ENTRY.iter().map(|(name, _)| column(name)).chain(columns::answer_names(&questions)).collect(),
        };
        // Sorting a million entries into line order would stall an async thread.
        let (own, handle) = (engine.clone(), handle.clone());
        let pages = engine.with_store(move |_| own.entry_pages(handle, list, selection)).await?;
        Ok((columns, Rows::Entries(Self { pages, by_section, role, questions })))
    }

    async fn next(&mut self) -> io::Result<Option<Vec<Vec<String>>>> {
        let page = self.pages.next().await.map_err(io::Error::other)?;
        Ok(page.map(|page| page.iter().flat_map(|(list, described)| self.rows(list, described)).collect()))
    }

    fn rows(&self, list: &List, described: &Described) -> Vec<Vec<String>> {
        let row = EntryRow::new(list, described, self.role);
        let Some(columns) = &self.by_section else {
            return vec![BY_ENTRY.iter().map(|(_, cell)| cell(&row)).chain(row.answers(&self.questions)).collect()];
        };
        let (entry, selection) = (&described.entry, self.pages.selection());
        let is_double = |pool: PoolId| selection.pool.is_some() && list.is_double(pool, entry.id);
        let sections = entry.pools().iter().filter(|pool| selection.covers(list, **pool) && !is_double(**pool));
        let sections = sections.map(|pool| SectionRow { of: &row, spec: &list.pool(*pool).spec });
        sections.map(|row| columns.iter().map(|(_, cell)| cell(&row)).collect()).collect()
    }
}

impl ExportFilter {
    /// Those who hold a seat in a section, and then its line.
    pub fn of_class(code: &str) -> Self {
        Self { pool: Some(code.into()), by_section: true, ..Self::default() }
    }

    /// What the file is called, without its ending.
    pub fn file_name(&self, slug: &str) -> String {
        let kind = self.kind.filter(|kind| *kind != ImportKind::Entries).map(ImportKind::as_str);
        Vec::from_iter([Some(slug), kind, self.pool.as_deref()].into_iter().flatten()).join("-")
    }

    fn in_words(&self) -> String {
        let status = self.status.map(|status| format!("{status} ")).unwrap_or_default();
        let pool = self.pool.as_ref().map(|pool| format!(" of {pool}")).unwrap_or_default();
        let sensitive = if self.sensitive { ", with sensitive answers" } else { "" };
        let what = match self.kind.unwrap_or_default() {
            ImportKind::Catalog => "catalog",
            ImportKind::People => "roster",
            ImportKind::Entries => "entries",
        };
        format!("Exported the {status}{what}{pool} as {}{sensitive}", self.format.as_str().to_uppercase())
    }
}
