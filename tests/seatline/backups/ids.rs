//! The ids of keys, staff, webhooks, messages and lists never come to name something else.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::json;

use super::{PUBLIC_URL, Shelf, fall_back, small_site};
use crate::changes::Poller;
use crate::harness::{Cluster, Database, Fields, Postgres, Receiver, Site, eventually};

const OUTBOX: &str = "/api/v1/outbox?list=event-1";

/// Makes one of each, and gives their ids.
fn make_some(site: &Site, name: &str) -> BTreeSet<String> {
    site.database.create_key(name);
    let keys = site.database.run(&["key", "list"]).succeeded();
    let key = keys.lines().find_map(|line| line.split_once(&format!("\t{name}\t"))).expect("the key").0;
    let email = format!("{name}@example.org");
    site.database.run(&["staff", "add", "--email", &email, "--name", name]).succeeded();
    let staff = site.database.count(&format!("SELECT id FROM staff WHERE email = '{email}'"));
    let list = site.list_with("launch", json!({"scratch": true}));
    let list_id = site.database.count(&format!("SELECT id FROM lists WHERE slug = '{}'", list.slug));
    list.join(name);
    let message = site.staff.all(&format!("/api/v1/outbox?list={}", list.slug))[0]["id"].clone();
    let receiver = Receiver::start();
    let webhook = list.post("/webhooks", json!({"url": receiver.url(), "events": ["entry.finished"]})).is(201);
    let ids = [
        format!("key {key}"),
        format!("staff {staff}"),
        format!("list {list_id}"),
        format!("message {message}"),
        format!("webhook {}", webhook.text("id")),
    ];
    ids.into()
}

#[test]
fn no_id_is_given_again_however_often_one_backup_is_restored() {
    let ((mut site, _), shelf) = (small_site(Database::new(), Receiver::FLAGS), Shelf::new());
    let (backup, before) = (shelf.back_up(&site.database), site.staff.all(OUTBOX));
    let mut given = make_some(&site, "lost");

    for name in ["second", "third"] {
        fall_back(&mut site, &backup);
        site.restart_with(&[&PUBLIC_URL, Receiver::FLAGS].concat());

        let new = make_some(&site, name);
        assert_eq!(new.intersection(&given).collect::<Vec<_>>(), [""; 0]);
        given.extend(new);
        assert_eq!(site.staff.all(OUTBOX), before);
    }
}

#[test]
fn deleting_a_list_frees_none_of_its_ids() {
    let site = Site::start_with(Receiver::FLAGS);
    let first = make_some(&site, "first");

    site.existing("launch-1").send(Method::DELETE, "", None).is(200);

    assert_eq!(make_some(&site, "second").intersection(&first).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_rewind_under_a_running_node_repeats_no_id_and_undoes_no_erasure() {
    let (postgres, shelf) = (Postgres::start(), Shelf::new());
    let cluster = Cluster::start_with(&postgres.url(), 1, &["--backup-to", &shelf.folder()]);
    let [launch] = cluster.list("orbit", "launch", json!({}));
    let ann = launch.join("ann");
    let earlier = postgres.copy();
    let make = |slug: &str| {
        let [list] = cluster.list(slug, "launch", json!({}));
        list.join("ben");
        [postgres.sql("SELECT max(id) FROM lists"), postgres.sql("SELECT max(id) FROM messages")]
    };
    let lost = make("lost");
    ann.act("erase").is(200);

    postgres.replace_with(earlier);

    eventually("the erasure", || {
        Some(ann.api.get("")).filter(|reply| reply.status == 200 && reply.json()["erased"] == true)
    });
    let new = make("new");
    assert!(new[0] != lost[0] && new[1] != lost[1], "{new:?}");
    cluster.passes_check();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_rewind_that_leaves_no_trace_repeats_no_id() {
    let (postgres, database) = (Postgres::start(), Database::on_sqlite());
    let make = |name: &str| {
        database.run(&["key", "create", "--name", name, "--database", &postgres.url()]).succeeded();
        postgres.sql("SELECT max(id) FROM api_keys")
    };
    make("first");
    let earlier = postgres.copy();
    let lost = make("lost");

    postgres.replace_with(earlier);

    assert_ne!(make("new"), lost);
}

#[test]
fn a_poller_of_changes_misses_nothing_after_a_restore_and_is_told_if_it_was_ahead() {
    let ((mut site, gig), shelf) = (small_site(Database::new(), &[]), Shelf::new());
    let (mut behind, mut ahead) = (Poller::default(), Poller::default());
    behind.catch_up(&gig);
    gig.add("cy");
    let backup = shelf.back_up(&site.database);
    gig.add("lost");
    ahead.catch_up(&gig);
    let known = ahead.seen.len();

    fall_back(&mut site, &backup);
    ["di", "ed"].iter().for_each(|name| drop(gig.add(name)));

    let mut afresh = Poller::default();
    for poller in [&mut behind, &mut ahead, &mut afresh] {
        poller.catch_up(&gig);
    }
    assert!(behind.seen == afresh.seen && !behind.was_rewound && ahead.was_rewound);
    assert_eq!(ahead.seen[known..], afresh.seen[afresh.seen.len() - 4..]);
}
