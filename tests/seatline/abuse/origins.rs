use reqwest::Method;
use serde_json::json;

use super::join;
use crate::harness::Site;

const SHARED_WITH: &str = "access-control-allow-origin";
const HOST: &str = "https://orbit.example";

#[test]
fn a_list_that_names_no_origin_takes_any_post_and_shares_no_answer() {
    let site = Site::start();

    let reply = join(&site.list("launch").public.with_header("origin", HOST), "ana");

    assert_eq!((reply.status, reply.header(SHARED_WITH)), (202, ""));
}

#[test]
fn a_named_origin_can_read_every_answer() {
    let site = Site::start();
    let host = site.list_with("launch", json!({"allowed_origins": [HOST]})).public.with_header("origin", HOST);

    for (status, reply) in [
        (200, host.get("/embed")),
        (204, host.send(Method::OPTIONS, "/join", None)),
        (202, join(&host, "ana")),
        (422, join(&host, "@")),
        (400, host.send(Method::POST, "/join", Some(("application/json", "{".into())))),
    ] {
        assert_eq!((reply.status, reply.header(SHARED_WITH)), (status, HOST));
    }
}

#[test]
fn once_any_is_named_a_browser_may_post_only_from_those_and_from_the_lists_own_page() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"allowed_origins": [HOST]}));
    let from = |origin: &str| launch.public.with_header("origin", origin);

    for origin in ["https://orbit.example.evil.example", "http://orbit.example", "https://orbit.example:8443", "null"] {
        let reply = join(&from(origin), "ana");
        reply.is_problem(403, "origin_not_allowed");
        assert_eq!([reply.header(SHARED_WITH), from(origin).get("/embed").header(SHARED_WITH)], ["", ""]);
    }
    join(&launch.public.with_header("sec-fetch-site", "same-site"), "ana").is(403);
    assert!(launch.entries("").is_empty());

    join(&launch.public, "ana").is(202);
    join(&from("null").with_header("sec-fetch-site", "same-origin"), "ben").is(202);
    join(&from(&format!("http://{}", site.server.address())), "cy").is(202);
    assert_eq!(launch.public.get("").header("referrer-policy"), "strict-origin");
}

#[test]
fn an_origin_that_no_browser_would_send_is_refused() {
    let site = Site::start();
    let launch = site.list("launch");

    for origin in
        ["*", "null", "https://*.example.com", "example.com", "https://example.com/", "https://a.example\r\nx: y"]
    {
        launch.patch("", json!({"settings": {"allowed_origins": [origin]}})).blames("settings.allowed_origins");
    }
}
