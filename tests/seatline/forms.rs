//! Pages: errors beside their fields, text that stays text, and GETs that change nothing.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Fields, Reply, Site, address};

const HOSTILE: &str = r#""'><script>alert(1)</script><img src=x>"#;

#[track_caller]
fn shows_error_beside(page: &Reply, field: &str, words: &str) {
    let input = page.input(field);
    assert_eq!(input.get("aria-invalid").as_deref(), Some("true"), "{field}");
    let help = format!("id=\"{}\"", input.get("aria-describedby").expect("a description"));
    let beside =
        page.body.split_once(&help).and_then(|(_, rest)| rest.split_once("<input")).expect("the description").0;
    assert!(beside.contains(words), "{beside}");
}

#[track_caller]
fn is_inert(html: &str) {
    assert!(html.contains("alert(1)"), "the text is missing from {html}");
    assert!(["<script>alert", "<img src=x", "\"'>"].iter().all(|markup| !html.contains(markup)), "{html}");
}

#[test]
fn every_error_is_beside_its_field_and_what_was_typed_is_kept() {
    let site = Site::start();
    let door = site.list_with("restaurant", json!({"consent_text": "Text me."}));
    let typed = [("email", "ann@"), ("name", "Ann"), ("phone", "call me"), ("party_size", "3"), ("consent", "on")];

    let page = door.public.submit("/join", &door.public.get("?utm_source=poster").filled(&typed));

    shows_error_beside(page.is_page(422), "email", "Enter an email address");
    shows_error_beside(&page, "phone", "Enter a phone number");
    assert_eq!(page.input("name").get("aria-invalid"), None);
    for (field, value) in typed[..4].iter().chain(&[("utm_source", "poster")]) {
        assert_eq!(page.input(field).get("value").as_deref(), Some(*value));
    }
    assert!(page.input("consent").has_flag("checked"));
    assert!(door.entries("").is_empty());
}

#[test]
fn a_blank_overlong_or_impossible_answer_is_explained() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 9);
    let with = |field, value: &str| gig.public.submit("/join", &[("email", "ann@example.org"), (field, value)]);

    shows_error_beside(gig.public.submit("/join", &[("email", " ")]).is_page(422), "email", "Enter your email address");
    shows_error_beside(with("name", &"a".repeat(201)).is_page(422), "name", "at most 200");
    shows_error_beside(with("party_size", "two").is_page(422), "party_size", "between 1 and");
    shows_error_beside(gig.public.submit("/link", &[("email", "ann")]).is_page(422), "email", "Enter an email");

    assert!(gig.entries("").is_empty());
}

#[test]
fn a_refusal_is_shown_on_the_form_with_the_answers_kept() {
    let site = Site::start();
    let gig = site.list("event").with(json!({"code": "booth", "title": "The booth", "capacity": 9, "max_party": 2}));

    let page = gig.public.submit("/join", &[("email", "ann@example.org"), ("party_size", "3")]);

    page.is_page(409).says("does not seat a party of 3");
    assert_eq!(page.input("email").get("value").unwrap(), "ann@example.org");
}

#[test]
fn a_damaged_campaign_link_still_lets_a_guest_join() {
    let site = Site::start();
    let launch = site.list("launch");
    let form = launch.public.get(&format!("?ref=a&ref=b&utm_source={}&source=%00%FF&utm_medium=mail", "a".repeat(300)));

    launch.public.submit("/join", &form.is_page(200).filled(&[("email", &address("ann"))])).is_page(200);

    launch.entry_of("ann").has(json!({"source": null}))["utm"].has(json!({"medium": "mail"}));
}

#[test]
fn a_groups_link_carries_the_longest_id_in_any_script() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 0);
    let carried = |letters| {
        let page = gig.public.get(&format!("?group_reservation_id={}", "%C3%A9".repeat(letters)));
        page.is_page(200).filled(&[]).into_iter().find(|(name, _)| name == "group_reservation_id").map(|(_, id)| id)
    };

    assert_eq!(carried(64), Some("é".repeat(64)));
    assert_eq!(carried(65), None);
}

