//! An offer's window runs from when its message is taken.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::{drained, first_failed_attempt, invite_many, site_mailing_to};
use crate::harness::{Answer, Entry, Fields, List, MailServer, Site, Twilio, eventually};

fn invited(list: &List) -> Entry {
    list.entry(list.entries("status=invited").pop().expect("an offer"))
}

/// Waits until more than a whole window has passed with the offer still open.
fn outlasts_its_window(entry: &Entry) {
    let first = entry.now().text("response_deadline").to_owned();
    eventually("the deadline to move on", || {
        (entry.now().has(json!({"status": "invited"})).text("response_deadline") != first).then_some(())
    });
}

#[test]
fn an_offer_is_held_while_mail_is_down_and_staff_see_that() {
    let mut smtp = MailServer::down();
    let site = site_mailing_to(&smtp);
    let (launch, dana) = (site.list_with("launch", json!({"offer_window": "1s"})), site.console("Dana", "manager"));
    let at = format!("/staff/lists/{}", launch.slug);
    invite_many(&site, &launch, "guest", 2);
    let guest = invited(&launch);
    first_failed_attempt(&site);

    outlasts_its_window(&guest);
    for page in [at.clone(), format!("{at}/outbox")] {
        dana.get(&page).says("No emails have gone out since").says("2 seats are held for 2 offers");
    }

    smtp.come_up();
    guest.becomes("waiting");
    assert!(guest.history().ends_with(&["reached".into(), "lapsed".into()]), "{:?}", guest.history());
    assert!(smtp.accepted(2)[0].contains("/offer/"));
    drained(&site);
    assert!(!dana.get(&at).body.contains("No emails have gone out"));
    site.passes_check();
}

#[test]
fn a_late_message_gives_a_whole_window() {
    let (mut site, smtp) = (Site::start(), MailServer::start());
    let launch = site.list_with("launch", json!({"offer_window": "1h"}));
    invite_many(&site, &launch, "guest", 1);
    launch.set(json!({"offer_window": "240h"}));
    let guest = invited(&launch);
    let stated = site.outbox("").pop().expect("an offer");

    site.restart_with(&["--smtp-url", &smtp.url()]);

    drained(&site);
    let deadline: Timestamp = guest.now().text("response_deadline").parse().unwrap();
    assert!(deadline.duration_since(Timestamp::now()) > SignedDuration::from_hours(239));
    let month = |time: Timestamp| time.strftime("%-d %B").to_string();
    let is_stated = |time| stated.text("text").contains(&month(time));
    assert!(is_stated(deadline) || is_stated(deadline - SignedDuration::from_mins(5)), "{}", stated.text("text"));
}

#[test]
fn a_mail_that_is_taken_while_the_server_stops_starts_its_window_and_is_not_sent_again() {
    let smtp = MailServer::start();
    smtp.follow(|turn| (turn.command == ".").then_some(Answer("250 ok", Duration::from_secs(2))));
    let mut site = site_mailing_to(&smtp);
    let launch = site.list("launch");
    invite_many(&site, &launch, "guest", 1);
    smtp.accepted(1);

    site.restart_with(&["--smtp-url", &smtp.url()]);

    drained(&site);
    assert!(invited(&launch).history().contains(&"reached".into()));
    assert_eq!(smtp.attempts().len(), 1);
}

#[test]
fn a_crash_between_sending_and_recording_does_not_hold_an_offer_for_ever() {
    let smtp = MailServer::start();
    smtp.follow(|turn| (turn.command == ".").then_some(Answer("250 ok", Duration::from_secs(60))));
    let mut site = site_mailing_to(&smtp);
    let launch = site.list("launch");
    invite_many(&site, &launch, "guest", 1);
    smtp.accepted(1);

    site.server.kill();
    smtp.follow(|_| None);
    // As if its lease had run out.
    site.database.execute("UPDATE messages SET due_at = 1");
    site.restart_with(&["--smtp-url", &smtp.url()]);

    drained(&site);
    assert!(invited(&launch).history().contains(&"reached".into()));
}

#[test]
fn an_offer_is_held_while_texts_are_down_or_capped() {
    for (flags, reason) in [(["--twilio-auth-token", "wrong"], "auth token"), (["--sms-daily-cap", "0"], "daily cap")] {
        let twilio = Twilio::start();
        let mut site = twilio.site(&flags);
        let launch = site.list_with("event", json!({"offer_window": "1s", "channel": "sms"})).with_pool("floor", 0);
        launch.post("/entries", json!({"phone": "+14155550123", "pools": ["floor"]})).is(201);
        launch.patch("/pools/floor", json!({"capacity": 1})).is(200);
        let guest = invited(&launch);
        eventually("a failed try", || {
            site.outbox("").into_iter().find(|text| text["kind"] == "offer" && text["failed_attempts"] != 0)
        });

        outlasts_its_window(&guest);
        let overview = site.console("Hal", "host").get(&format!("/staff/lists/{}", launch.slug));
        overview.says("No texts have gone out since").says(reason).says("1 seat is held for 1 offer");

        site.restart_with(&twilio.flags(&[]));
        eventually("the offer to reach them", || guest.history().contains(&"reached".into()).then_some(()));
    }
}
