//! A draw's public page and record, and what it tells each person of their own part.

use std::io;

use askama::Template;
use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use seatline_core::draw::{Draw, Method, Stage};
use seatline_core::{Head, Status};
use seatline_notify::wording::grouped;
use utoipa_axum::routes;

use super::Visit;
use crate::api::DrawView;
use crate::download::attachment;
use crate::page::{Frame, render};
use crate::problem::{Problem, Result};
use crate::request::{Format, Path};
use crate::{Routes, Shared};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_draw_page)).routes(routes!(download_draw_record))
}

pub(super) fn path(head: &Head) -> Option<String> {
    head.draw.as_ref().map(|_| format!("/l/{}/draw", head.slug))
}

/// A method's name, and what it does.
pub(crate) fn method_in_words(method: Method) -> (&'static str, &'static str) {
    match method {
        Method::Lottery => ("Lottery", "Everyone draws a number, and the line goes by tier and then by that number."),
        Method::DeferredAcceptance => (
            "Lottery with ranked choices",
            "Everyone draws a number, and is offered the highest of their choices that their tier and number allow. \
             Ranking choices in the order you really want them never does harm.",
        ),
        Method::SnakeDraft => (
            "Draft",
            "Students draw a number and, tier by tier, take turns to get the best section left in their ranked carts. \
             Each round runs in the reverse order of the one before.",
        ),
    }
}

pub(crate) fn stage_in_words(head: &Head, draw: &Draw) -> String {
    let when = |time| head.time_zone.describe(time);
    match (draw.stage(), draw.terms.closes_at, draw.published()) {
        (.., Some(run)) => format!("The draw was made on {}.", when(run.at)),
        _ if head.has_set_draw_aside() => {
            "The organiser has set this draw aside, and the line moves without it.".into()
        }
        (Stage::Open, Some(closing), _) => format!("Entries to the draw close on {}.", when(closing)),
        (Stage::Open, None, _) => "Entries to the draw are open.".into(),
        (Stage::Closed, ..) => "Entries are closed, and the draw has yet to be made.".into(),
        _ => "The draw is being made.".into(),
    }
}

/// For the join page of a list that is being held for a draw.
pub(super) fn to_newcomers(head: &Head) -> Option<String> {
    let closing = head.draw.as_ref().and_then(|draw| draw.terms.closes_at);
    let words = match closing {
        _ if !head.takes_entrants() => {
            "Entries to the draw have closed. You can still join, and go after those who are in it.".into()
        }
        Some(closing) => {
            format!("Places go by a draw. To be in it, sign up and confirm by {}.", head.time_zone.describe(closing))
        }
        None => "Places go by a draw, so signing up early gives no advantage.".into(),
    };
    head.settings.awaiting_draw.then_some(words)
}

/// For a guest's own page.
pub(super) fn own_part(visit: &Visit) -> Option<String> {
    let (head, entry) = (visit.head(), visit.entry());
    let draw = head.draw.as_deref().filter(|_| !head.has_set_draw_aside())?;
    let pseudonym = head.pseudonym(draw.id, entry.person);
    if let Some((_, number)) = visit.list().tie_breaker(entry) {
        return Some(format!("You drew number {}. In the draw's public record you are {pseudonym}.", grouped(number)));
    }
    let late = "so it goes after those that are in the draw.";
    match draw.closing {
        _ if !matches!(entry.status, Status::Waiting | Status::Unconfirmed) => None,
        None => Some(format!("{} In its public record you will be {pseudonym}.", stage_in_words(head, draw))),
        Some(closing) if entry.id >= closing.next_entry => Some(format!("This entry came after closing, {late}")),
        Some(_) if entry.status == Status::Unconfirmed || draw.published().is_some() => {
            Some(format!("This entry was not in line at closing, {late}"))
        }
        Some(closing) => Some(format!(
            "Entries that were confirmed by {} are in the draw. In its public record you will be {pseudonym}.",
            head.time_zone.describe(closing.at)
        )),
    }
}

#[derive(Template)]
#[template(path = "draw.html")]
struct DrawPage<'a> {
    frame: Frame,
    head: &'a Head,
    draw: &'a Draw,
    stage: String,
    method: (&'static str, &'static str),
}

impl DrawPage<'_> {
    fn when(&self, time: &seatline_core::Time) -> String {
        self.head.time_zone.describe(*time)
    }

    fn count(&self, count: &usize) -> String {
        grouped(*count)
    }
}

/// A draw's public page
#[utoipa::path(get, path = "/l/{slug}/draw", tag = "draws",
    responses((status = 200, description = "The draw", content((DrawView = "application/json"), ("text/html")))))]
async fn show_draw_page(State(site): State<Shared>, path: Path, format: Format) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let head = list.head();
    if format == Format::Json {
        return Ok(DrawView::of(&site.links, head)?.into_response());
    }
    let draw = head.draw.as_deref().ok_or_else(|| Problem::not_found("draw on this list"))?;
    let (stage, method) = (stage_in_words(head, draw), method_in_words(draw.terms.method));
    Ok(render(StatusCode::OK, &DrawPage { frame: Frame::of(head, "The draw"), head, draw, stage, method }))
}

/// Download a draw's record
///
/// Lines of JSON that name nobody, from which `seatline draw verify` replays the draw.
#[utoipa::path(get, path = "/l/{slug}/draw/record", tag = "draws",
    responses((status = 200, description = "The record", body = String, content_type = "application/jsonl")))]
async fn download_draw_record(State(site): State<Shared>, path: Path) -> Result<Response> {
    let list = site.engine.fresh(&site.engine.list(&path.first).await?).await?;
    let record = site.engine.draw_record(list.head()).ok_or_else(|| Problem::not_found("record of a draw yet"))?;
    let pieces = stream::try_unfold(record, |mut record| async move {
        io::Result::Ok(record.next().await.map_err(io::Error::other)?.map(|text| (text, record)))
    });
    Ok(attachment(&format!("{}-draw", list.head().slug), "jsonl", "application/jsonl", Body::from_stream(pieces)))
}
