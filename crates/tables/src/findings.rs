//! What reading a file turns up: problems, which refuse it, and notes, which do not.

use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::table::Column;

/// Enough to show the pattern, and few enough to fit a screen.
const PROBLEMS_SHOWN: usize = 25;

/// A cell, or a row, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub column: Option<Column>,
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "row {}", self.row)?;
        if let Some(column) = &self.column {
            write!(formatter, ", {column}")?;
        }
        write!(formatter, ": {}", self.message)
    }
}

/// Something that was read but is worth a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note {
    /// The first row that it applies to.
    pub row: Option<usize>,
    /// How many later rows it also applies to.
    pub more_rows: usize,
    pub column: Option<Column>,
    pub message: String,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.row.map(|row| match self.more_rows {
            0 => format!("row {row}"),
            more => format!("row {row} and {more} more"),
        });
        let place: Vec<_> = rows.into_iter().chain(self.column.as_ref().map(Column::to_string)).collect();
        if !place.is_empty() {
            write!(formatter, "{}: ", place.join(", "))?;
        }
        formatter.write_str(&self.message)
    }
}

/// Collects both, so that one run names everything that needs fixing.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    problems: Vec<Problem>,
    more_problems: usize,
    bad_rows: Vec<usize>,
    pub needs_date_order: bool,
    /// Each note, with the last row counted in it.
    notes: Vec<(Note, Option<usize>)>,
}

impl Findings {
    pub fn problem(&mut self, row: usize, column: Option<&Column>, message: impl Into<String>) {
        self.bad_rows.push(row);
        let place = self.problems.partition_point(|problem| problem.row <= row);
        self.problems.insert(place, Problem { row, column: column.cloned(), message: message.into() });
        if self.problems.len() > PROBLEMS_SHOWN {
            self.problems.pop();
            self.more_problems += 1;
        }
    }

    /// A problem of several rows together. It is told at the first, and skipping it leaves them all out at once.
    pub fn shared_problem(&mut self, first: usize, later: &[usize], column: Option<&Column>, message: String) {
        self.bad_rows.extend(later);
        self.problem(first, column, message);
    }

    /// Notes with the same words fold into one, so `message` must not quote a cell.
    pub fn note(&mut self, row: Option<usize>, column: Option<&Column>, message: &str) {
        match self.notes.iter_mut().find(|(note, _)| note.column.as_ref() == column && note.message == message) {
            Some((note, last_row)) => note.more_rows += usize::from(std::mem::replace(last_row, row) != row),
            None => {
                self.notes.push((Note { row, more_rows: 0, column: column.cloned(), message: message.into() }, row))
            }
        }
    }

    pub fn finish(mut self) -> Result<Vec<Note>, Error> {
        if !self.problems.is_empty() {
            self.bad_rows.sort_unstable();
            self.bad_rows.dedup();
            let Self { problems, more_problems: more, bad_rows: rows, needs_date_order, .. } = self;
            return Err(Error::Cells { problems, more, rows, needs_date_order });
        }
        Ok(self.notes.into_iter().map(|(note, _)| note).collect())
    }
}

/// A cell's text as a message shows it: short, and harmless to a terminal.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let shown: String = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let cut = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

/// The rows that were left out because they cannot be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub rows: Vec<usize>,
    /// What is wrong in the first few.
    pub problems: Vec<Problem>,
}
