use serde_json::{Value, json};

use super::is_signed_in;
use crate::harness::{Browser, FIRST_KEY, Provider, Reply, Site};

fn office() -> (Site, Provider) {
    let provider = Provider::start();
    let site = Site::start_with(&["--oidc-issuer", &provider.issuer, "--oidc-client-id", "seatline"]);
    site.console("Dana", "owner");
    (site, provider)
}

fn sign_in(browser: &Browser, provider: &Provider, more: &Value) -> Reply {
    let departure = browser.get("/staff/sign-in/provider?next=/staff/keys");
    assert_eq!(Provider::query(departure.header("location"))["scope"], "openid email");
    browser.get(&provider.visit(departure.header("location"), "u1", |mut claims| {
        claims.as_object_mut().expect("an object").extend(more.as_object().cloned().expect("an object"));
        FIRST_KEY.sign(&claims)
    }))
}

#[test]
fn a_verified_address_signs_in_to_its_account() {
    let (site, provider) = office();
    let claims = json!({"sub": "u1", "email": "dana@example.org", "email_verified": true});
    provider.state().userinfo = claims.clone();

    for in_token in [claims, json!({})] {
        let browser = Browser::new(&site.guest);
        sign_in(&browser, &provider, &in_token).leads_to("/staff/keys");
        browser.get("/staff/activity").says("Signed in with single sign-on");
    }
}

#[test]
fn an_address_that_is_not_verified_or_has_no_account_does_not() {
    let (site, provider) = office();
    provider.state().userinfo = json!({"sub": "u1", "email": "dana@example.org"});

    for claims in [
        json!({"email": "dana@example.org", "email_verified": false}),
        json!({"email": "dana@example.org"}),
        json!({"email": "eli@example.org", "email_verified": true}),
    ] {
        let browser = Browser::new(&site.guest);
        sign_in(&browser, &provider, &claims).is_page(403);
        assert!(!is_signed_in(&browser));
    }
}
