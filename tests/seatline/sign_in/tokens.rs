//! Which ID tokens are believed, from a browser's sign-in and from a portal.

use serde_json::{Value, json};

use super::{Campus, PORTAL, SESSION, changed};
use crate::harness::{CURVE_KEY, FIRST_KEY, Fields, Provider, SECOND_KEY, Site};

/// Asserts that a token made like this from good claims is refused, in these words, by both ways in.
#[track_caller]
fn refuses(campus: &Campus, words: &str, issue: impl Fn(Value) -> String) {
    let browser = campus.browser();
    campus.sign_in_with(&browser, &issue).is_page(403).says(words);
    assert_eq!(browser.cookie(SESSION), None);
    let problem = campus.exchange(&issue(campus.portal_claims())).is_problem(401, "invalid_id_token");
    assert!(problem.text("detail").contains(words), "{problem}");
}

#[test]
fn wrong_claims_are_refused() {
    let (campus, now) = (Campus::open(PORTAL), Provider::now());

    for (changes, words) in [
        (json!({"iss": "https://elsewhere.invalid"}), "is from another issuer"),
        (json!({"iss": format!("{}/", campus.provider.issuer)}), "is from another issuer"),
        (json!({"aud": "library"}), "is for another audience"),
        (json!({"aud": null}), "is for another audience"),
        (json!({"aud": ["seatline", "portal"]}), "is for another audience"),
        (json!({"azp": "library"}), "is for another audience"),
        (json!({"exp": now - 1}), "has expired"),
        (json!({"exp": null}), "has no usable `exp` claim"),
        (json!({"iat": now + 200}), "is dated in the future"),
        (json!({"nbf": now + 200}), "is dated in the future"),
        (json!({"sub": null}), "has no usable `sub` claim"),
    ] {
        refuses(&campus, words, |claims| FIRST_KEY.sign(&changed(claims, &changes)));
    }
}

#[test]
fn wrong_headers_and_signatures_are_refused() {
    let campus = Campus::open(PORTAL);

    for (header, words) in [
        (json!({"alg": "none", "kid": "first"}), "uses an algorithm other than"),
        (json!({"alg": "HS256", "kid": "first"}), "uses an algorithm other than"),
        (json!({"alg": "ES256", "kid": "first"}), "has a wrong signature"),
        (json!({"alg": "RS256", "kid": "first", "crit": ["b64"]}), "has a critical extension"),
        (json!({"alg": "RS256", "kid": "first", "typ": "at+jwt"}), "is another type of token"),
    ] {
        refuses(&campus, words, |claims| FIRST_KEY.sign_with(&header, &claims));
    }
    let as_first = json!({"alg": "RS256", "kid": "first"});
    refuses(&campus, "has a wrong signature", |claims| SECOND_KEY.sign_with(&as_first, &claims));
    refuses(&campus, "has a wrong signature", |claims| {
        let (anas, zeds) = (FIRST_KEY.sign(&claims), FIRST_KEY.sign(&changed(claims, &json!({"sub": "zed"}))));
        format!("{}.{}", anas.rsplit_once('.').unwrap().0, zeds.rsplit_once('.').unwrap().1)
    });
    refuses(&campus, "is not a signed JSON Web Token", |_| "a.b.c".into());
}

#[test]
fn a_browsers_token_must_have_its_nonce_and_be_for_this_client() {
    let campus = Campus::open(PORTAL);

    for (changes, words) in [
        (json!({"nonce": "another"}), "has the nonce of another sign-in"),
        (json!({"nonce": null}), "has the nonce of another sign-in"),
        (json!({"aud": "portal"}), "is for another audience"),
    ] {
        let reply = campus.sign_in_with(&campus.browser(), |claims| FIRST_KEY.sign(&changed(claims, &changes)));
        reply.is_page(403).says(words);
    }
}

#[test]
fn a_portal_exchanges_a_good_token_without_a_key_or_a_call_to_the_provider() {
    let provider = Provider::start();
    provider.state().keys.push(&CURVE_KEY);
    let campus = Campus::open_with(provider, &["--oidc-portal", "app", "--oidc-portal", "portal"]);
    let claims = campus.portal_claims();
    let with = |changes| FIRST_KEY.sign(&changed(claims.clone(), &changes));

    for id_token in [
        FIRST_KEY.sign(&claims),
        CURVE_KEY.sign(&claims),
        FIRST_KEY.sign_with(&json!({"alg": "PS256", "kid": "first"}), &claims),
        FIRST_KEY.sign_with(&json!({"alg": "RS256"}), &claims),
        with(json!({"aud": ["app"]})),
        with(json!({"aud": ["library", "portal"], "azp": "portal"})),
        with(json!({"iat": Provider::now() + 30, "nbf": Provider::now() + 30})),
        with(json!({"iat": Provider::now() - 540})),
    ] {
        let signed_in = campus.exchange(&id_token).is(201);
        campus.term.bearing(signed_in.text("token")).get("/me").is(200).has(json!({"id": "ana"}));
    }

    assert!(campus.provider.requests_for("/keys") <= 2, "once at the start, and once if that was still under way");
}

#[test]
fn a_portals_token_must_be_fresh_its_own_and_of_someone_on_the_roster() {
    let campus = Campus::open(PORTAL);
    let exchange = |changes| campus.exchange(&FIRST_KEY.sign(&changed(campus.portal_claims(), &changes)));

    let stale = exchange(json!({"iat": Provider::now() - 660}));
    stale.is_problem(401, "invalid_id_token").has(json!({"detail": "The ID token was issued too long ago."}));
    exchange(json!({"aud": "seatline"})).is_problem(401, "invalid_id_token");
    exchange(json!({"sub": "zed"})).is_problem(403, "not_on_roster");
}

#[test]
fn naming_a_person_still_needs_a_key() {
    let campus = Campus::open(PORTAL);
    let both = json!({"person": "ana", "id_token": FIRST_KEY.sign(&campus.portal_claims())});

    for body in [json!({"person": "ana"}), both.clone()] {
        campus.site.guest.post("/api/v1/lists/term-1/sign-in", body).is_problem(401, "unauthorized");
    }
    campus.term.post("/sign-in", both).blames("person");
    campus.term.post("/sign-in", json!({})).blames("person");

    let document = campus.site.guest.get("/api/v1/openapi.json").is(200);
    assert_eq!(document["paths"]["/api/v1/lists/{slug}/sign-in"]["post"]["security"], json!([{"bearer": []}, {}]));
}

#[test]
fn no_token_is_exchanged_until_the_operator_names_a_portal() {
    let (campus, plain) = (Campus::open(&[]), Site::start());
    plain.list("term").student("ana");
    let id_token = FIRST_KEY.sign(&campus.provider.claims("seatline", "ana"));

    for site in [&campus.site, &plain] {
        let reply = site.guest.post("/api/v1/lists/term-1/sign-in", json!({"id_token": id_token}));
        assert!(reply.is_problem(401, "unauthorized").text("detail").contains("--oidc-portal"));
    }
}
