//! Keeping students apart on the roster.

use serde_json::{Value, json};

use super::{open_term, put_record};
use crate::harness::{Fields, Site};

const RECORD: &str = "/staff/lists/term-1/students/record";

#[test]
fn adding_a_student_whose_id_exists_is_refused_even_with_the_same_address() {
    let site = Site::start();
    let (term, dana) = (open_term(&site), site.console("Dana", "manager"));
    put_record(&term, &term.student("ana"), json!({"groups": ["senior"], "holds": ["fees"]}));

    for email in ["ana@example.org", "other@example.org"] {
        dana.submit(RECORD, &[("id", "ana"), ("email", email)]).is_page(422).says("is already on the roster");
    }

    term.get("/people/ana").is(200).has(json!({"groups": ["senior"], "holds": ["fees"]}));
}

#[test]
fn a_double_click_adds_one_student_and_is_no_error() {
    let site = Site::start();
    let (_term, dana) = (open_term(&site), site.console("Dana", "manager"));

    for _ in 0..2 {
        let form = [("id", "ana"), ("email", "ana@example.org"), ("idempotency_key", "k")];
        dana.submit(RECORD, &form).leads_to("/staff/lists/term-1/students/1");
    }
}

#[test]
fn an_import_names_the_students_who_share_an_address_with_the_file_or_the_roster() {
    let site = Site::start();
    let term = open_term(&site);
    term.student("ana");
    term.student("moved");
    let rows = "id,email\ns1,Ana@example.org\ns2,twins@example.org\ns3,twins@example.org\n\
                s4,moved@example.org\nmoved,new@example.org\n";
    let file = site.database.file("roster.csv", rows);
    let import = |flag| site.database.run(&["import", "people", &file, "--list", "term-1", flag]).succeeded();

    let preview = import("--dry-run");
    let report: Value = serde_json::from_str(&import("--json")).expect("a report");

    assert!(preview.contains("4 students share an email address") && preview.contains("twins@example.org: s2, s3"));
    let shared = json!([
        {"email": "ana@example.org", "people": ["ana", "s1"]},
        {"email": "twins@example.org", "people": ["s2", "s3"]},
    ]);
    assert_eq!(report["shared_addresses"], shared);
    let dana = site.console("Dana", "viewer");
    crate::harness::eventually("the import to show", || (term.get("/people/s1").status == 200).then_some(()));
    dana.get("/staff/lists/term-1/students/1").says("Student s1 has the same email address");
}
