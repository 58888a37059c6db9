//! Things done to one entry.

use std::collections::BTreeMap;

use axum::response::Response;
use seatline_app::new_entry::wants_of;
use seatline_core::{Action, ActionKind, Attribute, Credits, Invalid, Time};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::problem::Result;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::{Access, Staff};
use super::entry_view::EntryView;
use super::{erasure, priority, referrals, stand};

pub(super) fn routes() -> Routes {
    ActionKind::ALL.iter().fold(Routes::new(), |all, kind| all.merge(routes_of(*kind)))
}

fn routes_of(kind: ActionKind) -> Routes {
    use ActionKind::*;
    let route = match kind {
        Confirm => routes!(confirm_entry),
        Accept => routes!(accept_entry),
        Decline => routes!(decline_entry),
        Cancel => routes!(cancel_entry),
        Finish => routes!(finish_entry),
        Disqualify => routes!(disqualify_entry),
        Reinstate => routes!(reinstate_entry),
        Extend => routes!(extend_entry),
        Reach => routes!(reach_entry),
        Swap => routes!(swap_entry),
        Write => routes!(write_to_entry),
        Forewarn => routes!(forewarn_entry),
        Call => routes!(stand::call_entry),
        Seat => routes!(stand::seat_entry),
        Move => routes!(stand::move_entry),
        NoShow => routes!(stand::mark_no_show),
        Undo => routes!(stand::undo_slip),
        ReviewPriority => return priority::routes(),
        ReviewReferral => return referrals::review_routes(),
        Erase => return erasure::entry_route(),
        // These are fields of an entry's `PATCH`, or belong to `/swap`, `/invites` and `/redeem`.
        Edit | Boost | Front | Tier | SwapForAny | Invite | Redeem => return Routes::new(),
        // Only guests, imports and the system do these.
        Subscribe | Reply | Remove | Supplement | Reroute | Anonymise => return Routes::new(),
    };
    Routes::new().routes(route)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Why {
    /// Goes on the record with the change.
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// A route whose only input is a reason: its name, who may call it, its path and its action.
macro_rules! action {
    ($(#[$doc:meta])* $name:ident, $caller:ty, $path:tt, $action:expr) => {
        $(#[$doc])*
        #[utoipa::path(post, path = $path, tag = "entries", request_body = Option<Why>,
            responses((status = 200, description = "The entry", body = EntryView)))]
        async fn $name(caller: $caller, Body(why, key): Body<Why>) -> Result<Response> {
            caller.act_telling($action, why.reason, why.notify, &key).await
        }
    };
}

action! {
    /// Confirm an entry on its guest's behalf
    confirm_entry, Staff, "/api/v1/lists/{slug}/entries/{id}/confirm", Action::Confirm
}
action! {
    /// Accept an entry's offer
    accept_entry, Access, "/api/v1/lists/{slug}/entries/{id}/accept", Action::Accept { offer: None }
}
action! {
    /// Decline an entry's offer
    decline_entry, Access, "/api/v1/lists/{slug}/entries/{id}/decline", Action::Decline { offer: None }
}
action! {
    /// Leave the line, or drop a seat
    cancel_entry, Access, "/api/v1/lists/{slug}/entries/{id}/cancel", Action::Cancel
}
action! {
    /// Free a seat that has been used
    finish_entry, Staff, "/api/v1/lists/{slug}/entries/{id}/finish", Action::Finish
}
action! {
    /// Remove an entry and take back its referral
    disqualify_entry, Staff, "/api/v1/lists/{slug}/entries/{id}/disqualify", Action::Disqualify
}
action! {
    /// Put an ended entry back in line, at its old place
    reinstate_entry, Staff, "/api/v1/lists/{slug}/entries/{id}/reinstate", Action::Reinstate
}

action! {
    /// Say that you have told an entry of its offer, which starts the offer's window
    reach_entry, Staff, "/api/v1/lists/{slug}/entries/{id}/reach", Action::Reach { offer: None }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Extend {
    response_deadline: Time,
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Give an entry longer to answer its offer
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/extend", tag = "entries", request_body = Extend,
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn extend_entry(staff: Staff, Body(body, key): Body<Extend>) -> Result<Response> {
    staff.act_telling(Action::Extend { deadline: body.response_deadline }, body.reason, body.notify, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Swap {
    pools: Option<Vec<String>>,
    /// In place of `pools`: it keeps its seat, and waits for any other pool that has some value of every attribute.
    wants: Option<BTreeMap<String, Attribute>>,
    /// With `wants`, only a pool that starts before the one that it holds will do.
    earlier_only: Option<bool>,
    /// When seats are short, whether to wait for them while keeping the old ones, or be refused as `full`.
    wait: Option<bool>,
    /// Where credits are variable. With the same `pools`, it changes only the credits.
    credits: Option<Credits>,
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

/// Swap an entry for other pools
///
/// The old seats are given up only in the transaction that grants the new ones.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/swap", tag = "entries", request_body = Swap, responses(
    (status = 201, description = "The new entry", body = EntryView),
    (status = 200, description = "The live entry that this repeats", body = EntryView)))]
async fn swap_entry(access: Access, Body(body, key): Body<Swap>) -> Result<Response> {
    let Swap { pools, wants, earlier_only, wait, credits, reason, notify } = body;
    let action = match (pools, wants, earlier_only) {
        (Some(pools), None, None | Some(false)) => Action::Swap { pools, wait, credits },
        (Some(_), ..) => return Err(Invalid::new("pools", "cannot be given with `wants` or `earlier_only`").into()),
        (None, None, None) => return Err(Invalid::missing("pools").into()),
        (None, wants, earlier_only) => {
            Action::SwapForAny { wants: wants_of(wants.iter().flatten()), earlier_only: earlier_only == Some(true) }
        }
    };
    access.act_telling(action, reason, notify, &key).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Note {
    /// Up to 200 characters, sent as they are.
    text: String,
}

/// Write to an entry's person, by whatever their messages go by
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/write", tag = "entries", request_body = Note,
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn write_to_entry(staff: Staff, Body(body, key): Body<Note>) -> Result<Response> {
    staff.act(Action::Write, Some(body.text), &key).await
}

/// Tell a party that waits that it is next
#[utoipa::path(post, path = "/api/v1/lists/{slug}/entries/{id}/forewarn", tag = "entries",
    responses((status = 200, description = "The entry", body = EntryView)))]
async fn forewarn_entry(staff: Staff, key: Key) -> Result<Response> {
    staff.act(Action::Forewarn, None, &key).await
}
