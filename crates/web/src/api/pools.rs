//! Pools, which on a term are the catalog.

use axum::Json;
use seatline_core::{Command, List, Object, Outcome, Pool, PoolCounts, PoolSpec, Seats, input, limit};
use seatline_engine::Decided;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{Catalog, Staff};
use super::collection::{Collection, Paging};
use super::{Saved, status_of, unexpected_outcome};
use crate::Routes;
use crate::body::Body;
use crate::problem::{Problem, Result};
use crate::request::Query;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_pool, list_pools))
        .routes(routes!(show_pool, update_pool))
        .routes(routes!(release_seats))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Pool)]
struct PoolView {
    #[serde(flatten)]
    spec: PoolSpec,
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

fn view(list: &List, pool: &Pool) -> PoolView {
    let PoolCounts { taken, held, available, reserved, waiting } = list.counts(pool.id);
    PoolView { spec: pool.spec.clone(), taken, held, available, available_reserved: reserved, waiting }
}

fn saved(Decided { outcome, list, .. }: Decided) -> Saved<PoolView> {
    let Outcome::Pool { pool, effect } = outcome else { return Err(unexpected_outcome()) };
    Ok((status_of(effect), Json(view(&list, list.pool(pool)))))
}

/// Create a pool
#[utoipa::path(post, path = "/api/v1/lists/{slug}/pools", tag = "pools", request_body = PoolSpec,
    responses((status = 201, description = "The pool", body = PoolView)))]
async fn create_pool(staff: Staff, Body(spec, key): Body<Box<PoolSpec>>) -> Saved<PoolView> {
    saved(staff.submit(Command::CreatePool(spec), &key).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Words that must each appear in the code, course, title or instructor. Case and punctuation do not count.
    q: Option<String>,
}

/// Without spaces or punctuation, `cs101` finds `CS 101` and `CS-101`.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_match(pool: &PoolSpec, words: &[String]) -> bool {
    let fields = [Some(&pool.code), pool.course.as_ref(), pool.title.as_ref(), pool.instructor.as_ref()];
    words.iter().all(|word| fields.iter().flatten().any(|field| squeezed(field).contains(word)))
}

/// List or search the pools
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools", tag = "pools", params(Search, Paging),
    responses((status = 200, description = "Pools, oldest first", body = Collection<PoolView>)))]
async fn list_pools(
    Catalog(access): Catalog,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<PoolView>>> {
    let page = paging.page::<u32>()?;
    let query = search.q.unwrap_or_default();
    input::check_line("q", &query, limit::LINE)?;
    let mut words: Vec<_> = query.split_whitespace().map(squeezed).collect();
    words.sort();
    words.dedup();
    let after = access.list.pools().skip(page.cursor.unwrap_or(0) as usize);
    let mut pools: Vec<_> = after.filter(|pool| is_match(&pool.spec, &words)).take(page.fetch()).collect();
    let next = page.cut(&mut pools, |pool| pool.id.get());
    Ok(Collection::of(pools.into_iter().map(|pool| view(&access.list, pool)), next))
}

/// Show a pool
#[utoipa::path(get, path = "/api/v1/lists/{slug}/pools/{code}", tag = "pools",
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn show_pool(Catalog(access): Catalog) -> Result<Json<PoolView>> {
    let pool = access.list.pool_by_code(&access.item).ok_or_else(|| Problem::not_found("pool"))?;
    Ok(Json(view(&access.list, pool)))
}

/// Change a pool
///
/// Raising the capacity moves the line at once. Cutting it evicts nobody.
#[utoipa::path(patch, path = "/api/v1/lists/{slug}/pools/{code}", tag = "pools",
    request_body(content = ref("#/components/schemas/PoolPatch"), content_type = "application/json"),
    responses((status = 200, description = "The pool", body = PoolView)))]
async fn update_pool(staff: Staff, Body(patch, key): Body<Object>) -> Saved<PoolView> {
    saved(staff.submit(Command::UpdatePool { code: staff.item.clone(), patch }, &key).await?)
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
    saved(staff.submit(Command::Release { code: staff.item.clone(), count }, &key).await?)
}
