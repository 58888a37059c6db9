//! Answering with a file to be saved.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use seatline_app::export::Export;
use seatline_core::draw::Draw;
use seatline_core::{Head, List, PersonId, Time};
use seatline_engine::Engine;
use seatline_engine::reports::{Question, Report};

use crate::problem::{Problem, Result};

/// `name` may hold a pool's code or a field's key, so only its ASCII letters and digits are trusted in a header.
pub fn attachment(name: &str, extension: &str, content_type: &str, body: impl IntoResponse) -> Response {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let disposition = format!("attachment; filename=\"{name}.{extension}\"");
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &disposition)], body).into_response()
}

pub trait Download {
    fn into_download(self, name: &str) -> Response;
}

impl Download for Export {
    /// A failure part way breaks off the response, so that a client cannot take what it got for the whole.
    fn into_download(self, name: &str) -> Response {
        let format = self.format();
        let pieces = stream::try_unfold(self, |mut export| async move {
            std::io::Result::Ok(export.next_bytes().await?.map(|bytes| (bytes, export)))
        });
        attachment(name, format.as_str(), format.content_type(), Body::from_stream(pieces))
    }
}

pub fn calendar(list: &List, person: PersonId, now: Time) -> Response {
    attachment(
        &list.head().slug,
        "ics",
        "text/calendar; charset=utf-8",
        seatline_notify::calendar::of_schedule(list, person, now),
    )
}

pub fn report_as_csv(head: &Head, question: &Question, report: &Report) -> Response {
    let by = question.by.as_ref().map(|by| format!("-by-{by}")).unwrap_or_default();
    let csv = seatline_app::report::as_csv(question, report);
    attachment(&format!("{}-report{by}", head.slug), "csv", "text/csv; charset=utf-8", csv)
}

pub fn draw_record(engine: &Engine, head: &Head, draw: &Draw) -> Result<Response> {
    let record = engine.draws().draw_record(head, draw).ok_or_else(|| Problem::not_found("record of a draw yet"))?;
    let pieces = stream::try_unfold(record, |mut record| async move {
        std::io::Result::Ok(record.next().await.map_err(std::io::Error::other)?.map(|text| (text, record)))
    });
    Ok(attachment(&format!("{}-draw", head.slug), "jsonl", "application/jsonl", Body::from_stream(pieces)))
}
