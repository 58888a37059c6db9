//! Any node takes any request, and they all tell the same story.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::load::{add_walk_in, names};
use crate::harness::{Cluster, Fields, MailServer, Postgres, Reply, at_once, eventually, in_parallel};

#[test]
#[ignore = "needs PostgreSQL"]
fn three_nodes_grant_exactly_30_seats_while_one_is_killed() {
    let postgres = Postgres::start();
    let mut cluster = Cluster::start(&postgres, 3);
    let [term] = cluster.list("fall", "term", json!({}));
    let term = term.with_pool("A", 30);
    let students = term.students(300);
    let addresses: Vec<_> = cluster.nodes.iter().map(|node| node.address()).collect();
    let race = Mutex::new((BTreeMap::new(), 0, &mut cluster.nodes[2]));

    in_parallel(students.len(), 18, |index| {
        let ask = |node: usize| {
            let student = students[index].at(addresses[node]).keyed("cart");
            student.try_post("/entries", json!({"pools": ["A"], "wait": true}))
        };
        let reply = ask(index % 3).unwrap_or_else(|error| {
            assert_eq!(index % 3, 2, "a live node did not answer: {error}");
            race.lock().unwrap().1 += 1;
            ask(index % 2).expect("a live node answers")
        });
        let entry = reply.is(201);
        let (told, _, doomed) = &mut *race.lock().unwrap();
        told.insert(entry.text("id").to_owned(), entry["status"].clone());
        if told.len() == 10 {
            doomed.kill();
        }
    });

    let (told, unanswered, _) = race.into_inner().unwrap();
    println!("race: {} acknowledged, {unanswered} of them after the killed node gave no answer", told.len());
    assert!(told.len() == 300 && unanswered > 0);
    assert_eq!(told.values().filter(|status| *status == "joined").count(), 30);
    for node in [0, 1].map(|node| cluster.list_on(node, "fall")) {
        let entries = node.entries("");
        let stored = entries.iter().map(|entry| (entry.text("id").to_owned(), entry["status"].clone()));
        assert_eq!(stored.collect::<BTreeMap<_, _>>(), told);
        node.pool("A").has(json!({"taken": 30, "waiting": 270}));
    }
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_write_on_one_node_is_visible_at_once_on_the_others() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 3);
    let launch: [_; 3] = cluster.list("orbit", "launch", json!({}));
    let term: [_; 3] = cluster.list("fall", "term", json!({}));

    for round in 0..30 {
        let [a, b, c] = [0, 1, 2].map(|step| (round + step) % 3);
        let (id, guest) = (format!("s{round}"), cluster.guest(c).wanting_json());

        let entry = launch[a].add(&id);
        launch[b].entry(entry.clone()).is_waiting_at(1);
        launch[a].invite(1);
        guest.get(&entry.status_path()).is(200).has(json!({"status": "invited"}));
        launch[b].entry(entry.clone()).act("accept").is(200);
        guest.get(&entry.status_path()).is(200).has(json!({"status": "joined"}));

        term[a].put(&format!("/people/{id}"), json!({"email": format!("{id}@example.org")})).is(201);
        let token = term[b].post("/sign-in", json!({"person": id})).is(201);
        let student = |node: usize| term[node].bearing(token.text("token"));
        student(c).get("/me").is(200).has(json!({"id": id, "entries": []}));
        term[a].post("/pools", json!({"code": id, "capacity": 1})).is(201);
        let seat = student(c).post("/entries", json!({"pools": [id]})).is(201);
        student(b).get("/me").is(200)["entries"][0].has(json!({"id": seat["id"], "granted": [id]}));
        student(a).post(&format!("/entries/{}/cancel", seat.text("id")), json!({})).is(200);
        student(c).get("/me").is(200).has(json!({"entries": []}));
        term[b].pool(&id).has(json!({"taken": 0}));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn an_idempotency_key_replays_across_nodes() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 3);
    let launch: [_; 3] = cluster.list("orbit", "launch", json!({}));

    let ids = at_once(12, |index| add_walk_in(&launch[index % 3], "ana").is(201)["id"].clone());

    assert!(ids.iter().all(|id| *id == ids[0]), "{ids:?}");
    assert_eq!(names(&launch[1]), ["ana"]);
    launch[2].keyed("ana").post("/entries", json!({"name": "ben"})).is_problem(422, "idempotency_key_reused");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn timers_and_outboxes_on_every_node_double_no_offer_and_no_mail() {
    const GUESTS: usize = 60;
    let (postgres, smtp) = (Postgres::start(), MailServer::start());
    let cluster = Cluster::start_with(&postgres.url(), 3, &["--smtp-url", &smtp.url()]);
    let gig: [_; 3] = cluster.list("gig", "event", json!({"offer_window": "700ms"}));
    gig[0].post("/pools", json!({"code": "floor", "capacity": 0})).is(201);
    let entries = in_parallel(GUESTS, 6, |index| gig[index % 3].add(&format!("guest{index}")));

    gig[1].post("/pools/floor/release", json!({"count": 15})).is(200);

    eventually("every offer to lapse", || (gig[2].entries("status=expired").len() == GUESTS).then_some(()));
    eventually("the outbox to drain", || gig[0].outbox("state=pending").is_empty().then_some(()));
    assert_eq!(postgres.count("offers"), GUESTS);
    for history in entries.iter().map(|entry| entry.history()) {
        // In so short a window a busy machine may have no time for the reminder.
        let times = |kind: &str| history.iter().filter(|event| *event == kind).count();
        assert!(history.iter().all(|kind| times(kind) == 1), "{history:?}");
        assert_eq!([times("invited"), times("expired")], [1, 1], "{history:?}");
    }
    let mails = smtp.attempts();
    let distinct: BTreeSet<_> = mails.iter().map(|mail| (&mail.to, mail.header("subject"))).collect();
    println!("timers: {GUESTS} offers, {} mails", mails.len());
    assert!(mails.len() >= GUESTS);
    assert_eq!([distinct.len(), gig[0].outbox("state=sent").len()], [mails.len(); 2]);
    cluster.passes_check();
}

