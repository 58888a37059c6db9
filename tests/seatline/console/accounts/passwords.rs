use super::{NEW_PASSWORD, is_signed_in, try_password};
use crate::harness::{Browser, Client, Console, Site, in_parallel};

const BEHIND_PROXY: &[&str] = &["--trusted-proxy", "127.0.0.1"];

fn stranger(guest: &Client, address: u8) -> Browser {
    Browser::new(&guest.with_header("x-forwarded-for", &format!("203.0.113.{address}")))
}

#[test]
fn a_wrong_password_and_an_unknown_address_get_the_same_answer() {
    let site = Site::start();
    site.console("Dana", "owner");
    let browser = Browser::new(&site.guest);

    let answers = ["dana", "nobody"].map(|name| try_password(&browser, name, "wrong").is_page(403).words());

    assert_eq!(answers[0], answers[1]);
    assert!(!is_signed_in(&browser));
    try_password(&browser, "DANA", Console::PASSWORD).leads_to("/staff");
}

#[test]
fn signing_in_leads_on_only_within_the_console() {
    let site = Site::start();
    site.console("Dana", "owner");

    for (next, destination) in [
        ("/staff/keys?a=b", "/staff/keys?a=b"),
        ("//example.org/staff/", "/staff"),
        ("/staff/..//example.org", "/staff"),
    ] {
        let form = [("email", "dana@example.org"), ("password", Console::PASSWORD), ("next", next)];
        site.guest.submit("/staff/sign-in", &form).leads_to(destination);
    }
}

#[test]
fn guesses_run_out_even_when_made_at_once_and_a_restart_gives_none_back() {
    let mut site = Site::start_with(BEHIND_PROXY);
    site.console("Dana", "owner");

    for name in ["dana", "nobody"] {
        let guest = &site.guest;
        let statuses = in_parallel(8, 8, |_| try_password(&stranger(guest, 1), name, "wrong").status);
        let count = |wanted| statuses.iter().filter(|status| **status == wanted).count();
        assert_eq!((count(403), count(429)), (5, 3));
    }
    site.restart_with(BEHIND_PROXY);

    try_password(&stranger(&site.guest, 1), "dana", Console::PASSWORD).is_page(429).says("too many");
    try_password(&stranger(&site.guest, 2), "dana", Console::PASSWORD).leads_to("/staff");
}

#[test]
fn strangers_at_many_addresses_cannot_keep_out_a_browser_that_has_signed_in_before() {
    let site = Site::start_with(BEHIND_PROXY);
    let dana = site.console("Dana", "owner");
    let eli = site.console("Eli", "viewer");
    dana.submit("/staff/sign-out", &[]).leads_to("/staff/sign-in");

    for index in 0..20 {
        try_password(&stranger(&site.guest, index), "dana", "wrong").is(403);
    }

    try_password(&stranger(&site.guest, 20), "dana", Console::PASSWORD).is(429);
    try_password(&eli.browser, "dana", Console::PASSWORD).is(429);
    try_password(&dana.browser, "dana", Console::PASSWORD).leads_to("/staff");
}

#[test]
fn one_address_cannot_try_every_account() {
    let site = Site::start_with(BEHIND_PROXY);
    let browser = stranger(&site.guest, 1);

    for index in 0..50 {
        try_password(&browser, &format!("staff{index}"), "wrong").is(403);
    }

    try_password(&browser, "another", "wrong").is(429);
}

#[test]
fn changing_a_password_needs_the_old_one_and_signs_out_other_browsers() {
    let site = Site::start();
    let (dana, elsewhere) = (site.console("Dana", "viewer"), Console::sign_in(&site.guest, "dana"));
    let change = |current, new| dana.submit("/staff/account/password", &[("current", current), ("password", new)]);

    change("wrong", NEW_PASSWORD).is_page(422).says("This is not your password");
    change(Console::PASSWORD, "too short").is_page(422).says("at least 12");
    change(Console::PASSWORD, "aaaaaaaaaaaaaaaa").is_page(422).says("repetitive");
    change(Console::PASSWORD, NEW_PASSWORD).leads_to("/staff/account");

    assert!(is_signed_in(&dana.browser) && !is_signed_in(&elsewhere.browser));
    try_password(&elsewhere.browser, "dana", NEW_PASSWORD.trim()).is(403);
    try_password(&elsewhere.browser, "dana", NEW_PASSWORD).is(303);
}

#[test]
fn signing_out_ends_one_session_or_all_of_them() {
    let site = Site::start();
    let first = site.console("Dana", "viewer");
    let [second, third] = [(); 2].map(|()| Console::sign_in(&site.guest, "dana"));
    let copy = first.browser.clone();

    first.submit("/staff/sign-out", &[]);
    assert!(!is_signed_in(&copy) && is_signed_in(&third.browser));

    second.submit("/staff/account/sign-out", &[]);
    assert!(!is_signed_in(&third.browser));
}
