use serde_json::{Value, json};

use crate::harness::{Fields, List, Site, eventually};

fn settings(list: &List) -> Value {
    list.get("").is(200)["settings"].take()
}

#[test]
fn questions_are_added_edited_moved_and_removed() {
    let site = Site::start();
    let (door, dana) = (site.list("restaurant"), site.console("Dana", "manager"));
    let at = |page: &str| format!("/staff/lists/{}/form{page}", door.slug);
    let keys = || settings(&door).list("fields").iter().map(|field| field["key"].clone()).collect::<Value>();
    let allergy = |audience| [("label", "Allergy <b>?"), ("type", "text"), ("audience", audience)];
    let seating = |options| [("label", "Seating"), ("type", "choice"), ("audience", "all"), ("options", options)];

    assert!(!dana.follow(&at("/new"), &allergy("managers")).body.contains("<b>"));
    dana.submit(&at("/new"), &seating("")).is_page(422).says("This must give something to choose from");
    dana.follow(&at("/new"), &seating("In, by the bar\r\nOut"));
    dana.follow(&at("/questions/allergy_b"), &allergy("hosts"));
    dana.follow(&at("/questions/seating/up"), &[]);

    settings(&door)["fields"][0]
        .has(json!({"key": "seating", "options": ["In, by the bar", "Out"], "sensitive": false}));
    settings(&door)["fields"][1].has(json!({"sensitive": true, "shown_to_hosts": true}));

    dana.follow(&at("/questions/allergy_b/remove"), &[]);
    dana.submit(&at("/new"), &[&allergy("all")[..], &[("key", "allergy_b")]].concat()).is_page(422);
    dana.follow(&at("/new"), &allergy("all"));
    assert_eq!(keys(), json!(["seating", "allergy_b_2"]));

    dana.follow(&at(""), &[("ask_for", "name"), ("ask_for", "party_size"), ("consent_text", "Send me menus.")]);
    settings(&door).has(json!({"ask_for": ["name", "party_size"], "consent_text": "Send me menus."}));
}

#[test]
fn a_schedule_that_would_anonymise_at_once_is_confirmed_first() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "owner"));
    let page = format!("/staff/lists/{}/privacy", launch.slug);
    let ann = launch.add("ann");
    ann.act("cancel").is(200);
    dana.follow(&format!("{page}/purposes"), &[("email", "To send you a code.")]);
    let schedule = [("keep_unconfirmed", "14d"), ("keep_ended", "1ms"), ("keep_joined", "never")];

    let question = dana.submit(&page, &schedule);

    question.is_page(200).says("Anonymise these entries?");
    settings(&launch).has(json!({"keep_ended": "60d"}));
    dana.browser.submit(&page, &question.filled(&[])).leads_to(&page);
    eventually("the entry to be anonymised", || ann.now()["email"].is_null().then_some(()));
    launch.public.get("/privacy").says("14 days after you signed up.").says("To send you a code.");
}

#[test]
fn a_manager_sees_whom_an_erasure_affects_and_is_on_the_record() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let (ann, page) = (launch.add("ann"), format!("/staff/lists/{}/entries/1/erase", launch.slug));

    site.console("Hal", "host").submit(&page, &[]).is(403);
    dana.get(&page).says("ann@example.org").says("loses its place");
    ann.is("waiting");
    dana.submit(&page, &[]).is(303);

    ann.events().last().unwrap().has(json!({"kind": "erased", "actor": "staff:Dana"}));
    dana.get(&page).says("already been erased");
}
