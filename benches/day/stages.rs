//! The servers under test, each a process of its own with a term set up on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use data_encoding::BASE64URL_NOPAD;
use seatline_rehearse::enrollment::{Size, Term};
use seatline_rehearse::{Api, MailSink, Process, Provider, Stage};
use tempfile::TempDir;

use crate::postgres::Postgres;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Store {
    Sqlite,
    SqliteOnSlowDisk,
    Postgres,
}

pub struct Contender {
    pub name: &'static str,
    pub term: Term,
    pub process: Process,
    _server: Server,
    _database: Option<Postgres>,
    _folder: Option<TempDir>,
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The server says where it listens at the end of its first line.
fn start(command: &mut Command, key: &str, provider: Provider, database: Option<&Postgres>) -> Result<(Server, Stage)> {
    let mut server = Server(command.stdout(Stdio::piped()).spawn().context("a server could not be started")?);
    let mut line = String::new();
    BufReader::new(server.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
    let origin = line.split_whitespace().next_back().context("a server did not start")?.parse();
    let api = Api::new(origin.map_err(|why| anyhow!("a server's address {why}"))?, key)?;
    let processes = [server.0.id()].into_iter().chain(database.map(postmaster).transpose()?).map(Process).collect();
    Ok((server, Stage { api, provider: Some(Rc::new(provider)), mail: None, processes, progress: Rc::new(|_| {}) }))
}

/// The same settings serve Seatline and the textbook server. Durability is PostgreSQL's default.
fn database() -> Postgres {
    let database = Postgres::start();
    database.tool("pg_ctl", &["stop", "--wait"]);
    database.configure("shared_buffers = 1GB\nmax_wal_size = 4GB");
    database.resume();
    database
}

fn postmaster(database: &Postgres) -> Result<u32> {
    let pid_file = std::fs::read_to_string(database.data_folder().join("postmaster.pid"))?;
    Ok(pid_file.lines().next().unwrap_or_default().parse()?)
}

fn build_slow_disk() -> Result<&'static str> {
    let library = concat!(env!("CARGO_TARGET_TMPDIR"), "/libslow.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/disk/slow.rs");
    let built =
        Command::new("rustc").args(["--edition=2024", "--crate-type=cdylib", source, "-o", library]).status()?;
    ensure!(built.success(), "the slow disk could not be built");
    Ok(library)
}

impl Contender {
    pub async fn seatline(name: &'static str, store: Store, students: usize) -> Result<Self> {
        let (folder, database) =
            (TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, (store == Store::Postgres).then(database));
        let seatline = || {
            let mut command = Command::new(env!("CARGO_BIN_EXE_seatline"));
            command.env_clear().envs(database.iter().map(|database| ("SEATLINE_DATABASE", database.url())));
            command.arg("--data").arg(folder.path()).args(["--log-level", "error"]);
            command
        };
        let created = seatline().args(["key", "create", "--name", "bench"]).stderr(Stdio::inherit()).output()?;
        ensure!(created.status.success(), "no API key could be made");
        let (provider, mail) = (Provider::start().await?, MailSink::start().await?);
        let mut serve = seatline();
        if store == Store::SqliteOnSlowDisk {
            serve.env("LD_PRELOAD", build_slow_disk()?);
        }
        serve.args(["serve", "--listen", "127.0.0.1:0", "--smtp-url", &mail.url(), "--oidc-issuer", provider.issuer()]);
        serve.args(["--oidc-client-id", "seatline", "--oidc-portal", Provider::PORTAL]);
        let (server, stage) = start(&mut serve, str::from_utf8(&created.stdout)?.trim(), provider, database.as_ref())?;
        let term = open(name, &Stage { mail: Some(mail), ..stage }, students).await?;
        Ok(Self {
            name,
            term,
            process: Process(server.0.id()),
            _server: server,
            _database: database,
            _folder: Some(folder),
        })
    }

    pub async fn textbook(students: usize) -> Result<Self> {
        let (name, database, provider) = ("The textbook server", database(), Provider::start().await?);
        let mut serve = Command::new(std::env::current_exe()?);
        serve.args(["serve-textbook", &database.url(), &BASE64URL_NOPAD.encode(provider.public_key())]);
        let (server, stage) = start(&mut serve, "none", provider, Some(&database))?;
        let term = open(name, &stage, students).await?;
        database.tool("psql", &["--command", "VACUUM ANALYZE"]);
        Ok(Self {
            name,
            term,
            process: Process(server.0.id()),
            _server: server,
            _database: Some(database),
            _folder: None,
        })
    }

    /// It is sent the requests of another's students.
    pub async fn empty(like: &Self) -> Result<Self> {
        let mut serve = Command::new(std::env::current_exe()?);
        let (server, stage) = start(serve.arg("serve-empty"), "none", Provider::start().await?, None)?;
        let (term, process) = (like.term.mirrored_on(&stage), Process(server.0.id()));
        Ok(Self { name: "The empty handler", term, process, _server: server, _database: None, _folder: None })
    }
}

async fn open(name: &str, stage: &Stage, students: usize) -> Result<Term> {
    eprintln!("{name}: setting up {students} students");
    Ok(Term::open(stage, &Size { students: Some(students), catalog: None }).await?)
}
