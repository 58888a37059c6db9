//! Where a test's data lives. Every run of the binary gets its storage flags from here, and from nowhere else.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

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
        let postgres = match env::var("SEATLINE_TEST_STORE").as_deref() {
            Ok("postgres") => Some(Postgres::start()),
            Ok("sqlite") | Err(_) => None,
            Ok(other) => panic!("SEATLINE_TEST_STORE must be `sqlite` or `postgres`, not `{other}`"),
        };
        Self { postgres, ..Self::on_sqlite() }
    }

    pub fn on_sqlite() -> Self {
        Self { folder: tempfile::tempdir().expect("a temporary folder"), postgres: None, environment: Vec::new() }
    }

    pub fn on_postgres() -> Self {
        Self { postgres: Some(Postgres::start()), ..Self::on_sqlite() }
    }

    pub fn data_folder(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Fills it as the first release would have. `rows` is SQL for either store, with bytes given by `unhex`.
    pub fn fill_first_schema(&self, rows: &str) {
        let Some(postgres) = &self.postgres else {
            let schema = include_str!("../../../crates/store/migrations/sqlite/0001_lists_and_lines.sql");
            let marks = "PRAGMA journal_mode = WAL; PRAGMA application_id = 0x53454154; PRAGMA user_version = 1;";
            std::fs::create_dir(self.data_folder()).expect("the data folder");
            let file = rusqlite::Connection::open(self.data_folder().join("seatline.db")).expect("a database");
            return file.execute_batch(&[marks, schema, rows].concat()).expect("the SQL runs");
        };
        let schema = include_str!("../../../crates/store/migrations/postgres/0001_lists_and_lines.sql");
        let marks = "CREATE TABLE seatline_schema (version BIGINT NOT NULL); INSERT INTO seatline_schema VALUES (1);
                     CREATE FUNCTION unhex(text) RETURNS bytea RETURN decode($1, 'hex');";
        let resume = |table| format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table};");
        let ids = ["backups", "api_keys", "lists", "messages", "replies"].map(resume).concat();
        postgres.tool("psql", &["--command", &[marks, schema, rows, &ids].concat()]);
    }

    fn flags(&self) -> Vec<OsString> {
        let database = self.postgres.iter().flat_map(|postgres| ["--database".into(), postgres.url().into()]);
        ["--data".into(), self.data_folder().into()].into_iter().chain(database).collect()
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
        command.args(arguments).args(self.flags()).args(["--listen", "127.0.0.1:0"]);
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
        std::fs::write(&path, content).expect("a file in the temporary folder");
        path.display().to_string()
    }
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
