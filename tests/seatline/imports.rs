//! Lists from spreadsheets: a waitlist, and a term's catalog, roster and enrollments.

mod catalog;
mod entries;
mod later_files;
mod layouts;
mod other_products;
mod people;
mod student_systems;
mod sync;
pub mod waitlist;
mod workbooks;

use serde_json::{Value, json};

use crate::harness::{List, Run, Site};

const CATALOG: &str = "\
CRN,Course,Section,Type,Cap,Credits,Prerequisites,Days,Time
1,CS 101,01,LEC,2,4,,MW,10:00-10:50
2,CS 101,L1,LAB,1,0,,F,10:00-11:50
3,CS 201,01,LEC,1,4,CS 101,TR,10:00-11:15
4,ART 310,01,LEC,5,1-4,,MW,10:30-11:30
";

const ROSTER: &str = "\
Student ID,First Name,Last Name,Email,In Progress
001,Ana,Ng,ana@example.org,CS 101
002,Ben,Oz,ben@example.org,CS 101
003,Cy,Pi,cy@example.org,
004,Di,Qu,di@example.org,CS 101
";

pub struct Term<'a> {
    site: &'a Site,
    pub list: List,
}

impl<'a> Term<'a> {
    pub fn new(site: &'a Site) -> Self {
        let term = Self { site, list: site.list("term") };
        term.import("catalog", CATALOG, &[]);
        term.import("people", ROSTER, &[]);
        term
    }

    fn run(&self, kind: &str, content: &str, flags: &[&str]) -> Run {
        let file = self.site.database.file("import.csv", content);
        let run = self.site.database.run(&[&["import", kind, &file, "--list", &self.list.slug], flags].concat());
        // A server may take a second to see another process's changes, but catches up before any write of its own.
        self.list.set(json!({}));
        run
    }

    #[track_caller]
    pub fn import(&self, kind: &str, content: &str, flags: &[&str]) -> Value {
        let printed = self.run(kind, content, &[flags, &["--json"]].concat()).succeeded();
        serde_json::from_str(&printed).expect("nothing but JSON")
    }

    /// Each entry as its person, its pools, and its position or else its status.
    pub fn standings(&self) -> Vec<String> {
        let standing = |entry: &Value| {
            let place = if entry["position"].is_null() { &entry["status"] } else { &entry["position"] };
            format!("{} {} {place}", entry["person"], entry["pools"]).replace('"', "")
        };
        let mut standings: Vec<_> = self.list.entries("").iter().map(standing).collect();
        standings.sort();
        standings
    }
}

/// One field of each item in a report's list.
fn each(items: &Value, field: &str) -> Value {
    items.as_array().expect("a list").iter().map(|item| item[field].clone()).collect()
}

/// Imports one of the made-up exports in `files`.
fn run_sample(site: &Site, list: &List, kind: &str, name: &str, flags: &[&str]) -> Run {
    let file = format!("{}/tests/seatline/imports/files/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let run = site.database.run(&[&["import", kind, &file, "--list", &list.slug], flags].concat());
    list.set(json!({}));
    run
}
