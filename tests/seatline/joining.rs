//! A guest's way on to a launch list, and off it again.

use serde_json::json;

use crate::harness::{Fields, Site, address, path_of};

#[test]
fn a_guest_joins_by_the_form_and_confirms_from_the_mail() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(2);

    let form = launch.public.get("");
    let fields = form.is_page(200).filled(&[("email", " ann@example.org "), ("name", "Ann")]);
    site.guest.submit(&form.actions()[0], &fields).is_page(200).says("Check your email").says("#3");

    let ann = launch.entry_of("ann");
    ann.has(json!({"status": "unconfirmed", "position": null, "number": 3, "name": "Ann", "entered_by": "guest"}));
    let mail = launch.mail("ann", "confirm");
    assert_eq!(mail.says("#3").link("status"), ann.status_path());
    assert_eq!(mail.link("l"), format!("/l/{}?ref={}", launch.slug, ann.text("referral_code")));
    assert!(mail.text("html").contains(&mail.link("confirm")));

    let button = &site.guest.get(&mail.link("confirm")).actions()[0];
    site.guest.follow(site.guest.press(button)).is_page(200).says("You're #3");
    ann.is_waiting_at(3);
    launch.mail("ann", "waiting").says("#3");
}

#[test]
fn a_script_joins_by_json_and_reads_nothing_but_its_standing() {
    let site = Site::start();
    let (launch, script) = (site.list("launch"), site.guest.wanting_json());
    let ann = launch.join("ann");
    launch.add("ben");

    let confirmed = script.press(&launch.mail("ann", "confirm").link("confirm")).is(200);

    let link = format!("{}?ref={}", launch.get("").is(200).text("join_url"), ann.text("referral_code"));
    assert_eq!(confirmed, json!({"status": "waiting", "position": 1, "total_waiting": 2, "referral_link": link}));
    assert_eq!(script.get(&ann.status_path()).is(200), confirmed);
}

#[test]
fn the_thank_you_page_is_the_same_whatever_is_known_of_the_address() {
    let site = Site::start();
    let launch = site.list("launch");
    let first = launch.add("first");
    let thank = || launch.public.submit("/join", &[("email", address("ann"))]).is_page(200).body.clone();

    let when_new = thank();
    assert_eq!(thank(), when_new, "unconfirmed");
    // One leaves as she arrives, so that the line is as long as it was.
    launch.confirm("ann");
    first.act("cancel").is(200);
    assert_eq!(thank(), when_new, "waiting");

    let ann = launch.entry_of("ann");
    assert!(!when_new.contains(&ann.status_path()) && !when_new.contains(ann.text("referral_code")));
}

#[test]
fn a_lost_link_goes_to_the_stored_address_and_nowhere_else() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.add("ann");
    launch.join("ben");
    let action = &launch.public.get("/link").is_page(200).actions()[0];
    let ask = |email: &str| site.guest.submit(action, &[("email", email)]).is_page(200).body.clone();

    assert_eq!(ask("ANN+lost@example.org"), ask("nobody@example.org"));
    launch.public.post("/link", json!({"email": address("ben")})).is(202);

    assert_eq!(launch.mail("ann", "link").link("status"), ann.status_path());
    assert_eq!(launch.mail_kinds("ben"), ["confirm", "confirm"]);
    assert_eq!(launch.outbox("").len(), 4);
}

#[test]
fn a_guest_who_leaves_and_joins_again_goes_to_the_back() {
    let site = Site::start();
    let launch = site.list("launch");
    let (ann, ben) = (launch.add("ann"), launch.add("ben"));
    let leave = format!("{}/leave", ann.status_path());
    assert!(site.guest.get(&ann.status_path()).links().contains(&leave));
    assert_eq!(site.guest.get(&leave).actions(), [leave.as_str()]);

    for _ in 0..2 {
        site.guest.follow(site.guest.press(&leave)).is_page(200).says("no longer on the list");
    }

    let left = ann.now();
    assert!(left.has(json!({"status": "cancelled", "cancel_reason": "left"}))["cancelled_at"].is_string());
    ben.is_waiting_at(1);
    let again = launch.join("ann");
    launch.confirm("ann");
    again.is_waiting_at(2).now().has(json!({"number": 3, "person": ann["person"]}));
}

#[test]
fn the_confirm_page_shows_what_was_agreed_to_and_is_no_dead_end_after_leaving() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"consent_text": "Send me news."}));
    let ann = launch.join_with("ann", json!({"consent": true}));
    let link = launch.mail("ann", "confirm").link("confirm");

    site.guest.get(&link).says("Send me news.");

    site.guest.press(&format!("{}/leave", ann.status_path())).is(303);
    assert_eq!(site.guest.press(&link).header("location"), ann.status_path());
    ann.now().has(json!({"status": "cancelled"}));
}

#[test]
fn a_value_of_the_wrong_type_is_explained_without_the_names_of_types() {
    let site = Site::start();

    let problem = site.list("launch").post("/entries", json!({"email": "ann@example.org", "party_size": -1})).is(422);

    assert_eq!(problem["detail"], "party_size: must be a whole number that is neither negative nor too large.");
}

