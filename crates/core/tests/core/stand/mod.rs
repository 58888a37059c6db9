//! A restaurant's door: what a host does, its hours, and its estimates.

mod hours;
mod serving;
mod undoing;
mod waits;

use seatline_core::{Action, Seats, Signup};
use serde_json::json;

use crate::harness::{List, STAFF, signup};
use crate::reply::Reply;

/// Tables 1 and 2 seat two each, or four together. Table 3 seats four, on the terrace.
fn bistro() -> List {
    let table = |most: u32| json!({"counts": "parties", "max_party": most});
    let terrace =
        json!({"counts": "parties", "min_party": 3, "max_party": 4, "attributes": {"seating_area": "terrace"}});
    (List::restaurant().pool_with("1", 1, table(2)).pool_with("2", 1, table(2)).pool_with("3", 1, terrace)).pool_with(
        "1+2",
        1,
        json!({"counts": "parties", "min_party": 3, "max_party": 4, "combines": ["1", "2"]}),
    )
}

impl List {
    fn party(&mut self, name: &str, size: u32) -> Reply {
        self.submit(Signup { party_size: Seats(size), ..signup(name) })
    }

    fn call(&mut self, name: &str, table: Option<&str>) -> Reply {
        self.act(STAFF, name, Action::Call { table: table.map(Into::into) })
    }

    fn seat(&mut self, name: &str, table: Option<&str>) -> Reply {
        self.act(STAFF, name, Action::Seat { table: table.map(Into::into) })
    }

    fn undo(&mut self, name: &str) -> Reply {
        self.act(STAFF, name, self.undoing(self.id(name)))
    }

    /// Whether the last message written to them would still be sent.
    fn owes_last_message(&self, name: &str) -> bool {
        let entry = self.row(name);
        let message = self.rows.messages.iter().rfind(|message| message.about.entry() == Some(entry.id));
        message.expect("a message").is_owed(Some(entry), &self.rows.people[&entry.person], self.now)
    }
}
