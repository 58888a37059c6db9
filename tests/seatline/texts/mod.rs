//! Texts, against a stand-in for Twilio on loopback.

mod bill;
mod callbacks;
mod guests;
mod sending;
mod words;

use serde_json::{Value, json};

use crate::harness::{Entry, List, Mail, Site, address, eventually};

const ANN: &str = "+14155550123";

fn door(site: &Site) -> List {
    site.list("restaurant").with_pool("tables", 50)
}

fn by_phone(list: &List, phone: &str) -> Entry {
    list.entry(list.post("/entries", json!({"phone": phone})).is(201))
}

/// Brings someone in without a word, and then makes them an offer, so that a test has one text to follow.
fn offered(site: &Site, list: &List, name: Option<&str>, phone: &str) -> Entry {
    let email = name.map(address).unwrap_or_default();
    crate::imports::waitlist::import(site, list, &format!("Email,Phone\n{email},{phone}\n"), &[]);
    list.invite(1);
    list.entry(list.entries("status=invited").pop().expect("an offer"))
}

/// The list's latest message, once it has every one of these fields.
#[track_caller]
fn latest_becomes(list: &List, fields: Value) -> Mail {
    let is_so =
        |message: &Mail| fields.as_object().expect("fields").iter().all(|(name, value)| message[name] == *value);
    eventually(&format!("a message with {fields}"), || list.outbox("").pop().filter(is_so))
}

fn drain(list: &List) {
    let is_out = || list.outbox("state=pending").iter().all(|message| message["channel"] != "sms");
    eventually("the texts to go out", || is_out().then_some(()));
}
