//! Random commands for a term so small that its students keep getting in each other's way.

use std::sync::Arc;

use seatline_core::{
    AccountChange, Action, Actor, CartItem, Command, Credits, Decision, Edit, Entry, EntryId, Invitees, ListPatch,
    NewPetition, PersonId, PoolId, Rule, Signup, Status, Student, Who,
};
use serde_json::{Value, json};

use super::rules::REQUIREMENTS;
use crate::dice::Dice;
use crate::harness::{List, STAFF, codes, contact, object};

pub const STUDENTS: usize = 7;
/// A section's code is its course, its component and a number.
pub const SECTIONS: [&str; 8] = ["Ax1", "Ax2", "Ay1", "Ay2", "Bx1", "Bx2", "Cx1", "Dx1"];
const TIMES: [&str; 4] =
    ["2027-01-11T09:10:00Z", "2027-01-14T09:00:00Z", "2027-01-28T09:00:00Z", "2027-02-12T09:00:00Z"];

pub fn opening(dice: &mut Dice) -> Vec<(Actor, Command)> {
    let is_crowded = dice.one_in(2);
    let create = |fields| Command::CreatePool(serde_json::from_value(fields).expect("a pool"));
    let mut commands = vec![create(json!({ "code": "room", "capacity": 2 + dice.below(3) }))];
    commands.extend(SECTIONS.map(|code| {
        create(json!({
            "code": code,
            "course": code[..1],
            "component": code[1..2],
            "capacity": if is_crowded { 1 } else { dice.pick(&[1, 1, 2, 3]) },
            "credits": dice.pick(&[json!(0), json!(1.5), json!(3), json!({ "min": 1, "max": 3 })]),
            "within": dice.one_in(3).then_some("room"),
            "instructor_emails": [dice.pick(&["s0@example.org", "prof@example.org"])],
        }))
    }));
    commands.extend((0..STUDENTS).map(|index| student(dice, index)));
    commands.extend(if is_crowded { musical_chairs(dice) } else { Vec::new() });
    commands.extend((0..dice.below(16)).map(|_| section_change(dice)));
    commands.extend((0..dice.below(5)).map(|_| settings_change(dice)));
    commands.into_iter().map(|command| (STAFF, command)).collect()
}

/// Each student takes a section, and then waits to swap it for another.
fn musical_chairs(dice: &mut Dice) -> Vec<Command> {
    let joins = (0..STUDENTS).map(|index| {
        let who = Who::Person(PersonId::from_index(index));
        Command::Join(Box::new(Signup { pools: codes(&SECTIONS[index..=index]), ..Signup::new(who) }))
    });
    let swaps = (0..STUDENTS).map(|index| {
        let action =
            Action::Swap { pools: codes(&[dice.pick(&SECTIONS[..STUDENTS])]), wait: Some(true), credits: None };
        Command::Entry { id: EntryId::from_index(index), action, note: None }
    });
    joins.chain(swaps).collect()
}

pub fn command(dice: &mut Dice, list: &List) -> (Actor, Command) {
    let person = PersonId::from_index(dice.below(STUDENTS));
    let actor = dice.pick(&[STAFF, Actor::Student(person)]);
    match dice.below(100) {
        0..32 => {
            let signup = Signup {
                pools: sections(dice),
                wait: Some(!dice.one_in(4)),
                credits: credits(dice),
                imported: actor == STAFF && dice.one_in(8),
                ..Signup::new(Who::Person(person))
            };
            (actor, Command::Join(Box::new(signup)))
        }
        32..56 => (STAFF, act(dice, list)),
        56..61 => asking(dice, list, person),
        61..64 => (STAFF, decision(dice, list, person)),
        64..72 => (STAFF, student(dice, person.index())),
        72..81 => (STAFF, section_change(dice)),
        81..85 => (STAFF, settings_change(dice)),
        85..95 => (STAFF, Command::Account { person, change: account_change(dice, list, person) }),
        95..99 => (actor, Command::SubmitCart { person, all_or_nothing: dice.one_in(3) }),
        _ => (STAFF, Command::Invite { whom: Invitees::Top(2), note: None }),
    }
}

fn asking(dice: &mut Dice, list: &List, person: PersonId) -> (Actor, Command) {
    let (person, change) = match list.state.open_petitions().next().filter(|_| dice.one_in(6)) {
        Some((person, petition)) => (person, AccountChange::WithdrawPetition(petition.id)),
        None => {
            let new = NewPetition { pools: sections(dice), credits: None, enrolls: !dice.one_in(4), note: None };
            (person, AccountChange::Petition(new))
        }
    };
    (Actor::Student(person), Command::Account { person, change })
}

