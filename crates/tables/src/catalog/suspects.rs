//! The unused columns of a catalog that may decide who gets a seat, and so cannot be passed over in silence.

use super::field::{Field, KINDS};
use super::status::{self, Running};
use super::{Layout, components};
use crate::cell::{is_unscheduled, list};
use crate::sheet::{Shape, Unused};

/// A time or a date with one of these in its name is not when a class meets.
const NOT_OF_CLASSES: &str = "exam* final* midterm* creat* updat* modif* chang* census regist* withdraw* refund* drop add \
                              deadline* office grade* print* export* generat* run stamp* timestamp* last* status";

pub fn suspect(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    meetings(layout, column).or_else(|| course(layout, column)).or_else(|| rules(layout, column))
}

fn meetings(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    if column.is_called(NOT_OF_CLASSES) {
        return None;
    }
    let has_meetings = layout.source(Field::Meetings).is_some();
    let has_dates = [Field::Dates, Field::From, Field::Until].iter().any(|field| layout.has(*field));
    let is_named = column.is_called(
        "day days weekday* time times meeting meetings schedule timetable period periods slot* block horario* horaire*",
    ) && !column.is_called("type* method mode format academic")
        && !column.holds(Shape::Flag)
        && !column.holds(Shape::Term);
    Some(if column.evidently_holds(Shape::Meeting) {
        (Field::Meetings, "meetings")
    } else if column.evidently_holds(Shape::TimeRange) {
        (Field::Time, "the times of meetings")
    } else if column.evidently_holds(Shape::Clock) && !column.is_called("length duration hours") {
        (if column.is_called("end* to finish* until") { Field::End } else { Field::Start }, "the times of meetings")
    } else if column.evidently_holds(Shape::Days) && !has_meetings
        || column.holds(Shape::Days) && (is_named || column.is_called("day days"))
    {
        (Field::Days, "the days of meetings")
    } else if !has_meetings && is_named && column.has_any(|value| !is_unscheduled(value)) {
        (Field::Meetings, "meetings")
    } else if !has_meetings || has_dates {
        return None;
    } else if column.evidently_holds(Shape::Date) && column.has_several_values() {
        (if column.is_called("end* to finish* until") { Field::Until } else { Field::From }, "the dates of meetings")
    } else if (column.holds(Shape::DateRange) || column.is_called("session ptrm partofterm* subterm* weeks"))
        && column.has_several_values()
    {
        (Field::Dates, "the part of the term in which a section meets")
    } else {
        return None;
    })
}

fn course(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let has_course = layout.source(Field::Course).is_some();
    let has_codes = layout.has(Field::Subject) || !Shape::Course.is_contradicted_by(layout.sample(Field::Course));
    let is_a_place = column.is_called("room* building location facility hall venue where prereq* coreq*");
    Some(if (!has_course || !has_codes) && !is_a_place && column.evidently_holds(Shape::Course) {
        (Field::Course, "the course")
    } else if !has_course && column.is_called("subject*") {
        (Field::Subject, "part of the course")
    } else if !has_course
        && column.is_called("course catalog module")
        && !column.is_called("url link description level fee*")
    {
        (if column.holds(Shape::Whole) { Field::Number } else { Field::Course }, "the course")
    } else if !has_course {
        return None;
    } else if !layout.has(Field::Component)
        && KINDS.share(column.sample()) > Some(0.5)
        && column.has_any(components::is_companion)
    {
        (Field::Component, "the component, such as a lecture or a lab")
    } else if layout.source(Field::Credits).is_none()
        && column.is_called("credit* unit units")
        && column.holds(Shape::Credits)
    {
        (Field::Credits, "the credits")
    } else {
        return None;
    })
}

fn rules(layout: &Layout, column: &Unused<'_>) -> Option<(Field, &'static str)> {
    let has_stopped =
        |value: &str| value.len() < 25 && value.len() > 1 && status::read(value) == Ok(Running::Cancelled);
    let is_count = column.is_called("act actual rem remaining avail* enrolled total tot wait* count projected");
    Some(
        if column.is_called("status")
            && !column.is_called("wait* instructor* faculty date")
            && column.has_any(|value| status::read(value) != Ok(Running::Yes))
            || column.is_called("cancel* inactive deleted") && column.says_something()
            || column.is_called("active open offered published")
                && column.holds(Shape::Flag)
                && column.has_any(|value| list::flag(value) == Ok(false) && value != "0")
            || !layout.has(Field::Status) && column.has_any(has_stopped)
        {
            (Field::Status, "whether a section runs")
        } else if column.is_called("consent permission* approval permit")
            && !column.is_called("drop")
            && column.has_any(|value| status::needs_permission(value) != Ok(false))
        {
            (Field::PermissionRequired, "whether students need permission")
        } else if !layout.has(Field::Term)
            && (column.is_called("term semester strm") && !column.is_called("part* date") || column.holds(Shape::Term))
            && column.has_several_values()
        {
            (Field::Term, "several terms")
        } else if layout.source(Field::CrossListed).is_none()
            && column.is_called("crosslist* combined meetswith*")
            && !is_count
            && column.says_something()
        {
            match (column.is_called("cap capacity max limit"), column.holds(Shape::Course)) {
                (true, _) => {
                    (Field::CrossListCapacity, "the capacity of a cross-listing, which needs `cross_list` too")
                }
                (false, true) => (Field::CrossListed, "a cross-listing"),
                (false, false) => (Field::CrossList, "a cross-listing"),
            }
        } else if !layout.has(Field::Prerequisites) && column.is_called("prereq*") && column.says_something() {
            (Field::Prerequisites, "prerequisites")
        } else if !layout.has(Field::RestrictedTo)
            && (column.is_called("restrict*") && column.says_something() || column.has_any(says_whom_it_is_for))
        {
            (Field::RestrictedTo, "who may enroll")
        } else if !layout.has(Field::Reserved) && column.is_called("reserve*") && !is_count && column.says_something() {
            (Field::Reserved, "reserved seats")
        } else {
            return None;
        },
    )
}

/// Such as "For accounting students only".
fn says_whom_it_is_for(value: &str) -> bool {
    let value = value.to_lowercase();
    ["students only", "majors only", "restricted to"].iter().any(|words| value.contains(words))
}
