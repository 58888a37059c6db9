//! A restaurant's door: the host stand, its API, the board and the hours.

use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::harness::{Console, Fields, List, Reply, Site, at_once};

fn bistro(site: &Site) -> List {
    let table = |code: &str, most: u32| json!({"code": code, "title": format!("Table {code}"), "capacity": 1, "counts": "parties", "max_party": most});
    site.list("restaurant").with(table("1", 2)).with(table("2", 4))
}

fn page(list: &List, page: &str) -> String {
    format!("/staff/lists/{}/{page}", list.slug)
}

fn tap(host: &Console, list: &List, intent: &str, entry: &Value, more: &[(&str, &str)]) -> Reply {
    let number = entry["number"].to_string();
    host.submit(&page(list, "stand"), &[&[("intent", intent), ("entry", &*number)], more].concat())
}

#[test]
fn a_host_runs_the_door_without_scripts() {
    let site = Site::start();
    let (list, host) = (bistro(&site), site.console("Hal", "host"));
    let stand = page(&list, "stand");
    let walk_in = [("intent", "add"), ("name", "Ana <b>Ng</b>"), ("size", "3"), ("accessibility_needs", "Wheelchair")];

    (host.follow(&stand, &walk_in).says("Added, with ticket 1.").says("Access: Wheelchair"))
        .says("Call next: Ana <b>Ng</b>, party of 3, for Table 2")
        .says("Waited 0 min, no estimate yet");
    let ana = list.entry(list.entries("").remove(0));
    tap(&host, &list, "call", &ana, &[("pool", "2")]).leads_to(&stand);
    host.get(&stand).says("Held for Ana").says("call them aloud");
    tap(&host, &list, "seat", &ana, &[("pool", "2")]).leads_to(&stand);
    tap(&host, &list, "finish", &ana, &[]).leads_to(&stand);
    host.get(&stand).says("Ana <b>Ng</b> finished at Table 2");

    let finished = ana.events().pop().expect("an event");
    let event = finished.text("id").rsplit('_').next().expect("a number");
    tap(&host, &list, "undo", &ana, &[("event", event)]).leads_to(&stand);
    tap(&host, &list, "undo", &ana, &[("event", event)]).is_page(409).says("undone already");

    ana.now().has(json!({"status": "joined", "granted": ["2"], "ended_at": null}));
    assert_eq!(ana.history(), ["created", "queued", "invited", "joined", "finished", "undone"]);
    site.passes_check();
}

#[test]
fn a_refused_walk_in_keeps_what_was_typed() {
    let site = Site::start();
    let (list, host) = (bistro(&site), site.console("Hal", "host"));
    let add = |fields: &[(&str, &str)]| host.submit(&page(&list, "stand"), &[&[("intent", "add")], fields].concat());

    add(&[("size", "2")]).is_page(422).says("The name is required.");
    add(&[("name", "Ana"), ("party_size", "0")]).is_page(422).says("The party size must");
    let refused = add(&[("name", "Ana"), ("phone", "soon")]);

    assert_eq!(refused.is_page(422).says("The phone number must").input("name").get("value").as_deref(), Some("Ana"));
    assert_eq!(list.entries("").len(), 0);
}

#[test]
fn many_hosts_at_once_give_one_table_once_and_call_one_party_once() {
    let site = Site::start();
    let list = bistro(&site);
    let parties: Vec<_> = (0..8).map(|index| list.add(&format!("p{index}"))).collect();
    let ana = list.add("ana");

    let seatings = at_once(8, |index| parties[index].api.post("/seat", json!({"pool": "1"})).status);
    let calls = at_once(8, |_| ana.act("call").status);

    assert_eq!(seatings.iter().filter(|status| **status == 200).count(), 1, "{seatings:?}");
    assert_eq!(calls, [200; 8]);
    assert_eq!(list.mail_kinds("ana"), ["waiting", "offer"]);
    site.passes_check();
}

