//! Long chains of lapses and promotions are applied in bounded steps, ahead of later commands.

use seatline_core::{Batch, MessageKind, Status, Time};
use serde_json::json;

use crate::harness::{List, STAFF, join};

const STEPS: u32 = Batch::STEPS as u32;

/// Ten more people were waiting than one batch can promote, and there is now a seat for each.
fn cut_short() -> List {
    let mut gig = List::event().pool("floor", 0);
    gig.crowd(Batch::STEPS + 10);
    gig.release("floor", STEPS + 10);
    gig
}

#[test]
fn a_chain_longer_than_a_batch_carries_on_in_the_next_even_after_a_restart() {
    let mut gig = cut_short();
    assert_eq!(gig.seats("floor"), (0, STEPS, 10));
    assert_eq!((gig.rows.progress.unsettled, gig.rows.progress.due_at), (true, Some(Time::EARLIEST)));

    gig.state = gig.rows.load();
    gig.wait("1ms");

    assert_eq!((gig.seats("floor"), gig.rows.progress.unsettled), ((0, STEPS + 10, 0), false));
}

#[test]
fn a_large_pool_is_cancelled_in_steps_even_across_a_restart() {
    for settings in [json!({}), json!({ "paused": true })] {
        let mut gig = List::event().pool("floor", STEPS);
        gig.crowd(Batch::STEPS + 10);
        let mut gig = gig.pool("balcony", 0).with(settings);
        gig.ask_for("ana", &["balcony"]);

        gig.change_pool("floor", json!({ "cancelled": true }));
        assert_eq!((gig.state.entries().count(), gig.rows.progress.due_at), (11, Some(Time::EARLIEST)));

        gig.state = gig.rows.load();
        gig.wait("1ms");

        assert_eq!((gig.state.entries().count(), gig.rows.progress.unsettled), (1, false));
        let told = gig.rows.messages.iter().filter(|message| message.kind == MessageKind::PoolCancelled);
        assert_eq!(told.count(), Batch::STEPS + 10);
    }
}

#[test]
fn a_newcomer_waits_for_the_chain_to_end() {
    cut_short().ask("ana").is_waiting_at(1);
}

#[test]
#[should_panic(expected = "assertion failed")]
fn deciding_ahead_of_what_is_due_is_a_broken_invariant() {
    drop(cut_short().batch().decide(STAFF, join("ana")));
}

#[test]
fn a_batch_that_has_run_out_of_steps_takes_no_more_commands() {
    let mut gig = List::event().pool("floor", STEPS + 10).with(json!({ "walk_in": false }));
    gig.crowd(Batch::STEPS + 10);
    gig.sleep("48h");

    let mut batch = gig.batch();
    assert!(!batch.catch_up() && !batch.catch_up() && batch.is_full());
    assert_eq!(gig.commit(batch).events.len(), Batch::STEPS);
    assert!(gig.rows.progress.due_at.is_some_and(|due| due <= gig.now));

    gig.ask("ana").is_invited();
    assert_eq!(gig.rows.entries.values().filter(|entry| entry.status == Status::Expired).count(), Batch::STEPS + 10);
}
