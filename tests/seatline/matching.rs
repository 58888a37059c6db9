//! Matching as an outside system and staff meet it: groups, combined tables, reminders, quiet hours and who is next.

use std::time::Duration;

use seatline_core::Time;
use serde_json::json;

use crate::harness::{Fields, Receiver, Site, at_once, eventually};

fn in_hours(hours: u64) -> Time {
    seatline_engine::system_clock()().plus(Duration::from_secs(hours * 3_600))
}

#[test]
fn a_booking_system_reports_two_seats_and_hears_what_came_of_them() {
    let (receiver, site) = (Receiver::start(), Site::start_with(Receiver::FLAGS));
    let gig = site.list("event").with_pool("floor", 0);
    gig.post(
        "/webhooks",
        json!({"url": receiver.url(), "events": ["entry.invited", "entry.joined", "entry.declined"]}),
    )
    .is(201);
    let five = gig.add_with("five", json!({"party_size": 5}));
    let [ana, ben] = ["ana", "ben"].map(|name| gig.add_with(name, json!({"group_reservation_id": "order-17"})));
    let cy = gig.add("cy");

    gig.post("/pools/floor/release", json!({"count": 2})).is(200).has(json!({"held": 2, "available": 0}));
    ana.act("accept").is(200);
    ben.act("decline").is(200);

    let mut hooks = receiver.accepted(5);
    hooks.sort_by_key(|hook| hook.json["data"]["event"]["sequence"].as_u64().unwrap());
    let heard: Vec<_> =
        hooks.iter().map(|hook| (hook.json.text("type"), hook.json["data"]["entry"].text("email"))).collect();
    let expected = [("invited", "ana"), ("invited", "ben"), ("joined", "ana"), ("declined", "ben"), ("invited", "cy")];
    assert_eq!(
        json!(heard),
        json!(expected.map(|(kind, name)| (format!("entry.{kind}"), format!("{name}@example.org"))))
    );
    hooks[0].json["data"]["entry"].has(json!({"group_reservation_id": "order-17", "granted": ["floor"]}));
    five.is_waiting_at(1);
    cy.events().last().unwrap().has(json!({"passed_over": [{"entry": five["id"], "reason": "does_not_fit"}]}));
    site.passes_check();
}

#[test]
fn an_automatic_offer_and_one_by_hand_race_for_one_seat_and_make_one_offer() {
    let site = Site::start();
    for _ in 0..10 {
        let gig = site.list("event").with_pool("floor", 1);
        let [holder, _, ben] = ["holder", "ana", "ben"].map(|name| gig.add(name));

        at_once(2, |index| match index {
            0 => holder.act("cancel").is(200),
            _ => gig.post("/invites", json!({"entries": [ben["id"]]})).is(201),
        });

        assert_eq!(gig.entries("status=invited").len(), 1);
    }
    site.passes_check();
}

#[test]
fn staff_see_who_is_next_and_why_the_line_stands_still() {
    let site = Site::start();
    let (gig, dana) =
        (site.list_with("event", json!({"paused": true})).with_pool("floor", 0), site.console("Dana", "viewer"));
    let five = gig.add_with("five", json!({"party_size": 5, "name": "<b>Five"}));
    let two = gig.add_with("two", json!({"party_size": 2, "name": "Tuva"}));
    gig.post("/pools/floor/release", json!({"count": 3})).is(200);
    let page = |path: &str| dana.get(&format!("/staff/lists/{}{path}", gig.slug));

    let next = gig.get("/pools/floor/next").is(200);
    next.has(json!({"seats_needed": 0, "passed_over": [{"entry": five["id"], "reason": "does_not_fit"}]}));
    next["next"][0].has(json!({"id": two["id"], "wait_reason": "paused"}));
    page("/next").says("Offers are paused").says("Tuva").says("When you resume");
    assert!(!page("/pools/1").says("Not enough seats are free together").body.contains("<b>Five"));
    gig.set(json!({"paused": false}));

    assert_eq!(gig.entries("status=invited").len(), 1);
    page("/next").says("When 4 more seats open");
    page("/entries/2").says("Passed over:").says("not enough seats are free together");
    gig.get("/pools/stalls/next").is_problem(404, "not_found");
}

