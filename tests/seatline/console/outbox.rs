use serde_json::json;

use crate::harness::{Fields, MailServer, Site, eventually};

#[test]
fn failures_show_their_errors_and_are_retried_one_or_all() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let (list, other) = (site.list("launch"), site.list("launch"));
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/outbox", list.slug));
    for (list, name) in [(&list, "ann"), (&list, "ben"), (&list, "cy"), (&other, "di")] {
        smtp.answer_next("550 5.1.1 <b>Unknown</b>");
        list.add(name);
    }
    let failed = eventually("failures", || Some(site.outbox("state=failed")).filter(|failed| failed.len() == 4));
    let page = dana.get(&format!("{at}?state=failed"));
    assert!(!page.says("Unknown").says("cy@example.org").body.contains("<b>Unknown"));
    list.get("/backlog").is(200).has(json!({"pending": 0, "failed": 3, "oldest_pending_at": null}));

    dana.submit(&format!("{at}/{}/retry", failed[3].text("id")), &[]).is(404);
    dana.follow(&format!("{at}/{}/retry", failed[0].text("id")), &[]);
    assert_eq!(smtp.accepted(1)[0].to, "ann@example.org");
    dana.get(&format!("{at}/retry")).says("Retry 2").says("ben@example.org");
    dana.follow(&format!("{at}/retry"), &[]).says("2 messages queued again.");

    smtp.accepted(3);
    other.post("/backlog/retry", json!({})).is(200).has(json!({"retried": 1}));
}

#[test]
fn messages_are_paged_and_found_by_address() {
    let site = Site::start();
    let (list, school) = (site.list("launch"), site.list("admissions").with_pool("7", 1));
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/outbox", list.slug));
    (0..51).for_each(|number| drop(list.add(&format!("guest{number}"))));
    for child in ["Kim", "Lee"] {
        school.add_with("parent", json!({"applicant": child}));
    }
    let count = |path: &str| dana.get(path).is_page(200).body.matches(r#"data-label="To""#).count();

    let older = dana.get(&at).links().into_iter().find(|link| link.contains("before=")).unwrap();

    assert_eq!([count(&at), count(&older), count(&format!("{at}?state=sent"))], [50, 1, 0]);
    dana.get(&older).says("guest0@example.org");
    assert_eq!(count(&format!("{at}?to=Guest7@Example.org&state=pending")), 1);
    assert_eq!(count(&format!("/staff/lists/{}/outbox?to=parent@example.org", school.slug)), 2);
    dana.get(&format!("{at}?to=guest")).is_page(422).says("must be an email address");
}

#[test]
fn only_a_manager_of_its_own_list_reads_a_message() {
    let site = Site::start();
    let (list, other) = (site.list("launch"), site.list("launch"));
    list.join("ann");
    let (mail, dana) = (list.mail("ann", "confirm"), site.console("Dana", "manager"));
    let path = |slug| format!("/staff/lists/{slug}/outbox/{}", mail.text("id"));

    dana.get(&path(&list.slug)).says(&mail.link("confirm"));
    dana.get(&path(&other.slug)).is(404);
    site.console("Hal", "host").get(&path(&list.slug)).is(403);
}
