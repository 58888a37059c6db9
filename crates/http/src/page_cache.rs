//! Public pages, kept as they were sent for as long as any cache may keep them.
//!
//! A page is used again only while its list is unchanged, unless there is a crowd. Then its counts of seats may be that
//! much behind, though nothing else on it is.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use seatline_core::{CatalogVersion, List};

use crate::compression::{self, accepts_gzip, gzip};
use crate::page::PUBLIC;
use crate::problem::Result;
use crate::request::header_text;

/// As [`PUBLIC`] has it.
const KEPT: Duration = Duration::from_secs(2);
/// So many requests in that time are a crowd.
const CROWD: usize = 1_000;
const MOST_BYTES_A_PERIOD: usize = 32 << 20;

#[derive(Default)]
pub struct PageCache(Mutex<Periods>);

/// Pages are dropped a period at a time, so none has to be looked at for that.
struct Periods {
    began: Instant,
    current: Period,
    previous: Period,
}

#[derive(Default)]
struct Period {
    pages: HashMap<Key, Arc<Page>>,
    bytes: usize,
    requests: usize,
}

/// Everything about a request that the page depends on, and whether it is gzipped.
type Key = (String, bool);

struct Page {
    made: Instant,
    catalog: CatalogVersion,
    events: u64,
    body: Bytes,
    etag: HeaderValue,
}

impl Default for Periods {
    fn default() -> Self {
        Self { began: Instant::now(), current: Period::default(), previous: Period::default() }
    }
}

impl PageCache {
    fn periods(&self) -> MutexGuard<'_, Periods> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `name` says all that the page depends on besides the list.
    pub fn serve(
        &self,
        list: &List,
        name: String,
        headers: &HeaderMap,
        render: impl FnOnce() -> Result<String>,
    ) -> Result<Response> {
        let key @ (_, is_gzipped) = (name, accepts_gzip(headers));
        let page = match self.find(list, &key) {
            Some(page) => page,
            None => self.keep(key, Page::new(list, render()?, is_gzipped)),
        };
        Ok(page.answer(headers, is_gzipped))
    }

    fn find(&self, list: &List, key: &Key) -> Option<Arc<Page>> {
        let (mut periods, mut dropped) = (self.periods(), Period::default());
        let Periods { began, current, previous } = &mut *periods;
        if began.elapsed() >= KEPT {
            let ended = Some(std::mem::take(current)).filter(|_| began.elapsed() < 2 * KEPT).unwrap_or_default();
            (*began, dropped) = (Instant::now(), std::mem::replace(previous, ended));
        }
        current.requests += 1;
        let is_crowded = current.requests.max(previous.requests) >= CROWD;
        let page = current.pages.get(key).or_else(|| previous.pages.get(key)).cloned();
        drop((periods, dropped));
        page.filter(|page| {
            page.made.elapsed() < KEPT
                && page.catalog == list.catalog_version()
                && (is_crowded || page.events == list.progress().events)
        })
    }

    fn keep(&self, key: Key, page: Page) -> Arc<Page> {
        let (page, current) = (Arc::new(page), &mut self.periods().current);
        current.bytes += key.0.len() + page.body.len();
        if current.bytes <= MOST_BYTES_A_PERIOD {
            current.pages.insert(key, page.clone());
        }
        page
    }
}

impl Page {
    fn new(list: &List, html: String, is_gzipped: bool) -> Self {
        let body = if is_gzipped { gzip(html.as_bytes()) } else { html.into() };
        let mut hasher = DefaultHasher::new();
        body.hash(&mut hasher);
        let etag = HeaderValue::try_from(format!("\"{:x}\"", hasher.finish())).expect("digits and quotes");
        Self { made: Instant::now(), catalog: list.catalog_version(), events: list.progress().events, body, etag }
    }

    fn answer(&self, request: &HeaderMap, is_gzipped: bool) -> Response {
        // A proxy that encodes a page anew marks its tag as weak.
        let mut held = header_text(request, &header::IF_NONE_MATCH).split(',');
        let is_held = held.any(|tag| tag.trim().trim_start_matches("W/") == self.etag);
        let mut response = Response::new(if is_held { Body::empty() } else { self.body.clone().into() });
        *response.status_mut() = if is_held { StatusCode::NOT_MODIFIED } else { StatusCode::OK };
        let headers = response.headers_mut();
        headers.extend([
            PUBLIC,
            (header::CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8")),
            (header::ETAG, self.etag.clone()),
            (header::AGE, self.made.elapsed().as_secs().into()),
        ]);
        compression::describe(headers, is_gzipped);
        response
    }
}
