//! The database is replaced under running nodes: by its standby, or by an earlier copy of itself.

use std::thread;
use std::time::Duration;

use serde_json::json;

use super::load::{Answer, Load, is_back};
use crate::harness::{Client, Cluster, Fields, Postgres, Reply, at_once, eventually};

pub(super) fn both_hosts(first: &Postgres, second: &Postgres) -> String {
    format!("postgres://seatline@127.0.0.1:{},127.0.0.1:{}/postgres", first.port, second.port)
}

/// The first answer that is not a 503, which must already be right.
fn once_back(ask: impl Fn() -> Reply) -> Reply {
    eventually("the node to recover", || Some(ask()).filter(|reply| reply.status != 503))
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_promoted_standby_has_everything_that_was_acknowledged() {
    let primary = Postgres::start();
    let standby = primary.synchronous_standby();
    // The standby is named first, and has to be passed over for as long as it is one.
    let cluster = Cluster::start_with(&both_hosts(&standby, &primary), 2, &[]);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));

    let load = Load::during(&launch, |load| {
        primary.crash();
        load.sees(20, Answer::NotApplied);
        standby.promote();
    });

    load.was_answered_truly("a promotion", &launch);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nodes_leave_a_primary_that_has_gone_silent_for_its_promoted_standby() {
    let primary = Postgres::start();
    let standby = primary.synchronous_standby();
    let cluster = Cluster::start_with(&both_hosts(&primary, &standby), 2, &[]);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));
    let mut frozen = None;

    let load = Load::during(&launch, |load| {
        frozen = Some(primary.freeze());
        standby.promote();
        load.sees(1, Answer::NotApplied);
    });

    load.was_answered_truly("a promotion past a silent primary", &launch);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nodes_reload_a_database_that_was_rewound() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let [term, other] = cluster.list("fall", "term", json!({}));
    let term = term.with_pool("A", 1).with_pool("B", 1);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|id| term.student(id));
    let seat = ana.enroll(&["A"]).is(201);
    let earlier = postgres.copy();
    ana.act(&seat, "cancel", json!({})).is(200);
    cy.enroll(&["B"]).is(201);
    other.pool("A").has(json!({"available": 1}));

    postgres.replace_with(earlier);

    for node in [0, 1] {
        once_back(|| cluster.via(node, &ben).post("/entries", json!({"pools": ["A"]}))).is_refused("full");
        cluster.via(node, &cy).get("/me").is(200).has(json!({"entries": []}));
    }
    ben.enroll(&["B"]).is(201);
    assert_eq!(ana.seats(), ["A"]);
    cluster.passes_check();
}

/// Has these requests waiting at the node when it first meets the other history, so that no timer has been there yet.
fn first_answers<const COUNT: usize>(
    cluster: &Cluster,
    rewind: impl FnOnce(),
    requests: [&(dyn Fn() -> Reply + Sync); COUNT],
) -> Vec<Reply> {
    let frozen = cluster.nodes[0].freeze();
    rewind();
    thread::scope(|scope| {
        let answers = scope.spawn(|| at_once(COUNT, |index| once_back(requests[index])));
        thread::sleep(Duration::from_millis(200));
        drop(frozen);
        answers.join().expect("every request is answered")
    })
}

#[test]
#[ignore = "needs PostgreSQL"]
fn another_history_of_the_same_length_is_not_mistaken_for_the_one_in_memory() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start(&postgres, 1);
    let [term] = cluster.list("fall", "term", json!({}));
    let term = term.with_pool("A", 1).with_pool("B", 1);
    let cy = term.student("cy");
    let fork = postgres.copy();
    fork.resume();
    let node = cluster.add_node(&fork.url());
    // Ana and Ben get the same place on the roster, and their entries the same number.
    let (ana, ben) = (term.student("ana"), cluster.list_on(node, "fall").student("ben"));
    let seat = ana.enroll(&["B"]).is(201);
    ben.enroll(&["A"]).is(201).has(json!({"number": seat["number"]}));
    assert_eq!(postgres.sql("SELECT version FROM lists"), fork.sql("SELECT version FROM lists"));
    cluster.nodes.pop();
    fork.crash();

    let requests: [&(dyn Fn() -> Reply + Sync); 3] =
        [&|| cy.enroll(&["A"]), &|| ana.get("/me"), &|| ana.act(&seat, "cancel", json!({}))];
    let answers = first_answers(&cluster, || postgres.replace_with(fork), requests);

    assert!([401, 404].contains(&answers[2].status), "Ana's token cancelled Ben's seat: {:?}", answers[2]);
    answers[0].is_refused("full");
    answers[1].is_problem(401, "unauthorized");
    term.entries("pool=A")[0].has(json!({"person": "ben", "status": "joined"}));
    cy.enroll(&["B"]).is(201);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_list_is_forgotten_when_the_database_goes_back_to_before_it() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 2);
    let earlier = postgres.copy();
    let gig: [_; 2] = cluster.list("gig", "event", json!({}));
    gig[0].post("/pools", json!({"code": "floor", "capacity": 5})).is(201);
    let ana = gig[1].add("ana");

    // The second node sleeps through it all, and wakes to find that another list has the old one's id.
    let frozen = cluster.nodes[1].freeze();
    postgres.replace_with(earlier);
    let join = |list: &Client| once_back(|| list.post("/join", json!({"email": "ben@example.org"})));
    join(&gig[0].public).is_problem(404, "not_found");
    is_back(&gig[0]);
    let launch: [_; 2] = cluster.list("orbit", "launch", json!({}));
    let cy = launch[0].add("cy");
    drop(frozen);

    once_back(|| launch[1].get("")).is(200).has(json!({"slug": "orbit", "total_waiting": 1}));
    join(&gig[1].public).is_problem(404, "not_found");
    for node in [0, 1] {
        once_back(|| cluster.guest(node).get(&ana.status_path())).is(404);
        cluster.guest(node).get(&cy.status_path()).is_page(200);
        cluster.guest(node).get("/l/gig").is(404);
    }
    assert_eq!(postgres.count("entries"), 1);
    cluster.passes_check();
}
