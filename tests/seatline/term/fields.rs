//! `?fields=`.

use serde_json::json;

use super::open_term;
use crate::harness::Site;

#[test]
fn an_answer_has_the_fields_that_were_asked_for_and_no_others() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");

    assert_eq!(ana.post("/entries?fields=status", json!({"pools": ["cs-a"]})).is(201), json!({"status": "joined"}));
    assert_eq!(ana.get("/me?fields=id,entries.pools").is(200), json!({"id": "ana", "entries": [{"pools": ["cs-a"]}]}));
    assert_eq!(
        ana.get("/pools?q=math&fields=code,available").is(200)["items"],
        json!([{"code": "math", "available": 9}])
    );
    assert_eq!(term.get("/entries?fields=person").is(200)["items"], json!([{"person": "ana"}]));
}

#[test]
fn every_field_of_a_full_answer_can_be_asked_for_alone() {
    let site = Site::start();
    let term = open_term(&site);
    let ana = term.student("ana");
    let entry = format!("/entries/{}", ana.enroll(&["cs-a"]).is(201)["id"].as_str().unwrap());

    for (client, path) in [(&*ana, "/me"), (&*ana, "/pools/cs-a"), (&*ana, &entry), (&*term, &entry)] {
        for (name, value) in client.get(path).is(200).as_object().unwrap() {
            assert_eq!(client.get(&format!("{path}?fields={name}")).is(200), json!({name: value}), "{path}");
        }
    }
}

#[test]
fn a_misspelt_field_is_refused_before_anything_is_done() {
    let site = Site::start();
    let ana = open_term(&site).student("ana");

    ana.post("/entries?fields=staus", json!({"pools": ["cs-a"]})).blames("fields");

    assert!(ana.seats().is_empty());
}
