use std::collections::{BTreeMap, VecDeque};

use seatline_core::draw::{Method, Terms, lines};
use seatline_core::{
    AccountChange, Actor, CartItem, Command, Effect, MessageKind, Outcome, PersonId, PoolId, RefusalCode, Rule, Signup,
    Status, Who,
};
use serde_json::{Value, json};

use super::seed;
use crate::dice::Dice;
use crate::harness::{List, STAFF, codes};

fn draft() -> Terms {
    Terms { tiers: codes(&["seniors"]), ..Terms::of(Method::SnakeDraft) }
}

fn senior() -> Value {
    json!({ "groups": ["seniors"] })
}

impl List {
    /// `"a/b"` is `a`, with `b` as its backup.
    fn rank(&mut self, name: &str, wishes: &[impl AsRef<str>]) {
        let item = |wish: &str| {
            let (pool, backup) =
                wish.split_once('/').map_or((wish, None), |(pool, backup)| (pool, Some(backup.into())));
            CartItem { pool: pool.to_owned(), wait: false, backup, credits: None }
        };
        let items = wishes.iter().map(|wish| item(wish.as_ref())).collect();
        self.change_account(STAFF, name, AccountChange::ReplaceCart(items)).is_ok();
    }

    fn run_draft(&mut self, number: u64) {
        let closed = self.commit_and_close(draft(), number);
        self.finish(&closed);
    }

    fn number_of(&self, person: PersonId) -> u32 {
        self.state.student_of(person).and_then(|student| student.account.draw_number).expect("a number")
    }
}

#[test]
fn rounds_snake_and_unmet_wishes_wait_in_the_order_in_which_they_came_up() {
    let mut term = ["a", "b", "c", "d", "e", "f"].into_iter().fold(List::term(), |term, code| term.pool(code, 1));
    let mut names = ["ana", "ben", "cy"];
    names.iter().for_each(|name| term.rank(name, &["a", "b", "c", "d", "e", "f"]));

    term.run_draft(1);

    names.sort_by_key(|name| term.number_of(term.person(name)));
    assert_eq!(names.map(|name| term.schedule(name)), [["a", "f"], ["b", "e"], ["c", "d"]]);
    let [first, second, third] = names;
    for (pool, waiting) in [("a", [second, third]), ("d", [second, first])] {
        term.entry(&format!("{}:{pool}", waiting[0])).is_waiting_at(1);
        term.entry(&format!("{}:{pool}", waiting[1])).is_waiting_at(2);
    }
    assert_eq!(names.map(|name| term.mail(name)), [[MessageKind::Drafted]; 3]);
}

#[test]
fn a_tier_finishes_before_the_next_begins_and_live_add_and_drop_follows() {
    let mut term = List::term().pool("a", 1).pool("b", 1).pool("c", 1).student("ana", senior());
    term.rank("ben", &["b"]);
    term.rank("ana", &["a", "b"]);
    term.commit_to(draft(), seed(1)).is_ok();
    term.enroll_or_wait("cy", &["c"]).is_refused(RefusalCode::NotOpen);

    let closed = term.close(seed(1), &Default::default());
    term.finish(&closed);

    assert_eq!(term.schedule("ana"), ["a", "b"]);
    term.enroll("cy", &["c"]).is_joined();
    term.enroll_or_wait("cy", &["b"]).is_waiting_at(2);
    term.drop("ana:b");
    term.entry("ben:b").is_joined();
}

#[test]
fn a_backup_is_kept_while_the_student_waits_to_swap_it() {
    let section = || json!({ "course": "CS 101" });
    let mut term = List::term().pool_with("a", 1, section()).pool_with("b", 2, section()).student("ana", senior());
    term.rank("ana", &["a"]);
    term.rank("ben", &["a/b"]);
    term.rank("cy", &["a", "b"]);

    term.run_draft(1);

    for name in ["ben", "cy"] {
        assert_eq!(term.row(&format!("{name}:a")).replaces, Some(term.id(&format!("{name}:b"))));
    }
    term.drop("ana");
    let mut schedules = ["ben", "cy"].map(|name| term.schedule(name));
    schedules.sort();
    assert_eq!(schedules, [["a"], ["b"]]);
}

