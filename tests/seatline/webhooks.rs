//! Webhooks, as a receiver on loopback gets them.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Client, Cluster, Database, Fields, Hook, List, Postgres, Receiver, Site, eventually};

struct Endpoint {
    api: Client,
    secret: String,
}

impl Endpoint {
    fn add(list: &List, fields: Value) -> Self {
        let webhook = list.post("/webhooks", fields).is(201);
        Self { api: list.under(&format!("/webhooks/{}", webhook.text("id"))), secret: webhook.text("secret").into() }
    }

    fn for_signups(list: &List, receiver: &Receiver) -> Self {
        Self::add(list, json!({"url": receiver.url(), "events": ["entry.created"]}))
    }

    fn newest(&self, state: &str) -> Value {
        let tried = |delivery: &Value| delivery["attempts"] != 0;
        eventually(state, || self.api.all(&format!("/deliveries?state={state}")).into_iter().find(tried))
    }
}

fn launch() -> (Receiver, Site, List) {
    let (receiver, site) = (Receiver::start(), Site::start_with(Receiver::FLAGS));
    let list = site.list("launch");
    (receiver, site, list)
}

fn emails(hooks: &[Hook]) -> BTreeSet<&str> {
    hooks.iter().map(|hook| hook.json["data"]["entry"].text("email")).collect()
}

#[test]
fn every_later_event_of_the_list_arrives_signed_in_order_and_without_a_link() {
    let (receiver, site, list) = launch();
    list.add("earlier");
    let endpoint = Endpoint::add(&list, json!({"url": receiver.url()}));
    site.list("launch").add("elsewhere");

    let ann = list.join_with("ann", json!({"name": "\"}<b>Ann"}));
    list.confirm("ann");
    list.post("/invites", json!({"entries": [ann["id"]]})).is(201);
    ann.act("accept").is(200);

    let (events, now) = (ann.events(), ann.now());
    let hooks = receiver.accepted(events.len());
    assert_eq!(hooks.len(), events.len());
    for (hook, event) in hooks.iter().zip(&events) {
        hook.json.has(json!({"type": format!("entry.{}", event.text("kind")), "timestamp": event["at"]}));
        hook.json["data"]["event"].has(json!({"id": event["id"], "status": event["status"]}));
        assert!(hook.is_signed_with(&endpoint.secret));
        assert!(!hook.body.contains("status_url") && !hook.body.contains(&ann.status_path()));
    }
    now.has(hooks[hooks.len() - 1].json["data"]["entry"].clone());
}

#[test]
fn an_erased_entry_has_no_roster_id_in_a_webhook_as_it_has_none_in_the_api() {
    let (receiver, site) = (Receiver::start(), Site::start_with(Receiver::FLAGS));
    let term = site.list("term").with_pool("cs", 1);
    term.put("/people/s123", json!({"email": "ana@example.edu"})).is(201);
    let ana = term.entry(term.post("/entries", json!({"person": "s123", "pools": ["cs"]})).is(201));
    Endpoint::add(&term, json!({"url": receiver.url(), "events": ["entry.erased"]}));

    let erased = ana.act("erase").is(200);

    let hook = &receiver.accepted(1)[0];
    assert!(!hook.body.contains("s123"), "{}", hook.body);
    erased.has(hook.json["data"]["entry"].clone());
}

#[test]
fn sensitive_answers_go_only_to_an_endpoint_that_asks() {
    let (plain, trusted) = (Receiver::start(), Receiver::start());
    let site = Site::start_with(Receiver::FLAGS);
    let field =
        json!({"key": "needs", "label": "Needs", "sensitive": true, "shown_to_hosts": true, "purpose": "Access"});
    let list = site.list_with("launch", json!({"fields": [field]}));
    Endpoint::add(&list, json!({"url": plain.url()}));
    Endpoint::add(&list, json!({"url": trusted.url(), "include_sensitive": true}));

    let metadata = json!({"needs": "a ramp", "plan": "pro"});
    list.add_with("ann", json!({"metadata": metadata}));

    assert_eq!(plain.accepted(1)[0].json["data"]["entry"]["metadata"], json!({"plan": "pro"}));
    assert_eq!(trusted.accepted(1)[0].json["data"]["entry"]["metadata"], metadata);
}

#[test]
fn an_import_is_not_news() {
    let (receiver, site) = (Receiver::start(), Site::start_with(Receiver::FLAGS));
    let term = site.list("term").with_pool("A", 5);
    let (_, ben) = (term.student("ann"), term.student("ben"));
    Endpoint::add(&term, json!({"url": receiver.url(), "events": ["entry.created", "entry.joined"]}));

    let file = site.database.file("entries.csv", "Student ID,CRN,Status\nann,A,Enrolled\n");
    site.database.run(&["import", "entries", &file, "--list", &term.slug]).succeeded();
    ben.enroll(&["A"]).is(201);

    assert_eq!(term.entries("status=joined").len(), 2);
    receiver.accepted(2);
    let told = term.all("/webhooks/1/deliveries");
    assert_eq!((told.len(), emails(&receiver.attempts())), (2, ["ben@example.org"].into()));
}

