//! Stopping, crashing and coming back.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Entry, Fields, Site, address, at_once, eventually, path_of};

pub struct Lapse {
    pub offered: Entry,
    pub offer_path: String,
    pub next: Entry,
    /// They have had no mail yet.
    pub next_address: String,
}

/// Makes an offer whose deadline passes while the server is down, and restarts it without touching the list.
pub fn lapse_while_down(site: &mut Site) -> Lapse {
    // A busy machine may not stop the server in time, and then gets another go with longer to do it in.
    for millis in [500, 2_000, 8_000, 32_000] {
        let settings =
            json!({"on_free_seat": "offer", "offer_window": format!("{millis}ms"), "own_notifications": true});
        let term = site.list_with("term", settings);
        let term = term.with_pool("A", 0);
        let (ana, ben) = (term.student("ana"), term.student(&format!("ben{millis}")));
        let [offered, next] = [&ana, &ben].map(|student| term.entry(student.wait_for(&["A"]).is(201)));

        let (started, window) = (Instant::now(), Duration::from_millis(millis));
        term.post("/pools/A/release", json!({"count": 1})).is(200);
        term.set(json!({"offer_window": "1h"}));
        let offer_path = term.mail("ana", "offer").link("offer");
        site.server.kill();
        let was_in_time = started.elapsed() < window;
        thread::sleep(window);
        site.restart();
        if was_in_time {
            return Lapse { offered, offer_path, next, next_address: address(&ben.id) };
        }
    }
    panic!("the server could not be stopped before the deadline");
}

#[test]
fn a_list_that_nobody_has_loaded_keeps_its_timers() {
    let mut site = Site::spawn();
    let lapse = lapse_while_down(&mut site);

    // Until it finds something, this query loads no list.
    let mail = eventually("the next offer", || site.outbox(&format!("to={}", lapse.next_address)).pop());

    mail.has(json!({"kind": "offer", "entry": lapse.next["id"]}));
}

#[test]
fn everything_reads_the_same_after_a_crash() {
    let flags = ["--public-url", "https://line.example.com"];
    let mut site = Site::start_with(&flags);
    let launch = site.list("launch");
    let [ann, ben, cy, di] = ["ann", "ben", "cy", "di"].map(|name| launch.add_with(name, json!({"source": name})));
    launch.add_with("ed", json!({"referred_by": di["referral_code"], "consent_given": true}));
    launch.join_with("flo", json!({"utm_source": "radio", "metadata": {"team": "red"}}));
    launch.post("/invites", json!({"entries": [ann["id"], ben["id"], cy["id"]]})).is(201);
    ann.act("accept").is(200);
    ben.act("decline").is(200);
    di.api.patch("", json!({"priority_boost": -20, "tier": 1, "reason": "Asked to wait"})).is(200);
    site.guest.press(&launch.mail("ed", "waiting").link("unsubscribe")).is(200);
    let before = launch.snapshot();

    site.server.kill();
    site.restart_with(&flags);

    assert_eq!(launch.snapshot(), before);
    site.guest.get(&path_of(cy.text("status_url"))).says("You're invited");
    launch.post("/entries", json!({"email": "DI@example.org"})).is(200).has(json!({"id": di["id"]}));
    launch.add("gus").has(json!({"number": 7, "position": 2}));
}

#[test]
fn sigterm_under_load_answers_or_refuses_everything_and_loses_nothing() {
    const CLIENTS: usize = 32;
    let mut site = Site::spawn();
    let launch = site.list("launch");
    let acknowledged = Mutex::new(BTreeSet::new());
    let server = Mutex::new(&mut site.server);

    at_once(CLIENTS + 1, |client| {
        if client == CLIENTS {
            eventually("the load to build", || (acknowledged.lock().unwrap().len() >= 200).then_some(()));
            return server.lock().unwrap().stop();
        }
        for turn in 0..10_000 {
            let email = format!("guest{client}.{turn}@example.org");
            let Ok(reply) = launch.try_post("/entries", json!({"email": email})) else { return };
            if reply.status != 201 {
                return drop(reply.is_problem(503, "unavailable"));
            }
            acknowledged.lock().unwrap().insert(email);
        }
        panic!("the server never stopped");
    });
    site.restart();

    let stored: BTreeSet<_> = launch.entries("").iter().map(|entry| entry.text("email").to_owned()).collect();
    assert_eq!(stored, acknowledged.into_inner().unwrap(), "exactly what was acknowledged is stored");
    site.passes_check();
}
