//! One PostgreSQL server for all the tests that do not stop it, with a database for each.

use std::process::{Child, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use seatline_store::Store;

use super::Postgres;
use super::postgres::program;

/// A static is never dropped, so a shell removes the server when its input closes, which is when the tests end.
static SHARED: LazyLock<(Postgres, Child)> = LazyLock::new(|| {
    let server = Postgres::start();
    server.sql("ALTER SYSTEM SET max_connections = 500");
    server.tool("pg_ctl", &["stop", "--wait"]);
    server.resume();
    let script = r#"read -r _; "$0" stop --wait --mode=immediate; rm -r "$PWD""#;
    let mut shell = server.command("sh", &["-c", script, &program("pg_ctl").to_string_lossy()]);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    (server, shell.expect("a shell"))
});

impl Postgres {
    pub fn shared() -> Self {
        Self::copy_of("template1")
    }

    /// With Seatline's tables and no rows.
    pub(super) fn shared_and_migrated() -> Self {
        static MIGRATED: LazyLock<Postgres> = LazyLock::new(|| {
            let database = Postgres::shared();
            Store::connect(&database.url()).expect("the migrations run");
            database
        });
        Self::copy_of(&MIGRATED.database)
    }

    fn copy_of(template: &str) -> Self {
        static DATABASES: AtomicU32 = AtomicU32::new(0);
        let (server, _) = &*SHARED;
        let database = format!("test_{}", DATABASES.fetch_add(1, Ordering::Relaxed));
        server.tool("createdb", &["--template", template, &database]);
        Self { folder: server.folder.clone(), database, port: server.port, environment: Vec::new() }
    }
}