#[test]
fn a_redirect_is_a_failure_and_the_retry_and_a_replay_keep_the_id() {
    let (receiver, _site, list) = launch();
    let endpoint = Endpoint::for_signups(&list, &receiver);
    receiver.answer(|_| Some(307));

    list.add("ann");
    endpoint.newest("pending").has(json!({"last_status": 307}));
    receiver.answer(|_| Some(200));
    let delivery = endpoint.newest("delivered");
    endpoint.api.post("/replay", json!({"delivery": delivery["id"]})).is(200);

    receiver.accepted(2);
    for attempt in receiver.attempts() {
        assert_eq!([&attempt.path, attempt.header("webhook-id")], ["/hooks", delivery.text("webhook_id")]);
    }
}

#[test]
fn an_event_that_is_always_refused_holds_up_no_later_one() {
    let (receiver, _site, list) = launch();
    let endpoint = Endpoint::for_signups(&list, &receiver);
    receiver.answer(|hook| Some(if hook.body.contains("poison") { 500 } else { 200 }));
    list.add("poison");
    endpoint.newest("pending");

    list.crowd(20);

    receiver.accepted(20);
}

#[test]
fn an_endpoint_that_never_answers_holds_up_no_other() {
    let silent = Receiver::start();
    let (receiver, _site, list) = launch();
    silent.answer(|_| None);
    let stuck = Endpoint::for_signups(&list, &silent);
    Endpoint::for_signups(&list, &receiver);
    list.add("ann");
    eventually("a request that hangs", || silent.attempts().pop());

    list.add("ben");

    receiver.accepted(2);
    let [hanging] = &stuck.api.all("/deliveries")[..] else { panic!("one round should still be under way") };
    hanging.has(json!({"attempts": 0}));
}

#[test]
fn gone_turns_an_endpoint_off_and_what_it_missed_comes_once_it_is_on() {
    let (receiver, _site, list) = launch();
    let endpoint = Endpoint::for_signups(&list, &receiver);
    receiver.answer(|_| Some(410));
    list.add("ann");
    eventually("it to be gone", || (endpoint.api.get("").is(200)["state"] == "gone").then_some(()));
    list.add("ben");
    endpoint.api.post("/test", json!({})).is_refused("invalid_transition");
    assert_eq!(receiver.attempts().len(), 1);

    receiver.answer(|_| Some(200));
    endpoint.api.patch("", json!({"active": true})).is(200);

    assert_eq!(emails(&receiver.accepted(2)), ["ann@example.org", "ben@example.org"].into());
}

