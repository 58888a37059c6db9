//! Controls: the audit must catch a fault planted against each of its invariants.

use std::sync::Arc;

use seatline_core::check::Invariant::{self, Capacity, FreedSeat, OneEntry, Record};
use seatline_core::{Ask, Choice, Entry, EntryId, PoolId, Seats, Status};
use serde_json::json;

use crate::harness::List;

impl List {
    fn tamper_with(&mut self, name: &str) -> &mut Entry {
        let id = self.id(name);
        self.rows.entries.get_mut(&id).expect("a row")
    }

    /// Rewrites a pool's capacity in its row and throughout the log, as if it had always been so.
    fn backdate_capacity(&mut self, code: &str, capacity: u32) {
        let pool = self.rows.pools.values_mut().find(|pool| pool.spec.code == code).expect("a pool");
        pool.spec.capacity = Some(Seats(capacity));
        let events = self.rows.events.iter_mut().filter(|event| event.pool == Some(pool.id));
        events.flat_map(|event| &mut event.facts.limit).for_each(|limit| limit.capacity = pool.spec.capacity);
    }

    #[track_caller]
    pub fn breaks(&self, expected: &[Invariant]) {
        let violations = self.rows.audit();
        assert_eq!(violations.iter().map(|found| found.invariant).collect::<Vec<_>>(), expected, "{violations:?}");
    }
}

/// Ana and ben hold the two seats, and cy waits.
fn sold_out() -> List {
    let mut gig = List::event().pool("room", 9).pool_within("room", "floor", 2);
    for name in ["ana", "ben", "cy"] {
        gig.ask(name);
    }
    gig
}

#[test]
fn it_catches_a_pool_or_a_parent_that_was_oversold() {
    for pool in ["floor", "room"] {
        let mut gig = sold_out();
        gig.backdate_capacity(pool, 1);
        gig.breaks(&[Capacity]);
    }
}

#[test]
fn it_catches_overselling_that_has_since_been_undone() {
    let mut gig = sold_out();
    for name in ["cy", "ben", "ana"] {
        gig.cancel(name);
    }
    gig.backdate_capacity("floor", 1);
    gig.breaks(&[Capacity]);
}

#[test]
fn it_counts_offers_and_whole_parties_as_used() {
    let mut clinic = List::clinic().pool("monday", 3);
    clinic.ask_as_party("ana", 3, &[]).is_invited();
    clinic.backdate_capacity("monday", 2);
    clinic.breaks(&[Capacity]);
}

#[test]
fn it_catches_a_swap_into_a_full_pool() {
    let mut term = List::term().pool("cs", 1).pool("art", 1);
    term.ask_for("ana", &["cs"]);
    term.swap("ana", &["art"]);
    term.backdate_capacity("art", 0);
    term.breaks(&[Capacity]);
}

#[test]
fn it_catches_a_person_with_two_entries() {
    let mut gig = sold_out();
    gig.tamper_with("cy").person = gig.person("ana");
    gig.breaks(&[OneEntry]);
}

#[test]
fn it_catches_a_student_in_two_sections_of_a_course() {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool_with("a", 1, section()).pool_with("b", 1, section());
    term.ask_for("ana", &["a"]);
    term.ask_for("ben", &["b"]);
    let ana = term.row("ana").clone();
    let ben = term.tamper_with("ben");
    (ben.person, ben.replaces) = (ana.person, Some(ana.id));
    term.breaks(&[OneEntry]);
}

#[test]
fn it_catches_half_a_bundle() {
    let mut gig = sold_out().pool("parking", 1);
    let choice = Choice::Pools([1, 2].map(PoolId::from_index).into());
    gig.tamper_with("ana").ask = Arc::new(Ask::new(choice, Seats::ONE));
    gig.breaks(&[OneEntry]);
}

#[test]
fn it_catches_a_seat_left_free_while_someone_waits() {
    for fit in ["skip", "strict"] {
        let mut gig = sold_out().with(json!({ "fit": fit }));
        gig.backdate_capacity("floor", 3);
        gig.breaks(&[FreedSeat]);
    }
}

#[test]
fn it_catches_a_passer_who_was_not_offered_a_new_opening() {
    let mut clinic = List::clinic().pool("scan", 1).pool("doctor", 1);
    clinic.ask_for("ana", &["scan", "doctor"]);
    clinic.decline("ana");
    clinic.rows.pools.get_mut(&PoolId::FIRST).unwrap().openings += 1;
    clinic.breaks(&[FreedSeat]);
}

#[test]
fn it_catches_a_status_or_a_capacity_that_no_event_gave() {
    let mut gig = sold_out();
    gig.tamper_with("cy").status = Status::Cancelled;
    gig.breaks(&[Record]);

    let mut gig = sold_out();
    gig.rows.pools.get_mut(&PoolId::FIRST).unwrap().spec.capacity = None;
    gig.breaks(&[Record]);
}

#[test]
fn it_catches_a_place_in_line_that_no_event_gave() {
    let edits: [fn(&mut Entry); 3] = [|cy| cy.boost = 9, |cy| cy.tier = -1, |cy| cy.referral_count = 9];
    for edit in edits {
        let mut gig = sold_out();
        edit(gig.tamper_with("cy"));
        gig.breaks(&[Record]);
    }
}

#[test]
fn it_catches_a_lost_row() {
    let mut gig = sold_out();
    gig.rows.entries.remove(&EntryId::from_index(2));
    gig.breaks(&[Record, Record]);
}

#[test]
fn it_catches_an_event_lost_from_the_middle_or_the_end_of_the_log() {
    let mut gig = sold_out();
    gig.rows.events.remove(3);
    gig.breaks(&[Record]);

    let mut gig = sold_out().with(json!({ "open": false }));
    gig.rows.events.pop();
    gig.breaks(&[Record]);
}
