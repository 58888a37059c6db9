//! A waitlist's entries, read from their file when they are needed.

use std::sync::{Arc, Mutex, PoisonError};

use seatline_core::{Arrival, FileEntry, Head};

use crate::{Error, Result};

type Read = dyn FnMut(usize) -> Result<FileEntry, String> + Send;

#[derive(Clone)]
pub struct EntryFile {
    pub(super) count: usize,
    head: Arc<Head>,
    read: Arc<Mutex<Read>>,
}

impl EntryFile {
    /// `read` gives the entry at each place in the order in which they must arrive.
    pub fn new(
        head: &Head,
        count: usize,
        read: impl FnMut(usize) -> Result<FileEntry, String> + Send + 'static,
    ) -> Self {
        Self { count, head: Arc::new(head.clone()), read: Arc::new(Mutex::new(read)) }
    }

    /// It blocks.
    pub(super) fn entry(&self, place: u32) -> Result<FileEntry> {
        let entry =
            self.read.lock().unwrap_or_else(PoisonError::into_inner)(place as usize).map_err(Error::Unavailable)?;
        let arrival = Arrival { contact: entry.arrival.contact.normalised(&self.head), ..entry.arrival };
        Ok(FileEntry { arrival, ..entry })
    }

    /// The reading begins at once, on another thread.
    pub(super) fn entries(&self, places: &[u32]) -> impl Future<Output = Result<Vec<FileEntry>>> + use<> {
        let (file, places) = (self.clone(), places.to_vec());
        let reading = tokio::task::spawn_blocking(move || places.into_iter().map(|place| file.entry(place)).collect());
        async { reading.await? }
    }
}
