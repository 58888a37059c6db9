use seatline_core::MessageKind::{Offer, Waiting};
use seatline_core::{Action, EventKind, RefusalCode, Status};

use super::bistro;
use crate::harness::STAFF;

#[test]
fn an_undone_call_costs_nothing_and_the_party_is_told_that_it_waits() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.party("ben", 2);
    bistro.call("ana", None);
    assert!(bistro.owes_last_message("ana"));

    bistro.undo("ana").is_waiting_at(1);

    assert!(bistro.owes_last_message("ana") && bistro.mail("ana").ends_with(&[Offer, Waiting]));
    assert_eq!((bistro.row("ana").lapses, bistro.seats("1")), (0, (0, 0, 1)));
    assert_eq!(bistro.rows.events.last().map(|event| (event.kind, event.actor)), Some((EventKind::Undone, STAFF)));
}

#[test]
fn each_slip_leaves_the_entry_exactly_as_it_was() {
    let seat = || Action::Seat { table: None };
    let call = || Action::Call { table: None };
    let to_2 = || Action::Move { table: "2".into() };
    for (steps, done) in [
        (vec![], seat()),
        (vec![], Action::NoShow),
        (vec![], Action::Cancel),
        (vec![call()], seat()),
        (vec![call()], Action::NoShow),
        (vec![call()], Action::Cancel),
        (vec![call()], to_2()),
        (vec![seat()], to_2()),
        (vec![seat()], Action::Finish),
        (vec![call(), seat()], Action::Cancel),
    ] {
        let mut bistro = bistro().with(serde_json::json!({"reminder": false}));
        bistro.party("ana", 2);
        steps.into_iter().for_each(|step| bistro.act(STAFF, "ana", step).is_ok());
        let before = bistro.row("ana").clone();

        bistro.wait("1m");
        assert_ne!(bistro.act(STAFF, "ana", done.clone()).row(), before);

        assert_eq!(bistro.undo("ana").row(), before, "{done:?}");
    }
}

#[test]
fn a_no_show_that_is_undone_late_gets_a_fresh_window_and_is_called_again() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.call("ana", None);
    bistro.act(STAFF, "ana", Action::NoShow);
    bistro.wait("15m");

    let offer = bistro.undo("ana").is_invited().row().offer.expect("an offer");

    assert_eq!(offer.deadline, bistro.after("10m"));
    assert!(bistro.owes_last_message("ana") && bistro.mail("ana").ends_with(&[Offer]));
}

#[test]
fn undoing_evicts_nobody() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.party("ben", 4);
    bistro.seat("ana", Some("1"));
    bistro.act(STAFF, "ana", Action::Finish);
    bistro.call("ben", Some("1+2"));

    let refused = bistro.undo("ana");

    refused.is_refused(RefusalCode::Full);
    assert_eq!(
        seatline_words::ENGLISH.rejection(&refused.result.unwrap_err()),
        "That cannot be undone. 1 is no longer free."
    );
    bistro.entry("ben").holds(&["1+2"]);
}

#[test]
fn two_hosts_who_undo_at_once_undo_one_step() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.call("ana", None);
    bistro.seat("ana", None);
    let undo = (STAFF, bistro.command("ana", bistro.undoing(bistro.id("ana"))));

    bistro.at_once([undo.clone(), undo])[1].is_refused(RefusalCode::InvalidTransition);

    bistro.entry("ana").is_invited();
}

#[test]
fn a_walk_in_can_be_taken_back_but_nothing_that_a_guest_or_the_clock_did() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    bistro.sign_up("ben");
    for name in ["cy", "di"] {
        bistro.party(name, 2);
        bistro.call(name, None);
    }
    bistro.decline("cy");
    bistro.wait("10m");

    bistro.undo("ana").is(Status::Cancelled);

    for name in ["ana", "ben", "cy", "di"] {
        bistro.undo(name).is_refused(RefusalCode::InvalidTransition);
    }
}

#[test]
fn nobody_comes_back_who_has_joined_again_or_been_erased() {
    let mut bistro = bistro();
    for name in ["ana", "ben"] {
        bistro.party(name, 2);
        bistro.act(STAFF, name, Action::NoShow);
    }
    let first = bistro.id("ana");
    bistro.party("ana", 2).is_new();
    bistro.act(STAFF, "ben", Action::Erase);

    let undo = seatline_core::Command::Entry { id: first, action: bistro.undoing(first), note: None };
    bistro.run(STAFF, undo).is_refused(RefusalCode::AlreadyEnrolled);
    bistro.undo("ben").is_refused(RefusalCode::InvalidTransition);
}

#[test]
fn an_entry_whose_adding_is_undone_late_forgets_the_table_that_it_let_go() {
    let mut bistro = bistro();
    bistro.party("ana", 2);
    let undo = bistro.undoing(bistro.row("ana").id);
    bistro.call("ana", None);
    bistro.wait("10m");
    assert_eq!(bistro.row("ana").passes().len(), 1);

    let row = bistro.act(STAFF, "ana", undo).row();

    assert_eq!((row.status, row.passes()), (Status::Cancelled, &[][..]));
}

#[test]
fn the_reply_to_an_undo_shows_that_the_stay_which_it_brought_back_has_run_out() {
    let mut bistro = bistro().with(serde_json::json!({"longest_stay": "10m"}));
    bistro.party("ana", 2);
    bistro.act(STAFF, "ana", Action::Seat { table: None }).is_ok();
    bistro.act(STAFF, "ana", Action::Cancel).is_ok();
    bistro.wait("11m");

    assert_eq!(bistro.undo("ana").row().status, Status::Finished);
}
