//! What texts say, and changing it.

use reqwest::Method;
use serde_json::json;

use super::{ANN, by_phone, door};
use crate::harness::{Fields, Site, Twilio};

#[test]
fn every_default_is_one_gsm_segment_unless_it_gives_a_start() {
    let site = Site::start_with(&["--public-url", Twilio::SITE]);
    for preset in ["restaurant", "clinic", "event", "admissions"] {
        let list = site.list_with(preset, json!({"confirm": "sms"}));
        list.patch("", json!({"name": "Zoë’s on the Green"})).is(200);
        let templates = list.all("/text-templates");
        assert!(templates.len() >= 5);

        for template in templates {
            let path = format!("/text-templates/{}/preview", template.text("kind"));
            let preview = list.post(&path, json!({"body": template["body"]})).is(200);
            let most =
                if template.text("body").contains("starts_at") && matches!(preset, "clinic" | "event") { 2 } else { 1 };
            assert!(preview["encoding"] == "GSM-7" && preview["segments"].as_u64().unwrap() <= most, "{preview}");
        }
    }
}

#[test]
fn a_lists_own_words_are_sent_with_the_link_and_are_as_long_as_their_preview() {
    let site = Site::start();
    let door = door(&site);
    let words = json!({"body": "Ciao from {{ list }} — “grazie”!"});
    let preview = door.post("/text-templates/waiting/preview", words.clone()).is(200);

    door.put("/text-templates/waiting", words).is(200).has(json!({"customised": true}));
    by_phone(&door, ANN);

    let text = door.outbox("").remove(0);
    text.says("Ciao from Orbit - \"grazie\"!\nhttp").says("\nSTOP to opt out");
    assert_eq!(preview["characters"], text.text("text").len());
    door.send(Method::DELETE, "/text-templates/waiting", None).is(200).has(json!({"customised": false}));
    door.outbox("")[0].says("in line");
}

#[test]
fn words_that_would_do_harm_are_refused() {
    let site = Site::start();
    let (door, clinic) = (door(&site), site.list("clinic"));
    let put = |list: &crate::harness::List, body: &str| list.put("/text-templates/offer", json!({"body": body}));

    for body in
        ["Reply cancel to decline", "Text us the word Quit", "Not coming? END", "{{ name }}", " ", &"x".repeat(321)]
    {
        put(&door, body).blames("body");
    }
    put(&clinic, "{{ booking }}").blames("body");
    put(&door, "{{ booking }}, until the end of service. You can cancel here:").is(200);
    door.get("/text-templates/sign_in").is(404);
}

#[test]
fn staff_choose_countries_preview_a_text_and_send_a_test_under_the_same_rules() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let door = door(&site);
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/texts", door.slug));
    let editor = format!("{at}/offer");
    let test = |to| dana.submit(&editor, &[("body", "Ready 🙂"), ("intent", "test"), ("to", to)]);

    test("+44 7400 123456").is_page(409).says("sends no texts to the number");
    dana.submit(&at, &[("channel", "sms"), ("sms_countries", "US, Narnia")]).is_page(422).says("two-letter code");
    dana.follow(&at, &[("channel", "email"), ("region", "gb"), ("sms_countries", "gb, ie")]).says("/sms/inbound");
    door.get("").is(200)["settings"].has(json!({"channel": "email", "region": "GB", "sms_countries": ["GB", "IE"]}));

    test("07400 123456").says("A test is on its way").says("in 2 segments").says("holds only 70");
    assert_eq!(twilio.taken(1).to(), "+447400123456");
    door.get("/text-templates/offer").is(200).has(json!({"customised": false}));
    dana.follow(&editor, &[("body", "Ready!")]).says("Reset to the default");
    dana.follow(&format!("{editor}/reset"), &[]).says("your table is ready");
}
