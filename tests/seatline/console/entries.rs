use std::time::Duration;

use serde_json::json;

use crate::harness::{Console, Fields, List, Site};

fn launch() -> (Site, List, Console) {
    let site = Site::start();
    let (list, dana) = (site.list("launch"), site.console("Dana", "manager"));
    (site, list, dana)
}

const ENTRIES: &str = "/staff/lists/launch-1/entries";

/// The numbers of the entries that a search lists, in order.
fn found(console: &Console, query: &str) -> Vec<u32> {
    let page = console.get(&format!("{ENTRIES}?{query}"));
    assert_eq!(page.status, 200, "{query}");
    page.body
        .split(&format!("<a href=\"{ENTRIES}/"))
        .skip(1)
        .filter_map(|rest| rest.split('"').next()?.parse().ok())
        .collect()
}

#[test]
fn entries_are_found_by_any_part_of_a_name_or_address_and_by_filters() {
    let (_site, list, dana) = launch();
    let ana =
        list.add_with("ana", json!({"name": "Ana Ng", "source": "Press", "metadata": {"team": "blue", "seats": 3}}));
    list.add_with("ben", json!({"name": "100% Ben_", "metadata": {"team": "blueberry", "steam": "blue"}}));
    list.add_with("cy@elsewhere.example", json!({"phone": "+15550100"})).act("cancel").is(200);

    for (query, expected) in [
        ("", &[3, 2, 1][..]),
        ("q=NG+ana", &[1]),
        ("q=example.org", &[2, 1]),
        ("q=ben@example.org", &[2]),
        ("q=%232", &[2]),
        ("q=5550100", &[3]),
        ("q=%25", &[2]),
        ("q=n_", &[2]),
        ("q=%27+OR+1%3D1+--", &[]),
        (&format!("q={}", ana.text("referral_code")), &[1]),
        ("status=waiting", &[1, 2]),
        ("status=cancelled", &[3]),
        ("status=cancelled&q=ana", &[]),
        ("source=press", &[1]),
        ("key=team&value=blue", &[1]),
        ("key=seats&value=3", &[1]),
        ("key=seats&value=3&q=ben", &[]),
    ] {
        assert_eq!(found(&dana, query), expected, "{query}");
    }
    dana.get(&format!("{ENTRIES}?key=team")).is(422);
}

#[test]
fn every_entry_is_on_exactly_one_page() {
    let (_site, list, dana) = launch();
    list.crowd(120);

    for query in ["", "q=extra&", "status=waiting&"] {
        let (mut seen, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let query = format!("{query}after={cursor}");
            seen.extend(found(&dana, &query));
            let page = dana.get(&format!("{ENTRIES}?{query}")).body;
            after = page.split_once("after=").and_then(|(_, rest)| rest.split('"').next()).map(str::to_owned);
        }
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter(1..=120), "{query}");
    }
}

#[test]
fn a_boost_is_explained_with_its_actor_and_its_reason() {
    let (_site, list, dana) = launch();
    list.crowd(11);
    let ana = list.add("ana");
    let boost = [
        ("do", "boost"),
        ("chosen", "12"),
        ("priority_boost", "9"),
        ("reason", "<i>press</i>"),
        ("idempotency_key", "k"),
    ];

    dana.follow(&format!("{ENTRIES}/act"), &boost);
    let page = dana.follow(&format!("{ENTRIES}/act"), &boost).body;

    assert!(page.contains("12 to 3: boosted by Dana, &#60;i&#62;press"), "{page}");
    ana.now().has(json!({"position": 3, "boosted_by": "staff:Dana"}));
    dana.follow(&format!("{ENTRIES}/act"), &[("do", "front"), ("chosen", "12")]);
    ana.is_waiting_at(1);
}

#[test]
fn a_bulk_action_shows_whom_it_affects_before_it_does() {
    let (_site, list, dana) = launch();
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| list.add(name));
    cy.act("cancel").is(200);

    let asking = dana.get(&format!("{ENTRIES}/act?do=invite&chosen=1&chosen=2&chosen=3")).words();
    assert!(asking.contains("Invite: 2 entries") && asking.contains("ben@example.org") && !asking.contains("cy@"));
    ana.is("waiting");

    let told =
        dana.follow(&format!("{ENTRIES}/act"), &[("do", "invite"), ("chosen", "1"), ("chosen", "2"), ("chosen", "3")]);
    assert!(told.body.contains("Invited 2 entries. 1 could not be."));
    ana.is("invited");
    ben.is("invited");
}

