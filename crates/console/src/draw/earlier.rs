//! The draws that a list has had, and those of the windows ahead.

use axum::response::Response;
use seatline_app::draw;
use seatline_core::draw::Draw;
use seatline_http::download::draw_record;
use seatline_http::phrases::{name_in_words, stage_in_words};
use seatline_http::problem::Result;
use seatline_words::ENGLISH;

use crate::StaffRequest;
use crate::ui::{Answers, Cell, Link, Panel, Table};

const SHOWN: usize = 20;

/// `None` if the screen's own draw is the only one.
pub(super) fn panel(request: &StaffRequest) -> Option<Panel> {
    let (list, head) = (&*request.list, request.head());
    let skip = list.draws().count().saturating_sub(SHOWN / 2);
    let draws: Vec<_> = draw::all(&request.site.links, list, request.site.engine.now(), skip).take(SHOWN).collect();
    if draws.len() <= 1 && draws.iter().all(|draw| draw.terms.window().is_none()) {
        return None;
    }
    let row = |draw: &Draw| {
        let kind = match draw.terms.window() {
            Some(opening) => format!("The window of {}", request.when(opening)),
            None => name_in_words(ENGLISH, draw),
        };
        let entered = || draw.terms.window().map(|opening| list.entered_for(opening).count());
        let entrants = draw.closing.map(|closing| closing.entrants).or_else(entered);
        let result = draw.published().map(|_| request.at(format_args!("/draw/result?draw={}", draw.id)));
        [
            Cell::text(kind).to(draw::path(head, draw.id)),
            Cell::text(stage_in_words(ENGLISH, head, draw)),
            entrants.map_or_else(|| Cell::text(""), Cell::count),
            result.map_or_else(|| Cell::text(""), |path| Cell::text("See the result").to(path)),
        ]
    };
    let table = Table::new(["Draw", "Stage", "Entrants", "Result"], "").rows(draws.iter().map(|draw| row(draw)));
    Some(
        Panel::new("Draws")
            .aside([Link::new("All, on the public page", format!("/l/{}/draws", head.slug))])
            .table(table),
    )
}

pub(super) async fn download_record(request: StaffRequest, answers: Answers) -> Result<Response> {
    let site = &request.site;
    let draw = draw::find(&site.links, &request.list, answers.string("draw").as_deref(), site.engine.now())?;
    draw_record(&site.engine, request.head(), &draw)
}
