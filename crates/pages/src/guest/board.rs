//! What a door shows to passers-by: a board of ticket numbers, and the QR code that leads to the join page.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use seatline_core::{Entry, Head, List};
use seatline_engine::ListHandle;
use seatline_http::live::{Audience, Live, View};
use seatline_http::page::Frame;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_http::{Routes, Shared, reader};
use seatline_words::Words;
use utoipa_axum::routes;

use super::{closure, newcomers_waits};

const MOST_CALLED: usize = 12;
const MOST_WAITING: usize = 23;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_board)).routes(routes!(show_code))
}

/// An [`Entry`] holds no personal data, and this page is given nothing else about anyone.
#[derive(Template)]
#[template(path = "board.html")]
struct BoardPage<'a> {
    frame: Frame,
    words: Words,
    head: &'a Head,
    called: Vec<&'a Arc<Entry>>,
    waiting: Vec<&'a Arc<Entry>>,
    unshown: usize,
    closed: Option<String>,
    waits: Vec<(String, String)>,
}

struct Board(Shared);

impl View for Board {
    const AUDIENCE: Audience = Audience::Public;

    async fn render(&mut self, handle: ListHandle, list: Arc<List>) -> Result<String> {
        let (head, words) = (list.head(), reader::words(list.head()));
        if !head.settings.host_stand {
            return Err(Problem::not_found("board"));
        }
        self.0.engine.learn_waits(&handle).await;
        let page = BoardPage {
            frame: Frame { brand: None, ..Frame::of(head, &words.board_title()) }
                .live_from(Some(format!("/l/{}/board", head.slug))),
            words,
            head,
            called: list.invited().take(MOST_CALLED).collect(),
            waiting: list.line(None, None, MOST_WAITING),
            unshown: list.total_waiting().saturating_sub(MOST_WAITING),
            closed: closure(&self.0, words, head),
            waits: newcomers_waits(words, &list, &handle.waits(), Words::brief_estimate),
        };
        Ok(page.to_string())
    }
}

/// The public board
///
/// Ticket numbers and party sizes, on a list that has `host_stand`. Like a guest's status, it can be had as a stream.
#[utoipa::path(get, path = "/l/{slug}/board", tag = "guests",
    responses((status = 200, description = "The page", content(("text/html"), ("text/event-stream")))))]
async fn show_board(State(site): State<Shared>, path: Path, live: Option<Live>) -> Result<Response> {
    let handle = site.engine.list(&path.first).await?;
    let (list, mut board) = (handle.state(), Board(site.clone()));
    match live {
        Some(live) => live.stream(&site.engine, handle, list, board),
        None => Ok(Html(board.render(handle, list).await?).into_response()),
    }
}

/// A QR code for the join page
///
/// Those who join through it have the source `qr`.
#[utoipa::path(get, path = "/l/{slug}/qr.svg", tag = "guests",
    responses((status = 200, description = "The code", content_type = "image/svg+xml")))]
async fn show_code(State(site): State<Shared>, path: Path) -> Result<Response> {
    let list = site.engine.list(&path.first).await?.state();
    let address = site.links.absolute(format_args!("/l/{}?source=qr", list.head().slug));
    // This level survives a quarter of the poster being scuffed.
    let code = QRBuilder::new(address).ecl(ECL::Q).build().map_err(|_| {
        Problem::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "The public URL is too long for a QR code.")
    })?;
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "public, max-age=60")];
    Ok((headers, SvgBuilder::default().to_str(&code)).into_response())
}
