//! The bounds on a file that is sent to be imported.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use seatline_tables::MAX_FILE_BYTES;
use tokio::sync::Semaphore;

use crate::problem::{Problem, Result};

/// An import holds its whole file in memory, so a process works on few at once.
pub(crate) static TURNS: Semaphore = Semaphore::const_new(2);

/// How long a sender may fall silent.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) async fn patiently<T, E>(next: impl Future<Output = Result<T, E>>) -> Result<T> {
    let late = |_| Problem::new(StatusCode::REQUEST_TIMEOUT, "timeout", "The file stopped arriving. Send it again.");
    let next = tokio::time::timeout(PATIENCE, next).await.map_err(late)?;
    next.map_err(|_| Problem::malformed("The file did not arrive whole. Send it again."))
}

/// Refuses, before any of it is read, a body that says it is too long. `wrapping` is the room for what is not the file.
pub(crate) fn check_declared_size(body: &Body, wrapping: usize) -> Result<()> {
    check_size(usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX).saturating_sub(wrapping))
}

pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 <= MAX_FILE_BYTES {
        return Ok(());
    }
    let detail = format!("The file is larger than {} MiB. Split it, and import each part.", MAX_FILE_BYTES >> 20);
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail))
}

pub(crate) async fn whole(mut body: Body) -> Result<Vec<u8>> {
    check_declared_size(&body, 0)?;
    let mut bytes = Vec::new();
    while let Some(frame) = patiently(async { body.frame().await.transpose() }).await? {
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
        check_size(bytes.len())?;
    }
    Ok(bytes)
}
