//! Inviting people, and redeeming their activation links.

use axum::http::StatusCode;
use axum::response::Response;
use seatline_app::entries;
use seatline_core::{Action, Invalid, Invitees, RefusalCode, Segment};
use seatline_engine::Purpose;
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_words::ENGLISH;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Saved;
use super::access::Staff;
use super::entry_view::{self, EntryView};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(create_invites)).routes(routes!(redeem_token))
}

/// One of `count`, `entries` and `pool`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Invite {
    /// How many to invite from the top of the line.
    count: Option<usize>,
    /// With `count`: takes the top of the line among these.
    filter: Option<Segment>,
    /// The ids of up to 1,000 entries to invite, whatever their positions.
    entries: Option<Vec<String>>,
    /// Invites the first party that fits the pool with this code.
    pool: Option<String>,
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Invited {
    /// Fewer than asked for if the line or the seats ran out, and more if the last were a group.
    invited: usize,
    /// Chosen entries that could not be invited.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Skipped>,
}

#[derive(Serialize, ToSchema)]
struct Skipped {
    entry: String,
    code: RefusalCode,
    detail: String,
}

/// Invite the top of the line, or chosen entries
#[utoipa::path(post, path = "/api/v1/lists/{slug}/invites", tag = "invites", request_body = Invite,
    responses((status = 201, description = "How many were invited", body = Invited)))]
async fn create_invites(staff: Staff, Body(body, key): Body<Invite>) -> Saved<Invited> {
    if let Some(segment) = body.filter {
        let count = body.count.filter(|_| body.entries.is_none() && body.pool.is_none());
        let count =
            count.ok_or_else(|| Invalid::new("filter", "goes with `count`, and with neither `entries` nor `pool`"))?;
        let invited = staff.caller(&key).invite_among(&segment, count, body.reason, |_| true).await?;
        return Ok((StatusCode::CREATED, Json(Invited { invited, skipped: Vec::new() })));
    }
    let whom = match (body.count, body.entries, body.pool) {
        (Some(count), None, None) => Invitees::Top(count),
        (None, None, Some(pool)) => Invitees::NextFor(Some(pool)),
        (None, Some(entries), None) => {
            let id = |(index, text): (usize, &String)| {
                staff
                    .list
                    .entry_with_id(text)
                    .ok_or_else(|| Invalid::new(format!("entries[{index}]"), "is not an entry of this list"))
            };
            Invitees::Chosen(entries.iter().enumerate().map(id).collect::<Result<_, _>>()?)
        }
        _ => {
            return Err(
                Invalid::new("count", "must be given when neither `entries` nor `pool` is, and only then").into()
            );
        }
    };
    let invited = staff.caller(&key).invite(whom, body.reason, None).await?;
    let skipped = invited.skipped.into_iter().map(|(entry, refusal)| Skipped {
        entry: staff.list.entry_id(entry).to_string(),
        code: refusal.code,
        detail: ENGLISH.refusal(&refusal),
    });
    Ok((StatusCode::CREATED, Json(Invited { invited: invited.count, skipped: skipped.collect() })))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Redeem {
    /// What stood for `{token}` in the list's `activation_url`.
    token: String,
    /// Only checks that the token could be redeemed.
    dry_run: Option<bool>,
}

/// Redeem an activation token
///
/// A token works once. Send an `Idempotency-Key`, so that retrying after a lost answer is not refused as a second use.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/redeem", tag = "invites", request_body = Redeem,
    responses((status = 200, description = "The entry, now joined unless this was a dry run", body = EntryView)))]
async fn redeem_token(staff: Staff, Body(body, key): Body<Redeem>) -> Result<Response> {
    let engine = &staff.site.engine;
    let link = staff.site.links.follow(engine, Purpose::Offer, body.token.trim()).await?;
    let link = link
        .filter(|link| link.list.head().id == staff.list.head().id)
        .ok_or_else(|| Problem::not_found("token on this list"))?;
    if body.dry_run == Some(true) {
        link.entry.check_redeemable(link.offer, engine.now())?;
        return entry_view::one(&staff, &link.list, &link.entry).await;
    }
    let redeeming = entries::act(link.entry.id, Action::Redeem { offer: link.offer }, None);
    entry_view::decided(&staff, staff.run(redeeming, &key).await?).await
}
