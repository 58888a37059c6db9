//! One row's cells by field, with whatever is wrong in them reported in place.

use std::fmt::Display;

use seatline_core::{Language, is_same_course};

use super::{Layout, Vocabulary, value_question};
use crate::cell::{course, is_absent, is_formula_error, narrow, number, one_line};
use crate::findings::{Findings, quote};
use crate::question::{Question, Topic};
use crate::row::Row;
use crate::table::Column;

pub struct Cells<'a, F> {
    pub row: &'a Row,
    pub layout: &'a Layout<F>,
    findings: &'a mut Findings,
    /// The fields already reported, so that one bad cell is one problem.
    faulty: Vec<F>,
    has_row_problem: bool,
}

impl<'a, F: Vocabulary> Cells<'a, F> {
    pub fn new(row: &'a Row, layout: &'a Layout<F>, findings: &'a mut Findings) -> Self {
        let mut cells = Self { row, layout, findings, faulty: Vec::new(), has_row_problem: false };
        for field in layout.fields() {
            for column in layout.columns(field).filter(|column| is_formula_error(row.cell(column.position))) {
                cells.refuse_in(field, Some(column), "is a spreadsheet error; fix the formula");
            }
        }
        cells
    }

    /// Reads the same row, or a part of it, under another layout of the same file.
    pub fn under<T>(&mut self, row: &Row, layout: &Layout<F>, read: impl FnOnce(&mut Cells<'_, F>) -> T) -> T {
        let mut cells = Cells {
            row,
            layout,
            findings: self.findings,
            faulty: self.faulty.clone(),
            has_row_problem: self.has_row_problem,
        };
        let value = read(&mut cells);
        (self.faulty, self.has_row_problem) = (cells.faulty, cells.has_row_problem);
        value
    }

    /// The cell of one of a field's columns, or what `--value` puts in its place.
    pub fn text(&self, field: F, column: &Column) -> &'a str {
        let text = self.row.cell(column.position);
        self.layout.replacement(field, text).unwrap_or(text)
    }

