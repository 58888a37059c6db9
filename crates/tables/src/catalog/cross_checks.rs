//! Guesses about a catalog's columns, checked against each other.

use std::collections::{BTreeMap, BTreeSet};

use super::field::Field;
use crate::cell::number;
use crate::findings::Findings;
use crate::row::Row;
use crate::sheet::{Choice, Claim, Header, Shape};
use crate::table::Column;

/// Neighbouring rows, since a course's sections tend to be together.
const ROWS_CHECKED: usize = 3_000;

/// Of several capacities, a section's own is the one that neither its course nor its room decides.
pub fn capacity(choice: &mut Choice<'_, Field>, findings: &mut Findings) {
    let rows: Vec<_> = choice.table.rows().take(ROWS_CHECKED).collect();
    let (course, room) = (
        course_columns(choice),
        Vec::from_iter([Field::Building, Field::Location].into_iter().filter_map(|it| choice.column(it))),
    );
    let Some(claims) = choice.claims.get_mut(&Field::Capacity) else { return };
    let is_called = |column: &Column, words| Header::read(&column.name).has(words);
    if claims.iter().any(|(_, column)| is_called(column, "section class")) {
        claims.retain(|(_, column)| !is_called(column, "course") || is_called(column, "section class"));
    }
    for owner in [course, room].iter().filter(|owner| !owner.is_empty()) {
        let is_own = |column: &Column| Groups::of(&rows, owner, column).varied > 0;
        let is_the_owners = |column: &Column| Groups::of(&rows, owner, column).is_decided();
        // A `Seats` that varies may only be those that are left.
        if claims.iter().any(|(claim, column)| *claim != Claim::Loose && is_own(column)) {
            claims.retain(|(_, column)| !is_the_owners(column));
        }
    }

    let enrolled = choice.table.columns().iter().find(|column| {
        matches!(
            Header::read(&column.name).in_full().concat().as_str(),
            "enrolled" | "enrollment" | "act" | "actual" | "totenrollment" | "enrollmentcount" | "registered"
        )
    });
    let is_sure = choice.claims[&Field::Capacity].iter().any(|(claim, _)| *claim == Claim::Clear);
    if let Some((capacity, enrolled)) = choice.column(Field::Capacity).zip(enrolled).filter(|_| !is_sure) {
        let seats = |row: &Row, column: &Column| number::seats(row.cell(column.position)).ok();
        let over =
            rows.iter().filter(|row| seats(row, capacity).is_some() && seats(row, capacity) < seats(row, enrolled));
        if over.count() * 3 > rows.len() {
            let reason =
                format!("is often below {enrolled}, so it may be the seats that are left and not the capacity");
            choice.doubt(Field::Capacity, &reason, &[], findings);
        }
    }
}

/// A course's sections share a title, special topics apart. If most do not, the column groups them by something else.
pub fn course(choice: &Choice<'_, Field>, findings: &mut Findings) {
    let (course, Some(title)) = (course_columns(choice), choice.column(Field::Title)) else { return };
    let is_sure =
        |field| choice.claims.get(&field).is_some_and(|claims| claims.iter().any(|(claim, _)| *claim == Claim::Clear));
    let looks_right = is_sure(Field::Course) && Shape::Course.is_held_by(choice.sample(Field::Course));
    let rows: Vec<_> = choice.table.rows().take(ROWS_CHECKED).collect();
    let Groups { shared, varied } = Groups::of(&rows, &course, title);
    if course.len() == 1 && !looks_right && varied >= 2 && varied * 2 > shared {
        let reason =
            format!("has the same value for sections that {title} calls differently, so it may not be their course");
        choice.doubt(Field::Course, &reason, &[Field::Subject, Field::Number], findings);
    }
}

fn course_columns<'a>(choice: &Choice<'a, Field>) -> Vec<&'a Column> {
    [Field::Course, Field::Subject, Field::Number].into_iter().filter_map(|field| choice.column(field)).collect()
}

/// Rows that are alike in some columns, and whether they are alike in another.
struct Groups {
    /// Those of more than one row.
    shared: usize,
    varied: usize,
}

impl Groups {
    fn of(rows: &[Row], keys: &[&Column], column: &Column) -> Self {
        let mut groups: BTreeMap<Vec<&str>, (usize, BTreeSet<&str>)> = BTreeMap::new();
        for row in rows.iter().filter(|row| !row.cell(column.position).is_empty()) {
            let key: Vec<_> = keys.iter().map(|key| row.cell(key.position)).collect();
            if key.iter().any(|cell| !cell.is_empty()) {
                let (count, values) = groups.entry(key).or_default();
                *count += 1;
                values.insert(row.cell(column.position));
            }
        }
        let shared = groups.values().filter(|(count, _)| *count > 1).count();
        Self { shared, varied: groups.values().filter(|(_, values)| values.len() > 1).count() }
    }

    fn is_decided(&self) -> bool {
        self.shared > 0 && self.varied == 0
    }
}
