use serde_json::json;

use crate::harness::{Fields, Site};

#[test]
fn the_record_tells_what_staff_and_keys_did_and_leaves_out_guests() {
    let site = Site::start();
    let (list, other, dana) = (site.list("launch"), site.list("launch"), site.console("Dana", "owner"));
    let [_, _, cy] = ["ana", "ben", "cy"].map(|name| list.join(name));
    ["ana", "ben", "cy"].iter().for_each(|name| list.confirm(name));
    list.patch(&format!("/entries/{}", cy.text("id")), json!({"priority_boost": 5})).is(200);
    list.invite(2);
    other.add("dee");
    dana.submit("/staff/lists/launch-1/team", &[("name", "Eli"), ("email", "eli@example.org"), ("role", "host")]);

    let page = dana.get("/staff/lists/launch-1/activity");

    page.says("the API key ops").says("Boosted entry #3").says("Position 3 to 1").says("Invited 2 entries");
    page.says("Added Eli (eli@example.org), with the host role on the list");
    assert!(!page.words().contains("Added entry") && !page.words().contains("Made the API key"));
    dana.get("/staff/activity").says("Added entry #1").says("Invited 2 entries").says("Made the API key ops");
    assert!(!dana.get("/staff/activity?by=staff").words().contains("Invited 2"));
    dana.get("/staff/activity?before=soon").is_page(422);
}

#[test]
fn its_pages_hold_everything_once_newest_first() {
    let site = Site::start();
    let (lists, dana) = ([site.list("launch"), site.list("launch")], site.console("Dana", "owner"));
    for index in 0..40 {
        lists.iter().for_each(|list| list.set(json!({"spots_per_referral": index + 10})));
        dana.submit("/staff/account", &[("name", &format!("Dana {index}."))]).is(303);
    }

    let (mut words, mut next) = (String::new(), Some(String::new()));
    while let Some(query) = next {
        let page = dana.get(&format!("/staff/activity{query}"));
        words += &page.words();
        next = page.links().into_iter().find(|link| link.contains("before="));
    }

    assert_eq!(words.matches("Changed the list's settings").count(), 80);
    assert_eq!(words.matches("Changed their name").count(), 40);
    assert!((0..40).rev().map(|index| words.find(&format!("to Dana {index}."))).is_sorted());
}
