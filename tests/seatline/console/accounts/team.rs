use super::{accept, is_signed_in, shown, try_password};
use crate::harness::{Console, Reply, Site, address, at_once, path_of};

const FIRST: &str = "/staff/lists/launch-1/team";
const SECOND: &str = "/staff/lists/launch-2/team";

fn add(by: &Console, team: &str, name: &str, role: &str) -> Reply {
    by.submit(team, &[("name", name), ("email", &address(name)), ("role", role)])
}

/// Dana owns the site, and is account 1. Eli owns both of its lists, and is account 2.
fn office() -> (Site, Console, Console) {
    let site = Site::start();
    let _lists = [site.list("launch"), site.list("launch")];
    let dana = site.console("Dana", "owner");
    let eli = accept(&site, shown(&add(&dana, FIRST, "Eli", "owner")));
    add(&dana, SECOND, "Eli", "owner").leads_to(SECOND);
    (site, dana, eli)
}

#[test]
fn a_change_of_role_holds_at_once_and_removal_ends_the_session() {
    let (_site, dana, eli) = office();

    dana.submit(&format!("{FIRST}/2"), &[("role", "viewer")]).leads_to(FIRST);
    eli.get(FIRST).is(403);
    dana.submit(&format!("{FIRST}/2/remove"), &[]).leads_to(FIRST);
    eli.get(FIRST).is(404);
    eli.get(SECOND).is(200);
    dana.submit("/staff/team/2/remove", &[]).leads_to("/staff/team");

    assert!(!is_signed_in(&eli.browser));
    try_password(&eli.browser, "eli", Console::PASSWORD).is(403);
    dana.get("/staff/activity").says("Set their password from a link").says("Removed Eli (Eli@example.org)");
}

#[test]
fn the_last_owner_stays() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");

    dana.submit("/staff/team/1", &[("role", "manager")]).is_page(422).says("last owner");
    dana.submit("/staff/team/1/remove", &[]).is_page(422).says("last owner");

    let both = [dana, site.console("Eli", "owner")].map(|owner| (owner.browser.client(), owner.csrf));
    let mut statuses = at_once(2, |index| {
        let (client, csrf) = &both[index];
        client.submit(&format!("/staff/team/{}", index + 1), &[("role", "viewer"), ("csrf", csrf)]).status
    });
    statuses.sort();
    assert_eq!(statuses, [303, 422]);
}

#[test]
fn a_lists_owner_gets_no_link_to_an_account_that_was_there_before() {
    let (_site, dana, eli) = office();
    eli.submit(&format!("{FIRST}/1/link"), &[]).is(404);

    add(&eli, FIRST, "Dana", "viewer").leads_to(FIRST);

    assert!(!eli.submit(&format!("{FIRST}/1/link"), &[]).is_page(422).body.contains("/staff/password/"));
    eli.submit(&format!("{FIRST}/1/remove"), &[]).leads_to(FIRST);
    dana.get("/staff/team").is(200);
}

#[test]
fn an_account_whose_link_a_lists_owner_saw_loses_its_password_before_it_gains_more() {
    let (site, dana, eli) = office();
    let as_fay = accept(&site, shown(&add(&eli, FIRST, "Fay", "viewer")));
    let spare = path_of(shown(&eli.submit(&format!("{FIRST}/3/link"), &[])));
    add(&eli, SECOND, "Fay", "viewer").is_page(422).says("only an owner of the whole site");

    let promoted = dana.submit("/staff/team/3", &[("role", "owner")]);

    assert!(!is_signed_in(&as_fay.browser));
    try_password(&as_fay.browser, "fay", Console::PASSWORD).is(403);
    site.guest.get(&spare).is(404);
    eli.submit(&format!("{FIRST}/3/link"), &[]).is(422);
    accept(&site, shown(&promoted)).get("/staff/team").is(200);
}

#[test]
fn a_hostile_name_stays_text() {
    let (_site, dana, eli) = office();

    eli.follow("/staff/account", &[("name", "<img src=x>'; --")]);

    for path in ["/staff/team", "/staff/team/2", FIRST, "/staff/activity"] {
        assert!(!dana.get(path).says("<img src=x>'; --").body.contains("<img"));
    }
}
