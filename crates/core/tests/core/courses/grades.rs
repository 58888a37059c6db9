//! Least grades, permission in place of a course, repeats, and texts that the registrar has settled.

use seatline_core::RefusalCode::{Prerequisite, Repeat};
use seatline_core::{Command, PoolSpec, Rule};
use serde_json::{Value, json};

use crate::harness::{List, STAFF};

fn graded(grade: &str) -> Value {
    json!({ "completed": ["CS 101"], "grades": { "CS 101": grade } })
}

#[test]
fn a_least_grade_is_read_as_catalogs_word_it() {
    for text in [
        "CS 101 with a grade of C or better",
        "CS 101 (minimum grade C)",
        "C or better in CS 101",
        "Undergraduate level CS 101 Minimum Grade of C",
    ] {
        let term = List::term().pool_with("it", 9, json!({ "prerequisites": text }));
        let mut term = term
            .student("ana", graded("C"))
            .student("ben", graded("C-"))
            .student("cy", json!({ "completed": ["CS 101"] }));

        term.enroll("ana", &["it"]).is_joined();
        term.enroll("ben", &["it"]).says(&["it needs CS 101 with at least C first."]);
        term.enroll("cy", &["it"]).is_joined();
    }
}

#[test]
fn permission_stands_in_for_just_what_the_text_says() {
    for permission in ["permission of the instructor", "instructor's consent", "Prerequisite Override 100"] {
        let text = format!("MATH 1 and (CS 101 or {permission})");
        let mut term = List::term()
            .pool_with("it", 9, json!({ "prerequisites": text }))
            .student("ana", json!({ "completed": ["MATH 1"] }));
        term.enroll("ana", &["it"]).says(&["it needs CS 101 or permission first."]);

        for name in ["ana", "ben"] {
            term.lift(name, Rule::Permission, Some("it")).is_ok();
        }

        term.enroll("ana", &["it"]).is_joined();
        term.enroll("ben", &["it"]).is_refused(Prerequisite);
    }
}

#[test]
fn a_passed_course_is_refused_by_policy_under_any_of_its_names() {
    let term = List::term().pool_with("it", 9, json!({ "course": "INFO 101", "cross_listed": ["CS 101"] }));
    let mut term = term.student("ana", graded("A")).student("ben", graded("C")).student("cy", graded("D"));
    term.enroll("ana", &["it"]).is_joined();

    term.set(json!({ "refuse_repeats": true, "repeat_below": "C" })).is_ok();

    term.enroll("ben", &["it"]).is_refused(Repeat);
    term.enroll("cy", &["it"]).is_joined();
    term.change_pool("it", json!({ "repeatable": true })).is_ok();
    term.enroll("ben", &["it"]).is_joined();
}

#[test]
fn a_text_is_settled_once_for_fifty_sections_and_through_an_import() {
    const TEXT: &str = "Calculus, or the equivalent";
    let import = |count: usize| {
        let section =
            |number| PoolSpec { prerequisites: Some(TEXT.into()), ..PoolSpec::new(format!("s{number}"), None) };
        Command::ImportPools { pools: (0..count).map(section).collect(), fields: Vec::new() }
    };
    let settle = |meaning: Option<&str>| Command::Settle { text: TEXT.into(), meaning: meaning.map(Into::into) };
    let mut term = List::term();
    term.run(STAFF, import(50)).is_ok();
    assert_eq!(term.state.unsettled_texts().len(), 1);
    term.run(STAFF, settle(Some("Calculus of any kind"))).is_invalid("meaning");

    term.run(STAFF, settle(Some("MATH 1"))).is_ok();
    term.run(STAFF, import(51)).is_ok();

    assert!(term.state.unsettled_texts().is_empty());
    (0..51).for_each(|number| term.enroll("ana", &[&format!("s{number}")]).is_refused(Prerequisite));
    term.run(STAFF, settle(None)).is_ok();
    term.enroll("ana", &["s50"]).is_joined();
}

#[test]
fn prerequisites_that_go_round_in_a_circle_are_found_before_the_opening() {
    let needs = |course: &str, text: &str| json!({ "course": course, "prerequisites": text });
    let term = List::term().pool_with("a", 9, needs("A 1", "B 1")).pool_with("b", 9, needs("B 1", "A 1"));
    let term = term.pool_with("c", 9, needs("C 1", "A 1 or D 1")).pool_with("d", 9, needs("D 1", "E 1"));

    let closed = term.state.unready().without_way_in;

    assert_eq!(Vec::from_iter(closed.iter().map(|pool| &term.state.pool(*pool).spec.code)), ["a", "b"]);
}
