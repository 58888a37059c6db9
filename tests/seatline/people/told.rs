//! Whoever is affected is told, and no page claims what did not happen.

use serde_json::{Value, json};

use super::{FRIDAY, MONDAY, PAST, TUESDAY, count, dated, page_of};
use crate::harness::{Fields, MailServer, Site, address};
use crate::imports::waitlist;

fn section(code: &str, day: &str, room: &str) -> Value {
    let meetings = json!([{"days": [day], "start": "10:00", "end": "10:50", "location": room}]);
    json!({"code": code, "course": code, "capacity": 1, "meetings": meetings})
}

#[test]
fn a_moved_concert_tells_its_holders_and_its_line_what_it_was_and_is_and_keeps_those_who_wanted_the_old_date() {
    let site = Site::start();
    let gig = site.list("event").with(dated("Stalls", 1, MONDAY)).with(dated("Later", 0, FRIDAY));
    gig.add_with("ann", json!({"pools": ["Stalls"]}));
    let ben = gig.add_with("ben", json!({"wants": {"date": "2099-03-02"}}));
    gig.add_with("cy", json!({"pools": ["Later"]}));

    for _ in 0..2 {
        gig.patch("/pools/Stalls", json!({"starts_at": TUESDAY})).is(200);
    }

    for name in ["ann", "ben"] {
        gig.mail(name, "rescheduled").says("Now: Tuesday").says("Was: Monday");
    }
    assert_eq!(count(&gig, "rescheduled"), 2);
    ben.is_waiting_at(1).now().has(json!({"wants": {"date": ["2099-03-03"]}}));
    site.passes_check();
}

#[test]
fn an_open_offer_does_not_outlast_its_new_start() {
    let site = Site::start();
    let gig =
        site.list_with("event", json!({"walk_in": false, "own_notifications": true})).with(dated("Stalls", 1, MONDAY));
    let ann = gig.add("ann");
    ann.is("invited");

    gig.patch("/pools/Stalls", json!({"starts_at": PAST})).is(200);

    assert_eq!(ann.act("accept").status, 409);
    gig.mail("ann", "wait_ended");
}

#[test]
fn staff_see_whom_a_move_affects_and_any_new_clash_and_may_choose_silence_on_the_record() {
    let site = Site::start();
    let term = site.list("term").with(section("CS1", "mon", "Hall 1")).with(section("MA1", "tue", "Hall 2"));
    let (ann, dana) = (term.student("ann"), site.console("Dana", "manager"));
    for code in ["CS1", "MA1"] {
        ann.enroll(&[code]).is(201);
    }
    let edit = dana.get(&page_of(&term, "/pools/1")).links().into_iter().find(|link| link.ends_with("/edit")).unwrap();

    let question = dana.send(&dana.get(&edit), &edit, &[("meetings[0].days", "Tue")]);
    question.says("This changes the time or place for 1 person").says("It makes a clash for 1 student");
    assert_eq!(count(&term, "rescheduled"), 0);
    dana.send(&question, &edit, &[("silent", "on")]).is(303);

    assert_eq!((&term.pool("CS1")["meetings"][0]["days"], count(&term, "rescheduled")), (&json!(["tue"]), 0));
    dana.get(&page_of(&term, "/activity")).says("Nobody was told");
}

#[test]
fn a_catalog_that_moves_five_of_a_students_sections_sends_one_mail() {
    let site = Site::start();
    let term = site.list("term");
    let import = |room: &str| {
        let rows = (1..=5).map(|n| format!("S{n},CS {n}01,9,Mon,{}:00,{}:50,{room}\n", 9 + n, 9 + n));
        let file = format!("code,course,capacity,days,start,end,room\n{}", rows.collect::<String>());
        term.send(reqwest::Method::POST, "/import?kind=catalog", Some(("text/csv", file))).is(200);
    };
    import("Hall 1");
    let ann = term.student("ann");
    (1..=5).for_each(|n| drop(ann.enroll(&[&format!("S{n}")]).is(201)));

    import("Annex");
    import("Annex");

    assert_eq!(term.mail_kinds("ann"), ["rescheduled"]);
    assert_eq!(term.mail("ann", "rescheduled").text("text").matches("in Annex").count(), 5);
}

