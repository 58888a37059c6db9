//! The timeline of an entry, or of a student's record.

use seatline_app::records;
use seatline_app::records::Subject;
use seatline_core::draw::BatchId;
use seatline_core::{Event, EventKind, List, PublicId, Reason, Revision, Rule, Status, Time};
use seatline_engine::Engine;
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::ids;
use super::up_next::PassedOver;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_events)).routes(routes!(list_person_events)).routes(routes!(show_standing))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Event)]
pub(super) struct EventView {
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
    /// The first five who stood ahead of a grant that the line made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    passed_over: Vec<PassedOver>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priority_boost: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    referral_count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<u16>,
    /// The place that a draw assigned: the tie-breaker or, in a draft, the turn at which the wish came up.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_batch_id: Option<BatchId>,
    /// The rule of an override, and its pool.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Rule>,
    /// Whether staff chose to tell nobody.
    silent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pool: Option<String>,
    /// The fields that an edit changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Revision>,
}

/// List an entry's events
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries/{id}/events", tag = "entries", params(Paging),
    responses((status = 200, description = "Events, oldest first", body = Collection<EventView>)))]
async fn list_events(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<EventView>>> {
    timeline(&staff, &paging, Subject::Entry(staff.entry_id()?)).await
}

/// List the changes to a student's record, overrides and sign-ins
#[utoipa::path(get, path = "/api/v1/lists/{slug}/people/{id}/events", tag = "people", params(Paging),
    responses((status = 200, description = "Events, oldest first", body = Collection<EventView>)))]
async fn list_person_events(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<EventView>>> {
    let person = ids::person(&staff.list, &staff.item).ok_or_else(|| Problem::not_found("person"))?.id;
    timeline(&staff, &paging, Subject::Person(person)).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct When {
    at: Time,
}

#[derive(Serialize, ToSchema)]
struct PastStanding {
    /// Null if the entry did not exist yet.
    status: Option<Status>,
    position: Option<u32>,
}

/// Show where an entry stood at an earlier time
#[utoipa::path(get, path = "/api/v1/lists/{slug}/entries/{id}/position", tag = "entries", params(When),
    responses((status = 200, description = "Its status and position then", body = PastStanding)))]
async fn show_standing(staff: Staff, Query(When { at }): Query<When>) -> Result<Json<PastStanding>> {
    let (status, position) = staff.site.engine.standing_at(&staff.handle, staff.entry_id()?, at).await?.unzip();
    Ok(Json(PastStanding { status, position: position.flatten() }))
}

async fn timeline(staff: &Staff, paging: &Paging, of: Subject) -> Result<Json<Collection<EventView>>> {
    let page = paging.page::<i64>()?;
    let (after, fetch) = (page.cursor.map_or(0, |id| id.max(0).cast_unsigned()), page.fetch());
    let (list, mut events) = records::events(&staff.site.engine, &staff.handle, of, after, fetch).await?;
    let next = page.cut(&mut events, |event| event.id.cast_signed());
    let mut views = Vec::with_capacity(events.len());
    for event in events {
        views.push(EventView::new(&staff.site.engine, &list, event).await?);
    }
    Ok(Collection::of(views, next))
}

impl EventView {
    pub(super) async fn new(engine: &Engine, list: &List, event: Event) -> Result<Self> {
        Ok(Self {
            id: PublicId::of_event(list.head().id, &event).to_string(),
            kind: event.kind,
            at: event.at,
            actor: ids::actor_text(engine, event.actor).await?,
            reason_code: event.reason,
            reason: event.note,
            status: event.status,
            position_before: list.shown(event.position_before),
            position_after: list.shown(event.position_after),
            granted: event.facts.granted.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            response_deadline: event.facts.deadline,
            passed_over: (event.facts.passed_over.iter())
                .map(|&(entry, reason)| PassedOver { entry: list.entry_id(entry).to_string(), reason })
                .collect(),
            tier: event.facts.tier,
            priority_boost: event.facts.priority_boost,
            referral_count: event.facts.referral_count,
            weight: event.facts.weight,
            place: event.facts.place,
            draw_batch_id: event.facts.place.and_then(|_| list.draw_of_round(event.facts.round)).map(|draw| draw.id),
            rule: event.facts.rule,
            silent: event.facts.is_silent,
            changes: event.facts.revisions.into(),
            pool: event.pool.map(|pool| list.pool(pool).spec.code.clone()),
        })
    }
}
