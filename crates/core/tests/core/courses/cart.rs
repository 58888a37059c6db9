//! A cart: checked ahead of time, and submitted in one turn.

use seatline_core::RefusalCode::{Full, NotOpen, Prerequisite};
use seatline_core::{AccountChange, Actor, CartItem, Checkout, Command, Credits, Outcome, RefusalCode, Rule};
use serde_json::json;

use super::campus::{TUESDAY, both, lab, lecture, mondays};
use crate::harness::List;
use crate::reply::Reply;

pub fn item(pool: &str) -> CartItem<String> {
    CartItem { pool: pool.into(), wait: false, backup: None, credits: None }
}

fn waiting(item: CartItem<String>) -> CartItem<String> {
    CartItem { wait: true, ..item }
}

fn or_else(pool: &str, backup: &str) -> CartItem<String> {
    CartItem { backup: Some(backup.into()), ..item(pool) }
}

impl List {
    pub fn fill_cart<const N: usize>(&mut self, name: &str, items: [CartItem<String>; N]) {
        let student = Actor::Student(self.rostered(name));
        self.change_account(student, name, AccountChange::PutInCart(items.into())).is_ok();
    }

    pub fn submit_cart(&mut self, name: &str, all_or_nothing: bool) -> Reply {
        let person = self.person(name);
        self.run(Actor::Student(person), Command::SubmitCart { person, all_or_nothing })
    }

    fn check_out<const N: usize>(&mut self, items: [CartItem<String>; N]) -> Checkout {
        self.fill_cart("ana", items);
        checkout(self.submit_cart("ana", false))
    }

    fn cart(&self) -> Vec<&str> {
        let cart = &self.state.student_of(self.person("ana")).expect("a student").account.cart;
        cart.iter().map(|item| &*self.state.pool(item.pool).spec.code).collect()
    }
}

fn checkout(reply: Reply) -> Checkout {
    let Ok(Outcome::Cart(checkout)) = reply.result else { panic!("{:?}", reply.result) };
    checkout
}

fn refusals(checkout: &Checkout) -> Vec<RefusalCode> {
    checkout.placements.iter().flat_map(|placement| &placement.refusals).map(|refusal| refusal.code).collect()
}

fn term() -> List {
    List::term().pool("open", 9).pool("full", 0).pool_with("hard", 0, json!({ "prerequisites": "Z" }))
}

#[test]
fn each_on_its_own_places_what_it_can_and_leaves_the_rest_in_the_cart() {
    let mut term = term();

    let checkout = term.check_out([item("full"), item("open")]);

    assert_eq!((checkout.applied, refusals(&checkout)), (true, vec![Full]));
    assert_eq!((term.schedule("ana"), term.cart()), (vec!["open"], vec!["full"]));
}

#[test]
fn all_or_nothing_changes_nothing_unless_every_item_gets_a_seat_or_a_place_in_line() {
    let mut term = term();
    term.fill_cart("ana", [item("open"), item("full")]);
    let events = term.rows.events.len();

    assert!(!checkout(term.submit_cart("ana", true)).applied);
    assert_eq!((term.rows.events.len(), term.cart()), (events, vec!["open", "full"]));

    term.fill_cart("ana", [waiting(item("full"))]);
    assert!(checkout(term.submit_cart("ana", true)).applied);
    assert_eq!((term.schedule("ana"), term.cart()), (vec!["open"], vec![]));
}

#[test]
fn an_item_waits_only_if_nothing_but_a_seat_is_lacking() {
    let checkout = term().check_out([waiting(item("full")), waiting(item("hard"))]);

    assert_eq!(checkout.placements.iter().map(|placed| placed.position).collect::<Vec<_>>(), [Some(1), None]);
    assert_eq!(refusals(&checkout), [Prerequisite, Full]);
}

#[test]
fn a_backup_is_taken_only_if_the_first_choice_cannot_be() {
    for (first, taken) in [("full", "backup"), ("hard", "backup"), ("open", "open")] {
        let mut term = term().pool("backup", 1);
        term.check_out([or_else(first, "backup")]);
        assert_eq!((term.schedule("ana"), term.cart()), (vec![taken], vec![]));
    }
}

#[test]
fn a_backup_is_kept_while_waiting_and_given_up_for_the_first_choice() {
    let mut term = term();

    assert_eq!(term.check_out([waiting(or_else("full", "open"))]).placements[0].position, Some(1));
    assert_eq!(term.schedule("ana"), ["open"]);

    term.release("full", 1);
    assert_eq!(term.schedule("ana"), ["full"]);
}

