//! Finding people by what staff would type.

use serde_json::json;

use crate::harness::{Fields, Site};

#[test]
fn a_name_is_found_whatever_its_case_accents_or_apostrophe() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "viewer"));
    let names = ["Émilie Müller", "Pat O’Brien", "Sam O'Brien", "Иван"];
    for (index, name) in names.iter().enumerate() {
        launch.add_with(&format!("p{index}"), json!({"name": name}));
    }
    // More than a page of others who are not plain ASCII come first.
    for index in 0..60 {
        launch.add_with(&format!("z{index}"), json!({"name": "Zoë"}));
    }

    for (typed, found) in
        [("emilie", &[0][..]), ("MULLER+%C3%A9milie", &[0]), ("O'Brien", &[1, 2]), ("o’brien", &[1, 2]), ("иван", &[3])]
    {
        let page = dana.get(&format!("/staff/lists/{}/entries?q={typed}", launch.slug)).words();
        let shown: Vec<_> = (0..names.len()).filter(|index| page.contains(&format!("p{index}@"))).collect();
        assert_eq!(shown, found, "{typed}");
        assert!(!page.contains("Zoë"), "{typed}");
    }
}

#[test]
fn a_source_can_be_cleared_and_is_found_as_the_overview_shows_it() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let ana = launch.add_with("ana", json!({"source": "fair", "utm": {"source": "hn"}}));
    launch.add_with("ben", json!({"utm": {"source": "hn"}}));
    let (home, edit) = ("/staff/lists/launch-1", "/staff/lists/launch-1/entries/1/edit");
    let from = |source: &str| dana.get(&format!("{home}/entries?source={source}")).words();
    assert!(from("hn").contains("ben@example.org") && !from("hn").contains("ana@example.org"));

    dana.send(&dana.get(edit), edit, &[("source", "")]).is(303);

    ana.now().has(json!({"source": null}));
    assert!(from("HN").contains("ana@example.org") && !from("fair").contains("ana@example.org"));
}
