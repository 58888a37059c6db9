//! The unused columns of a file of enrollments that may decide who has a seat, or the order of a line.

use super::field::Field;
use super::{Layout, Standing, says_ended};
use crate::row::Row;
use crate::sheet::{Shape, Unused};

pub fn suspect(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    standing(layout, column).or_else(|| term(layout, column)).or_else(|| order(layout, column))
}

/// `None` where the file has no status, or this row's is not known.
fn standing_of(layout: &Layout, row: &Row) -> Option<Standing> {
    let text = row.cell(layout.column(Field::Status)?.position);
    Standing::read(layout.replacement(Field::Status, text).unwrap_or(text)).ok()
}

fn standing(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let is_no_student =
        |role: &str| !role.to_lowercase().starts_with("student") && !role.eq_ignore_ascii_case("learner");
    let is_of_an_end = column.is_called("drop* withdr* cancel*") && !column.is_called("deadline last if")
        || column.is_called("grade reason") && !column.holds(Shape::FlagOrInstant);
    let ends_a_live_row = |(text, row): (String, Row)| {
        says_ended(&text) && !matches!(standing_of(layout, &row), Some(Standing::Ended | Standing::Skipped))
    };
    Some(if is_of_an_end && column.cells().any(ends_a_live_row) {
        (Field::Ended, "a mark of those who have dropped")
    } else if !layout.has(Field::Status) && column.is_called("status wait* wl") && column.says_something() {
        (Field::Status, "whether they have a seat")
    } else if column.is_called("role") && column.has_any(is_no_student) {
        (Field::Status, "the role of people who are not students")
    } else {
        return None;
    })
}

fn term(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let is_term = column.is_called("term semester strm") && !column.is_called("part* admi* date")
        || column.holds(Shape::Term) && !column.is_called("admi* entry grad*");
    (!layout.has(Field::Term) && is_term && column.has_several_values()).then_some((Field::Term, "several terms"))
}

fn order(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let waits = |row: &Row| standing_of(layout, row) == Some(Standing::Waiting);
    let (has_times, is_blank) = (layout.has(Field::SignupTime), |text: &str| matches!(text, "" | "0"));
    let numbers_the_line = || column.cells().all(|(text, row)| waits(&row) != is_blank(&text));
    let lacks_clock = !layout.has(Field::SignupClock) && !Shape::Stamp.is_held_by(layout.sample(Field::SignupTime));
    let suspected = if layout.has(Field::Position) {
        return None;
    } else if column.holds(Shape::Whole)
        && (column.is_called("position rank priority order sequence") && !has_times
            || column.has_any(is_blank) && column.has_several_values() && numbers_the_line())
    {
        (Field::Position, "a place in line")
    } else if column.is_called("birth* dob start end begin joined") || !column.has_several_values() {
        return None;
    } else if has_times && lacks_clock && column.holds(Shape::TimeOfDay) {
        (Field::SignupClock, "the time of day at which they joined a line")
    } else if !has_times && (column.evidently_holds(Shape::Instant) || column.holds(Shape::Stamp)) {
        (Field::SignupTime, "when they joined a line")
    } else {
        return None;
    };
    layout.table().rows().any(|row| waits(&row)).then_some(suspected)
}
