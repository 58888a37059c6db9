//! Folding the log into the file beside the writer, which would otherwise stand still for a quarter of a busy minute.
//!
//! The log starts over only when nothing is written while it is folded in. So the writer still makes each last
//! checkpoint, but finds little left to do.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;

use rusqlite::{Connection, OpenFlags};

use super::connect;
use crate::{Result, lock};

/// When the writer makes its checkpoint, in pages. At 64 MB, many commits share the write of each index page.
pub(super) const LONGEST_LOG: i64 = 16_384;
const HEAD_START: i64 = LONGEST_LOG / 4;
const WORTH_A_PASS: i64 = 1_024;

#[derive(Debug)]
pub(super) struct Checkpoints {
    path: PathBuf,
    latest: Mutex<Option<JoinHandle<()>>>,
}

impl Checkpoints {
    pub fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), latest: Mutex::default() }
    }

    /// Called after each commit. If this fails the writer does all of the work, and meets the same trouble.
    pub fn begin_if_due(&self, writer: &Connection) {
        let mut latest = lock(&self.latest);
        if latest.as_ref().is_none_or(JoinHandle::is_finished) && is_due(writer) {
            let path = self.path.clone();
            *latest = std::thread::Builder::new().name("checkpoint".into()).spawn(move || drop(fold_in(&path))).ok();
        }
    }
}

impl Drop for Checkpoints {
    fn drop(&mut self) {
        lock(&self.latest).take().map(JoinHandle::join);
    }
}

fn is_due(connection: &Connection) -> bool {
    let pages = connection.query_row("PRAGMA wal_checkpoint(NOOP)", [], |row| Ok((row.get(1)?, row.get::<_, i64>(2)?)));
    pages.is_ok_and(|(logged, folded): (i64, _)| {
        (LONGEST_LOG - HEAD_START..LONGEST_LOG).contains(&logged) && logged - folded >= WORTH_A_PASS
    })
}

fn fold_in(path: &Path) -> Result<()> {
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    Ok(connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA wal_checkpoint(PASSIVE)")?)
}

#[cfg(test)]
mod tests {
    use super::super::Sqlite;
    use super::*;

    #[test]
    fn a_long_log_is_folded_in_before_the_writer_has_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("seatline.db");
        let database = Sqlite::open(&path).unwrap();
        let bytes = (LONGEST_LOG - HEAD_START / 2) * 4_096;
        let fill = format!("CREATE TABLE ballast AS SELECT zeroblob({bytes})");

        database.write(|sql| sql.execute(&fill, &[])).unwrap();

        lock(&database.checkpoints.latest).take().expect("a checkpoint").join().unwrap();
        assert!(path.metadata().unwrap().len() > bytes as u64);
    }
}
