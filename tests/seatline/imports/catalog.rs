use serde_json::json;

use super::{Term, each};
use crate::harness::{Fields, Site};

const ENROLLED: &str =
    "id,CRN,status\n001,1,enrolled\n003,1,enrolled\n001,3,enrolled\n002,3,waitlisted\n004,4,enrolled\n";

#[test]
fn the_preview_of_a_changed_catalog_names_everyone_affected_and_nobody_is_dropped() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("entries", ENROLLED, &[]);
    let file = "CRN,Cap,Prerequisites\n1,1,CS 101\n2,1,\n3,2,CS 101\n5,9,Consent of the dean\n";
    let before = term.list.snapshot();

    let preview = term.import("catalog", file, &["--dry-run"]);

    preview.has(json!({"created": 1, "changed": 2, "unchanged": 1, "cancelled": []}));
    assert_eq!(each(&preview["new_pools"], "code"), json!(["5"]));
    assert_eq!(each(&preview["changes"], "field"), json!(["capacity", "prerequisites", "capacity"]));
    preview["changes"][0].has(json!({"code": "1", "old": 2, "new": 1}));
    preview["missing"][0].has(json!({"code": "4", "enrolled": 1, "waiting": 0}));
    assert_eq!(each(&preview["over_capacity"], "code"), json!(["1"]));
    assert_eq!(each(&preview["promoted"], "person"), json!(["002"]));
    assert_eq!(each(&preview["unqualified"], "person"), json!(["003"]));
    preview["unsettled_rules"][0].has(json!({"text": "Consent of the dean", "pools": ["5"]}));
    assert_eq!(term.list.snapshot(), before);

    let text = term.run("catalog", file, &[]).succeeded();
    assert!(text.contains("CS 101 (1), capacity: 2 → 1") && text.contains("003 (Cy Pi) in 1."), "{text}");
    assert_eq!(term.list.entries("status=joined").len(), 5);
    site.passes_check();
}

#[test]
fn missing_sections_are_cancelled_only_on_request_and_never_the_parent_of_one_that_stays() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("catalog", "CRN,Cap,Cross List,Cross List Cap\n1,2,A,9\n3,1,A,9\n", &[]);
    term.import("entries", ENROLLED, &[]);

    let report = term.import("catalog", "CRN,Cap\n1,2\n2,1\n3,1\n", &["--cancel-missing"]);

    assert_eq!(each(&report["cancelled"], "code"), json!(["4"]));
    report["cancelled"][0].has(json!({"enrolled": 1}));
    assert_eq!(each(&json!(term.list.entries("status=cancelled")), "person"), json!(["004"]));
    assert_eq!((term.list.mails("di").len(), term.list.outbox("").len()), (1, 1));
    assert_eq!(each(&term.import("catalog", "CRN,Cap\n4,5\n", &[])["still_cancelled"], "code"), json!(["4"]));
}

#[test]
fn the_preview_shows_that_a_settled_rule_would_be_overwritten() {
    let site = Site::start();
    let term = Term::new(&site);
    let file = "CRN,Cap,Prerequisites\n3,1,Intro to computing or equivalent\n";
    term.import("catalog", file, &[]);
    term.list.patch("/pools/3", json!({"prerequisites": "CS 101 or CS 102"})).is(200);

    let preview = term.import("catalog", file, &["--dry-run"]);

    preview["unsettled_again"][0].has(json!({"code": "3", "field": "prerequisites", "old": "CS 101 or CS 102"}));
}

#[test]
fn text_is_capped_under_each_heading_and_json_is_whole() {
    let site = Site::start();
    let term = Term::new(&site);
    let file: String = ["CRN,Cap\n".into()].into_iter().chain((100..150).map(|code| format!("{code},5\n"))).collect();

    let text = term.run("catalog", &file, &["--dry-run"]).succeeded();

    assert!(text.contains("and 30 more") && !text.contains("149"), "{text}");
    assert_eq!(term.import("catalog", &file, &[])["new_pools"][49]["code"], "149");
}
