//! The host stand: one live page from which a door is run, and the pages that set it up.

mod close;
mod floor;
mod hours;
mod messages;
mod page;
mod poster;
mod tables;
mod taps;

use std::sync::Arc;

use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use seatline_core::{List, Role, Wants};
use seatline_engine::ListHandle;
use seatline_http::body::fresh_key;
use seatline_http::cookie;
use seatline_http::live::{Audience, Live, View};
use seatline_http::page::render;
use seatline_http::problem::{Problem, Result};

use self::page::Stand;
use super::gate::SESSION;
use super::{Need, Pages, StaffRequest};

/// The attributes of a table that the stand knows.
const AREA: &str = "seating_area";
const ACCESSIBLE: &str = Wants::ACCESSIBLE;

pub(super) fn pages() -> Pages {
    let (host, manager) = (Need::List(Role::Host), Need::List(Role::Manager));
    Pages::default()
        .get("/staff/lists/{slug}/stand", host, show_stand)
        .post("/staff/lists/{slug}/stand", host, taps::tap)
        .get("/staff/lists/{slug}/stand/close", host, close::show_close)
        .post("/staff/lists/{slug}/stand/close", host, close::close_line)
        .get("/staff/lists/{slug}/poster", host, poster::show_poster)
        .get("/staff/lists/{slug}/hours", manager, hours::show_hours)
        .post("/staff/lists/{slug}/hours", manager, hours::save_hours)
        .get("/staff/lists/{slug}/tables", manager, tables::show_tables)
        .post("/staff/lists/{slug}/tables", manager, tables::add_tables)
        .post("/staff/lists/{slug}/tables/combine", manager, tables::combine_tables)
}

async fn show_stand(request: StaffRequest, live: Option<Live>, headers: HeaderMap) -> Result<Response> {
    let Some(live) = live else {
        return Ok(render(StatusCode::OK, &Stand { key: fresh_key(), ..Stand::new(&request).await? }));
    };
    let session = cookie::get(&headers, SESSION).unwrap_or_default().to_owned();
    live.stream(
        &request.site.engine.clone(),
        request.handle.clone(),
        request.list.clone(),
        Watcher { request, session, awaits_message: false },
    )
}

struct Watcher {
    request: StaffRequest,
    session: String,
    awaits_message: bool,
}

impl View for Watcher {
    const AUDIENCE: Audience = Audience::Staff;

    /// A stream outlasts the gate's check, so whoever has been signed out or has lost the role is shown no more.
    async fn render(&mut self, handle: ListHandle, list: Arc<List>) -> Result<String> {
        let staff = self.request.site.engine.staff_in_session(&self.session).await?;
        let role = staff.and_then(|staff| staff.role_on(list.head().id)).filter(|role| *role >= Role::Host);
        let role = role.ok_or_else(|| Problem::forbidden("This needs the host role on this list."))?;
        (self.request.handle, self.request.list, self.request.role) = (handle, list, role);
        let stand = Stand::new(&self.request).await?;
        self.awaits_message = stand.awaits_message();
        Ok(stand.to_string())
    }

    fn may_change_unannounced(&self) -> bool {
        self.awaits_message
    }
}