#[test]
fn two_items_with_one_backup_both_keep_their_places_in_line() {
    let mut term = term().pool("packed", 0);

    term.check_out([waiting(or_else("full", "open")), waiting(or_else("packed", "open"))]);

    term.entry("ana:full").is_waiting_at(1);
    term.entry("ana:packed").is_waiting_at(1);
}

#[test]
fn a_backup_that_the_student_already_holds_or_waits_for_is_not_given_away() {
    let mut term = term().pool("packed", 0).pool("crowded", 0);
    term.enroll("ana", &["open"]);
    term.enroll_or_wait("ana", &["packed"]);

    term.check_out([waiting(or_else("full", "open")), waiting(or_else("crowded", "packed"))]);
    term.release("full", 1);

    assert_eq!(term.schedule("ana"), ["full", "open"]);
    term.entry("ana:packed").is_waiting_at(1);
}

#[test]
fn a_lecture_and_its_lab_go_in_together_with_the_labs_backup_if_need_be() {
    let mut term =
        List::term().pool_with("lecture", 1, lecture()).pool_with("one", 0, lab()).pool_with("two", 1, lab());

    assert!(!term.check_out([item("lecture"), item("one")]).applied);
    term.check_out([or_else("one", "two")]);

    assert_eq!(term.schedule("ana"), ["lecture", "two"]);
}

#[test]
fn corequisites_go_in_whatever_their_order_in_the_cart() {
    let needs = |course| json!({ "corequisites": course });
    let one_way = List::term().pool_with("a", 1, needs("B")).pool_with("b", 1, needs("C")).pool("c", 1);
    let ring = List::term().pool_with("a", 1, needs("B")).pool_with("b", 1, needs("C")).pool_with("c", 1, needs("A"));
    let with_a_lab = List::term().pool_with("a", 1, needs("BIO 1")).pool_with("b", 1, lab());

    for term in [one_way, ring, with_a_lab.pool_with("c", 1, both(lecture(), needs("A")))] {
        for order in [["a", "b", "c"], ["c", "a", "b"], ["b", "a", "c"]] {
            let mut term = term.clone();
            term.check_out(order.map(item));
            assert_eq!(term.schedule("ana"), ["a", "b", "c"], "{order:?}");
        }
    }
}

#[test]
fn an_item_is_taken_for_its_chosen_credits() {
    let mut term = List::term().pool_with("thesis", 1, json!({ "credits": { "min": 1, "max": 6 } }));
    let credits = Credits::new(4.0).ok();

    term.check_out([CartItem { credits, ..item("thesis") }]);

    assert_eq!(Some(term.state.credits_of(term.row("ana"))), credits);
}

#[test]
fn a_preview_before_the_window_says_what_submitting_will_and_takes_no_seat() {
    let term = term().with(json!({ "opens_at": TUESDAY })).pool_with("A", 1, mondays("10:00", "11:00"));
    let mut term = term.pool_with("B", 1, mondays("10:00", "11:00"));
    term.fill_cart("ana", [item("A"), item("B"), waiting(or_else("full", "open"))]);

    let preview = term.state.preview_cart(term.person("ana"), term.now);

    assert_eq!((preview.applied, refusals(&preview)), (false, vec![RefusalCode::TimeConflict]));
    assert_eq!(term.seats("A"), (0, 0, 1));
    term.wait("24h");
    assert_eq!(checkout(term.submit_cart("ana", false)).placements, preview.placements);
}

#[test]
fn an_early_cart_is_a_plain_refusal_even_if_one_of_its_sections_is_already_held() {
    let mut term = term().with(json!({ "opens_at": TUESDAY })).pool("A", 1);
    term.lift("ana", Rule::NotOpen, Some("A"));
    term.enroll("ana", &["A"]);
    term.fill_cart("ana", [item("A"), item("open")]);

    term.submit_cart("ana", false).is_refused(NotOpen);
}

#[test]
fn a_cart_confirms_an_earlier_signup_whose_referrer_has_left() {
    for all_or_nothing in [false, true] {
        let mut gig = List::event().pool("floor", 5);
        gig.ask("ana");
        gig.submit_as_guest(gig.referred_by("ana", "ben"));
        gig.cancel("ana");
        gig.fill_cart("ben", [item("floor")]);

        let preview = gig.state.preview_cart(gig.person("ben"), gig.now);

        assert_eq!(checkout(gig.submit_cart("ben", all_or_nothing)).placements, preview.placements);
        gig.entry("ben").is_joined();
    }
}
