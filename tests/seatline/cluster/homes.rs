//! Nodes that forward a list's changes to its home, and a home that dies in the middle of an opening.

use std::time::Duration;

use serde_json::{Value, json};

use super::load::Load;
use crate::harness::{Cluster, Fields, List, Postgres, Student, eventually, in_parallel};

const STUDENTS: usize = 300;
const SECTIONS: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
const SEATS: usize = 100;
const AS_PEERS: &[&str] = &["--peer-listen", "127.0.0.1:0"];

/// Keeps changing the list through the first node until that holds its lease.
fn make_home(postgres: &Postgres, list: &List) {
    eventually("the first node to become the home", || {
        list.set(json!({"paused": false}));
        (postgres.count("homes WHERE until > extract(epoch FROM now()) * 1000 + 2000") == 1).then_some(())
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn changes_are_made_by_the_home_and_by_the_others_once_it_has_died() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start_with(&postgres.url(), 3, AS_PEERS);
    let [home, others @ ..]: [_; 3] = cluster.list("orbit", "launch", json!({}));
    make_home(&postgres, &home);
    let batches = |node: usize| {
        let metrics = cluster.staff(node).get("/metrics").body;
        Vec::from_iter(metrics.lines().filter(|line| line.starts_with("seatline_batch")).map(str::to_owned))
    };
    let mut names = (0..).map(|number| format!("p{number}"));
    eventually("a change to be forwarded", || {
        let (before, entry) = (batches(1), others[0].add(&names.next().unwrap()));
        assert_eq!(others[0].get(&format!("/entries/{}", entry.text("id"))).status, 200);
        assert!(!batches(0).is_empty());
        (batches(1) == before).then_some(())
    });

    let launch: [_; 3] = cluster.list("second", "launch", json!({}));
    make_home(&postgres, &launch[0]);
    let load = Load::during(&launch[1..], |_| cluster.nodes[0].kill());

    load.was_answered_truly("the death of a home", &launch[1..]);
    cluster.passes_check();
}

/// Opens a window on the first node, and calls `mishap` once some of its draft has been written and before all has.
fn open_window(postgres: &Postgres, cluster: &mut Cluster, mishap: impl FnOnce(&mut Cluster)) -> Vec<Student> {
    let [term] = cluster.list("fall", "term", json!({"opens_at": "2099-01-01T09:00:00Z", "max_lines": 6}));
    let term = SECTIONS.into_iter().fold(term, |term, code| term.with_pool(code, SEATS as u32));
    let students = term.students(STUDENTS + 1);
    in_parallel(STUDENTS, 32, |index| {
        students[index].put("/me/cart", json!({"items": SECTIONS.map(|code| json!({"pool": code}))})).is(200);
        students[index].post("/me/cart/entry", json!({})).is(201);
    });
    postgres.sql(
        "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1); RETURN NULL; END';
         CREATE TRIGGER dawdling AFTER INSERT ON entries EXECUTE FUNCTION dawdle()",
    );
    make_home(postgres, &term);
    term.set(json!({"opens_at": seatline_engine::system_clock()().plus(Duration::from_millis(300))}));
    eventually("the draft to begin", || (postgres.count("entries") > 0).then_some(()));
    let written = postgres.count("entries");
    mishap(cluster);
    assert!(written < STUDENTS * SECTIONS.len(), "the draft was over too soon");
    students
}

/// The last student had not entered, and asks while the opening is still under way.
fn check_it_is_finished(cluster: &Cluster, students: &[Student]) {
    let (term, latecomer) = (cluster.list_on(1, "fall"), cluster.via(1, &students[STUDENTS]).keyed("once"));
    let ask = || latecomer.post("/entries", json!({"pools": ["A"], "wait": true}));
    let answer = eventually("the latecomer's answer", || Some(ask()).filter(|reply| reply.status != 503));

    answer.is(201).has(json!({"position": STUDENTS - SEATS + 1}));
    for code in SECTIONS {
        term.pool(code).has(json!({"taken": SEATS, "waiting": STUDENTS - SEATS + usize::from(code == "A")}));
    }
    let is_of_the_draft = |mail: &&Value| mail["kind"] == "drafted";
    let mailed = || term.outbox("").iter().map(|mail| &**mail).filter(is_of_the_draft).count();
    eventually("everyone to be told once", || (mailed() == STUDENTS).then_some(()));
    let record = cluster.home.file("record.jsonl", &term.public.get("/draw/record").body);
    cluster.home.run(&["draw", "verify", &record]).succeeded();
    assert_eq!(term.all("/draws").len(), 1);
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn another_node_finishes_an_opening_whose_home_is_killed() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start_with(&postgres.url(), 2, AS_PEERS);

    let students = open_window(&postgres, &mut cluster, |cluster| cluster.nodes[0].kill());

    check_it_is_finished(&cluster, &students);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_opening_outlasts_the_loss_of_its_home_and_of_the_primary_at_once() {
    let primary = Postgres::start();
    let standby = primary.synchronous_standby();
    let mut cluster = Cluster::start_with(&super::failover::both_hosts(&primary, &standby), 2, AS_PEERS);

    let students = open_window(&primary, &mut cluster, |cluster| {
        cluster.nodes[0].kill();
        primary.crash();
        standby.promote();
    });

    check_it_is_finished(&cluster, &students);
}
