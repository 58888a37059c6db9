//! Catalogs and rosters made of awkward values read back from their own export as they were.

use std::io::Cursor;

use fastrand::Rng;
use seatline_core::{PoolSpec, Student};
use seatline_tables::{Csv, Roster, Survey, Workbook, catalog_rows, roster_rows};
use serde_json::{Value, json};

use crate::{options, read};

const TEXTS: &[&str] = &[
    "GEO 110",
    "GEO 110 - Rivers",
    "GEO 110-A",
    "TBA",
    "N/A",
    "none",
    "Y",
    "0",
    "1,200",
    "40112.0",
    "a;b",
    "a|b",
    "A, B and C",
    "=1+1",
    "'x",
    "two  spaces",
    "Zoë",
    "Online",
    "lab",
    "LAB",
    "Total",
    "Cancelled",
    "10-250",
    "Mon",
    "2027-01-11",
    "[x]",
    "say \"hi\"",
    "９",
];

fn text(dice: &mut Rng) -> &'static str {
    TEXTS[dice.usize(..TEXTS.len())]
}

fn maybe(dice: &mut Rng, value: impl FnOnce(&mut Rng) -> Value) -> Value {
    if dice.bool() { value(dice) } else { Value::Null }
}

fn several(dice: &mut Rng, mut value: impl FnMut(&mut Rng) -> Value) -> Value {
    let mut values: Vec<_> = (0..dice.usize(..3)).map(|_| value(dice)).collect();
    values.dedup();
    values.into()
}

fn pool(code: &str, dice: &mut Rng) -> PoolSpec {
    let word = |dice: &mut Rng| json!(text(dice));
    let meeting = |dice: &mut Rng| {
        let days = [json!(["mon", "wed"]), json!(["sun"]), json!(["fri", "tue"])];
        json!({
            "days": days[dice.usize(..3)], "start": (["00:00", "02:00", "09:30"][dice.usize(..3)]), "end": (["11:00", "24:00"][dice.usize(..2)]),
            "from": maybe(dice, |_| json!("2027-01-11")), "until": maybe(dice, |dice| json!(["2027-01-11", "2027-04-05"][dice.usize(..2)])),
            "location": maybe(dice, word),
        })
    };
    let block =
        |group| json!({"group": group, "seats": 2, "release_at": (group == "a;b").then_some("2027-02-01T09:00:00Z")});
    let spec = json!({
        "code": code, "capacity": 9_999, "title": maybe(dice, word), "description": maybe(dice, |_| json!("Two\nlines")),
        "course": text(dice), "section": maybe(dice, word), "component": maybe(dice, word), "instructor": maybe(dice, word),
        "credits": maybe(dice, |dice| [json!(1.5), json!({"min": 1, "max": 4})][dice.usize(..2)].clone()),
        "prerequisites": maybe(dice, word), "corequisites": maybe(dice, word), "meetings": several(dice, meeting),
        "bundle": several(dice, word), "restricted_to": several(dice, word), "cross_listed": several(dice, word),
        "reserved": (["a;b", "CS"][..dice.usize(..3)].iter().map(|group| block(*group)).collect::<Value>()),
        "attributes": {"area": text(dice), "floor": ([json!(3), json!("3"), json!(["3"])][dice.usize(..3)])},
        "permission_required": dice.bool(), "cancelled": dice.bool(), "add_deadline": maybe(dice, |_| json!("2027-02-01T09:00:00.250Z")),
    });
    serde_json::from_value(spec).unwrap()
}

fn saved((names, rows): (Vec<String>, Vec<Vec<String>>), as_workbook: bool) -> Vec<u8> {
    if as_workbook {
        let (mut workbook, mut bytes) =
            (Workbook::new(names.into_iter().map(|name| (name, false)).collect()).unwrap(), Vec::new());
        rows.iter().for_each(|row| workbook.row(row).unwrap());
        workbook.save(&mut bytes).unwrap();
        return bytes;
    }
    let mut csv = Csv::opening();
    [names].iter().chain(&rows).for_each(|row| csv.row(row));
    csv.into_text().into_bytes()
}

#[test]
fn a_catalog_reads_back() {
    for seed in 0..30 {
        let dice = &mut Rng::with_seed(seed);
        let pools: Vec<_> =
            ["1,200", "007", "N/A", "GEO 110-A", "40112.0", "Total"].map(|code| pool(code, dice)).into();
        let read = read(saved(catalog_rows(&Vec::from_iter(&pools)), seed % 10 == 0)).sections;
        assert_eq!(read.len(), pools.len());
        read.iter().zip(&pools).for_each(|(read, pool)| assert_eq!(read, pool, "seed {seed}"));
    }
}

#[test]
fn a_roster_reads_back() {
    for seed in 0..30 {
        let dice = &mut Rng::with_seed(seed);
        let student = |id: &str| {
            let mut words = || several(dice, |dice| json!(text(dice)));
            let record = json!({"groups": words(), "completed": words(), "in_progress": words(), "holds": words(), "max_credits": 19.5});
            let contact = json!({"email": "a@example.edu", "phone": "+14155550100", "name": text(dice)});
            Student::new(id, serde_json::from_value(contact).unwrap(), serde_json::from_value(record).unwrap())
        };
        let students = ["007", "1,200", "N/A"].map(student);
        let file = saved(roster_rows(&Vec::from_iter(&students)), seed % 10 == 0);
        let roster = Roster::read(Cursor::new(file), &options(&[]), &mut Survey::default()).unwrap();
        assert_eq!(
            Vec::from_iter(roster.people.iter().map(|listed| roster.student(listed, None))),
            students,
            "seed {seed}"
        );
    }
}