#[test]
fn undoing_survives_a_restart_and_a_retry_and_evicts_nobody() {
    let mut site = Site::start();
    let list = bistro(&site);
    let (ana, ben) = (list.add("ana"), list.add("ben"));
    ana.act("call").is(200);
    ana.api.post("/move", json!({"pool": "2"})).is(200).has(json!({"status": "invited", "granted": ["2"]}));
    ana.act("no-show").is(200).has(json!({"status": "expired", "cancel_reason": "no show"}));
    ben.api.post("/seat", json!({"pool": "2"})).is(200);
    site.restart();

    let refusal = ana.act("undo").is_problem(409, "full");
    assert_eq!(refusal["detail"], "That cannot be undone. Table 2 is no longer free.");
    ben.act("undo").is(200).has(json!({"status": "waiting", "granted": [], "joined_at": null}));
    for _retry in 0..2 {
        ana.api.keyed("once").post("/undo", json!({})).is(200).has(json!({"status": "invited", "granted": ["2"]}));
    }

    site.restart();
    ana.now().has(json!({"status": "invited", "granted": ["2"], "offers_lapsed": 0}));
    site.passes_check();
}

#[test]
fn the_board_shows_the_guests_ticket_and_nothing_personal() {
    let site = Site::start();
    let list = bistro(&site);
    let personal = json!({"name": "Zelda Quist", "phone": "+14155550123", "accessibility_needs": "Crutches"});
    list.add("ana").act("call").is(200);
    let zelda = list.add_with("zelda", personal);

    let board = list.public.get("/board");

    board.says("come to the stand 1 Party of 1 Waiting 2 Party of 1");
    site.guest.get(&zelda.status_path()).says("Ticket 2");
    for secret in ["Zelda", "zelda", "0123", "Crutches", "/status/"] {
        assert!(!board.body.contains(secret), "{secret}");
    }
    site.list("clinic").public.get("/board").is(404);
}

#[test]
fn the_wait_is_estimated_once_there_is_history_and_after_a_restart() {
    let mut site = Site::start();
    let list = site.list("restaurant");
    let quote = |size: u32| list.get(&format!("/wait?party_size={size}")).is(200)["estimate"].clone();
    for index in 0..8 {
        assert_eq!(quote(2), Value::Null);
        list.public.get("").says("There is no estimate of the wait yet.");
        list.add(&format!("p{index}")).act("seat").is(200);
    }
    let (ana, ben) = (list.add("ana"), list.add_with("ben", json!({"party_size": 6})));
    site.restart();

    site.guest.get(&ana.status_path()).says("Parties like yours usually wait up to 5 minutes from here.");
    site.guest.get(&ben.status_path()).says("We have no estimate of your wait yet.");
    list.public.get("").says("1 or 2 peopleup to 5 minutes");
    assert_eq!((quote(2), quote(4)), (json!({"least_minutes": 0, "most_minutes": 5}), Value::Null));
    list.get("/wait?party_size=0").blames("party_size");
}

#[test]
fn closing_now_shows_whom_it_affects_and_tells_them() {
    let site = Site::start();
    let (list, host) = (bistro(&site), site.console("Hal", "host"));
    let (ana, ben) = (list.add("ana"), list.add_with("ben", json!({"name": "Ben Oro"})));
    ana.act("seat").is(200);

    host.get(&page(&list, "stand/close")).says("Ben Oro").says("are seated (1)");
    host.follow(&page(&list, "stand/close"), &[]).says("The line is closed.").says("Open the line");

    ana.is("finished");
    site.guest.get(&ben.is("expired").status_path()).says("The line has closed");
    assert_eq!(list.mail("ben", "closed")["subject"], "The line for Orbit has closed");
    list.post("/entries", json!({"name": "Cy"})).is_refused("not_open");
    host.follow(&page(&list, "stand"), &[("intent", "open")]).says("The line is open.");
    list.add("ana").is_waiting_at(1);
    list.post("/close", json!({})).is(200).has(json!({"opens_at": null}));
    site.passes_check();
}

#[test]
fn outside_the_hours_that_a_manager_set_guests_are_told_when_to_come_back() {
    let site = Site::start();
    let (list, manager) = (bistro(&site), site.console("Mo", "manager"));
    let later = Timestamp::now() + 72.hours();
    let (hours, day) = (page(&list, "hours"), later.strftime("%a").to_string().to_lowercase());
    let service = [("hours[0].start", "18:00"), ("hours[0].end", "01:30"), ("hours[0].days", &*day)];

    manager.submit(&hours, &service[..2]).is_page(422).says("needs at least one day");
    manager.follow(&hours, &service).says("Hours saved.").says("at 01:30 UTC");

    let opening = later.strftime("opens on %A %-d %B %Y at 18:00 UTC.").to_string();
    list.public.get("").says(&opening);
    let refusal =
        list.public.post("/join", json!({"email": "ana@example.org", "party_size": 2})).is_problem(409, "not_open");
    assert!(refusal.text("detail").ends_with(&opening));
    assert!(!manager.get(&page(&list, "stand")).says(&opening).words().contains("Open the line"));
}

