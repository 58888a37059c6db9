//! Lists.

use axum::extract::State;
use axum::http::StatusCode;
use seatline_app::lists;
use seatline_app::records;
use seatline_core::{Head, List, ListId, ListPatch, Object, Preset, Settings, Time, Zone};
use seatline_engine::NewList;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::{Path, Query};
use seatline_http::{Routes, Shared, Site};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa::openapi::Ref;
use utoipa_axum::routes;

use super::Saved;
use super::access::{Catalog, Operator, Scoped, Staff, needs_key};
use super::collection::{Collection, Paging};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_list, list_lists))
        .routes(routes!(show_list, update_list, delete_list))
        .routes(routes!(copy_list))
        .routes(routes!(archive_list, unarchive_list))
}

#[derive(Serialize, ToSchema)]
struct ListSummary {
    slug: String,
    name: String,
    preset: Preset,
    time_zone: Zone,
    settings: Settings,
    join_url: String,
    created_at: Time,
}

impl ListSummary {
    fn new(site: &Site, head: Head) -> Self {
        let Head { slug, name, preset, time_zone, settings, created_at, .. } = head;
        Self {
            join_url: site.links.absolute(format_args!("/l/{slug}")),
            slug,
            name,
            preset,
            time_zone,
            settings,
            created_at,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = List)]
pub(super) struct ListView {
    #[serde(flatten)]
    summary: ListSummary,
    total_waiting: usize,
}

pub(super) fn view(site: &Site, list: &List) -> Json<ListView> {
    Json(ListView { summary: ListSummary::new(site, list.head().clone()), total_waiting: list.total_waiting() })
}

fn settings_patch() -> Ref {
    Ref::from_schema_name("SettingsPatch")
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateList {
    slug: String,
    name: String,
    preset: Preset,
    /// UTC unless given.
    time_zone: Option<Zone>,
    #[schema(schema_with = settings_patch)]
    #[serde(default)]
    settings: Object,
}

/// Create a list
#[utoipa::path(post, path = "/api/v1/lists", tag = "lists", request_body = CreateList,
    responses((status = 201, description = "The list", body = ListView)))]
async fn create_list(
    State(site): State<Shared>,
    Operator(actor): Operator,
    Body(body, key): Body<CreateList>,
) -> Saved<ListView> {
    let CreateList { slug, name, preset, time_zone, settings } = body;
    let new = NewList { slug, name, preset, time_zone: time_zone.unwrap_or_default(), settings };
    let handle = lists::create(&site.engine, actor, new, key.scoped(site.links.secret(), actor, None)).await?;
    Ok((StatusCode::CREATED, view(&site, &handle.state())))
}

/// List the lists
#[utoipa::path(get, path = "/api/v1/lists", tag = "lists", params(Paging),
    responses((status = 200, description = "Lists, oldest first", body = Collection<ListSummary>)))]
async fn list_lists(
    State(site): State<Shared>,
    scope: Scoped,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<ListSummary>>> {
    let page = paging.page::<u32>()?;
    let (after, fetch) =
        (page.cursor.and_then(ListId::new), if scope.lists.is_some() { usize::MAX } else { page.fetch() });
    let mut heads = records::lists(&site.engine, after, fetch).await?;
    heads.retain(|head| scope.covers(head.id));
    heads.truncate(page.fetch());
    let next = page.cut(&mut heads, |head| head.id.get());
    Ok(Collection::of(heads.into_iter().map(|head| ListSummary::new(&site, head)), next))
}

/// Show a list
#[utoipa::path(get, path = "/api/v1/lists/{slug}", tag = "lists",
    responses((status = 200, description = "The list", body = ListView)))]
async fn show_list(Catalog(access): Catalog) -> Result<Json<ListView>> {
    if access.student().is_some() { Err(needs_key()) } else { Ok(view(&access.site, &access.list)) }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateList {
    name: Option<String>,
    time_zone: Option<Zone>,
    #[schema(schema_with = settings_patch)]
    #[serde(default)]
    settings: Object,
}

/// Change a list
///
/// Settings are merged: those left out keep their values.
#[utoipa::path(patch, path = "/api/v1/lists/{slug}", tag = "lists", request_body = UpdateList,
    responses((status = 200, description = "The list", body = ListView)))]
async fn update_list(staff: Staff, Body(body, key): Body<UpdateList>) -> Result<Json<ListView>> {
    let UpdateList { name, time_zone, settings } = body;
    let updated = staff.run(lists::update(ListPatch { name, time_zone, settings })?, &key).await?;
    Ok(view(&staff.site, &updated.list))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CopyList {
    slug: String,
    name: String,
    /// How many days later every date of the copy is, by the wall clock.
    shift_days: Option<i32>,
}

/// Copy a list
///
/// The copy has the settings, form, templates, images and pools, and no people.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/copy", tag = "lists", request_body = CopyList,
    responses((status = 201, description = "The new list", body = ListView)))]
async fn copy_list(Operator(actor): Operator, staff: Staff, Body(body, key): Body<CopyList>) -> Saved<ListView> {
    let (site, original) = (&staff.site, (staff.list.clone(), body.shift_days.unwrap_or(0)));
    let idempotency = key.scoped(site.links.secret(), actor, None);
    let copy = site.engine.copy_list(actor, original, [body.slug, body.name], idempotency).await?;
    Ok((StatusCode::CREATED, view(site, &copy.state())))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ArchiveList {
    /// With false nobody is told, and the record says so.
    notify: Option<bool>,
}

/// Archive a list
///
/// Every wait and open offer ends, those people are told, and the list becomes read-only. Data can still be erased.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/archive", tag = "lists", request_body = Option<ArchiveList>,
    responses((status = 200, description = "The list", body = ListView)))]
async fn archive_list(staff: Staff, Body(body, key): Body<ArchiveList>) -> Result<Json<ListView>> {
    Ok(view(&staff.site, &staff.run(lists::archive(true).notify(body.notify != Some(false)), &key).await?.list))
}

/// Take a list out of the archive
///
/// It stays closed until it is opened, and waits that ended stay ended.
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/archive", tag = "lists",
    responses((status = 200, description = "The list", body = ListView)))]
async fn unarchive_list(staff: Staff, key: Key) -> Result<Json<ListView>> {
    Ok(view(&staff.site, &staff.run(lists::archive(false), &key).await?.list))
}

#[derive(Serialize, ToSchema)]
struct Deleted {
    deleted: bool,
}

/// Delete a list
///
/// Only a list that is archived, or whose `scratch` setting is on. Everything on it goes, and nobody is told.
#[utoipa::path(delete, path = "/api/v1/lists/{slug}", tag = "lists",
    responses((status = 200, description = "The list is gone", body = Deleted)))]
async fn delete_list(State(site): State<Shared>, Operator(actor): Operator, path: Path) -> Result<Json<Deleted>> {
    site.engine.delete_list(actor, &site.engine.list(&path.first).await?).await?;
    Ok(Json(Deleted { deleted: true }))
}
