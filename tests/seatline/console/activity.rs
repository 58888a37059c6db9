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

    page.says("The API key ops").says("Boosted cy@example.org").says("Position 3 to 1").says("Invited 2 entries");
    page.says("Added Eli (eli@example.org), with the host role on the list");
    assert!(!page.words().contains("Added ana") && !page.words().contains("Made the API key"));
    dana.get("/staff/activity").says("Added dee@example.org").says("Invited 2 entries").says("Made the API key ops");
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

#[test]
fn a_change_is_told_in_the_words_of_its_form_and_without_free_text() {
    let site = Site::start();
    let (gig, dana) = (site.list("event").with_pool("floor", 1), site.console("Dana", "owner"));
    gig.set(json!({"offer_window": "3d", "fit": "strict", "max_offers": null, "description": "Ring Zephyrine"}));
    gig.patch("/pools/floor", json!({"capacity": 1_200})).is(200);
    gig.set(json!({"description": null}));

    let page = dana.get("/staff/lists/event-1/activity");

    page.says("An offer lasts: 2 days → 3 days").says("Offers that someone may miss: 1 → none");
    page.says("“Serve the next party that fits” → “Save seats up for them”").says("Description: changed");
    page.says("Edited the ticket class floor").says("Capacity: 1 → 1,200");
    assert!(!gig.get("/activity").body.contains("Zephyrine"));
}

#[test]
fn the_api_gives_the_same_record_page_by_page() {
    let site = Site::start();
    let (launch, other) = (site.list("launch"), site.list("launch"));
    let [_, ben] = ["ana", "ben"].map(|name| launch.add(name));
    launch.set(json!({"offer_window": "3d"}));
    ben.api.patch("", json!({"priority_boost": 5, "reason": "Press"})).is(200);
    other.add("cy");

    let record = launch.pages("/activity", 2).concat();

    assert_eq!(record, launch.all("/activity"));
    record[0].has(
        json!({"kind": "boosted", "actor": "key:ops", "entry": ben["id"], "reason": "Press", "position_after": 1}),
    );
    assert_eq!(record[1]["changes"], json!([{"field": "offer_window", "values": ["7d", "3d"]}]));
    assert!(record.iter().all(|deed| deed["list"] == "launch-1"));
    assert_eq!(site.staff.all("/api/v1/activity")[0]["list"], "launch-2");
    site.staff.all("/api/v1/activity?by=command_line")[0].has(json!({"kind": "action", "list": null}));
    launch.get("/activity?by=guest").blames("by");
}
