use serde_json::json;

use crate::harness::{Entry, Fields, List, Site};

const HOSTILE: &str = "<script>alert(1)</script>";

/// Ana has referred Ben, who counts, and two throwaway addresses.
fn launch_with_holds(site: &Site) -> (List, Entry, String) {
    let launch = site.list("launch");
    let ana = launch.add_with("ana", json!({"name": HOSTILE}));
    for friend in ["ben", "c@mailinator.com", "d@mailinator.com"] {
        launch.add_with(friend, json!({"referred_by": ana["referral_code"]}));
    }
    let path = format!("/staff/lists/{}/referrals", launch.slug);
    (launch, ana, path)
}

#[test]
fn held_referrals_are_settled_singly_and_for_a_referrer() {
    let site = Site::start();
    let ((launch, ana, path), dana) = (launch_with_holds(&site), site.console("Dana", "manager"));
    for page in ["", "/1", "/1/ring"].map(|page| dana.get(&format!("{path}{page}"))) {
        page.is_page(200).says("c@mailinator.com");
        assert!(
            !page.body.contains(HOSTILE) && page.links().contains(&format!("/staff/lists/{}/entries/3", launch.slug))
        );
    }

    dana.follow(&format!("{path}/3/review?intent=reject"), &[]).says("is rejected");
    dana.follow(&format!("{path}/1"), &[("intent", "approve"), ("through", "4")]).says("Approved 1 referral.");

    ana.now().has(json!({"referral_count": 2}));
    launch
        .entry_of("c@mailinator.com")
        .events()
        .pop()
        .unwrap()
        .has(json!({"kind": "referral_rejected", "actor": "staff:Dana"}));
    dana.get(&path).says("Nothing is waiting for review.");
    dana.get(&format!("{path}/99")).is_page(404);
}

#[test]
fn a_ring_takes_only_those_who_were_shown() {
    let site = Site::start();
    let ((launch, ana, path), dana) = (launch_with_holds(&site), site.console("Dana", "manager"));
    let preview = dana.get(&format!("{path}/1/ring"));
    preview.says("Disqualify 4 people");
    let late = launch.add_with("eli", json!({"referred_by": ana["referral_code"]}));

    let through = preview.input("through").get("value").unwrap();
    dana.follow(&format!("{path}/1/ring"), &[("through", &through)]).says("Disqualified 4 people.");

    ana.is("disqualified");
    late.is_waiting_at(1);
}

#[test]
fn a_host_may_look_and_not_touch() {
    let site = Site::start();
    let ((launch, _, path), hal) = (launch_with_holds(&site), site.console("Hal", "host"));
    let before = launch.snapshot();

    assert!(!hal.get(&path).is_page(200).body.contains("intent=approve"));
    for action in ["3/review?intent=approve", "1", "1/ring"] {
        hal.submit(&format!("{path}/{action}"), &[("intent", "approve"), ("through", "4")]).is(403);
    }

    assert_eq!(launch.snapshot(), before);
}

#[test]
fn an_erased_entry_is_not_named_though_its_person_has_another() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let earlier = launch.add_with("ana", json!({"name": "Ana Ng"}));
    earlier.act("cancel").is(200);
    launch.add("ana");

    earlier.act("erase").is(200);

    dana.get(&format!("/staff/lists/{}/referrals/1", launch.slug)).says("Referred by Erased guest");
}
