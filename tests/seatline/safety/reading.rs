//! Every page and answer can be read while the things that it shows come and go.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use reqwest::Method;
use serde_json::{Value, json};

use super::{import, people};
use crate::access::Route;
use crate::connections::send;
use crate::harness::{Ending, Fields, List, Site, path_of};

const PRESETS: [&str; 3] = ["event", "restaurant", "term"];
const ROUNDS: usize = 6;

/// A list with ended entries, which are the rows that memory does not hold.
fn populate(site: &Site, slug: &str, preset: &str) -> List {
    let settings = json!({"scratch": true, "any_pool": true, "wait": true, "one_entry_per": "list"});
    site.staff
        .post("/api/v1/lists", json!({"slug": slug, "name": "Orbit", "preset": preset, "settings": settings}))
        .is(201);
    let list = site.existing(slug).with_pool("first", 0);
    list.put("/people/s1", json!({"email": "s1@example.org"})).is(201);
    for name in ["ana", "ben", "cy"] {
        list.add_with(name, json!({"pools": [], "wants": {"day": ["mon"]}, "metadata": {"team": "red"}}));
    }
    for entry in list.entries("") {
        list.entry(entry).act("cancel").is(200);
    }
    list
}

/// An ended entry comes back into a pool that did not exist a moment ago, and ends again.
fn churn(site: &Site, list: &List, round: usize) {
    let code = format!("pool{round}");
    if round.is_multiple_of(2) {
        list.post("/pools", json!({"code": code, "capacity": 3, "attributes": {"day": "mon"}})).is(201);
    } else {
        let catalog = site.database.file("catalog.csv", &format!("code,capacity\n{code},3\n"));
        site.database.run(&["import", "catalog", &catalog, "--list", &list.slug]).succeeded();
        list.patch(&format!("/pools/{code}"), json!({"attributes": {"day": "mon"}})).is(200);
    }
    for entry in list.entries("status=cancelled").into_iter().take(3).map(|entry| list.entry(entry)) {
        entry.act("reinstate").is(200);
        list.invite(1);
        entry.act("cancel").is(200);
    }
    list.post(&format!("/pools/{code}/cancel"), json!({})).is(200);
}

/// The route's path, about the list's last ended entry wherever it is about something.
fn path_to(route: &Route, slug: &str, entry: &Value) -> String {
    let token = path_of(entry.text("status_url"));
    let is_about = |what: &str| route.pattern.contains(what);
    let segments = route.pattern.split('/').map(|segment| match segment {
        "{slug}" => slug,
        "{token}" => token.rsplit('/').next().unwrap_or_default(),
        "{code}" => "first",
        "{id}" if is_about("/people/") || is_about("/students/") => "s1",
        "{id}" if route.pattern.starts_with("/api/") => entry.text("id"),
        _ if segment.starts_with('{') => "3",
        _ => segment,
    });
    let query = match route.pattern.rsplit('/').next() {
        Some("entries") if route.pattern.starts_with("/api/") => "?metadata.team=red",
        Some("position") => "?at=2100-01-01T00:00:00Z",
        _ => "",
    };
    segments.collect::<Vec<_>>().join("/") + query
}

/// Takes the answer a little at a time, and gives its status once all of it has come.
fn read_slowly(site: &Site, path: &str, credentials: &str) -> u16 {
    let request = format!("GET {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{credentials}\r\n");
    let (mut stream, mut answer, mut piece) = (send(&site.server, &request), Vec::new(), [0; 4_096]);
    while let length @ 1.. = stream.read(&mut piece).unwrap_or_else(|error| panic!("{path}: {error}")) {
        answer.extend_from_slice(&piece[..length]);
        thread::sleep(Duration::from_millis(1));
    }
    let status = answer.get(9..12).and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    status.unwrap_or_else(|| panic!("{path} was not answered"))
}

#[test]
fn every_get_route_answers_while_pools_entries_and_lists_are_made_ended_and_deleted() {
    let site = Site::spawn();
    let cookies = site.console("Rae", "owner").browser.cookies.take();
    let cookies: Vec<_> = cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
    let credentials = format!("authorization: Bearer {}\r\ncookie: {}\r\n", site.key, cookies.join("; "));
    let routes: Vec<_> = Route::all(&site.guest).into_iter().filter(|route| route.verb == "GET").collect();
    let lists = PRESETS.map(|preset| populate(&site, preset, preset));
    import(&lists[0], "entries", &people(1_500, "status,pools", "cancelled,first")).is(200);
    let doomed = populate(&site, "doomed", "event");
    let mut paths = BTreeSet::new();
    for list in lists.iter().chain([&doomed]) {
        let entry = list.get("/entries?limit=3").is(200).list("items")[2].clone();
        paths.extend(routes.iter().map(|route| path_to(route, &list.slug, &entry)));
    }
    let paths = Vec::from_iter(paths);
    let (is_over, next, shown) = (AtomicBool::new(false), AtomicUsize::new(0), AtomicUsize::new(0));

    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                while !is_over.load(SeqCst) || next.load(SeqCst) < paths.len() {
                    let path = &paths[next.fetch_add(1, SeqCst) % paths.len()];
                    let status = read_slowly(&site, path, &credentials);
                    assert!(status < 500, "{path} answered {status}");
                    shown.fetch_add(usize::from(status == 200), SeqCst);
                }
            });
        }
        let _ending = Ending(&is_over);
        for round in 0..ROUNDS {
            lists.iter().for_each(|list| churn(&site, list, round));
            site.staff.send(Method::DELETE, "/api/v1/lists/doomed", None).is(200);
            churn(&site, &populate(&site, "doomed", "event"), round);
        }
    });

    assert!(shown.into_inner() > next.into_inner() / 2, "most of the paths led somewhere");
    assert!(!site.server.logs().contains("panicked"));
    assert!(!site.server.logs().contains("writing to list"));
    site.passes_check();
}

#[test]
fn the_report_of_a_list_that_is_being_deleted_is_there_or_is_not() {
    let site = Site::spawn();
    for _ in 0..10 {
        let list = site.list_with("launch", json!({"scratch": true}));
        list.add("ana");
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    let status = (0..5_000).map(|_| list.get("/report").status).find(|status| *status != 200);
                    assert_eq!(status, Some(404));
                });
            }
            list.send(Method::DELETE, "", None).is(200);
        });
    }
    assert!(!site.server.logs().contains("ERROR"), "{}", site.server.logs());
}

#[test]
fn an_entry_that_another_process_has_added_can_be_read_as_soon_as_it_is_listed() {
    let site = Site::start();
    let launch = site.list("launch");
    for round in 0..8 {
        let file = site.database.file("more.csv", &format!("email\np{round}@example.org\n"));
        thread::scope(|scope| {
            scope.spawn(|| site.database.run(&["import", "entries", &file, "--list", &launch.slug]).succeeded());
            let listed = (0..20_000).find_map(|_| launch.entries("").into_iter().nth(round));
            let entry = launch.entry(listed.expect("the import ends"));
            entry.is("waiting");
            site.guest.get(&entry.status_path()).is_page(200);
        });
    }
}
