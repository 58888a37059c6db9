//! One row's cells by field, with whatever is wrong in them reported in place.

use std::fmt::Display;

use super::field::Field;
use super::layout::Layout;
use crate::cell::{is_absent, is_formula_error, one_line};
use crate::findings::{Findings, quote};
use crate::row::Row;

pub struct Cells<'a> {
    pub row: &'a Row,
    pub layout: &'a Layout<'a>,
    findings: &'a mut Findings,
    /// The fields already reported, so that one bad cell is one problem.
    faulty: Vec<Field>,
    has_row_problem: bool,
}

impl<'a> Cells<'a> {
    pub fn new(row: &'a Row, layout: &'a Layout<'a>, findings: &'a mut Findings) -> Self {
        let mut cells = Self { row, layout, findings, faulty: Vec::new(), has_row_problem: false };
        for &field in layout.fields.keys() {
            if is_formula_error(cells.raw(field)) {
                cells.refuse(field, "is a spreadsheet error; fix the formula");
            }
        }
        cells
    }

    /// Blank where the file has no such column.
    pub fn raw(&self, field: Field) -> &'a str {
        self.layout.column(field).map_or("", |column| self.row.cell(column.position))
    }

    /// The cell's text, unless it is blank or a word such as `TBA`.
    pub fn given(&self, field: Field) -> Option<&'a str> {
        Some(self.raw(field)).filter(|text| !is_absent(text))
    }

    pub fn line(&self, field: Field) -> Option<String> {
        self.given(field).map(one_line)
    }

    /// `None` if the cell is absent, or is refused.
    pub fn read<T, E: Display>(&mut self, field: Field, read: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        read(self.given(field)?).map_err(|reason| self.refuse(field, reason)).ok()
    }

    /// `reason` continues a sentence that begins with the cell's text.
    pub fn refuse(&mut self, field: Field, reason: impl Display) {
        let subject = Some(self.raw(field)).filter(|text| !text.is_empty()).map_or("a blank cell".into(), quote);
        self.problem(field, format!("{subject} {reason}"));
    }

    pub fn problem(&mut self, field: Field, message: String) {
        if !self.faulty.contains(&field) {
            self.faulty.push(field);
            self.findings.problem(self.row.number(), self.layout.source(field), message);
        }
    }

    pub fn row_problem(&mut self, message: String) {
        self.has_row_problem = true;
        self.findings.problem(self.row.number(), None, message);
    }

    pub fn note(&mut self, field: Field, message: &str) {
        self.findings.note(Some(self.row.number()), self.layout.source(field), message);
    }

    pub fn has_problems(&self) -> bool {
        self.has_row_problem || !self.faulty.is_empty()
    }

    pub fn is_faulty(&self, field: Field) -> bool {
        self.faulty.iter().any(|faulty| *faulty == field || faulty.supplies() == field)
    }
}
