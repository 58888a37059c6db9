//! One class under several names.

use seatline_core::RefusalCode;
use serde_json::json;

use crate::harness::List;

fn term() -> List {
    List::term()
        .pool_with("geo", 5, json!({ "course": "GEO 410", "cross_listed": ["ENV 510"] }))
        .pool_with("env", 5, json!({ "course": "ENV 510" }))
        .pool_with("next", 1, json!({ "course": "ENV 600", "prerequisites": "ENV 510" }))
}

#[test]
fn it_is_held_under_one_name_whichever_section_names_the_other() {
    for (first, second) in [("geo", "env"), ("env", "geo")] {
        let mut term = term();
        term.enroll("ana", &[first]).is_joined();
        term.enroll("ana", &[second]).is_refused(RefusalCode::AlreadyEnrolled);
    }
}

#[test]
fn any_of_its_names_meets_a_prerequisite_while_it_is_so_listed() {
    let record = json!({ "completed": ["GEO 410"] });
    let mut term = term().student("ana", record.clone()).student("ben", record);
    term.enroll("ana", &["next"]).is_joined();
    term.enroll_or_wait("ben", &["next"]);

    term.change_pool("geo", json!({ "cross_listed": [] })).is_ok();
    term.drop("ana").is_ok();
    assert!(term.schedule("ben").is_empty());

    term.change_pool("geo", json!({ "cross_listed": ["env510"] })).is_ok();
    assert_eq!(term.schedule("ben"), ["next"]);
}
