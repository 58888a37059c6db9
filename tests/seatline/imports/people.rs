use serde_json::json;

use super::{ROSTER, Term, each};
use crate::harness::{Fields, Site};

#[test]
fn a_roster_imports_once_and_a_narrow_file_changes_only_its_fields() {
    let site = Site::start();
    let term = Term::new(&site);

    term.import("people", ROSTER, &[]).has(json!({"created": 0, "changed": 0, "unchanged": 4}));
    term.import("people", "EMPLID,Hold\n001,Bursar\n", &[]).has(json!({"changed": 1, "fields": ["id", "holds"]}));

    let ana = json!({"name": "Ana Ng", "email": "ana@example.org", "in_progress": ["CS 101"], "holds": ["Bursar"]});
    term.list.get("/people/001").is(200).has(ana);
    assert!(term.list.outbox("").is_empty());
}

#[test]
fn a_dry_run_or_a_stranger_without_an_address_writes_nothing() {
    let site = Site::start();
    let term = Term::new(&site);

    term.import("people", "id,holds\n001,fees\n", &["--dry-run"]).has(json!({"changed": 1, "written": false}));
    term.run("people", "id,holds\n001,fees\n1,fees\n", &[]).failed_saying("row 3: \"1\" is not on the roster");

    term.list.get("/people/001").is(200).has(json!({"holds": []}));
}

#[test]
fn a_failing_grade_names_the_student_who_no_longer_qualifies_and_drops_nobody() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("entries", "id,CRN\n001,3\n", &[]);

    let report = term.import("people", "id,course,grade\n001,CS 101,F\n002,CS 101,B\n", &[]);

    assert_eq!(each(&report["unqualified"], "person"), json!(["001"]));
    term.list.get("/people/002").is(200).has(json!({"completed": ["CS 101"], "in_progress": []}));
    assert_eq!(term.standings(), ["001 [3] joined"]);
}
