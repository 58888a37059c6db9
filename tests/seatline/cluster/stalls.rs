//! A node that stops with a list locked holds the others up only briefly.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use super::load::{Answer, Load, NO_HANG, add_walk_in, add_walk_in_patiently, is_back, names};
use crate::harness::{Cluster, Fault, List, Postgres, Proxy, eventually};

/// Whether the only list is locked by a session that is waiting to hear from its node.
fn is_locked_by_a_silent_node(postgres: &Postgres) -> bool {
    let holders = "lists, pg_stat_activity WHERE lists.xmax = backend_xid AND wait_event = 'ClientRead'
                   AND state_change < clock_timestamp() - interval '100ms'";
    postgres.count(holders) == 1
}

fn is_stalled_briefly(what: &str, list: &List) {
    let started = Instant::now();
    add_walk_in_patiently(list, "other");
    println!("{what} stalled another for {:.1?}", started.elapsed());
    assert!(started.elapsed() < NO_HANG);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_frozen_with_a_list_locked_stalls_the_others_briefly_and_is_right_afterwards() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));

    let load = Load::during(&launch[..1], |load| {
        let _frozen = eventually("the node to be caught with the lock", || {
            load.sees(1, Answer::Acknowledged);
            let frozen = cluster.nodes[0].freeze();
            thread::sleep(Duration::from_millis(150));
            is_locked_by_a_silent_node(&postgres).then_some(frozen)
        });
        is_stalled_briefly("a frozen node", &launch[1]);
    });

    load.was_answered_truly("a frozen node", &launch);
    let line =
        |list: &List| list.entries("status=waiting").iter().map(|entry| entry["name"].clone()).collect::<Vec<_>>();
    assert_eq!(line(&launch[0]), line(&launch[1]));
    assert!(line(&launch[0]).contains(&json!("other")));
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_node_cut_off_in_the_middle_of_a_statement_stalls_the_others_briefly() {
    let postgres = Postgres::start();
    let proxy = Proxy::to(&postgres);
    let mut cluster = Cluster::start_with(&proxy.url(), 1, &[]);
    cluster.add_node(&postgres.url());
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));

    proxy.arm(Fault::StallInStatement);
    thread::scope(|scope| {
        scope.spawn(|| assert_eq!(Answer::of(&add_walk_in(&launch[0], "ana")), Answer::NotApplied));
        eventually("the lock to be held", || is_locked_by_a_silent_node(&postgres).then_some(()));
        is_stalled_briefly("a node cut off in a statement", &launch[1]);
    });

    is_back(&launch[0]);
    assert_eq!(names(&launch[0]), ["other"]);
}
