//! The ceiling: a handler that reads a request and answers with as little as the generator will take.

use axum::Router;
use axum::body::Bytes;
use axum::http::{Method, StatusCode, Uri};

pub fn router() -> Router {
    Router::new().fallback(async |method: Method, uri: Uri, _: Bytes| match uri.path().rsplit('/').next() {
        _ if method == Method::GET => (StatusCode::OK, "{}"),
        Some("cancel" | "email") => (StatusCode::OK, r#"{"id":"1","status":"cancelled"}"#),
        _ => (StatusCode::CREATED, r#"{"id":"1","status":"joined"}"#),
    })
}
