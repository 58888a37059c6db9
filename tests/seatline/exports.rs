//! Entries out as CSV, by the command line and by the API.

mod slow_readers;

use serde_json::json;

use crate::harness::{List, Site};
use crate::imports::Term;

const ENROLLED: &str = "id,CRN,status,credits\n004,3,waitlisted,\n002,3,waitlisted,\n001,1,enrolled,\n001,2,enrolled,\n\
                        001,3,enrolled,\n003,4,enrolled,2.5\n";

fn export(site: &Site, list: &List, flags: &[&str]) -> String {
    site.database.run(&[&["export", "--list", &list.slug], flags].concat()).succeeded()
}

/// The cells under a header, in a file with no quoted commas.
fn column<'a>(csv: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = csv.trim_start_matches('\u{FEFF}').lines().map(|line| line.split(',').collect::<Vec<_>>());
    let index = rows.next().expect("a header").iter().position(|header| *header == name).expect("the column");
    rows.map(|row| row[index]).collect()
}

#[test]
fn any_list_exports_what_its_json_says_and_no_link() {
    let site = Site::start();
    let launch = site.list("launch");
    let [ann, ben, _] = ["ann", "ben", "cy"].map(|name| launch.add_with(name, json!({"name": name, "source": "ad"})));
    launch.invite(1);
    ann.act("accept").is(200);
    ben.act("cancel").is(200);

    let csv = export(&site, &launch, &[]);

    let entries = launch.entries("");
    for name in
        ["id", "status", "person", "email", "name", "position", "signup_time", "invited_at", "responded_at", "source"]
    {
        let said = entries.iter().map(|entry| entry[name].to_string().replace('"', "").replace("null", ""));
        assert_eq!(column(&csv, name), said.collect::<Vec<_>>(), "{name}");
    }
    assert!(!csv.contains("status_url") && !csv.contains("/status/"), "{csv}");
    assert_eq!(column(&export(&site, &launch, &["--status", "cancelled"]), "name"), ["ben"]);
    let reply = launch.get("/export");
    assert_eq!((reply.header("content-type"), &reply.body), ("text/csv; charset=utf-8", &csv));
}

#[test]
fn a_name_cannot_run_in_a_spreadsheet() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("people", "id,name\n001,=1+1\n002,+1\n003,-x\n004,@y\n", &[]);
    term.import("entries", ENROLLED, &[]);

    for flags in [&[][..], &["--by-section"]] {
        let csv = export(&site, &term.list, flags);
        let names = column(&csv, "name");
        assert!(names.len() >= 4 && names.iter().all(|name| name.starts_with('\'')), "{csv}");
    }
}

#[test]
fn an_export_of_many_pages_has_each_entry_once_and_a_line_in_order() {
    let site = Site::start();
    let term = Term::new(&site);
    let rows = |header: &str, row: fn(usize) -> String| {
        [header.to_owned()].into_iter().chain((0..1_100).map(row)).collect::<String>()
    };
    term.import("people", &rows("id,email\n", |n| format!("s{n},s{n}@example.org\n")), &[]);
    term.import("entries", &rows("id,CRN,status\n", |n| format!("s{n},4,waiting\n")), &[]);
    let last = term.list.entry(term.list.entries("person=s1099").remove(0));
    last.api.patch("", json!({"priority_boost": 5_000})).is(200);

    let csv = term.list.get("/export?status=waiting&pool=4").body;

    assert_eq!(column(&csv, "position"), (1..=1_095).map(|n| n.to_string()).collect::<Vec<_>>());
    assert_eq!(column(&csv, "person")[..2], ["s1099", "s5"]);
}

#[test]
fn a_class_roster_has_the_seated_and_then_the_line_and_needs_a_key() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("entries", ENROLLED, &[]);

    let roster = term.list.get("/pools/3/roster").body;

    assert_eq!(column(&roster, "person"), ["001", "004", "002"]);
    assert_eq!(column(&roster, "position"), ["", "1", "2"]);
    assert_eq!(roster, export(&site, &term.list, &["--by-section", "--pool", "3"]));
    assert_eq!(column(&term.list.get("/export?by_section=true&pool=2").body, "component"), ["LAB"]);
    term.list.get("/pools/9/roster").is(404);
    term.list.get("/export?pool=9").blames("pool");
    let student = term.list.student("eve");
    for path in ["/export", "/pools/3/roster"] {
        student.get(path).is(403);
    }
}

#[test]
fn a_waiting_swap_imports_back_as_a_swap() {
    let site = Site::start();
    let with_full_sections = || {
        let term = Term::new(&site);
        term.import("catalog", "CRN,Course,Type,Cap\n5,CS 101,LAB,0\n6,MUS 1,LEC,0\n", &[]);
        term
    };
    let term = with_full_sections();
    term.import("entries", ENROLLED, &[]);
    let list = term.list;
    for (person, pools) in [("001", json!(["1", "5"])), ("003", json!(["6"]))] {
        let held = list.entry(list.entries(&format!("person={person}")).remove(0));
        held.api.post("/swap", json!({"pools": pools, "wait": true})).is(201);
    }

    for flags in [&[][..], &["--by-section"]] {
        let (csv, copy) = (export(&site, &list, flags), with_full_sections());
        copy.list.set(json!({"opens_at": "2099-01-01T00:00:00Z"}));
        copy.import("entries", &csv, &[]);

        assert_eq!(copy.import("entries", &csv, &[])["created"], 0);
        assert!(copy.list.outbox("").is_empty());
        copy.list.set(json!({"opens_at": null}));
        for code in ["5", "6"] {
            copy.list.patch(&format!("/pools/{code}"), json!({"capacity": 1})).is(200);
        }
        let taken = ["1", "2", "4", "5", "6"].map(|code| copy.list.pool(code)["taken"].clone());
        assert_eq!(taken, [1, 0, 0, 1, 1], "{csv}");
    }
    site.passes_check();
}

#[test]
fn both_exports_of_a_term_import_back() {
    let site = Site::start();
    let term = Term::new(&site);
    term.import("entries", ENROLLED, &[]);

    for flags in [&[][..], &["--by-section"]] {
        let (csv, copy) = (export(&site, &term.list, flags), Term::new(&site));
        copy.import("entries", &csv, &[]);

        assert_eq!(copy.standings(), term.standings());
        assert_eq!(copy.list.entries("person=003")[0]["credits"], 2.5);
        assert_eq!(term.import("entries", &csv, &[])["created"], 0);
    }
}
