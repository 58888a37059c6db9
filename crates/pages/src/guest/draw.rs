//! A draw's public page and record, and what it tells each person of their own part.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::draw::{self, DrawView};
use seatline_core::draw::Draw;
use seatline_core::{Head, Status};
use seatline_http::download::draw_record;
use seatline_http::json::Json;
use seatline_http::page::{Frame, render};
use seatline_http::phrases::{method_in_words, name_in_words, stage_in_words};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Path, Query};
use seatline_http::{Routes, Shared, Site, reader};
use seatline_words::{ENGLISH, Words};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Visit;
use crate::sign_in::Session;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(show_draw_page))
        .routes(routes!(download_draw_record))
        .routes(routes!(list_draw_pages))
        .routes(routes!(show_any_draw_page))
        .routes(routes!(download_any_draw_record))
}

/// Of the draw that placed the guest, or else of the latest.
pub(super) fn path(visit: &Visit) -> Option<String> {
    let (head, latest) = (visit.head(), visit.head().draw.as_ref()?);
    let earlier = visit.list().tie_breaker(visit.entry()).map(|(id, _)| id).filter(|id| *id != latest.id);
    Some(earlier.map_or_else(|| format!("/l/{}/draw", head.slug), |id| draw::path(head, id)))
}

/// For the join page of a list that is being held for a draw.
pub(super) fn to_newcomers(words: Words, head: &Head) -> Option<String> {
    head.settings.awaiting_draw.then(|| match head.pending_draw().and_then(|draw| draw.terms.closes_at) {
        _ if !head.takes_entrants() => words.draw_newcomer_late(),
        Some(closing) => words.draw_newcomer_deadline(words.when(head.time_zone.at(closing))),
        None => words.draw_newcomer(),
    })
}

/// For a guest's own page.
pub(super) fn own_part(visit: &Visit) -> Option<String> {
    let (head, entry, words) = (visit.head(), visit.entry(), visit.words);
    if let Some((id, number)) = visit.list().tie_breaker(entry) {
        let own = words.draw_your_number(number, head.pseudonym(id, entry.person).to_string());
        let round = entry.place.round().filter(|round| *round > 0);
        return Some(
            round.map_or(own.clone(), |round| format!("{own} {}", words.draw_later_round(u32::from(round) + 1))),
        );
    }
    let is_between_rounds = head.settings.awaiting_draw && head.pending_draw().is_none();
    let draw = head.draw.as_deref().filter(|_| !head.has_set_draw_aside() && !is_between_rounds)?;
    let pseudonym = head.pseudonym(draw.id, entry.person).to_string();
    let standing = match draw.closing {
        _ if !matches!(entry.status, Status::Waiting | Status::Unconfirmed) => return None,
        None => stage_in_words(words, head, draw),
        Some(closing) if entry.id >= closing.next_entry => return Some(words.draw_came_late()),
        Some(_) if entry.status == Status::Unconfirmed || draw.published().is_some() => {
            return Some(words.draw_not_in_line());
        }
        Some(closing) => words.draw_confirmed_by(visit.when(closing.at)),
    };
    Some(format!("{standing} {}", words.draw_your_pseudonym(pseudonym)))
}

#[derive(Template)]
#[template(path = "draw.html")]
struct DrawPage<'a> {
    frame: Frame,
    words: Words,
    head: &'a Head,
    draw: &'a Draw,
    stage: String,
    method: (String, String),
    /// Unless the reader may not have it.
    record_path: Option<String>,
    has_others: bool,
}

impl DrawPage<'_> {
    fn when(&self, time: &seatline_core::Time) -> String {
        self.words.when(self.head.time_zone.at(*time))
    }

    fn count(&self, count: &usize) -> String {
        self.words.number(*count)
    }
}

