//! Getting a term ready.

use serde_json::json;

use super::{browser, campus, edit};
use crate::harness::Site;

const TEXT: &str = "Calculus, or the equivalent";

#[test]
fn a_text_is_settled_once_in_the_console() {
    let mut site = Site::start();
    let (term, dana) = (campus(&site), site.console("Dana", "manager"));
    ["cs-a", "cs-b"].into_iter().for_each(|code| edit(&term, code, json!({"prerequisites": TEXT})));
    dana.get("/staff/lists/term-1/registrar/unsettled").says("CS 101 (cs-a), CS 101 (cs-b)");
    let settle = "/staff/lists/term-1/registrar/settle";
    dana.submit(settle, &[("text", TEXT), ("meaning", "Some calculus")]).is_page(422).says("cannot be enforced");

    dana.follow(settle, &[("text", TEXT), ("meaning", "MATH 100")]).says("Every requirement is understood");
    site.restart();

    let ana = term.student("ana");
    ana.enroll(&["cs-b"]).is_refused("prerequisite");
    browser(&term, &ana.token).get("/enroll/cs-a").says(TEXT).says("Checked asMATH 100");
}

#[test]
fn one_page_lists_what_is_not_ready() {
    let site = Site::start();
    let term = campus(&site).with(json!({"code": "lab", "capacity": 9, "linked_to": ["gone"], "prerequisites": TEXT}));
    term.set(json!({"windows": {"seniors": "2099-01-01T09:00:00Z"}}));
    term.student("ana");

    let page = site.console("Dana", "viewer").get("/staff/lists/term-1/registrar/readiness");

    for words in [
        "1 text that nothing enforces",
        "1 section with no meeting",
        "1 section that nobody can take",
        "1 student with no time",
        "no mail server",
    ] {
        page.says(words);
    }
    let settled = term.post("/unsettled/settle", json!({"text": TEXT, "meaning": ""})).is(200);
    assert_eq!((&settled["unsettled_texts"], &settled["pools_without_meetings"]), (&json!(0), &json!(["lab"])));
}

#[test]
fn who_decides_is_set_in_the_console() {
    let site = Site::start();
    let (term, dana) = (campus(&site), site.console("Dana", "manager"));
    let path = "/staff/lists/term-1/settings";

    dana.send(&dana.get(path), path, &[("deciders.permission", ""), ("deciders.full", "instructor")]).is(303);

    let deciders = term.get("").is(200)["settings"]["deciders"].take();
    assert_eq!(
        [&deciders["permission"], &deciders["full"], &deciders["hold"]],
        [&json!(null), &json!("instructor"), &json!("adviser")]
    );
    term.student("ana").post("/me/petitions", json!({"pools": ["seminar"]})).is(409);
}