#[test]
fn a_hold_placed_after_closing_still_keeps_a_student_out() {
    let mut term = List::term().pool("a", 1).student("ana", senior());
    term.rank("ana", &["a"]);
    term.rank("ben", &["a"]);
    let closed = term.commit_and_close(draft(), 1);
    term.set_record("ana", json!({ "holds": ["fees"] }));

    term.finish(&closed);

    assert_eq!((term.schedule("ana"), term.schedule("ben"), term.withheld()), (vec![], vec!["a"], 1));
}

#[test]
fn a_seat_that_is_reserved_after_closing_goes_to_no_outsider() {
    let mut term = List::term().pool("a", 1).student("ana", senior()).student("ben", json!({ "groups": ["majors"] }));
    term.rank("ana", &["a"]);
    term.rank("ben", &["a"]);
    let closed = term.commit_and_close(draft(), 1);
    term.change_pool("a", json!({ "reserved": [{ "group": "majors", "seats": 1 }] })).is_ok();

    term.finish(&closed);

    assert_eq!((term.schedule("ana"), term.schedule("ben"), term.withheld()), (vec![], vec!["a"], 1));
}

#[test]
fn a_student_who_leaves_a_group_after_closing_has_an_open_seat_or_none() {
    for (capacity, schedule) in [(1, vec![]), (2, vec!["a"])] {
        let reserved = json!({ "reserved": [{ "group": "seniors", "seats": 1 }] });
        let mut term = List::term().pool_with("a", capacity, reserved).student("ana", senior());
        term.rank("ana", &["a"]);
        let closed = term.commit_and_close(draft(), 1);
        term.set_record("ana", json!({ "groups": [] }));

        term.finish(&closed);

        assert_eq!(term.schedule("ana"), schedule);
        assert_eq!(term.state.counts(PoolId::FIRST).reserved.0, 1);
    }
}

#[test]
fn the_record_says_nothing_of_a_transcript() {
    let record = json!({ "groups": ["athletes"], "completed": ["MATH 1"], "in_progress": ["ART 7"] });
    let mut term = (List::term().pool_with("a", 1, json!({ "prerequisites": "MATH 1" })))
        .pool_with("b", 1, json!({ "prerequisites": "MATH 2" }))
        .student("ana", record);
    term.rank("ana", &["b", "a"]);

    let field = term.commit_and_close(draft(), 1).frozen.field;

    let expected = json!({ "pseudonym": field.entrants[0].pseudonym, "weight": 1, "wishes": [{ "tier": 1, "options": [{ "pools": [0] }] }] });
    assert_eq!(lines(&field.entrants).map(|line| line.parse::<Value>().unwrap()).collect::<Vec<_>>(), [expected]);
}

/// Twelve sections that use every rule between them, and ten students with a few of them in their carts.
fn random_term(number: u64) -> List {
    let mut dice = Dice(number);
    let reserved = |group: &str| json!([{ "group": group, "seats": 1 }]);
    let mut term = (List::term().with(json!({ "max_credits": 12, "max_lines": 2 }))).pool_with(
        "room",
        4,
        json!({ "reserved": reserved("seniors") }),
    );
    let sections = [
        json!({ "course": "BIO 1", "component": "lecture", "bundle": ["lab"] }),
        json!({ "course": "BIO 1", "component": "lab", "bundle": ["lecture"] }),
        json!({ "course": "BIO 1", "component": "lab", "bundle": ["lecture"] }),
        json!({ "course": "CS 1" }),
        json!({ "course": "CS 1", "reserved": reserved("majors") }),
        json!({ "course": "CS 2", "corequisites": "CS 1 or ART 1" }),
        json!({ "course": "CS 3", "prerequisites": "CS 1" }),
        json!({ "course": "ART 1", "within": "room" }),
        json!({ "course": "ART 2", "within": "room", "reserved": reserved("majors") }),
        json!({ "course": "LAW 1", "restricted_to": ["majors"] }),
        json!({ "course": "LAW 2", "reserved": [{ "group": "majors", "seats": 1 }, { "group": "seniors", "seats": 1 }] }),
        json!({ "course": "LAW 3" }),
    ];
    for (index, mut section) in sections.into_iter().enumerate() {
        let day = dice.pick(&["mon", "tue", "wed", "thu", "fri", "sat", "sun"]);
        section["meetings"] = json!([{ "days": [day], "start": "10:00", "end": "11:00" }]);
        section["credits"] = (2 + dice.below(3)).into();
        term = term.pool_with(&format!("s{index}"), 2 + dice.below(2) as u32, section);
    }
    for student in 0..10 {
        let name = format!("student{student}");
        let groups: Vec<_> = ["seniors", "majors"].into_iter().filter(|_| dice.one_in(2)).collect();
        let [completed, holds] =
            [(3, "CS 1"), (12, "fees")].map(|(odds, item)| Vec::from_iter(dice.one_in(odds).then_some(item)));
        term.set_record(&name, json!({ "groups": groups, "completed": completed, "holds": holds }));
        if dice.one_in(3) {
            let rule = dice.pick(&[Rule::Full, Rule::CreditLimit, Rule::TimeConflict, Rule::Corequisite]);
            term.lift(&name, rule, Some(&format!("s{}", 3 + dice.below(9)))).is_ok();
        }
        if dice.one_in(4) {
            term.enroll(&name, &["s11"]);
        }
        let mut all = vec!["s0", "s1/s2", "s3/s4", "s4", "s5", "s6/s11", "s7", "s8/s7", "s9", "s10", "s11"];
        let wishes: Vec<_> = (0..8).map(|_| all.remove(dice.below(all.len()))).collect();
        term.rank(&name, &wishes);
    }
    term
}

