//! Writing to many of a list's people at once.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::announcements::{
    self, Announcement, AnnouncementKind, AnnouncementState, NewAnnouncement, Progress, Script, Tracked,
};
use seatline_app::ids;
use seatline_core::{Channel, Language, List, Object, Segment, Time};
use seatline_http::Routes;
use seatline_http::body::{Body, Key, take_flag, typed};
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_announcement, list_announcements))
        .routes(routes!(show_announcement))
        .routes(routes!(stop_announcement))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Announcement)]
struct AnnouncementView {
    id: String,
    state: AnnouncementState,
    /// As counted when it was written.
    recipients: usize,
    progress: Progress,
    kind: AnnouncementKind,
    subject: String,
    body: String,
    translations: BTreeMap<Language, Script>,
    filter: Segment,
    person: Option<String>,
    channel: Option<Channel>,
    created_at: Time,
    send_at: Time,
}

fn view(list: &List, tracked: Tracked) -> AnnouncementView {
    let state = tracked.state();
    let Announcement { number, person, content, created_at, send_at, recipients, .. } = tracked.announcement;
    AnnouncementView {
        id: number.to_string(),
        state,
        recipients,
        progress: tracked.progress,
        kind: content.kind,
        subject: content.script.subject,
        body: content.script.body,
        translations: content.translations,
        filter: content.filter,
        person: person.filter(|person| list.person(*person).is_some()).map(|person| ids::person_text(list, person)),
        channel: content.channel,
        created_at,
        send_at,
    }
}

#[derive(Serialize, ToSchema)]
struct Recipients {
    recipients: usize,
}

/// Write an announcement
///
/// Each person gets it once, however many entries they have. Nobody who is unconfirmed or cannot be reached is counted.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/announcements", tag = "announcements", request_body = NewAnnouncement,
    responses(
        (status = 201, description = "The announcement", body = AnnouncementView),
        (status = 200, description = "For a dry run, how many would get it", body = Recipients)))]
async fn create_announcement(staff: Staff, Body(mut fields, key): Body<Object>) -> Result<Response> {
    let is_dry_run = take_flag(&mut fields, "dry_run")?.unwrap_or(false);
    let caller = staff.caller(&key);
    let draft = caller.draft_announcement(&staff.site.links, typed(&fields)?).await?;
    if is_dry_run {
        return Ok(Json(Recipients { recipients: draft.recipients }).into_response());
    }
    Ok((StatusCode::CREATED, Json(view(&staff.list, caller.announce(draft).await?))).into_response())
}

/// List the announcements
#[utoipa::path(get, path = "/api/v1/lists/{slug}/announcements", tag = "announcements", params(Paging),
    responses((status = 200, description = "Announcements, newest first", body = Collection<AnnouncementView>)))]
async fn list_announcements(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<AnnouncementView>>> {
    let page = paging.page::<u32>()?;
    let mut all = announcements::page(&staff.site.engine, staff.list.head().id, page.cursor, page.fetch()).await?;
    let next = page.cut(&mut all, |tracked| tracked.announcement.number);
    Ok(Collection::of(all.into_iter().map(|tracked| view(&staff.list, tracked)), next))
}

fn number(staff: &Staff) -> Result<u32> {
    staff.item.parse().map_err(|_| Problem::not_found("announcement"))
}

/// Show an announcement and its progress
#[utoipa::path(get, path = "/api/v1/lists/{slug}/announcements/{id}", tag = "announcements",
    responses((status = 200, description = "The announcement", body = AnnouncementView)))]
async fn show_announcement(staff: Staff) -> Result<Json<AnnouncementView>> {
    Ok(Json(view(&staff.list, announcements::find(&staff.site.engine, staff.list.head().id, number(&staff)?).await?)))
}

/// Stop an announcement
///
/// A message that is with a mail server at this moment still goes.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/announcements/{id}/stop", tag = "announcements",
    responses((status = 200, description = "The announcement", body = AnnouncementView)))]
async fn stop_announcement(staff: Staff, key: Key) -> Result<Json<AnnouncementView>> {
    Ok(Json(view(&staff.list, staff.caller(&key).stop_announcement(number(&staff)?).await?)))
}
