//! Getting a text to Twilio, whatever it answers, and what happens when that fails.

use serde_json::json;

use super::{ANN, by_phone, door, drain, latest_becomes, offered};
use crate::harness::{Database, Fields, MailServer, Site, Twilio, eventually};
use crate::metrics::Metrics;

#[test]
fn an_offer_is_texted_for_as_long_as_it_lasts_and_its_link_works() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);

    let ann = offered(&site, &door, Some("ann"), "(415) 555-0123");

    let text = twilio.taken(1);
    assert_eq!([text.to(), &text.form["From"]], [ANN, Twilio::FROM]);
    assert!(text.body().starts_with("Orbit: your table is ready. Please come in by ") && text.body().len() <= 160);
    assert!((540..=600).contains(&text.form["ValidityPeriod"].parse::<u32>().unwrap()));
    latest_becomes(&door, json!({"channel": "sms", "state": "sent", "text_state": "sent", "to": ANN}));
    site.guest.press(&format!("{}/accept", text.link()));
    ann.now().has(json!({"status": "joined", "channel": "sms", "phone": ANN}));
}

#[test]
fn a_messaging_service_stands_in_for_the_sender_and_validity_stays_within_twilios_range() {
    let twilio = Twilio::start();
    let site = twilio.site(&["--twilio-messaging-service-sid", "MG1"]);
    let door = door(&site);
    door.set(json!({"offer_window": "48h"}));

    offered(&site, &door, None, ANN);

    let form = twilio.taken(1).form;
    assert_eq!((&*form["MessagingServiceSid"], form.get("From"), &*form["ValidityPeriod"]), ("MG1", None, "36000"));
}

#[test]
fn code_21610_is_one_attempt_and_suppresses_the_number_while_email_still_goes_and_staff_see_it() {
    let (twilio, smtp) = (Twilio::start(), MailServer::start());
    let site = twilio.site(&["--smtp-url", &smtp.url()]);
    let (door, other) = (door(&site), door(&site));
    twilio.refuse_next(400, 21_610);

    let ann = offered(&site, &door, Some("ann"), ANN);

    assert_eq!(smtp.accepted(1)[0].to, "ann@example.org");
    latest_becomes(&door, json!({"channel": "email", "state": "sent", "text_state": "opted_out"}));
    ann.now().has(json!({"channel": "email"}));
    assert_eq!(door.get("/report?by=channel").is(200).list("groups")[0]["key"], "email");
    offered(&site, &other, Some("ann"), "415 555 0123");
    smtp.accepted(2);
    assert_eq!(twilio.attempts().len(), 1);

    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}", door.slug));
    dana.get(&format!("{at}/entries/1")).says("Opted out of texts on");
    dana.get(&format!("{at}/outbox?to=415-555-0123")).says("In place of a text. This number has opted out");
    assert_eq!(Metrics::of(&site).find(r#"seatline_texts_total{state="opted_out"}"#), Some(2.0));
    assert!(!site.server.logs().contains("5550123"));
    site.passes_check();
}

#[test]
fn a_rate_limit_and_an_outage_are_waited_out_and_only_the_text_that_went_is_counted() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    twilio.refuse_next(429, 20_429);
    twilio.refuse_next(503, 20_503);

    offered(&site, &door, Some("ann"), ANN);

    latest_becomes(&door, json!({"channel": "sms", "state": "sent", "failed_attempts": 2}));
    assert!(twilio.attempts().iter().all(|attempt| attempt.link() == twilio.taken(1).link()));
    assert_eq!(Metrics::of(&site).find("seatline_texts_today"), Some(1.0));
}

#[test]
fn mail_takes_over_from_a_provider_that_keeps_failing() {
    let twilio = Twilio::start();
    let site = twilio.site(&["--twilio-auth-token", "a-wrong-token"]);
    let door = door(&site);

    offered(&site, &door, Some("ann"), ANN);

    let mail = latest_becomes(&door, json!({"channel": "email", "text_state": "failed"}));
    assert!(mail.text("last_error").contains("auth token"));
    assert_eq!(twilio.attempts().len(), 4);
}

