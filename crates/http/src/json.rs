//! Answering with JSON.

use std::cell::RefCell;

use axum::body::Body;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// A thread keeps this much room between answers, so that an ordinary one is written without growing anything.
const ROOM_KEPT: usize = 64 * 1024;

pub struct Json<T>(pub T);

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        written(|bytes| append(bytes, &self.0))
    }
}

#[inline]
pub fn append(bytes: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(bytes, value).expect("an answer has only text for keys");
}

/// An answer whose JSON is put together from parts.
pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> Response {
    thread_local!(static DRAFT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    let mut response = DRAFT.with_borrow_mut(|draft| {
        draft.clear();
        write(draft);
        Response::new(Body::from(if draft.len() > ROOM_KEPT { std::mem::take(draft) } else { draft.clone() }))
    });
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

pub fn append_array<T>(bytes: &mut Vec<u8>, items: impl IntoIterator<Item = T>, append: impl Fn(&mut Vec<u8>, T)) {
    bytes.push(b'[');
    for (index, item) in items.into_iter().enumerate() {
        bytes.extend((index > 0).then_some(b','));
        append(bytes, item);
    }
    bytes.push(b']');
}
