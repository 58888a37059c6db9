//! What a host does, thrown in among everything else on any list.

use seatline_core::{Action, Actor, Command, EntryId, ListPatch, Status};
use serde_json::json;

use super::{ANY_LIST, Dice, Scenario, venue};
use crate::harness::{List, STAFF, object};

pub(super) const ON_ANY_LIST: Scenario = Scenario {
    runs: 24,
    command: |dice, list| if dice.one_in(3) { dice.host(list) } else { dice.command(list) },
    ..ANY_LIST
};

pub(super) const AT_A_VENUE: Scenario = Scenario {
    runs: 12,
    command: |dice, list| if dice.one_in(3) { dice.host(list) } else { (venue::SCENARIO.command)(dice, list) },
    ..venue::SCENARIO
};

impl Dice {
    fn host(&mut self, list: &List) -> (Actor, Command) {
        let table = if list.state.pool_count() == 0 { "a".into() } else { self.pools(list).remove(0) };
        let choice = self.one_in(2).then(|| table.clone());
        let (id, action) = match self.below(20) {
            0..3 => (self.entry(list, Some(Status::Waiting)), Action::Call { table: choice }),
            3..5 => (self.entry(list, Some(Status::Waiting)), Action::Seat { table: choice }),
            5..7 => (self.entry(list, Some(Status::Invited)), Action::Seat { table: choice }),
            7..9 => (self.entry(list, Some(Status::Joined)), Action::Move { table }),
            9..11 => (self.entry(list, Some(Status::Invited)), Action::NoShow),
            11..18 => {
                let id = self.lately_changed(list);
                (id, list.undoing(id))
            }
            18 if self.one_in(4) => return (STAFF, Command::Close),
            _ => {
                let settings = object(self.patch(&json!({
                    "longest_stay": ["10m", "24h", null],
                    "hours": [[], [{"days": ["mon", "tue", "wed", "thu", "sat"], "start": "08:00", "end": "02:00"}]],
                    "open": [true],
                })));
                return (STAFF, Command::UpdateList(ListPatch { settings, ..ListPatch::default() }));
            }
        };
        (STAFF, Command::Entry { id, action, note: None })
    }

    fn lately_changed(&mut self, list: &List) -> EntryId {
        let mut changed = list.rows.events.iter().rev().filter_map(|event| event.entry);
        changed.nth(self.below(4)).unwrap_or(EntryId::FIRST)
    }
}