#[test]
fn a_crash_in_the_middle_of_sending_loses_nothing() {
    let (receiver, mut site, list) = launch();
    Endpoint::for_signups(&list, &receiver);
    receiver.answer(|_| None);
    list.add("ann");
    let cut_short = eventually("a request that hangs", || receiver.attempts().pop());
    list.crowd(250);

    site.server.kill();
    receiver.answer(|_| Some(200));
    site.restart_with(Receiver::FLAGS);

    let hooks = receiver.accepted(251);
    let ids: BTreeSet<_> = hooks.iter().map(|hook| hook.header("webhook-id")).collect();
    assert!(ids.len() == 251 && ids.contains(cut_short.header("webhook-id")));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn several_nodes_send_each_event_once() {
    let (receiver, postgres) = (Receiver::start(), Postgres::start());
    let cluster = Cluster::start_with(&postgres.url(), 2, Receiver::FLAGS);
    let [first, second] = cluster.list("orbit", "launch", json!({}));
    let endpoint = Endpoint::for_signups(&first, &receiver);

    for list in [&first, &second, &first, &second] {
        list.crowd(60);
    }

    eventually("all to be delivered", || (endpoint.api.all("/deliveries?state=delivered").len() >= 240).then_some(()));
    let hooks = receiver.attempts();
    let entries: BTreeSet<_> = hooks.iter().map(|hook| hook.json["data"]["entry"].text("id")).collect();
    assert_eq!((hooks.len(), entries.len()), (240, 240));
}

#[test]
fn a_private_address_is_refused_when_it_is_given_and_when_it_is_called() {
    let (receiver, mut site, list) = launch();
    let by_address = Endpoint::for_signups(&list, &receiver);
    let by_name = Endpoint::add(&list, json!({"url": format!("http://localhost:{}/", receiver.address.port())}));
    by_name.api.post("/test", json!({})).is(200);
    by_name.newest("delivered");

    site.restart();

    list.post("/webhooks", json!({"url": receiver.url() + "/2"})).blames("url");
    for endpoint in [by_address, by_name] {
        endpoint.api.post("/test", json!({})).is(200);
        assert!(endpoint.newest("failed").text("last_error").contains("the address is private"));
    }
    assert_eq!(receiver.attempts().len(), 1);
}

#[test]
fn the_old_secret_signs_on_after_a_rotation_only_if_it_is_kept() {
    let (receiver, _site, list) = launch();
    let endpoint = Endpoint::for_signups(&list, &receiver);
    let rotate = |key, body| endpoint.api.keyed(key).post("/rotate", body).is(200).text("secret").to_owned();

    let second = rotate("a", json!({}));
    assert_eq!(rotate("a", json!({})), second);
    list.add("ann");
    receiver.accepted(1);
    let third = rotate("b", json!({"keep_old": false}));
    list.add("ben");

    let signers = |hook: &Hook| [&endpoint.secret, &second, &third].map(|secret| hook.is_signed_with(secret));
    assert_eq!(
        receiver.accepted(2).iter().map(signers).collect::<Vec<_>>(),
        [[true, true, false], [false, false, true]]
    );
    assert_eq!(endpoint.api.get("").is(200).get("secret"), None);
}

#[test]
fn the_database_holds_no_secret_payload_or_answer() {
    let (receiver, site) = (Receiver::start(), Site::start_on(Database::on_sqlite(), Receiver::FLAGS));
    let list = site.list("launch");
    let endpoint = Endpoint::for_signups(&list, &receiver);
    list.add("ann");
    endpoint.newest("delivered");

    let read = |name| std::fs::read(site.database.data_folder().join(name)).unwrap_or_default();
    let stored = ["seatline.db", "seatline.db-wal"].map(read).concat();
    let holds = |bytes: &[u8]| stored.windows(bytes.len()).any(|window| window == bytes);
    let text = endpoint.secret.trim_start_matches("whsec_").as_bytes();
    let key = data_encoding::BASE64.decode(text).unwrap();
    assert!(holds(receiver.url().as_bytes()));
    assert!(![text, &key[..16], &key[16..], b"entry.created", Receiver::SAYS.as_bytes()].into_iter().any(holds));
}

#[test]
fn bad_input_is_refused_and_a_webhook_belongs_to_one_list() {
    let (receiver, site, list) = launch();
    let add = || list.keyed("once").post("/webhooks", json!({"url": receiver.url()})).is(201);
    assert_eq!(add(), add());

    list.post("/webhooks", json!({"url": receiver.url()})).blames("url");
    list.post("/webhooks", json!({"url": "nonsense"})).blames("url");
    list.post("/webhooks", json!({"url": receiver.url(), "events": ["entry.pool_created"]})).blames("events");
    list.post("/webhooks/1/replay", json!({"delivery": "7"})).is_problem(404, "not_found");
    site.list("launch").get("/webhooks/1").is_problem(404, "not_found");
    list.send(Method::DELETE, "/webhooks/1", None).is(200);
    assert!(list.all("/webhooks").is_empty());
}

#[test]
fn an_owner_adds_tests_replays_and_removes_a_webhook_in_the_console() {
    let (receiver, site, list) = launch();
    let (dana, at) = (site.console("Dana", "owner"), format!("/staff/lists/{}/webhooks", list.slug));
    site.console("Max", "manager").get(&at).is(403);
    dana.submit(&format!("{at}/new"), &[("url", "nonsense")]).is_page(422).says("must be an http or https address");
    receiver.answer(|_| Some(500));

    let secret = dana.follow(&format!("{at}/new"), &[("url", &receiver.url()), ("events", "joined")]).body;
    dana.follow(&format!("{at}/1/test"), &[]);
    eventually("the log", || dana.get(&format!("{at}/1?state=failed")).words().contains("500 Internal").then_some(()));
    receiver.answer(|_| Some(200));
    dana.follow(&format!("{at}/1/replay"), &[]).says("1 will be sent again.");

    let hook = &receiver.accepted(1)[0];
    assert!(
        hook.json["type"] == "webhook.test" && hook.is_signed_with(&secret[secret.find("whsec_").unwrap()..][..50])
    );
    list.get("/webhooks/1").is(200).has(json!({"events": ["entry.joined"]}));
    dana.follow(&format!("{at}/1/edit"), &[("url", &receiver.url())]).says("It is off.");
    dana.follow(&format!("{at}/1/remove"), &[]).says("No webhooks yet");
}

#[test]
fn many_events_that_the_receiver_rejects_hold_up_no_later_one() {
    let (receiver, _site, launch) = launch();
    receiver.answer(|hook| Some(if hook.body.contains("bad") { 422 } else { 200 }));
    Endpoint::for_signups(&launch, &receiver);
    launch.add("bad");
    eventually("a rejection", || receiver.attempts().pop());
    (0..40).for_each(|index| drop(launch.add(&format!("bad{index}"))));

    launch.add("ann");

    assert_eq!(emails(&receiver.accepted(1)), BTreeSet::from(["ann@example.org"]));
}

#[test]
fn a_receiver_is_left_alone_for_as_long_as_it_asks() {
    let (receiver, _site, launch) = launch();
    receiver.answer(|_| Some(429));
    Endpoint::for_signups(&launch, &receiver);
    let before = std::time::Instant::now();
    launch.add("ann");
    eventually("a first try", || receiver.attempts().pop());

    receiver.answer(|_| Some(200));

    receiver.accepted(1);
    assert!(before.elapsed().as_secs() >= 3);
}
