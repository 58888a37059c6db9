//! Runs in which people come in groups, tables combine, pools have starts, and nights are quiet.

use seatline_core::{Action, Actor, Channel, Command, Invitees, ListPatch, Preset, Status};
use serde_json::{Value, json};

use super::dice::Dice;
use super::groups::check_groups_go_together;
use super::{ANY_LIST, Scenario};
use crate::harness::{List, STAFF, object};

pub(super) const SCENARIO: Scenario = Scenario {
    runs: 40,
    presets: &[Preset::Event, Preset::Restaurant, Preset::Clinic],
    opening,
    command,
    check_step: |before, after| {
        (ANY_LIST.check_step)(before, after);
        check_groups_go_together(before, after);
    },
    ..ANY_LIST
};

fn opening(dice: &mut Dice) -> Vec<(Actor, Command)> {
    let mut commands = dice.opening();
    if dice.one_in(2) {
        let table = |code: &str, combines: &[&str]| {
            let most = 1 + combines.len();
            json!({"code": code, "capacity": 1, "counts": "parties", "max_party": most, "combines": combines})
        };
        let tables =
            [table("x", &[]), table("y", &[]), table("z", &[]), table("xy", &["x", "y"]), table("yz", &["y", "z"])];
        commands
            .extend(tables.map(|table| (STAFF, Command::CreatePool(serde_json::from_value(table).expect("a table")))));
    }
    commands.push((STAFF, settings(json!({"alert_after_misses": 1, "max_offers": null}))));
    commands.extend((0..3).map(|_| (STAFF, timing(dice))));
    commands
}

fn settings(patch: Value) -> Command {
    Command::UpdateList(ListPatch { settings: object(patch), ..ListPatch::default() })
}

fn timing(dice: &mut Dice) -> Command {
    settings(dice.patch(&json!({
        "quiet_hours": [null, {"from": "21:00", "until": "09:10"}, {"from": "08:00", "until": "09:20"}],
        "close_at_start": [true, true, false],
        "offer_window": ["12m", "30h"],
    })))
}

fn command(dice: &mut Dice, list: &List) -> (Actor, Command) {
    let code = dice.pick(&Vec::from_iter(list.state.pools().map(|pool| pool.spec.code.clone())));
    let command = match dice.below(20) {
        0 => timing(dice),
        1 => {
            let start = list.after(dice.pick(&["5m", "23h", "50h", "9d"]));
            Command::UpdatePool { code, patch: object(json!({"starts_at": start})) }
        }
        2 => Command::Invite { whom: Invitees::NextFor(dice.one_in(2).then_some(code)), note: None },
        3 => {
            let channel = dice.pick(&[None, Some(Channel::Email), Some(Channel::Sms)]);
            let action = Action::Reroute { offer: dice.pick(&[1, 1, 2]), channel };
            return (Actor::System, Command::Entry { id: dice.entry(list, Some(Status::Invited)), action, note: None });
        }
        _ => {
            let (actor, mut command) = dice.command(list);
            if let Command::Join(signup) = &mut command {
                signup.group = dice.pick(&[None, None, Some("g"), Some("G"), Some("h")]).map(str::to_owned);
            }
            return (actor, command);
        }
    };
    (STAFF, command)
}