#[test]
fn a_student_is_told_when_staff_drop_them_or_lift_a_rule() {
    let site = Site::start();
    let term = site.list("term").with(section("CS1", "mon", "Hall 1"));
    let seat = term.entry(term.student("ann").enroll(&["CS1"]).is(201));

    seat.act("cancel").is(200);
    term.post("/people/ann/overrides", json!({"rule": "permission", "pool": "CS1"})).is(201);

    assert_eq!(term.mail_kinds("ann"), ["removed", "override_granted"]);
    term.mail("ann", "removed").says("CS1 is off your schedule");
}

#[test]
fn a_guest_is_told_of_a_cancelled_booking_unless_staff_choose_silence() {
    let site = Site::start();
    let gig = site.list("event").with(dated("Stalls", 2, MONDAY));
    let [ann, ben] = ["ann", "ben"].map(|name| gig.add(name));

    ann.act("cancel").is(200);
    ben.api.post("/cancel", json!({"notify": false})).is(200);

    gig.mail("ann", "booking_cancelled").says("Monday");
    assert_eq!(gig.mail_kinds("ben"), ["joined"]);
    ben.events().last().unwrap().has(json!({"kind": "cancelled", "silent": true}));
}

#[test]
fn a_party_is_told_when_its_no_show_is_undone() {
    let site = Site::start();
    let door = site.list("restaurant").with_pool("tables", 1);
    let ann = door.add("ann");
    for action in ["call", "no-show", "undo"] {
        ann.act(action).is(200);
    }

    let latest = door.mails("ann").pop().unwrap();
    latest.has(json!({"kind": "offer", "owed": true}));
    assert_eq!(door.mail_kinds("ann"), ["waiting", "offer", "expired", "offer"]);
}

#[test]
fn a_replaced_address_is_told_and_gets_no_link() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add("ann");

    ann.api.patch("", json!({"email": address("anne")})).is(200);

    let notice = launch.outbox("").into_iter().find(|mail| mail["kind"] == "address_changed").unwrap();
    notice.says("no longer work").has(json!({"to": address("ann")}));
    assert!(notice.urls().all(|url| url.ends_with(&launch.slug)) && !notice.text("text").contains("anne"));
    site.guest.get(&launch.mail("anne", "link").link("status")).is_page(200);
}

#[test]
fn a_wait_ends_once_its_last_date_or_the_add_deadline_has_passed() {
    let site = Site::start();
    let gig = site.list("event").with(dated("Stalls", 0, MONDAY));
    let term = site.list("term").with_pool("CS1", 0);
    let (ann, ben) = (gig.add("ann"), term.entry(term.student("ben").wait_for(&["CS1"]).is(201)));

    gig.patch("/pools/Stalls", json!({"starts_at": PAST})).is(200);
    term.set(json!({"add_deadline": PAST}));

    for (list, entry, name) in [(&gig, &ann, "ann"), (&term, &ben, "ben")] {
        entry.becomes("expired");
        list.mail(name, "wait_ended").says("can no longer offer it");
    }
    site.guest.get(&ann.status_path()).says("Your wait has ended");
}

#[test]
fn staff_are_asked_before_a_change_ends_waits() {
    let site = Site::start();
    let term = site.list("term").with_pool("CS1", 0);
    term.student("ben").wait_for(&["CS1"]).is(201);
    let (dana, settings) = (site.console("Dana", "manager"), page_of(&term, "/settings"));

    dana.send(&dana.get(&settings), &settings, &[("add_deadline", "2020-01-01T09:00")])
        .says("This ends the wait of 1 person");
}

#[test]
fn a_closed_list_asks_for_no_referrals() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(9);
    let status = launch.add("ann").status_path();
    site.guest.get(&status).says("Your link to share");

    launch.set(json!({"open": false}));

    assert!(!site.guest.get(&status).words().contains("friend"));
    assert!(!launch.mail("ann", "waiting").text("text").contains("friend"));
}

