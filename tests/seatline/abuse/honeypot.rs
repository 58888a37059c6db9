use serde_json::json;

use crate::harness::{Site, address};

const BAIT: &str = "your_remarks";

#[test]
fn a_filled_honeypot_is_thanked_like_a_signup_and_writes_nothing() {
    let site = Site::start();
    let launch = site.list("launch");
    let (email, before) = (address("ana"), launch.snapshot());
    assert_eq!(launch.public.get("").input(BAIT).get("tabindex").as_deref(), Some("-1"));

    let page = launch.public.submit("/join", &[("email", &*email), (BAIT, "Buy now")]);
    let answer = launch.public.post("/join", json!({"email": email, BAIT: "Buy now"})).is(202);

    assert_eq!(launch.snapshot(), before);
    assert_eq!(launch.public.post("/join", json!({"email": email, BAIT: ""})).is(202), answer);
    assert_eq!(launch.public.submit("/join", &[("email", &*email), (BAIT, "")]).is_page(200).body, page.body);
    assert_eq!(launch.entries("").len(), 1);
}

#[test]
fn it_is_also_refused_like_a_signup() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"open": false}));

    launch.public.post("/join", json!({"email": "ana", BAIT: "x"})).blames("email");
    launch.public.post("/join", json!({"email": address("ana"), BAIT: "x"})).is_refused("not_open");
}
