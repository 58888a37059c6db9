//! Staying signed in, and ceasing to be.

use serde_json::json;

use super::{Campus, SESSION, is_signed_in};
use crate::harness::{FIRST_KEY, Provider};

#[test]
fn cookies_are_closed_to_scripts_and_with_https_to_plain_connections() {
    for (flags, prefix, secure) in
        [(&[][..], "", ""), (&["--public-url", "https://enroll.invalid"], "__Host-", "; Secure")]
    {
        let campus = Campus::open(flags);
        let browser = campus.browser();

        let departure = browser.get("/l/term-1/sign-in/provider");
        let callback = campus.provider.visit(departure.header("location"), "ana", |claims| FIRST_KEY.sign(&claims));
        let arrival = browser.get(&callback);

        let attempt = departure.cookies()[0];
        assert!(attempt.starts_with(&format!("{prefix}seatline_attempt_")), "{attempt}");
        assert!(attempt.ends_with(&format!("; Path=/; Max-Age=900; HttpOnly; SameSite=Lax{secure}")), "{attempt}");
        let token = browser.cookie(SESSION).unwrap();
        let session = format!("{SESSION}={token}; Path=/l/term-1; Max-Age=604800; HttpOnly; SameSite=Lax{secure}");
        assert!(arrival.cookies().contains(&session.as_str()), "{:?}", arrival.cookies());
        assert_eq!(arrival.header("cache-control"), "no-store");
    }
}

#[test]
fn a_sign_in_survives_a_restart_during_an_outage() {
    let mut campus = Campus::open(&[]);
    let browser = campus.signed_in();

    campus.provider.state().is_down = true;
    campus.restart();

    assert!(is_signed_in(&browser, &campus.term));
    browser.press("/l/term-1/sign-out").is_page(200).says("You're signed out on this device.");
}

#[test]
fn a_private_page_sends_a_stranger_to_sign_in_and_refuses_a_script() {
    let campus = Campus::open(&[]);
    let (stranger, path) = (&campus.site.guest, "/l/term-1/schedule?a=1");

    for visitor in [stranger, &stranger.with_header("cookie", "seatline_session=sls_mistaken")] {
        visitor.get(path).leads_to("/l/term-1/sign-in?next=%2Fl%2Fterm-1%2Fschedule%3Fa%3D1");
        visitor.wanting_json().get(path).is_problem(401, "unauthorized");
    }
    campus.signed_in().get(path).is(200);
}

#[test]
fn a_cookie_is_good_for_its_own_list_only() {
    let campus = Campus::open(&[]);
    let other = campus.site.list("term");
    other.student("ana");

    let browser = campus.signed_in();

    assert!(is_signed_in(&browser, &campus.term) && !is_signed_in(&browser, &other));
}

#[test]
fn signing_out_leaves_one_browser_and_offers_to_leave_the_provider() {
    let campus = Campus::open(&[]);
    let (library, phone) = (campus.signed_in(), campus.signed_in());

    let page = library.press("/l/term-1/sign-out");

    assert!(page.is_page(200).links()[0].starts_with(&format!("{}/leave?client_id=seatline", campus.provider.issuer)));
    assert!(page.cookies()[0].contains("; Path=/l/term-1;"));
    assert!(!is_signed_in(&library, &campus.term) && is_signed_in(&phone, &campus.term));
}

#[test]
fn a_provider_with_no_sign_out_page_is_not_offered() {
    let provider = Provider::start();
    provider.state().metadata["end_session_endpoint"].take();
    let campus = Campus::open_with(provider, &[]);

    assert_eq!(campus.signed_in().press("/l/term-1/sign-out").links(), ["/l/term-1/sign-in"]);
}

#[test]
fn signing_out_everywhere_ends_every_sign_in_of_that_student_alone() {
    let campus = Campus::open(&[]);
    let (library, phone, ben) = (campus.signed_in(), campus.signed_in(), campus.term.student("ben"));
    let api = campus.term.bearing(&phone.cookie(SESSION).unwrap());
    let everywhere = || library.submit("/l/term-1/sign-out", &[("everywhere", "1")]);

    everywhere().is_page(200).says("You're signed out on every device.");

    assert!(!is_signed_in(&phone, &campus.term));
    api.get("/me").is_problem(401, "unauthorized");
    ben.get("/me").is(200);
    everywhere().is_page(200).says("To sign out of the others, sign in first.");
    assert!(is_signed_in(&campus.signed_in(), &campus.term));
}

#[test]
fn staff_revoke_a_sign_in_for_good() {
    let mut campus = Campus::open(&[]);
    let browser = campus.signed_in();

    campus.term.post("/people/ana/revoke", json!({})).is(200);

    assert!(!is_signed_in(&browser, &campus.term));
    campus.restart();
    assert!(!is_signed_in(&browser, &campus.term));
}

#[test]
fn a_form_from_another_subdomain_signs_nobody_out() {
    let campus = Campus::open(&[]);
    let browser = campus.signed_in();
    let from = |site| browser.client().with_header("sec-fetch-site", site);

    for site in ["same-site", "cross-site"] {
        let page = from(site).submit("/l/term-1/sign-out", &[("everywhere", "1")]);
        assert!(page.is_page(403).says("sent from another site").cookies().is_empty());
        from(site).get("/l/term-1/sign-in").leads_to("/l/term-1/schedule");
    }
    from("same-origin").press("/l/term-1/sign-out").is_page(200);
}