#[test]
fn a_booking_comes_with_a_calendar_file_that_follows_it() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let gig = site.list("event").with(dated("Stalls", 1, MONDAY));
    let ann = gig.add("ann");
    let file = || site.guest.get(&format!("{}/calendar.ics", ann.status_path()));
    let uid = |file: &str| file.lines().find(|line| line.starts_with("UID:")).map(str::to_owned);
    let first = file().body;
    smtp.accepted(1);

    gig.patch("/pools/Stalls", json!({"starts_at": TUESDAY})).is(200);
    let moved = file().body;
    smtp.accepted(2);
    ann.act("cancel").is(200);

    assert!(first.contains("DTSTART:20990302T100000Z") && moved.contains("DTSTART:20990303T100000Z"));
    assert!(uid(&first).is_some() && uid(&first) == uid(&moved));
    assert!(smtp.accepted(3).iter().all(|mail| mail.contains("text/calendar")));
    assert_eq!(file().status, 404);
}

#[test]
fn mail_to_imported_people_has_their_names() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.put("/templates/offer", json!({"subject": "In", "heading": "In", "body": "Hello {{ name }}."})).is(200);
    waitlist::import(&site, &launch, "Email,Name\nann@example.org,Ann Lee\n", &[]);

    launch.invite(1);

    launch.mail("ann", "offer").says("Hello Ann Lee.");
}

#[test]
fn those_who_wait_by_their_wants_hear_of_a_move_and_of_the_cancelling_of_all_that_would_suit() {
    let site = Site::start();
    let show = |code, start| json!({"code": code, "capacity": 0, "starts_at": start, "attributes": {"ticket_class": "Stalls"}});
    let gig = site.list("event").with(show("first", MONDAY)).with(show("second", FRIDAY));
    let ann = gig.add_with("ann", json!({"wants": {"date": "2099-03-02"}}));
    let ben = gig.add_with("ben", json!({"ticket_class": "Stalls"}));

    gig.patch("/pools/first", json!({"starts_at": TUESDAY})).is(200);
    gig.mail("ben", "rescheduled").says("Now: Tuesday");
    gig.post("/pools/first/cancel", json!({})).is(200);

    ann.is("cancelled");
    gig.mail("ann", "pool_cancelled").says("Tuesday");
    ben.is_waiting_at(1);
    site.passes_check();
}

#[test]
fn a_students_replaced_address_is_told_once_and_so_is_the_new_one() {
    let site = Site::start();
    let term = site.list("term").with(section("CS1", "mon", "Hall 1"));
    term.student("ann").enroll(&["CS1"]).is(201);

    for _ in 0..2 {
        term.put("/people/ann", json!({"email": address("anne")})).is(200);
    }

    assert_eq!([count(&term, "address_changed"), count(&term, "link")], [1, 1]);
    term.mail("anne", "link");
    let notice = term.outbox("").into_iter().find(|mail| mail["kind"] == "address_changed").unwrap();
    notice.says("contact the registrar").has(json!({"to": address("ann"), "owed": true}));
    let roster = Some(("text/csv", "Student ID,Email\nann,annie@example.org\n".to_owned()));
    term.send(reqwest::Method::POST, "/import?kind=people&notify=false", roster).is(200).has(json!({"changed": 1}));
    assert_eq!(count(&term, "address_changed"), 1);
    term.post("/people/ann/erase", json!({})).is(200);
    assert_eq!(site.database.traces(["ann@example.org"]), [""; 0]);
}

#[test]
fn nobody_is_first_in_line_by_a_cancelled_date_or_left_waiting_for_one() {
    let site = Site::start();
    let gig = site.list("event").with(dated("first", 0, MONDAY)).with(dated("second", 0, FRIDAY));
    gig.add_with("ann", json!({"pools": ["second"]}));
    let ben = gig.add_with("ben", json!({"wants": {"date": ["2099-03-02", "2099-03-06"]}}));
    ben.is_waiting_at(1);

    gig.post("/pools/first/cancel", json!({})).is(200);

    ben.is_waiting_at(2);
    ben.api.patch("", json!({"wants": {"date": "2099-03-02"}})).is(200).has(json!({"status": "expired"}));
}
