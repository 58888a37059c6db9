use serde_json::{Value, json};

use super::{NEW_PASSWORD, is_signed_in, try_password};
use crate::harness::{App, Browser, Console, FIRST_KEY, Provider, Reply, Site, path_of};

fn office() -> (Site, Provider) {
    let provider = Provider::start();
    let site = Site::start_with(&["--oidc-issuer", &provider.issuer, "--oidc-client-id", "seatline"]);
    site.console("Dana", "owner");
    (site, provider)
}

fn sign_in(browser: &Browser, provider: &Provider, more: &Value) -> Reply {
    follow("/staff/sign-in/provider?next=/staff/keys", browser, provider, more)
}

fn follow(link: &str, browser: &Browser, provider: &Provider, more: &Value) -> Reply {
    let departure = browser.get(link);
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

fn as_dana(site: &Site, provider: &Provider) -> Browser {
    let browser = Browser::new(&site.guest);
    follow("/staff/sign-in/provider?afresh=true", &browser, provider, &dana()).leads_to("/staff");
    browser
}

fn dana() -> Value {
    json!({"email": "Dana@Example.org", "email_verified": true})
}

#[test]
fn a_provider_that_was_not_made_to_ask_is_no_recent_proof() {
    let (site, provider) = office();
    let browser = Browser::new(&site.guest);
    sign_in(&browser, &provider, &dana()).leads_to("/staff/keys");

    let asked = browser.get(browser.get("/staff/keys").header("location"));
    let link = asked.links().into_iter().find(|link| link.contains("afresh")).unwrap();
    follow(&link, &browser, &provider, &dana()).leads_to("/staff/keys");

    browser.get("/staff/keys").is(200);
}

#[test]
fn the_provider_is_no_way_round_an_accounts_second_factor() {
    let (site, provider) = office();
    App::add(&Console::sign_in(&site.guest, "Dana"));

    assert!(!is_signed_in(&as_dana(&site, &provider)));
}

#[test]
fn required_single_sign_on_ends_every_other_way_in() {
    let (site, provider) = office();
    let (old, rule) = (Console::sign_in(&site.guest, "Dana"), [("rule", "single-sign-on")]);
    old.submit("/staff/sign-in-rule", &rule).says("sign in with single sign-on first");
    let dana = Console::new(as_dana(&site, &provider));

    dana.submit("/staff/sign-in-rule", &rule).is(303);

    let browser = Browser::new(&site.guest);
    try_password(&browser, "Dana", Console::PASSWORD).is_page(403).says("requires single sign-on");
    browser.submit("/staff/forgotten", &[("email", "dana@example.org")]).is_page(403);
    for command in
        [&["staff", "reset", "dana@example.org"][..], &["staff", "add", "--email", "e@example.org", "--name", "E"]]
    {
        let link = site.database.run(command).succeeded();
        browser.submit(&path_of(link.trim()), &[("password", NEW_PASSWORD)]).is_page(403);
    }
    dana.submit("/staff/account/password", &[("current", Console::PASSWORD), ("password", NEW_PASSWORD)]).is_page(422);
    assert!(!is_signed_in(&browser) && !is_signed_in(&old.browser) && is_signed_in(&dana.browser));

    site.database.run(&["staff", "require", "nothing"]).succeeded();
    assert!(!is_signed_in(&old.browser));
    Console::sign_in(&site.guest, "Dana");
}
