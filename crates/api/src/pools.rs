//! Pools, which on a term are the catalog.

use std::collections::BTreeSet;

use crate::fields::Fields;
use crate::members::{self, members};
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

fn counts(list: &List, pool: PoolId) -> CountsView {
    let PoolCounts { taken, held, available, reserved, waiting } = list.counts(pool);
    CountsView { taken, held, available, available_reserved: reserved, waiting }
}

fn view(list: &List, pool: &Pool) -> PoolView {
    PoolView { spec: pool.spec.clone(), counts: counts(list, pool.id) }
}

members!(SPEC, append_spec: PoolSpec {
    code, capacity, line_capacity, title, description, within, combines, counts, min_party, max_party, attributes,
    starts_at, course, cross_listed, component, section, instructor, credits, prerequisites, meetings, corequisites,
    bundle, restricted_to, permission_required, reserved, add_deadline, drop_deadline, cancelled, credit_step,
    repeatable, linked_to, instructor_emails;
});
/// The bit of `instructor_emails`, which students are not shown.
pub(crate) const FOR_STAFF: u128 = 1 << (SPEC.len() - 1);
members!(COUNTS, append_counts: CountsView { taken, held, available, available_reserved, waiting; });

/// Where each member ends, in four bytes, and then the members.
fn write_spec(spec: &PoolSpec) -> Vec<u8> {
    let (mut ends, mut members) = (Vec::new(), Vec::new());
    for index in 0..SPEC.len() {
        append_spec(&mut members::Object::new(&mut members, 1 << index), spec);
        ends.extend((members.len() as u32).to_le_bytes());
    }
    [ends, members].concat()
}

/// The JSON of a [`view`], at a fraction of its cost: the spec's members are written once, and copied from then on.
fn append_view(bytes: &mut Vec<u8>, (counts, written): (CountsView, &[u8]), fields: Fields) {
    let (ends, members) = written.split_at(4 * SPEC.len());
    let mut object = members::Object::new(bytes, fields.pool);
    let (mut run, mut start) = (0, 0);
    for end in ends.as_chunks().0.iter().map(|end| u32::from_le_bytes(*end) as usize) {
        if !object.wants_next() {
            object.bytes.extend_from_slice(&members[run..start]);
            run = end;
        }
        start = end;
    }
    object.bytes.extend_from_slice(&members[run..]);
    append_counts(&mut object, &counts);
    object.end();
}

fn parts(list: &List, pool: PoolId) -> (CountsView, &[u8]) {
    (counts(list, pool), list.written_spec(pool, write_spec))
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
        true => paging.slice((0..list.pool_count()).map(PoolId::from_index))?,
        false => paging.slice(list.search_ids(&filters.search()))?,
    };
    // All are looked up before any is written, so that they are fetched from memory together.
    let pools = pools.into_iter().map(|pool| parts(list, pool)).collect();
    Ok(cacheable(&access, collection::written(pools, next, |bytes, pool| append_view(bytes, pool, access.fields))))
}

/// Show a pool
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}", tag = "pools",
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn show_pool(Catalog(access): Catalog) -> Result<Response> {
    let pool = access.list.pool_by_code(&access.item).ok_or_else(|| Problem::not_found("pool"))?;
    Ok(cacheable(&access, json::written(|bytes| append_view(bytes, parts(&access.list, pool.id), access.fields))))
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
