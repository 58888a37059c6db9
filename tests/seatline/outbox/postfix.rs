//! Against Debian's postfix, on loopback.

use serde_json::json;

use super::{drained, first_failed_attempt, invite_many, site_with_backlog};
use crate::harness::{Authority, Database, Fields, Postfix, Site, eventually};

#[test]
#[ignore = "needs postfix, and root"]
fn postfix_delivers_around_recipients_that_it_defers_or_does_not_know() {
    let postfix = Postfix::start(&[]);
    let mut site = Site::start();
    let launch = site.list("launch");
    (0..40).for_each(|index| drop(launch.join(&format!("far{index}@elsewhere.example"))));
    launch.join("unknown");
    invite_many(&site, &launch, "guest", 30);

    site.restart_with(&["--smtp-url", &postfix.url()]);

    assert_eq!(postfix.delivered(30).len(), 30);
    let failed = eventually("a failure", || site.outbox("state=failed").pop());
    assert!(failed.has(json!({"to": "unknown@example.org"})).text("last_error").contains("5.1.1"));
    let deferred =
        eventually("the rest to be recorded", || Some(site.outbox("state=pending")).filter(|it| it.len() == 40));
    assert!(deferred.iter().all(|mail| mail.text("last_error").contains("454")));
}

#[test]
#[ignore = "needs postfix, and root"]
fn postfixs_limits_on_rate_and_connections_are_found() {
    let limits = ["smtpd_client_message_rate_limit = 30", "smtpd_client_connection_count_limit = 3"];
    let postfix = Postfix::start(&[&limits[..], &["anvil_rate_time_unit = 2s"]].concat());

    let (site, _) = site_with_backlog(120, &["--smtp-url", &postfix.url()]);

    assert!(drained(&site).iter().all(|mail| mail["state"] == "sent"));
    assert_eq!(postfix.delivered(120).len(), 120);
    assert!(postfix.log().contains("rate limit exceeded"));
}

#[test]
#[ignore = "needs postfix, and root"]
fn mail_waits_while_postfix_refuses_the_sender() {
    let postfix =
        Postfix::start(&["smtpd_sender_restrictions = check_sender_access inline:{ barred@example.com=REJECT }"]);
    let url = postfix.url();
    let (mut site, _) = site_with_backlog(10, &["--smtp-url", &url, "--mail-from", "barred@example.com"]);
    assert!(first_failed_attempt(&site).text("last_error").contains("Sender address rejected"));

    site.restart_with(&["--smtp-url", &url]);

    assert_eq!(postfix.delivered(10).len(), 10);
}

#[test]
#[ignore = "needs postfix, and root"]
fn postfix_takes_mail_over_starttls() {
    let authority = Authority::new();
    let [key, certificate] = authority.certify_localhost();
    let files = format!("smtpd_tls_chain_files = {}, {}", key.display(), certificate.display());
    let postfix = Postfix::start(&[&files, "smtpd_tls_security_level = encrypt"]);
    let mut database = Database::new();
    database.environment.push(("SSL_CERT_FILE", authority.root_file()));
    let url = postfix.url().replace("127.0.0.1", "localhost") + "?tls=required";

    let site = Site::start_on(database, &["--smtp-url", &url]);
    site.list("launch").join("guest1");

    assert!(postfix.delivered(1)[0].contains("with ESMTPS"));
}
