//! Pools, which on a term are the catalog.

use std::collections::BTreeSet;

use axum::extract::RawQuery;
use axum::response::{IntoResponse, Response};
use seatline_app::catalog::{Filters, is_public};
use seatline_app::{Done, pools};
use seatline_core::PoolId;
use seatline_core::{List, Object, Pool, PoolCounts, PoolSpec, Seats, TimeOfDay};
use seatline_http::body::{Body, take_flag};
use seatline_http::json::Json;
use seatline_http::page::PUBLIC;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use seatline_http::{Routes, json};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{Access, Catalog, Staff};
use super::collection::{self, Collection, Paging};
use super::{Saved, ids, status_of};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_pool, list_pools))
        .routes(routes!(show_pool, update_pool))
        .routes(routes!(release_seats))
        .routes(routes!(cancel_pool))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pool)]
struct PoolView {
    #[serde(flatten)]
    spec: PoolSpec,
    #[serde(flatten)]
    #[schema(inline)]
    counts: CountsView,
}

#[derive(Serialize, ToSchema)]
struct CountsView {
    taken: Seats,
    /// Held by open offers.
    held: Seats,
    /// What this pool and those that it lies within all have room for. Null is unlimited.
    available: Option<Seats>,
    /// Of those available, the seats that are reserved for a group.
    available_reserved: Seats,
    /// The length of its line.
    waiting: usize,
}

fn counts(list: &List, pool: &Pool) -> CountsView {
    let PoolCounts { taken, held, available, reserved, waiting } = list.counts(pool.id);
    CountsView { taken, held, available, available_reserved: reserved, waiting }
}

fn view(list: &List, pool: &Pool) -> PoolView {
    PoolView { spec: pool.spec.clone(), counts: counts(list, pool) }
}

/// The JSON of a [`view`], at a fraction of its cost: the spec's own object, run on into that of the counts.
fn append_view(bytes: &mut Vec<u8>, list: &List, pool: &Pool) {
    bytes.extend_from_slice(list.spec_as_json(pool.id).as_bytes());
    bytes.pop();
    let seam = bytes.len();
    json::append(bytes, &counts(list, pool));
    bytes[seam] = b',';
}

fn saved(Done { value, list, .. }: Done<seatline_app::Saved<PoolId>>) -> Saved<PoolView> {
    Ok((status_of(value.effect), Json(view(&list, list.pool(value.id)))))
}

/// Create a pool
#[utoipa::path(post, path = "/api/v1/lists/{slug}/pools", tag = "pools", request_body = PoolSpec,
    responses((status = 201, description = "The pool", body = PoolView)))]
async fn create_pool(staff: Staff, Body(spec, key): Body<Box<PoolSpec>>) -> Saved<PoolView> {
    saved(staff.run(pools::create(*spec), &key).await?)
}

/// Describes what [`Filters`] reads.
#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code)]
struct Search {
    /// Words that must each match a code, course, title or instructor. Case, punctuation and small typos do not count.
    q: Option<String>,
    /// Meets on no other days than these, such as `mon,wed,fri`.
    days: Option<String>,
    /// Never starts before this time.
    from: Option<TimeOfDay>,
    /// Never ends after this time.
    until: Option<TimeOfDay>,
    /// Has a seat left.
    open: Option<bool>,
}

/// A student is told nothing that anyone else would not be. A backend expects to read back its own writes.
fn cacheable(access: &Access, body: impl IntoResponse) -> Response {
    ((access.student().is_some() && is_public(&access.list)).then_some([PUBLIC]), body).into_response()
}

/// List or search the pools
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools", tag = "pools", params(Search, Paging),
    responses((status = 200, description = "The best matches first or, with no search, the oldest", body = Collection<PoolView>)))]
async fn list_pools(
    Catalog(access): Catalog,
    RawQuery(query): RawQuery,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let (list, filters) = (&*access.list, Filters::parse(&query.unwrap_or_default())?);
    let (pools, next) = match filters.is_empty() {
        true => paging.slice(list.pools())?,
        false => paging.slice(list.search(&filters.search()))?,
    };
    Ok(cacheable(&access, collection::written(pools, next, |bytes, pool| append_view(bytes, list, pool))))
}

/// Show a pool
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}", tag = "pools",
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn show_pool(Catalog(access): Catalog) -> Result<Response> {
    let pool = access.list.pool_by_code(&access.item).ok_or_else(|| Problem::not_found("pool"))?;
    Ok(cacheable(&access, json::written(|bytes| append_view(bytes, &access.list, pool))))
}

/// Change a pool
///
/// Raising the capacity moves the line at once. Cutting it evicts nobody. Those who hold it or wait for it are told of a
/// new `starts_at` or new `meetings`.
#[utoipa::path(patch, path = "/api/v1/lists/{slug}/pools/{code}", tag = "pools",
    request_body(content = ref("#/components/schemas/PoolPatch"), content_type = "application/json"),
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn update_pool(staff: Staff, Body(mut patch, key): Body<Object>) -> Saved<PoolView> {
    let notify = take_flag(&mut patch, "notify")?.unwrap_or(true);
    saved(staff.run(pools::update(staff.item.clone(), patch).notify(notify), &key).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Release {
    count: Seats,
}

/// Add seats that were freed elsewhere
#[utoipa::path(post, path = "/api/v1/lists/{slug}/pools/{code}/release", tag = "pools", request_body = Release,
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn release_seats(staff: Staff, Body(Release { count }, key): Body<Release>) -> Saved<PoolView> {
    saved(staff.run(pools::release(staff.item.clone(), count), &key).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CancelPool {
    /// Only says whom it would affect.
    #[serde(default)]
    dry_run: bool,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Cancellation {
    pool: PoolView,
    /// The people who were in it or in its line a moment before.
    people: Vec<String>,
}

/// Cancel a pool
///
/// Everyone in it or in its line is taken out and told. Changing `cancelled` to false opens it again, empty.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/pools/{code}/cancel", tag = "pools", request_body = Option<CancelPool>,
    responses((status = 200, description = "The pool, and whom this affects", body = Cancellation)))]
async fn cancel_pool(staff: Staff, Body(body, key): Body<CancelPool>) -> Result<Json<Cancellation>> {
    let list = &*staff.list;
    let pool = list.pool_by_code(&staff.item).ok_or_else(|| Problem::not_found("pool"))?;
    let affected: BTreeSet<_> = list.entries_within(pool.id).map(|entry| entry.person).collect();
    let people = affected.into_iter().map(|person| ids::person_text(list, person)).collect();
    if body.dry_run {
        return Ok(Json(Cancellation { pool: view(list, pool), people }));
    }
    let (_, Json(pool)) = saved(
        staff.run(pools::set_cancelled(staff.item.clone(), true).notify(body.notify != Some(false)), &key).await?,
    )?;
    Ok(Json(Cancellation { pool, people }))
}
