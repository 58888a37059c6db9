//! The bounds on a file that is sent to be imported.

use std::io::Write;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use seatline_engine::Error;
use seatline_tables::MAX_FILE_BYTES;
use tempfile::SpooledTempFile;
use tokio::sync::Semaphore;

use crate::problem::{Problem, Result};

/// An import takes a core, and memory in step with its rows, so a process works on few at once.
pub static TURNS: Semaphore = Semaphore::const_new(2);

/// Small enough that storing one holds up no signup for long.
pub const PIECE_BYTES: usize = 1 << 20;

/// How long a sender may fall silent.
const TIMEOUT: Duration = Duration::from_secs(30);

pub async fn patiently<T, E>(next: impl Future<Output = Result<T, E>>) -> Result<T> {
    let late = |_| Problem::new(StatusCode::REQUEST_TIMEOUT, "timeout", "The file stopped arriving. Send it again.");
    let next = tokio::time::timeout(TIMEOUT, next).await.map_err(late)?;
    next.map_err(|_| Problem::malformed("The file did not arrive whole. Send it again."))
}

/// Refuses, before any of it is read, a body that says it is too long. `wrapping` is the room for what is not the file.
pub fn check_declared_size(body: &Body, wrapping: usize) -> Result<()> {
    check_size(usize::try_from(body.size_hint().lower()).unwrap_or(usize::MAX).saturating_sub(wrapping))
}

pub fn check_size(bytes: usize) -> Result<()> {
    if bytes as u64 <= MAX_FILE_BYTES {
        return Ok(());
    }
    let detail = format!("The file is larger than {} MiB. Split it, and import each part.", MAX_FILE_BYTES >> 20);
    Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail))
}

/// A file that is kept on disk as it arrives, unless it is small.
pub struct Spooled(SpooledTempFile);

impl Default for Spooled {
    fn default() -> Self {
        Self(SpooledTempFile::new(PIECE_BYTES))
    }
}

impl Spooled {
    pub async fn add(mut self, bytes: Vec<u8>) -> seatline_engine::Result<Self> {
        let written = tokio::task::spawn_blocking(move || self.0.write_all(&bytes).map(|()| self)).await?;
        written.map_err(|error| Error::Unavailable(format!("the file cannot be kept in the temporary folder: {error}")))
    }

    pub fn into_file(self) -> SpooledTempFile {
        self.0
    }
}

pub async fn whole(mut body: Body) -> Result<SpooledTempFile> {
    check_declared_size(&body, 0)?;
    let (mut file, mut piece, mut size) = (Spooled::default(), Vec::new(), 0);
    while let Some(frame) = patiently(async { body.frame().await.transpose() }).await? {
        let bytes = frame.into_data().unwrap_or_default();
        size += bytes.len();
        check_size(size)?;
        piece.extend_from_slice(&bytes);
        if piece.len() >= PIECE_BYTES {
            file = file.add(std::mem::take(&mut piece)).await?;
        }
    }
    Ok(file.add(piece).await?.into_file())
}