/// The students take their turns at the ordinary desk, on the list as it was before the draft.
fn by_ordinary_requests(before: &List, numbers: &BTreeMap<PersonId, u32>, snakes: bool) -> Vec<(PersonId, Vec<usize>)> {
    let (list, mut batch, mut won) = (&before.state, before.batch(), Vec::new());
    let student = |person| list.student_of(person).expect("a student");
    let mut request = |person, pools: &[PoolId]| {
        let pools = pools.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect();
        let signup = Signup { pools, ..Signup::new(Who::Person(person)) };
        match batch.decide(Actor::Student(person), Command::Join(Box::new(signup))) {
            Ok(Outcome::Entry { entry, effect: Effect::Created, .. }) if entry.status == Status::Joined => {
                won.push((person, entry.granted.iter().map(|pool| pool.index()).collect()));
                true
            }
            _ => false,
        }
    };
    for is_senior in [true, false] {
        let mut round = Vec::new();
        for person in list.roster().filter(|person| student(*person).is_in("seniors") == is_senior) {
            let is_new = |pool: &PoolId| list.entries_of(person).all(|entry| !entry.granted.contains(pool));
            let wanted: Vec<_> = student(person).account.cart.iter().map(|item| item.pool).filter(is_new).collect();
            round.push((person, VecDeque::from(list.bundles(&wanted))));
        }
        round.sort_by_key(|(person, _)| numbers[person]);
        while !round.is_empty() {
            round.retain_mut(|(person, wishes)| {
                let cart = &student(*person).account.cart;
                let backup = |pool: &PoolId| cart.iter().find(|item| item.pool == *pool).and_then(|item| item.backup);
                std::iter::from_fn(|| wishes.pop_front()).any(|pools| {
                    request(*person, &pools)
                        || request(*person, &pools.iter().map(|pool| backup(pool).unwrap_or(*pool)).collect::<Vec<_>>())
                })
            });
            if snakes {
                round.reverse();
            }
        }
    }
    won.sort();
    won
}

#[test]
fn a_draft_gives_what_the_ordinary_rules_would_give_to_students_taking_turns() {
    let mut caught = 0;
    for number in 0..std::env::var("SIMULATION_RUNS").map_or(30, |runs| runs.parse().unwrap()) {
        let before = random_term(number);
        let mut term = before.clone();

        term.run_draft(number);

        let numbers = term.state.roster().map(|person| (person, term.number_of(person))).collect();
        assert_eq!(term.won(), by_ordinary_requests(&before, &numbers, true), "seed {number}");
        assert_eq!(term.withheld(), 0, "seed {number}");
        caught += usize::from(term.won() != by_ordinary_requests(&before, &numbers, false));
    }
    assert!(caught >= 5, "the check notices a draft that does not snake, but did so only {caught} times");
}
