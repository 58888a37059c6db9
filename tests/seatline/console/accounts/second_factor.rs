//! Authenticator codes, recovery codes, a site's rule, and being asked again. Passkeys need the browser suite.

use super::{NEW_PASSWORD, is_signed_in, shown, try_password};
use crate::harness::{App, Browser, Console, Reply, Site, address, eventually, path_of};

const CONFIRM: &str = "/staff/confirm";
const FACTORS: &str = "/staff/account/factors";

fn confirm(browser: &Browser, field: &str, value: &str) -> Reply {
    let csrf = browser.get(CONFIRM).input("csrf").get("value").expect("a token");
    browser.submit(CONFIRM, &[("csrf", &*csrf), (field, value)])
}

/// The address of the first button whose own ends so.
fn button(page: &Reply, ending: &str) -> String {
    page.tags("button").iter().filter_map(|it| it.get("formaction")).find(|it| it.ends_with(ending)).expect("a button")
}

fn halfway(site: &Site, name: &str) -> Browser {
    let browser = Browser::new(&site.guest);
    try_password(&browser, name, Console::PASSWORD).leads_to("/staff");
    browser.get("/staff").leads_to("/staff/confirm?next=%2Fstaff");
    browser
}

#[test]
fn each_code_signs_in_once_and_a_wrong_one_is_on_the_record() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");
    let app = App::add(&dana);

    for code in [app.code(1), app.recovery_codes[0].to_lowercase()] {
        let (first, second) = (halfway(&site, "Dana"), halfway(&site, "Dana"));
        confirm(&first, "code", &code).leads_to("/staff");
        confirm(&second, "code", &code).says("has been used already");
        assert!(is_signed_in(&first) && !is_signed_in(&second));
    }

    try_password(&Browser::new(&site.guest), "Dana", "not the password").is_page(403);
    dana.get("/staff/activity").says("Refused a second factor for").says("Refused a password for");
    dana.get(FACTORS).says("You have 9 codes left");
}

#[test]
fn guessing_codes_is_stopped_and_keeps_no_recovery_code_out() {
    let site = Site::start();
    let app = App::add(&site.console("Dana", "owner"));
    let thief = halfway(&site, "Dana");

    for ahead in 10..15 {
        confirm(&thief, "code", &app.code(ahead)).is_page(422);
    }

    confirm(&thief, "code", &app.code(1)).is_page(429);
    confirm(&halfway(&site, "Dana"), "code", &app.recovery_codes[0]).leads_to("/staff");
}

#[test]
fn no_old_session_password_or_reset_link_gets_round_a_factor() {
    let site = Site::start();
    let (dana, old) = (site.console("Dana", "owner"), Console::sign_in(&site.guest, "Dana"));
    App::add(&dana);

    assert!(!is_signed_in(&old.browser));
    confirm(&old.browser, "password", Console::PASSWORD).is_page(422);
    old.get(App::PAGE).is(303);
    let (link, by_link) =
        (site.database.run(&["staff", "reset", &address("Dana")]).succeeded(), Browser::new(&site.guest));
    by_link.submit(&path_of(link.trim()), &[("password", NEW_PASSWORD)]).leads_to("/staff");
    assert!(!is_signed_in(&by_link));

    let link = site.database.run(&["staff", "reset", &address("Dana"), "--second-factor"]).succeeded();
    assert!(!is_signed_in(&by_link));
    by_link.submit(&path_of(link.trim()), &[("password", NEW_PASSWORD)]).leads_to("/staff");
    assert!(is_signed_in(&by_link));
}

