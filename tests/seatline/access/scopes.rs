//! What a limited key is shown by the routes that let it in, and the commands that manage keys.

use serde_json::{Value, json};

use crate::harness::{Client, Fields, Site, eventually};

fn key(site: &Site, flags: &[&str]) -> Client {
    site.guest.bearing(site.database.run(&[&["key", "create", "--name", "limited"], flags].concat()).succeeded().trim())
}

#[test]
fn a_read_only_key_sees_no_link_and_no_sensitive_answer() {
    let site = Site::start();
    let list = site.list_with("launch", json!({"fields": [{"key": "illness", "label": "Illness", "sensitive": true}]}));
    let ana = list.add_with("ana", json!({"metadata": {"illness": "gout", "team": "red"}}));
    list.invite(1);
    let reader = key(&site, &["--read-only"]);

    let entries = format!("/api/v1/lists/{}/entries", list.slug);
    for entry in [reader.all(&entries).remove(0), reader.get(&format!("{entries}/{}", ana.text("id"))).is(200)] {
        assert_eq!((entry.get("status_url"), &entry["metadata"]), (None, &json!({"team": "red"})));
    }
    reader.get(&format!("{entries}?metadata.illness=gout")).is(403);
    assert_eq!(reader.all(&format!("{entries}?metadata.team=red")).len(), 1);
    ana.has(json!({"metadata": {"illness": "gout", "team": "red"}}));
    reader.all("/api/v1/outbox")[0].has(json!({"kind": "offer", "subject": null, "text": null, "html": null}));
    assert!(!reader.get(&format!("/api/v1/lists/{}/export", list.slug)).body.contains("gout"));
}

#[test]
fn a_key_for_some_lists_sees_nothing_of_the_others() {
    let site = Site::start();
    let lists = [(); 3].map(|()| site.list("launch"));
    for name in ["ana", "ben"] {
        lists.iter().for_each(|list| drop(list.join(name)));
    }
    let limited = key(&site, &["--list", "launch-1", "--list", "launch-3"]);
    let each = |path, field| -> Vec<Value> {
        limited.pages(path, 1).concat().iter().map(|item| item[field].clone()).collect()
    };

    assert_eq!(each("/api/v1/lists", "slug"), ["launch-1", "launch-3"]);
    let theirs = site.outbox("").into_iter().rev().filter(|mail| mail["list"] != "launch-2");
    assert_eq!(each("/api/v1/outbox", "id"), theirs.map(|mail| mail["id"].clone()).collect::<Vec<_>>());
    limited.get("/api/v1/outbox?list=launch-2").is(404);
    let foreign = lists[1].outbox("").remove(0);
    limited.post(&format!("/api/v1/outbox/{}/retry", foreign.text("id")), json!({})).is(404);
    assert_eq!(limited.get("/api/v1/lists/launch-2").body, limited.get("/api/v1/lists/no-such-list").body);
}

#[test]
fn a_key_that_another_process_revokes_stops_working_and_stays_on_the_record() {
    let site = Site::start();
    let list = site.list("launch");
    let limited = key(&site, &["--list", &list.slug]);
    let ana = limited.post("/api/v1/lists/launch-1/entries", json!({"email": "ana@example.org"})).is(201);
    assert!(site.database.run(&["key", "list"]).succeeded().contains("2\tlimited\tread and write, on launch-1\t"));

    site.database.run(&["key", "revoke", "2"]).succeeded();

    eventually("the key to be refused", || (limited.get("/api/v1/lists").status == 401).then_some(()));
    list.entry(ana).now().has(json!({"entered_by": "key:limited"}));
    assert!(!site.database.run(&["key", "list"]).succeeded().contains("limited"));
}

#[test]
fn the_key_commands_name_what_they_cannot_find() {
    let site = Site::start();
    site.database.create_key("ops");

    site.database.run(&["key", "create", "--name", "x", "--list", "nowhere"]).failed_saying("no list `nowhere`");
    site.database.run(&["key", "revoke", "ops"]).failed_saying("2 keys are named `ops`");
    site.database.run(&["key", "revoke", "7"]).failed_saying("no key that works");
}
