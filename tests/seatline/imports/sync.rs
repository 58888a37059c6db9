//! With `--sync` the file is the truth.

use reqwest::Method;
use serde_json::json;

use super::waitlist::{all, import};
use super::{ROSTER, Term, each};
use crate::harness::{Fields, Site};

/// Ana has the one seat in section 3, and Ben and then Di wait for it.
const ENROLLED: &str =
    "id,CRN,Status\n001,3,Enrolled\n001,1,Enrolled\n001,2,Enrolled\n002,3,Waitlisted\n004,3,Waitlisted\n";

fn enrolled(site: &Site) -> Term<'_> {
    let term = Term::new(site);
    term.import("entries", ENROLLED, &[]);
    term
}

#[test]
fn a_dropped_or_missing_row_frees_its_seat_for_the_line_and_both_are_told() {
    let site = Site::start();
    for row in ["001,3,Dropped\n", ""] {
        let (term, file) = (enrolled(&site), ENROLLED.replace("001,3,Enrolled\n", row));
        term.list.set(json!({"drop_deadline": "2020-01-01T00:00:00Z"}));
        let before = term.list.snapshot();
        term.import("entries", &file, &[]);
        let preview = term.import("entries", &file, &["--sync", "--dry-run"]);
        assert_eq!(
            (each(&preview["dropped"], "person"), each(&preview["promoted"], "person")),
            (json!(["001"]), json!(["002"]))
        );
        assert_eq!(term.list.snapshot(), before);

        term.import("entries", &file, &["--sync"]);

        assert_eq!(term.standings(), ["001 [1,2] joined", "001 [3] cancelled", "002 [3] joined", "004 [3] 1"]);
        term.list.mail("ana", "removed").says("CS 201 (3) is off your schedule");
        assert_eq!(term.list.mail_kinds("ben"), ["joined"]);
        let after = term.list.snapshot();
        term.import("entries", &file, &["--sync"]).has(json!({"created": 0, "dropped": []}));
        assert_eq!(term.list.snapshot(), after, "the file still has Ben waiting, and he keeps his seat");
    }
    site.passes_check();
}

#[test]
fn a_seat_that_the_file_gives_to_someone_else_does_not_go_to_the_line() {
    let site = Site::start();
    let term = enrolled(&site);

    term.import(
        "entries",
        &ENROLLED.replace("001,3,Enrolled\n", "").replace("004,3,Waitlisted", "004,3,Enrolled"),
        &["--sync"],
    );

    assert_eq!(
        term.standings(),
        ["001 [1,2] joined", "001 [3] cancelled", "002 [3] 1", "004 [3] cancelled", "004 [3] joined"]
    );
    assert_eq!(term.list.mail_kinds("di"), ["joined"]);
    assert_eq!(term.list.get("").json()["settings"]["paused"], false);
    site.passes_check();
}

#[test]
fn part_of_a_bundle_is_dropped_and_lines_are_kept_by_a_file_that_has_none() {
    let site = Site::start();
    let term = enrolled(&site);

    term.import("entries", "id,CRN\n001,3\n001,1\n", &["--sync"]);
    assert_eq!(term.standings(), ["001 [1] joined", "001 [3] joined", "002 [3] 1", "004 [3] 2"]);
    term.list.mail("ana", "removed").says("CS 101 (2) is off your schedule").says("You keep your seat");

    term.import("entries", "id,CRN,Position\n001,3,\n001,1,\n004,3,1\n", &["--sync"]);
    assert_eq!(term.standings()[2..], ["002 [3] cancelled", "004 [3] 1"]);
    site.passes_check();
}

#[test]
fn a_student_whose_row_is_refused_or_skipped_loses_nothing() {
    let site = Site::start();
    let term = enrolled(&site);
    let (before, typo) = (term.standings(), ENROLLED.replace("001,3,", "001,33,"));

    term.run("entries", &typo, &["--sync"]).failed_saying("refused rows");
    term.import("entries", &typo, &["--sync", "--skip-refused"]).has(json!({"dropped": []}));
    term.run("entries", &ENROLLED.replace("3,Enrolled", "3,Enroled"), &["--sync", "--skip-bad-rows"])
        .failed_saying("cannot be synced");

    assert_eq!(term.standings(), before);
}