fn decision(dice: &mut Dice, list: &List, person: PersonId) -> Command {
    let open = Vec::from_iter(list.state.open_petitions().map(|(person, petition)| (person, petition.id)));
    if let Some((_, petition)) = list.state.open_petitions().next().filter(|_| dice.one_in(8)) {
        let patch = [("cancelled".to_owned(), true.into())].into_iter().collect();
        return Command::UpdatePool { code: list.state.pool(petition.pool).spec.code.clone(), patch };
    }
    if !open.is_empty() && !dice.one_in(4) {
        let (person, petition) = dice.pick(&open);
        return Command::Decide {
            person,
            decision: Decision::Answer { petition, approves: !dice.one_in(5), note: None },
        };
    }
    let decision = match dice.below(5) {
        0 => Decision::LiftAdvisingHolds,
        1 => Decision::ApproveCart(sections(dice)),
        2 => Decision::ApproveOverload(Credits::from_hundredths(900)),
        3 => Decision::WithdrawAdvice,
        _ => {
            return Command::Settle {
                text: "Consent of the chair".into(),
                meaning: dice.pick(&[None, Some("B".into())]),
            };
        }
    };
    Command::Decide { person, decision }
}

fn sections(dice: &mut Dice) -> Vec<String> {
    match dice.below(6) {
        0 | 1 => codes(&[dice.pick(&["Ax1", "Ax1", "Ax2"]), dice.pick(&["Ay1", "Ay2"])]),
        2 => codes(&[dice.pick(&["Bx1", "Bx2"]), dice.pick(&["Ax1", "Cx1"])]),
        _ => codes(&[dice.pick(&SECTIONS)]),
    }
}

fn sections_of(dice: &mut Dice, list: &List) -> Vec<PoolId> {
    sections(dice).iter().filter_map(|code| Some(list.state.pool_by_code(code)?.id)).collect()
}

fn credits(dice: &mut Dice) -> Option<Credits> {
    dice.one_in(8).then(|| Credits::from_hundredths(dice.pick(&[150, 300])))
}

fn act(dice: &mut Dice, list: &List) -> Command {
    if let Some(swap) = dice.one_in(4).then(|| closing_swap(dice, list)).flatten() {
        return swap;
    }
    let swap = Action::Swap { pools: sections(dice), wait: Some(!dice.one_in(4)), credits: credits(dice) };
    let (status, action) = match dice.below(22) {
        20 => (Status::Joined, Action::Remove { keep: sections_of(dice, list), tell: dice.one_in(2) }),
        21 => (Status::Waiting, Action::Remove { keep: Vec::new(), tell: true }),
        0..5 => (Status::Joined, Action::Cancel),
        5 => (Status::Waiting, Action::Cancel),
        6..13 => (Status::Joined, swap),
        13 => (Status::Waiting, swap),
        14..17 => (Status::Invited, Action::Accept { offer: None }),
        17 => (Status::Invited, Action::Decline { offer: None }),
        18 => (Status::Cancelled, Action::Reinstate),
        _ => (Status::Waiting, Action::Edit(Box::new(Edit { boost: Some(20), ..Edit::default() }))),
    };
    Command::Entry { id: dice.entry(list, Some(status)), action, note: None }
}

/// Someone who has what a waiting swap wants asks for what it would give up, which chance alone seldom brings about.
fn closing_swap(dice: &mut Dice, list: &List) -> Option<Command> {
    let waiting = list.state.entry(dice.entry(list, Some(Status::Waiting)))?;
    let given_up = &list.state.entry(waiting.replaces?)?.granted;
    let has_it = |other: &&Arc<Entry>| {
        other.person != waiting.person && other.granted.iter().any(|pool| waiting.pools().contains(pool))
    };
    let pools = given_up.iter().map(|pool| list.state.pool(*pool).spec.code.clone()).collect();
    let action = Action::Swap { pools, wait: Some(true), credits: None };
    Some(Command::Entry { id: list.state.entries().find(has_it)?.id, action, note: None })
}