#[derive(Template)]
#[template(path = "draws.html")]
struct DrawsPage {
    frame: Frame,
    words: Words,
    home: String,
    /// Each with its path, its method and its stage.
    draws: Vec<(String, String, String)>,
    further: Option<usize>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Skip {
    /// How many come before the page.
    skip: Option<u32>,
}

/// The public page of all of a list's draws
#[utoipa::path(get, path = "/l/{slug}/draws", tag = "draws", params(Skip),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn list_draw_pages(
    State(site): State<Shared>,
    path: Path,
    Query(Skip { skip }): Query<Skip>,
) -> Result<Response> {
    const PAGE: usize = 50;
    let (list, skip) = (site.engine.list(&path.first).await?.state(), skip.unwrap_or(0) as usize);
    let (head, words) = (list.head(), reader::words(list.head()));
    let row =
        |draw: Arc<Draw>| (draw::path(head, draw.id), name_in_words(words, &draw), stage_in_words(words, head, &draw));
    let mut draws: Vec<_> = draw::all(&site.links, &list, site.engine.now(), skip).take(PAGE + 1).map(row).collect();
    if draws.is_empty() {
        return Err(Problem::not_found("draw on this list"));
    }
    let further = (draws.len() > PAGE).then_some(skip + PAGE);
    draws.truncate(PAGE);
    let frame = Frame::of(head, &words.draws_heading());
    Ok(render(StatusCode::OK, &DrawsPage { frame, words, home: format!("/l/{}", head.slug), draws, further }))
}

/// The public page of the latest draw
#[utoipa::path(get, path = "/l/{slug}/draw", tag = "draws",
    responses((status = 200, description = "The draw", content((DrawView = "application/json"), ("text/html")))))]
async fn show_draw_page(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    student: Option<Session>,
) -> Result<Response> {
    page(&site, &path.first, None, format, student).await
}

/// A draw's public page
#[utoipa::path(get, path = "/l/{slug}/draws/{id}", tag = "draws",
    responses((status = 200, description = "The draw", content((DrawView = "application/json"), ("text/html")))))]
async fn show_any_draw_page(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    student: Option<Session>,
) -> Result<Response> {
    page(&site, &path.first, Some(&path.last), format, student).await
}

async fn page(site: &Site, slug: &str, id: Option<&str>, format: Format, student: Option<Session>) -> Result<Response> {
    let (list, now) = (site.engine.list(slug).await?.state(), site.engine.now());
    let (head, draw) = (list.head(), &*draw::find(&site.links, &list, id, now)?);
    if format == Format::Json {
        return Ok(Json(DrawView::of(&site.links, head, draw)).into_response());
    }
    let words = reader::words(head);
    let page = DrawPage {
        frame: Frame::of(head, &words.draw_heading()),
        words,
        head,
        draw,
        stage: stage_in_words(words, head, draw),
        method: method_in_words(words, draw.terms.method),
        record_path: may_read_record(draw, student).then(|| format!("{}/record", draw::path(head, draw.id))),
        has_others: draw::all(&site.links, &list, now, 1).next().is_some(),
    };
    Ok(render(StatusCode::OK, &page))
}

fn may_read_record(draw: &Draw, student: Option<Session>) -> bool {
    let was_in_it =
        |session: Session| session.student().account.drafted.as_ref().is_some_and(|own| own.draw == draw.id);
    draw::has_public_record(draw) || student.is_some_and(was_in_it)
}

/// Download the latest draw's record
///
/// Lines of JSON that name nobody, from which `seatline draw verify` replays the draw.
#[utoipa::path(get, path = "/l/{slug}/draw/record", tag = "draws",
    responses((status = 200, description = "The record", body = String, content_type = "application/jsonl")))]
async fn download_draw_record(State(site): State<Shared>, path: Path, student: Option<Session>) -> Result<Response> {
    record(&site, &path.first, None, student).await
}

/// Download a draw's record
///
/// That of a window with fewer than ten entrants is only for them, signed in.
#[utoipa::path(get, path = "/l/{slug}/draws/{id}/record", tag = "draws",
    responses((status = 200, description = "The record", body = String, content_type = "application/jsonl")))]
async fn download_any_draw_record(
    State(site): State<Shared>,
    path: Path,
    student: Option<Session>,
) -> Result<Response> {
    record(&site, &path.first, Some(&path.last), student).await
}

async fn record(site: &Site, slug: &str, id: Option<&str>, student: Option<Session>) -> Result<Response> {
    let list = site.engine.fresh(&site.engine.list(slug).await?).await?;
    let draw = draw::find(&site.links, &list, id, site.engine.now())?;
    let download = draw_record(&site.engine, list.head(), &draw)?;
    if may_read_record(&draw, student) {
        Ok(download)
    } else {
        Err(Problem::forbidden(ENGLISH.draw_record_for_entrants()))
    }
}
