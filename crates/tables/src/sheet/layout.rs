//! Which column supplies which field.

use std::collections::BTreeMap;

use super::Vocabulary;
use crate::cell::number;
use crate::error::Error;
use crate::table::{Column, Table};

pub struct Layout<'a, F> {
    pub table: &'a Table,
    /// One column for each field, or several for one that is gathered.
    fields: BTreeMap<F, Vec<&'a Column>>,
    pub attributes: BTreeMap<&'a str, &'a Column>,
    /// The fields whose codes are all whole numbers, and so can be rid of a spreadsheet's formatting.
    pub numeric: Vec<F>,
}

impl<'a, F: Vocabulary> Layout<'a, F> {
    pub(super) fn new(
        table: &'a Table,
        fields: BTreeMap<F, Vec<&'a Column>>,
        attributes: BTreeMap<&'a str, &'a Column>,
    ) -> Self {
        let mut layout = Self { table, fields, attributes, numeric: Vec::new() };
        let is_numeric = |column| table.values(column).all(|value| number::unformatted_code(value).is_some());
        layout.numeric =
            F::CODES.iter().copied().filter(|&field| layout.column(field).is_some_and(is_numeric)).collect();
        layout
    }

    pub fn fields(&self) -> impl Iterator<Item = F> {
        self.fields.keys().copied()
    }

    pub fn has(&self, field: F) -> bool {
        self.fields.contains_key(&field)
    }

    pub fn column(&self, field: F) -> Option<&'a Column> {
        self.columns(field).next()
    }

    pub fn columns(&self, field: F) -> impl Iterator<Item = &'a Column> {
        self.fields.get(&field).into_iter().flatten().copied()
    }

    /// A field's own columns, and those of its parts.
    pub fn parts(&self, field: F) -> impl Iterator<Item = &'a Column> {
        self.fields().filter(move |part| *part == field || part.supplies() == field).flat_map(|part| self.columns(part))
    }

    /// The column to blame for a field: its own, or the first of those that it is made from.
    pub fn source(&self, field: F) -> Option<&'a Column> {
        self.column(field).or_else(|| self.parts(field).next())
    }

    /// The JSON fields that the file supplies.
    pub fn supplied(&self) -> Vec<F> {
        let mut supplied: Vec<_> = self.fields().map(F::supplies).collect();
        supplied.dedup();
        supplied
    }

    pub fn uses(&self, column: &Column) -> bool {
        self.fields.values().flatten().chain(self.attributes.values()).any(|&used| used == column)
    }

    /// Fails on the first field that is needed and has no column.
    pub fn require(&self, needs: &[(F, bool)]) -> Result<(), Error> {
        match needs.iter().find(|&&(field, needed)| needed && !self.has(field)) {
            Some((field, _)) => Err(Error::missing(field.name(), self.table)),
            None => Ok(()),
        }
    }

    /// Mapping by position would otherwise lose the first row of a file that has no header.
    pub fn require_header(&self, field: F, is_value: impl Fn(&str) -> bool) -> Result<(), Error> {
        match self.column(field) {
            Some(column) if is_value(&column.name) => Err(Error::NoHeader { row: self.table.header_row() }),
            _ => Ok(()),
        }
    }
}
