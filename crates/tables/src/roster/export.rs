//! A roster as rows that read back as the same students.

use super::grades;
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
    ("grades", |student| grades::written(&student.record.grades)),
    ("advisers", |student| list::written_addresses(&student.record.advisers)),
];

/// Those that the exports of every release have.
pub fn own_columns() -> Vec<&'static str> {
    COLUMNS.iter().map(|(name, _)| *name).take_while(|name| *name != "language").collect()
}

/// The names of the columns, and a row for each student.
pub fn roster_rows(students: &[&Student]) -> (Vec<String>, Vec<Vec<String>>) {
    let rows = students.iter().map(|student| COLUMNS.iter().map(|(_, cell)| cell(student)).collect());
    (COLUMNS.iter().map(|(name, _)| (*name).to_owned()).collect(), rows.collect())
}
