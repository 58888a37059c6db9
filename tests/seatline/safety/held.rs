//! What staff see of an offer whose message has not gone.

use serde_json::json;

use crate::harness::{MailServer, Site, eventually};

#[test]
fn the_stand_says_which_called_party_has_not_been_messaged_until_it_has() {
    let mut smtp = MailServer::down();
    let site = Site::start_with(&["--mail-from", "line@example.com", "--smtp-url", &smtp.url()]);
    let (door, rae) = (site.list("restaurant"), site.console("Rae", "host"));
    let stand = || rae.get(&format!("/staff/lists/{}/stand", door.slug)).words();
    let ana = door.add("ana");
    eventually("the outage to show", || stand().contains("Emails are not going out").then_some(()));

    ana.act("call").is(200);

    assert!(stand().contains("No message sent: call them aloud"));
    smtp.come_up();
    eventually("the warnings to go", || (!stand().contains("aloud")).then_some(()));
    assert!(!stand().contains("Sending their message"));
}

#[test]
fn no_screen_gives_a_deadline_for_a_held_offer() {
    let site = Site::start();
    let (clinic, rae) = (site.list("clinic"), site.console("Rae", "host"));
    clinic.set(json!({"quiet_hours": null}));
    let ana = clinic.add("ana");
    clinic.post("/pools", json!({"code": "slot", "capacity": 1, "starts_at": "2099-01-01T10:00:00Z"})).is(201);
    let page = |path: &str| rae.get(&format!("/staff/lists/{}{path}", clinic.slug)).words();

    let (entry, reception) = (page("/entries/1"), page("/reception"));
    assert!(entry.contains("Begins when they are reached") && !entry.contains("Must answer by"), "{entry}");
    assert!(!entry.contains(" until "), "{entry}");
    assert!(reception.contains("has not begun") && !reception.contains("Until"), "{reception}");

    ana.act("reach").is(200);
    assert!(page("/entries/1").contains("Must answer by") && page("/reception").contains("Until"));
}
