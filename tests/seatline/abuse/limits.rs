use serde_json::json;

use super::{behind_a_proxy, join, visitor};
use crate::harness::{Site, address, at_once};

#[test]
fn an_ip_address_over_its_limit_is_told_when_to_come_back_and_no_other_is() {
    let site = behind_a_proxy();
    let [launch, other] = [(); 2].map(|()| site.list_with("launch", json!({"limit_per_ip": 2})));
    for (name, ip) in [("ana", "2001:db8::1"), ("ben", "198.51.100.9, 2001:db8::2, 10.1.1.1")] {
        join(&visitor(&launch, ip), name).is(202);
    }
    let flood = visitor(&launch, "2001:db8::3");

    let refusal = join(&flood, "cy");

    refusal.is_problem(429, "rate_limited");
    assert!((1..=91).contains(&refusal.header("retry-after").parse().unwrap()));
    let page = flood.submit("/join", &[("email", address("cy"))]);
    page.is_page(429).says("Try again in");
    assert_eq!(page.input("email").get("value"), Some(address("cy")));
    flood.submit("/link", &[("email", address("ana"))]).is_page(429).says("Please wait");
    assert_eq!(launch.entries("").len(), 2);
    join(&visitor(&launch, "2001:db8:0:1::1"), "cy").is(202);
    join(&visitor(&other, "2001:db8::3"), "cy").is(202);
}

#[test]
fn exactly_the_limit_gets_through_at_once() {
    let site = behind_a_proxy();
    let launch = site.list_with("launch", json!({"limit_per_ip": 3}));

    at_once(20, |number| join(&visitor(&launch, "203.0.113.7"), &format!("guest{number}")));

    assert_eq!(launch.entries("").len(), 3);
}

#[test]
fn a_proxy_nearby_that_was_not_named_is_believed_about_its_own_visitor() {
    let site = Site::spawn();
    let launch = site.list_with("launch", json!({"limit_per_ip": 1}));

    let visitors = [("ana", "203.0.113.7"), ("ben", "192.0.2.1, 203.0.113.7"), ("cy", "203.0.113.8")];
    assert_eq!(visitors.map(|(name, ip)| join(&visitor(&launch, ip), name).status), [202, 429, 202]);
    for name in ["dee", "eli"] {
        join(&visitor(&launch, "203.0.113.7, 10.0.0.2"), name).is(202);
    }

    assert!(site.server.logs().contains("--trusted-proxy"));
}

#[test]
fn a_known_address_is_limited_just_as_a_new_one_in_any_spelling() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"limit_per_address": 3}));
    launch.add("ana");

    for name in ["ana", "ben"] {
        let statuses = [1, 2, 3, 4].map(|tag| join(&launch.public, &format!("{name}+{tag}")).status);
        assert_eq!(statuses, [202, 202, 202, 429]);
    }
}

#[test]
fn the_count_at_which_an_address_is_refused_gives_nothing_away() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"limit_per_address": 12}));

    let taken =
        at_once(16, |number| (0..20).take_while(|_| join(&launch.public, &format!("g{number}")).status == 202).count());

    assert!(
        taken.iter().all(|count| (12..=15).contains(count)) && taken.iter().any(|count| *count != taken[0]),
        "{taken:?}"
    );
}

#[test]
fn a_replay_is_answered_even_over_the_limit() {
    let site = behind_a_proxy();
    let door = site.list_with("restaurant", json!({"limit_per_ip": 1, "required": []})).with_pool("t1", 4);
    let guest = visitor(&door, "203.0.113.7");
    let first = join(&guest.keyed("one"), "ana").is(201);

    assert_eq!(join(&guest.keyed("one"), "ana").is(201), first);
    join(&guest.keyed("one"), "ben").is(429);
    join(&guest.keyed("two"), "ana").is(429);
}

#[test]
fn an_api_key_is_limited_only_through_client_ip() {
    let site = behind_a_proxy();
    let launch = site.list_with("launch", json!({"limit_per_ip": 1, "limit_per_address": 1}));
    let backend = launch.with_header("x-forwarded-for", "203.0.113.7");
    let add =
        |name, ip: Option<&str>| backend.post("/entries", json!({"email": address(name), "client_ip": ip})).status;

    assert_eq!(["ana", "ana", "ben"].map(|name| add(name, None)), [201, 200, 201]);
    assert_eq!(["cy", "dee"].map(|name| add(name, Some("198.51.100.1"))), [201, 429]);
    join(&visitor(&launch, "198.51.100.1"), "dee").is(429);
}

#[test]
fn a_student_is_limited_as_themselves_and_never_by_their_network() {
    let site = behind_a_proxy();
    let term = site.list_with("term", json!({"limit_per_ip": 1, "limit_per_account": 2})).with_pool("art", 9);
    let students = term.students(3);
    let enroll = |index: usize| {
        students[index].with_header("x-forwarded-for", "203.0.113.7").post("/entries", json!({"pools": ["art"]}))
    };

    assert_eq!([0, 0, 0, 1, 2].map(|index| enroll(index).status), [201, 200, 429, 201, 201]);
    students[0].get("/me").is(200);
    let cookie = format!("seatline_session={}", students[0].token);
    term.public.with_header("cookie", &cookie).submit("/cart/remove", &[("pool", "art")]).is_page(429);
}
