//! What reading a file turns up: problems and open questions, which refuse it, and notes, which do not.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::error::Error;
use crate::question::{Question, Topic};
use crate::table::Column;

/// Enough to show the pattern, and few enough to fit a screen.
const PROBLEMS_SHOWN: usize = 25;
const MOST_QUESTIONS: usize = 50;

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

/// Collects them all, so that one run names everything that needs fixing.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    problems: Vec<Problem>,
    more_problems: usize,
    bad_rows: Vec<usize>,
    pub needs_date_order: bool,
    /// Each note, with the last row counted in it.
    notes: Vec<(Note, Option<usize>)>,
    /// Answered or not.
    pub questions: Vec<Question>,
    /// The field that each column supplies, by its position, once that is settled.
    pub uses: Vec<(usize, String)>,
    /// Rows that were read, and are not for this list, by the reason.
    pub left_out: BTreeMap<&'static str, usize>,
}

impl Findings {
    pub fn problem(&mut self, row: usize, column: Option<&Column>, message: impl Into<String>) {
        if self.bad_rows.last() != Some(&row) {
            self.bad_rows.push(row);
        }
        let place = self.problems.partition_point(|problem| problem.row <= row);
        self.problems.insert(place, Problem { row, column: column.cloned(), message: message.into() });
        if self.problems.len() > PROBLEMS_SHOWN {
            self.problems.pop();
            self.more_problems += 1;
        }
    }

    /// One more row with a problem that has been told already.
    pub fn problem_again(&mut self, row: usize) {
        self.bad_rows.push(row);
        self.more_problems += 1;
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

    pub fn has_noted(&self, message: &str) -> bool {
        self.notes.iter().any(|(note, _)| note.message == message)
    }

    /// Each topic is asked about once.
    pub fn ask(&mut self, question: Question) {
        if self.questions.len() < MOST_QUESTIONS && !self.has_asked(&question.topic) {
            self.questions.push(question);
        }
    }

    pub fn has_asked(&self, topic: &Topic) -> bool {
        self.questions.iter().any(|question| question.topic == *topic)
    }

    /// Puts a question, unless `given` is one of its answers. It gives that answer.
    pub fn answer(&mut self, given: Option<&String>, mut question: Question) -> Option<String> {
        let mut words = question.answers.iter().map(|(word, _)| word);
        question.answer = words.find(|word| given.is_some_and(|given| given.eq_ignore_ascii_case(word))).cloned();
        let answer = question.answer.clone();
        self.ask(question);
        answer
    }

    pub fn leave_out(&mut self, reason: &'static str) {
        *self.left_out.entry(reason).or_default() += 1;
    }

    /// Fails while a question is open. One about a value is told with its cells instead.
    pub fn check_answered(&self) -> Result<(), Error> {
        let is_open = |it: &&Question| it.answer.is_none() && !matches!(it.topic, Topic::Value { .. });
        let open: Vec<_> = self.questions.iter().filter(is_open).cloned().collect();
        if open.is_empty() { Ok(()) } else { Err(Error::Questions(open)) }
    }

    /// Gives the notes. An answer may put bad cells right, so questions come before those.
    pub fn finish(&mut self) -> Result<Vec<Note>, Error> {
        self.check_answered()?;
        if !self.problems.is_empty() {
            let (problems, mut rows) = (std::mem::take(&mut self.problems), std::mem::take(&mut self.bad_rows));
            rows.sort_unstable();
            rows.dedup();
            return Err(Error::Cells {
                problems,
                more: self.more_problems,
                rows,
                needs_date_order: self.needs_date_order,
            });
        }
        Ok(self.notes.drain(..).map(|(note, _)| note).collect())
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
