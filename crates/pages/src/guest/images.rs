//! A list's own images.

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use seatline_app::images;
use seatline_core::{ImageKind, Object};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, Query};
use seatline_http::{Routes, Shared};
use utoipa_axum::routes;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_image))
}

/// A list's logo, icon or share image
#[utoipa::path(get, path = "/l/{slug}/images/{kind}", tag = "guests",
    responses((status = 200, description = "The image", content_type = "image/*")))]
async fn show_image(State(site): State<Shared>, path: Path, Query(query): Query<Object>) -> Result<Response> {
    let missing = || Problem::not_found("image");
    let (list, kind) = (site.engine.list(&path.first).await?.state(), path.last.parse::<ImageKind>());
    let kind = kind.map_err(|_| missing())?;
    let image = images::find(&site.engine, list.head().id, kind).await?.ok_or_else(missing)?;
    // A mail that was sent before the image changed still names the old version.
    let is_current = query.get("v").is_some_and(|asked| *asked == images::version(&image.bytes));
    let headers = [
        (header::CONTENT_TYPE, image.content_type),
        (header::CACHE_CONTROL, if is_current { "public, max-age=31536000, immutable" } else { "public, max-age=600" }),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox"),
    ];
    Ok((headers, image.bytes).into_response())
}
