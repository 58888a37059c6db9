use serde_json::json;

use super::{browser, open_term};
use crate::harness::{Reply, Site};

const CATALOG: [&str; 2] = ["/catalog?q=cs101", "/catalog/cs-a"];
const POOLS: [&str; 2] = ["/pools?q=cs101", "/pools/cs-a"];

#[track_caller]
fn is_private(reply: Reply, status: u16) {
    assert_eq!((reply.status, reply.header("cache-control")), (status, "no-store"), "{}", reply.request);
}

#[test]
fn only_the_catalog_is_public_and_it_is_the_same_for_everyone() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let browser = browser(&term, &ana);
    ana.enroll(&["cs-a"]).is(201);

    for path in CATALOG {
        let page = browser.get(path);
        assert!(page.header("cache-control").starts_with("public, max-age=") && page.cookies().is_empty());
        assert!(!page.body.contains("idempotency_key"));
        assert_eq!(page.body, term.public.get(path).body);
    }
    for path in POOLS {
        assert!(ana.get(path).header("cache-control").starts_with("public"));
        is_private(term.get(path), 200);
    }
    for path in ["/cart", "/schedule", "/schedule.ics", "/enroll/cs-a", "/leave/1"] {
        is_private(browser.get(path), 200);
        is_private(term.public.get(path), 303);
    }
    for path in ["/me", "/me/cart", "/me/schedule.ics", "/entries"] {
        is_private(ana.get(path), 200);
    }
    is_private(term.public.get("/catalog/nowhere"), 404);
}

#[test]
fn a_catalog_that_is_not_public_needs_a_sign_in_and_is_never_cached() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    term.set(json!({"public_catalog": false}));

    for (page, route) in CATALOG.into_iter().zip(POOLS) {
        is_private(term.public.get(page), 303);
        is_private(site.guest.get(&format!("/api/v1/lists/term-1{route}")), 401);
        is_private(browser(&term, &ana).get(page), 200);
        is_private(ana.get(route), 200);
    }
}

#[test]
fn a_catalog_page_is_sent_again_only_once_it_has_changed() {
    let site = Site::start();
    let term = open_term(&site);
    let first = term.public.get("/catalog/cs-a");
    let holding = term.public.with_header("if-none-match", first.header("etag"));
    assert_eq!(holding.get("/catalog/cs-a").status, 304);

    term.student("ana").enroll(&["cs-a"]).is(201);
    holding.get("/catalog/cs-a").is_page(200).says("Full");
    super::edit(&term, "cs-a", json!({"title": "Loops"}));
    holding.get("/catalog/cs-a").is_page(200).says("Loops");
}

#[test]
fn pages_are_compressed_unless_they_put_a_query_beside_what_is_private() {
    let site = Site::start();
    let term = open_term(&site);
    let browser = browser(&term, &term.student("ana")).with_header("accept-encoding", "gzip");

    for (path, encoding) in [("/catalog?q=cs", "gzip"), ("/schedule", "gzip"), ("/schedule?asked=cs-a", "")] {
        assert_eq!(browser.get(path).header("content-encoding"), encoding, "{path}");
    }
}
