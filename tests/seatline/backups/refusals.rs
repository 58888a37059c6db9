//! What is refused, and that a refusal changes nothing.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{PUBLIC_URL, Shelf, has_no_scratch_files, move_site, small_site, sqlite_file, tamper};
use crate::harness::Database;

/// A good backup, and a target that is offered bad ones.
struct Trial {
    shelf: Shelf,
    good: String,
    target: Database,
}

impl Trial {
    fn new() -> Self {
        let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
        Self { good: shelf.back_up(&site.database), shelf, target: Database::new() }
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.good).expect("the backup")
    }

    fn file_of(&self, bytes: &[u8]) -> String {
        let path = self.shelf.path("bad.tar.gz");
        fs::write(&path, bytes).expect("a file");
        path
    }

    /// Unpacks the good backup, lets the manifest and the files be changed, and packs these files with `tar`.
    fn repacked(&self, files: &[&str], change: impl FnOnce(&mut Value)) -> String {
        self.shelf.run("tar", &["-xmzf", &self.good]);
        let file = self.shelf.path("manifest.json");
        let mut manifest = serde_json::from_slice(&fs::read(&file).expect("a manifest")).expect("JSON");
        change(&mut manifest);
        fs::write(file, manifest.to_string()).expect("a file");
        self.shelf.run("tar", &[&["-czf", "repacked.tar.gz"], files].concat());
        self.shelf.path("repacked.tar.gz")
    }

    /// Changes the database inside, and makes its checksum agree.
    fn with_database(&self, change: impl FnOnce(&Path)) -> String {
        self.repacked(&FILES, |manifest| {
            let file = self.shelf.path("seatline.db");
            change(file.as_ref());
            let (sum, bytes) = (self.shelf.run("sha256sum", &[&file]), fs::metadata(&file).expect("a file").len());
            manifest["files"]["seatline.db"] = json!({"sha256": sum[..64], "bytes": bytes});
        })
    }

    #[track_caller]
    fn refuses(&self, source: &str, words: &str) {
        self.target.run(&["restore", source]).failed_saying("nothing was restored").failed_saying(words);
        assert!(!self.target.data_folder().exists());
        has_no_scratch_files(&self.target);
    }

    #[track_caller]
    fn still_restores(self) {
        self.target.run(&["restore", &self.repacked(&FILES, |_| {})]).succeeded();
        assert!(self.target.run(&["check"]).succeeded().contains("event-1: ok"));
    }
}

const FILES: [&str; 2] = ["manifest.json", "seatline.db"];

#[test]
fn a_truncated_or_empty_file_is_refused() {
    let trial = Trial::new();
    let bytes = trial.bytes();

    for length in [0, 1, 10, 200, bytes.len() / 2, bytes.len() - 9, bytes.len() - 8, bytes.len() - 1] {
        trial.refuses(&trial.file_of(&bytes[..length]), "damaged");
    }
    trial.still_restores();
}

#[test]
fn a_flipped_bit_is_refused_wherever_it_is() {
    let trial = Trial::new();
    let good = trial.bytes();
    let mut refused = 0;

    for offset in (0..good.len()).step_by(good.len() / 48).chain(good.len() - 8..good.len()) {
        let mut bytes = good.clone();
        bytes[offset] ^= 1 << (offset % 8);
        let file = trial.file_of(&bytes);
        // A few bits make no difference to what is unpacked, such as which of two runs of zeros is repeated.
        if !Command::new("gzip").args(["-t", &file]).output().unwrap().status.success() {
            trial.refuses(&file, "the backup is");
            refused += 1;
        }
    }
    assert!(refused > 24, "only {refused} flips did any damage");
    trial.still_restores();
}

#[test]
fn a_file_that_is_not_a_backup_is_refused() {
    let trial = Trial::new();
    fs::write(trial.shelf.path("notes.txt"), "Buy milk.\n").unwrap();

    trial.refuses(&trial.shelf.path("notes.txt"), "damaged");
    trial.refuses(&trial.repacked(&["notes.txt"], |_| {}), "no manifest");
    trial.refuses(&trial.repacked(&FILES, |manifest| *manifest = json!({"name": "an app"})), "damaged");
    trial.refuses(&trial.repacked(&[&FILES[..], &["notes.txt"]].concat(), |_| {}), "a file that no backup has");
    trial.refuses(&trial.shelf.path("missing.tar.gz"), "missing.tar.gz");
    trial.refuses(&trial.shelf.folder(), "it is a folder");
    trial.still_restores();
}

#[test]
fn a_backup_that_disagrees_with_its_manifest_is_refused() {
    let trial = Trial::new();

    for (field, value, words) in [
        ("/files/seatline.db/sha256", json!("0".repeat(64)), "checksums"),
        ("/files/seatline.db/bytes", json!(1), "checksums"),
        ("/files/seatline.db/sha256", json!("0".repeat(64)), "checksums"),
        ("/rows/entries", json!(3), "rows"),
        ("/schema", json!(0), "damaged"),
        ("/format", json!(0), "damaged"),
    ] {
        trial.refuses(&trial.repacked(&FILES, |manifest| *manifest.pointer_mut(field).unwrap() = value), words);
    }
    trial.refuses(&trial.repacked(&["manifest.json"], |_| {}), "checksums");
    trial.refuses(&trial.with_database(|file| tamper(file, "DELETE FROM messages")), "rows");
    trial.still_restores();
}