#[test]
fn the_lists_own_timer_frees_a_forgotten_table() {
    let site = Site::start();
    let list = bistro(&site);
    list.set(json!({"longest_stay": "300ms"}));
    let ana = list.add("ana");

    ana.act("seat").is(200);

    ana.becomes("finished");
    list.pool("1").has(json!({"available": 1}));
}

#[test]
fn a_manager_lays_out_the_room_in_two_steps() {
    let site = Site::start();
    let (list, manager) = (site.list("restaurant"), site.console("Mo", "manager"));
    let (tables, combine) = (page(&list, "tables"), page(&list, "tables/combine"));
    let terrace = [("names", "1-3, Window"), ("max_party", "2"), ("seating_area", "Terrace"), ("accessible", "on")];

    manager.follow(&tables, &terrace).says("Added 4 tables.").says("Seats 2 · Terrace · Accessible");
    manager.follow(&combine, &[("combines", "1"), ("combines", "2")]).says("Added Tables 1 + 2.");

    let attributes = json!({"seating_area": "Terrace", "accessible": true});
    list.pool("1+2").has(json!({"combines": ["1", "2"], "min_party": 3, "max_party": 4, "attributes": attributes}));
    let four = list.add_with("ana", json!({"party_size": 4, "wants": {"seating_area": ["Terrace"]}}));
    four.act("seat").is(200).has(json!({"granted": ["1+2"]}));
    manager.get(&page(&list, "stand")).says("Part of Tables 1 + 2");
    for (names, fault) in [("3-4", "which is a table already"), ("9-5", "must count upwards"), ("5-4000000000", "200")]
    {
        manager.submit(&tables, &[("names", names), ("max_party", "2")]).is_page(422).says(fault);
    }
    manager.submit(&combine, &[("combines", "3")]).is_page(422).says("needs two tables or more");
    assert_eq!(list.all("/pools").len(), 5);
}

#[test]
fn a_program_undoes_an_event_by_its_id_and_only_once() {
    let site = Site::start();
    let ana = bistro(&site).add("ana");
    ana.act("call").is(200);
    ana.act("seat").is(200);
    let seating = json!({"event": ana.events().pop().expect("an event")["id"]});

    ana.api.post("/undo", json!({"event": "evt_99_1"})).blames("event");
    ana.api.post("/undo", seating.clone()).is(200);
    ana.api.post("/undo", seating).is(409);

    ana.is("invited");
}

#[test]
fn a_walk_in_who_needs_no_steps_is_called_only_for_such_a_table() {
    let site = Site::start();
    let level = json!({"code": "9", "title": "Table 9", "capacity": 1, "counts": "parties", "max_party": 6,
                       "attributes": {"accessible": true}});
    let (list, host) = (bistro(&site).with(level), site.console("Hal", "host"));

    let walk_in = [("intent", "add"), ("name", "Ana"), ("size", "2"), ("accessible", "true")];
    let stand = host.follow(&page(&list, "stand"), &walk_in);

    stand.says("Step-free table").says("Call next: Ana, party of 2, for Table 9").says("Step-free access");
}

#[test]
fn a_guest_with_only_a_phone_is_called_and_given_longer_once_however_often_it_is_tapped() {
    let site = Site::start();
    let (list, host) = (site.list("restaurant"), site.console("Hal", "host"));
    list.public.post("/join", json!({"phone": "+14155550123"})).blames("party_size");
    list.public.post("/join", json!({"phone": "+14155550123", "party_size": 2})).is(201);
    let guest = list.entry(list.entries("").remove(0));
    let deadline = || guest.now().text("response_deadline").parse::<Timestamp>().expect("an instant");
    tap(&host, &list, "call", &guest, &[]).is(303);
    let (first, stand) = (deadline(), host.get(&page(&list, "stand")));
    stand.says("Phone ending 0123: called.");
    let buttons = stand.tags("button");
    let button = buttons.iter().find(|button| button.get("name").as_deref() == Some("until"));
    let until = button.and_then(|button| button.get("value")).expect("a button for more time");

    for _tap in 0..2 {
        tap(&host, &list, "extend", &guest, &[("until", &until)]).is(303);
    }

    assert_eq!(deadline(), first + 5.minutes());
    site.guest.get(&guest.status_path()).says("Your table is ready").says("Ticket 1 · Party of 2");
}
