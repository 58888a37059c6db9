//! Which language someone gets, and keeps.

use serde_json::json;

use crate::harness::{Browser, Client, Fields, Reply, Site, address, path_of};
use crate::imports::waitlist::import;

fn reading(client: &Client, language: &str) -> Client {
    client.with_header("accept-language", language)
}

#[track_caller]
fn language_of(page: &Reply) -> String {
    let html = &page.tags("html")[0];
    format!("{} {}", html.get("lang").expect("a language"), html.get("dir").expect("a direction"))
}

#[test]
fn a_page_is_in_the_language_that_is_named_or_else_the_browsers_or_else_the_lists() {
    let site = Site::start();
    let list = site.list_with("launch", json!({"language": "fr"}));
    let german = reading(&list.public, "de-CH, en;q=0.5");

    assert_eq!(language_of(&german.get("?lang=ar")), "ar rtl");
    assert_eq!(language_of(&german.get("?lang=tlh")), "de ltr");
    assert_eq!(language_of(&reading(&list.public, "it").get("")), "fr ltr");
    assert_eq!(language_of(&german.get("/nowhere")), "de ltr");
    list.set(json!({"languages": ["ja"]}));
    assert_eq!(language_of(&german.get("")), "fr ltr");
    assert_eq!(language_of(&german.get("/draw")), "fr ltr");
    list.patch("", json!({"settings": {"languages": ["tlh"]}})).blames("settings.languages");
    list.patch("", json!({"settings": {"language": "not a tag"}})).blames("settings.language");
}

#[test]
fn every_language_has_words_for_every_message_of_every_preset() {
    let site = Site::start();
    for preset in ["launch", "event", "restaurant", "clinic", "admissions", "term"] {
        let list = site.list(preset);
        for language in ["en-US", "ar"] {
            for template in list.all(&format!("/templates?language={language}")) {
                let wording =
                    json!({"subject": template["subject"], "heading": template["heading"], "body": template["body"]});
                list.post(&format!("/templates/{}/preview?language={language}", template.text("kind")), wording)
                    .is(200);
            }
        }
    }
}

