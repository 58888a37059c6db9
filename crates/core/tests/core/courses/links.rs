//! Labs that go with their own lecture, and bundles that hold.

use seatline_core::RefusalCode::Bundle;
use seatline_core::{AccountChange, Actor, CartItem};
use seatline_words::ENGLISH;
use serde_json::json;

use super::campus::{both, lab, lecture};
use crate::harness::List;

fn term() -> List {
    let of = |lecture: &str| both(lab(), json!({ "linked_to": [lecture] }));
    let term = List::term().pool_with("A", 9, lecture()).pool_with("B", 9, lecture());
    term.pool_with("A1", 9, of("A")).pool_with("A2", 9, of("A")).pool_with("B1", 9, of("B"))
}

#[test]
fn a_lecture_cannot_be_had_with_another_lectures_lab() {
    let mut term = term();

    term.refuses("ana", &["A", "B1"], Bundle, "BIO 1 (B1) must be taken together with BIO 1 (B).");
    term.enroll("ana", &["A", "A1"]).is_joined();
    term.swap("ana", &["B", "A1"]).is_refused(Bundle);
    term.swap("ana", &["B", "B1"]).is_joined();
}

#[test]
fn another_lab_takes_the_place_of_the_one_in_the_cart() {
    let mut term = term();
    let ana = term.rostered("ana");
    let item = |pool: &&str| CartItem { pool: (*pool).to_owned(), wait: false, backup: None, credits: None };

    for pools in [&["A", "A1"][..], &["A2"]] {
        term.change_account(Actor::Student(ana), "ana", AccountChange::PutInCart(pools.iter().map(item).collect()))
            .is_ok();
    }

    let cart = term.state.student_of(ana).unwrap().account.cart.iter();
    assert_eq!(Vec::from_iter(cart.map(|item| &*term.state.pool(item.pool).spec.code)), ["A", "A2"]);
}

#[test]
fn a_lab_that_replaces_a_cancelled_one_is_part_of_the_bundle() {
    let mut term = term();
    term.enroll("ana", &["A", "A1"]).is_joined();
    term.change_pool("A1", json!({ "cancelled": true })).is_ok();
    let gaps = |term: &List| ENGLISH.refusals(&term.state.gaps_in(term.row("ana:A")));
    assert_eq!(gaps(&term), ["BIO 1 (A) must be taken together with one of its lab sections."]);

    term.enroll("ana", &["A2"]).is_joined();

    assert_eq!(gaps(&term), [""; 0]);
    term.drop("ana:A2").is_refused(Bundle);
    term.drop("ana:A").is_ok();
    assert!(term.schedule("ana").is_empty());
}
