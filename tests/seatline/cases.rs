//! Faults that waitlists are known to ship, each as the rule that it breaks.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Fields, Reply, Site, address, at_once};
use crate::restarts::lapse_while_down;

fn count(replies: &[Reply], status: u16) -> usize {
    replies.iter().filter(|reply| reply.status == status).count()
}

#[test]
fn a_mail_scanner_changes_nothing_and_the_click_still_works() {
    let site = Site::start();
    // The one thing that opening a page does is to start the window of an offer that had not reached its person.
    let launch = site.list_with("launch", json!({"own_notifications": true}));
    let (ann, ben) = (launch.join("ann"), launch.add("ben"));
    launch.invite(1);
    let confirmation = launch.mail("ann", "confirm");
    let links =
        [confirmation.link("confirm"), launch.mail("ben", "offer").link("offer"), confirmation.link("unsubscribe")];
    let before = launch.snapshot();

    for link in &links {
        site.guest.send(Method::HEAD, link, None).is(200);
        for _ in 0..3 {
            let page = site.guest.get(link);
            // Scripts can neither call the server nor press a button.
            let policy = page.is_page(200).header("content-security-policy");
            assert!(policy.contains("default-src 'none'") && !policy.contains("unsafe-inline"), "{policy}");
            for source in page.tags("script").iter().map(|script| script.get("src").unwrap()) {
                let script = site.guest.get(&source).body;
                assert!([".submit(", ".requestSubmit(", ".click("].iter().all(|call| !script.contains(call)));
            }
        }
    }
    assert_eq!(launch.snapshot(), before);

    for link in &links {
        site.guest.press(&site.guest.get(link).actions()[0]);
    }
    ann.now().has(json!({"status": "waiting", "unsubscribed": true}));
    ben.is("joined");
}

#[test]
fn accept_pressed_twice_books_once_and_says_so_both_times() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let (ana, ben) = (gig.add("ana"), gig.add("ben"));
    ana.act("cancel").is(200);
    let accept = format!("{}/accept", gig.mail("ben", "offer").link("offer"));

    for page in at_once(2, |_| site.guest.press(&accept)) {
        page.is_page(200).says("You're in");
    }
    ben.act("accept").is(200).has(json!({"status": "joined"}));

    gig.pool("floor").has(json!({"taken": 1, "held": 0}));
    assert_eq!(ben.history(), ["created", "queued", "invited", "joined"]);
    assert_eq!(gig.mail_kinds("ben"), ["waiting", "offer", "joined"]);
}

#[test]
fn referring_another_spelling_of_your_own_address_earns_nothing() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.join("Ann@gmail.com");
    launch.confirm("Ann@gmail.com");

    for alias in ["ann+1@gmail.com", "a.nn@googlemail.com"] {
        launch.public.post("/join", json!({"email": alias, "referred_by": ann["referral_code"]})).is(202);
    }

    assert_eq!(launch.entries("").len(), 1);
    ann.now().has(json!({"referral_count": 0, "email": "Ann@gmail.com"}));
    assert!(launch.outbox("").iter().all(|mail| mail["to"] == "Ann@gmail.com"));
}

#[test]
fn dots_tell_people_apart_outside_gmail() {
    let site = Site::start();
    let launch = site.list("launch");

    let (dotted, plain) = (launch.join("a.nn@example.org"), launch.join("ann@example.org"));

    assert_ne!(dotted["person"], plain["person"]);
    assert_eq!(launch.entries("").len(), 2);
}

#[test]
fn a_referral_counts_once_and_only_when_confirmed() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add("ann");
    for friend in ["bo", "cy", "di", "ed", "flo"] {
        launch.join_with(friend, json!({"referred_by": ann["referral_code"]}));
    }
    ann.now().has(json!({"referral_count": 0}));

    launch.confirm("cy");
    launch.confirm("cy");

    ann.now().has(json!({"referral_count": 1}));
}

#[test]
fn confirming_late_costs_no_place() {
    let site = Site::start();
    let launch = site.list("launch");
    let (ann, ben) = (launch.join("ann"), launch.join("ben"));

    launch.confirm("ben");
    launch.confirm("ann");

    ann.is_waiting_at(1);
    ben.is_waiting_at(2);
}

#[test]
fn one_address_submitted_twenty_times_gets_one_reply_and_few_mails() {
    let site = Site::start();
    let launch = site.list("launch");

    let pages: Vec<_> = (0..20).map(|_| launch.public.submit("/join", &[("email", address("ann"))])).collect();
    let replies: Vec<_> = (0..20).map(|_| launch.public.post("/join", json!({"email": address("ben")}))).collect();

    assert!(pages.iter().all(|page| page.status == 200 && page.body == pages[0].body));
    assert!(replies.iter().all(|reply| reply.status == 202 && reply.body == replies[0].body));
    assert_eq!(launch.entries("").len(), 2);
    for name in ["ann", "ben"] {
        assert!((1..=3).contains(&launch.mails(name).len()), "{:?}", launch.mail_kinds(name));
    }
}

#[test]
fn of_fifty_who_ask_for_the_last_seat_exactly_one_gets_it() {
    let site = Site::start();
    let term = site.list("term").with_pool("CS101", 30);
    term.crowd(29);
    let students = term.students(50);

    let replies = at_once(50, |index| students[index].enroll(&["CS101"]));

    assert_eq!(count(&replies, 201), 1);
    replies.iter().filter(|reply| reply.status != 201).for_each(|reply| reply.is_refused("full"));
    assert_eq!(term.entries("status=joined").len(), 30);
    site.passes_check();
}

