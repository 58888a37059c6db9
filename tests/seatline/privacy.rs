//! What must stay out of the logs, and who may read the mail.

use serde_json::{Value, json};

use crate::harness::{Console, Fields, MailServer, Site, eventually};

pub const CLIENT_IP: &str = "203.0.113.77";

/// Takes a guest, a student and an owner through everything that has a credential, and gives those credentials.
pub fn use_every_credential(site: &Site) -> Vec<String> {
    let launch = site.list("launch");
    let ottoline = json!({"email": "ottoline@example.org", "name": "Ottoline Quist", "phone": "+14155550177"});
    let mut relayed = ottoline.clone();
    (relayed["confirmed"], relayed["client_ip"]) = (false.into(), CLIENT_IP.into());
    launch.keyed("ottoline@example.org").post("/entries", relayed).is(201);
    launch.public.post("/join", ottoline).blames("phone");
    launch.public.get("?source=ottoline@example.org").is(200);
    launch.confirm("ottoline");
    launch.invite(1);
    let (confirmation, offer) = (launch.mail("ottoline", "confirm"), launch.mail("ottoline", "offer"));
    let paths = [confirmation.link("confirm"), offer.link("offer"), offer.link("status"), offer.link("unsubscribe")];
    for path in &paths {
        site.guest.get(path).is(200);
        site.guest.get(&format!("{path}/astray")).is(404);
    }
    let mut credentials: Vec<_> = paths.iter().filter_map(|path| Some(path.rsplit_once('/')?.1.to_owned())).collect();
    launch.keyed("redeem").post("/redeem", json!({"token": credentials[1]})).is(200);

    let door = site.list("restaurant");
    let joined = door.public.keyed("door").post("/join", json!({"phone": "+14155550177", "party_size": 2})).is(201);
    credentials.extend(joined.text("status_url").rsplit('/').next().map(str::to_owned));
    let student = site.list("term").with_pool("A", 1).student("ottoline");
    student.keyed("cart").post("/entries", json!({"pools": ["A"]})).is(201);
    site.guest.submit("/mailbox", &[("key", &site.key)]).is(303);
    credentials.extend([student.token, site.key.clone()]);
    let cookies = site.console("Dana", "owner").browser.cookies.take();
    credentials.extend(cookies.iter().filter_map(|(_, value)| Some(value.rsplit('.').next()?.to_owned())));
    credentials
}

#[test]
fn a_copy_of_the_database_holds_no_link_key_session_password_or_ip_address() {
    let site = Site::start();
    let credentials = use_every_credential(&site);

    let ends = credentials.iter().map(|credential| &credential[credential.len() - 20..]);
    let found = site.database.traces(ends.chain([Console::PASSWORD, CLIENT_IP, "ottoline@example.org"]));

    assert_eq!(found, ["ottoline@example.org"]);
}

#[test]
fn the_fullest_logs_hold_no_address_name_or_token() {
    for level in ["debug", "trace"] {
        let smtp = MailServer::start();
        smtp.answer_next("550 <ottoline@example.org>: no such user");
        let mut site = Site::start_with(&["--log-level", level, "--smtp-url", &smtp.url()]);
        site.list("launch").add("ottoline");
        eventually("the refusal", || site.outbox("state=failed").pop());

        let credentials = use_every_credential(&site);
        site.server.stop();

        let logs = site.server.logs();
        let lines: Vec<Value> = logs.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(lines.iter().any(|line| line["route"] == "/confirm/{token}" && line["status"] == 303), "{logs}");
        let written = format!("{logs}{}", site.server.stdout()).to_lowercase();
        for secret in credentials.iter().map(String::as_str).chain(["ottoline", "quist", "4155550177", CLIENT_IP]) {
            assert!(!written.contains(&secret.to_lowercase()), "{secret} is in the {level} log");
        }
    }
}

#[test]
fn the_mailbox_needs_a_key_and_warns_that_nothing_is_delivered() {
    let site = Site::spawn();
    let launch = site.list("launch");
    launch.join("ann");
    let link = launch.mail("ann", "confirm").link("confirm");
    assert!(site.server.stdout().contains("No mail is being delivered"));

    let locked = [
        site.guest.get("/mailbox"),
        site.guest.submit("/mailbox", &[("key", "slk_guess")]),
        site.guest.with_header("cookie", "seatline_mailbox=slk_guess").get("/mailbox"),
    ];
    for page in locked {
        assert!(!page.is_page(403).body.contains("ann@") && !page.body.contains(&link));
    }
    site.guest.get("/api/v1/outbox").is_problem(401, "unauthorized");

    let unlocked = site.guest.submit("/mailbox", &[("key", &site.key)]);
    let (cookie, attributes) = unlocked.header("set-cookie").split_once(';').unwrap();
    assert!(attributes.contains("HttpOnly"));
    let mailbox = site.guest.with_header("cookie", cookie).get("/mailbox");
    mailbox.is_page(200).says("Nothing is being delivered").says("ann@example.org");
    assert!(mailbox.links().iter().any(|url| url.ends_with(&link)));
}

#[test]
fn another_sites_cookie_does_not_lock_the_mailbox() {
    let site = Site::start();
    let cookies = format!("town=Zürich; seatline_mailbox={}", site.key);

    site.guest.with_header("cookie", &cookies).get("/mailbox").is_page(200).says("No mail yet");
}
