//! Writing to many at once.

use std::time::Duration;

use serde_json::{Value, json};

use super::{count, page_of};
use crate::harness::{Fields, List, MailServer, Reply, Site, address, eventually};

fn announce(list: &List, mut fields: Value) -> Reply {
    for (name, usual) in [("subject", "Doors"), ("body", "Hello {{ name }}, doors open at 7."), ("kind", "service")] {
        fields.as_object_mut().expect("fields").entry(name).or_insert(usual.into());
    }
    list.post("/announcements", fields)
}

fn recipients(list: &List, filter: Value) -> Value {
    announce(list, json!({"filter": filter, "dry_run": true})).is(200)["recipients"].clone()
}

#[test]
fn it_goes_once_to_each_confirmed_person_in_their_language_even_if_it_is_asked_for_twice() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"one_entry_per": "pool"})).with_pool("floor", 1).with_pool("box", 0);
    for pool in ["floor", "box"] {
        gig.add_with("ann", json!({"pools": [pool], "name": "Ann"}));
    }
    gig.add_with("ben", json!({"pools": ["box"], "language": "de"}));
    gig.add_with("cy", json!({"pools": ["box"], "language": "ja"}));
    gig.join_with("stranger", json!({"pools": ["box"]}));
    let body = json!({"subject": "Doors", "body": "Hello {{ name }}.", "kind": "service",
        "translations": {"de": {"subject": "Einlass", "body": "Ab 19 Uhr."}}});

    let [first, second] = [(); 2].map(|()| gig.keyed("once").post("/announcements", body.clone()).is(201));

    second.has(json!({"id": first["id"], "recipients": 3}));
    assert_eq!(count(&gig, "announcement"), 3);
    gig.mail("ann", "announcement").says("Hello Ann.");
    gig.mail("ben", "announcement").says("Ab 19 Uhr.").has(json!({"subject": "Einlass"}));
    gig.mail("cy", "announcement").says("See your place");
}

#[test]
fn a_filter_picks_a_segment_and_a_dry_run_only_counts() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1).with_pool("box", 0);
    gig.add_with("ann", json!({"pools": ["floor"], "source": "radio", "metadata": {"team": "red"}}));
    let ben = gig.add_with("ben", json!({"pools": ["floor"], "language": "de"}));
    gig.add_with("cy", json!({"pools": ["box"]})).act("cancel").is(200);

    let filters = [
        (json!({}), 2),
        (json!({"status": "waiting"}), 1),
        (json!({"status": "cancelled", "pool": "box"}), 1),
        (json!({"pool": "floor"}), 2),
        (json!({"pool": "box"}), 0),
        (json!({"source": "radio", "metadata": {"team": "red"}}), 1),
        (json!({"metadata": {"team": "blue"}}), 0),
        (json!({"language": "de"}), 1),
    ];
    for (filter, expected) in filters {
        assert_eq!(recipients(&gig, filter.clone()), expected, "{filter}");
    }

    announce(&gig, json!({"person": ben["person"], "dry_run": true})).is(200).has(json!({"recipients": 1}));
    announce(&gig, json!({"filter": {"pool": "roof"}})).blames("filter.pool");
    announce(&gig, json!({"filter": {"status": "unconfirmed"}})).blames("filter.status");
    announce(&gig, json!({"body": "{{ nickname }}"})).blames("body");
    assert_eq!((count(&gig, "announcement"), gig.all("/announcements").len()), (0, 0));
}

#[test]
fn a_class_is_written_to_and_everyone_takes_in_students_who_have_no_entry() {
    let site = Site::start();
    let term = site.list("term").with(json!({"code": "A", "course": "CS 101", "capacity": 9}));
    term.student("ann").enroll(&["A"]).is(201);
    term.student("ben");

    assert_eq!([json!({"course": "cs 101"}), json!({})].map(|filter| recipients(&term, filter)), [1, 2]);

    announce(&term, json!({})).is(201);
    term.mail("ben", "announcement").says("doors open at 7");
}

#[test]
fn news_needs_consent_and_honours_unsubscribing() {
    let site = Site::start();
    let launch = site.list("launch");
    for name in ["ann", "ben"] {
        launch.add_with(name, json!({"consent_given": true}));
    }
    launch.add("cy");
    site.guest.press(&launch.mail("ben", "waiting").link("unsubscribe")).is(200);

    announce(&launch, json!({"kind": "news"})).is(201).has(json!({"recipients": 1}));
    announce(&launch, json!({})).is(201).has(json!({"recipients": 3}));

    site.guest.press(&launch.mail("ann", "news").link("unsubscribe")).is(200);
    launch.mail("ann", "news").has(json!({"owed": false}));
}

