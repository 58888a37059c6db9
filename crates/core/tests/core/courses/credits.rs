//! Credit limits, with fractional and variable credits.

use seatline_core::RefusalCode::CreditLimit;
use seatline_core::{Action, Credits};
use serde_json::json;

use crate::harness::{List, STAFF, codes};

fn with_a_thesis() -> List {
    let term = List::term().with(json!({ "max_credits": 6 })).pool_with("A", 9, json!({ "credits": 3 }));
    term.pool_with("thesis", 9, json!({ "credits": { "min": 1, "max": 6 } }))
}

#[test]
fn fractions_add_up_exactly() {
    let mut term = List::term().with(json!({ "max_credits": 0.3 }));
    for (code, credits) in [("A", 0.1), ("B", 0.2), ("C", 0.01)] {
        term = term.pool_with(code, 1, json!({ "credits": credits }));
    }

    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ana", &["B"]).is_joined();
    term.refuses("ana", &["C"], CreditLimit, "That would make 0.31 credits, and the limit is 0.3.");
}

#[test]
fn variable_credits_count_as_chosen_and_otherwise_as_the_least() {
    let mut term = with_a_thesis();

    term.enroll_for("ana", "thesis", 6.5).is_invalid("credits");
    term.enroll_for("ana", "thesis", 3.5).is_joined();
    term.enroll("ana", &["A"]).is_refused(CreditLimit);

    term.enroll("ben", &["thesis"]).is_joined();
    term.enroll("ben", &["A"]).is_joined();
}

#[test]
fn credits_are_changed_by_a_swap_within_the_limit() {
    let mut term = with_a_thesis();
    term.enroll("ana", &["A"]);
    term.enroll("ana", &["thesis"]);
    let to = |credits| Action::Swap { pools: codes(&["thesis"]), wait: None, credits: Credits::new(credits).ok() };

    term.act(STAFF, "ana", to(4.0)).is_refused(CreditLimit);
    term.act(STAFF, "ana", to(3.0)).is_new().is_joined();
}

#[test]
fn a_students_own_limit_takes_the_place_of_the_lists() {
    let mut term =
        with_a_thesis().student("ana", json!({ "max_credits": 9 })).student("ben", json!({ "max_credits": 2 }));
    term.enroll_for("ana", "thesis", 6.0);

    term.enroll("ana", &["A"]).is_joined();
    term.enroll("ben", &["A"]).is_refused(CreditLimit);
}

#[test]
fn a_student_whose_limit_was_cut_may_still_make_changes_that_add_no_credits() {
    let mut term = with_a_thesis().pool_with("B", 1, json!({ "credits": 3 })).pool("choir", 1);
    term.enroll("ana", &["A"]);
    term.set(json!({ "max_credits": 1 }));

    term.swap("ana", &["B"]).is_joined();
    term.enroll("ana", &["choir"]).is_joined();
}

#[test]
fn credits_go_up_in_the_sections_own_steps() {
    let mut term = List::term().pool_with("it", 9, json!({ "credits": { "min": 1, "max": 4 } }));
    term.enroll_for("ana", "it", 2.37).is_invalid("credits");
    term.enroll_for("ana", "it", 2.5).is_joined();

    term.change_pool("it", json!({ "credit_step": 1 })).is_ok();

    term.enroll_for("ben", "it", 2.5).is_invalid("credits");
    term.enroll_for("ben", "it", 3.0).is_joined();
}
