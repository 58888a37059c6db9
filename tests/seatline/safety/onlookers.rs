//! Only a page that a person may be looking at starts their time to answer.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Client, Entry, Fields, Site};

const MACHINES: [(&str, &str); 8] = [
    ("sec-purpose", "prefetch;prerender"),
    ("purpose", "prefetch"),
    ("x-moz", "prefetch"),
    ("x-purpose", "preview"),
    ("user-agent", "Slackbot-LinkExpanding 1.0 (+https://api.slack.com/robots)"),
    ("user-agent", "WhatsApp/2.23.20.0 A"),
    ("user-agent", "Mozilla/5.0 (Macintosh) Safari/601.2.4 facebookexternalhit/1.1 Facebot Twitterbot/1.0"),
    ("user-agent", "Mozilla/5.0 (Windows NT 6.1; WOW64) SkypeUriPreview Preview/0.5"),
];

#[track_caller]
fn only_a_person_reaches(entry: &Entry, client: &Client, path: &str) {
    assert_eq!(client.send(Method::HEAD, path, None).status, 200);
    for (name, value) in MACHINES {
        client.with_header(name, value).get(path).is_page(200);
    }
    entry.now().has(json!({"status": "invited", "reach": "pending"}));

    client.get(path).is_page(200);

    entry.now().has(json!({"reach": "told"}));
}

#[test]
fn a_head_request_a_prefetch_or_a_previewer_has_not_reached_a_guest() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 0);
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| gig.add(name));
    gig.post("/pools/floor/release", json!({"count": 3})).is(200);

    only_a_person_reaches(&ana, &site.guest, &ana.status_path());
    only_a_person_reaches(&ben, &site.guest, &gig.mail("ben", "offer").link("offer"));
    let phone = site.guest.with_header("user-agent", "Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/120 Mobile");
    phone.get(&cy.status_path()).is_page(200);
    cy.now().has(json!({"reach": "told"}));
}

#[test]
fn nor_has_it_reached_a_student() {
    let site = Site::start();
    let term = site.list_with("term", json!({"on_free_seat": "offer"})).with_pool("cs101", 0);
    let student = term.student("s1");
    let entry = term.entry(student.wait_for(&["cs101"]).is(201));
    term.post("/pools/cs101/release", json!({"count": 1})).is(200);
    let browser = term.public.with_header("cookie", &format!("seatline_session={}", student.token));

    only_a_person_reaches(&entry, &browser, "/schedule");
}
