//! Which plans come first, and what is said when there is none.

use seatline_core::plan::{Obstacle, Plans};
use serde_json::{Value, json};

use crate::harness::{List, codes};

fn at(course: &str, day: &str, hour: u32) -> Value {
    json!({ "course": course, "meetings": [{ "days": [day], "start": format!("{hour:02}:00"), "end": format!("{hour:02}:50") }] })
}

fn term() -> List {
    let term = List::term().pool_with("a8", 9, at("A 1", "mon", 8)).pool_with("a14", 9, at("A 1", "tue", 14));
    term.pool_with("b9", 9, at("B 1", "mon", 9)).pool_with("b14", 9, at("B 1", "wed", 14)).student("ana", json!({}))
}

fn plans(term: &List, wishes: Value) -> Plans {
    term.state.plan(term.person("ana"), &serde_json::from_value(wishes).expect("wishes"), term.now)
}

fn best(term: &List, mut wishes: Value) -> Vec<&str> {
    wishes["courses"] = json!(["A 1", "B 1"]);
    plans(term, wishes).best[0].pools().map(|pool| &*term.state.pool(pool).spec.code).collect()
}

#[test]
fn preferences_pins_and_busy_times_decide_the_best_plan() {
    let term = term();

    assert_eq!(best(&term, json!({ "few_days": true })), ["a8", "b9"]);
    assert_eq!(best(&term, json!({ "late_starts": true })), ["a14", "b14"]);
    assert_eq!(best(&term, json!({ "late_starts": true, "pinned": ["a8"] }))[0], "a8");
    assert_eq!(
        best(&term, json!({ "few_days": true, "busy": [{ "days": ["mon"], "start": "08:30", "end": "12:00" }] })),
        ["a14", "b14"]
    );
}

#[test]
fn a_full_section_comes_last_and_gets_a_backup_that_fits() {
    let mut term = term();
    term.change_pool("a8", json!({ "capacity": 0 })).is_ok();

    let plans = plans(&term, json!({ "courses": ["A 1"], "late_starts": false }));

    let [open, full] = &plans.best[..] else { panic!("{plans:?}") };
    assert!(open.full.is_empty() && full.items[0].wait);
    assert_eq!(full.items[0].backup, Some(open.items[0].pool));
}

#[test]
fn what_is_held_is_kept_and_planned_around() {
    let mut term = term().pool_with("c8", 9, at("C 1", "mon", 8));
    term.enroll("ana", &["c8"]).is_joined();

    let plans = plans(&term, json!({ "courses": ["C 1", "A 1"] }));

    assert_eq!((plans.held, plans.best.len()), (vec!["C 1".to_owned()], 1));
}

#[test]
fn with_no_plan_the_fewest_courses_that_collide_are_named() {
    let term = term().pool_with("c8", 9, at("C 1", "mon", 8)).pool_with("d14", 9, at("D 1", "tue", 14));

    let plans = plans(&term, json!({ "courses": ["A 1", "B 1", "C 1", "D 1"] }));

    assert_eq!(plans.obstacles, [Obstacle::Collision { courses: codes(&["A 1", "C 1", "D 1"]), example: Vec::new() }]);
}

#[test]
fn two_courses_that_collide_by_themselves_are_named_first_with_their_clash() {
    let term = term().pool_with("c8", 9, at("C 1", "mon", 8)).pool_with("d14", 9, at("D 1", "tue", 14));
    let term = term.pool_with("e", 9, at("E 1", "fri", 8)).pool_with("f", 9, at("F 1", "fri", 8));

    let plans = plans(&term, json!({ "courses": ["E 1", "F 1", "A 1", "C 1", "D 1"] }));

    let [Obstacle::Collision { courses, example }] = &plans.obstacles[..] else { panic!("{:?}", plans.obstacles) };
    assert_eq!((courses, example.len()), (&codes(&["E 1", "F 1"]), 1));
}

#[test]
fn a_course_that_needs_permission_is_planned_only_on_request() {
    let term = term().pool_with("e", 9, json!({ "course": "E 1", "permission_required": true }));

    assert!(matches!(plans(&term, json!({ "courses": ["E 1"] })).obstacles[..], [Obstacle::Refused { .. }]));
    assert_eq!(plans(&term, json!({ "courses": ["E 1"], "assume_approval": true })).best[0].to_ask.len(), 1);

    let mut term = term.pool_with(
        "f",
        9,
        json!({ "course": "F 1", "permission_required": true, "instructor_emails": ["prof@example.org"] }),
    );
    term.petition("ana", &["f"]).is_ok();
    term.answer("prof", "ana", false).is_ok();
    assert!(plans(&term, json!({ "courses": ["F 1"], "assume_approval": true })).best.is_empty());
}
