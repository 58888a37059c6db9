//! The backup file, and what the commands say as they make and read it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{Shelf, small_site};
use crate::harness::{Database, Fields};

#[test]
fn ordinary_tar_and_sha256sum_verify_a_backup() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());

    let names = shelf.run("tar", &["-xvzf", &shelf.back_up(&site.database)]);

    assert_eq!(names, "manifest.json\nseatline.db\n");
    let manifest: Value = serde_json::from_slice(&fs::read(shelf.path("manifest.json")).unwrap()).unwrap();
    manifest.has(json!({"format": 1, "seatline": env!("CARGO_PKG_VERSION")}));
    manifest["rows"].has(json!({"lists": 1, "entries": 2, "grants": 1, "api_keys": 1}));
    let (sum, bytes) =
        (shelf.run("sha256sum", &["seatline.db"]), fs::metadata(shelf.path("seatline.db")).unwrap().len());
    assert_eq!(manifest["files"], json!({"seatline.db": {"sha256": sum[..64], "bytes": bytes}}));
    for path in shelf.paths() {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "others can read {path}");
    }
}

#[test]
fn progress_goes_to_stderr_and_the_result_to_stdout() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let backup = shelf.path("site.tar.gz");

    let taken = site.database.run(&["backup", &backup]);
    let restored = Database::new().run(&["restore", &backup]);

    for (run, stages, result) in [
        (taken, ["Copying the database", "Compressing", "Checking the invariants"], "proved that it restores"),
        (restored, ["Unpacking", "Checking the invariants", "Copying rows"], "Restored"),
    ] {
        assert!(stages.iter().all(|stage| run.stderr.contains(stage) && !run.stdout.contains(stage)), "{run:?}");
        assert!(run.stdout.contains(result) && run.stdout.contains("lists: 1, entries: 2"), "{run:?}");
    }
}

#[test]
fn a_folder_gets_backups_named_by_their_time() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());

    let printed = [(); 2].map(|()| site.database.run(&["backup", &shelf.folder()]).succeeded());

    let paths = shelf.paths();
    assert!(paths.len() == 2 && printed[0].contains(&paths[0]) && printed[1].contains(&paths[1]), "{paths:?}");
    assert!(paths[0].starts_with(&shelf.path("seatline-2")) && paths[0].ends_with("Z.tar.gz"), "{paths:?}");
    Database::new().run(&["restore", &paths[1]]).succeeded();
}

#[test]
fn a_trailing_slash_names_a_folder_that_is_made_if_need_be() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());

    site.database.run(&["backup", &shelf.path("nightly/2027/")]).succeeded();

    assert_eq!(fs::read_dir(shelf.path("nightly/2027")).unwrap().count(), 2, "the backup and the journal");
}