#[test]
fn a_short_one_goes_as_a_text_to_those_who_have_only_a_phone() {
    let site = Site::start();
    let door = site.list("restaurant");
    door.post("/entries", json!({"phone": "+14155550123"})).is(201);

    announce(&door, json!({"body": "The kitchen closes at 9.", "channel": "sms"})).is(201);

    door.outbox("").pop().unwrap().says("Orbit: The kitchen closes at 9.").has(json!({"channel": "sms"}));
    announce(&door, json!({"body": "Long. ".repeat(99), "channel": "sms"})).blames("channel");
}

#[test]
fn a_scheduled_one_goes_at_its_time_unless_it_is_stopped() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ann");
    let at = |seconds| json!({"send_at": jiff::Timestamp::now() + Duration::from_secs(seconds)});
    let later = announce(&launch, at(3_600)).is(201);
    later.has(json!({"state": "scheduled"}));

    announce(&launch, at(1)).is(201);
    eventually("it to go", || (count(&launch, "announcement") == 1).then_some(()));

    for _ in 0..2 {
        launch
            .post(&format!("/announcements/{}/stop", later.text("id")), json!({}))
            .is(200)
            .has(json!({"state": "stopped"}));
    }
    assert_eq!(count(&launch, "announcement"), 1);
}

#[test]
fn a_long_one_holds_up_no_confirmation_and_can_be_stopped_part_way() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let launch = site.list("launch");
    let rows: String = (0..400).map(|index| format!("guest{index}@example.org\n")).collect();
    crate::imports::waitlist::import(&site, &launch, &format!("Email\n{rows}"), &[]);
    smtp.dawdle(Duration::from_millis(60));
    announce(&launch, json!({})).is(201).has(json!({"recipients": 400, "state": "sending"}));
    smtp.accepted(1);

    launch.public.post("/join", json!({"email": address("ann")})).is(202);
    eventually("the confirmation", || smtp.attempts().into_iter().find(|mail| mail.to == address("ann")));
    let stopped = launch.post("/announcements/1/stop", json!({})).is(200);

    assert!(stopped["state"] == "stopped" && stopped["progress"]["dropped"].as_u64() > Some(0), "{stopped}");
    assert_eq!(launch.outbox("state=pending").iter().filter(|mail| mail["kind"] == "announcement").count(), 0);
}

#[test]
fn the_console_sends_only_what_it_has_shown_and_only_once() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let launch = site.list("launch");
    for name in ["ann", "ben"] {
        launch.add_with(name, json!({"source": name}));
    }
    let (dana, new) = (site.console("Dana", "manager"), page_of(&launch, "/announcements/new"));

    let preview = dana.send(&dana.get(&new), &new, &[("subject", "Doors"), ("body", "At 7."), ("source", "ann")]);
    preview.says("It would go to 1 person");
    dana.send(&preview, &new, &[("intent", "test")]).says("A test is on its way");
    dana.send(&preview, &new, &[("intent", "send"), ("source", "")]).says("look again").says("It would go to 2 people");
    assert_eq!(count(&launch, "announcement"), 0);
    for _ in 0..2 {
        dana.send(&preview, &new, &[("intent", "send")]).leads_to(&page_of(&launch, "/announcements/1"));
    }

    assert_eq!(count(&launch, "announcement"), 1);
    assert!(smtp.attempts().iter().any(|mail| mail.header("subject") == "[Test] Doors"));
    dana.get(&page_of(&launch, "/announcements")).says("Source: ann");
    dana.get(&page_of(&launch, "/announcements/1")).says("At 7.");
}

#[test]
fn what_was_written_to_one_person_is_erased_with_them() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add("ann");
    announce(&launch, json!({"person": ann["person"], "body": "About your wheelchair"})).is(201);
    ann.api.post("/write", json!({"text": "About your crutches"})).is(200);

    ann.act("erase").is(200);

    assert_eq!(site.database.traces(["wheelchair", "crutches"]), [""; 0]);
}

#[test]
fn one_that_is_scheduled_does_not_go_once_its_list_is_archived() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    gig.add("ann");
    announce(&gig, json!({"send_at": jiff::Timestamp::now() + Duration::from_secs(5)})).is(201);

    gig.post("/archive", json!({})).is(200);

    eventually("it to be stopped", || (gig.get("/announcements/1").is(200)["state"] == "stopped").then_some(()));
    assert_eq!(count(&gig, "announcement"), 0);
}
