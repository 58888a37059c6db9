//! Addresses that take no mail, as each provider tells of them.

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::hmac;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{ECDSA_P256_SHA256_ASN1_SIGNING, EcdsaKeyPair, KeyPair};
use data_encoding::{BASE64, HEXLOWER};
use reqwest::Method;
use serde_json::{Value, json};

use super::{entry_page, page_of};
use crate::harness::{Answer, Client, Entry, Fields, MailServer, Site, Sns, address, eventually};

const PASSWORD: &str = "plum-kettle-orbit-sash";

fn with_password(site: &Site, password: &str) -> Client {
    site.guest.with_header("authorization", &format!("Basic {}", BASE64.encode(format!("any:{password}").as_bytes())))
}

/// Ann's address is dead, Ben has complained, and Cy's mailbox was only full.
fn three(site: &Site) -> [Entry; 3] {
    let launch = site.list("launch");
    ["ann", "ben", "cy"].map(|name| launch.add(name))
}

#[track_caller]
fn are_marked(entries: &[Entry; 3], expected: [(bool, bool); 3]) {
    for (entry, (bounced, unsubscribed)) in entries.iter().zip(expected) {
        entry.now().has(json!({"status": "waiting", "bounced": bounced, "unsubscribed": unsubscribed}));
    }
}

const UNTOUCHED: [(bool, bool); 3] = [(false, false); 3];
const HEARD: [(bool, bool); 3] = [(true, false), (false, true), (false, false)];

#[test]
fn an_address_refused_with_550_is_marked_skipped_and_shown_and_correcting_it_restores_the_place() {
    let smtp = MailServer::start();
    smtp.follow(|turn| {
        (turn.command == "RCPT" && turn.to == "ann@example.org").then(|| Answer::now("550 5.1.1 No such user"))
    });
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let launch = site.list("launch");
    let [ann, ben, _] = ["ann", "ben", "cy"].map(|name| launch.add(name));
    eventually("the address to be marked", || (ann.now()["bounced"] == true).then_some(()));

    launch.invite(1);
    ben.is("invited");
    let dana = site.console("Dana", "manager");
    dana.get("/staff").says("1 guest whose mail comes back");
    dana.get(&page_of(&launch, "")).says("Addresses that take no mail").says("ann@example.org");
    dana.get(&entry_page(&launch, &ann, "")).says("Correct the address");
    site.guest.get(&ann.status_path()).says("came back undelivered");

    ann.api.patch("", json!({"email": address("anne")})).is(200).has(json!({"bounced": false, "position": 1}));
    launch.invite(1);
    ann.is("invited");
    assert_eq!(smtp.commands().iter().filter(|command| command.contains("<ann@")).count(), 1);
}

#[test]
fn postmark_and_delivery_reports_need_the_password_and_staff_can_lift_the_mark() {
    let site = Site::start_with(&["--bounce-password", PASSWORD]);
    let entries = three(&site);
    let events = [("HardBounce", "ANN"), ("SpamComplaint", "ben"), ("SoftBounce", "cy")];
    let events = events.map(|(kind, name)| json!({"RecordType": "Bounce", "Type": kind, "Email": address(name)}));
    for stranger in [site.guest.clone(), with_password(&site, "wrong")] {
        stranger.post("/bounces/postmark", events[0].clone()).is_problem(403, "forbidden");
    }
    are_marked(&entries, UNTOUCHED);

    let provider = with_password(&site, PASSWORD);
    [&events, &events]
        .into_iter()
        .flatten()
        .for_each(|event| drop(provider.post("/bounces/postmark", event.clone()).is(200)));
    are_marked(&entries, HEARD);
    assert_eq!(entries[0].history().iter().filter(|kind| *kind == "bounced").count(), 1);

    entries[0].act("unsuppress").is(200).has(json!({"bounced": false}));
    let failure = |name: &str, status| {
        format!("Final-Recipient: rfc822; {}\r\nAction: failed\r\nStatus: {status}\r\n", address(name))
    };
    let report = format!(
        "Content-Type: multipart/report; report-type=delivery-status; boundary=b\r\n\r\n--b\r\n\r\nSorry.\r\n--b\r\n\
         Content-Type: message/delivery-status\r\n\r\nReporting-MTA: dns; mx.example.org\r\n\r\n{}\r\n{}--b--\r\n",
        failure("ann", "5.1.1"),
        failure("cy", "5.2.2")
    );
    provider.send(Method::POST, "/bounces/report", Some(("message/rfc822", report))).is(200);
    are_marked(&entries, HEARD);
}

