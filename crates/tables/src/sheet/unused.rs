//! A column that nothing reads, and what can be told of it.

use super::{Header, Shape};
use crate::cell::{is_absent, list};
use crate::row::Row;
use crate::table::{Column, Table};

pub struct Unused<'a> {
    table: &'a Table,
    column: &'a Column,
    header: Header,
}

impl<'a> Unused<'a> {
    pub(super) fn new(table: &'a Table, column: &'a Column) -> Self {
        Self { table, column, header: Header::read(&column.name) }
    }

    /// Whether its name has any of these words, which [`Header::has`] reads.
    pub fn is_called(&self, words: &str) -> bool {
        self.header.has(words)
    }

    /// Whether its name is a phrase or a question, as a form's are.
    pub fn is_worded(&self) -> bool {
        self.header.words.len() >= 3 && self.column.name.contains(' ')
    }

    /// Each of its cells, with the row that it is in.
    pub fn cells(&self) -> impl Iterator<Item = (String, Row)> {
        self.table.rows().map(|row| (row.cell(self.column.position).to_owned(), row))
    }

    pub fn sample(&self) -> &[String] {
        self.table.sample(self.column)
    }

    pub fn holds(&self, shape: Shape) -> bool {
        shape.is_held_by(self.sample())
    }

    pub fn evidently_holds(&self, shape: Shape) -> bool {
        shape.is_evident_in(self.sample())
    }

    /// These three read the whole file, since one row in a million may be the one that matters.
    pub fn has_any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.table.values(self.column).any(|value| !is_absent(&value) && test(&value))
    }

    /// Whether any cell says more than no.
    pub fn says_something(&self) -> bool {
        self.has_any(|value| list::flag(value) != Ok(false) && value != "[]")
    }

    /// Whether it tells any two rows apart, if only by being blank in one.
    pub fn varies(&self) -> bool {
        self.table.rows().any(|row| row.cell(self.column.position) != self.sample()[0])
    }

    pub fn has_several_values(&self) -> bool {
        self.has_any(|value| value != self.sample()[0])
    }
}
