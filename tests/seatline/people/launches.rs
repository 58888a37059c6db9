//! Rewards, the leaderboard, and invites from a segment.

use serde_json::json;

use super::{count, page_of};
use crate::harness::{Entry, Fields, List, Receiver, Site};

fn refer(launch: &List, referrer: &Entry, name: &str) -> Entry {
    launch.add_with(name, json!({"referred_by": referrer["referral_code"]}))
}

#[test]
fn each_milestone_is_earned_once_with_a_message_and_a_webhook() {
    let (site, receiver) = (Site::start_with(Receiver::FLAGS), Receiver::start());
    let launch = site.list("launch");
    let (dana, settings) = (site.console("Dana", "manager"), page_of(&launch, "/settings"));
    dana.send(&dana.get(&settings), &settings, &[("milestones", "3, A mug\n1, A pin, in gold")]).is(303);
    launch.post("/webhooks", json!({"url": receiver.url(), "events": ["entry.milestone_reached"]})).is(201);
    let ann = launch.add("ann");

    refer(&launch, &ann, "ben").act("disqualify").is(200);
    refer(&launch, &ann, "cy");

    assert_eq!(count(&launch, "milestone"), 1);
    launch.mail("ann", "milestone").says("A pin, in gold");
    assert!(receiver.accepted(1)[0].body.contains(r#""reward":"A pin, in gold""#));
    site.guest.get(&ann.status_path()).says("1 friend A pin, in gold Earned 3 friends A mug");
}

#[test]
fn the_leaderboard_is_optional_and_names_only_those_who_agreed() {
    let site = Site::start();
    let launch = site.list("launch");
    let [ann, ben] = ["Ann", "Ben"].map(|name| launch.add_with(name, json!({"name": name})));
    for (referrer, name) in [(&ann, "cy"), (&ben, "di"), (&ben, "ed")] {
        refer(&launch, referrer, name);
    }
    launch.public.get("/leaderboard").is(404);
    launch.set(json!({"leaderboard": true}));
    let change = format!("{}/change", ann.status_path());

    site.guest.submit(&change, &site.guest.get(&change).edited(&change, &[("on_leaderboard", "true")])).is(200);

    launch.public.get("/leaderboard").says("#1 Anonymous 2 friends #2 Ann 1 friend");
    site.guest.post(&change, json!({"on_leaderboard": false})).is(200);
    assert!(!launch.public.get("/leaderboard").words().contains("Ann "));
}

#[test]
fn invites_take_the_top_of_a_segment_and_a_retry_takes_no_more() {
    let site = Site::start();
    let launch = site.list("launch");
    let people = [("ann", "ios"), ("ben", "android"), ("cy", "android"), ("di", "android")];
    let entries = people.map(|(name, phone)| launch.add_with(name, json!({"metadata": {"phone": phone}})));
    let body = json!({"count": 2, "filter": {"metadata": {"phone": "android"}}});

    for _ in 0..2 {
        launch.keyed("once").post("/invites", body.clone()).is(201).has(json!({"invited": 2}));
    }

    assert_eq!(entries.map(|entry| entry.now()["status"].clone()), ["waiting", "invited", "invited", "waiting"]);
    launch.post("/invites", body).is(201).has(json!({"invited": 1}));
    launch.post("/invites", json!({"filter": {}})).blames("filter");
}

#[test]
fn the_console_invites_from_a_segment_only_those_whom_it_showed() {
    let site = Site::start();
    let launch = site.list("launch");
    let [ann, ben, cy] = [("ann", "web"), ("ben", "radio"), ("cy", "radio")]
        .map(|(name, it)| launch.add_with(name, json!({"source": it})));
    let (dana, invite) = (site.console("Dana", "manager"), page_of(&launch, "/invite"));
    let preview = dana.get(&format!("{invite}?count=1&source=radio"));
    preview.says("Only from among: Source: radio").says("ben@example.org");
    ben.act("cancel").is(200);

    let again = dana.send(&preview, &invite, &[]);
    dana.send(again.says("cy@example.org"), &invite, &[]).is(303);

    ann.is("waiting");
    cy.is("invited");
}
