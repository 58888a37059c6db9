//! The browsers in which someone is signed in.

use axum::http::{HeaderMap, header};
use axum::response::Response;
use data_encoding::HEXLOWER;
use seatline_core::{Time, Zone};
use seatline_engine::STAFF_SESSION;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, header_text};
use seatline_words::ENGLISH;

use super::own::ACCOUNT;
use crate::ui::{Cell, Panel, Screen, Table, Tone};
use crate::{Member, Need, Pages};

pub(super) const SESSIONS: &str = "/staff/account/sessions";

pub(super) fn pages() -> Pages {
    Pages::default().get(SESSIONS, Need::Account, show).post("/staff/account/sessions/{id}/end", Need::Account, end)
}

/// Enough to tell one's own apart. Each browser also claims to be those that follow it here.
pub(crate) fn browser(headers: &HeaderMap) -> String {
    const BROWSERS: &[(&str, &str)] =
        &[("Edg", "Edge"), ("Firefox", "Firefox"), ("Chrome", "Chrome"), ("CriOS", "Chrome"), ("Safari", "Safari")];
    const SYSTEMS: &[&str] = &["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
    let agent = header_text(headers, &header::USER_AGENT);
    let name = BROWSERS.iter().find(|(mark, _)| agent.contains(mark)).map_or("A browser", |(_, name)| name);
    SYSTEMS.iter().find(|system| agent.contains(**system)).map_or(name.into(), |system| format!("{name} on {system}"))
}

pub(super) fn when(time: Time) -> Cell {
    Cell::text(ENGLISH.when(Zone::default().at(time)))
}

/// The hash of a session or a factor, from a path.
pub(super) fn hash_in(path: &Path) -> Result<[u8; 32]> {
    let bytes = HEXLOWER.decode(path.last.as_bytes()).ok();
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or_else(|| Problem::not_found("page"))
}

async fn show(member: Member) -> Result<Screen> {
    let rows = member.site.engine.sessions_of(member.staff.id).await?.into_iter().map(|session| {
        let way = if session.is_by_provider { "Single sign-on" } else { "Password" };
        [
            Cell::text(session.browser.as_deref().unwrap_or("A browser")),
            when(session.expires_at.minus(STAFF_SESSION)),
            Cell::text(format!("{way}{}", if session.has_factor { " and second factor" } else { "" })),
            match session.hash == member.visit.session.hash {
                true => Cell::badge("This one", Tone::Good),
                false => Cell::button("Sign it out", format!("{SESSIONS}/{}/end", HEXLOWER.encode(&session.hash))),
            },
        ]
    });
    let table = Table::new(["Browser", "Signed in", "With", "Action"], "").rows(rows);
    Ok(member.screen("Where you are signed in").within("Your account", ACCOUNT).panel(Panel::bare().table(table)))
}

async fn end(member: Member, path: Path) -> Result<Response> {
    member.site.engine.end_own_session(member.staff.id, hash_in(&path)?).await?;
    Ok(member.done(SESSIONS, "That browser is signed out."))
}
