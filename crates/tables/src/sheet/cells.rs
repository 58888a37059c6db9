//! One row's cells by field, with whatever is wrong in them reported in place.

use std::fmt::Display;

use super::{Layout, Vocabulary};
use crate::cell::{is_absent, is_formula_error, narrow, number, one_line};
use crate::findings::{Findings, quote};
use crate::row::Row;
use crate::table::Column;

pub struct Cells<'a, F> {
    pub row: &'a Row,
    pub layout: &'a Layout<'a, F>,
    findings: &'a mut Findings,
    /// The fields already reported, so that one bad cell is one problem.
    faulty: Vec<F>,
    has_row_problem: bool,
}

impl<'a, F: Vocabulary> Cells<'a, F> {
    pub fn new(row: &'a Row, layout: &'a Layout<'a, F>, findings: &'a mut Findings) -> Self {
        let mut cells = Self { row, layout, findings, faulty: Vec::new(), has_row_problem: false };
        for field in layout.fields() {
            for column in layout.columns(field).filter(|column| is_formula_error(row.cell(column.position))) {
                cells.refuse_in(field, Some(column), "is a spreadsheet error; fix the formula");
            }
        }
        cells
    }

    /// Blank where the file has no such column.
    pub fn raw(&self, field: F) -> &'a str {
        self.layout.column(field).map_or("", |column| self.row.cell(column.position))
    }

    /// The cell's text, unless it is blank or a word such as `TBA`.
    pub fn given(&self, field: F) -> Option<&'a str> {
        Some(self.raw(field)).filter(|text| !is_absent(text))
    }

    pub fn line(&self, field: F) -> Option<String> {
        self.given(field).map(one_line)
    }

    /// `None` if the cell is absent, or is refused.
    pub fn read<T, E: Display>(&mut self, field: F, read: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        read(self.given(field)?).map_err(|reason| self.refuse(field, reason)).ok()
    }

    /// A code or an id, as it was before a spreadsheet formatted it.
    pub fn identifier(&mut self, field: F) -> Option<String> {
        let text =
            Some(one_line(self.raw(field)).chars().map(narrow).collect::<String>()).filter(|text| !text.is_empty())?;
        if number::is_rounded_code(&text) {
            self.refuse(field, "was shortened by a spreadsheet; format the column as text and export it again");
        }
        match number::unformatted_code(&text).filter(|digits| self.layout.numeric.contains(&field) && *digits != text) {
            Some(digits) => {
                self.note(field, "was formatted as a number; its digits alone were kept");
                Some(digits)
            }
            None => Some(text),
        }
    }

    /// The identifier that says what a row is about. `N/A` says nothing, though `NA` may be a code.
    pub fn key(&mut self, field: F) -> Option<String> {
        self.identifier(field).filter(|key| key.len() <= 2 || !is_absent(key))
    }

    /// The course, from its own column or else from a subject and a number.
    pub fn course(&mut self, course: F, subject: F, number: F) -> Option<String> {
        if self.layout.has(course) {
            return self.line(course);
        }
        match (self.identifier(subject), self.identifier(number)) {
            (Some(subject), Some(number)) => return Some(format!("{subject} {number}")),
            (Some(_), None) => self.refuse(number, "leaves the subject without a course number"),
            (None, Some(_)) => self.refuse(subject, "leaves the course number without a subject"),
            (None, None) => {}
        }
        None
    }

    /// `reason` continues a sentence that begins with the cell's text.
    pub fn refuse(&mut self, field: F, reason: impl Display) {
        self.refuse_in(field, self.layout.source(field), reason);
    }

    /// Refuses the cell in one of a field's several columns.
    pub fn refuse_in(&mut self, field: F, column: Option<&Column>, reason: impl Display) {
        let text = column.map(|column| self.row.cell(column.position)).filter(|text| !text.is_empty());
        self.report(field, column, format!("{} {reason}", text.map_or("a blank cell".into(), quote)));
    }

    /// Refuses a value that differs from the one in an `earlier` row about the same `subject`.
    pub fn disagree(&mut self, field: F, earlier: &Row, subject: &str) {
        let text = |row: &Row| {
            quote(&self.layout.parts(field).map(|column| row.cell(column.position)).collect::<Vec<_>>().join(" "))
        };
        let message = format!(
            "{} differs from {} in row {}; both rows are for {}, so they must agree",
            text(self.row),
            text(earlier),
            earlier.number(),
            quote(subject)
        );
        self.problem(field, message);
    }

    pub fn problem(&mut self, field: F, message: String) {
        self.report(field, self.layout.source(field), message);
    }

    fn report(&mut self, field: F, column: Option<&Column>, message: String) {
        if !self.faulty.contains(&field) {
            self.faulty.push(field);
            self.findings.problem(self.row.number(), column, message);
        }
    }

    pub fn row_problem(&mut self, message: String) {
        self.has_row_problem = true;
        self.findings.problem(self.row.number(), None, message);
    }

    pub fn note(&mut self, field: F, message: &str) {
        self.note_in(self.layout.source(field), message);
    }

    pub fn note_in(&mut self, column: Option<&Column>, message: &str) {
        self.findings.note(Some(self.row.number()), column, message);
    }

    pub fn has_problems(&self) -> bool {
        self.has_row_problem || !self.faulty.is_empty()
    }

    pub fn is_faulty(&self, field: F) -> bool {
        self.faulty.iter().any(|faulty| *faulty == field || faulty.supplies() == field)
    }
}