#[test]
fn one_reminder_with_the_same_link_precedes_the_deadline() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"offer_window": "6s", "own_notifications": true})).with_pool("floor", 0);
    let ana = gig.add("ana");

    gig.post("/pools/floor/release", json!({"count": 1})).is(200);
    let link = gig.mail("ana", "offer").link("offer");
    let reminder = eventually("the reminder", || gig.mails("ana").into_iter().find(|mail| mail["kind"] == "reminder"));
    ana.becomes("expired");

    assert_eq!(reminder.link("offer"), link);
    assert_eq!(gig.mail_kinds("ana"), ["waiting", "offer", "reminder", "expired"]);
}

#[test]
fn groups_combinations_and_postponed_offers_survive_a_restart() {
    let mut site = Site::start();
    let hour = |hours| in_hours(hours).timestamp().strftime("%R").to_string();
    let quiet = json!({"offer_window": "1h", "any_pool": true, "quiet_hours": {"from": hour(23), "until": hour(5)}});
    let table = |code, most, combines: &[&str]| json!({"code": code, "capacity": 1, "counts": "parties", "max_party": most, "combines": combines});
    let hall = site.list_with("clinic", quiet).with(table("1", 2, &[])).with(table("2", 2, &[])).with(table(
        "12",
        4,
        &["1", "2"],
    ));
    hall.add_with("four", json!({"party_size": 4})).has(json!({"status": "invited", "granted": ["12"]}));
    hall.add_with("ana", json!({"group_reservation_id": "Band"}));
    hall.add_with("ben", json!({"group_reservation_id": "band"}));
    let (slug, before) = (hall.slug.clone(), hall.entries(""));

    site.restart();

    let hall = site.existing(&slug);
    let four = hall.entry(hall.entries("").remove(0));
    four.has(json!({"response_deadline": before[0]["response_deadline"]}));
    assert!(four.text("response_deadline").parse::<Time>().unwrap() > in_hours(5));
    assert!(!hall.mail_kinds("four").contains(&"offer".into()));
    hall.pool("1").has(json!({"held": 1, "available": 0}));
    assert_eq!(hall.get("/pools/1/next").is(200)["total_passed_over"], 0);
    four.act("cancel").is(200);
    assert_eq!(hall.entries("status=invited").len(), 2);
    site.passes_check();
}

#[test]
fn an_offer_three_hours_before_the_start_leaves_time_for_the_next() {
    let site = Site::start();
    let gig = site.list("event").with(json!({"code": "floor", "capacity": 0, "starts_at": in_hours(3)}));
    let (ana, earliest) = (gig.add("ana"), in_hours(1).minus(Duration::from_secs(60)));

    gig.post("/pools/floor/release", json!({"count": 1})).is(200);

    let deadline: Time = ana.now().text("response_deadline").parse().unwrap();
    assert!((earliest..in_hours(1)).contains(&deadline), "{deadline}");
}

#[test]
fn a_party_is_called_for_a_named_table_and_a_group_survives_export_and_import() {
    let site = Site::start();
    let diner = site.list("restaurant").with_pool("bar", 2).with_pool("terrace", 2);
    let ana = diner.add_with("ana", json!({"group_reservation_id": "=Team"}));
    let copy = site.list("restaurant");

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, site.database.run(&["export", "--list", &diner.slug]).succeeded()).unwrap();
    site.database.run(&["import", "entries", file.path().to_str().unwrap(), "--list", &copy.slug]).succeeded();
    diner.post("/invites", json!({"pool": "terrace"})).is(201).has(json!({"invited": 1}));

    ana.now().has(json!({"granted": ["terrace"]}));
    eventually("the import", || copy.entries("").pop()).has(json!({"group_reservation_id": "=Team"}));
    diner.post("/invites", json!({"pool": "terrace", "count": 1})).blames("count");
}

/// The busiest answers are written piece by piece, and the others are serialised.
#[test]
fn an_entry_and_a_pool_read_the_same_on_every_route() {
    let site = Site::start();
    let gig = site.list("event");
    let spec =
        json!({"code": "a", "capacity": 0, "title": "The \"floor\"", "attributes": {"seat_category": "standing"}});
    let pool = gig.post("/pools", spec).is(201);
    assert_eq!([gig.get("/pools/a").is(200), gig.all("/pools").remove(0)], [pool.clone(), pool]);

    let ann = gig.add_with("ann", json!({"name": "Ann \"N\" \\", "source": "radio", "metadata": {"a": [1]}}));

    assert_eq!(gig.get("/pools/a/next").is(200)["next"][0], ann.now());
}
