//! On small random terms, the planner's plans are just those that submitting every possible cart finds.

use std::collections::BTreeSet;

use seatline_core::plan::{MOST_PLANS, Wishes};
use seatline_core::{AccountChange, Actor, CartItem, Command, Credits, Outcome, PoolId};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::harness::List;

const COURSES: [&str; 3] = ["A", "B", "C"];

fn meeting(dice: &mut Dice) -> Value {
    let (start, end) = dice.pick(&[("09:00", "10:00"), ("09:30", "10:30"), ("10:00", "11:00"), ("14:00", "15:00")]);
    let (from, until) = dice.pick(&[
        (None, None),
        (None, None),
        (Some("2027-02-01"), Some("2027-02-28")),
        (Some("2027-03-01"), Some("2027-03-28")),
    ]);
    json!({ "days": [dice.pick(&["mon", "tue", "wed", "thu"])], "start": start, "end": end, "from": from, "until": until })
}

fn section(dice: &mut Dice, course: &str, component: &str) -> Value {
    json!({
        "course": course,
        "component": component,
        "meetings": [meeting(dice)],
        "restricted_to": if dice.one_in(20) { vec!["seniors"] } else { vec![] },
        "reserved": if dice.one_in(6) { json!([{ "group": dice.pick(&["majors", "seniors"]), "seats": 1 }]) } else { json!([]) },
        "permission_required": dice.one_in(25),
    })
}

/// Each course has up to three lectures, and may have labs, which may be linked to them. Ana may hold a seat in another.
fn term(dice: &mut Dice) -> List {
    let mut term = List::term().with(json!({ "max_credits": dice.pick(&[None, None, Some(9), Some(12)]) }));
    for course in COURSES {
        let (lectures, labs, is_linked) = (1 + dice.below(3), dice.pick(&[0, 0, 2, 3]), dice.one_in(2));
        for number in 0..lectures {
            let mut lecture = section(dice, course, "lecture");
            (lecture["credits"], lecture["bundle"]) =
                (dice.pick(&[2, 3, 3]).into(), if labs > 0 { json!(["lab"]) } else { json!([]) });
            lecture["prerequisites"] = json!(dice.one_in(8).then(|| dice.pick(&["P", "Q"])));
            lecture["corequisites"] =
                json!(dice.one_in(8).then(|| dice.pick(&["A", "H"])).filter(|other| *other != course));
            term = term.pool_with(
                &format!("{course}{number}"),
                dice.pick(&[0, 1, 1, 1, 1, 1, 1, 1]).max(lecture["reserved"].as_array().expect("a list").len() as u32),
                lecture,
            );
        }
        for number in 0..labs {
            let mut lab = section(dice, course, "lab");
            lab["linked_to"] = json!(Vec::from_iter(is_linked.then(|| format!("{course}{}", dice.below(lectures)))));
            term = term.pool_with(&format!("{course}L{number}"), 1, lab);
        }
    }
    let term = term.pool_with("H0", 1, json!({ "course": "H", "credits": 3, "meetings": [meeting(dice)] }));
    let mut term = term.student("ana", json!({ "groups": ["majors"], "completed": ["P"] }));
    if dice.one_in(2) {
        term.enroll("ana", &["H0"]).is_joined();
    }
    term
}

/// Every way of taking one section of each component of each course.
fn carts(term: &List) -> Vec<Vec<PoolId>> {
    let mut carts = vec![Vec::new()];
    for (course, component) in COURSES.into_iter().flat_map(|course| [(course, "lecture"), (course, "lab")]) {
        let sections = term.state.sections_of(course).filter(|pool| pool.spec.component.as_deref() == Some(component));
        let sections = Vec::from_iter(sections.map(|pool| pool.id));
        if !sections.is_empty() {
            carts = carts
                .iter()
                .flat_map(|cart| sections.iter().map(|pool| [cart.as_slice(), &[*pool]].concat()))
                .collect();
        }
    }
    carts
}

/// Whether really submitting it gives a seat in every section.
fn is_accepted(term: &List, pools: &[PoolId]) -> bool {
    let (person, mut batch) = (term.person("ana"), term.batch());
    let item = |pool: &PoolId| CartItem {
        pool: term.state.pool(*pool).spec.code.clone(),
        wait: false,
        backup: None,
        credits: None,
    };
    let change = AccountChange::ReplaceCart(pools.iter().map(item).collect());
    term.decide(&mut batch, Actor::Student(person), Command::Account { person, change }).expect("a cart");
    let submitted =
        term.decide(&mut batch, Actor::Student(person), Command::SubmitCart { person, all_or_nothing: true });
    matches!(submitted, Ok(Outcome::Cart(checkout)) if checkout.applied)
}

/// Plans that differ in nothing else count as one.
fn shape(term: &List, pools: &[PoolId]) -> Vec<(BTreeSet<String>, Credits, BTreeSet<Option<String>>)> {
    let of = |course: &str| {
        let own =
            Vec::from_iter(pools.iter().copied().filter(|pool| term.state.pool(*pool).spec.course_name() == course));
        let specs = || own.iter().map(|pool| &term.state.pool(*pool).spec);
        let times = specs().map(|spec| format!("{:?}", spec.meetings)).collect();
        (times, *term.state.credit_range(&own).start(), specs().map(|spec| spec.corequisites.clone()).collect())
    };
    COURSES.map(of).into()
}

#[test]
fn every_plan_is_accepted_and_none_is_missed() {
    let (mut with_plans, mut without) = (0, 0);
    for seed in 0..400 {
        let mut dice = Dice(seed);
        let term = term(&mut dice);
        let busy = Vec::from_iter(dice.one_in(3).then(|| json!({ "days": ["tue"], "start": "10:15", "end": "14:10" })));
        let wishes = json!({ "courses": COURSES, "busy": busy, "open_only": true, "few_days": dice.one_in(2) });
        let wishes: Wishes = serde_json::from_value(wishes).unwrap();
        let is_free = |cart: &Vec<PoolId>| !cart.iter().any(|pool| wishes.is_busy_during(&term.state.pool(*pool).spec));
        let accepted = Vec::from_iter(carts(&term).into_iter().filter(is_free).filter(|cart| is_accepted(&term, cart)));

        let plans = term.state.plan(term.person("ana"), &wishes, term.now);

        for plan in &plans.best {
            let pools = Vec::from_iter(plan.pools());
            assert!(accepted.contains(&pools), "seed {seed}: {plan:?} is not accepted");
            for course in COURSES {
                let is_of_it = |item: &CartItem| term.state.pool(item.pool).spec.course_name() == course;
                let with_backup =
                    Vec::from_iter(plan.items.iter().map(|it| it.backup.filter(|_| is_of_it(it)).unwrap_or(it.pool)));
                assert!(accepted.contains(&with_backup), "seed {seed}: a backup of {plan:?} does not fit");
            }
        }
        let possible = BTreeSet::from_iter(accepted.iter().map(|cart| shape(&term, cart)));
        let found = BTreeSet::from_iter(plans.best.iter().map(|plan| shape(&term, &Vec::from_iter(plan.pools()))));
        assert_eq!((found.len(), plans.best.len()), (possible.len().min(MOST_PLANS), found.len()), "seed {seed}");
        assert!(plans.is_exhaustive && plans.obstacles.is_empty() != possible.is_empty(), "seed {seed}: {plans:?}");
        *(if found.is_empty() { &mut without } else { &mut with_plans }) += 1;
    }
    assert!(with_plans > 60 && without > 60, "{with_plans} terms had a plan, and {without} had none");
}
