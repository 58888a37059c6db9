//! Which texts are enforced, and which are left for the registrar to settle.

use seatline_core::Doubt::{self, Malformed, Mixed, NotACourse};
use serde_json::json;

use crate::harness::List;

fn needing(text: &str) -> List {
    List::term().pool_with("it", 9, json!({ "prerequisites": text }))
}

fn doubts(term: &List) -> Vec<Doubt> {
    term.state.unsettled_rules().map(|unsettled| unsettled.doubt).collect()
}

#[test]
fn courses_joined_by_and_and_or_are_enforced() {
    for (text, enough, too_little) in [
        ("CS 101", &["cs-101"][..], &["CS 1010"][..]),
        ("cs101.", &["CS 101"], &[]),
        ("CS 101 AND MATH 20A", &["CS 101", "MATH 20A"], &["CS 101"]),
        ("CS 101 & EN.601.220", &["CS 101", "EN.601.220"], &["EN.601.220"]),
        ("A or B or C", &["C"], &["D"]),
        ("A or (B and C)", &["B", "C"], &["B"]),
        ("((A or B)and C) or D", &["B", "C"], &["A", "B"]),
    ] {
        let term = needing(text).student("ana", json!({ "completed": enough }));
        let mut term = term.student("ben", json!({ "completed": too_little }));

        assert_eq!(doubts(&term), [], "{text}");
        assert!(term.enroll("ana", &["it"]).result.is_ok() && term.enroll("ben", &["it"]).result.is_err(), "{text}");
    }
}

#[test]
fn a_text_that_asks_for_nothing_is_neither_enforced_nor_listed() {
    for text in ["", " ", "None", "none.", "N/A", "-"] {
        let mut term = needing(text);
        assert_eq!(doubts(&term), [], "{text}");
        term.enroll("ana", &["it"]).is_joined();
    }
}

#[test]
fn prose_and_ambiguous_texts_are_listed_and_not_enforced() {
    let phrases = [
        "Consent of the dean",
        "CS 101, CS 102",
        "CS 101/102",
        "CS 101-102",
        "CS 100-level",
        "CS 1XX",
        "Year 2",
        "GPA 3.0",
        "GPA3.0",
        "TOEFL 100",
        "IELTS 6.5",
        "PERM",
        "TBA",
    ];
    let others = [
        ("A and B or C", Mixed),
        ("(A or B", Malformed),
        ("A or B)", Malformed),
        ("A and", Malformed),
        ("CS 101 (or equivalent)", Malformed),
        ("CS 101 or 102", NotACourse("102".into())),
        ("CS 101 or equivalent", NotACourse("equivalent".into())),
    ];
    for (text, doubt) in phrases.map(|text| (text, NotACourse(text.into()))).into_iter().chain(others) {
        let mut term = needing(text);
        assert_eq!(doubts(&term), [doubt], "{text}");
        term.enroll("ana", &["it"]).is_joined();
    }
}

#[test]
fn a_name_is_enforced_once_the_catalog_has_a_course_by_it() {
    let term = needing("Calculus I");
    assert_eq!(doubts(&term).len(), 1);

    let mut term = term.pool_with("calculus", 9, json!({ "course": "Calculus I" }));

    assert_eq!(doubts(&term), []);
    term.enroll("ana", &["it"]).says(&["it needs Calculus I first."]);
}
