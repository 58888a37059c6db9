//! Pages of a collection.

use std::str::FromStr;

use axum::response::Response;
use seatline_core::{Invalid, input};
use seatline_http::json;
use seatline_http::json::Json;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

#[derive(Serialize, ToSchema)]
pub(super) struct Collection<T> {
    items: Vec<T>,
    /// The `cursor` of the next page, or null on the last.
    next: Option<String>,
}

impl<T> Collection<T> {
    pub fn of(items: impl IntoIterator<Item = T>, next: Option<String>) -> Json<Self> {
        Json(Self { items: items.into_iter().collect(), next })
    }
}

/// A [`Collection`] of items that write their own JSON.
pub(super) fn written<T>(items: Vec<T>, next: Option<String>, append: impl Fn(&mut Vec<u8>, T)) -> Response {
    json::written(|bytes| {
        bytes.extend_from_slice(br#"{"items":"#);
        json::append_array(bytes, items, append);
        crate::members::member!(bytes, next, &next);
        bytes.push(b'}');
    })
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// From 1 to 1,000; 100 unless given.
    limit: Option<usize>,
    cursor: Option<String>,
}

pub(super) struct Page<Cursor> {
    limit: usize,
    pub cursor: Option<Cursor>,
}

impl Paging {
    pub fn page<Cursor: FromStr>(&self) -> Result<Page<Cursor>, Invalid> {
        let limit = self.limit.unwrap_or(100);
        input::check_range("limit", limit, 1..=1_000)?;
        let parse =
            |cursor: &str| cursor.parse().map_err(|_| Invalid::new("cursor", "must be the `next` of an earlier page"));
        Ok(Page { limit, cursor: self.cursor.as_deref().filter(|cursor| !cursor.is_empty()).map(parse).transpose()? })
    }

    /// A page of items whose cursor is how many come before it, and the next cursor.
    pub fn slice<T>(&self, items: impl IntoIterator<Item = T>) -> Result<(Vec<T>, Option<String>), Invalid> {
        self.slice_from(|before| items.into_iter().skip(before))
    }

    /// The same, given the items that follow so many.
    pub fn slice_from<T, Items: Iterator<Item = T>>(
        &self,
        after: impl FnOnce(usize) -> Items,
    ) -> Result<(Vec<T>, Option<String>), Invalid> {
        let page = self.page::<u32>()?;
        let before = page.cursor.unwrap_or(0) as usize;
        let mut items: Vec<_> = after(before).take(page.fetch()).collect();
        let next = page.cut(&mut items, |_| (before + page.limit) as u32);
        Ok((items, next))
    }
}

impl<Cursor: ToString> Page<Cursor> {
    /// One more than the page holds, which shows whether there is another.
    pub fn fetch(&self) -> usize {
        self.limit + 1
    }

    /// Cuts what was fetched down to the page, and gives the next cursor.
    pub fn cut<T>(&self, fetched: &mut Vec<T>, cursor: impl Fn(&T) -> Cursor) -> Option<String> {
        let has_more = fetched.len() > self.limit;
        fetched.truncate(self.limit);
        fetched.last().filter(|_| has_more).map(|last| cursor(last).to_string())
    }
}
