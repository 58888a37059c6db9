//! The leaderboard, reviewing held referrals, and disqualifying a ring.

use axum::response::Response;
use seatline_app::Referred;
use seatline_core::{Action, EntryId, Invalid, Verdict};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::entry_view::{self, EntryView};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_referrers))
        .routes(routes!(list_held_referrals))
        .routes(routes!(approve_held_referrals))
        .routes(routes!(reject_held_referrals))
        .routes(routes!(list_ring))
        .routes(routes!(disqualify_ring))
}

pub(super) fn review_routes() -> Routes {
    Routes::new().routes(routes!(approve_referral)).routes(routes!(reject_referral))
}

async fn view(staff: &Staff, (page, next): (Vec<EntryId>, Option<String>)) -> Result<Response> {
    let entries = page.into_iter().filter_map(|id| staff.list.entry(id).cloned()).collect();
    entry_view::page(staff, &staff.list, entries, next).await
}

/// List the top referrers
///
/// Live entries that have credited referrals, the most first.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/referrals", tag = "entries", params(Paging),
    responses((status = 200, description = "Entries", body = Collection<EntryView>)))]
async fn list_referrers(staff: Staff, Query(paging): Query<Paging>) -> Result<Response> {
    let page = paging.slice(staff.list.top_referrers())?;
    view(&staff, page).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// The id of a referrer's entry.
    referrer: Option<String>,
}

/// List the entries whose referral awaits review
///
/// Each referrer's come together, oldest first.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/referrals/held", tag = "entries", params(Whose, Paging),
    responses((status = 200, description = "Entries", body = Collection<EntryView>)))]
async fn list_held_referrals(
    staff: Staff,
    Query(whose): Query<Whose>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    let page = match whose.referrer.map(|id| staff.list.entry_with_id(&id)) {
        Some(Some(referrer)) => paging.slice(staff.list.held_referrals_of(referrer))?,
        Some(None) => return Err(Invalid::new("referrer", "is not an entry of this list").into()),
        None => paging.slice(staff.list.held_referrals())?,
    };
    view(&staff, page).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Review {
    /// Goes on the record with the change.
    reason: Option<String>,
}

/// Let an entry count for its referrer
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/approve-referral", tag = "entries",
    request_body = Option<Review>, responses((status = 200, description = "The entry", body = EntryView)))]
async fn approve_referral(staff: Staff, Body(body, key): Body<Review>) -> Result<Response> {
    staff.act(Action::ReviewReferral(Verdict::Approve), body.reason, &key).await
}

/// Keep an entry from counting for its referrer
///
/// It keeps its place. Any credit that it had earned is taken back.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/reject-referral", tag = "entries",
    request_body = Option<Review>, responses((status = 200, description = "The entry", body = EntryView)))]
async fn reject_referral(staff: Staff, Body(body, key): Body<Review>) -> Result<Response> {
    staff.act(Action::ReviewReferral(Verdict::Reject), body.reason, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ManyReferrals {
    /// The highest `number` to touch, so that nobody who arrived after you looked is affected.
    through: Option<u32>,
    /// Goes on the record with each change.
    reason: Option<String>,
}

impl ManyReferrals {
    fn referred(self, staff: &Staff) -> Result<Referred> {
        Ok(Referred {
            referrer: staff.entry_id()?,
            through: self
                .through
                .map(|number| EntryId::new(number).ok_or_else(|| Invalid::new("through", "must be at least 1")))
                .transpose()?,
            note: self.reason,
        })
    }

    async fn review(self, staff: &Staff, key: &Key, verdict: Verdict) -> Result<Json<Swept>> {
        Ok(Json(Swept { changed: staff.caller(key).review_referrals(self.referred(staff)?, verdict).await? }))
    }
}

#[derive(Serialize, ToSchema)]
struct Swept {
    /// How many entries.
    changed: usize,
}

/// Approve all of a referrer's held referrals
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/held-referrals/approve", tag = "entries",
    request_body = Option<ManyReferrals>, responses((status = 200, description = "How many", body = Swept)))]
async fn approve_held_referrals(staff: Staff, Body(body, key): Body<ManyReferrals>) -> Result<Json<Swept>> {
    body.review(&staff, &key, Verdict::Approve).await
}

/// Reject all of a referrer's held referrals
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/held-referrals/reject", tag = "entries",
    request_body = Option<ManyReferrals>, responses((status = 200, description = "How many", body = Swept)))]
async fn reject_held_referrals(staff: Staff, Body(body, key): Body<ManyReferrals>) -> Result<Json<Swept>> {
    body.review(&staff, &key, Verdict::Reject).await
}

/// List a referrer's ring
///
/// The referrer, those whom they referred, and so on down: up to 20,000 live entries, oldest first.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries/{id}/ring", tag = "entries", params(Paging),
    responses((status = 200, description = "Entries", body = Collection<EntryView>)))]
async fn list_ring(staff: Staff, Query(paging): Query<Paging>) -> Result<Response> {
    let ring = staff.site.engine.referrals().ring(&staff.list, staff.entry_id()?, None).await?;
    view(&staff, paging.slice(ring.members)?).await
}

/// Disqualify a referrer's ring
///
/// It takes up to 20,000 entries. Ask again for any more.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/ring/disqualify", tag = "entries",
    request_body = Option<ManyReferrals>, responses((status = 200, description = "How many", body = Swept)))]
async fn disqualify_ring(staff: Staff, Body(body, key): Body<ManyReferrals>) -> Result<Json<Swept>> {
    Ok(Json(Swept { changed: staff.caller(&key).disqualify_ring(body.referred(&staff)?).await? }))
}