fn student(dice: &mut Dice, index: usize) -> Command {
    let mut some = |items: &[&'static str], odds| Vec::from_iter(items.iter().copied().filter(|_| dice.one_in(odds)));
    let record = json!({
        "groups": some(&["majors", "seniors"], 2),
        "completed": some(&["A", "B", "D"], 3),
        "in_progress": some(&["C"], 3),
        "holds": some(&["fees", "advising"], 10),
        "opens_at": some(&TIMES, 16).first(),
        "max_credits": dice.pick(&[None, None, Some(4.5), Some(9.0)]),
        "grades": dice.pick(&[json!({}), json!({ "D": "B" }), json!({ "D": "C", "A": "D" })]),
    });
    let name = format!("s{index}");
    let record = serde_json::from_value(record).expect("a record");
    Command::PutStudent(Box::new(Student::new(name.as_str(), contact(&name), record)))
}

fn account_change(dice: &mut Dice, list: &List, person: PersonId) -> AccountChange {
    let pool = Some(dice.pick(&SECTIONS).to_owned());
    let granted = list.state.student_of(person).and_then(|student| student.account.overrides.first());
    match (dice.below(12), granted) {
        (0, _) => dice.pick(&[AccountChange::RevokeSignIns, AccountChange::Withdraw]),
        (1..4, Some(lifted)) => {
            let pool = lifted.pool.map(|pool| list.state.pool(pool).spec.code.clone());
            AccountChange::WithdrawOverride { rule: lifted.rule, pool, note: None }
        }
        (1..5, _) => {
            AccountChange::Override { rule: dice.pick(Rule::ALL), pool: pool.filter(|_| dice.one_in(2)), note: None }
        }
        (5..7, _) => AccountChange::Override { rule: Rule::Full, pool, note: None },
        _ => {
            let item = |pool| {
                let backup = dice.one_in(2).then(|| dice.pick(&SECTIONS).to_owned());
                CartItem { pool, wait: dice.one_in(2), backup, credits: None }
            };
            AccountChange::PutInCart(pool.into_iter().chain(codes(&["Ax1", "Ay1"])).map(item).collect())
        }
    }
}

fn settings_change(dice: &mut Dice) -> Command {
    let patch = dice.patch(&json!({
        "on_free_seat": ["offer", "admit"],
        "fit": ["skip", "strict", "strict"],
        "paused": [false, false, true],
        "windows": [{}, { "majors": TIMES[0], "seniors": TIMES[1] }, { "seniors": TIMES[2] }],
        "opens_at": [null, TIMES[0], TIMES[0]],
        "needs_opening": [false, false, true],
        "add_deadline": [null, null, TIMES[3]],
        "drop_deadline": [null, TIMES[2], TIMES[3]],
        "max_credits": [null, 3, 6],
        "max_lines": [null, 1, 2],
        "refuse_repeats": [false, true],
        "repeat_below": [null, "C"],
        "classes_until": [null, "2027-02-14"],
    }));
    Command::UpdateList(ListPatch { settings: object(patch), ..ListPatch::default() })
}

fn section_change(dice: &mut Dice) -> Command {
    let block = |group, seats, release_at| json!({ "group": group, "seats": seats, "release_at": release_at });
    let release_at = dice.pick(&[None, Some(TIMES[1]), Some(TIMES[2])]);
    let reserved =
        json!([[], [block("majors", 1, release_at)], [block("seniors", 2, release_at), block("majors", 1, None)]]);
    let requirement = json!([null, dice.pick(&REQUIREMENTS).0, dice.pick(&REQUIREMENTS).0]);
    let patch = match dice.below(10) {
        0..2 => dice.patch(&json!({ "reserved": reserved })),
        2..4 => json!({ "meetings": [meeting(dice)] }),
        _ => dice.patch(&json!({
            "capacity": [0, 1, 2, 4],
            "credits": [0, 3, { "min": 1, "max": 4 }],
            "prerequisites": requirement,
            "corequisites": requirement,
            "bundle": [[], ["y"], ["x", "y"]],
            "linked_to": [[], ["Ax1"], ["Ay1", "Ay2"], ["Ax2", "Bx1"]],
            "repeatable": [false, true],
            "restricted_to": [[], ["majors"], ["majors", "seniors"]],
            "permission_required": [false, false, true],
            "add_deadline": [null, TIMES[2], TIMES[3]],
            "drop_deadline": [null, TIMES[1], TIMES[2]],
            "cancelled": [false, true],
        })),
    };
    let code = if dice.one_in(9) { "room" } else { dice.pick(&SECTIONS) };
    Command::UpdatePool { code: code.into(), patch: object(patch) }
}

/// The first of February 2027 is a Monday.
fn meeting(dice: &mut Dice) -> Value {
    let (start, end) = dice.pick(&[("09:00", "10:00"), ("09:30", "10:30"), ("10:00", "11:00")]);
    let (days, from, until) = dice.pick(&[
        (&["mon", "wed"][..], None, None),
        (&["wed"], None, None),
        (&["mon", "wed"], Some("2027-02-01"), Some("2027-02-16")),
        (&["mon", "wed"], Some("2027-02-16"), Some("2027-02-28")),
        (&["wed"], Some("2027-02-17"), Some("2027-02-17")),
    ]);
    json!({ "days": days, "start": start, "end": end, "from": from, "until": until })
}