#[test]
fn a_database_that_was_damaged_before_it_was_summed_is_refused() {
    let trial = Trial::new();
    let edit = |change: fn(&mut Vec<u8>)| {
        trial.with_database(|file| {
            let mut bytes = fs::read(file).unwrap();
            change(&mut bytes);
            fs::write(file, bytes).unwrap();
        })
    };

    trial.refuses(&edit(|bytes| bytes.clear()), "damaged");
    trial.refuses(&edit(|bytes| bytes[20_480..24_576].fill(0xAA)), "damaged");
    trial.still_restores();
}

#[test]
fn a_backup_from_a_newer_release_is_refused() {
    let trial = Trial::new();

    trial.refuses(&trial.repacked(&FILES, |manifest| *manifest = json!({"format": 2})), "newer release");
    trial.refuses(&trial.repacked(&FILES, |manifest| manifest["schema"] = 9_999.into()), "newer release");
    trial.still_restores();
}

#[test]
fn a_target_that_holds_data_is_refused_and_untouched() {
    leaves_data_alone(Database::on_sqlite);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_postgres_target_that_holds_data_is_refused_and_untouched() {
    leaves_data_alone(Database::on_postgres);
}

fn leaves_data_alone(database: fn() -> Database) {
    let ((source, _), shelf) = (small_site(Database::on_sqlite(), &[]), Shelf::new());
    let backup = shelf.back_up(&source.database);
    let (mut site, gig) = small_site(database(), &[]);
    let (link, before) = (gig.add("cy").status_path(), gig.snapshot());
    site.server.stop();
    let has_only_a_key = database();
    has_only_a_key.create_key("early");

    for target in [&site.database, &has_only_a_key] {
        target.run(&["restore", &backup]).failed_saying("already holds data");
        has_no_scratch_files(target);
    }

    assert!(!has_only_a_key.data_folder().join("secret").exists());
    site.restart_with(&PUBLIC_URL);
    assert_eq!(gig.snapshot(), before);
    site.guest.get(&link).is_page(200);
}

#[test]
fn a_backup_never_replaces_a_file() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let taken = shelf.path("taken");
    fs::write(&taken, "precious").unwrap();

    site.database.run(&["backup", &taken]).failed_saying("already exists");
    site.database.run(&["backup", &format!("{taken}/inside.tar.gz")]).failed_saying("no backup was taken");

    assert_eq!(fs::read_to_string(&taken).unwrap(), "precious");
    assert_eq!(shelf.paths(), [taken]);
    has_no_scratch_files(&site.database);
}

#[test]
fn a_url_of_another_kind_is_not_taken_for_a_path() {
    let ((site, _), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    // It begins with a real folder, so that a failing test leaves nothing in the working directory.
    let url = shelf.path("gs://vault/site.tar.gz");

    site.database.run(&["backup", &url]).failed_saying("s3://");
    site.database.run(&["serve", "--backup-to", &url]).failed_saying("s3://");
    Database::new().run(&["restore", &url]).failed_saying("s3://");

    assert!(shelf.paths().is_empty());
}

#[test]
fn a_missing_database_is_not_backed_up_as_an_empty_one() {
    has_nothing_to_back_up(Database::on_sqlite());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_postgres_database_that_was_never_used_is_not_backed_up() {
    has_nothing_to_back_up(Database::on_postgres());
}

fn has_nothing_to_back_up(database: Database) {
    let shelf = Shelf::new();

    database.run(&["backup", &shelf.folder()]).failed_saying("there is no database");

    assert!(shelf.paths().is_empty() && !database.data_folder().exists());
}

#[test]
fn a_copy_whose_invariants_do_not_hold_is_not_proven_but_can_be_salvaged() {
    for tampering in ["DELETE FROM grants", "DELETE FROM people WHERE list_id = 1"] {
        let ((mut site, gig), shelf) = (small_site(Database::on_sqlite(), &[]), Shelf::new());
        let (backup, target) = (shelf.path("site.tar.gz"), Database::new());
        let sound = site.list("launch");
        sound.add("cy");
        let before = sound.entries("");
        site.server.stop();
        tamper(&sqlite_file(&site.database), tampering);

        let taken = site.database.run(&["backup", &backup]).failed_saying("NOT proven");
        let restored = target.run(&["restore", &backup]);

        assert!(taken.stdout.is_empty() && restored.stderr.contains("warning: the invariants"), "{restored:?}");
        assert!(taken.stderr.contains(&gig.slug), "{taken:?}");
        restored.succeeded();
        has_no_scratch_files(&site.database);
        move_site(&mut site, target, &[]);
        assert_eq!(sound.entries(""), before);
    }
}
