//! Output that is kept as a file, so that a change to it shows in review. `UPDATE_SNAPSHOTS=1` writes the files anew.

use std::fs;
use std::path::Path;

/// `name` is a path under `tests/seatline`.
#[track_caller]
pub fn matches_snapshot(name: &str, now: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/seatline").join(name);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, now).expect("the snapshot can be written");
    }
    let kept = fs::read_to_string(path).expect("a snapshot");
    let first = kept.lines().zip(now.lines()).enumerate().find(|(_, (kept, now))| kept != now);
    assert!(
        kept.lines().eq(now.lines()),
        "{name} has changed, first at {first:?}. If that breaks nothing, set UPDATE_SNAPSHOTS=1"
    );
}
