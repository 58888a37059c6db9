//! Where a test's data lives. Every run of the binary gets its storage flags from here, and from nowhere else.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use seatline_store::Store;
use tempfile::TempDir;

use super::{Postgres, Server};

pub struct Database {
    folder: TempDir,
    pub(super) postgres: Option<Postgres>,
    /// Variables that every run on it is given.
    pub environment: Vec<(&'static str, String)>,
}

impl Database {
    /// One that has not been created yet: on SQLite, unless `SEATLINE_TEST_STORE` is `postgres`.
    pub fn new() -> Self {
        Self { postgres: is_on_postgres().then(Postgres::shared), ..Self::on_sqlite() }
    }

    /// Like [`new`](Self::new), with its tables. Migrating takes longer than most tests, so it is done once and copied.
    pub fn migrated() -> Self {
        static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let path = folder.path().join("seatline.db");
            Store::open(&path).expect("the migrations run");
            fs::read(path).expect("the database, which closing has left in one file")
        });
        // Another build has migrations of its own.
        if env::var_os("SEATLINE_BINARY").is_some() {
            return Self::new();
        }
        let database = Self { postgres: is_on_postgres().then(Postgres::shared_and_migrated), ..Self::on_sqlite() };
        if database.postgres.is_none() {
            fs::create_dir(database.data_folder()).expect("the data folder");
            fs::write(database.data_folder().join("seatline.db"), &*FILE).expect("the copy");
        }
        database
    }

    pub fn on_sqlite() -> Self {
        Self { folder: tempfile::tempdir().expect("a temporary folder"), postgres: None, environment: Vec::new() }
    }

    /// On a server of its own, which the test may stop.
    pub fn on_postgres() -> Self {
        Self { postgres: Some(Postgres::start()), ..Self::on_sqlite() }
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Fills it as a release with this many migrations would have. `rows` is SQL for either store, with bytes given by
    /// `unhex`.
    pub fn fill(&self, version: usize, rows: &str) {
        let Some(postgres) = &self.postgres else {
            let marks = format!(
                "PRAGMA journal_mode = WAL; PRAGMA application_id = 0x53454154; PRAGMA user_version = {version};"
            );
            fs::create_dir(self.data_folder()).expect("the data folder");
            let file = rusqlite::Connection::open(self.data_folder().join("seatline.db")).expect("a database");
            return file.execute_batch(&(marks + &migrations("sqlite", version) + rows)).expect("the SQL runs");
        };
        let marks = format!(
            "CREATE TABLE seatline_schema (version BIGINT NOT NULL); INSERT INTO seatline_schema VALUES ({version});
             CREATE FUNCTION unhex(text) RETURNS bytea RETURN decode($1, 'hex');"
        );
        let resume_ids = r"SELECT format('SELECT setval(pg_get_serial_sequence(%L, ''id''), max(id)) FROM %1$I', table_name)
                           FROM information_schema.columns WHERE is_identity = 'YES' \gexec";
        let script = self.file("rows.sql", &(marks + &migrations("postgres", version) + rows + resume_ids));
        postgres.tool("psql", &["--set", "ON_ERROR_STOP=1", "--file", &script]);
    }

    pub(super) fn flags(&self) -> Vec<OsString> {
        let database = self.postgres.iter().flat_map(|postgres| ["--database".into(), postgres.url().into()]);
        let places = ["--data".into(), self.data_folder().into(), "--listen".into(), "127.0.0.1:0".into()];
        places.into_iter().chain(database).collect()
    }

    /// The binary on this database, deaf to whatever settings the tester's own environment has.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let binary = env::var_os("SEATLINE_BINARY").unwrap_or_else(|| env!("CARGO_BIN_EXE_seatline").into());
        let mut command = Command::new(binary);
        let is_setting = |name: &str| name.starts_with("SEATLINE_") || name.starts_with("AWS_");
        for (name, _) in env::vars_os().filter(|(name, _)| is_setting(&name.to_string_lossy())) {
            command.env_remove(name);
        }
        command.envs(self.environment.iter().cloned());
        command.args(arguments).args(self.flags());
        command.env("TMPDIR", self.folder.path()).stdin(Stdio::null());
        command
    }

    pub fn spawn(&self, arguments: &[&str]) -> Server {
        Server::spawn(self.command(arguments))
    }

    /// Runs a command to its end. One that serves when it should have refused fails the test.
    pub fn run(&self, arguments: &[&str]) -> Run {
        let mut process = self.spawn(arguments);
        Run { has_succeeded: process.wait().success(), stdout: process.stdout(), stderr: process.logs() }
    }

    pub fn create_key(&self, name: &str) -> String {
        self.run(&["key", "create", "--name", name]).succeeded().trim().to_owned()
    }

    /// Writes a file that lasts as long as the database, and gives its path.
    pub fn file(&self, name: &str, content: &str) -> String {
        let path = self.folder.path().join(name);
        fs::write(&path, content).expect("a file in the temporary folder");
        path.display().to_string()
    }
}

fn is_on_postgres() -> bool {
    match env::var("SEATLINE_TEST_STORE").as_deref() {
        Ok("postgres") => true,
        Ok("sqlite") | Err(_) => false,
        Ok(other) => panic!("SEATLINE_TEST_STORE must be `sqlite` or `postgres`, not `{other}`"),
    }
}

fn migrations(store: &str, count: usize) -> String {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/store/migrations").join(store));
    let files: BTreeSet<_> = folder.expect("the migrations").flatten().map(|file| file.path()).collect();
    files.iter().take(count).map(|file| fs::read_to_string(file).expect("a migration")).collect()
}

#[derive(Debug)]
pub struct Run {
    has_succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Gives what it printed.
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert!(self.has_succeeded, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn failed_saying(self, words: &str) -> Self {
        assert!(!self.has_succeeded && self.stderr.contains(words), "expected to fail with {words:?}: {self:#?}");
        self
    }
}
