//! A roster as rows that read back as the same students.

use seatline_core::Student;

use crate::cell::list;
use crate::writer::text;

type Cell = fn(&Student) -> String;

const COLUMNS: &[(&str, Cell)] = &[
    ("id", |student| student.id.to_string()),
    ("email", |student| text(student.contact.email.as_ref())),
    ("phone", |student| text(student.contact.phone.as_ref())),
    ("name", |student| text(student.contact.name.as_ref())),
    ("groups", |student| list::written(&student.record.groups)),
    ("completed", |student| list::written(&student.record.completed)),
    ("in_progress", |student| list::written(&student.record.in_progress)),
    ("holds", |student| list::written(&student.record.holds)),
    ("max_credits", |student| text(student.record.max_credits)),
    ("opens_at", |student| text(student.record.opens_at)),
    ("language", |student| text(student.contact.language.as_ref())),
];

pub fn own_columns() -> Vec<&'static str> {
    COLUMNS.iter().map(|(name, _)| *name).collect()
}

/// The names of the columns, and a row for each student.
pub fn roster_rows(students: &[&Student]) -> (Vec<String>, Vec<Vec<String>>) {
    let rows = students.iter().map(|student| COLUMNS.iter().map(|(_, cell)| cell(student)).collect());
    (own_columns().into_iter().map(str::to_owned).collect(), rows.collect())
}
