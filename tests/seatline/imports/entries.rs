use serde_json::{Value, json};

use super::{Term, each};
use crate::harness::{Fields, Site};

#[test]
fn seats_come_first_then_lines_in_order_and_a_second_import_changes_nothing() {
    let site = Site::start();
    let term = Term::new(&site);
    term.list.set(json!({"opens_at": "2099-01-01T00:00:00Z"}));
    let file = "Student ID,CRN,Status,Position,Credits\n002,3,Waitlisted,2,0\n004,3,Waitlisted,1,0\n001,3,Enrolled,,4\n\
                001,1,Enrolled,,4\n001,2,Enrolled,,0\n003,4,Enrolled,,2.5\n003,1,Dropped,,\n";

    term.import("entries", file, &[]).has(json!({"seated": 3, "waiting": 2, "ended": 1}));

    assert_eq!(term.standings(), ["001 [1,2] joined", "001 [3] joined", "002 [3] 2", "003 [4] joined", "004 [3] 1"]);
    term.list.entries("person=003")[0].has(json!({"credits": 2.5}));
    let before = term.list.snapshot();
    term.import("entries", file, &[]).has(json!({"created": 0, "unchanged": 6}));
    assert_eq!(term.list.snapshot(), before);
    assert!(term.list.outbox("").is_empty());
    site.passes_check();
}

#[test]
fn refused_rows_are_listed_with_every_reason_and_stop_the_import_unless_skipped() {
    let site = Site::start();
    let term = Term::new(&site);
    let file = "id,Course,Section\n001,CS201,1\n003,CS 201,01\n009,CS 101,07\n";

    let run = term.run("entries", file, &["--json"]).failed_saying("--override prerequisite --override full");

    let refused = &serde_json::from_str::<Value>(&run.stdout).unwrap()["refused"];
    assert_eq!(each(refused, "rows"), json!([[3], [4]]));
    assert_eq!(each(&refused[0]["reasons"], "code"), json!(["prerequisite", "full"]));
    assert!(refused[1].to_string().contains("not on the roster. There is no section"), "{refused}");
    assert!(term.standings().is_empty());

    term.import("entries", file, &["--skip-refused"]).has(json!({"seated": 1, "written": true}));
    assert_eq!(term.standings(), ["001 [3] joined"]);
}

#[test]
fn an_override_is_recorded_only_where_it_is_needed_and_enough() {
    let site = Site::start();
    let term = Term::new(&site);
    // Ben finds the lab full and not the lecture; Cy lacks a prerequisite as well as a seat.
    let file = "id,CRN\n001,1\n001,2\n001,3\n002,1\n002,2\n003,3\n";

    let report = term.import("entries", file, &["--override", "full", "--skip-refused"]);

    assert_eq!(report["overrides"], json!({"full": 1}));
    assert_eq!(each(&report["refused"][0]["reasons"], "code"), json!(["prerequisite"]));
    assert_eq!(term.standings(), ["001 [1,2] joined", "001 [3] joined", "002 [1,2] joined"]);
    let again = term.import("entries", file, &["--override", "full", "--override", "prerequisite"]);
    assert_eq!(again["overrides"], json!({"full": 1, "prerequisite": 1}));
    assert!(term.list.outbox("").is_empty());
    site.passes_check();
}

#[test]
fn a_seat_in_the_file_is_not_taken_for_a_place_in_line() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("entries", "id,CRN,status\n001,3,enrolled\n002,3,waitlisted\n", &[]);

    let run = term.run("entries", "id,CRN\n002,3\n", &[]).failed_saying("refused");

    assert!(run.stdout.contains("row 2, 002: [already_enrolled]"), "{}", run.stdout);
}

#[test]
fn a_list_that_is_no_term_and_a_flag_of_another_kind_are_told_so() {
    let site = Site::start();
    let gig = Term { site: &site, list: site.list("event") };

    gig.run("entries", "id,CRN\n1,1\n", &["--override", "full"]).failed_saying("only for a term");
    gig.run("people", "id,holds\n1,\n", &["--cancel-missing"]).failed_saying("only for `import catalog`");
}
