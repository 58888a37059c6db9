//! What Twilio posts back: reports on texts, and guests' replies.

use serde_json::json;

use super::{ANN, by_phone, door, latest_becomes, offered};
use crate::harness::{Fields, MailServer, Twilio, path_of};

#[test]
fn only_a_request_signed_for_the_public_url_is_believed() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    offered(&site, &door, Some("ann"), ANN);
    let (url, fields) = (&twilio.taken(1).form["StatusCallback"], [("MessageStatus", "failed"), ("From", ANN)]);
    assert!(url.ends_with("#rc=3&rp=ct,5xx"), "{url}");
    let as_listening = format!("http://{}{}", site.server.address(), path_of(url));
    let for_delivered = Twilio::signature(url, &[("MessageStatus", "delivered"), ("From", ANN)]);

    for signature in ["", "x", &for_delivered, &Twilio::signature(&as_listening, &fields)] {
        assert_eq!(site.guest.with_header("x-twilio-signature", signature).submit(&path_of(url), &fields).status, 403);
    }
    assert_eq!(site.guest.submit("/sms/inbound", &[("From", ANN), ("Body", "STOP")]).status, 403);

    latest_becomes(&door, json!({"channel": "sms", "text_state": "sent"}));
    assert_eq!(site.database.count("SELECT count(*) FROM text_opt_outs"), 0);
}

#[test]
fn delivery_is_final_whatever_is_reported_afterwards() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    offered(&site, &door, Some("ann"), ANN);

    for status in ["queued", "delivered", "sent", "undelivered"] {
        Twilio::report(&site, &twilio.taken(1), status, "");
    }

    door.outbox("")[0].has(json!({"channel": "sms", "state": "sent", "text_state": "delivered"}));
    site.console("Dana", "manager").get(&format!("/staff/lists/{}/outbox", door.slug)).says("Delivered");
}

#[test]
fn an_undelivered_offer_is_mailed_once_however_often_it_is_reported() {
    let (twilio, smtp) = (Twilio::start(), MailServer::start());
    let site = twilio.site(&["--smtp-url", &smtp.url()]);
    let door = door(&site);
    let ann = offered(&site, &door, Some("ann"), ANN);
    let text = twilio.taken(1);

    Twilio::report(&site, &text, "undelivered", "30003");
    latest_becomes(&door, json!({"channel": "email", "state": "sent", "text_state": "undelivered"}));
    Twilio::report(&site, &text, "undelivered", "30003");

    door.outbox("")[0].has(json!({"state": "sent"}));
    assert!(smtp.attempts().len() == 1 && smtp.attempts()[0].contains(&text.link()));
    ann.now().has(json!({"channel": "email"}));
    assert_eq!(ann.history().iter().filter(|kind| *kind == "rerouted").count(), 1);
}

#[test]
fn an_opt_out_that_arrives_only_in_a_report_is_kept() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    by_phone(&door, ANN);

    Twilio::report(&site, &twilio.taken(1), "failed", "21610");
    door.invite(1);

    latest_becomes(&door, json!({"kind": "offer", "state": "failed", "text_state": "opted_out"}));
    assert_eq!(twilio.attempts().len(), 1);
}

#[test]
fn stop_outlasts_erasure_and_a_restart_without_the_number_being_stored_and_start_ends_it() {
    let twilio = Twilio::start();
    let mut site = twilio.site(&[]);
    let door = door(&site);
    let ann = by_phone(&door, ANN);
    let status = twilio.taken(1).link();

    Twilio::pass_on(&site, ANN, " Stop. ");
    Twilio::pass_on(&site, ANN, "Can we start later?");
    assert!(site.guest.get(&format!("{status}/download")).is(200)["person"]["opted_out_of_texts_at"].is_string());
    ann.act("erase").is(200);
    site.restart_with(&twilio.flags(&[]));
    assert_eq!(site.database.traces(["4155550123"]), [""; 0]);
    door.public.get("/privacy").says("until you text START");

    by_phone(&door, ANN);
    latest_becomes(&door, json!({"text_state": "opted_out"}));
    Twilio::pass_on(&site, ANN, "start");
    Twilio::pass_on(&site, ANN, "Please cancel my booking");
    door.invite(1);
    assert!(twilio.taken(2).link().starts_with("/offer/"));
}
