use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Fields, List, MailServer, Site};

fn words(subject: &str, body: &str) -> Value {
    json!({"subject": subject, "heading": "Hello", "body": body})
}

fn set_body(list: &List, kind: &str, body: &str) {
    list.put(&format!("/templates/{kind}"), words("From {{ list }}", body)).is(200);
}

#[test]
fn a_lists_own_words_go_out_with_the_link_and_the_footer_until_they_are_reset() {
    let site = Site::start();
    let (list, other) = (site.list("launch"), site.list("launch"));
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/templates/waiting", list.slug));
    let body = "Dear {{ name or 'friend' }},\r\n\r\n<i>Soon</i><!--";

    dana.follow(&at, &[("subject", "No. {{ position }} at {{ list | upper }}"), ("heading", "Hi"), ("body", body)]);
    list.add_with("ann", json!({"name": "<b>{{ list }}</b>"}));
    other.add("ann");

    let mail = list.mail("ann", "waiting");
    mail.says("Dear <b>{{ list }}</b>,\n\n<i>Soon</i>").has(json!({"subject": "No. 1 at ORBIT"}));
    let html = mail.text("html");
    assert!(html.contains(&mail.link("status")) && html.contains(&mail.link("unsubscribe")));
    assert!(!["<b>", "<i>", "<!--"].iter().any(|markup| html.contains(markup)));
    other.mail("ann", "waiting").says("Your place is confirmed.");
    dana.follow(&format!("{at}/reset"), &[]);
    list.mail("ann", "waiting").says("Your place is confirmed.");
}

#[test]
fn a_faulty_template_is_refused_with_its_line() {
    let site = Site::start();
    let list = site.list("launch");
    let faults = [
        ("Hi\n{% if false %}\n{{ nmae }}{% endif %}", "Line 3: `nmae` is not a variable"),
        ("Hi\n{{ deadline }}", "Line 2: `deadline` is not a variable"),
        ("Hi\n{{ list", "Line 2: a tag is not closed"),
        ("Hi\n\n{% endif %}", "Line 3: "),
        ("{{ list | safe }}", "Line 1: `safe` is not one of the filters"),
        ("{% set list = list ~ list %}", "Line 1: `set` is not one of"),
        ("{{ '}}' * 9 }}", "Line 1: `*` cannot be used"),
        (&"{{ list }}".repeat(101), "more than 100 tags"),
        ("{# nothing #}", "must not come out empty"),
    ];
    for (body, fault) in faults {
        let reply = list.put("/templates/waiting", words("Hi", body));
        reply.blames("body");
        assert!(reply.json().text("detail").contains(fault), "{}", reply.body);
    }
    list.put("/templates/waiting", words("Hi {{ name }}", "Hi")).blames("subject");
    list.put("/templates/waiting", words("Hi\r\nBcc: eve@example.org", "Hi")).blames("subject");
    list.put("/templates/confirm", words("Hi", "{{ name }}")).blames("body");

    let form = [("subject", "Kept"), ("heading", "Hi"), ("body", "Hi\r\n{{ nmae }}")];
    let page = site.console("Dana", "manager").submit(&format!("/staff/lists/{}/templates/waiting", list.slug), &form);
    assert_eq!(page.is_page(422).says("Line 2:").input("subject").get("value").as_deref(), Some("Kept"));
    assert!(list.all("/templates").iter().all(|template| template["customised"] == false));
}

#[test]
fn a_template_that_fails_for_someone_gives_them_the_default() {
    let site = Site::start();
    let list = site.list("launch");
    set_body(&list, "waiting", "{% if name == 'Ben' %}{{ name - 1 }}{% endif %}{{ name }}");

    list.add_with("ann", json!({"name": "Ann"}));
    list.add_with("ben", json!({"name": "Ben"}));
    list.add("nameless");

    list.mail("ann", "waiting").has(json!({"subject": "From Orbit"}));
    list.mail("ben", "waiting").says("Your place is confirmed.");
    list.mail("nameless", "waiting").says("Your place is confirmed.");
}

#[test]
fn a_name_is_repeated_only_to_an_address_that_is_known_to_be_its_typists() {
    let site = Site::start();
    let (list, unchecked) = (site.list("launch"), site.list_with("launch", json!({"confirm": "none"})));
    set_body(&list, "offer", "Hi {{ name or 'there' }}.");
    set_body(&unchecked, "waiting", "Hi {{ name or 'there' }}.");
    let [ann, ben] = ["ann", "ben"].map(|who| list.join_with(who, json!({"name": "Typed"})));
    let cy = list.add_with("cy", json!({"name": "Typed", "confirmed": false}));
    list.confirm("ann");

    list.post("/invites", json!({"entries": [ann["id"], ben["id"], cy["id"]]})).is(201);
    unchecked.public.post("/join", json!({"email": "di@example.org", "name": "Typed"})).is(201);

    list.mail("ann", "offer").says("Hi Typed.");
    unchecked.mail("di", "waiting").says("Hi there.");
    for mail in list.mails("ben").into_iter().chain(list.mails("cy")) {
        assert!(!mail.text("text").contains("Typed"), "{mail:?}");
    }
}

#[test]
fn every_default_of_every_preset_is_itself_a_sound_template() {
    let site = Site::start();
    for preset in ["launch", "event", "restaurant", "clinic", "admissions", "term"] {
        let list = site.list(preset);
        let all = list.all("/templates");
        assert_eq!(all.iter().any(|template| template["kind"] == "sign_in"), preset == "term");
        for template in all {
            let own = json!({"subject": template["subject"], "heading": template["heading"], "body": template["body"]});
            let path = format!("/templates/{}", template.text("kind"));
            assert!(!list.post(&format!("{path}/preview"), own).is(200).text("text").contains('{'));
            assert_eq!(list.send(Method::DELETE, &path, None).is(200), template);
        }
    }
}

#[test]
fn a_preview_and_a_test_save_nothing_and_the_test_goes_to_the_member() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let list = site.list("launch");
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/templates", list.slug));
    let send = |intent| {
        let form = [("subject", "Come in"), ("heading", "Hi"), ("body", "Dear {{ name }}"), ("intent", intent)];
        dana.submit(&format!("{at}/offer"), &form)
    };

    let preview = send("preview");
    send("test").is_page(200).says("A test is on its way to Dana@example.org.");

    let policy = preview.says("Dear Ada Lovelace").header("content-security-policy");
    assert!(policy.contains("'sha256-") && !policy.contains("unsafe-inline"));
    assert!(!dana.get(&at).header("content-security-policy").contains("unsafe"));
    let sent = smtp.accepted(1).into_iter().find(|mail| mail.header("subject") == "[Test] Come in");
    assert_eq!(sent.unwrap().to, "Dana@example.org");
    list.get("/templates/offer").is(200).has(json!({"customised": false}));
    smtp.answer_next("550 5.7.1 Not today");
    send("test").is_page(409).says("Not today");
}
