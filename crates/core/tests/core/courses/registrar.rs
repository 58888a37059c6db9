//! What a registrar asks of the whole term.

use seatline_core::{Demand, Rule, Seats};
use seatline_words::ENGLISH;
use serde_json::json;

use super::campus::{TUESDAY, mondays};
use super::cart::item;
use crate::harness::List;

impl List {
    pub fn unqualified(&self) -> Vec<String> {
        let found = self.state.unqualified(self.now).into_iter().flat_map(|(entry, refusals)| {
            let student = self.state.student_of(entry.person).expect("a student");
            refusals.into_iter().map(|refusal| format!("{}: {}", student.id, ENGLISH.refusal(&refusal)))
        });
        found.collect()
    }
}

#[test]
fn a_failed_prerequisite_and_a_new_clash_are_listed_but_not_holds_deadlines_or_what_was_overridden() {
    let term = List::term().with(json!({ "add_deadline": TUESDAY })).pool_with("A", 9, json!({ "prerequisites": "Z" }));
    let mut term = term.pool_with("B", 9, mondays("10:00", "11:00")).student("ana", json!({ "in_progress": ["Z"] }));
    term.lift("ben", Rule::Prerequisite, None);
    for (name, pool) in [("ana", "A"), ("ben", "A"), ("ben", "B")] {
        term.enroll(name, &[pool]).is_joined();
    }

    term.set_record("ana", json!({ "holds": ["fees"] }));
    term.change_pool("A", mondays("10:00", "11:00"));
    term.wait("24h");

    let clashes = ["ben: A clashes with B on Monday at 10:00.", "ben: B clashes with A on Monday at 10:00."];
    assert_eq!(term.unqualified(), ["ana: A needs Z first.", clashes[0], clashes[1]]);
}

#[test]
fn a_schedule_over_the_limit_is_listed_once_even_if_it_ends_in_a_course_with_no_credits() {
    let three = || json!({ "credits": 3 });
    let mut term = List::term().pool_with("A", 1, three()).pool_with("B", 1, three()).pool("choir", 1);
    for pool in ["A", "B", "choir"] {
        term.enroll("ana", &[pool]);
    }

    term.set(json!({ "max_credits": 5 }));

    assert_eq!(term.unqualified(), ["ana: That would make 6 credits, and the limit is 5."]);
}

#[test]
fn demand_counts_each_student_once_and_puts_the_shortest_course_first() {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool("ART", 9).pool_with("a", 1, section()).pool_with("b", 1, section());
    for (name, pool) in [("ana", "a"), ("ben", "b"), ("cy", "a")] {
        term.enroll_or_wait(name, &[pool]);
    }
    term.swap_or_wait("ana", &["b"]);
    term.fill_cart("cy", [item("b")]);
    term.fill_cart("dee", [item("a"), item("b")]);

    let demand = term.state.demand();

    let (course, capacity) = ("CS 101", Some(Seats(2)));
    assert_eq!(demand[0], Demand { course, capacity, enrolled: 2, waiting: 1, switching: 1, in_carts: 1 });
    assert_eq!(demand.iter().map(Demand::unmet).collect::<Vec<_>>(), [2, 0]);
}