#[test]
fn a_guest_is_written_to_in_the_language_of_their_signup_until_they_switch() {
    let site = Site::start();
    let list = site.list("launch");
    let browser = Browser::new(&reading(&site.guest, "en-US"));
    let join = format!("/l/{}/join", list.slug);

    let form = browser.get(&format!("/l/{}?lang=de", list.slug));
    assert_eq!(language_of(&browser.get(&format!("/l/{}/privacy", list.slug))), "de ltr");
    let thanks = site.guest.submit(&join, &form.filled(&[("email", "ann@example.org"), ("consent", "on")]));

    assert_eq!(language_of(&thanks), "de ltr");
    assert!(list.mail("ann", "confirm").text("html").contains(r#"<html lang="de""#));
    list.confirm("ann");
    let ann = list.entry_of("ann");
    ann.has(json!({"language": "de"}));
    form.says(ann.text("consent_text"));
    assert_eq!(language_of(&site.guest.get(&ann.status_path())), "de ltr");

    browser.submit(&format!("{}/language", ann.status_path()), &[("language", "ja")]).leads_to(&ann.status_path());
    list.invite(1);
    assert_eq!(language_of(&browser.get(&ann.status_path())), "ja ltr");
    assert!(list.mail("ann", "offer").text("html").contains(r#"<html lang="ja""#));
    browser.submit(&format!("{}/language", ann.status_path()), &[("language", "it")]).is_page(422);
}

#[test]
fn a_strangers_signup_does_not_change_someones_language() {
    let site = Site::start();
    let list = site.list("launch");
    let ann = list.add_with("ann", json!({"language": "es"}));

    reading(&list.public, "ja").post("/join", json!({"email": address("ann")})).is(202);

    ann.now().has(json!({"language": "es"}));
    assert!(list.mail("ann", "link").text("html").contains(r#"<html lang="es""#));
}

#[test]
fn a_guest_who_returns_in_another_language_is_the_same_person() {
    let site = Site::start();
    let door = site.list("restaurant");
    let visit = |language| {
        reading(&door.public, language).post("/join", json!({"phone": "+14155550123", "party_size": 2})).is(201);
        let entry = door.entry(door.entries("status=waiting").remove(0));
        entry.act("cancel").is(200);
        entry
    };

    let (first, second) = (visit("fr"), visit("de"));

    second.has(json!({"person": first["person"], "language": "de"}));
}

#[test]
fn an_american_sees_american_dates() {
    let site = Site::start();
    let gig = site.list("event").with(json!({"code": "gig", "capacity": 9, "starts_at": "2100-01-01T17:05:00Z"}));
    gig.set(json!({"ask_for": ["phone", "pools"], "channel": "sms"}));

    gig.post("/entries", json!({"phone": "+14155550123", "language": "en-US"})).is(201);

    reading(&gig.public, "en-US").get("").says("Friday, January 1, 2100 at 5:05 PM UTC");
    gig.outbox("")[0].says("Fri, Jan 1 5:05 PM UTC");
}

#[test]
fn a_program_gets_english_and_an_embedded_form_its_guests_language() {
    let site = Site::start();
    let list = site.list_with("launch", json!({"open": false}));
    let german = reading(&list.public, "de");

    let problem = german.post("/join", json!({"email": address("ann")})).is_problem(409, "not_open");

    problem.has(json!({"detail": "Orbit is not taking new entries."}));
    assert!(problem.text("message").contains("Orbit") && problem["message"] != problem["detail"]);
    assert!(german.get("/embed").body.contains(r#"lang="de""#));
}

#[test]
fn a_student_is_written_to_in_their_browsers_language_from_their_first_sign_in() {
    let site = Site::start();
    let term = site.list("term");
    let ana = term.student("ana");
    let browser = Browser::new(&reading(&site.guest, "pt-BR"));
    let language = || term.get("/people/ana").is(200)["language"].clone();

    browser.submit(&format!("/l/{}/sign-in", term.slug), &[("email", address("ana"))]).is(200);
    assert_eq!(language(), json!(null));
    browser.press(&term.mail("ana", "sign_in").urls().map(path_of).next().expect("a link")).is(303);
    assert_eq!(language(), "pt-BR");

    let cart = format!("/l/{}/cart", term.slug);
    browser.submit(&format!("/l/{}/language", term.slug), &[("language", "ar"), ("next", &cart)]).leads_to(&cart);
    term.put("/people/ana", json!({"email": address("ana"), "language": "de"})).is(200);
    ana.get("/me").is(200);
    assert_eq!(language(), "ar");
    assert!(browser.get(&cart).links().contains(&format!("/l/{}/catalog?lang=ar", term.slug)));
}

#[test]
fn a_catalog_that_a_cache_may_keep_depends_on_no_cookie_and_sets_none() {
    let site = Site::start();
    let term = site.list("term");
    let browser = reading(&term.public, "es").with_header("cookie", "seatline_language=ja");

    let (plain, named) = (browser.get("/catalog"), browser.get("/catalog?lang=de"));

    assert_eq!([language_of(&plain), language_of(&named)], ["es ltr", "de ltr"]);
    assert_eq!((plain.header("vary"), named.cookies().len()), ("accept-language, accept-encoding", 0));
}

#[test]
fn an_import_takes_languages_by_tag_or_by_name_and_leaves_other_languages_alone() {
    let site = Site::start();
    let (list, coders) = (site.list("launch"), site.list("launch"));

    import(&site, &list, "Email,Language\na@example.org,pt_br\nb@example.org,German\nc@example.org,\n", &[]);
    import(&site, &coders, "Email,Language\na@example.org,Rust\nb@example.org,Go\nc@example.org,Python\n", &[]);

    let languages =
        |list: &crate::harness::List| Vec::from_iter(list.entries("").iter().map(|it| it["language"].clone()));
    assert_eq!(json!(languages(&list)), json!(["pt-BR", "de", null]));
    assert_eq!(json!(languages(&coders)), json!([null, null, null]));
}
