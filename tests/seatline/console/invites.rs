use serde_json::json;

use crate::harness::{Fields, Site, eventually};

const INVITE: &str = "/staff/lists/launch-1/invite";

#[test]
fn a_preview_names_who_would_be_invited_and_changes_nothing() {
    let site = Site::start();
    let (list, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| list.add(name));
    list.patch("/pools/access", json!({"capacity": 2})).is(200);
    let before = list.snapshot();

    let preview = dana.get(&format!("{INVITE}?count=3")).words();

    assert!(preview.contains("Invite 2 people?") && preview.contains("there are free seats for only 2"));
    assert!(preview.contains("ben@example.org") && !preview.contains("cy@example.org"));
    assert_eq!(list.snapshot(), before);
    dana.submit(INVITE, &[("count", "2")]).is(303);
    ana.events().last().expect("an event").has(json!({"kind": "invited", "actor": "staff:Dana"}));
    ben.is("invited");
    cy.is_waiting_at(1);
}

#[test]
fn a_host_invites_only_a_few_at_once() {
    let site = Site::start();
    let (list, host) = (site.list("launch"), site.console("Hal", "host"));
    list.crowd(12);

    host.submit(INVITE, &[("count", "11")]).is(422);
    host.submit(INVITE, &[("count", "10")]).is(303);

    assert_eq!(list.entries("status=waiting").len(), 2);
}

#[test]
fn a_drip_is_set_and_stopped_and_runs_with_nobody_asking() {
    let site = Site::start();
    let (list, dana) = (site.list("launch"), site.console("Dana", "manager"));
    list.crowd(5);

    let page = dana.follow(&format!("{INVITE}/drip"), &[("drip", "2"), ("time", "23:59")]).body;
    assert!(page.contains("The next 2 people will be invited on") && page.contains("at 23:59 UTC"));
    let soon = seatline_engine::system_clock()().plus(std::time::Duration::from_millis(300));
    list.set(json!({"drip": {"count": 2, "next_at": soon}}));
    eventually("the day's invites", || (list.entries("status=invited").len() == 2).then_some(()));

    dana.follow(&format!("{INVITE}/drip"), &[("intent", "stop")]);
    list.get("").is(200)["settings"].has(json!({"drip": null}));
    site.passes_check();
}
