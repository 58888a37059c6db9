use serde_json::json;

use crate::harness::{Fields, Site};

const FORM: [(&str, &str); 3] = [("name", "Dana's <b>Gig</b>"), ("preset", "event"), ("time_zone", "Europe/Oslo")];

#[test]
fn a_list_is_made_from_a_name_and_a_preset() {
    let site = Site::start();
    let dana = site.console("Dana", "manager");

    dana.submit("/staff/new-list", &FORM).leads_to("/staff/lists/danas-b-gig-b");

    site.staff.get("/api/v1/lists/danas-b-gig-b").is(200).has(json!({"preset": "event", "time_zone": "Europe/Oslo"}));
    assert!(dana.get("/staff").body.contains("Dana&#39;s &#60;b&#62;Gig"));
    let again = dana.submit("/staff/new-list", &FORM);
    assert!(again.status == 422 && again.body.contains("This is taken by another list."));
}

#[test]
fn a_form_without_its_sessions_token_changes_nothing() {
    let site = Site::start();
    let dana = site.console("Dana", "owner");

    dana.browser.submit("/staff/new-list", &FORM).is(403);

    assert!(site.staff.all("/api/v1/lists").is_empty());
}
