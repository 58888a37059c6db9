//! Following a provider that changes its keys, goes down or is wrongly set up.

use std::time::Instant;

use serde_json::json;

use super::{Campus, PORTAL};
use crate::harness::{FIRST_KEY, Provider, SECOND_KEY, at_once, eventually};

#[test]
fn a_new_key_works_at_its_first_use() {
    let campus = Campus::open(PORTAL);
    campus.exchange(&FIRST_KEY.sign(&campus.portal_claims())).is(201);

    campus.provider.state().keys = vec![&SECOND_KEY];

    campus.exchange(&SECOND_KEY.sign(&campus.portal_claims())).is(201);
    campus.exchange(&FIRST_KEY.sign(&campus.portal_claims())).is_problem(401, "invalid_id_token");
}

#[test]
fn a_withdrawn_key_stops_working_though_no_new_one_is_met() {
    let provider = Provider::start();
    provider.state().caching = "public, max-age=1";
    let campus = Campus::open_with(provider, PORTAL);
    let id_token = FIRST_KEY.sign(&campus.portal_claims());
    campus.exchange(&id_token).is(201);

    // The first fetch may still be followed by one that the request above asked for.
    eventually("a fetch that nothing asked for", || (campus.provider.requests_for("/keys") > 2).then_some(()));
    campus.provider.state().keys = vec![&SECOND_KEY];

    eventually("the old key to be refused", || (campus.exchange(&id_token).status == 401).then_some(()));
}

#[test]
fn unknown_keys_cause_one_fetch_every_two_seconds_at_most() {
    let started = Instant::now();
    let campus = Campus::open(PORTAL);
    let (guest, body) = (&campus.site.guest, json!({"id_token": SECOND_KEY.sign(&campus.portal_claims())}));

    for _ in 0..2 {
        at_once(20, |_| guest.post("/api/v1/lists/term-1/sign-in", body.clone()).is_problem(401, "invalid_id_token"));
    }

    let fetches = campus.provider.requests_for("/keys") as u64;
    assert!((2..=1 + started.elapsed().as_secs() / 2).contains(&fetches), "{fetches} in {:?}", started.elapsed());
}

#[test]
fn known_keys_outlast_an_outage() {
    let campus = Campus::open(PORTAL);
    let browser = campus.browser();
    let callback = campus.callback(&browser, "ana", "");

    campus.provider.state().is_down = true;

    campus.exchange(&SECOND_KEY.sign(&campus.portal_claims())).is_problem(503, "unavailable");
    campus.exchange(&FIRST_KEY.sign(&campus.portal_claims())).is(201);
    browser.get(&callback).is_page(502).says("We can't reach your university's sign-in");
}

#[test]
fn the_server_starts_while_the_provider_is_down_and_finds_it_later() {
    let provider = Provider::start();
    provider.state().is_down = true;
    let campus = Campus::open_with(provider, &[]);

    campus.term.public.get("/sign-in/provider").is_page(502).says("Try again in a minute");
    campus.provider.state().is_down = false;

    campus.signed_in();
}

#[test]
fn a_provider_that_is_wrongly_set_up_is_not_used_and_the_log_says_why() {
    for (field, value, words) in [
        ("issuer", "https://elsewhere.invalid", "the provider's issuer is"),
        ("token_endpoint", "http://elsewhere.invalid/token", "is not https"),
        ("jwks_uri", "ISSUER/moved", "answered with 307"),
        ("jwks_uri", "nonsense", "cannot be read at `jwks_uri`"),
        ("padding", &"a".repeat(300_000), "more than 262144 bytes"),
    ] {
        let provider = Provider::start();
        provider.state().metadata[field] = value.replace("ISSUER", &provider.issuer).into();
        let campus = Campus::open_with(provider, &[]);

        campus.term.public.get("/sign-in/provider").is_page(502);

        assert!(campus.site.server.logs().contains(words), "{}", campus.site.server.logs());
        assert_eq!(campus.provider.requests_for("/keys"), 0);
    }
}