#[test]
fn a_required_factor_must_be_added_first_and_cannot_be_removed() {
    let site = Site::start();
    let (dana, eli) = (site.console("Dana", "owner"), site.console("Eli", "manager"));
    let require = || dana.submit("/staff/sign-in-rule", &[("rule", "second-factor")]);
    require().says("a second factor of your own first");
    App::add(&dana);
    require().is(303);

    let (link, invited) = (
        site.database.run(&["staff", "add", "--email", "fay@example.org", "--name", "Fay"]),
        Browser::new(&site.guest),
    );
    invited.submit(&path_of(link.succeeded().trim()), &[("password", NEW_PASSWORD)]).leads_to("/staff");
    for browser in [&eli.browser, &invited] {
        browser.get("/staff").leads_to("/staff/account/factors?next=%2Fstaff");
    }
    App::add(&eli);

    assert!(is_signed_in(&eli.browser));
    eli.submit(&button(&eli.get(FACTORS), "/remove"), &[]).says("this site requires one");
}

#[test]
fn keys_the_team_and_exports_ask_again_after_a_while_and_daily_work_does_not() {
    let site = Site::start();
    let (dana, slug) = (site.console("Dana", "owner"), site.list("restaurant").slug);
    site.database.execute("UPDATE staff_sessions SET proven_at = proven_at - 3700000");
    let export = format!("/staff/lists/{slug}/export?what=entries");

    for path in [
        "/staff/keys",
        "/staff/team",
        &format!("/staff/lists/{slug}/team"),
        &export,
        &format!("/staff/lists/{slug}/webhooks/new"),
        App::PAGE,
    ] {
        assert!(dana.get(path).header("location").starts_with(CONFIRM), "{path}");
    }
    assert!(dana.submit("/staff/keys", &[("name", "late")]).header("location").starts_with(CONFIRM));
    dana.get(&format!("/staff/lists/{slug}/stand")).is(200);

    confirm(&dana.browser, "password", "not the password").is_page(422);
    confirm(&dana.browser, "password", Console::PASSWORD).leads_to("/staff");
    dana.get("/staff/keys").is(200);
}

#[test]
fn staff_see_and_end_their_own_sessions_and_nobody_elses() {
    let site = Site::start();
    let (dana, eli) = (site.console("Dana", "owner"), site.console("Eli", "owner"));
    let tablet = Console::sign_in(&site.guest.with_header("user-agent", "Mozilla/5.0 (iPad) Safari/604.1"), "Dana");
    let ending = button(dana.get("/staff/account/sessions").says("Safari on iPad"), "/end");

    eli.submit(&ending, &[]).is(303);
    assert!(is_signed_in(&tablet.browser));
    dana.submit(&ending, &[]).is(303);
    assert!(!is_signed_in(&tablet.browser) && is_signed_in(&dana.browser));
}

#[test]
fn a_key_stops_working_when_it_expires() {
    let site = Site::start();
    let key =
        |lifetime| site.database.run(&["key", "create", "--name", lifetime, "--expires-in", lifetime]).succeeded();
    let (brief, lasting) = (key("1s"), key("90d"));
    let status = |key: &str| site.guest.bearing(key.trim()).get("/api/v1/lists").status;

    eventually("the key to expire", || (status(&brief) == 401).then_some(()));

    assert_eq!(status(&lasting), 200);
    site.console("Dana", "owner").get("/staff/keys").says("Expired").says("Until ");
}

#[test]
fn replacing_a_lost_phone_shuts_out_the_sessions_that_it_let_in() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");
    let (lost, thief) = (App::add(&dana), halfway(&site, "Dana"));
    confirm(&thief, "code", &lost.code(1)).leads_to("/staff");

    dana.submit(&button(&dana.get(FACTORS), "/remove"), &[]).is(303);
    App::add(&dana);

    assert!(!is_signed_in(&thief) && is_signed_in(&dana.browser));
}

#[test]
fn reloading_the_page_of_new_recovery_codes_keeps_them() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");
    App::add(&dana);
    let page = dana.get(FACTORS);
    std::thread::sleep(std::time::Duration::from_millis(2));
    let renew = || dana.send(&page, "/staff/account/factors/recovery", &[]);

    let codes = renew();
    renew().is(303);

    confirm(&halfway(&site, "Dana"), "code", shown(&codes).lines().next().unwrap()).leads_to("/staff");
}
