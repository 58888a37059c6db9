use super::{NEW_PASSWORD, accept, is_signed_in, try_password};
use crate::harness::{Browser, MailServer, Site, eventually, path_of};

fn link_in(mail: &str) -> String {
    let mail = mail.replace("=\r\n", "");
    mail.lines().find(|line| line.starts_with("http")).expect("a link").to_owned()
}

#[test]
fn a_printed_link_works_once_and_ends_the_old_password_its_sessions_and_other_links() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");
    let [first, second] =
        [(); 2].map(|()| path_of(site.database.run(&["staff", "reset", "dana@example.org"]).succeeded().trim()));
    let browser = Browser::new(&site.guest);

    browser.get(&first).is_page(200).says("Hello, Dana");
    browser.submit(&first, &[("password", "short")]).is_page(422);
    assert!(is_signed_in(&dana.browser));
    browser.submit(&first, &[("password", NEW_PASSWORD)]).leads_to("/staff");

    assert!(is_signed_in(&browser) && !is_signed_in(&dana.browser));
    for link in [first, second] {
        site.guest.submit(&link, &[("password", "yet another password")]).is_page(404);
    }
    try_password(&dana.browser, "dana", NEW_PASSWORD).is(303);
}

#[test]
fn the_staff_commands_say_what_is_wrong() {
    let site = Site::start();
    site.console("Dana", "owner");

    site.database.run(&["staff", "reset", "eli@example.org"]).failed_saying("no account has the address");
    site.database.run(&["staff", "add", "--email", "DANA@example.org", "--name", "D"]).failed_saying("already");
}

#[test]
fn a_reset_is_mailed_only_to_an_account_and_only_a_few_times() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    site.console("Dana", "owner");
    site.console("Eli", "owner");
    let ask = |email| site.guest.submit("/staff/forgotten", &[("email", email)]).is_page(200).words();

    let answer = ask("nobody@example.org");
    (0..5).for_each(|_| assert_eq!(ask("dana@example.org"), answer));
    ask("eli@example.org");

    let (danas, elis): (Vec<_>, Vec<_>) =
        smtp.accepted(4).into_iter().partition(|mail| mail.to.to_lowercase().contains("dana"));
    assert_eq!([danas.len(), elis.len()], [3, 1]);
    accept(&site, &link_in(&danas[0].data)).get("/staff/account").says("Dana@example.org");
    assert!(site.outbox("").is_empty());
}

#[test]
fn an_invitation_waits_out_an_outage_and_its_link_is_not_in_the_database() {
    let mut smtp = MailServer::down();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let dana = site.console("Dana", "owner");

    dana.follow("/staff/team", &[("name", "Eli"), ("email", "eli@example.org"), ("role", "host")]).says("on its way");
    eventually("the failure to show", || dana.get("/staff/team").words().contains("Link not delivered").then_some(()));
    smtp.come_up();

    let link = link_in(&smtp.accepted(1)[0].data);
    let token = link.rsplit('/').next().expect("a token").as_bytes();
    for file in std::fs::read_dir(site.database.data_folder()).expect("the data folder").flatten() {
        assert!(!std::fs::read(file.path()).unwrap_or_default().windows(token.len()).any(|bytes| bytes == token));
    }
    accept(&site, &link).get("/staff/account").says("Host");
}
