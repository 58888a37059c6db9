use super::is_signed_in;
use crate::harness::{Browser, Console, Database, Server, Site, eventually, in_parallel, path_of};

fn printed_link(site: &Site) -> Option<String> {
    site.server.stdout().split_whitespace().find(|word| word.contains("/staff/setup/")).map(path_of)
}

fn form(email: &str) -> [(&str, &str); 3] {
    [("name", "Dana"), ("email", email), ("password", Console::PASSWORD)]
}

#[test]
fn the_printed_link_makes_one_owner_however_many_follow_it() {
    let mut site = Site::spawn();
    let link = eventually("the link", || printed_link(&site));
    site.guest.get("/").says("printed a link");
    site.guest.get("/staff/sign-in").says("printed a link");
    site.guest.get(&link).is_page(200);

    let guest = &site.guest;
    let statuses = in_parallel(4, 4, |index| guest.submit(&link, &form(&format!("dana{index}@example.org"))).status);

    assert_eq!(statuses.iter().filter(|status| **status == 303).count(), 1, "{statuses:?}");
    let winner = statuses.iter().position(|status| *status == 303).expect("a winner");
    Console::sign_in(guest, &format!("dana{winner}")).get("/staff/team").is_page(200);
    site.guest.get(&link).is_page(404);
    assert!(!site.guest.get("/").words().contains("printed a link"));
    site.restart();
    eventually("the last line", || site.server.stdout().contains("No mail").then_some(()));
    assert_eq!(printed_link(&site), None);
}

#[test]
fn another_sites_link_makes_no_account() {
    let (site, other) = (Site::spawn(), Site::spawn());

    site.guest.submit(&eventually("the link", || printed_link(&other)), &form("dana@example.org")).is_page(404);
}

#[test]
fn a_demo_lets_anyone_in_as_its_owner() {
    let database = Database::on_sqlite();
    let demo = Server::demo(&database);
    let browser = Browser::new(&demo.client());
    assert!(browser.get("/").actions().contains(&"/staff/demo".to_owned()));

    browser.press("/staff/demo").leads_to("/staff");

    assert!(is_signed_in(&browser));
    browser.get("/staff/keys").is_page(200);
}