    /// Blank where the file has no such column.
    pub fn raw(&self, field: F) -> &'a str {
        self.layout.column(field).map_or("", |column| self.text(field, column))
    }

    pub fn is_own(&self) -> bool {
        self.layout.sheet.is_own
    }

    /// The cell's text, unless it is blank or a word such as `TBA`.
    pub fn given(&self, field: F) -> Option<&'a str> {
        Some(self.raw(field)).filter(|text| if self.is_own() { !text.is_empty() } else { !is_absent(text) })
    }

    pub fn line(&self, field: F) -> Option<String> {
        self.given(field).map(|text| self.one_line(text))
    }

    /// Those of every column that has the field.
    pub fn addresses(&mut self, field: F) -> Vec<seatline_core::Email> {
        let (mut all, layout) = (Vec::new(), self.layout);
        for column in layout.columns(field) {
            match crate::cell::list::addresses(self.text(field, column)) {
                Ok(none) if none.is_empty() && !crate::cell::is_absent(self.text(field, column)) => {
                    self.note_in(Some(column), "has no email address, so nobody can sign in by it");
                }
                Ok(addresses) => super::extend_distinct(&mut all, addresses, seatline_core::limit::ITEMS),
                Err(reason) => self.refuse_in(field, Some(column), reason),
            }
        }
        all
    }

    pub fn language(&mut self, field: F) -> Option<Language> {
        let language = crate::cell::language::read(self.given(field)?);
        if language.is_none() {
            self.note_in(
                self.layout.column(field),
                "is not a known language, so it is left blank; a tag such as `it` is read",
            );
        }
        language
    }

    pub fn one_line(&self, text: &str) -> String {
        if self.is_own() && !text.contains('\n') { text.to_owned() } else { one_line(text) }
    }

    /// `None` if the cell is absent, or is refused.
    pub fn read<T, E: Display>(&mut self, field: F, read: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        read(self.given(field)?).map_err(|reason| self.refuse(field, reason)).ok()
    }

    /// Like [`read`](Self::read), for a field whose values can be said to have one of its [meanings](Vocabulary::meanings).
    pub fn read_word<T>(
        &mut self,
        field: F,
        column: &Column,
        read: impl FnOnce(&str) -> Result<T, &'static str>,
    ) -> Option<T> {
        let meanings =
            || field.meanings().iter().map(|(word, about)| ((*word).to_owned(), (*about).to_owned())).collect();
        read(self.text(field, column)).map_err(|reason| self.refuse_unknown(field, column, reason, meanings)).ok()
    }

    /// Refuses a value, and asks what it means.
    pub fn refuse_unknown(
        &mut self,
        field: F,
        column: &Column,
        reason: &str,
        meanings: impl FnOnce() -> Vec<(String, String)>,
    ) {
        let from = self.row.cell(column.position);
        if self.findings.has_asked(&Topic::Value { field: field.name().into(), from: from.into() }) {
            self.faulty.push(field);
            return self.findings.problem_again(self.row.number());
        }
        let question = value_question(field, from, meanings());
        let words: Vec<_> = question.answers.iter().map(|(word, _)| word.as_str()).take(15).collect();
        let option = question.option(words.first().unwrap_or(&"MEANING"));
        let others =
            words.get(1..).filter(|others| !others.is_empty()).map(|others| format!(" (or {})", others.join(", ")));
        self.refuse_in(
            field,
            Some(column),
            format!("{reason}; say what it means with {option}{}", others.unwrap_or_default()),
        );
        self.findings.ask(question);
    }

    /// The answer to a reading that is only likely. Until there is one, the file is refused.
    pub fn doubt(&mut self, name: &str, field: F, reason: &str, answers: &[(&str, &str)]) -> Option<String> {
        let column = self.layout.source(field)?;
        let cell = Some(self.row.cell(column.position)).filter(|text| !text.is_empty());
        let text =
            format!("Row {}, {column}: {} {reason}", self.row.number(), cell.map_or("a blank cell".into(), quote));
        let question = Question::new(Topic::Doubt(name.into()), text, answers.iter().copied());
        self.findings.answer(self.layout.sheet.options.mapping.assume.get(name), question)
    }

    pub fn leave_out(&mut self, reason: &'static str) {
        self.findings.leave_out(reason);
    }

    /// A code or an id, as it was before a spreadsheet formatted it.
    pub fn identifier(&mut self, field: F) -> Option<String> {
        let text = Some(self.one_line(self.raw(field))).filter(|text| !text.is_empty())?;
        let text = if self.is_own() { text } else { text.chars().map(narrow).collect() };
        if number::is_rounded_code(&text) {
            self.refuse(field, "was shortened by a spreadsheet; format the column as text and export it again");
        }
        let is_numeric = self.layout.numeric.contains(&field) && !self.is_own();
        match number::unformatted_code(&text).filter(|digits| is_numeric && *digits != text) {
            Some(digits) => {
                self.note(field, "was formatted as a number; its digits alone were kept");
                Some(digits)
            }
            None => Some(text),
        }
    }

    /// The identifier that says what a row is about. `N/A` says nothing, though `NA` may be a code.
    pub fn key(&mut self, field: F) -> Option<String> {
        self.identifier(field).filter(|key| key.len() <= 2 || self.is_own() || !is_absent(key))
    }

    /// The course, from its own column or else from a subject and a number.
    pub fn course(&mut self, course: F, subject: F, number: F) -> Option<String> {
        if self.layout.has(course) {
            let text = self.line(course)?;
            let titled = course::read(&text).filter(|named| named.title.is_some() && !self.is_own());
            return Some(titled.map_or_else(|| text.clone(), |named| named.course));
        }
        match (self.identifier(subject), self.identifier(number)) {
            (Some(subject), Some(number)) => return Some(format!("{subject} {number}")),
            (Some(_), None) => self.refuse(number, "leaves the subject without a course number"),
            (None, Some(_)) => self.refuse(subject, "leaves the course number without a subject"),
            (None, None) => {}
        }
        None
    }

    /// The course and the section, where one cell may name both: `GEO 110-A - Rivers`.
    pub fn course_and_section(&mut self, [course, subject, number, section]: [F; 4]) -> [Option<String>; 2] {
        let (mut name, mut label) = (self.course(course, subject, number), self.identifier(section));
        for field in [section, course].into_iter().filter(|_| !self.is_own()) {
            let Some(course::Named { course: own, section: Some(own_label), .. }) = course::read(self.raw(field))
            else {
                continue;
            };
            let is_whole_row = self.layout.column(section) == self.layout.column(course);
            if field == section && (is_whole_row || name.as_ref().is_some_and(|name| is_same_course(name, &own))) {
                label = Some(own_label.to_owned());
            }
            if field == course && label.as_deref() == Some(own_label) {
                name = Some(own);
            }
        }
        [name, label]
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

    /// Refuses a value that differs from the one in the row numbered `earlier`, which is about the same `subject`.
    pub fn disagree(&mut self, field: F, earlier: usize, subject: &str) {
        let Some(earlier) = &self.layout.table().row_numbered(earlier) else { return };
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
