//! What a request may not be.

use std::process::Stdio;

use serde_json::json;

use crate::connections::{send, status_of};
use crate::harness::{Fields, Site};

#[test]
fn an_unknown_parameter_is_refused_and_nothing_is_done() {
    let site = Site::start();
    let launch = site.list("launch");
    let ana = launch.add("ana");

    launch.post("/invites?metadata.country=DE", json!({"count": 1})).blames("metadata.country");
    launch.get("/entries?emial=ana@example.org").blames("emial");
    launch.get("/export?metadata.country=DE").blames("metadata.country");

    ana.is("waiting");
    launch.get("/entries?metadata.country=DE&status=waiting&limit=5&cursor=").is(200);
    launch.public.get("?fbclid=anything").is_page(200);
}

#[test]
fn a_parameter_that_is_given_twice_is_named() {
    let site = Site::start();
    let launch = site.list("launch");

    launch.get("/entries?status=waiting&status=joined").blames("status");
    launch.get("/entries?limit=1&limit=2").blames("limit");
    launch.get("/report?by=source&by=day").blames("by");
}

#[test]
fn no_route_of_the_api_ignores_a_parameter() {
    let site = Site::start();
    let slug = site.list("term").slug;
    let routes = crate::access::Route::all(&site.guest);

    let documented = routes.iter().filter(|it| it.pattern.starts_with("/api/v1/") && !it.pattern.ends_with(".json"));
    for route in documented {
        let reply = site.staff.send(route.method(), &format!("{}?unheard_of=1", route.path_on(&slug)), None);
        reply.is_problem(422, "invalid").has(json!({"field": "unheard_of"}));
    }
}

#[test]
fn headers_past_32_kib_are_refused_however_they_arrive() {
    let site = Site::spawn();
    let status = |bytes| {
        let request = format!("GET /healthz HTTP/1.1\r\nhost: test\r\nx-long: {}\r\n\r\n", "z".repeat(bytes));
        status_of(&mut send(&site.server, &request))
    };

    assert_eq!([32_000, 33_000, 40_000].map(status), ["200", "431", "431"]);
}

#[test]
fn a_command_whose_reader_has_gone_ends_quietly() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ana");
    let file = site.database.file("more.csv", "email\nben@example.org\n");
    let (list, backup) = (&*launch.slug, site.database.data_folder().join("copy.tar.gz"));

    for command in [
        &["draw", "commit", "--list", list][..],
        &["draw", "close", "--list", list],
        &["draw", "run", "--list", list],
        &["check"],
        &["key", "list"],
        &["export", "--list", list],
        &["import", "entries", &file, "--list", list],
        &["backup", &backup.display().to_string()],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = site.database.command(command).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let complaint = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success() && !complaint.contains("panicked"), "{command:?}: {complaint}");
    }
}
