//! What real relays do: quotas, throttles, slow answers and limits on connections.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use serde_json::json;

use super::{drained, first_failed_attempt, invite_many, site_mailing_to, site_with_backlog};
use crate::harness::{Answer, Fields, MailServer, Site, eventually};

fn mail_waits_for_the_quota(command: &'static str, refusal: &'static str) {
    let (smtp, mut left) = (MailServer::start(), 20);
    smtp.follow(move |turn| {
        left -= i32::from(turn.command == command);
        (turn.command == command && left < 0).then_some(Answer::now(refusal))
    });
    let (site, _) = site_with_backlog(100, &["--smtp-url", &smtp.url()]);

    eventually("several refusals", || {
        site.outbox("").iter().filter(|mail| mail["failed_attempts"] != 0).nth(5).map(drop)
    });
    assert!(site.outbox("state=failed").is_empty());
    smtp.follow(|_| None);

    assert!(drained(&site).iter().all(|mail| mail["state"] == "sent"));
    assert_eq!(smtp.accepted(100).len(), 100);
}

#[test]
fn mail_waits_for_exchange_onlines_quota() {
    mail_waits_for_the_quota(".", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException");
}

#[test]
fn mail_waits_for_gmails_quota() {
    mail_waits_for_the_quota("RCPT", "550 5.4.5 Daily user sending limit exceeded");
}

fn no_mail_is_lost_to_a_block(command: &'static str, count: usize) {
    let smtp = MailServer::start();
    smtp.follow(move |turn| (turn.command == command).then_some(Answer::now("550 5.7.1 Blocked")));
    let (site, _) = site_with_backlog(count, &["--smtp-url", &smtp.url()]);

    eventually("a mail to be refused twice", || {
        site.outbox("").iter().find(|mail| mail["failed_attempts"].as_u64() > Some(1)).map(drop)
    });
    smtp.follow(|_| None);

    assert!(drained(&site).iter().all(|mail| mail["state"] == "sent"));
}

#[test]
fn no_mail_is_lost_while_a_relay_refuses_all_in_unknown_words() {
    no_mail_is_lost_to_a_block(".", 10);
    no_mail_is_lost_to_a_block(".", 1);
    no_mail_is_lost_to_a_block("RCPT", 4);
}

#[test]
fn a_mail_that_is_refused_in_unknown_words_while_others_are_taken_fails() {
    let smtp = MailServer::start();
    smtp.follow(|turn| (turn.command == "." && turn.to.contains("ana@")).then_some(Answer::now("554 5.7.0 Nein")));
    let site = site_mailing_to(&smtp);
    let launch = site.list("launch");
    launch.add("ana");
    first_failed_attempt(&site).has(json!({"state": "pending"}));

    launch.add("ben");

    let states: Vec<_> = drained(&site).iter().map(|mail| mail.text("state").to_owned()).collect();
    assert_eq!(BTreeSet::from_iter(states), BTreeSet::from(["failed".into(), "sent".into()]));
}

/// How near the rate comes to the limit is tested beside the pacing itself, on a clock of its own.
#[test]
fn a_relay_that_allows_14_a_second_gets_everything_with_few_refusals() {
    let (smtp, mut taken) = (MailServer::start(), VecDeque::<Instant>::new());
    smtp.follow(move |turn| {
        taken.retain(|at| at.elapsed() < Duration::from_secs(1));
        if turn.command == "." && taken.len() >= 14 {
            return Some(Answer::now("454 Throttling failure: Maximum sending rate exceeded."));
        }
        taken.extend((turn.command == ".").then(Instant::now));
        None
    });

    let (site, _) = site_with_backlog(150, &["--smtp-url", &smtp.url()]);

    smtp.accepted(150);
    assert!(drained(&site).iter().all(|mail| mail["state"] == "sent"));
    assert!(smtp.attempts().len() < 200, "{} tries", smtp.attempts().len());
}

#[test]
fn recipients_that_are_always_refused_hold_up_no_other_whatever_the_words() {
    for refusal in ["454 4.7.1 Relay access denied", "421 4.7.0 Not now", "554 5.2.0 No", "450 4.7.1 Rate limit"] {
        let (mut site, smtp) = (Site::start(), MailServer::start());
        smtp.follow(move |turn| (turn.command == "RCPT" && turn.to.starts_with("bad")).then_some(Answer::now(refusal)));
        let launch = site.list("launch");
        invite_many(&site, &launch, "bad", 40);
        invite_many(&site, &launch, "good", 10);

        site.restart_with(&["--smtp-url", &smtp.url()]);

        assert!(smtp.accepted(10).iter().all(|mail| mail.to.starts_with("good")), "{refusal}");
        assert!(site.outbox("state=failed").is_empty(), "{refusal}");
    }
}

/// The wait is longer than a lease, too.
#[test]
fn a_mail_that_is_acknowledged_slowly_is_sent_once_and_holds_up_no_other() {
    let smtp = MailServer::start();
    let slowly = || Answer("250 ok", Duration::from_secs(33));
    smtp.follow(move |turn| (turn.command == "." && turn.to.starts_with("ann")).then(slowly));
    let site = site_mailing_to(&smtp);
    let launch = site.list("launch");
    launch.join("ann");
    smtp.accepted(1);

    launch.join("ben");

    let first_sent = eventually("a mail to be sent", || site.outbox("state=sent").into_iter().next());
    first_sent.has(json!({"to": "ben@example.org"}));
    assert!(drained(&site).iter().all(|mail| mail["failed_attempts"] == 0));
    assert_eq!(smtp.attempts().len(), 2);
}

#[test]
fn no_more_connections_are_open_than_were_asked_for() {
    let smtp = MailServer::start();
    smtp.follow(|turn| match turn.command {
        "RCPT" if turn.to.contains("7@") => Some(Answer::now("550 5.1.1 Unknown")),
        "." => Some(Answer("250 ok", Duration::from_millis(30))),
        _ => None,
    });

    let (site, _) = site_with_backlog(100, &["--smtp-url", &smtp.url(), "--mail-connections", "3"]);

    drained(&site);
    assert_eq!((smtp.accepted(90).len(), smtp.most_open_at_once()), (90, 3));
}

#[test]
fn a_relay_that_allows_few_connections_or_few_mails_on_each_costs_no_attempt() {
    let (smtp, mut mails) = (MailServer::start(), 0);
    smtp.follow(move |turn| match turn.command {
        "OPEN" if turn.open > 2 => Some(Answer::now("421 4.7.0 Too many connections")),
        "." => {
            mails += 1;
            // The second line is read as the answer to the next command, like that of a server that has hung up.
            Some(Answer(
                if mails % 10 == 0 { "250 ok\r\n421 4.4.2 Goodbye" } else { "250 ok" },
                Duration::from_millis(20),
            ))
        }
        _ => None,
    });

    let (site, _) = site_with_backlog(60, &["--smtp-url", &smtp.url()]);

    assert!(drained(&site).iter().all(|mail| mail["state"] == "sent" && mail["failed_attempts"] == 0));
}

#[test]
fn a_password_goes_in_clear_only_to_loopback() {
    let was_told_password = |host: &str, query: &str, offers: &'static str| {
        let smtp = MailServer::start();
        smtp.follow(move |turn| match turn.command {
            "EHLO" => Some(Answer::now(offers)),
            "STAR" => Some(Answer::now("454 4.7.0 TLS is not available")),
            "AUTH" => Some(Answer::now("235 ok")),
            _ => None,
        });
        let url = smtp.url().replace("127.0.0.1", &format!("user:secret@{host}")) + query;
        let site = Site::start_with(&["--smtp-url", &url]);
        site.list("launch").join("ann");
        eventually("a try", || {
            site.outbox("").into_iter().find(|mail| mail["state"] == "sent" || mail["failed_attempts"] != 0)
        });
        let commands: BTreeSet<_> = smtp.commands().iter().map(|command| command[..4].to_owned()).collect();
        assert!(commands.contains("EHLO"));
        commands.contains("AUTH")
    };
    let (with_tls, without) = ("250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN", "250-hello\r\n250 AUTH PLAIN");

    // The resolver takes `127.1` for loopback, but Seatline sees only some host's name.
    assert!(!was_told_password("127.1", "", with_tls));
    assert!(!was_told_password("127.1", "", without));
    assert!(!was_told_password("127.1", "?tls=opportunistic", without));
    assert!(was_told_password("127.0.0.1", "", without));
}

#[test]
fn a_refused_sender_fails_no_mail() {
    let smtp = MailServer::start();
    smtp.follow(|turn| (turn.command == "MAIL").then_some(Answer::now("553 5.7.1 Not yours to send from")));
    let site = site_mailing_to(&smtp);
    site.list("launch").join("ann");

    assert!(first_failed_attempt(&site).has(json!({"state": "pending"})).text("last_error").contains("553"));

    smtp.follow(|_| None);
    smtp.accepted(1);
}

#[test]
fn a_password_link_waits_for_the_quota_too() {
    let smtp = MailServer::start();
    smtp.answer_next("550 5.4.5 Daily user sending limit exceeded");
    let site = site_mailing_to(&smtp);

    site.console("Olga", "owner")
        .follow("/staff/team", &[("name", "Hal"), ("email", "hal@example.org"), ("role", "host")]);

    assert_eq!(smtp.accepted(1)[0].to, "hal@example.org");
}
