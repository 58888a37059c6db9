//! The English of every page, mail and text.

use regex::Regex;

use super::scenes::{self, Scene};
use super::tour::Tour;
use crate::harness::{Site, matches_snapshot};

/// Whatever depends on the clock or on chance. The scenes' own dates are in 2099.
fn steadied(text: &str) -> String {
    let changing = [
        (r"\w+day,? \d+ \w+ 20[2-8]\d at \d+:\d\d", "<instant>"),
        (r"(by|until) (\d+ \w+,? )?\d+:\d\d UTC", "$1 <time> UTC"),
        (r"https?://\S+", "<link>"),
        (r"\b[0-9a-f]{12,}\b", "<hash>"),
    ];
    changing.iter().fold(text.to_owned(), |text, (pattern, stand_in)| {
        Regex::new(pattern).expect("a pattern").replace_all(&text, *stand_in).into_owned()
    })
}

#[track_caller]
fn reads_as_reviewed(name: &str, scene: Scene) {
    let site = Site::start();
    let tour = Tour::new(&site, "en-GB");
    scene(&tour);

    matches_snapshot(&format!("languages/english/{name}.txt"), &steadied(&tour.transcript()));
}

#[test]
fn a_launch_reads_as_reviewed() {
    reads_as_reviewed("launch", scenes::launch);
}

#[test]
fn an_event_reads_as_reviewed() {
    reads_as_reviewed("event", scenes::event);
}

#[test]
fn a_restaurant_reads_as_reviewed() {
    reads_as_reviewed("restaurant", scenes::restaurant);
}

#[test]
fn a_clinic_reads_as_reviewed() {
    reads_as_reviewed("clinic", scenes::clinic);
}

#[test]
fn admissions_reads_as_reviewed() {
    reads_as_reviewed("admissions", scenes::admissions);
}

#[test]
fn a_term_reads_as_reviewed() {
    reads_as_reviewed("term", scenes::term);
}

#[test]
fn a_draft_reads_as_reviewed() {
    reads_as_reviewed("draft", scenes::draft);
}

#[test]
fn changes_read_as_reviewed() {
    reads_as_reviewed("changes", scenes::changes);
}

#[test]
fn a_campus_reads_as_reviewed() {
    reads_as_reviewed("campus", scenes::campus);
}
