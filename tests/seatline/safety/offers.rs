//! Nobody loses a place over an offer that did not reach them.

use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use super::statuses;
use crate::harness::{Entry, Fields, List, MailServer, Site, eventually};

const WINDOW: Duration = Duration::from_millis(300);

/// Six wait for one seat, which is offered to the first.
fn six_for_one_seat(site: &Site) -> (List, Entry) {
    let gig = site.list_with("event", json!({"offer_window": "300ms", "reminder": false})).with_pool("floor", 0);
    let [first, ..] = ["ana", "ben", "cy", "dee", "eli", "fay"].map(|name| gig.add(name));
    gig.post("/pools/floor/release", json!({"count": 1})).is(200);
    (gig, first)
}

#[track_caller]
fn stays_held(gig: &List) {
    sleep(4 * WINDOW);
    assert_eq!(statuses(&gig.entries("")), ["invited", "waiting", "waiting", "waiting", "waiting", "waiting"]);
    gig.pool("floor").has(json!({"held": 1}));
}

#[test]
fn with_no_mail_server_a_seat_is_held_until_its_guest_opens_their_page() {
    let site = Site::start();
    let (gig, ana) = six_for_one_seat(&site);
    stays_held(&gig);
    site.guest.wanting_json().get(&ana.status_path()).is(200);
    ana.now().has(json!({"reach": "pending"}));

    site.guest.get(&ana.status_path()).is_page(200).says("held for you until");

    ana.becomes("expired").has(json!({"reach": "told"}));
    gig.entries("")[1].has(json!({"status": "invited", "reach": "pending"}));
    site.passes_check();
}

#[test]
fn while_the_mail_server_is_down_a_seat_is_held_and_then_the_line_moves_again() {
    let mut smtp = MailServer::down();
    let site = Site::start_with(&["--mail-from", "line@example.com", "--smtp-url", &smtp.url()]);
    let (gig, ana) = six_for_one_seat(&site);
    stays_held(&gig);

    smtp.come_up();

    ana.becomes("expired").has(json!({"reach": "sent"}));
    eventually("the next to be offered it", || (gig.entries("")[1]["status"] != "waiting").then_some(()));
}

#[test]
fn a_held_offer_outlasts_a_restart_and_can_be_accepted() {
    let mut site = Site::start();
    let (gig, _) = six_for_one_seat(&site);
    let link = gig.mail("ana", "offer").link("offer");
    site.server.stop();
    sleep(2 * WINDOW);
    site.restart();

    site.guest.press(&format!("{link}/accept")).is_page(200).says("Your place is confirmed");
}

#[test]
fn staff_who_have_told_someone_themselves_start_the_window() {
    let site = Site::start();
    let (gig, ana) = six_for_one_seat(&site);
    let (rae, page) = (site.console("Rae", "host"), format!("/staff/lists/{}/entries/1", gig.slug));
    rae.get(&page).says("I have told them");

    ana.act("reach").is(200).has(json!({"reach": "told"}));

    ana.becomes("expired");
    ana.act("reach").is_refused("offer_expired");
}

#[test]
fn an_operator_who_tells_guests_through_their_own_system_says_so() {
    let site = Site::start();
    let gig =
        site.list_with("event", json!({"offer_window": "300ms", "own_notifications": true})).with_pool("floor", 0);
    let ana = gig.add("ana");

    gig.post("/pools/floor/release", json!({"count": 1})).is(200);

    ana.becomes("expired");
}
