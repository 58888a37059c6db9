//! Applications with ranked choices, among everything else that can happen to a list.

use seatline_core::{Action, Actor, Command, Entry, ListPatch, OneEntryPer, Preset, Signup, Status};
use serde_json::json;

use super::dice::Dice;
use super::{ANY_LIST, Scenario};
use crate::harness::{List, STAFF, object, signup};
use crate::rows::Rows;

pub const SCENARIO: Scenario = Scenario { runs: 20, presets: &[Preset::Admissions], opening, command, ..ANY_LIST };

fn opening(dice: &mut Dice) -> Vec<(Actor, Command)> {
    let drawn = ListPatch { settings: object(json!({"awaiting_draw": false})), ..ListPatch::default() };
    dice.opening().into_iter().chain([(STAFF, Command::UpdateList(drawn))]).collect()
}

fn command(dice: &mut Dice, list: &List) -> (Actor, Command) {
    match dice.below(8) {
        0..3 => {
            let mut codes: Vec<_> = list.state.pools().map(|pool| pool.spec.code.clone()).collect();
            let choices = (0..codes.len().min(3)).map(|_| codes.swap_remove(dice.below(codes.len()))).collect();
            let (actor, name) = (dice.pick(&[STAFF, STAFF, Actor::Guest]), format!("p{}", dice.below(14)));
            (actor, Command::Join(Box::new(Signup { choices, vouched: actor == STAFF, ..signup(&name) })))
        }
        3 => {
            let id = dice.entry(list, Some(Status::Invited));
            (Actor::Guest, Command::Entry { id, action: Action::Accept { offer: None }, note: None })
        }
        _ => dice.command(list),
    }
}

impl Rows {
    pub(super) fn is_outranked(&self, entry: &Entry) -> bool {
        let is_better = |other: &Entry| other.rank.is_some() && other.rank < entry.rank;
        let mut theirs = self.entries.values().filter(|other| other.person == entry.person);
        self.head.settings.one_entry_per == OneEntryPer::Pool
            && theirs.any(|other| other.status.holds_seats() && is_better(other))
    }
}