#[test]
fn what_a_student_did_after_the_file_was_made_is_not_undone() {
    let site = Site::start();
    let term = enrolled(&site);
    let enrollment = term.list.post("/entries", json!({"person": "003", "pools": ["4"]})).is(201);
    term.list.entry(term.list.entries("person=004").remove(0)).act("cancel").is(200);

    term.import("entries", ENROLLED, &["--sync", "--as-of", enrollment.text("signup_time")])
        .has(json!({"left_alone": 2}));

    assert_eq!(term.standings()[3..], ["003 [4] joined", "004 [3] cancelled"]);
}

#[test]
fn a_student_who_has_left_the_roster_is_withdrawn_signed_out_and_told_once() {
    let site = Site::start();
    let term = enrolled(&site);
    let ana = term.list.bearing(term.list.post("/sign-in", json!({"person": "001"})).is(201).text("token"));
    let rest =
        "Student ID,Email,Status\n002,ben@example.org,Withdrawn\n003,cy@example.org,Active\n004,di@example.org,\n";

    let report = term.import("people", rest, &["--sync"]);

    assert_eq!(each(&report["withdrawn"], "person"), json!(["001", "002"]));
    assert_eq!(term.standings(), ["001 [1,2] cancelled", "001 [3] cancelled", "002 [3] cancelled", "004 [3] joined"]);
    assert_eq!([term.list.mail_kinds("ana"), term.list.mail_kinds("ben")], [["withdrawn"]; 2]);
    ana.get("/me").is(401);
    term.list.post("/sign-in", json!({"person": "001"})).blames("person");
    term.list.post("/entries", json!({"person": "001", "pools": ["4"]})).is_refused("hold");
    assert!(!term.list.get("/export?kind=people").body.contains("ana@"));
    term.import("people", rest, &["--sync"]).has(json!({"withdrawn": []}));
    term.import("people", "id,holds\n001,fees\n", &[]);
    term.list.get("/people/001").is(200).has(json!({"withdrawn": true}));

    term.import("people", ROSTER, &[]);
    term.list.post("/sign-in", json!({"person": "001"})).is(201);
    ana.get("/me").is(401);
    site.passes_check();
}

#[test]
fn a_file_that_would_end_most_of_a_list_is_refused_unless_forced() {
    let site = Site::start();
    let term = enrolled(&site);
    let before = term.list.snapshot();
    let files = [
        ("people", "id,email\n003,cy@example.org\n", "3 of 4 students"),
        ("catalog", "CRN,Cap\n4,5\n", "3 of 4 pools"),
    ];
    for (kind, file, share) in files {
        term.run(kind, file, &["--sync"]).failed_saying(share).failed_saying("--force");
        let path = format!("/import?kind={kind}&sync=true");
        term.list.send(Method::POST, &path, Some(("text/csv", file.into()))).is_problem(409, "ends_too_much");
    }
    term.run("people", "id,course,grade\n001,CS 101,A\n", &["--sync"]).failed_saying("not a roster");
    assert_eq!(term.list.snapshot(), before);

    term.import("catalog", files[1].1, &["--sync", "--force"]);
    term.list.pool("3").has(json!({"cancelled": true}));
}

#[test]
fn a_waitlist_loses_those_whom_its_file_has_lost() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let file = "email,status\nann@example.org,joined\nben@example.org,waiting\ncy@example.org,waiting\ndi@example.org,waiting\n";
    import(&site, &gig, file, &[]);
    let later = "email,status\nben@example.org,waiting\ncy@example.org,cancelled\ndi@example.org,waiting\ned@example.org,joined\n";

    import(&site, &gig, later, &["--sync"]).has(json!({"removed": 2, "created": 1}));

    assert_eq!(all(&gig, "", "status"), json!(["cancelled", "waiting", "cancelled", "waiting", "joined"]));
    assert_eq!(
        (gig.mail_kinds("ann"), gig.get("").json()["settings"]["paused"].clone()),
        (vec!["removed".to_owned()], json!(false))
    );
    site.passes_check();
}

