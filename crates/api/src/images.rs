//! A list's logo, icon and share image.

use axum::extract::Request;
use seatline_app::images;
use seatline_core::ImageKind;
use seatline_http::Routes;
use seatline_http::body::{self, Key};
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use utoipa_axum::routes;

use super::access::Staff;
use super::lists::{ListView, view};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(save_image, delete_image))
}

async fn set(staff: &Staff, key: &Key, bytes: Option<Vec<u8>>) -> Result<Json<ListView>> {
    let kind: ImageKind = staff.item.parse().map_err(|_| Problem::not_found("kind of image"))?;
    Ok(view(&staff.site, &staff.caller(key).set_image(kind, bytes).await?.list))
}

/// Upload an image
///
/// `kind` is `logo`, `icon` or `share`. The body is a PNG, JPEG, GIF or WebP file of up to 1 MiB and 4,096 pixels a side.
#[utoipa::path(put, path = "/api/v1/lists/{slug}/images/{kind}", tag = "lists",
    request_body(content_type = "application/octet-stream"),
    responses((status = 200, description = "The list", body = ListView)))]
async fn save_image(staff: Staff, key: Key, request: Request) -> Result<Json<ListView>> {
    set(&staff, &key, Some(body::read_up_to(request, images::MOST_BYTES).await?.1)).await
}

/// Remove an image
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/images/{kind}", tag = "lists",
    responses((status = 200, description = "The list", body = ListView)))]
async fn delete_image(staff: Staff, key: Key) -> Result<Json<ListView>> {
    set(&staff, &key, None).await
}
