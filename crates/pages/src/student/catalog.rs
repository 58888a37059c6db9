//! Searching the catalog and reading about a section, neither of which depends on who is asking.

use std::sync::Arc;

use askama::Template;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::{Html, IntoResponse, Response};
use seatline_app::catalog::{Filters, is_public};
use seatline_core::{Day, List, Pool, TimeOfDay};
use seatline_http::page::{Frame, html};
use seatline_http::problem::{Problem, Result};
use seatline_http::reader::Reader;
use seatline_http::request::Path;
use seatline_http::{Shared, reader};

use super::section::{Section, is_listed, listed, siblings};
use super::{Shell, Tab};
use crate::sign_in::Session;

const PAGE: usize = 30;

/// A list whose catalog the visitor may read. It is served from memory, so it outlasts the database.
pub(super) struct Catalog {
    site: Shared,
    list: Arc<List>,
    uri: Uri,
    headers: HeaderMap,
}

impl FromRequestParts<Shared> for Catalog {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        let published =
            async { Ok(site.engine.list(&Path::from_request_parts(parts, site).await?.first).await?.state()) };
        let mut list = published.await.map_err(Problem::into_response)?;
        if is_public(&list) {
            Reader::current().share_page();
        } else {
            list = Session::from_request_parts(parts, site).await?.list;
        }
        Ok(Self { site: site.clone(), list, uri: parts.uri.clone(), headers: std::mem::take(&mut parts.headers) })
    }
}

impl Catalog {
    fn serve(&self, render: impl FnOnce(&List) -> Result<String>) -> Result<Response> {
        let (list, head) = (&*self.list, self.list.head());
        if !is_public(list) {
            return Ok(Html(render(list)?).into_response());
        }
        let words = reader::words(head);
        let name = format!("{} {} {}", self.uri, words.tag(), Reader::current().query(head, words));
        self.site.pages.serve(list, name, &self.headers, || render(list))
    }
}

#[derive(Template)]
#[template(path = "student/catalog.html")]
struct CatalogPage<'a> {
    frame: Frame,
    shell: Shell,
    filters: Filters,
    hours: Vec<TimeOfDay>,
    courses: Vec<&'a [Section<'a>]>,
    shown: usize,
    earlier: Option<String>,
    later: Option<String>,
    zone: String,
    is_empty: bool,
}

pub(super) async fn search_catalog(catalog: Catalog) -> Result<Response> {
    catalog.serve(|list| results(list, catalog.uri.query().unwrap_or_default()))
}

fn results(list: &List, query: &str) -> Result<String> {
    let words = reader::words(list.head());
    let filters = Filters::parse(query)?;
    let (paging, rest): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with("skip="));
    let skip: usize = paging.first().and_then(|pair| pair["skip=".len()..].parse().ok()).unwrap_or(0);
    let link = |skip: usize| format!("?{}&skip={skip}", rest.join("&"));

    let is_wanted = |pool: &&Pool| is_listed(list, pool) && !(filters.open && list.is_cancelled(pool.id));
    let found = list.search(&filters.search()).filter(is_wanted).skip(skip).take(PAGE + 1);
    let mut sections: Vec<_> = found.map(|pool| Section::new(words, list, pool)).collect();
    let later = (sections.len() > PAGE).then(|| link(skip + PAGE));
    sections.truncate(PAGE);

    let (frame, shell) = Shell::public(list, Tab::Courses, &words.find_courses());
    html(&CatalogPage {
        frame,
        shell,
        filters,
        hours: (7..=22).filter_map(|hour| TimeOfDay::new(hour, 0)).collect(),
        courses: sections.chunk_by(Section::is_of_course).collect(),
        shown: sections.len(),
        earlier: (skip > 0).then(|| link(skip.saturating_sub(PAGE))),
        later,
        zone: list.head().time_zone.to_string(),
        is_empty: list.pool_count() == 0,
    })
}

#[derive(Template)]
#[template(path = "student/section.html")]
struct SectionPage<'a> {
    frame: Frame,
    shell: Shell,
    facts: Vec<(String, String)>,
    section: Section<'a>,
    others: Vec<Section<'a>>,
    zone: String,
}

pub(super) async fn show_section(catalog: Catalog, path: Path) -> Result<Response> {
    catalog.serve(|list| section(list, &path.last))
}

fn section(list: &List, code: &str) -> Result<String> {
    let (pool, words) = (listed(list, code)?, reader::words(list.head()));
    let section = Section::new(words, list, pool);
    let (frame, shell) = Shell::public(list, Tab::Courses, &pool.spec.label());
    html(&SectionPage {
        frame,
        shell,
        facts: section.facts(list, pool),
        section,
        others: siblings(list, pool).map(|other| Section::new(words, list, other)).collect(),
        zone: list.head().time_zone.to_string(),
    })
}
