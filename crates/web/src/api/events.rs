//! An entry's timeline.

use axum::Json;
use seatline_core::{EventKind, Reason, Status, Time};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::ids;
use crate::Routes;
use crate::problem::Result;
use crate::request::Query;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_events))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Event)]
struct EventView {
    id: String,
    kind: EventKind,
    at: Time,
    /// `guest`, `student`, `system`, `command_line`, or `key:` and the key's name.
    actor: String,
    reason_code: Option<Reason>,
    /// The words that the actor gave.
    reason: Option<String>,
    /// The entry's status afterwards.
    status: Option<Status>,
    position_before: Option<u32>,
    position_after: Option<u32>,
    /// This and the fields below are given only by the event that sets them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    granted: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_deadline: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority_boost: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    referral_count: Option<u32>,
}

/// List an entry's events
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries/{id}/events", tag = "entries", params(Paging),
    responses((status = 200, description = "Events, oldest first", body = Collection<EventView>)))]
async fn list_events(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<EventView>>> {
    let (engine, page) = (&staff.site.engine, paging.page::<i64>()?);
    let (id, entry, after, fetch) = (
        staff.list.head().id,
        staff.entry().await?.id,
        page.cursor.map_or(0, |id| id.max(0).cast_unsigned()),
        page.fetch(),
    );
    let (list, mut events) = engine.read_with(&staff.handle, move |tx| tx.events_of(id, entry, after, fetch)).await?;
    let next = page.cut(&mut events, |event| event.id.cast_signed());
    let mut views = Vec::with_capacity(events.len());
    for event in events {
        views.push(EventView {
            id: format!("evt_{id}_{}", event.id),
            kind: event.kind,
            at: event.at,
            actor: ids::actor_text(engine, event.actor).await?,
            reason_code: event.reason,
            reason: event.note,
            status: event.status,
            position_before: event.position_before,
            position_after: event.position_after,
            granted: event.facts.granted.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            response_deadline: event.facts.deadline,
            tier: event.facts.tier,
            priority_boost: event.facts.priority_boost,
            referral_count: event.facts.referral_count,
        });
    }
    Ok(Collection::of(views, next))
}
