//! Correcting a name, an address or a number.

use serde_json::json;

use crate::harness::{Fields, Site, in_parallel};

#[test]
fn a_corrected_address_gets_new_links_and_the_mistyped_one_loses_its_own() {
    let site = Site::start();
    let launch = site.list("launch");
    let left = launch.add_with("anna", json!({"name": "Ana"}));
    left.act("cancel").is(200);
    let ana = launch.add("anna");
    let old_links = [left.status_path(), ana.status_path()];

    let corrected = ana.api.patch("", json!({"email": "ana@example.org", "reason": "A typo"})).is(200);

    corrected.has(json!({"email": "ana@example.org", "name": "Ana", "position": 1}));
    for link in old_links {
        site.guest.get(&link).is(404);
    }
    site.guest.get(&launch.mail("ana", "link").link("status")).is(200);
    let event = ana.events().into_iter().rfind(|event| event["kind"] == "edited").expect("an event");
    event.has(json!({"kind": "edited", "actor": "key:ops", "reason": "A typo"}));
    assert_eq!(event["changes"], json!([{"field": "email"}]));
    launch.post("/entries", json!({"email": "ana@example.org"})).is(200).has(json!({"id": ana["id"]}));
    launch.post("/entries", json!({"email": "anna@example.org"})).is(201).has(json!({"name": null}));
    site.passes_check();
}

#[test]
fn a_new_name_ends_no_link_and_a_repeat_is_not_on_the_record() {
    let site = Site::start();
    let launch = site.list("launch");
    let ana = launch.add_with("ana", json!({"name": "Ann"}));

    for _ in 0..2 {
        ana.api
            .patch("", json!({"name": " Ana Ng ", "email": "Ana@example.org"}))
            .is(200)
            .has(json!({"name": "Ana Ng"}));
    }

    site.guest.get(&ana.status_path()).is(200);
    assert_eq!(ana.history().iter().filter(|kind| *kind == "edited").count(), 1);
    ana.api.patch("", json!({"name": null})).is(200).has(json!({"name": null, "email": "Ana@example.org"}));
    ana.api.patch("", json!({"email": null})).blames("name");
    ana.api.patch("", json!({"email": "nobody"})).blames("email");
}

#[test]
fn someone_elses_contact_is_refused_and_nothing_else_in_the_edit_is_done() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add_with("ben", json!({"phone": "+14155550123"}));
    let ana = launch.add("ana");

    ana.api.patch("", json!({"email": "Ben+1@example.org", "priority_boost": 5})).is_refused("already_exists");
    ana.api.patch("", json!({"phone": "+1 415 555 0123"})).is_refused("already_exists");

    ana.now().has(json!({"email": "ana@example.org", "phone": null, "priority_boost": 0}));
}

#[test]
fn corrections_that_race_lose_nothing_and_give_an_address_to_one_person() {
    let mut site = Site::start();
    let launch = site.list("launch");
    let entries: Vec<_> = (0..8).map(|index| launch.add(&format!("guest{index}"))).collect();

    let statuses = in_parallel(24, 24, |turn| {
        let (index, next) = (turn % 8, (turn + 1) % 8);
        let edit = match turn / 8 {
            0 => json!({"name": format!("Name {index}")}),
            1 => {
                json!({"email": if index % 2 == 0 { format!("guest{next}@example.org") } else { "prize@example.org".into() }})
            }
            _ => json!({"phone": format!("+1415555012{index}")}),
        };
        entries[index].api.patch("", edit).status
    });

    assert!(statuses.iter().all(|status| [200, 409].contains(status)), "{statuses:?}");
    site.restart();
    let after = site.existing(&launch.slug).entries("");
    assert_eq!(after.iter().filter(|entry| entry["email"] == "prize@example.org").count(), 1);
    for (index, entry) in after.iter().enumerate() {
        entry.has(json!({"name": format!("Name {index}"), "phone": format!("+1415555012{index}")}));
    }
}

#[test]
fn a_students_contact_is_the_rosters() {
    let site = Site::start();
    let term = site.list("term").with_pool("A", 1);
    let entry = term.entry(term.student("s1").enroll(&["A"]).is(201));

    entry.api.patch("", json!({"name": "Someone Else"})).is_refused("invalid_transition");
}

#[test]
fn a_manager_corrects_a_contact_in_the_console() {
    let site = Site::start();
    let (launch, hal) = (site.list("launch"), site.console("Hal", "manager"));
    let (ana, edit) = (launch.add_with("anna", json!({"source": "press"})), "/staff/lists/launch-1/entries/1/edit");
    launch.add("ben");
    let form = |email| [("has_contact", "yes"), ("name", "Ana Ng"), ("email", email), ("source", "press")];

    hal.submit(edit, &form("ben@example.org")).is_page(409).says("That email address is someone else's");
    let page = hal.follow(edit, &form("ana@example.org"));

    assert!(page.says("Name and email address changed by Hal").words().matches("changed by Hal").count() == 1);
    ana.now().has(json!({"name": "Ana Ng", "email": "ana@example.org"}));
}

#[test]
fn staff_add_someone_with_what_they_want() {
    let site = Site::start();
    let (diner, hal) = (site.list("restaurant"), site.console("Hal", "host"));
    let diner = diner.with(json!({"code": "1", "capacity": 1, "attributes": {"seating_area": ["terrace", "bar"]}}));
    let path = format!("/staff/lists/{}/entries/new", diner.slug);
    hal.get(&path).says("Seating area").says("Terrace");

    let wants = [("name", "Ana"), ("wants.seating_area", "bar"), ("wants.seating_area", "terrace")];
    hal.follow(&path, &wants).says("Bar or Terrace").says("Added by Hal");

    assert_eq!(diner.entries("")[0]["wants"], json!({"seating_area": ["bar", "terrace"]}));
}