#[test]
fn a_new_lab_joins_the_lecture_that_requires_it() {
    let site = Site::start();
    let term = Term::new(&site);
    let catalog =
        "CRN,Course,Component,Cap,Required Components\n7,GEO 1,lec,1,lab\n8,GEO 1,lab,1,lec\n9,GEO 1,lab,1,lec\n";
    term.import("catalog", catalog, &[]);
    term.import("entries", "id,CRN\n001,7\n001,8\n", &["--sync"]);
    assert!(term.list.mails("ana").is_empty(), "a term's first file is no news");

    term.import("entries", "id,CRN\n001,7\n001,9\n", &["--sync"]);

    assert_eq!(term.standings(), ["001 [7,9] joined", "001 [7] cancelled"]);
    term.list.mail("ana", "removed").says("GEO 1 (8) is off your schedule");
    term.list.mail("ana", "joined").says("GEO 1");
    term.import("entries", "id,CRN\n001,7\n001,9\n", &["--sync"]).has(json!({"created": 0, "dropped": []}));
    site.passes_check();
}

#[test]
fn a_free_seat_for_someone_who_waits_in_the_file_is_given_by_the_line_so_that_it_goes_back() {
    let site = Site::start();
    let term = enrolled(&site);
    let file = format!("{ENROLLED}003,4,Waitlisted\n");

    term.import("entries", &file, &["--sync"]).has(json!({"seated": 1, "seated_from_line": 1, "waiting": 0}));

    let changes = term.list.get("/changes?limit=1000").json();
    let last = changes["items"].as_array().unwrap().iter().rfind(|event| event["kind"] == "joined").unwrap();
    last.has(json!({"person": "003", "reason_code": "next_in_line"}));
    assert!(term.run("entries", &file, &["--sync"]).succeeded().contains("keeping the seat that they have here (1)"));
}

#[test]
fn a_row_whose_status_is_skipped_ends_nothing() {
    let site = Site::start();
    let (term, launch) = (enrolled(&site), site.list("launch"));
    let skip = ["--sync", "--force", "--value", "status:Zork=skip"];
    let before = term.standings();
    launch.add("bo");

    term.import("entries", &ENROLLED.replace("Enrolled", "Zork"), &skip);
    term.import("catalog", "CRN,Cap,Status\n1,9,Zork\n2,9,Zork\n3,9,Zork\n4,9,Open\n", &skip);
    import(&site, &launch, "email,status\nbo@example.org,Zork\nal@example.org,waiting\n", &skip);

    assert_eq!((term.standings(), all(&launch, "", "status")), (before, json!(["waiting", "waiting"])));
}

#[test]
fn what_one_file_lacked_and_the_next_has_comes_back_or_is_named() {
    let site = Site::start();
    let (term, launch) = (enrolled(&site), site.list("launch"));
    term.import("catalog", "CRN,Cap\n1,9\n2,9\n3,1\n", &["--sync"]);
    term.list.pool("4").has(json!({"cancelled": true}));
    term.import("catalog", "CRN,Cap\n1,9\n2,9\n3,1\n4,9\n", &["--sync"]);
    term.list.pool("4").has(json!({"cancelled": false}));

    let both = "email\nal@example.org\nbo@example.org\n";
    import(&site, &launch, both, &[]);
    import(&site, &launch, "email\nal@example.org\n", &["--sync"]);
    import(&site, &launch, both, &["--sync"]).has(json!({"ended_rows": [3]}));
}

#[test]
fn a_withdrawn_students_rows_do_not_hold_up_the_rest() {
    let site = Site::start();
    let term = enrolled(&site);
    term.import("people", "id,email\n002,ben@example.org\n003,cy@example.org\n004,di@example.org\n", &["--sync"]);

    term.import("entries", ENROLLED, &["--sync"]).has(json!({"withdrawn": 3, "refused": []}));
}