#[test]
fn a_text_that_is_no_longer_true_is_dropped() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    (0..5).for_each(|_| twilio.refuse_next(503, 20_503));
    let ann = offered(&site, &door, None, ANN);
    eventually("a first try", || twilio.attempts().pop());

    site.guest.press(&format!("{}/leave", ann.status_path())).is(303);

    latest_becomes(&door, json!({"kind": "offer", "state": "dropped"}));
    assert!(twilio.attempts().iter().all(|attempt| !attempt.was_taken));
}

#[test]
fn an_offer_that_reaches_nobody_stands_is_shown_to_staff_and_can_be_retried() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let (door, hal) = (door(&site), site.console("Hal", "host"));
    let at = format!("/staff/lists/{}", door.slug);
    // A party that a host calls has been told.
    door.set(json!({"host_stand": false}));
    twilio.refuse_next(400, 21_614);

    let ann = offered(&site, &door, None, ANN);

    let failed = latest_becomes(&door, json!({"state": "failed", "text_state": "bad_number", "failed_attempts": 1}));
    assert_eq!(failed["last_error"], "This is not a number that can be texted (Twilio error 21614)");
    ann.now().has(json!({"status": "invited", "channel": null}));
    hal.get(&at).says("Offers that reached nobody").says(ANN);
    hal.get(&format!("{at}/entries/1")).says("No message has told them of this offer");

    site.staff.post(&format!("/api/v1/outbox/{}/retry", failed.text("id")), json!({})).is(200);
    latest_becomes(&door, json!({"state": "sent"}));
    ann.now().has(json!({"channel": "sms", "reach": "sent"}));
    assert!(!hal.get(&at).body.contains("reached nobody"));
}

#[test]
fn an_offer_whose_mail_is_refused_has_no_channel() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let door = door(&site);
    smtp.answer_next("550 5.1.1 Unknown");

    let ann = offered(&site, &door, Some("ann"), ANN);

    latest_becomes(&door, json!({"channel": "email", "state": "failed"}));
    assert_eq!(ann.history().last().map(String::as_str), Some("unreached"));
}

#[test]
fn texts_wait_in_the_mailbox_until_there_is_a_provider() {
    let (mut site, twilio) = (Site::start(), Twilio::start());
    let door = door(&site);
    by_phone(&door, "415 555 0123");
    let waiting = site.outbox("to=%2B14155550123").pop().expect("a text");
    waiting.says("Orbit: you're #1 in line.").has(json!({"channel": "sms", "state": "pending", "subject": null}));
    let mailbox = site.guest.with_header("cookie", &format!("seatline_mailbox={}", site.key)).get("/mailbox");
    mailbox.says("Text: In line").says(ANN);

    site.restart_with(&twilio.flags(&[]));

    assert_eq!(twilio.taken(1).link(), waiting.link("status"));
}

#[test]
fn with_mail_and_no_provider_nobody_waits_for_a_text() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let door = door(&site);

    assert_eq!(offered(&site, &door, Some("ann"), ANN)["channel"], "email");
    let ben = offered(&site, &door, None, "415 555 0124");

    drain(&door);
    latest_becomes(&door, json!({"state": "dropped", "text_state": "no_provider"})).says("your table is ready");
    ben.now().has(json!({"channel": null}));
    site.list("clinic").public.post("/join", json!({"phone": ANN})).blames("email");
}

#[test]
fn flags_that_cannot_work_are_refused_at_the_start() {
    let (database, twilio) = (Database::new(), Twilio::start());
    let refused = |flags: &[&str], why| drop(database.run(&[&["serve"], flags].concat()).failed_saying(why));

    refused(&twilio.flags(&[])[..4], "texts need all of");
    refused(&twilio.flags(&["--twilio-from", "Acme", "--twilio-messaging-service-sid", "MG1"]), "not both");
    refused(&[&["--twilio-base-url", "ftp://127.0.0.1"], &twilio.flags(&[])[2..]].concat(), "must be https");
}

#[test]
fn a_text_waits_while_the_fault_is_the_accounts() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    twilio.refuse_next(400, 21_606);
    twilio.refuse_next(400, 21_611);

    offered(&site, &door, None, ANN);

    latest_becomes(&door, json!({"channel": "sms", "state": "sent", "failed_attempts": 2}));
}
