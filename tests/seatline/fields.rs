//! A list's own questions, and finding entries by their answers.

use serde_json::{Value, json};

use crate::harness::{List, Site, eventually};

fn survey(site: &Site) -> List {
    let fields = json!([
        {"key": "team", "label": "Team <b>name</b>", "required": true, "purpose": "To seat <i>you</i> together."},
        {"key": "size", "label": "Size", "type": "number"},
        {"key": "from", "label": "From", "type": "date"},
        {"key": "beta", "label": "Beta?", "type": "yes_no"},
        {"key": "plan", "label": "Plan", "type": "choice", "options": ["Free", "Pro"]},
        {"key": "why", "label": "Why", "type": "long_text"},
    ]);
    site.list_with("launch", json!({"fields": fields}))
}

fn numbers(list: &List, query: &str) -> Value {
    list.pages(&format!("/entries?{query}"), 2).concat().iter().map(|entry| entry["number"].clone()).collect()
}

#[test]
fn a_bad_definition_is_named() {
    let site = Site::start();
    let launch = site.list("launch");
    for (fields, place) in [
        (json!([{"key": "a b", "label": "A"}]), "[0].key"),
        (json!([{"key": "a", "label": " "}]), "[0].label"),
        (json!([{"key": "a", "label": "A"}, {"key": "a", "label": "B"}]), "[1].key"),
        (json!([{"key": "a", "label": "A", "type": "choice"}]), "[0].options"),
        (json!([{"key": "a", "label": "A", "type": "choice", "options": ["x", "x"]}]), "[0].options"),
    ] {
        launch.patch("", json!({"settings": {"fields": fields}})).blames(&format!("settings.fields{place}"));
    }
}

#[test]
fn the_api_is_held_to_the_types_and_other_keys_are_free() {
    let site = Site::start();
    let launch = survey(&site);
    let ann = launch.add_with("ann", json!({"metadata": {"team": "Red", "size": 2.0, "other": [1]}}));
    assert_eq!(ann["metadata"], json!({"team": "Red", "size": 2, "other": [1]}));

    launch.post("/entries", json!({"name": "Ben"})).blames("metadata.team");
    for (key, wrong) in [("size", json!("NaN")), ("from", json!("2027-02-30")), ("beta", json!(2)), ("why", json!({}))]
    {
        let metadata = json!({"team": "Red", key: wrong});
        launch.post("/entries", json!({"name": "Ben", "metadata": metadata})).blames(&format!("metadata.{key}"));
        ann.api.patch("", json!({"metadata": metadata})).blames(&format!("metadata.{key}"));
    }
    launch
        .post("/entries", json!({"name": "Ben", "metadata": {"team": "Red", "plan": "Gold"}}))
        .blames("metadata.plan");
}

#[test]
fn the_join_form_shows_every_fault_keeps_what_was_typed_and_stores_typed_answers() {
    let site = Site::start();
    let launch = survey(&site);
    let (email, why) = (("email", "ann@example.org"), ("metadata.why", "a\r\n</textarea><b>"));

    let refused = launch.public.submit("/join", &[email, why, ("metadata.size", "\"><b>lots")]);

    refused.is_page(422).says("Answer this question.").says("Enter a number, like 12 or 2.5.");
    assert!(refused.input("metadata.size").get("value").is_some_and(|value| value.ends_with("lots")));
    for page in [refused, launch.public.get("/privacy")] {
        assert!(page.body.contains("To seat") && !page.body.contains("<b>") && !page.body.contains("<i>"));
    }
    let answers = [email, why, ("metadata.team", " Red "), ("metadata.size", "12"), ("metadata.beta", "false")];
    launch.public.submit("/join", &answers).is_page(200);
    let stored = json!({"team": "Red", "size": 12, "beta": false, "why": "a\n</textarea><b>"});
    assert_eq!(launch.entry_of("ann")["metadata"], stored);
}

#[test]
fn entries_are_found_by_any_key_before_and_after_it_is_indexed() {
    let site = Site::start();
    let launch = site.list("launch");
    let teams = ["Red", "Blue", "Red", "Red", "R%' OR ''='\0"].into_iter().enumerate();
    let add = |(size, team)| launch.add_with(&format!("p{size}"), json!({"metadata": {"team": team, "size": size}}));
    let entries: Vec<_> = teams.map(add).collect();
    entries[0].act("cancel").is(200);
    entries[3].api.patch("", json!({"priority_boost": 9})).is(200);
    let check = || {
        assert_eq!(numbers(&launch, "metadata.team=Red"), json!([1, 3, 4]));
        assert_eq!(numbers(&launch, "metadata.team=Red&status=waiting"), json!([4, 3]));
        assert_eq!(numbers(&launch, "metadata.team=Red&status=cancelled"), json!([1]));
        assert_eq!(numbers(&launch, "metadata.team=Red&metadata.size=2"), json!([3]));
        assert_eq!(numbers(&launch, "metadata.team=R%25%27%20OR%20%27%27%3D%27%00"), json!([5]));
        assert_eq!(numbers(&launch, "metadata.none=Red"), json!([]));
    };
    let is_indexed = |rows| {
        let statement = "SELECT count(*) FROM entry_answers WHERE (SELECT max(unfilled) FROM answer_indexes) = 0";
        (site.database.count(statement) == rows).then_some(())
    };

    check();
    launch.set(json!({"fields": [{"key": "team", "label": "Team"}]}));
    eventually("the index to fill", || is_indexed(4));
    check();

    entries[1].api.patch("", json!({"metadata": {"team": "Red"}})).is(200);
    entries[2].act("erase").is(200);
    launch.add_with("late", json!({"metadata": {"team": "Red"}}));
    assert_eq!(numbers(&launch, "metadata.team=Red"), json!([1, 2, 4, 6]));
    assert_eq!(numbers(&launch, "metadata.team=Blue"), json!([]));

    launch.set(json!({"fields": []}));
    eventually("the index to empty", || (site.database.count("SELECT count(*) FROM entry_answers") == 0).then_some(()));
    assert_eq!(numbers(&launch, "metadata.team=Red"), json!([1, 2, 4, 6]));
}
