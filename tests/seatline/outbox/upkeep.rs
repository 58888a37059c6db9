//! Messages that cannot be written out, and messages that are long over.

use serde_json::json;

use super::{drained, first_failed_attempt, site_mailing_to};
use crate::harness::{Fields, MailServer, Site, eventually};

#[test]
fn a_message_that_panics_costs_only_itself_an_attempt() {
    let (mut site, smtp) = (Site::start(), MailServer::start());
    let launch = site.list("launch");
    ["ann", "ben"].into_iter().for_each(|name| drop(launch.add(name)));
    site.database.execute("UPDATE messages SET kind = 'pool_cancelled', occasion = 99 WHERE entry_id = 1");

    site.restart_with(&["--smtp-url", &smtp.url()]);

    assert_eq!(smtp.accepted(1)[0].to, "ben@example.org");
    assert!(first_failed_attempt(&site).has(json!({"state": "pending"})).text("last_error").contains("A fault"));
    launch.add("cy");
    smtp.accepted(2);
}

#[test]
fn messages_are_deleted_a_month_after_they_ended_and_their_ids_are_not_used_again() {
    let smtp = MailServer::start();
    smtp.answer_next("550 5.1.1 Unknown");
    let mut site = site_mailing_to(&smtp);
    let launch = site.list("launch");
    ["ann", "ben", "cy", "di", "ed"].into_iter().for_each(|name| drop(launch.add(name)));
    let last_id: u64 = drained(&site)[4].text("id").parse().unwrap();
    site.server.stop();
    site.database.execute(
        "UPDATE messages SET created_at = 1, finished_at = finished_at - 2678400000 WHERE entry_id <> 3;
         UPDATE messages SET created_at = 1, state = 'sent' WHERE entry_id = 3;
         UPDATE messages SET state = 'pending', finished_at = NULL WHERE entry_id = 4",
    );

    site.restart();

    let left = eventually("pruning", || Some(site.outbox("")).filter(|left| left.len() < 4));
    assert_eq!(left.iter().map(|mail| &mail.text("to")[..2]).collect::<Vec<_>>(), ["cy", "di"]);
    launch.add("flo");
    assert!(site.outbox("")[2].text("id").parse::<u64>().unwrap() > last_id);
    site.passes_check();
}
