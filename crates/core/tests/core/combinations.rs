//! Tables that are pushed together, calling the next party that fits, and a floor with no tables at all.

use seatline_core::{Action, Command, Invitees, Status};
use serde_json::json;

use crate::harness::{List, STAFF};
use crate::reply::Reply;

impl List {
    fn call_next(&mut self, table: Option<&str>) -> Reply {
        self.run(STAFF, Command::Invite { whom: Invitees::NextFor(table.map(str::to_owned)), note: None })
    }
}

/// Three tables of four in a row, of which neighbours seat eight together.
fn row_of_tables() -> List {
    let mut diner = List::restaurant();
    for table in ["1", "2", "3"] {
        diner = diner.pool_with(table, 1, json!({"counts": "parties", "max_party": 4}));
    }
    for (code, tables) in [("1+2", ["1", "2"]), ("2+3", ["2", "3"])] {
        diner =
            diner.pool_with(code, 1, json!({"counts": "parties", "min_party": 5, "max_party": 8, "combines": tables}));
    }
    diner
}

#[test]
fn a_combination_takes_its_tables_and_any_other_combination_of_them() {
    let mut diner = row_of_tables();
    diner.ask_as_party("six", 6, &[]);
    diner.ask_as_party("seven", 7, &[]);
    diner.ask_as_party("two", 2, &[]);

    diner.invite_top(3).invited(2);

    diner.entry("six").holds(&["1+2"]);
    diner.entry("seven").is_waiting_at(1);
    diner.entry("two").holds(&["3"]);
    assert_eq!((diner.seats("1"), diner.seats("2+3")), ((0, 1, 0), (0, 0, 0)));
}

#[test]
fn a_combination_is_offered_once_the_last_of_its_tables_is_free() {
    let mut diner = row_of_tables().with(json!({"on_free_seat": "admit"}));
    for name in ["a", "b", "c"] {
        diner.ask_as_party(name, 2, &[]).is_joined();
    }
    diner.ask_as_party("six", 6, &[]);

    diner.act(STAFF, "c", Action::Finish);
    diner.entry("six").is_waiting_at(1);
    diner.act(STAFF, "b", Action::Finish);

    diner.entry("six").is_joined().holds(&["2+3"]);
}

#[test]
fn a_strict_line_keeps_tables_for_the_large_party_at_its_head() {
    let mut diner = row_of_tables().with(json!({"on_free_seat": "admit", "fit": "strict"}));
    for name in ["a", "b", "c"] {
        diner.ask_as_party(name, 2, &[]);
    }
    diner.ask_as_party("six", 6, &[]);
    diner.ask_as_party("two", 2, &[]);

    diner.act(STAFF, "a", Action::Finish);
    diner.entry("two").is(Status::Waiting);
    diner.act(STAFF, "b", Action::Finish);

    diner.entry("six").holds(&["1+2"]);
}

#[test]
fn only_single_tables_that_count_parties_combine() {
    let mut diner = row_of_tables().pool("bar", 6).pool_with("4", 1, json!({"counts": "parties"}));

    for tables in [
        json!(["1"]),
        json!(["1", "1"]),
        json!(["1", "9"]),
        json!(["1", "bar"]),
        json!(["1", "2+3"]),
        json!(["1", "4"]),
    ] {
        diner.change_pool("4", json!({"combines": tables})).is_invalid("combines");
    }
    diner.change_pool("1", json!({"counts": "seats"})).is_invalid("combines");
    diner.change_pool("1", json!({"within": "bar"})).is_invalid("combines");
    diner.change_pool("bar", json!({"within": "1"})).is_invalid("within");
}

#[test]
fn the_next_party_is_called_for_the_table_that_the_host_names() {
    let mut diner = row_of_tables();
    diner.ask_as_party("six", 6, &[]);
    diner.ask_as_party("two", 2, &[]);

    diner.call_next(Some("3")).invited(1);
    diner.call_next(Some("3")).invited(0);
    diner.call_next(Some("9")).is_invalid("pool");
    diner.call_next(None).invited(1);

    diner.entry("two").holds(&["3"]);
    diner.entry("six").holds(&["1+2"]);
}

#[test]
fn a_party_that_let_its_call_lapse_is_called_again_only_if_nobody_else_fits() {
    for mut diner in [List::restaurant().pool("1", 1), List::restaurant()] {
        diner.ask("ana");
        diner.ask("ben");
        diner.call_next(None);
        diner.wait("10m");

        diner.call_next(None);
        diner.entry("ben").is_invited();
        diner.decline("ben");
        diner.call_next(None);

        diner.entry("ana").is_invited();
    }
}

#[test]
fn with_no_tables_described_only_a_host_gives_out_places() {
    let mut diner = List::restaurant().with(json!({"walk_in": true}));
    let mut clinic = List::clinic();
    diner.ask("ana").is_waiting_at(1);
    clinic.ask("ana");

    diner.invite_top(1).invited(1);
    clinic.invite_top(1).invited(0);

    diner.accept("ana").is_joined().holds(&[]);
    diner.pool("later", 1).entry("ana").is_joined();
}
