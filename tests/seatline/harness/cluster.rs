//! Several nodes on one PostgreSQL.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Client, Database, List, Postgres, Server, at_once};

pub struct Cluster {
    pub nodes: Vec<Server>,
    /// Holds the secret that the nodes share.
    pub home: Database,
    url: String,
    key: String,
    guest: Client,
}

impl Cluster {
    pub fn start(postgres: &Postgres, nodes: usize) -> Self {
        Self::start_with(&postgres.url(), nodes, &[])
    }

    /// The nodes start together, and are the first to touch the database.
    pub fn start_with(url: &str, nodes: usize, flags: &[&str]) -> Self {
        let home = Database::on_sqlite();
        let nodes = at_once(nodes, |_| Server::start(&home, &[&["--database", url], flags].concat()));
        let key = home.run(&["key", "create", "--name", "ops", "--database", url]).succeeded().trim().to_owned();
        Self { guest: nodes[0].client(), nodes, home, url: url.to_owned(), key }
    }

    /// Adds a node that reaches its database another way, and gives its index.
    pub fn add_node(&mut self, url: &str) -> usize {
        self.nodes.push(Server::start(&self.home, &["--database", url]));
        self.nodes.len() - 1
    }

    /// Adds a node whose clock is this far ahead.
    pub fn add_skewed_node(&mut self, seconds: i64) {
        let mut command = self.home.command(&["serve", "--database", &self.url]);
        command.env("LD_PRELOAD", libfaketime()).env("FAKETIME", format!("{seconds:+}"));
        command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        self.nodes.push(Server::spawn(command).ready());
    }

    pub fn guest(&self, node: usize) -> Client {
        self.via(node, &self.guest)
    }

    pub fn staff(&self, node: usize) -> Client {
        self.guest(node).bearing(&self.key)
    }

    /// A new list, as each of the nodes serves it.
    pub fn list<const NODES: usize>(&self, slug: &str, preset: &str, settings: Value) -> [List; NODES] {
        let list = json!({"slug": slug, "name": "Orbit", "preset": preset, "settings": settings});
        self.staff(0).post("/api/v1/lists", list).is(201);
        std::array::from_fn(|node| self.list_on(node, slug))
    }

    pub fn list_on(&self, node: usize, slug: &str) -> List {
        let guest = self.guest(node);
        List::new(slug.to_owned(), &guest.bearing(&self.key), &guest)
    }

    /// The same caller, on one of the nodes.
    pub fn via(&self, node: usize, client: &Client) -> Client {
        client.at(self.nodes[node].address())
    }

    #[track_caller]
    pub fn passes_check(&self) {
        self.home.run(&["check", "--database", &self.url]).succeeded();
    }
}

/// Debian keeps it in a folder named for the architecture.
fn libfaketime() -> PathBuf {
    let folders = fs::read_dir("/usr/lib").into_iter().flatten().flatten().map(|folder| folder.path());
    let mut candidates = folders.chain(["/usr/lib".into()]).map(|folder| folder.join("faketime/libfaketimeMT.so.1"));
    candidates.find(|path| path.exists()).expect("libfaketime is needed")
}