#[test]
fn mailguns_events_must_be_signed_and_recent() {
    let site = Site::start_with(&["--mailgun-signing-key", "the-key"]);
    let entries = three(&site);
    let send = |key: &str, age: i64, event: &Value| {
        let timestamp = (jiff::Timestamp::now().as_second() - age).to_string();
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes()), format!("{timestamp}abc").as_bytes());
        let signature = json!({"timestamp": timestamp, "token": "abc", "signature": HEXLOWER.encode(tag.as_ref())});
        site.guest.post("/bounces/mailgun", json!({"signature": signature, "event-data": event})).status
    };
    let events = [
        json!({"event": "failed", "severity": "permanent", "reason": "bounce", "recipient": address("ann")}),
        json!({"event": "complained", "recipient": address("ben")}),
        json!({"event": "failed", "severity": "temporary", "recipient": address("cy")}),
    ];
    assert_eq!([send("another", 0, &events[0]), send("the-key", 86_400, &events[0])], [403; 2]);
    are_marked(&entries, UNTOUCHED);

    assert_eq!(events.map(|event| send("the-key", 0, &event)), [200; 3]);

    are_marked(&entries, HEARD);
}

#[test]
fn sendgrids_events_must_be_signed() {
    let pair = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_ASN1_SIGNING).unwrap();
    let site = Site::start_with(&[
        "--sendgrid-verification-key",
        &BASE64.encode(pair.public_key().as_der().unwrap().as_ref()),
    ]);
    let entries = three(&site);
    let events = json!([
        {"event": "bounce", "type": "bounce", "email": address("ann")},
        {"event": "spamreport", "email": address("ben")},
        {"event": "bounce", "type": "blocked", "email": address("cy")},
    ]);
    let signature = pair.sign(&SystemRandom::new(), format!("1700000000{events}").as_bytes()).unwrap();
    let signed = site.guest.with_header("x-twilio-email-event-webhook-signature", &BASE64.encode(signature.as_ref()));
    let send =
        |at| signed.with_header("x-twilio-email-event-webhook-timestamp", at).post("/bounces/sendgrid", events.clone());
    send("1700000001").is(403);
    are_marked(&entries, UNTOUCHED);

    send("1700000000").is(200);

    are_marked(&entries, HEARD);
}

#[test]
fn ses_confirms_its_subscription_and_takes_only_what_its_topic_signed() {
    let sns = Sns::start();
    let site = Site::start_with(&["--ses-topic", Sns::TOPIC, "--sns-base-url", &sns.origin]);
    let entries = three(&site);
    let send =
        |body: Value| site.guest.send(Method::POST, "/bounces/ses", Some(("text/plain", body.to_string()))).status;
    let bounce = |kind, name| {
        let recipients = json!([{"emailAddress": address(name)}]);
        json!({"notificationType": "Bounce", "bounce": {"bounceType": kind, "bouncedRecipients": recipients}})
    };
    let complaint =
        json!({"eventType": "Complaint", "complaint": {"complainedRecipients": [{"emailAddress": address("ben")}]}});
    assert!(send(sns.confirmation()) == 200 && sns.is_confirmed());
    let (mut altered, mut elsewhere) = (sns.notification(&bounce("Permanent", "cy")), sns.notification(&complaint));
    altered["Message"] = bounce("Permanent", "ann").to_string().into();
    let other = Sns::start();
    elsewhere["SigningCertURL"] = format!("{}/signing.pem", other.origin).into();
    assert_eq!([altered, elsewhere, other.notification(&complaint)].map(send), [403; 3]);
    are_marked(&entries, UNTOUCHED);

    let messages = [bounce("Permanent", "ann"), complaint, bounce("Transient", "cy")];
    assert_eq!(messages.map(|message| send(sns.notification(&message))), [200; 3]);

    are_marked(&entries, HEARD);
}

#[test]
fn a_student_with_no_entry_whose_address_is_dead_is_shown_to_staff_who_can_lift_the_mark() {
    let site = Site::start_with(&["--bounce-password", PASSWORD]);
    let term = site.list("term");
    term.student("ann");
    let bounce = json!({"RecordType": "Bounce", "Type": "HardBounce", "Email": address("ann")});
    with_password(&site, PASSWORD).post("/bounces/postmark", bounce).is(200);
    let (dana, student) = (site.console("Dana", "manager"), page_of(&term, "/students/1"));

    term.get("/people/ann").is(200).has(json!({"bounced": true}));
    assert!(dana.get(&page_of(&term, "")).says("Addresses that take no mail").links().contains(&student));
    dana.get(&student).says("cannot sign in by an emailed link").says("Correct the address");
    dana.follow(&format!("{student}/unsuppress"), &[]);

    term.get("/people/ann").is(200).has(json!({"bounced": false}));
}
