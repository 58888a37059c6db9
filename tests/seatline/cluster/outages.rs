//! The database goes away, and the nodes say so truthfully until it is back.

use std::time::Instant;

use serde_json::json;

use super::load::{Answer, Load, NO_HANG, add_walk_in, add_walk_in_patiently, is_back, names};
use crate::harness::{Client, Cluster, Fault, Fields, List, Postgres, Proxy, Reply, Student, eventually};

/// What must go on being served with no database.
struct Catalog {
    term: List,
    student: Student,
}

impl Catalog {
    fn on(cluster: &Cluster) -> Self {
        let [term] = cluster.list("fall", "term", json!({}));
        let term = term.with_pool("A", 30);
        let catalog = Self { student: term.student("ana"), term };
        catalog.is_served(cluster);
        catalog
    }

    fn is_served(&self, cluster: &Cluster) {
        for node in 0..cluster.nodes.len() {
            for reader in [&*self.term, &*self.student] {
                cluster.via(node, reader).get("/pools").is(200)["items"][0].has(json!({"code": "A"}));
            }
            cluster.guest(node).get("/l/orbit").is_page(200).input("email");
            cluster.guest(node).get("/healthz").is(200);
        }
    }

    fn outlasts_the_database(&self, cluster: &Cluster) {
        let started = Instant::now();
        self.is_served(cluster);
        for node in 0..cluster.nodes.len() {
            cluster.guest(node).get("/readyz").is_problem(503, "unavailable");
            let reply = cluster.via(node, &self.student).post("/entries", json!({"pools": ["A"]}));
            assert_eq!(Answer::of(&reply), Answer::NotApplied);
        }
        assert!(started.elapsed() < 2 * NO_HANG, "the nodes took {:?} to answer", started.elapsed());
    }
}

fn is_ready(node: &Client) {
    eventually("the node to be ready", || (node.get("/readyz").status == 200).then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_crash_of_the_database_loses_nothing_and_the_nodes_recover_unaided() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));
    let catalog = Catalog::on(&cluster);

    let load = Load::during(&launch, |load| {
        for _ in 0..3 {
            postgres.crash();
            load.sees(50, Answer::NotApplied);
            catalog.outlasts_the_database(&cluster);
            postgres.resume();
            load.sees(100, Answer::Acknowledged);
        }
    });

    load.was_answered_truly("three crashes", &launch);
    [0, 1].iter().for_each(|node| is_ready(&cluster.guest(*node)));
    catalog.student.enroll(&["A"]).is(201);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_frozen_database_gives_refusals_and_not_hangs() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));
    let catalog = Catalog::on(&cluster);

    let load = Load::during(&launch, |load| {
        let _frozen = postgres.freeze();
        load.sees(50, Answer::NotApplied);
        catalog.outlasts_the_database(&cluster);
    });

    load.was_answered_truly("a frozen database", &launch);
    [0, 1].iter().for_each(|node| is_ready(&cluster.guest(*node)));
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_commit_whose_reply_is_lost_is_unknown_and_its_key_gives_one_effect() {
    let postgres = Postgres::start();
    let proxy = Proxy::to(&postgres);
    let mut cluster = Cluster::start_with(&proxy.url(), 1, &[]);
    cluster.add_node(&postgres.url());
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));

    for (retried_on, name) in launch.iter().zip(["ana", "ben"]) {
        proxy.arm(Fault::LoseReply);
        assert_eq!(Answer::of(&add_walk_in(&launch[0], name)), Answer::Unknown);
        assert_eq!(postgres.count(&format!("contacts WHERE name = '{name}'")), 1);
        add_walk_in_patiently(retried_on, name).has(json!({"name": name}));
    }

    assert_eq!(names(&launch[0]), ["ana", "ben"]);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_write_that_committed_is_never_reported_as_not_applied() {
    let postgres = Postgres::start();
    let proxy = Proxy::to(&postgres);
    let cluster = Cluster::start_with(&proxy.url(), 1, &[]);
    let [launch] = cluster.list("orbit", "launch", json!({}));
    let ana = launch.add("ana");
    let is_not_denied = |write: &dyn Fn() -> Reply| {
        proxy.arm(Fault::CutAfterReply);
        let reply = write();
        assert!(proxy.has_struck());
        if reply.status >= 300 {
            reply.is_problem(503, "outcome_unknown");
        }
        proxy.mend();
        is_back(&launch);
    };

    is_not_denied(&|| add_walk_in(&launch, "ben"));
    is_not_denied(&|| ana.api.patch("", json!({"priority_boost": 3})));
    is_not_denied(&|| ana.act("cancel"));
    let list = json!({"slug": "gig", "name": "Gig", "preset": "event"});
    is_not_denied(&|| cluster.staff(0).post("/api/v1/lists", list.clone()));

    ana.now().has(json!({"status": "cancelled", "priority_boost": 3}));
    assert_eq!([postgres.count("entries"), postgres.count("lists")], [2, 2]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nothing_is_acknowledged_while_the_synchronous_standby_is_away() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));
    let standby = postgres.synchronous_standby();

    standby.crash();
    assert_eq!(Answer::of(&add_walk_in(&launch[0], "ana")), Answer::Unknown);
    assert_ne!(Answer::of(&add_walk_in(&launch[1], "ana")), Answer::Acknowledged);
    cluster.guest(1).get("/readyz").is_problem(503, "unavailable");
    standby.resume();

    add_walk_in_patiently(&launch[1], "ana");
    is_back(&launch[0]);
    assert_eq!(names(&launch[0]), ["ana"]);
    is_ready(&cluster.guest(1));
}