#[test]
fn an_offer_is_extended_and_an_ended_entry_reinstated() {
    let (_site, list, dana) = launch();
    let ana = list.add("ana");
    list.invite(1);
    let act = |fields: &[(&str, &str)]| dana.submit(&format!("{ENTRIES}/act"), &[fields, &[("chosen", "1")]].concat());
    let later = seatline_engine::system_clock()().plus(Duration::from_secs(30 * 86_400)).to_string();

    assert!(act(&[("do", "extend"), ("response_deadline", "2020-01-01T09:00")]).body.contains("This must be later"));
    act(&[("do", "extend"), ("response_deadline", &later[..16])]).is(303);
    ana.now().has(json!({"response_deadline": format!("{}:00Z", &later[..16])}));

    act(&[("do", "cancel")]).is(303);
    act(&[("do", "reinstate")]).is(303);
    ana.is_waiting_at(1);
}

#[test]
fn a_host_adds_people_but_cannot_change_the_order() {
    let (site, list, _) = launch();
    let host = site.console("Hal", "host");

    host.follow(&format!("{ENTRIES}/new"), &[("name", "Ana"), ("reason", "At the door"), ("tier", "-1")]);
    host.submit(&format!("{ENTRIES}/act"), &[("do", "boost"), ("chosen", "1"), ("priority_boost", "5")]).is(403);

    list.entries("")[0]
        .has(json!({"entered_by": "staff:Hal", "entry_reason": "At the door", "tier": 0, "priority_boost": 0}));
    let refused = host.submit(&format!("{ENTRIES}/new"), &[("name", "Ben"), ("email", "not an address")]);
    assert!(refused.status == 422 && refused.body.contains(r#"value="not an address""#));
}

#[test]
fn a_viewer_neither_sees_nor_can_search_a_sensitive_answer() {
    let (site, list, dana) = launch();
    list.set(json!({"fields": [{"key": "needs", "label": "Access needs", "sensitive": true}]}));
    list.add_with("ana", json!({"metadata": {"needs": "wheelchair"}}));
    let viewer = site.console("Vi", "viewer");

    assert!(dana.get(&format!("{ENTRIES}/1")).body.contains("wheelchair"));
    assert_eq!(found(&dana, "key=access+needs&value=wheelchair"), [1]);
    assert!(!viewer.get(&format!("{ENTRIES}/1")).body.contains("wheelchair"));
    for key in ["needs", "NEEDS", "access+needs", "%22needs", ",needs"] {
        viewer.get(&format!("{ENTRIES}?key={key}&value=wheelchair")).is(422);
    }
}

#[test]
fn the_position_at_any_past_time_is_the_one_that_was_shown_then() {
    let (_site, list, dana) = launch();
    let mut entries = vec![list.add("ana"), list.add("ben"), list.add("cy")];
    let mut history = Vec::new();
    let mut note = |entries: &[crate::harness::Entry]| {
        std::thread::sleep(Duration::from_millis(3));
        let standing: Vec<_> = entries
            .iter()
            .map(|entry| entry.now())
            .map(|now| json!({"status": now["status"], "position": now["position"]}))
            .collect();
        history.push((seatline_engine::system_clock()(), standing));
        std::thread::sleep(Duration::from_millis(3));
    };
    note(&entries);
    entries.push(list.add_with("dee", json!({"referred_by": entries[2]["referral_code"]})));
    note(&entries);
    entries[3].api.patch("", json!({"priority_boost": 3})).is(200);
    note(&entries);
    list.set(json!({"spots_per_referral": 0}));
    note(&entries);
    list.invite(1);
    entries[1].act("cancel").is(200);
    note(&entries);
    entries[1].act("reinstate").is(200);
    entries[0].api.patch("", json!({"tier": 1})).is(200);
    note(&entries);

    for (time, standing) in history {
        for (index, entry) in entries.iter().enumerate() {
            let expected = standing.get(index).cloned().unwrap_or(json!({"status": null, "position": null}));
            assert_eq!(entry.api.get(&format!("/position?at={time}")).is(200), expected, "entry {index} at {time}");
        }
    }
    assert!(dana.get(&format!("{ENTRIES}/1?at=2020-01-01T09:00")).body.contains("were not on this list yet"));
    assert!(dana.get(&format!("{ENTRIES}/1?at=2999-01-01T09:00")).body.contains("were #3 in line"));
}

#[test]
fn editing_answers_keeps_those_that_the_editor_cannot_see() {
    let (site, list, _) = launch();
    list.set(
        json!({"fields": [{"key": "team", "label": "Team"}, {"key": "needs", "label": "Needs", "sensitive": true}]}),
    );
    let ana = list.add_with("ana", json!({"metadata": {"team": "red", "needs": "a ramp", "crm": 7}}));
    let host = site.console("Hal", "host");

    host.follow(&format!("{ENTRIES}/1/edit"), &[("metadata.team", "blue"), ("metadata.needs", "none")]);

    assert_eq!(ana.now()["metadata"], json!({"team": "blue", "needs": "a ramp", "crm": 7}));
}
