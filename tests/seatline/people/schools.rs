//! Families and their applications.

use serde_json::json;

use super::{entry_page, page_of};
use crate::harness::{Entry, Fields, List, Site, address};

fn district(site: &Site, awaits_draw: bool, places: [u32; 3]) -> List {
    let list = site.list_with("admissions", json!({"awaiting_draw": awaits_draw}));
    ["north", "south", "west"].into_iter().zip(places).fold(list, |list, (code, places)| list.with_pool(code, places))
}

fn apply(list: &List, parent: &str, child: &str, choices: &[&str]) -> Entry {
    list.add_with(parent, json!({"applicant": child, "choices": choices}))
}

fn ranking(list: &List, entry: &Entry) -> Vec<String> {
    let mut choices = list.entries(&format!("person={}&status=waiting", entry.text("person")));
    choices.sort_by_key(|choice| choice["rank"].as_u64());
    choices
        .iter()
        .map(|choice| format!("{} #{}", choice["pools"][0].as_str().expect("a code"), choice["position"]))
        .collect()
}

#[test]
fn a_family_reorders_its_choices_and_those_that_it_keeps_stay_where_they_are() {
    let site = Site::start();
    let schools = district(&site, false, [0; 3]);
    let mia = apply(&schools, "pat", "Mia", &["north", "south"]);
    apply(&schools, "sam", "Leo", &["south", "west"]);
    let change = format!("{}/change", mia.status_path());

    let form = site.guest.get(&change).edited(&change, &[("choices", "south"), ("choices", "west")]);
    site.guest.submit(&change, &form).says("1st choice: south").says("2nd choice: west");

    assert_eq!(ranking(&schools, &mia), ["south #1", "west #2"]);
    site.guest.get(&mia.status_path()).says("south").says("west");
    site.passes_check();
}

#[test]
fn choices_cannot_change_once_the_draw_has_closed_even_from_a_page_that_was_open() {
    let site = Site::start();
    let schools = district(&site, true, [0; 3]);
    let mia = apply(&schools, "pat", "Mia", &["north", "south"]);
    schools.post("/draw", json!({})).is(201);
    mia.api.patch("", json!({"choices": ["south", "north"]})).is(200).has(json!({"rank": 2}));
    schools.mail("pat", "request_changed").says("Now: south · north").says("Was: north · south");
    let (dana, form) = (site.console("Dana", "manager"), entry_page(&schools, &mia, "/request"));
    let page = dana.get(&form);

    schools.post("/draw/close", json!({})).is(200);

    mia.api.patch("", json!({"choices": ["north"]})).is_refused("draw_closed");
    dana.send(&page, &form, &[("choices[0]", "west")]).says("choices can no longer be changed");
}

#[test]
fn a_parent_who_gives_only_their_address_gets_links_for_each_child() {
    let site = Site::start();
    let schools = district(&site, true, [0; 3]);
    for child in ["Mia", "Leo"] {
        apply(&schools, "pat", child, &["north"]);
    }

    schools.public.post("/link", json!({"email": "PAT@example.org"})).is(202);

    let links: Vec<_> = schools.mails("pat").into_iter().filter(|mail| mail["kind"] == "link").collect();
    assert_eq!(links.len(), 2);
    assert!(["Mia", "Leo"].iter().all(|child| links.iter().any(|mail| mail.text("text").contains(child))));
}

#[test]
fn declining_a_place_asks_first() {
    let site = Site::start();
    let schools = district(&site, false, [1, 0, 0]);
    let mia = apply(&schools, "pat", "Mia", &["north", "south"]);
    let decline = format!("{}/decline", schools.mail("pat", "offer").link("offer"));
    let status = site.guest.get(&mia.status_path());
    assert!(status.links().contains(&decline) && !status.actions().contains(&decline));

    let question = site.guest.get(&decline);

    assert!(question.says("For Mia").says("You cannot take that back").actions().contains(&decline));
    mia.is("invited");
}

#[test]
fn a_verdict_on_a_claim_can_be_taken_back() {
    let site = Site::start();
    let schools = district(&site, true, [0; 3]);
    let mia = schools.add_with("pat", json!({"applicant": "Mia", "choices": ["north"], "priority_reason": "sibling"}));
    let dana = site.console("Dana", "manager");
    let settle = |verb| dana.follow(&page_of(&schools, &format!("/applications/{}/{verb}", mia["number"])), &[]);

    settle("verify").says("Reject it instead");
    assert_ne!(mia.now()["tier"], 0);
    settle("reject").says("Verify it instead");

    mia.now().has(json!({"tier": 0, "priority_verified": false}));
}

#[test]
fn the_old_link_of_a_child_who_has_moved_up_leads_to_her_place() {
    let site = Site::start();
    let schools = district(&site, false, [0, 1, 0]);
    apply(&schools, "pat", "Mia", &["north", "south"]);
    let accept = || {
        let offer = schools.mail("pat", "offer").link("offer");
        site.guest.press(&format!("{offer}/accept")).is(200);
        offer
    };
    let old = accept();
    schools.post("/pools/north/release", json!({"count": 1})).is(200);
    accept();

    let page = site.guest.get(&old);

    let onward = page.says("This has been replaced").links().into_iter().find(|it| it.starts_with("/status/")).unwrap();
    site.guest.get(&onward).says("north").says("You have a place");
}

#[test]
fn a_child_who_has_accepted_her_first_choice_is_not_counted_in_the_line_of_her_second() {
    let site = Site::start();
    let schools = district(&site, false, [1, 0, 0]);
    let mia = apply(&schools, "pat", "Mia", &["north", "south"]);
    let leo = apply(&schools, "sam", "Leo", &["south"]);
    leo.is_waiting_at(2);

    mia.act("accept").is(200);

    leo.is_waiting_at(1);
    schools.pool("south").has(json!({"waiting": 1}));
    mia.act("cancel").is(200);
    leo.is_waiting_at(2);
}

#[test]
fn near_duplicates_are_shown_to_staff_before_closing_and_siblings_are_not() {
    let site = Site::start();
    let schools = district(&site, true, [1; 3]);
    for child in ["Ned None", "Ned J. None", "Nia None"] {
        apply(&schools, &address("pat"), child, &["north"]);
    }
    schools.post("/draw", json!({})).is(201);
    let dana = site.console("Dana", "manager");

    dana.get(&page_of(&schools, "/draw/close")).says("Possible duplicates");

    let page = dana.get(&page_of(&schools, "/applications"));
    assert!(!page.says("Possible duplicates").says("Ned J. None").words().contains("Nia"));
}
