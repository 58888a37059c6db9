//! What an adviser can allow, and to whom.

use seatline_core::RefusalCode::{CreditLimit, Hold};
use seatline_core::{Credits, Decision, MessageKind};
use serde_json::{Value, json};

use crate::harness::{List, codes};

fn held(holds: &[&str]) -> Value {
    json!({ "holds": holds, "advisers": ["guide@example.org"] })
}

fn term() -> List {
    let term = List::term().with(json!({ "max_credits": 4 })).pool_with("a", 9, json!({ "credits": 4 }));
    let term = term.pool_with("b", 9, json!({ "credits": 4 })).student("ana", held(&["Advising"]));
    term.student("ben", json!({ "holds": ["advising"], "advisers": ["other@example.org"] }))
}

#[test]
fn an_adviser_lifts_only_advising_holds_and_only_for_their_own() {
    let mut term = term().student("cy", held(&["advising", "fees"]));

    term.decide_as("guide", "ben", Decision::LiftAdvisingHolds).is_not_found();
    for name in ["ana", "cy"] {
        term.decide_as("guide", name, Decision::LiftAdvisingHolds).is_ok();
    }

    assert_eq!(term.mail("ana"), [MessageKind::Advised]);
    term.enroll("ana", &["a"]).is_joined();
    term.enroll("cy", &["a"]).says(&["A hold must be cleared first: fees."]);
}

#[test]
fn a_lifted_hold_outlasts_the_nights_import_but_not_being_placed_anew() {
    let mut term = term();
    term.decide_as("guide", "ana", Decision::LiftAdvisingHolds).is_ok();

    term.set_record("ana", held(&["Advising"]));
    term.enroll("ana", &["a"]).is_joined();
    term.drop("ana").is_ok();
    term.set_record("ana", held(&[]));
    term.set_record("ana", held(&["Advising"]));

    term.enroll("ana", &["a"]).is_refused(Hold);
}

#[test]
fn an_approved_cart_gets_past_the_hold_for_its_own_sections() {
    let mut term = term();

    term.decide_as("guide", "ana", Decision::ApproveCart(codes(&["a"]))).is_ok();

    term.enroll("ana", &["b"]).is_refused(Hold);
    term.enroll("ana", &["a"]).is_joined();
}

#[test]
fn an_overload_raises_the_limit_and_taking_it_back_costs_no_seat() {
    let mut term = term().student("ana", held(&[]));
    term.enroll("ana", &["a"]).is_joined();
    term.enroll("ana", &["b"]).is_refused(CreditLimit);

    term.decide_as("guide", "ana", Decision::ApproveOverload(Credits::from_hundredths(800))).is_ok();
    term.enroll("ana", &["b"]).is_joined();
    term.decide_as("guide", "ana", Decision::WithdrawAdvice).is_ok();

    assert_eq!(term.schedule("ana"), ["a", "b"]);
    term.drop("ana:b").is_ok();
    term.enroll("ana", &["b"]).is_refused(CreditLimit);
}

#[test]
fn an_overload_outlasts_the_nights_import_but_not_a_lowered_limit() {
    let mut term = term().student("ana", held(&[]));
    term.decide_as("guide", "ana", Decision::ApproveOverload(Credits::from_hundredths(800))).is_ok();

    term.set_record("ana", json!({ "max_credits": 4 }));
    term.enroll("ana", &["a"]).is_joined();
    term.enroll("ana", &["b"]).is_joined();
    term.drop("ana:b").is_ok();
    term.set_record("ana", json!({ "max_credits": 3 }));

    term.enroll("ana", &["b"]).is_refused(CreditLimit);
}
