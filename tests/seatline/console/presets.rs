//! Each preset's console shows what it uses.

use serde_json::json;

use crate::harness::Site;

#[test]
fn a_launch_is_not_offered_what_belongs_to_other_presets() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let settings = || dana.get("/staff/lists/launch-1/settings");

    let words = settings().says("Records").says("What guests see").says("Places gained").words();

    for other in [
        "They sign in",
        "link in a text",
        "Texts",
        "party is too large",
        "wait at the door",
        "Who is next",
        "Pools",
        "Draw",
    ] {
        assert!(!words.contains(other), "{other}");
    }
    launch.set(json!({"fit": "strict"}));
    settings().says("party is too large");
}

#[test]
fn only_lists_that_are_promoted_by_links_report_on_campaigns() {
    let site = Site::start();
    let dana = site.console("Dana", "manager");
    for (preset, has_campaigns) in [("launch", true), ("restaurant", false), ("term", false)] {
        let page = dana.get(&format!("/staff/lists/{}/reports", site.list(preset).slug));
        assert_eq!(page.is_page(200).words().contains("UTM"), has_campaigns, "{preset}");
        assert_eq!(page.words().contains("Referred"), has_campaigns, "{preset}");
    }
}

#[test]
fn a_lists_address_spells_its_name_in_plain_letters() {
    let site = Site::start();
    let olu = site.console("Olu", "owner");
    for (name, slug) in [("Café Überraschung", "cafe-uberraschung"), ("Иван’s", "ivans")] {
        let made = olu.submit("/staff/new-list", &[("name", name), ("preset", "launch"), ("time_zone", "UTC")]);
        assert!(made.header("location").starts_with(&format!("/staff/lists/{slug}")));
        site.guest.get(&format!("/l/{slug}")).is(200);
    }
}

#[test]
fn a_poster_is_in_the_lists_own_language() {
    let site = Site::start();
    let (bistro, hal) = (site.list("restaurant"), site.console("Hal", "host"));
    let path = format!("/staff/lists/{}/poster", bistro.slug);
    hal.get(&path).says("Scan to join the line for a table");

    bistro.set(json!({"language": "de"}));

    hal.get(&path).says("Scannen und für einen Tisch anstellen");
}

#[test]
fn protection_has_only_the_limits_that_the_list_can_run_into() {
    let site = Site::start();
    let dana = site.console("Dana", "manager");
    let shown = |preset| {
        let page = dana.get(&format!("/staff/lists/{}/protection", site.list(preset).slug));
        ["from one network", "signed-in student", "Referrals by one person"].map(|limit| page.words().contains(limit))
    };

    assert_eq!(shown("launch"), [true, false, true]);
    assert_eq!(shown("restaurant"), [true, false, false]);
    assert_eq!(shown("term"), [false, true, false]);
}
