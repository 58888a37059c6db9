//! A draw's public page and record, and what it tells each person of their own part.

use std::io;

use askama::Template;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use seatline_app::draw::DrawView;
use seatline_core::draw::Draw;
use seatline_core::{Head, Status};
use seatline_http::download::attachment;
use seatline_http::json::Json;
use seatline_http::page::{Frame, render};
use seatline_http::phrases::{method_in_words, stage_in_words};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared, reader};
use seatline_words::Words;
use utoipa_axum::routes;

use super::Visit;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_draw_page)).routes(routes!(download_draw_record))
}

pub(super) fn path(head: &Head) -> Option<String> {
    head.draw.as_ref().map(|_| format!("/l/{}/draw", head.slug))
}

/// For the join page of a list that is being held for a draw.
pub(super) fn to_newcomers(words: Words, head: &Head) -> Option<String> {
    head.settings.awaiting_draw.then(|| match head.draw.as_ref().and_then(|draw| draw.terms.closes_at) {
        _ if !head.takes_entrants() => words.draw_newcomer_late(),
        Some(closing) => words.draw_newcomer_deadline(words.when(head.time_zone.at(closing))),
        None => words.draw_newcomer(),
    })
}

/// For a guest's own page.
pub(super) fn own_part(visit: &Visit) -> Option<String> {
    let (head, entry, words) = (visit.head(), visit.entry(), visit.words);
    let draw = head.draw.as_deref().filter(|_| !head.has_set_draw_aside())?;
    let pseudonym = head.pseudonym(draw.id, entry.person).to_string();
    if let Some((_, number)) = visit.list().tie_breaker(entry) {
        return Some(words.draw_your_number(number, pseudonym));
    }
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
}

impl DrawPage<'_> {
    fn when(&self, time: &seatline_core::Time) -> String {
        self.words.when(self.head.time_zone.at(*time))
    }

    fn count(&self, count: &usize) -> String {
        self.words.number(*count)
    }
}

/// A draw's public page
#[utoipa::path(get, path = "/l/{slug}/draw", tag = "draws",
    responses((status = 200, description = "The draw", content((DrawView = "application/json"), ("text/html")))))]
async fn show_draw_page(State(site): State<Shared>, path: Path, format: Format) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let head = list.head();
    if format == Format::Json {
        return Ok(Json(DrawView::of(&site.links, head)?).into_response());
    }
    let draw = head.draw.as_deref().ok_or_else(|| Problem::not_found("draw on this list"))?;
    let words = reader::words(head);
    let (stage, method) = (stage_in_words(words, head, draw), method_in_words(words, draw.terms.method));
    Ok(render(
        StatusCode::OK,
        &DrawPage { frame: Frame::of(head, &words.draw_heading()), words, head, draw, stage, method },
    ))
}

/// Download a draw's record
///
/// Lines of JSON that name nobody, from which `seatline draw verify` replays the draw.
#[utoipa::path(get, path = "/l/{slug}/draw/record", tag = "draws",
    responses((status = 200, description = "The record", body = String, content_type = "application/jsonl")))]
async fn download_draw_record(State(site): State<Shared>, path: Path) -> Result<Response> {
    let list = site.engine.fresh(&site.engine.list(&path.first).await?).await?;
    let record =
        site.engine.draws().draw_record(list.head()).ok_or_else(|| Problem::not_found("record of a draw yet"))?;
    let pieces = stream::try_unfold(record, |mut record| async move {
        io::Result::Ok(record.next().await.map_err(io::Error::other)?.map(|text| (text, record)))
    });
    Ok(attachment(&format!("{}-draw", list.head().slug), "jsonl", "application/jsonl", Body::from_stream(pieces)))
}
