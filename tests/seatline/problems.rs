//! Bad requests get a problem document that names the fault, and change nothing.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Fields, Site};

const BODY_BYTES: usize = 64 * 1024;

fn nested(depth: usize) -> Value {
    (0..depth).fold(json!(1), |inner, _| json!({"a": inner}))
}

/// Metadata whose JSON has exactly this many bytes.
fn metadata_of(bytes: usize) -> Value {
    json!({"a": "x".repeat(bytes - r#"{"a":""}"#.len())})
}

#[test]
fn what_is_not_a_json_object_is_malformed() {
    let site = Site::start();
    let launch = site.list("launch");
    let too_deep = format!(r#"{{"metadata": {}}}"#, "[".repeat(10_000));

    for body in [r#"{"email": "#, "[]", "null", "email=a@example.org", r#"{"name": "\ud800"}"#, "{} {}", &too_deep] {
        for (client, path) in [(&*launch, "/entries"), (&launch.public, "/join")] {
            client.send(Method::POST, path, Some(("application/json", body.into()))).is_problem(400, "malformed");
        }
    }
    launch.get("/pools/%FF").is_problem(400, "malformed");

    assert!(launch.entries("").is_empty());
}

#[test]
fn json_is_answered_as_json_whatever_it_was_labelled() {
    let site = Site::start();
    let launch = site.list("launch");
    let post = |path, body: &str| {
        site.staff.send(Method::POST, path, Some(("application/x-www-form-urlencoded", body.into())))
    };
    let (entries, join) = (format!("/api/v1/lists/{}/entries", launch.slug), format!("/l/{}/join", launch.slug));

    post(&entries, r#"{"email": "ana@example.org"}"#).is(201);
    post(&join, r#"{"email": "ben@example.org"}"#).is(202);
    post(&join, "\n {\"email\": \"cy@example.org\"}").is(202);
    post(&join, "\u{feff}{\"email\": \"di@example.org\"}").is(202);
    post(&join, r#"{"email": "nonsense"}"#).blames("email");

    assert_eq!(launch.entries("").len(), 4);
}

#[test]
fn a_missing_or_wrong_credential_is_unauthorized_before_anything_is_looked_up() {
    let (site, other_site) = (Site::start(), Site::start());
    let launch = site.list("launch");
    let callers = [
        site.guest.clone(),
        site.guest.bearing(""),
        site.guest.bearing(&site.key[..site.key.len() - 1]),
        site.guest.bearing(&other_site.key),
        site.guest.with_header("authorization", &format!("Basic {}", site.key)),
    ];

    for caller in callers {
        for slug in [launch.slug.as_str(), "missing"] {
            let reply = caller.post(&format!("/api/v1/lists/{slug}/entries"), json!({"name": "Lee"}));
            reply.is_problem(401, "unauthorized");
            assert_eq!(reply.header("www-authenticate"), "Bearer");
        }
    }

    assert!(launch.entries("").is_empty());
}

#[test]
fn what_does_not_exist_is_not_found() {
    let site = Site::start();
    let (launch, other) = (site.list("launch"), site.list("launch"));
    let (ours, theirs) = (launch.add("ana"), other.add("ben"));
    let beyond = format!("{}0", ours.text("id"));

    for id in [theirs.text("id"), &beyond, "1", "ent_1_0", "ent_1_4294967295", "ent_1_99999999999999999999", "%00"] {
        launch.get(&format!("/entries/{id}")).is_problem(404, "not_found");
        launch.get(&format!("/entries/{id}/events")).is_problem(404, "not_found");
        launch.post(&format!("/entries/{id}/cancel"), json!({})).is_problem(404, "not_found");
    }
    for path in ["/api/v1/lists/missing", "/api/v1/lists/%00", "/api/v1/outbox?list=missing", "/api/v2/lists"] {
        site.staff.get(path).is_problem(404, "not_found");
    }
    launch.get("/people/missing").is_problem(404, "not_found");
    launch.patch("/pools/missing", json!({"capacity": 1})).is_problem(404, "not_found");
    site.staff.post("/api/v1/outbox/999/retry", json!({})).is_problem(404, "not_found");
    site.guest.post("/l/missing/join", json!({"email": "a@example.org"})).is_problem(404, "not_found");
    site.guest.get("/l/missing").is_page(404).says("can't find that page");

    ours.is("waiting");
    theirs.is("waiting");
}

#[test]
fn the_wrong_method_is_told_the_right_one() {
    let site = Site::start();
    let ana = site.list("launch").add("ana");

    let (delete, get) = (ana.api.send(Method::DELETE, "", None), ana.api.get("/cancel"));

    delete.is_problem(405, "method_not_allowed");
    get.is_problem(405, "method_not_allowed");
    assert!(delete.header("allow").contains("PATCH") && get.header("allow") == "POST", "{delete:?} {get:?}");
    ana.is("waiting");
}

#[test]
fn an_invalid_entry_names_its_field() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 9);
    let before = gig.snapshot();
    let faults = [
        ("email", json!("ana@")),
        ("email", json!("ana@example.org\r\nBcc: ben@example.org")),
        ("email", json!(format!("{}@example.org", "a".repeat(65)))),
        ("email", json!(7)),
        ("phone", json!("call me")),
        ("name", json!("a".repeat(201))),
        ("name", json!("Ana\u{0}")),
        ("source", json!("two\nlines")),
        ("person", json!("nobody")),
        ("pools", json!(["roof"])),
        ("pools", json!(["floor", "floor"])),
        ("pools", json!("floor")),
        ("party_size", json!(0)),
        ("party_size", json!(-1)),
        ("party_size", json!(1.5)),
        ("party_size", json!(1_001)),
        ("tier", json!(1e9)),
        ("rank", json!(0)),
        ("wait", json!("yes")),
        ("client_ip", json!("localhost")),
        ("consent_text", json!("a".repeat(1_001))),
        ("entry_reason", json!("a".repeat(1_001))),
        ("metadata", json!([1])),
        ("metadata", nested(6)),
        ("metadata", metadata_of(8_193)),
        ("colour", json!("red")),
    ];

    for (field, value) in faults {
        let mut entry = json!({"email": "ana@example.org"});
        entry[field] = value;
        gig.post("/entries", entry).blames(field);
    }
    gig.post("/entries", json!({})).blames("email");
    gig.post("/entries", json!({"name": "Lee", "utm": {"term": "a".repeat(201)}})).blames("utm.term");

    assert_eq!(gig.snapshot(), before);
}

#[test]
fn a_value_at_its_limit_is_taken() {
    let site = Site::start();
    let launch = site.list("launch");

    for (name, fields) in [
        ("ana", json!({"name": "é".repeat(200)})),
        ("ben", json!({"metadata": nested(5)})),
        ("cy", json!({"metadata": metadata_of(8_192)})),
        ("di", json!({"metadata": {"nul": "\u{0}"}})),
    ] {
        launch.add_with(name, fields.clone()).now().has(fields);
    }
}

#[test]
fn an_invalid_list_names_its_field() {
    let site = Site::start();
    let faults = [
        ("slug", json!({"slug": "Has Spaces"})),
        ("slug", json!({"slug": ""})),
        ("name", json!({"name": " "})),
        ("name", json!({"name": "Orbit\r\nBcc: ben@example.org"})),
        ("preset", json!({"preset": "circus"})),
        ("time_zone", json!({"time_zone": "Mars/Olympus"})),
        ("settings.offer_window", json!({"settings": {"offer_window": "0s"}})),
        ("settings.max_offers", json!({"settings": {"max_offers": 0}})),
        ("settings.activation_url", json!({"settings": {"activation_url": "https://app.example.com/"}})),
        ("settings.activation_url", json!({"settings": {"activation_url": "javascript:go('{token}')"}})),
        ("settings.accent_color", json!({"settings": {"accent_color": "red;}"}})),
        ("settings.walkin", json!({"settings": {"walkin": true}})),
    ];

    for (field, fault) in faults {
        let mut list = json!({"slug": "orbit", "name": "Orbit", "preset": "launch"});
        list.as_object_mut().unwrap().extend(fault.as_object().unwrap().clone());
        site.staff.post("/api/v1/lists", list).blames(field);
    }

    assert!(site.staff.all("/api/v1/lists").is_empty());
}

#[test]
fn an_invalid_change_names_its_field_and_none_of_it_is_applied() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 0);
    let ana = gig.add("ana");
    let before = gig.snapshot();
    let backwards = json!([{"days": ["mon"], "start": "11:00", "end": "10:00"}]);

    gig.patch("", json!({"name": "Nova", "settings": {"fit": "loose"}})).blames("settings.fit");
    gig.post("/pools", json!({"code": "roof"})).blames("capacity");
    gig.post("/pools", json!({"code": "", "capacity": 1})).blames("code");
    gig.post("/pools", json!({"code": "roof", "capacity": 1, "within": "sky"})).blames("within");
    gig.post("/pools", json!({"code": "roof", "capacity": 1, "meetings": backwards})).blames("meetings[0].end");
    gig.patch("/pools/floor", json!({"capacity": -1})).blames("capacity");
    gig.patch("/pools/floor", json!({"capacity": 5, "within": "floor"})).blames("within");
    gig.patch("/pools/floor", json!({"taken": 0})).blames("taken");
    gig.post("/pools/floor/release", json!({"count": 0})).blames("count");
    gig.post("/pools/floor/release", json!({"count": u32::MAX})).blames("count");
    gig.put("/people/ben", json!({"name": "Ben"})).blames("email");
    gig.put(&format!("/people/{}", "b".repeat(65)), json!({"email": "ben@example.org"})).blames("id");
    gig.post("/invites", json!({})).blames("count");
    gig.post("/invites", json!({"count": 0})).blames("count");
    gig.post("/invites", json!({"entries": [ana["id"], "nobody"]})).blames("entries[1]");
    gig.post("/redeem", json!({})).blames("token");
    ana.api.patch("", json!({"priority_boost": 5, "metadata": nested(6)})).blames("metadata");
    ana.api.patch("", json!({"priority_boost": i32::MIN})).blames("priority_boost");
    ana.api.patch("", json!({"priority_boost": 5, "boost_reason": "a".repeat(1_001)})).blames("reason");
    ana.api.patch("", json!({"status": "joined"})).blames("status");
    ana.api.post("/cancel", json!({"reason": "a".repeat(1_001)})).blames("reason");
    ana.api.post("/swap", json!({"pools": []})).blames("pools");
    ana.api.post("/extend", json!({"response_deadline": "tomorrow"})).blames("response_deadline");

    assert_eq!(gig.snapshot(), before);
}

#[test]
fn an_invalid_query_names_its_parameter() {
    let site = Site::start();
    let launch = site.list("launch");
    let ana = launch.add("ana");

    for query in
        ["limit=0", "limit=1001", "limit=ten", "cursor=nonsense", "status=asleep", "pool=roof", "person=nobody"]
    {
        launch.get(&format!("/entries?{query}")).blames(query.split('=').next().unwrap());
    }
    launch.get("/entries?status=waiting&cursor=7").blames("cursor");
    site.staff.get("/api/v1/outbox?to=nobody").blames("to");
    for reply in [launch.get("/pools?cursor=4294967295"), ana.api.get("/events?cursor=9223372036854775807")] {
        assert!(reply.is(200).list("items").is_empty());
    }
    ana.api.get("/events?cursor=18446744073709551615").blames("cursor");
}

#[test]
fn a_guest_cannot_send_what_the_list_does_not_ask_for() {
    let site = Site::start();
    let launch = site.list("launch");
    let fields = json!({
        "person": "per_1_1", "tier": -1, "confirmed": true, "client_ip": "203.0.113.9", "priority_boost": 9,
        "party_size": 2, "applicant": "Twin", "consent_text": "Anything", "entry_reason": "Friend of the founder",
    });

    for (field, value) in fields.as_object().unwrap() {
        launch.public.post("/join", json!({"email": "ana@example.org", field: value})).blames(field);
        launch.public.submit("/join", &[("email", "ana@example.org"), (field, "1")]).is_page(422).says(field);
    }

    assert!(launch.entries("").is_empty());
}

#[test]
fn a_body_over_the_limit_is_too_large() {
    let site = Site::start();
    let launch = site.list("launch");
    let padded = |bytes| Some(("application/json", format!(r#"{{"name": "Lee"}}{}"#, " ".repeat(bytes - 15))));

    for bytes in [BODY_BYTES + 1, 2_000_000] {
        launch.send(Method::POST, "/entries", padded(bytes)).is_problem(413, "too_large");
        launch.public.send(Method::POST, "/join", padded(bytes)).is_problem(413, "too_large");
    }
    launch.public.submit("/join", &[("name", "a".repeat(BODY_BYTES))]).is_page(413);
    assert!(launch.entries("").is_empty());

    launch.send(Method::POST, "/entries", padded(BODY_BYTES)).is(201);
}
