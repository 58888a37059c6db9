//! Taking backups, and getting a site back from them.

mod archive;
mod encryption;
mod ids;
mod journal;
mod keys;
mod refusals;
mod rewinds;
mod round_trips;
mod s3;
mod schedule;
mod second_restores;
mod secret;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::harness::{Database, List, Server, Site, eventually};

/// Links that the API shows would otherwise change with the port.
const PUBLIC_URL: [&str; 2] = ["--public-url", "https://line.example.com"];

const JOURNAL: &str = "seatline.journal";

/// A folder for backups, apart from any site.
struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    fn folder(&self) -> String {
        self.0.path().display().to_string()
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// All but the journal. Sorted, so that backups which are named by their time come oldest first.
    fn paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = contents(self.0.path()).iter().map(|path| path.display().to_string()).collect();
        paths.retain(|path| !path.ends_with(JOURNAL));
        paths.sort();
        paths
    }

    /// Takes a backup, and gives its path.
    #[track_caller]
    fn back_up(&self, database: &Database) -> String {
        let path = self.path("site.tar.gz");
        database.run(&["backup", &path]).succeeded();
        path
    }

    /// Runs an ordinary program in the folder, and gives what it printed.
    #[track_caller]
    fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).current_dir(self.0.path()).output().expect(program);
        assert!(output.status.success() && output.stderr.is_empty(), "{program}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

fn contents(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// A site at which Ana has the only seat, and Ben waits for it.
fn small_site(database: Database, flags: &[&str]) -> (Site, List) {
    let site = Site::start_on(database, &[&PUBLIC_URL, flags].concat());
    let gig = site.list("event").with_pool("floor", 1);
    gig.add("ana");
    gig.add("ben");
    (site, gig)
}

fn secret_file(database: &Database) -> PathBuf {
    database.data_folder().join("secret")
}

/// Serves the site from another database, with the secret that it had. Its clients follow.
fn move_site(site: &mut Site, database: Database, flags: &[&str]) {
    site.server.stop();
    if let Ok(secret) = fs::read(secret_file(&site.database)) {
        fs::create_dir_all(database.data_folder())
            .and_then(|()| fs::write(secret_file(&database), secret))
            .expect("a file");
    }
    site.database = database;
    site.restart_with(&[&PUBLIC_URL, flags].concat());
}

/// Loses the site's database and its data folder, and serves the backup instead. Gives what the restore said.
#[track_caller]
fn fall_back(site: &mut Site, backup: &str) -> String {
    site.server.kill();
    let target = Database::new();
    let said = target.run(&["restore", backup]).succeeded();
    move_site(site, target, &[]);
    said
}

/// Changes a SQLite file behind the product's back.
fn tamper(file: &Path, statements: &str) {
    rusqlite::Connection::open(file).and_then(|connection| connection.execute_batch(statements)).expect("the SQL runs");
}

fn sqlite_file(database: &Database) -> PathBuf {
    database.data_folder().join("seatline.db")
}

/// Scratch files go under `--data`, or else in the temporary folder, which here is its parent.
#[track_caller]
fn has_no_scratch_files(database: &Database) {
    let data = database.data_folder();
    let mut paths = [contents(&data), contents(data.parent().expect("a parent"))].concat();
    paths.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')));
    assert!(paths.is_empty(), "{paths:?}");
}

/// Where a server says that it has put proven backups, oldest first.
fn proven_by(server: &Server) -> Vec<String> {
    let logs = server.logs();
    let lines = logs.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let proofs = lines.filter(|line| line["message"] == "a backup was taken and proven");
    proofs.filter_map(|line| Some(line["place"].as_str()?.to_owned())).collect()
}

#[track_caller]
fn logs_repeatedly(server: &Server, words: &str, times: usize) {
    eventually(words, || (server.logs().matches(words).count() >= times).then_some(()));
}
