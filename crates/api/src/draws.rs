//! A list's draws: committing to one, closing it, practising it and running it.

use super::collection::{Collection, Paging};
use axum::http::StatusCode;
use seatline_app::draw::{self, DrawView};
use seatline_core::draw::{Method, Summary, Terms};
use seatline_core::{Head, Time};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Saved;
use super::access::{Access, Staff};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(commit_to_draw, show_draw))
        .routes(routes!(close_draw))
        .routes(routes!(run_draw))
        .routes(routes!(practise_draw))
        .routes(routes!(list_draws))
        .routes(routes!(show_any_draw))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewDraw {
    /// Unless given: `deferred_acceptance` for admissions, `snake_draft` for a term, and otherwise `lottery`.
    method: Option<Method>,
    /// Describes a value that will become public only after closing, to be mixed with the seed.
    public_source: Option<String>,
    /// When entries close by themselves.
    closes_at: Option<Time>,
    /// In a draft, the groups whose students pick first, in order.
    tiers: Option<Vec<String>>,
    /// Takes entries from now until the list's `opens_at`, and then closes and runs by itself.
    at_opening: Option<bool>,
    /// Needed once the list has had a draw. The new one is for those whom none has placed.
    another_round: Option<bool>,
}

impl NewDraw {
    fn terms(self, head: &Head) -> Terms {
        let Self { method, public_source, closes_at, tiers, at_opening, another_round } = self;
        let method = method.unwrap_or(head.preset.usual_draw());
        Terms {
            method,
            public_source,
            closes_at,
            tiers: tiers.unwrap_or_default(),
            at_opening: at_opening == Some(true),
            another_round: another_round == Some(true),
        }
    }
}

/// Commit to a draw
///
/// Publishes the hash of a secret seed, and sets `awaiting_draw`.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/draw", tag = "draws", request_body = NewDraw,
    responses((status = 201, description = "The draw", body = DrawView)))]
async fn commit_to_draw(staff: Staff, Body(body, key): Body<NewDraw>) -> Saved<DrawView> {
    let (site, terms) = (&staff.site, body.terms(staff.list.head()));
    let list = staff.caller(&key).commit_to_draw(site.links.secret(), terms).await?;
    Ok((StatusCode::CREATED, Json(DrawView::of_latest(&site.links, list.head())?)))
}

/// Show the latest draw
#[utoipa::path(get, path = "/api/v1/lists/{slug}/draw", tag = "draws",
    responses((status = 200, description = "The draw", body = DrawView)))]
async fn show_draw(access: Access) -> Result<Json<DrawView>> {
    Ok(Json(DrawView::of_latest(&access.site.links, access.list.head())?))
}

/// List the draws
#[utoipa::path(get, path = "/api/v1/lists/{slug}/draws", tag = "draws", params(Paging),
    responses((status = 200, description = "Oldest first, and then those of the windows ahead", body = Collection<DrawView>)))]
async fn list_draws(access: Access, Query(paging): Query<Paging>) -> Result<Json<Collection<DrawView>>> {
    let (links, list, now) = (&access.site.links, &*access.list, access.site.engine.now());
    let (draws, next) = paging.slice_from(|skip| draw::all(links, list, now, skip))?;
    Ok(Collection::of(draws.iter().map(|draw| DrawView::of(links, list.head(), draw)), next))
}

/// Show a draw
#[utoipa::path(get, path = "/api/v1/lists/{slug}/draws/{id}", tag = "draws",
    responses((status = 200, description = "The draw", body = DrawView)))]
async fn show_any_draw(access: Access) -> Result<Json<DrawView>> {
    let draw = draw::find(&access.site.links, &access.list, Some(&access.item), access.site.engine.now())?;
    Ok(Json(DrawView::of(&access.site.links, access.list.head(), &draw)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CloseDraw {}

/// Close entries to the draw
///
/// Freezes the entrants and capacities, and publishes their digest. Whoever comes later goes after the draw.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/draw/close", tag = "draws", request_body = CloseDraw,
    responses((status = 200, description = "The draw", body = DrawView)))]
async fn close_draw(staff: Staff, Body(_, key): Body<CloseDraw>) -> Result<Json<DrawView>> {
    let list = staff.caller(&key).close_draw().await?;
    Ok(Json(DrawView::of_latest(&staff.site.links, list.head())?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RunDraw {
    /// The value that `public_source` described. Only its digits and its letters from a to z count.
    public_value: Option<String>,
}

/// Run the draw
///
/// It answers once the whole result is durable. A second run is refused as `already_drawn`.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/draw/run", tag = "draws", request_body = RunDraw,
    responses((status = 200, description = "The draw", body = DrawView)))]
async fn run_draw(staff: Staff, Body(body, key): Body<RunDraw>) -> Result<Json<DrawView>> {
    let links = &staff.site.links;
    let list = staff.caller(&key).run_draw(links.secret(), body.public_value).await?;
    Ok(Json(DrawView::of_latest(links, list.head())?))
}

/// Make a practice run
///
/// It uses a throwaway seed and changes nothing. The body counts only where no draw has been committed to.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/draw/practice", tag = "draws", request_body = NewDraw,
    responses((status = 200, description = "What came of it", body = Summary)))]
async fn practise_draw(staff: Staff, Body(body, _): Body<NewDraw>) -> Result<Json<Summary>> {
    Ok(Json(staff.site.engine.draws().practise_draw(&staff.handle, body.terms(staff.list.head())).await?.summary))
}