#[test]
fn what_a_guest_types_stays_text_and_is_never_mailed() {
    let site = Site::start();
    let launch = site.list("launch");
    let query: String = url::form_urlencoded::byte_serialize(HOSTILE.as_bytes()).collect();

    is_inert(&launch.public.get(&format!("?ref={query}&utm_source={query}")).body);
    is_inert(&launch.public.submit("/link", &[("email", HOSTILE)]).body);
    let page = launch.public.submit("/join", &[("email", HOSTILE), ("name", HOSTILE), (HOSTILE, "1")]);
    is_inert(&page.body);
    assert_eq!(page.input("name").get("value").unwrap(), HOSTILE);

    launch.join_with("ann", json!({"name": HOSTILE, "source": HOSTILE})).has(json!({"name": HOSTILE}));
    assert!(!launch.mail("ann", "confirm").to_string().contains("alert"));
}

#[test]
fn what_staff_type_stays_text_in_pages_and_mail() {
    let site = Site::start();
    let settings = json!({"description": HOSTILE, "consent_text": HOSTILE, "spots_per_referral": 1});
    let gig = site.list_with("event", settings).with_pool("floor", 0);
    let gig = gig.with(json!({"code": HOSTILE, "title": HOSTILE, "capacity": 0}));
    gig.patch("", json!({"name": HOSTILE})).is(200);

    is_inert(&gig.public.get("").says(HOSTILE).body);
    is_inert(&gig.public.submit("/join", &[("email", "ann@example.org"), ("pools", HOSTILE)]).is_page(200).body);
    let mail = gig.mail("ann", "confirm");
    is_inert(mail.says(HOSTILE).text("html"));
    for link in ["confirm", "status", "unsubscribe"] {
        is_inert(&site.guest.get(&mail.link(link)).is_page(200).body);
    }
    let cookie = site.guest.submit("/mailbox", &[("key", &site.key)]).header("set-cookie").to_owned();
    is_inert(&site.guest.with_header("cookie", &cookie).get("/mailbox").is_page(200).body);
}

#[test]
fn no_get_changes_anything() {
    let site = Site::start();
    // The one thing that opening a page does is to start the window of an offer that had not reached its person.
    let launch = site.list_with("launch", json!({"own_notifications": true}));
    let (ann, ben) = (launch.join("ann"), launch.add("ben"));
    launch.invite(1);
    let (confirmation, offer) = (launch.mail("ann", "confirm"), launch.mail("ben", "offer").link("offer"));
    let before = launch.snapshot();
    let (public, entry) =
        (format!("/l/{}", launch.slug), format!("/api/v1/lists/{}/entries/{}", launch.slug, ben.text("id")));
    let paths = [
        (200, confirmation.link("confirm")),
        (200, confirmation.link("unsubscribe")),
        (200, format!("{}/leave", ann.status_path())),
        (200, ben.status_path()),
        (200, format!("{public}?email=cy@example.org")),
        (200, format!("{public}/link?email=ann@example.org")),
        (405, format!("{public}/join?email=cy@example.org")),
        (405, format!("{offer}/accept")),
        (200, format!("{offer}/decline")),
        (405, format!("{entry}/accept")),
    ];

    for (status, path) in paths {
        for method in [Method::HEAD, Method::GET] {
            site.staff.send(method, &path, None).is(status);
        }
    }

    assert_eq!(launch.snapshot(), before);
}

#[test]
fn a_private_page_is_not_cached_framed_indexed_or_named_to_other_sites() {
    let site = Site::start();
    let ann = site.list_with("launch", json!({"accent_color": "#b4532a"})).add("ann");

    let page = site.guest.get(&ann.status_path());

    assert_eq!([page.header("cache-control"), page.header("referrer-policy")], ["no-store", "no-referrer"]);
    assert!(page.header("content-security-policy").contains("frame-ancestors 'none'"));
    assert!(page.tags("meta").iter().any(|meta| meta.get("content").as_deref() == Some("noindex")));
    let assets = page.tags("link").iter().map(|link| site.guest.get(&link.get("href").unwrap())).collect::<Vec<_>>();
    assert!(assets.iter().all(|asset| asset.status == 200));
    assert!(assets.iter().any(|asset| asset.body.contains("#b4532a")));
}