#[test]
fn the_form_records_source_campaign_and_consent_with_its_wording() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"consent_text": "Send me news."}));
    let form = launch.public.get("?source=podcast&utm_source=radio&utm_campaign=spring+26&consent=on&fbclid=1");
    assert!(!form.says("Send me news.").input("consent").has_flag("checked"));

    let typed = [("email", "ann@example.org"), ("consent", "on"), ("metadata[team]", "red")];
    launch.public.submit("/join", &form.filled(&typed)).is_page(200);
    launch.public.submit("/join", &form.filled(&[("email", "ben@example.org")])).is_page(200);
    launch.set(json!({"consent_text": "Other words."}));

    let ann = launch.entry_of("ann");
    ann.has(json!({"source": "podcast", "metadata": {"team": "red"}, "consent_given": true}));
    ann.has(json!({"consent_text": "Send me news.", "consent_timestamp": ann["signup_time"]}));
    ann["utm"].has(json!({"source": "radio", "campaign": "spring 26"}));
    launch.entry_of("ben").has(json!({"consent_given": false, "consent_timestamp": null, "consent_text": null}));
}

#[test]
fn a_backend_that_relays_its_own_form_leaves_the_guest_to_confirm() {
    let mut site = Site::start();
    let launch = site.list("launch");
    let metadata = json!({"plan": {"seats": 12, "tags": ["é", null, 1.5]}});

    let ann = launch.add_with("ann", json!({"confirmed": false, "metadata": metadata, "source": "site"}));
    let again = json!({"email": "ann@example.org", "confirmed": false, "metadata": metadata, "source": "site"});
    launch.post("/entries", again).is(200).has(json!({"id": ann["id"]}));
    site.restart();

    ann.now().has(json!({"status": "unconfirmed", "metadata": metadata, "source": "site", "entered_by": "key:ops"}));
    launch.confirm("ann");
    ann.is_waiting_at(1);
}

#[test]
fn an_ip_address_is_kept_as_a_hash_that_is_this_sites_own() {
    let (site, other_site) = (Site::start(), Site::start());
    let (launch, elsewhere) = (site.list("launch"), other_site.list("launch"));
    let from = |ip| json!({"client_ip": ip});

    let guest = launch.join("ann");
    let (same, different) = (launch.add_with("ben", from("127.0.0.1")), launch.add_with("cy", from("203.0.113.9")));

    assert_eq!(guest.text("ip_hash"), same.text("ip_hash"));
    assert_ne!(guest.text("ip_hash"), different.text("ip_hash"));
    assert_ne!(guest.text("ip_hash"), elsewhere.join("ann").text("ip_hash"));
    launch.add("di").has(json!({"ip_hash": null}));
}

#[test]
fn an_international_domain_is_one_address_in_every_spelling() {
    let site = Site::start();
    let launch = site.list("launch");

    for spelling in ["jörg@bücher.example", "JÖRG@BÜCHER.example", "jörg@xn--bcher-kva.example"] {
        launch.public.submit("/join", &[("email", spelling)]).is_page(200).says(spelling);
    }

    let first = launch.outbox("").remove(0);
    site.guest.press(&first.link("confirm")).is(303);

    assert_eq!(launch.entries("status=unconfirmed").len(), 0);
    launch.entries("status=waiting")[0].has(json!({"email": "jörg@bücher.example", "position": 1}));
}

#[test]
fn a_link_is_good_for_its_own_purpose_only() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.join("ann");
    let mail = launch.mail("ann", "confirm");
    let token = |purpose| mail.link(purpose).rsplit('/').next().unwrap().to_owned();
    let flipped = format!("{}{}", if token("status").starts_with('A') { 'B' } else { 'A' }, &token("status")[1..]);

    site.guest.press(&format!("/confirm/{}", token("status"))).is_page(404);
    site.guest.press(&format!("/offer/{}/accept", token("confirm"))).is_page(404);
    for wrong in [token("unsubscribe"), flipped, token("status")[1..].to_owned()] {
        site.guest.get(&format!("/status/{wrong}")).is_page(404);
        site.guest.wanting_json().press(&format!("/status/{wrong}/leave")).is_problem(404, "not_found");
    }
    ann.is("unconfirmed");
}

#[test]
fn unsubscribing_stops_news_but_not_an_invite() {
    let site = Site::start();
    let launch = site.list("launch");
    let ann = launch.join("ann");
    let page = site.guest.press(&launch.mail("ann", "confirm").link("unsubscribe"));

    launch.confirm("ann");
    launch.invite(1);

    assert_eq!(launch.mail_kinds("ann"), ["confirm", "offer"]);
    site.guest.press(&page.actions()[0]).is_page(200);
    ann.now().has(json!({"unsubscribed": false}));
}

#[test]
fn where_nothing_is_confirmed_a_double_click_leads_to_the_status_page_twice() {
    let site = Site::start();
    let door = site.list("restaurant");
    let fields = door.public.get("").filled(&[("phone", "415 555 0123"), ("party_size", "4")]);

    let clicks = [(); 2].map(|()| door.public.submit("/join", &fields));

    let [entry] = &door.entries("")[..] else { panic!("not one entry") };
    for click in clicks {
        assert_eq!(click.header("location"), path_of(entry.text("status_url")));
        site.guest.follow(click).says("#1").says("Party of 4");
    }
}

#[test]
fn links_are_made_from_the_public_url_and_never_from_the_request() {
    let site = Site::start_with(&["--public-url", "https://line.example.com"]);
    let launch = site.list("launch");

    let forged = launch.public.with_header("host", "evil.example").with_header("x-forwarded-host", "evil.example");
    let page = forged.submit("/join", &[("email", address("ann"))]);

    assert!(!page.is_page(200).body.contains("evil.example"));
    let mail = launch.mail("ann", "confirm");
    assert_eq!(mail.urls().filter(|url| url.starts_with("https://line.example.com/")).count(), mail.urls().count());
}