/// Reads the `HH:MM:SS` at this place in the text.
fn second_of_day(text: &str, at: usize) -> i64 {
    text[at..at + 8].split(':').fold(0, |total, part| total * 60 + part.parse::<i64>().expect("a number"))
}

fn seconds_between(earlier: i64, later: i64) -> i64 {
    (later - earlier + 43_200).rem_euclid(86_400) - 43_200
}

#[test]
#[ignore = "needs PostgreSQL and libfaketime"]
fn nodes_whose_clocks_differ_keep_the_same_deadlines() {
    const SKEW: i64 = 40;
    const WINDOW: Duration = Duration::from_secs(2);
    let postgres = Postgres::start();
    let mut cluster = Cluster::start(&postgres, 1);
    cluster.add_skewed_node(SKEW);
    cluster.add_skewed_node(-SKEW);
    let own_clock = |reply: Reply| second_of_day(reply.header("date"), 17);
    let [right, ahead, behind] = [0, 1, 2].map(|node| own_clock(cluster.guest(node).get("/healthz")));
    assert!(seconds_between(right, ahead) > SKEW / 2 && seconds_between(behind, right) > SKEW / 2, "no skew");
    let launch: [_; 3] =
        cluster.list("orbit", "launch", json!({"offer_window": "30s", "own_notifications": true, "max_offers": 1}));
    let offer = |node: usize, name: &str| {
        let entry = launch[node].add(name);
        launch[node].invite(1);
        entry.now()
    };
    let deadline = |entry: &Value| second_of_day(entry.text("response_deadline"), 11);

    // By the fast node's own clock, these are over as soon as they are made.
    let offers = [(0, "ana"), (1, "ben"), (2, "cy")].map(|(node, name)| offer(node, name));
    thread::sleep(Duration::from_millis(500));
    for entry in &offers {
        let apart = seconds_between(deadline(&offers[0]), deadline(entry));
        assert!((0..SKEW / 2).contains(&apart), "deadlines are {apart} seconds apart");
        let link = launch[1].mail(entry.text("email"), "offer").link("offer");
        cluster.guest(1).get(&link).is_page(200);
        launch[1].entry(entry.clone()).act("accept").is(200);
    }

    // By the slow node's own clock these have long to run, and it is the only one left to end them.
    cluster.nodes[..2].iter_mut().for_each(|node| node.stop());
    launch[2].set(json!({"offer_window": "2s"}));
    let started = Instant::now();
    launch[2].entry(offer(2, "di")).becomes("expired");
    let lapsed_after = started.elapsed();
    println!("clocks {SKEW}s apart: a {WINDOW:?} offer lapsed after {lapsed_after:.2?}");
    assert!((WINDOW..Duration::from_secs(SKEW as u64 / 2)).contains(&lapsed_after));
    let late = launch[2].entry(offer(2, "ed"));
    thread::sleep(WINDOW);
    late.act("accept").is_refused("offer_expired");
}
