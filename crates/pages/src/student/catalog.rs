//! Searching the catalog and reading about a section, neither of which depends on who is asking unless they
//! ask for their own schedule to be taken into account.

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
    mine: Option<Mine>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Regard {
    Marks,
    Fits,
}

/// A student who has asked for clashes to be marked, or left out.
struct Mine {
    session: Session,
    regard: Regard,
}

impl Mine {
    /// Why a section does not fit with their seats, their cart and their busy times. One that it would replace is no bar.
    fn clash(&self, pool: &Pool) -> Option<String> {
        let Session { list, words, person, .. } = &self.session;
        let account = &self.session.student().account;
        let held = list.entries_of(*person).flat_map(|entry| entry.granted.iter().copied());
        let mut own = held.chain(account.cart.iter().map(|item| item.pool)).map(|pool| list.pool(pool));
        let clashes = |own: &&Pool| {
            own.id != pool.id
                && !own.spec.is_section_beside(&pool.spec)
                && list.settings().clash(&own.spec, &pool.spec).is_some()
        };
        let is_busy = || account.wishes.as_ref().is_some_and(|wishes| wishes.is_busy_during(&pool.spec));
        own.find(clashes)
            .map(|own| words.clashes_with(own.spec.course_name()))
            .or_else(|| is_busy().then(|| words.clashes_with_busy()))
    }
}

impl FromRequestParts<Shared> for Catalog {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Response> {
        let published =
            async { Ok(site.engine.list(&Path::from_request_parts(parts, site).await?.first).await?.state()) };
        let mut list = published.await.map_err(Problem::into_response)?;
        let regard = parts.uri.query().unwrap_or_default().split('&').find_map(|pair| match pair {
            "mine=marks" => Some(Regard::Marks),
            "mine=fits" => Some(Regard::Fits),
            _ => None,
        });
        let mut mine = None;
        if is_public(&list) && regard.is_none() {
            Reader::current().share_page();
        } else {
            let session = Session::from_request_parts(parts, site).await?;
            list = session.list.clone();
            mine = regard.map(|regard| Mine { session, regard });
        }
        Ok(Self { site: site.clone(), list, uri: parts.uri.clone(), headers: std::mem::take(&mut parts.headers), mine })
    }
}

impl Catalog {
    fn serve(&self, render: impl FnOnce(&List) -> Result<String>) -> Result<Response> {
        let (list, head) = (&*self.list, self.list.head());
        if !is_public(list) || self.mine.is_some() {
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
    regard: Option<Regard>,
    hours: Vec<TimeOfDay>,
    courses: Vec<&'a [Section<'a>]>,
    shown: usize,
    earlier: Option<String>,
    later: Option<String>,
    zone: String,
    is_empty: bool,
}

pub(super) async fn search_catalog(catalog: Catalog) -> Result<Response> {
    catalog.serve(|list| results(list, catalog.uri.query().unwrap_or_default(), catalog.mine.as_ref()))
}

fn results(list: &List, query: &str, mine: Option<&Mine>) -> Result<String> {
    let (words, regard) =
        (mine.map_or_else(|| reader::words(list.head()), |mine| mine.session.words), mine.map(|mine| mine.regard));
    let filters = Filters::parse(query)?;
    let (paging, rest): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with("skip="));
    let skip: usize = paging.first().and_then(|pair| pair["skip=".len()..].parse().ok()).unwrap_or(0);
    let link = |skip: usize| format!("?{}&skip={skip}", rest.join("&"));

    let is_wanted = |pool: &&Pool| is_listed(list, pool) && !(filters.open && list.is_cancelled(pool.id));
    let found =
        list.search(&filters.search()).filter(is_wanted).map(|pool| (pool, mine.and_then(|mine| mine.clash(pool))));
    let found = found.filter(|(_, clash)| clash.is_none() || regard != Some(Regard::Fits)).skip(skip).take(PAGE + 1);
    let mut sections: Vec<_> =
        found.map(|(pool, clash)| Section { clash, ..Section::new(words, list, pool) }).collect();
    let later = (sections.len() > PAGE).then(|| link(skip + PAGE));
    sections.truncate(PAGE);

    let (frame, shell) = match mine {
        Some(mine) => Shell::private(&mine.session, Tab::Courses, &words.find_courses()),
        None => Shell::public(list, Tab::Courses, &words.find_courses()),
    };
    html(&CatalogPage {
        frame,
        shell,
        filters,
        regard,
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
