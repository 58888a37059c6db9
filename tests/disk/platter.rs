//! What a simulated disk holds for certain: a copy of each file as of its last successful sync.
//!
//! Creating, renaming and removing a file are taken to be durable at once, so a copy is named after the file's inode.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

/// Names the folder of the copies.
pub const VARIABLE: &str = "SIMULATED_DISK";
/// A file in that folder, which holds one of the words below or nothing.
pub const CONDITION: &str = "condition";
/// No file can grow.
pub const FULL: &str = "full";
/// A sync fails, and as on Linux the pages that it should have written are then no longer counted as dirty.
pub const FAILING: &str = "failing";
/// A sync succeeds and does nothing, as if it had been turned off.
pub const LYING: &str = "lying";
/// A sync waits.
pub const OFF: &str = "off";

pub fn copy_of(platter: &Path, file: &Metadata) -> PathBuf {
    let born = file.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    platter.join(format!("{}-{}", file.ino(), born.as_nanos()))
}

/// A folder with a copy of each page that no sync will write until it is changed again.
pub fn lost_pages(copy: &Path) -> PathBuf {
    copy.with_extension("lost")
}