#[test]
fn twenty_identical_requests_take_one_seat_with_or_without_a_key() {
    let site = Site::start();
    let term = site.list("term").with_pool("CS101", 30);
    let (ana, ben) = (term.student("ana"), term.student("ben"));

    let keyed = at_once(20, |_| ana.keyed("click").post("/entries", json!({"pools": ["CS101"]})));
    let unkeyed = at_once(20, |_| ben.enroll(&["CS101"]));

    assert_eq!(count(&keyed, 201), 20);
    assert_eq!((count(&unkeyed, 201), count(&unkeyed, 200)), (1, 19));
    for replies in [keyed, unkeyed] {
        assert!(replies.iter().all(|reply| reply.json() == replies[0].json()));
    }
    term.pool("CS101").has(json!({"taken": 2}));
}

#[test]
fn a_freed_seat_goes_to_the_line_before_a_newcomer() {
    let site = Site::start();
    for _ in 0..10 {
        let gig = site.list("event").with_pool("floor", 1);
        let (holder, waiter) = (gig.add("holder"), gig.add("waiter"));

        at_once(2, |index| match index {
            0 => holder.act("cancel").is(200),
            _ => gig.post("/entries", json!({"email": address("newcomer")})).is(201),
        });

        waiter.is("invited");
        gig.entry_of("newcomer").is_waiting_at(1);
    }
}

#[test]
fn a_stranger_who_submits_a_known_address_learns_nothing() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add_with("ann", json!({"name": "Ann Known"}));
    let before = ann.now();
    let join = |name| launch.public.post("/join", json!({"email": address(name), "name": "Mallory"}));

    let (known, new) = (join("ann"), join("nobody"));

    assert_eq!((known.status, &known.body), (202, &new.body));
    assert_eq!(ann.now(), before);
    assert_eq!(launch.mail("ann", "link").link("status"), ann.status_path());
}

#[test]
fn a_stranger_who_submits_a_known_phone_gets_no_status_link() {
    let site = Site::start();
    let door = site.list("restaurant");
    let joined = door.public.post("/join", json!({"phone": "+1 415 555 0123", "name": "Ann", "party_size": 4}));
    assert!(joined.is(201).text("status_url").contains("/status/"));
    let before = door.entries("");

    let reply = door.public.post("/join", json!({"phone": "+1 (415) 555-0123", "name": "Mallory", "party_size": 2}));
    let page =
        door.public.submit("/join", &door.public.get("").filled(&[("phone", "+14155550123"), ("party_size", "2")]));

    assert_eq!(reply.is(202).as_object().unwrap().keys().collect::<Vec<_>>(), ["message"]);
    assert!(["/status/", "Ann", "#1"].iter().all(|secret| !page.is_page(200).body.contains(secret)), "{}", page.body);
    assert_eq!(door.entries(""), before);
    assert!(door.outbox("").iter().all(|text| text["to"] == "+14155550123"));
}

#[test]
fn two_seats_freed_at_once_give_the_first_two_one_offer_each() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 2);
    let [ana, ben, cy, di, ed] = ["ana", "ben", "cy", "di", "ed"].map(|name| gig.add(name));

    at_once(2, |index| [&ana, &ben][index].act("cancel").is(200));

    for (name, entry) in [("cy", cy), ("di", di)] {
        entry.is("invited");
        assert_eq!(gig.mail_kinds(name), ["waiting", "offer"]);
    }
    ed.is_waiting_at(1);
}

#[test]
fn from_its_deadline_on_an_offer_cannot_be_accepted_and_the_next_is_offered() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"offer_window": "1ms", "own_notifications": true})).with_pool("floor", 1);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| gig.add(name));

    ana.act("cancel").is(200);
    // Past the deadline, but as a rule ahead of the timer that would notice it.
    std::thread::sleep(std::time::Duration::from_millis(2));

    ben.act("accept").is_refused("offer_expired");
    site.guest.press(&format!("{}/accept", gig.mail("ben", "offer").link("offer"))).is_page(410);
    ben.is("expired");
    assert!(cy.history().contains(&"invited".to_owned()));
}

#[test]
fn a_deadline_that_passes_while_the_server_is_down_still_counts() {
    let mut site = Site::spawn();
    let lapse = lapse_while_down(&mut site);

    site.guest.press(&format!("{}/accept", lapse.offer_path)).is_page(410);

    lapse.offered.is("expired");
    lapse.next.is("invited");
}

#[test]
fn one_click_unsubscribe_needs_no_cookie_and_keeps_the_place() {
    let site = Site::start();
    let launch = site.list("launch");
    let multipart = "--b\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--b--\r\n";
    let clicks = [
        ("ann", "multipart/form-data; boundary=b", multipart),
        ("ben", "application/x-www-form-urlencoded", "List-Unsubscribe=One-Click"),
    ];
    for (position, (name, content_type, body)) in (1..).zip(clicks) {
        let entry = launch.add(name);
        let link = launch.mail(name, "waiting").link("unsubscribe");

        for _ in 0..2 {
            let reply = site.guest.send(Method::POST, &link, Some((content_type, body.into())));
            assert_eq!((reply.status, reply.header("location")), (200, ""));
        }

        entry.is_waiting_at(position).now().has(json!({"unsubscribed": true}));
    }
}
