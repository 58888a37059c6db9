//! Answering with a file to be saved.

use axum::http::header;
use axum::response::{IntoResponse, Response};

/// `name` may hold a pool's code or a field's key, so only its ASCII letters and digits are trusted in a header.
pub(crate) fn attachment(name: &str, extension: &str, content_type: &str, body: impl IntoResponse) -> Response {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let disposition = format!("attachment; filename=\"{name}.{extension}\"");
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &disposition)], body).into_response()
}
