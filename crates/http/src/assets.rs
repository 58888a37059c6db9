//! The stylesheets, scripts and icon, all inside the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use crate::compression::{self, accepts_gzip, gzip};
use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use seatline_core::Accent;

use crate::Shared;
use crate::problem::{Problem, Result};
use crate::request::Path;

const FILES: &[(&str, &str, &str)] = &[
    ("api-docs.css", CSS, include_str!("../assets/api-docs.css")),
    ("seatline.css", CSS, SEATLINE_CSS),
    ("seatline.js", SCRIPT, include_str!("../assets/seatline.js")),
    ("live.js", SCRIPT, include_str!("../assets/live.js")),
    ("student.css", CSS, include_str!("../assets/student.css")),
    ("student.js", SCRIPT, include_str!("../assets/student.js")),
    ("console.css", CSS, CONSOLE_CSS),
    ("stand.css", CSS, include_str!("../assets/stand.css")),
    ("board.css", CSS, include_str!("../assets/board.css")),
    ("mailbox.css", CSS, include_str!("../assets/mailbox.css")),
    ("tour.css", CSS, include_str!("../assets/tour.css")),
    ("console.js", SCRIPT, include_str!("../assets/console.js")),
    ("icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
];
/// This and the next are written in parts, and sent as one.
const SEATLINE_CSS: &str = concat!(
    include_str!("../assets/seatline.css"),
    include_str!("../assets/seatline/ticket.css"),
    include_str!("../assets/seatline/controls.css"),
    include_str!("../assets/seatline/options.css"),
    include_str!("../assets/seatline/guest.css"),
    include_str!("../assets/seatline/live.css"),
);
const CONSOLE_CSS: &str = concat!(
    include_str!("../assets/console.css"),
    include_str!("../assets/console/menu.css"),
    include_str!("../assets/console/tables.css"),
    include_str!("../assets/console/charts.css"),
    include_str!("../assets/console/mail.css"),
);
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Goes into every asset's address, so that each can be cached for good.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    FILES.hash(&mut hasher);
    format!("{:x}", hasher.finish())
});

pub fn routes() -> Router<Shared> {
    Router::new().route("/assets/{file}", get(show_file)).route("/assets/accent/{colour}", get(show_accent))
}

fn cached(content_type: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")], body)
        .into_response()
}

async fn show_file(path: Path, headers: HeaderMap) -> Result<Response> {
    static GZIPPED: LazyLock<Vec<Bytes>> =
        LazyLock::new(|| FILES.iter().map(|(.., text)| gzip(text.as_bytes())).collect());
    let index = FILES.iter().position(|(name, ..)| *name == path.last).ok_or_else(|| Problem::not_found("file"))?;
    let ((_, content_type, text), is_gzipped) = (FILES[index], accepts_gzip(&headers));
    let mut response = cached(content_type, if is_gzipped { GZIPPED[index].clone() } else { Bytes::from(text) });
    compression::describe(response.headers_mut(), is_gzipped);
    Ok(response)
}

/// A list's colour is a stylesheet of its own, because the content security policy allows no inline style.
async fn show_accent(path: Path) -> Result<Response> {
    let colour = path.last.strip_suffix(".css").and_then(|digits| format!("#{digits}").parse().ok());
    let accent: Accent = colour.ok_or_else(|| Problem::not_found("file"))?;
    Ok(cached(CSS, format!(":root {{ --accent: {accent}; --on-accent: {}; }}\n", accent.text_colour())))
}

/// Served under each list's own address.
pub const EMBED_SCRIPT: &str = include_str!("../assets/embed.js");
